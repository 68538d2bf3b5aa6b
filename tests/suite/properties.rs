//! Seeded property tests.

use battleship::internal::{
    CHECK_BUDGET, COMPASS, Computer, Knowledge, Level, Mode, Purpose, fleet_of, is_impossible,
    parse_direction, parse_layout, parse_message, parse_square, read_fleet, read_record, serve,
    sizes,
};
use battleship::{Answer, Board, Coord, Game, State};
use clap::ValueEnum;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::helpers::support::*;

/// Text made of the words that the parsers know, which gets further than random bytes.
fn word_soup() -> impl Strategy<Value = Vec<u8>> {
    let words = "game duel melee size diagonals yes players you seed ship place fire shot out fleet end miss hit sank \
                 name row 0 1 2 3 7 26 99999999999999999999 A1 b2 Z26 E se Tug é \" ' , ; : ( ) # \t \n \n \n \r";
    vec(select(words.split(' ').collect::<Vec<_>>()), 0..40)
        .prop_map(|words| words.join(" ").into_bytes())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_square_survives_printing_and_parsing(x in 0..26usize, y in 0..26usize) {
        prop_assert_eq!(parse_square(&Coord::new(x, y).to_string(), 26), Ok(Coord::new(x, y)));
    }

    #[test]
    fn a_board_agrees_with_a_plain_grid(
        diagonals: bool,
        ships in vec((1..5i32, 0..7i32, 0..7i32, 0..8usize), 0..15),
        shots in vec((0..7usize, 0..7usize), 0..80),
    ) {
        let mut board = Board::new(rules(6, diagonals));
        let mut grid = [[None; 6]; 6];
        for (ship, &(size, x, y, way)) in ships.iter().enumerate() {
            let (dx, dy) = STEPS[way];
            let cells: Vec<_> = (0..size).map(|step| ((x + dx * step) as usize, (y + dy * step) as usize)).collect();
            let legal = (diagonals || size == 1 || way % 2 == 0) && cells.iter().all(|&(x, y)| x < 6 && y < 6 && grid[x][y].is_none());
            let placed = board.place(&format!("No{ship}"), size as usize, Coord::new(x as usize, y as usize), COMPASS[way]);
            prop_assert_eq!(placed.is_ok(), legal);
            cells.iter().filter(|_| legal).for_each(|&(x, y)| grid[x][y] = Some(ship));
        }
        let mut fired = [[false; 6]; 6];
        for (x, y) in shots {
            let expected = (x < 6 && y < 6 && !std::mem::replace(&mut fired[x][y], true)).then(|| match grid[x][y].take() {
                None => Answer::Miss,
                Some(ship) if grid.as_flattened().contains(&Some(ship)) => Answer::Hit,
                Some(ship) => Answer::Sank { name: format!("No{ship}"), size: ships[ship].0 as usize },
            });
            prop_assert_eq!(board.receive(Coord::new(x, y)).ok(), expected);
            prop_assert_eq!(board.all_sunk(), grid.as_flattened().iter().all(Option::is_none));
        }
    }

    #[test]
    fn no_bytes_make_a_parser_panic(bytes in prop_oneof![vec(any::<u8>(), 0..200), word_soup()]) {
        let text = String::from_utf8_lossy(&bytes);
        let mut errors: Vec<String> = Vec::new();
        errors.extend(parse_square(&text, 10).err());
        errors.extend(parse_direction(&text).err());
        errors.extend(parse_layout(&text, 10).err());
        errors.extend(parse_message(&text).err());
        errors.extend(read_record(&bytes).err().map(|problem| problem.cause));
        errors.extend(serve(Level::Expert, &mut &bytes[..], &mut Vec::new()).err().map(|error| error.to_string()));
        let problems = read_fleet(&bytes, rules(10, true), Purpose::Layout).err().map(|it| it.problems).unwrap_or_default();
        errors.extend(problems.iter().map(|(_, cause)| cause.to_string().replace('\n', " ")));
        prop_assert!(errors.iter().all(|error| !error.is_empty() && !error.contains(char::is_control)), "{errors:?}");
    }

    #[test]
    fn a_damaged_record_is_refused_or_is_a_legal_game(place: prop::sample::Index, byte in select(&b"\n 0127ABEx"[..])) {
        let mut bytes = include_bytes!("../records/v1-melee.txt").to_vec();
        let damaged_line = 1 + bytes[..place.index(bytes.len())].iter().filter(|&&byte| byte == b'\n').count();
        *place.get_mut(&mut bytes) = byte;
        match read_record(&bytes) {
            Ok(opened) => prop_assert!(read_record(opened.text().as_bytes()).is_ok()),
            // The lines before the damage are sound, and must not be blamed.
            Err(problem) => prop_assert!(problem.line >= damaged_line, "{problem:?}"),
        }
    }

    #[test]
    fn every_game_ends_within_its_squares_and_true_answers_are_never_called_impossible(
        melee: bool,
        diagonals: bool,
        size in 7..11usize,
        lengths in vec(2..6usize, 0..5),
        levels in vec(select(Level::value_variants()), 2..6),
        seed: u32,
    ) {
        let (mode, players) = if melee { (Mode::Melee, levels.len()) } else { (Mode::Duel, 2) };
        let rules = rules(size, diagonals).in_mode(mode);
        let fleet = fleet_of(&lengths.iter().chain(&[7]).map(|&length| ("Ship", length)).collect::<Vec<_>>());
        let seed_of = |seat: usize| u64::from(seed) + seat as u64;
        let layout = |seat: usize| Computer::new(levels[seat], seed_of(seat)).choose_layout(rules, &sizes(&fleet), players).unwrap();
        let mut game = Game::started(rules, (0..players).map(|seat| Board::with_layout(rules, &fleet, &layout(seat)).unwrap()).collect());
        while let State::Turn(seat) = game.state() {
            let square = Computer::new(levels[seat], seed_of(seat)).choose_salvo(&Knowledge::of(&game, seat), 1)[0];
            prop_assert!(game.shoot(seat, square).is_ok());
            prop_assert!(!game.history().moves.len().is_multiple_of(8) || !is_impossible(&game.history().views[seat], CHECK_BUDGET));
        }
        prop_assert!(game.history().moves.len() <= size * size * (2 - usize::from(melee)));
        prop_assert!(!game.history().winners().is_empty());
    }
}
