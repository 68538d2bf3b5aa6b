//! The one-file game in `docs/examples/`. Its games are replayed through the library, so that each
//! checks the other.

use std::path::Path;

use battleship::internal::COMPASS;
use battleship::{Coord, Game, State};

use crate::support::*;

/// `cargo test` builds the examples, and puts them beside the program.
fn play(seed: u64, input: impl AsRef<[u8]>) -> Run {
    let example = Path::new(PROGRAM).with_file_name("examples").join("whole_game");
    finish(piped(example.to_str().unwrap()).arg(seed.to_string()), input.as_ref()).exits(0)
}

/// The type and the squares of each ship in the listing under `heading`.
fn listed(game: &Run, heading: &str) -> Vec<(String, Vec<Coord>)> {
    let lines = game.stdout.lines().skip_while(|line| *line != heading).skip(1);
    let ship = |line: &str| {
        let (name, rest) = line.get(2..)?.split_once(" (")?;
        let (size, squares) = rest.split(" - ").next()?.split_once("): ")?;
        let squares: Vec<Coord> = squares.split(' ').map(at).collect();
        assert_eq!(size, squares.len().to_string(), "{line}");
        Some((name.to_string(), squares))
    };
    lines.map_while(ship).collect()
}

/// Plays the same ships and shots with the library, which must allow them and give the same lines.
fn replayed(run: &Run) -> Game {
    let fleets = ["Your fleet:", "Computer's fleet:"].map(|heading| listed(run, heading));
    let mut game = Game::new(rules(10, true));
    for (player, fleet) in fleets.iter().enumerate() {
        for ((name, squares), (own_name, own_squares)) in fleet.iter().zip(&fleets[0]) {
            assert_eq!((name, squares.len()), (own_name, own_squares.len()));
            let next =
                squares.get(1).copied().unwrap_or(Coord::new(squares[0].x + 1, squares[0].y));
            let step = (next.x as i32 - squares[0].x as i32, next.y as i32 - squares[0].y as i32);
            let direction = COMPASS[STEPS.iter().position(|&way| way == step).unwrap()];
            game.place(player, name, squares.len(), squares[0], direction).unwrap();
        }
        let ships = game.player(player).unwrap().board().ships();
        assert!(
            ships
                .map(|ship| Vec::from_iter(ship.squares()))
                .eq(fleet.iter().map(|ship| ship.1.clone()))
        );
        assert_eq!(fleet.len(), fleets[0].len());
    }
    game.start().unwrap();
    let mut shots = [0; 2];
    for line in run.stdout.lines() {
        let sides = ["You fire at ", "Computer fires at "];
        let Some(player) = sides.iter().position(|start| line.starts_with(start)) else { continue };
        let (square, answer) = line[sides[player].len()..].split_once(": ").unwrap();
        assert_eq!(game.shoot(player, at(square)).unwrap().to_string(), answer);
        shots[player] += 1;
    }
    let State::Won(winner) = game.state() else { panic!("no winner in {}", run.stdout) };
    let result = format!("{} in {} shots.", ["You win", "Computer wins"][winner], shots[winner]);
    assert_eq!(run.lines_with(" shots."), [result]);
    game
}

#[test]
fn games_from_the_sample_file_agree_with_the_library_and_either_side_can_win() {
    let input = format!("data/fleet.txt\n{}", every_shot(10));
    let runs: Vec<Run> = (0..30).map(|seed| play(seed, &input)).collect();
    let winners: Vec<State> = runs.iter().map(|run| replayed(run).state()).collect();
    assert!(winners.contains(&State::Won(0)) && winners.contains(&State::Won(1)));

    let main_game = run("--ships data/fleet.txt --quiet", "fleet\n");
    assert_eq!(listed(&runs[0], "Your fleet:"), listed(&main_game, "Your fleet:"));
    assert_ne!(listed(&runs[0], "Computer's fleet:"), listed(&runs[1], "Computer's fleet:"));
    assert_eq!(runs[3], play(3, &input));
}

#[test]
fn typed_ships_run_in_all_eight_directions_and_bad_answers_are_asked_again() {
    let first = "0|no-such-file|/dev/zero|8||Tug|0|eleven|2|K|E|11|4|up|N";
    let refused_places = "Yawl|3|A|1|NW|D|4|E|F|4|NE";
    let others = "E|2|G|5|E|SE|2|F|6|SE|S|2|E|7|S|SW|2|D|6|SW|W|2|C|5|W|NW|2|d|3|nw";
    let set_up = answers(&[first, refused_places, others, "A1|a1|K1|"].join("|"));
    let game = play(1, set_up + &every_shot(10))
        .has_line("Refused: Yawl would leave the grid.")
        .has_line("Refused: Yawl would overlap Tug at E4.")
        .has_line("Y Yawl (3): F4 G3 H2");
    // Eleven refusals in set-up, three at the second shot, and A1 once more.
    assert_eq!(game.lines_with("Refused: ").len(), 15);
    let ships = replayed(&game);
    assert!(ships.player(0).unwrap().board().ships().map(|ship| ship.direction).eq(COMPASS));
}

#[test]
fn the_computer_fires_beside_its_hits_and_its_ships_stay_hidden() {
    for seed in 0..10 {
        let game = play(seed, answers("1|Junk|4|D|4|SE") + &every_shot(10));
        let shots = game.lines_with("Computer fires at ");
        let square = |line: &str| at(line["Computer fires at ".len()..].split(':').next().unwrap());
        let mut hits: Vec<Coord> = Vec::new();
        for line in shots {
            let shot = square(line);
            let is_beside = |hit: &Coord| hit.x.abs_diff(shot.x).max(hit.y.abs_diff(shot.y)) == 1;
            assert!(hits.is_empty() || hits.iter().any(is_beside), "{line}");
            hits.extend(line.ends_with("HIT").then_some(shot));
        }
        let rows = game.lines_with(" 4 ");
        assert!(rows[0].starts_with(" 4 . . . J . "), "{}", rows[0]);
        let minor_grids = game.stdout.lines().filter(|row| row.len() == 49 && row.contains(" . "));
        assert!(minor_grids.map(|row| &row[27..]).all(|row| !row.contains('J')));
    }
}

#[test]
fn a_file_may_leave_ships_to_be_placed_and_a_bad_one_is_refused_by_line() {
    let scratch = Scratch::new();
    let files =
        ["Tug, 2, A, 1, E\nYawl, 3, B, 1, S", "Tug 2 A1 E", "Tug, 2, A, 1", "# none", "Raft, 1"];
    let names = (0..).zip(files).map(|(name, text)| scratch.file(&name.to_string(), text) + "\n");
    let game = play(1, names.collect::<String>() + &answers("J|10") + &every_shot(10))
        .says("line 2: Yawl would overlap Tug at B1")
        .says("only the plain comma form")
        .has_line("R Raft (1): J10");
    assert_eq!(game.lines_with("Refused: ").len(), 4);
    replayed(&game);
}

#[test]
fn the_input_may_end_or_be_garbage_anywhere() {
    let input = [answers("1|Tug|2|A|1|E").as_bytes(), b"\xff\x1b[2J\nB7\n"].concat();
    for length in 0..=input.len() {
        let game = play(1, &input[..length]).has_line("Game unfinished.");
        assert!(!game.stdout.contains('\x1b'));
    }
}

#[test]
fn it_is_short_and_stands_alone() {
    let source = read("docs/examples/whole_game.rs");
    assert!(source.lines().count() <= 400 && !source.contains("battleship::"));
}
