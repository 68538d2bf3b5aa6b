//! What the admiral learns, and what it must not.

use battleship::internal::{Berth, Computer, Knowledge, Level, Position, Style, fleet_of, sizes};
use battleship::{Board, CLASSIC_FLEET, Game, State, View};

use crate::helpers::support::*;

const HABIT: &str = "A1 E A7 S J8 S H2 E I9 S";

fn classic(layout: &str) -> Board {
    board(rules(10, false), &fleet_of(CLASSIC_FLEET), layout)
}

fn styled(style: Style, seed: u64) -> Board {
    random_board(rules(10, false), &fleet_of(CLASSIC_FLEET), style, seed)
}

/// Sinks the fleet, is shown it, and returns the number of shots.
fn play(admiral: &mut Computer, target: Board) -> usize {
    let mut game = solo(target);
    admiral.seed += 1;
    while game.state() == State::Turn(0) {
        game.shoot(0, admiral.choose_salvo(&Knowledge::of(&game, 0), 1)[0]).unwrap();
    }
    admiral.learn(&Knowledge::showing(&game, Some(0), &[1]));
    game.history().moves.len()
}

#[test]
fn it_learns_a_habit_says_so_and_follows_a_change() {
    let mut admiral = Computer::new(Level::Admiral, 1);
    let shots: Vec<usize> = (0..4).map(|_| play(&mut admiral, classic(HABIT))).collect();
    assert!(shots[0] > 17 && shots[3] == 17, "{shots:?}");
    assert_eq!(admiral.remark(), Some("You use the same places again."));
    for (style, most, remark) in [
        (Style::Edge, 36, "You keep to the edges."),
        (Style::Apart, 43, "Your ships never touch."),
        (Style::Cluster, 43, "You bunch your ships together."),
    ] {
        let shots: Vec<usize> =
            (0..45).map(|seed| play(&mut admiral, styled(style, seed))).collect();
        assert!(shots[5..].iter().sum::<usize>() < 40 * most, "{style:?}: {shots:?}");
        assert_eq!(admiral.remark(), Some(remark));
    }
}

/// The layout with the grid turned or mirrored.
fn turned(layout: &str, symmetry: usize) -> Board {
    let (rules, fleet) = (rules(10, false), fleet_of(CLASSIC_FLEET));
    let turn = |ship| Berth::of(rules, ship).unwrap().turned(rules, symmetry);
    let positions: Vec<Position> =
        classic(layout).ships().map(|ship| turn(ship).position(rules, false)).collect();
    Board::with_layout(rules, &fleet, &positions).unwrap()
}

#[test]
fn it_knows_an_old_layout_that_has_been_turned() {
    let mut admiral = Computer::new(Level::Admiral, 1);
    let shots: Vec<usize> = (0..8).map(|turn| play(&mut admiral, turned(HABIT, turn))).collect();
    assert!(shots[3..].iter().all(|&shots| shots < 30), "{shots:?}");
    assert_eq!(admiral.remark(), Some("You turn or mirror your old layouts."));
}

/// Each has the two-square ship where a plain hunt comes last: behind a wreck, or in a corner.
#[test]
fn layouts_that_are_aimed_at_a_plain_hunt_gain_little() {
    for layout in ["I4 S C7 E A8 E B6 E J4 S", "C1 S E1 E B4 S A4 S A1 E"] {
        let game = |seed| play(&mut Computer::new(Level::Admiral, seed), classic(layout));
        let mean = (0..100).map(game).sum::<usize>() as f64 / 100.0;
        assert!(mean < 52.5, "{layout}: {mean}");
    }
}

#[test]
fn four_ships_in_a_bunch_do_not_vouch_for_the_smallest() {
    let is_alone = |board: &Board| {
        let rules = rules(10, false);
        let berths: Vec<Berth> = board.ships().map(|at| Berth::of(rules, at).unwrap()).collect();
        berths[..4].iter().all(|other| !other.meets(&berths[4].surroundings(rules)))
    };
    let mut admiral = Computer::new(Level::Admiral, 1);
    let decoys = (0..).filter_map(|seed| {
        let mut layout = styled(Style::Cluster, seed).layout();
        layout[4] = styled(Style::Uniform, seed).layout()[4];
        Board::with_layout(rules(10, false), &fleet_of(CLASSIC_FLEET), &layout).ok()
    });
    for decoy in decoys.filter(is_alone).take(20) {
        play(&mut admiral, decoy);
        assert_ne!(admiral.remark(), Some("You bunch your ships together."));
    }
}

#[test]
fn its_odds_of_hiding_from_a_stranger_favour_no_square() {
    for (size, diagonals) in [(10, false), (10, true), (13, false)] {
        let view = View::new(rules(size, diagonals), &fleet_of(CLASSIC_FLEET));
        let odds = Computer::new(Level::Admiral, 0).hiding_odds(&view);
        let mut cover = vec![0.0; size * size];
        for &berth in odds.berths_of_size(2) {
            berth.squares().for_each(|square| cover[square] += odds[berth]);
        }
        cover.sort_by(f64::total_cmp);
        // Chance would cover the middle at least twice as often as a corner.
        assert!(cover[cover.len() - 1] < 1.1 * cover[0], "{size}, {diagonals}: {cover:?}");
    }
}

/// The record was written by a release whose admiral chose other shots. Never edit it.
#[test]
fn a_match_that_an_older_admiral_began_is_kept_and_played_out() {
    let (scratch, old) = (Scratch::new(), read("tests/records/v2-admiral.txt"));
    let file = scratch.file("match", &old);
    let replayed = run_with("replay --quiet", &[&file], "").exits(0);
    assert_eq!(replayed.lines_with(" fire").len(), old.matches("\nshot ").count());
    run_with("resume --quiet", &[&file], &every_shot(10)).exits(0).says("Match: You 0, Computer 2");
    assert!(read(&file).starts_with(old.strip_suffix("end unfinished\n").unwrap()));
}

#[test]
fn it_does_not_peek_in_a_later_game_either() {
    let mut admiral = Computer::new(Level::Admiral, 1);
    play(&mut admiral, classic(HABIT));
    let mut games = ["A1 E A7 S J8 S H2 E E5 E", "A1 E A7 S J8 S H2 E D8 S"].map(classic).map(solo);
    while games[0].history().moves == games[1].history().moves {
        let [one, other] = [&games[0], &games[1]]
            .map(|game| admiral.choose_salvo(&Knowledge::of(game, 0), 1).pop());
        assert_eq!(one, other);
        games.iter_mut().for_each(|game| drop(game.shoot(0, one.unwrap()).unwrap()));
    }
    assert!(games[0].history().moves.len() > 10);
}

#[test]
fn it_hides_from_an_opponent_who_always_searches_the_same_way() {
    let (rules, fleet) = (rules(10, false), fleet_of(CLASSIC_FLEET));
    let mut admiral = Computer::new(Level::Admiral, 0);
    let mut first_hits = Vec::new();
    for seed in 0..12 {
        admiral.seed = seed;
        let layout = admiral.choose_layout(rules, &sizes(&fleet), 2).unwrap();
        let own = Board::with_layout(rules, &fleet, &layout).unwrap();
        let mut game = Game::started(rules, vec![own, styled(Style::Uniform, seed)]);
        while let State::Turn(seat) = game.state() {
            game.shoot(seat, game.minor_grid(seat).unwrap().open_squares()[0]).unwrap();
        }
        first_hits
            .extend(game.history().views[0].shots().iter().position(|shot| shot.answer.is_hit()));
        admiral.learn(&Knowledge::showing(&game, Some(0), &[1]));
    }
    assert!(first_hits[4..].iter().all(|&shot| shot >= 30), "{first_hits:?}");
}

#[test]
fn it_wins_matches_against_the_expert() {
    let options = "arena --mode duel --player admiral --player expert --seed 1 --format json";
    let results = run(&format!("{options} --match 10 --games 100"), "").json();
    assert!(results["players"][0]["win_share_low"].as_f64().unwrap() > 0.6);
}

#[test]
fn it_plays_matches_on_tiny_full_and_odd_grids() {
    let scratch = Scratch::new();
    for (size, squares, ships) in [
        (2, 1, "Raft 1\n"),
        (2, 4, "Tug 2\nTug 2\n"),
        (4, 16, &"Tug 4\n".repeat(4)),
        (26, 27, "Eel 26\nRaft 1\n"),
        (6, 32, &"Tug 3\nRaft 1\n".repeat(8)),
    ] {
        let file = scratch.file("fleet", ships);
        let options =
            format!("--size {size} --ships {file} --diagonals --match 3 --games 3 --seed 1");
        for layout in ["", "--layout people"] {
            let duel = "arena --mode duel --player admiral --player admiral --format json";
            let results = run(&format!("{duel} {options} {layout}"), "").exits(0).json();
            let both = |key: &str| [0, 1].map(|side| results["players"][side][key].as_u64());
            assert_eq!((both("games"), both("forfeits")), ([Some(3); 2], [Some(0); 2]));
            assert_eq!(both("wins").into_iter().sum::<Option<u64>>(), Some(3));
            // A winner has hit every ship square, and nobody fires at a square twice.
            let longest = both("worst_shots").into_iter().max().flatten().unwrap();
            assert!((squares..=size * size).contains(&longest), "{ships}: {longest}");
        }
    }
}

#[test]
fn it_forgets_between_matches() {
    let csv = |options: &str| {
        run(&format!("arena --player admiral --layout edge --seed 1 --format csv {options}"), "")
            .stdout
    };
    let second_match = csv("--match 4 --first 5 --games 4");
    assert!(
        csv("--match 4 --games 8 --jobs 1").ends_with(second_match.split_once('\n').unwrap().1)
    );
    assert!(!csv("--match 8 --games 8").ends_with(second_match.split_once('\n').unwrap().1));

    // Behind the protocol, game 1 and a game without a match line both begin afresh.
    let game = |game_number: &str| {
        let opening = format!(
            "game duel|size 10|diagonals no|{game_number}|players 2|you 1|seed 7|ship 2 Tug"
        );
        answers(&format!("{opening}|fire|fleet 2 E9 E|end 2"))
    };
    let legs = [
        "match 1 9",
        "match 2 9",
        "match 3 9",
        "match 4 9",
        "match 1 9",
        "match 2 9",
        "match 3 9",
        "",
    ];
    let bot = run("bot admiral", &legs.map(game).concat()).exits(0);
    let shots: Vec<&str> = bot.stdout.lines().collect();
    assert!(["E9", "F9"].contains(&shots[3]) && shots[3] != shots[0], "{shots:?}");
    assert_eq!([shots[4], shots[7]], [shots[0]; 2]);
}
