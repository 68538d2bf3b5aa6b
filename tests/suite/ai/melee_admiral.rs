//! What the admiral adds to the expert in melee.

use std::collections::BTreeSet;

use battleship::internal::{
    Berth, Computer, Knowledge, Level, MELEE, Mode, berths_given, fit_of_berths, fleet_of, sizes,
};
use battleship::{Board, Coord, Game, Rules, State};

use crate::helpers::support::*;

fn melee_rules(size: usize) -> Rules {
    rules(size, false).in_mode(Mode::Melee)
}

fn shot(level: Level, game: &Game, seat: usize, seed: u64) -> Coord {
    Computer::new(level, seed).choose_salvo(&Knowledge::of(game, seat), 1)[0]
}

/// The games after eight shots each between `easy` in seat 0 and a player of this level, if it is
/// still going.
fn openings_against(level: Level) -> Vec<Game> {
    let rules = melee_rules(10);
    let fleet = fleet_of(MELEE);
    let mut games = Vec::new();
    for seed in 0..300 {
        let players = [Computer::new(Level::Easy, 2 * seed), Computer::new(level, 2 * seed + 1)];
        let board = |player: &Computer| {
            let layout = player.choose_layout(rules, &sizes(&fleet), 2).unwrap();
            Board::with_layout(rules, &fleet, &layout).unwrap()
        };
        let mut game = Game::started(rules, players.iter().map(board).collect());
        while let State::Turn(seat) = game.state() {
            if game.history().moves.len() == 16 {
                games.push(game);
                break;
            }
            game.shoot(seat, players[seat].choose_salvo(&Knowledge::of(&game, seat), 1)[0])
                .unwrap();
        }
    }
    assert!(games.len() > 200);
    games
}

/// How many times likelier the reading makes the true berth of the battleship in seat 1.
fn gain_from_reading(game: &Game) -> f64 {
    let fit = fit_of_berths(&Knowledge::of(game, 0)).remove(0);
    let truth = Berth::of(game.rules(), game.board(1).ships().next().unwrap()).unwrap();
    let mut unread = berths_given(&game.history().views[1], |_| 1.0);
    unread.retain(|(berth, _)| berth.size() == 7);
    fit[truth] / unread.iter().map(|&(berth, chance)| chance * fit[berth]).sum::<f64>()
}

#[test]
fn the_expert_s_shots_point_to_its_battleship() {
    let games = openings_against(Level::Expert);
    let bits: f64 = games.iter().map(|game| gain_from_reading(game).log2()).sum();
    assert!(bits / games.len() as f64 > 0.3, "{bits} in {} games", games.len());
}

#[test]
fn the_true_berth_of_a_rival_who_thinks_differently_is_seldom_doubted_much() {
    for level in [Level::Easy, Level::Casual, Level::Medium] {
        let gains: Vec<f64> = openings_against(level).iter().map(gain_from_reading).collect();
        let doubted = gains.iter().filter(|&&gain| gain < 0.1).count();
        assert!(doubted * 20 < gains.len(), "{level:?}: {doubted} of {}", gains.len());
    }
}

#[test]
fn its_shots_vary_far_more_than_the_expert_s_but_spare_its_battleship() {
    let rules = melee_rules(10);
    let layouts = ["A4 E A10 E G10 E H8 E B8 E", "J2 S A1 E A3 E A5 E A9 E"];
    let boards = layouts.map(|layout| board(rules, &fleet_of(MELEE), layout));
    let game = Game::started(rules, boards.into());
    let [expert, admiral] = [Level::Expert, Level::Admiral]
        .map(|level| (0..300).map(|seed| shot(level, &game, 0, seed)).collect::<BTreeSet<_>>());
    assert!(admiral.len() > 3 * expert.len(), "{admiral:?} and {expert:?}");
    assert!(admiral.iter().all(|square| square.y != 3 || square.x > 6));
}

#[test]
fn chance_does_not_keep_it_from_a_winning_shot() {
    let rules = melee_rules(10);
    let boards = ["A9 E", "A1 E"].map(|layout| board(rules, &fleet_of(&[("Flagship", 7)]), layout));
    let mut game = Game::started(rules, boards.into());
    for (turn, square) in "A1 B1 C1 D1 E1 F1".split(' ').enumerate() {
        game.shoot(turn % 2, at(square)).unwrap();
    }
    assert!((0..200).all(|seed| shot(Level::Admiral, &game, 0, seed) == at("G1")));
}

#[test]
fn every_berth_is_possible_and_two_players_keep_no_moat() {
    let rules = melee_rules(10);
    let fleet = fleet_of(MELEE);
    for (players, moat) in [(2, 0), (4, 1), (8, 2)] {
        let mut used = BTreeSet::new();
        let mut narrowest = usize::MAX;
        for seed in 0..1500 {
            let layout =
                Computer::new(Level::Admiral, seed).choose_layout(rules, &sizes(&fleet), players);
            let board = Board::with_layout(rules, &fleet, &layout.unwrap()).unwrap();
            let battleship = board.ships().next().unwrap();
            used.insert(Berth::of(rules, battleship).unwrap());
            for decoy in board.ships().skip(1).flat_map(|ship| ship.squares()) {
                let gap = |own: Coord| own.x.abs_diff(decoy.x).max(own.y.abs_diff(decoy.y)) - 1;
                narrowest = narrowest.min(battleship.squares().map(gap).min().unwrap());
            }
        }
        assert_eq!((used.len(), narrowest), (80, moat));
    }
}

#[test]
fn it_beats_the_expert() {
    let options = "arena --mode melee --seed 1 --games 600 --format json";
    let results = run(&format!("{options} --player admiral --player expert"), "").json();
    assert!(results["players"][0]["wins"].as_f64().unwrap() > 0.56 * 600.0, "{results}");
}

#[test]
fn it_plays_any_grid_fleet_and_number_of_players() {
    let scratch = Scratch::new();
    let lone = scratch.file("lone", "Flagship, 7");
    let crowded = scratch.file("crowded", format!("Flagship, 7\n{}", "Tug, 2\n".repeat(16)));
    let games = [
        ("--size 7".to_string(), 16),
        ("--size 26 --diagonals".to_string(), 2),
        (format!("--size 26 --ships {lone}"), 5),
        (format!("--size 7 --ships {lone}"), 2),
        (format!("--size 8 --ships {crowded}"), 3),
    ];
    for (options, players) in games {
        let seats = " --player admiral".repeat(players);
        let game = run(&format!("melee --seed 1 --quiet {options}{seats}"), "").exits(0);
        assert!(game.lines_with(" is out.").len() >= players - 1, "{options}");
    }
}

/// The record comes from a release in which the admiral played melee as the expert.
#[test]
fn an_older_record_with_admirals_replays_and_goes_on() {
    let scratch = Scratch::new();
    let old = read("tests/records/v2-melee-admiral.txt");
    let file = scratch.file("game", &old);
    run_with("replay --quiet", &[&file], "").exits(0).says("Player 2 fires at D1: Player 3 HIT");
    run_with("resume --quiet", &[&file], &every_shot(10)).exits(0).has_line("Seed: 31");
    assert!(read(&file).starts_with(old.strip_suffix("end unfinished\n").unwrap()));
    run_with("replay --quiet", &[&file], "").exits(0).has_line("Seed: 31");
}
