//! Random layouts.

use std::collections::HashMap;

use battleship::internal::{
    Bitboard, HUMAN_COVER, Random, Seeds, Style, berths, fleet_of, human_prior, random_berths,
    random_layout, rearranged, sizes, weighted_layout,
};
use battleship::{Board, CLASSIC_FLEET, Coord, SEA_BATTLE_FLEET};

use crate::helpers::support::*;

/// Pearson's statistic for 40,000 draws among `kinds` outcomes that should be equally likely.
fn chi_squared(kinds: usize, mut draw: impl FnMut() -> [Bitboard; 2]) -> f64 {
    let mut counts: HashMap<String, f64> = HashMap::new();
    (0..40_000).for_each(|_| *counts.entry(format!("{:?}", draw())).or_default() += 1.0);
    assert_eq!(counts.len(), kinds);
    let expected = 40_000.0 / kinds as f64;
    counts.values().map(|count| (count - expected).powi(2) / expected).sum()
}

#[test]
fn layouts_are_uniform_and_ship_after_ship_is_not() {
    // A 3-ship and a 2-ship have 36 layouts on 3x3. With 35 degrees of freedom, 67 is p = 0.001.
    let (rules, nothing) = (rules(3, false), Bitboard::default());
    let mut random = Random::new(1);
    let ours = chi_squared(36, || {
        let layout = random_layout(rules, &[3, 2], &nothing, &mut random).unwrap();
        [0, 1].map(|ship| {
            Bitboard::of(layout[ship].squares(3 - ship).map(|square| 3 * square.y + square.x))
        })
    });
    let naive = chi_squared(36, || {
        let first = Bitboard::of(random.pick(&berths(rules, 3, &nothing)).unwrap().squares());
        [first, Bitboard::of(random.pick(&berths(rules, 2, &first)).unwrap().squares())]
    });
    assert!(ours < 67.0 && naive > 67.0, "{ours} and {naive}");
}

#[test]
fn bows_point_every_way() {
    let fleet = fleet_of(CLASSIC_FLEET);
    let boards = (0..30).map(|seed| random_board(rules(10, true), &fleet, Style::Uniform, seed));
    let directions: std::collections::HashSet<_> =
        boards.flat_map(|board| board.layout()).map(|ship| ship.direction).collect();
    assert_eq!(directions.len(), 8);
}

#[test]
fn crowded_fleets_get_legal_layouts() {
    let mixed: Vec<usize> = (0..100).map(|ship| 2 + ship % 9).collect();
    let cases = [
        (5, vec![4; 6]),
        (10, vec![5; 20]),
        (10, vec![2; 50]),
        (10, vec![3; 33]),
        (26, vec![26; 26]),
        (26, vec![6; 100]),
        (26, mixed),
    ];
    for (size, lengths) in cases {
        let fleet = fleet_of(&lengths.iter().map(|&length| ("Barge", length)).collect::<Vec<_>>());
        for diagonals in [false, true] {
            assert_eq!(
                random_board(rules(size, diagonals), &fleet, Style::Uniform, 1).ships().count(),
                lengths.len()
            );
        }
    }
}

#[test]
fn the_last_resort_is_legal_and_moves_the_ships() {
    let (rules, fleet) = (rules(10, true), fleet_of(CLASSIC_FLEET));
    let known = board(rules, &fleet, "A1 SE J1 S A10 NE F9 E A5 S").layout();
    for seed in 0..20 {
        let layout = rearranged(rules, &sizes(&fleet), &known, &mut Random::new(seed));
        assert!(Board::with_layout(rules, &fleet, &layout).is_ok() && layout != known);
    }
}

#[test]
fn each_style_keeps_its_promise() {
    let fleet = fleet_of(CLASSIC_FLEET);
    for seed in 0..50 {
        let ships = |style| -> Vec<Vec<Coord>> {
            random_board(rules(10, seed % 2 == 0), &fleet, style, seed)
                .ships()
                .map(|ship| ship.squares().collect())
                .collect()
        };
        // For each ship, the squared distance to the nearest other.
        let gaps = |ships: Vec<Vec<Coord>>| -> Vec<usize> {
            let distance =
                |a: &Coord, b: &Coord| a.x.abs_diff(b.x).pow(2) + a.y.abs_diff(b.y).pow(2);
            let others = |ship: &Vec<Coord>| {
                ships
                    .concat()
                    .into_iter()
                    .filter(|square| !ship.contains(square))
                    .collect::<Vec<_>>()
            };
            ships
                .iter()
                .map(|ship| {
                    others(ship)
                        .iter()
                        .flat_map(|a| ship.iter().map(|b| distance(a, b)))
                        .min()
                        .unwrap()
                })
                .collect()
        };
        assert!(
            ships(Style::Edge)
                .iter()
                .all(|ship| ship.iter().any(|square| square.x % 9 == 0 || square.y % 9 == 0))
        );
        assert!(gaps(ships(Style::Apart)).iter().all(|&gap| gap > 2));
        assert!(gaps(ships(Style::Cluster)).iter().all(|&gap| gap == 1));
    }
}

/// If these change, every published seed gives a different game.
#[test]
fn seeded_draws_are_pinned() {
    let mut random = Random::new(1);
    assert_eq!([(); 4].map(|()| random.below(1000)), [811, 747, 100, 746]);
    let seeds = Seeds { seed: 1, game: 2 };
    assert_eq!(
        [seeds.player(0), seeds.player(1), seeds.layout(1).below(1000) as u64],
        [175_891_784, 372_512_999, 213]
    );
}

#[test]
fn people_like_layouts_cover_the_grid_as_people_do() {
    let (rules, sizes, draws) = (rules(10, false), [5, 4, 3, 3, 2], 20_000);
    let (preference, mut random) = (human_prior(rules, &sizes), Random::new(1));
    let mut percent = [[0.0; 5]; 5];
    for _ in 0..draws {
        let layout = weighted_layout(rules, &sizes, &preference, &mut random).unwrap();
        for square in layout.iter().flat_map(|berth| berth.squares()) {
            let [x, y] = [square % 10, square / 10].map(|line| line.min(9 - line));
            percent[y][x] += 25.0 / f64::from(draws);
        }
    }
    for (drawn, real) in percent.iter().flatten().zip(HUMAN_COVER.iter().flatten()) {
        assert!((drawn - real).abs() < 0.5, "{percent:.1?}");
    }
}

#[test]
fn layouts_that_may_not_touch_are_uniform() {
    // A 2-ship and a 1-ship have 24 layouts on 3x3. With 23 degrees of freedom, 50 is p = 0.001.
    let (rules, mut random) = (rules(3, false).with_touching(false), Random::new(1));
    let ours = chi_squared(24, || {
        let layout = random_berths(rules, &[2, 1], &Bitboard::default(), &mut random).unwrap();
        [0, 1].map(|ship| Bitboard::of(layout[ship].squares()))
    });
    assert!(ours < 50.0, "{ours}");
}

#[test]
fn every_style_keeps_ships_apart_if_the_rules_do() {
    for (seed, style) in
        (0..).zip([Style::Uniform, Style::Edge, Style::Apart, Style::People].repeat(4))
    {
        let rules = rules(10, seed >= 8).with_touching(false);
        assert_eq!(
            random_board(rules, &fleet_of(SEA_BATTLE_FLEET), style, seed).ships().count(),
            10
        );
    }
}

#[test]
fn crowded_fleets_are_packed_without_touching() {
    let sea_battle = sizes(&fleet_of(SEA_BATTLE_FLEET));
    for (size, lengths) in
        [(7, sea_battle.clone()), (10, vec![1; 25]), (9, vec![4; 10]), (26, sea_battle.repeat(10))]
    {
        for diagonals in [false, true] {
            let rules = rules(size, diagonals).with_touching(false);
            let fleet =
                fleet_of(&lengths.iter().map(|&length| ("Ship", length)).collect::<Vec<_>>());
            assert_eq!(
                random_board(rules, &fleet, Style::Uniform, 1).ships().count(),
                lengths.len()
            );
        }
    }
}
