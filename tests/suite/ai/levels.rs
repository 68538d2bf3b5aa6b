//! How the two-player levels shoot.

use battleship::internal::{
    Belief, Computer, Knowledge, Level, MELEE, Mode, Style, best_squares, fleet_of, hint, tie_order,
};
use battleship::{Board, CLASSIC_FLEET, Coord, Game, Rules, State};
use clap::ValueEnum;

use crate::helpers::boards::all_boards;
use crate::helpers::support::*;

fn fire(game: &mut Game, level: Level, seed: u64) {
    let square = Computer::new(level, seed).choose_salvo(&Knowledge::of(game, 0), 1)[0];
    game.shoot(0, square).unwrap();
}

fn shots_to_win(target: Board, level: Level, seed: u64) -> usize {
    let mut game = solo(target);
    while game.state() == State::Turn(0) {
        fire(&mut game, level, seed);
    }
    game.history().moves.len()
}

fn mean_shots(level: Level, diagonals: bool, style: Style, games: u64) -> f64 {
    let fleet = fleet_of(CLASSIC_FLEET);
    let shots = (0..games).map(|seed| {
        shots_to_win(random_board(rules(10, diagonals), &fleet, style, seed), level, seed)
    });
    shots.sum::<usize>() as f64 / games as f64
}

#[test]
fn medium_averages_52_shots_or_fewer() {
    assert!(mean_shots(Level::Medium, false, Style::Uniform, 1000) <= 52.0);
}

#[test]
fn casual_needs_57_to_63_shots() {
    let mean = mean_shots(Level::Casual, false, Style::Uniform, 2000);
    assert!((57.0..=63.0).contains(&mean), "{mean}");
}

#[test]
fn the_expert_beats_medium_on_every_style() {
    for (diagonals, style) in
        Style::value_variants().iter().map(|&style| (false, style)).chain([(true, Style::Uniform)])
    {
        let [expert, medium] =
            [Level::Expert, Level::Medium].map(|level| mean_shots(level, diagonals, style, 150));
        assert!(expert < medium, "{style:?}: {expert} against {medium}");
    }
}

#[test]
fn a_ship_beside_a_sunk_one_is_finished() {
    let fleet = fleet_of(&[("Ketch", 3), ("Barge", 4)]);
    // Side by side, and end to end: either way one of the hits is not the Ketch's.
    for (layout, shots) in [("C3 E C4 E", "D4 D3 C3 E3"), ("C3 E F3 E", "F3 E3 D3 C3")] {
        for (level, seed) in [Level::Casual, Level::Medium, Level::Expert]
            .into_iter()
            .flat_map(|level| (0..20).map(move |seed| (level, seed)))
        {
            let mut game = solo(board(rules(20, false), &fleet, layout));
            shots.split(' ').for_each(|square| drop(game.shoot(0, at(square)).unwrap()));
            while game.state() == State::Turn(0) {
                fire(&mut game, level, seed);
            }
            assert!(
                game.history().moves.len() <= 7 + 4,
                "{level:?} lost the trail with seed {seed}"
            );
        }
    }
}

#[test]
fn medium_follows_a_diagonal() {
    for seed in 0..20 {
        let mut game = solo(board(rules(10, true), &fleet_of(&[("Liner", 5)]), "C3 SE"));
        game.shoot(0, at("D4")).and(game.shoot(0, at("E5"))).unwrap();
        let square =
            Computer::new(Level::Medium, seed).choose_salvo(&Knowledge::of(&game, 0), 1)[0];
        assert!([at("C3"), at("F6")].contains(&square));
    }
}

/// These optima were published by the Mayflower engine.
#[test]
fn the_expert_is_optimal_on_small_grids() {
    for (size, length, optimum) in [(3, 2, 4.5), (4, 2, 6.0833), (4, 3, 5.625)] {
        for seed in 0..5 {
            let boards = all_boards(rules(size, false), &fleet_of(&[("Ketch", length)]));
            let count = boards.len() as f64;
            let shots: usize =
                boards.into_iter().map(|board| shots_to_win(board, Level::Expert, seed)).sum();
            assert!(
                (shots as f64 / count - optimum).abs() < 0.0001,
                "{size}x{size}: {}",
                shots as f64 / count
            );
        }
    }
}

#[test]
fn the_expert_s_opening_depends_on_the_seed() {
    let game = solo(random_board(rules(10, false), &fleet_of(CLASSIC_FLEET), Style::Uniform, 0));
    let openings: std::collections::HashSet<_> = (0..40)
        .map(|seed| {
            Computer::new(Level::Expert, seed).choose_salvo(&Knowledge::of(&game, 0), 1).pop()
        })
        .collect();
    assert!(openings.len() >= 4);
}

#[test]
fn nobody_peeks() {
    // Two worlds that agree on the first rival ship and hide the rest differently.
    let worlds = ["A1 E A8 E A9 E A10 E I10 E", "A1 E F10 E H9 E H8 E A7 E"];
    for (mode, ships) in [(Mode::Duel, CLASSIC_FLEET), (Mode::Melee, MELEE)] {
        for &level in Level::value_variants() {
            let (rules, fleet) = (rules(10, false).in_mode(mode), fleet_of(ships));
            let mut compared = 0;
            for seed in 0..6 {
                let mut games = worlds.map(|world| {
                    let boards = [
                        board(rules, &fleet, "A6 E A5 E A4 E A3 E A2 E"),
                        board(rules, &fleet, world),
                    ];
                    Game::started(rules, boards.into())
                });
                let mut opening = "A1 J2 B1 J3 H1 J4".split(' ').map(at);
                while let (State::Turn(seat), true) =
                    (games[0].state(), games[0].history().moves == games[1].history().moves)
                {
                    let [one, other] = [&games[0], &games[1]].map(|game| Knowledge::of(game, 0));
                    let shot = Computer::new(level, seed).choose_salvo(&one, 1).pop();
                    assert_eq!(shot, Computer::new(level, seed).choose_salvo(&other, 1).pop());
                    if seed == 0 && level == Level::Expert {
                        assert_eq!(hint(&one), hint(&other));
                    }
                    let own_grid = games[0].history().views[0].open_squares()[0];
                    let square =
                        opening.next().unwrap_or(if seat == 0 { shot.unwrap() } else { own_grid });
                    games.iter_mut().for_each(|game| drop(game.shoot(seat, square).unwrap()));
                    compared += 1;
                }
            }
            assert!(compared > 50, "{mode:?} {level:?}: only {compared} positions");
        }
    }
}

#[test]
fn only_easy_fires_at_what_must_be_water() {
    let fleet = fleet_of(&[("Ketch", 3), ("Tug", 2), ("Raft", 1)]);
    for (seed, &level) in (0..30).zip(Level::value_variants().iter().cycle()) {
        let rules = rules(5, seed % 3 == 0).with_touching(false).with_salvo(seed >= 15);
        let mut boards = all_boards(rules, &fleet);
        let mut game = solo(random_board(rules, &fleet, Style::Uniform, seed));
        let mut wasted = 0;
        while game.history().in_play() {
            let mut possible = seen(&game).open_squares();
            possible.retain(|&square| {
                boards
                    .iter()
                    .flat_map(Board::ships)
                    .any(|ship| ship.squares().any(|own| own == square))
            });
            let salvo =
                Computer::new(level, seed).choose_salvo(&Knowledge::of(&game, 0), game.shots_due());
            wasted += salvo.len().min(possible.len())
                - salvo.iter().filter(|square| possible.contains(square)).count();
            for (square, answer) in salvo.iter().zip(game.shoot_salvo(0, &salvo).unwrap()) {
                boards.retain_mut(|board| board.receive(*square).as_ref() == Ok(&answer));
            }
        }
        assert_eq!(wasted > 0, level == Level::Easy, "{level:?}, seed {seed}");
    }
}

#[test]
fn the_expert_s_salvos_beat_the_likeliest_squares() {
    let shots = |choose: &dyn Fn(&Game, u64) -> Vec<Coord>| -> usize {
        let play = |seed| {
            let mut game =
                solo(random_board(Rules::SALVO, &fleet_of(CLASSIC_FLEET), Style::Uniform, seed));
            while game.history().in_play() {
                game.shoot_salvo(0, &choose(&game, seed)).unwrap();
            }
            seen(&game).shots().len()
        };
        (0..200).map(play).sum()
    };
    let as_a_set = shots(&|game, seed| {
        Computer::new(Level::Expert, seed).choose_salvo(&Knowledge::of(game, 0), 5)
    });
    let likeliest = shots(&|game, seed| {
        let chances = Belief::new(seen(game), 1e4).unwrap().chances();
        best_squares(seen(game), &chances, &tie_order(seen(game), seed), 5)
    });
    assert!(as_a_set + 2 * 200 < likeliest, "{as_a_set} and {likeliest}");
}
