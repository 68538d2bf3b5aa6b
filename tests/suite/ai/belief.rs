//! The expert's probabilities, against plain enumeration.

use battleship::internal::{
    Belief, Bitboard, CHECK_BUDGET, Random, Style, fleet_of, is_impossible, sunk_squares,
};
use battleship::{Answer, Board, CLASSIC_FLEET, Coord, Ship, View};

use crate::helpers::boards::all_boards;
use crate::helpers::support::*;

/// What a board would answer, without firing.
fn answer_of(board: &Board, square: Coord) -> Answer {
    match board.ships().find(|ship| ship.squares().any(|own| own == square)) {
        None => Answer::Miss,
        Some(ship) if ship.hits.len() + 1 < ship.ship_size => Answer::Hit,
        Some(ship) => Answer::Sank { name: ship.ship_type.clone(), size: ship.ship_size },
    }
}

#[test]
fn chances_wrecks_and_possible_answers_equal_plain_enumeration() {
    let fleets: [&[(&str, usize)]; 5] = [
        &[("Ketch", 3), ("Tug", 2), ("Raft", 1)],
        &[("Tug", 2), ("Tug", 2), ("Tug", 3)],
        &[("Ketch", 3), ("Yawl", 3), ("Tug", 2)],
        &[("Barge", 4), ("Ketch", 3), ("Tug", 2), ("Tug", 2)],
        &[("Tug", 2), ("Sloop", 2)],
    ];
    let mut sinkings = 0;
    for seed in 0..60 {
        // Ships that may not touch need more room.
        let size = if seed < 40 { 4 } else { 5 };
        let rules = rules(size, seed % 2 == 0).with_touching(size == 4);
        let fleet = fleet_of(fleets[seed as usize % 5]);
        let mut truth = solo(random_board(rules, &fleet, Style::Uniform, seed));
        let mut boards = all_boards(rules, &fleet);
        let mut random = Random::new(seed);
        while truth.history().in_play() {
            let mut counts = vec![0.0; size * size];
            let squares =
                boards.iter().flat_map(|board| board.ships().flat_map(|ship| ship.squares()));
            squares
                .filter(|&square| seen(&truth).is_open(square))
                .for_each(|square| counts[size * square.y + square.x] += 1.0);
            let chances = Belief::new(seen(&truth), f64::INFINITY).unwrap().chances();
            for (chance, count) in chances.iter().zip(counts) {
                assert!(
                    (chance - count / boards.len() as f64).abs() < 1e-9,
                    "seed {seed}: {:?}",
                    seen(&truth).shots()
                );
            }
            let surely_sunk = |&index: &usize| {
                let square = Coord::new(index % size, index / size);
                let on_wreck = |ship: &Ship| ship.is_sunk() && ship.hits.contains(&square);
                boards.iter().all(|board| board.ships().any(on_wreck))
            };
            assert_eq!(
                sunk_squares(seen(&truth)),
                Bitboard::of((0..size * size).filter(surely_sunk))
            );
            let square = random.pick(&seen(&truth).open_squares()).unwrap();
            let sinkings = seen(&truth)
                .afloat()
                .iter()
                .map(|ship| Answer::Sank { name: ship.name.clone(), size: ship.size });
            for told in [Answer::Miss, Answer::Hit].into_iter().chain(sinkings) {
                let mut supposed = seen(&truth).clone();
                supposed.record(square, told.clone());
                let is_possible = boards.iter().any(|board| answer_of(board, square) == told);
                assert_eq!(
                    is_impossible(&supposed, CHECK_BUDGET),
                    !is_possible,
                    "seed {seed}: {:?}",
                    supposed.shots()
                );
            }
            let answer = truth.shoot(0, square);
            boards.retain_mut(|board| board.receive(square) == answer);
        }
        sinkings += seen(&truth).sunk().len();
    }
    assert_eq!(sinkings, 180);
}

/// These values were published by the Mayflower engine.
#[test]
fn the_classic_fleet_has_the_published_values() {
    let empty = |size| {
        Belief::new(&View::new(rules(size, false), &fleet_of(CLASSIC_FLEET)), f64::INFINITY)
            .unwrap()
    };
    assert_eq!(empty(6).layouts, Some(6_687_136.0));
    let belief = empty(10);
    assert_eq!(belief.layouts, Some(30_093_975_536.0));
    let published = [
        (0, 0.0800),
        (1, 0.1149),
        (2, 0.1435),
        (3, 0.1587),
        (4, 0.1667),
        (11, 0.1426),
        (44, 0.2136),
    ];
    for (square, chance) in published {
        assert!((belief.chances()[square] - chance).abs() < 0.00005);
    }
}

#[test]
fn estimates_stay_close_to_exact_counts() {
    let fleet = fleet_of(CLASSIC_FLEET);
    let (mut error, mut squares) = (0.0, 0.0);
    for seed in 0..30 {
        let mut truth = solo(random_board(rules(10, false), &fleet, Style::Uniform, seed));
        let mut random = Random::new(seed);
        for _ in 0..30 {
            truth.shoot(0, random.pick(&seen(&truth).open_squares()).unwrap()).unwrap();
        }
        let [estimate, exact] =
            [0.0, f64::INFINITY].map(|budget| Belief::new(seen(&truth), budget).unwrap());
        assert!(estimate.layouts.is_none() && exact.layouts.is_some());
        error +=
            estimate.chances().iter().zip(exact.chances()).map(|(a, b)| (a - b).abs()).sum::<f64>();
        squares += 70.0;
    }
    assert!(error / squares < 0.01, "{}", error / squares);
}
