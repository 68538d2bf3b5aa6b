//! Keeps the worked turn in `docs/melee-design.md` true.

use battleship::Game;
use battleship::internal::{
    Belief, Berth, Bitboard, Computer, Knowledge, Level, MELEE, Mode, appraise, fleet_of,
    likely_berths,
};

use crate::helpers::support::*;

/// The document's lives with three players, by open squares left.
const LIFE: [f64; 8] = [0.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.95, 12.75];

fn outlast(ours: usize, theirs: usize) -> f64 {
    LIFE[ours].powi(2) / (LIFE[ours].powi(2) + LIFE[theirs].powi(2))
}

#[test]
fn the_worked_turn_has_the_expert_s_real_numbers() {
    let (rules, fleet) = (rules(10, false).in_mode(Mode::Melee), fleet_of(MELEE));
    let layouts =
        ["A4 E A10 E G10 E H8 E B8 E", "C7 E A1 E A3 E H1 E A9 E", "J2 S A1 E A3 E A5 E A9 E"];
    let mut game = Game::started(rules, layouts.map(|layout| board(rules, &fleet, layout)).into());
    for (seat, square) in ["E7", "C2", "F7"].into_iter().enumerate() {
        game.shoot(seat, at(square)).unwrap();
    }
    let knowledge = Knowledge::of(&game, 0);
    let scores = appraise(&knowledge).scores;
    let rivals = [1, 2].map(|rival| likely_berths(&knowledge, rival));
    let meets = |berth: Berth, squares: &[usize]| berth.squares().any(|own| squares.contains(&own));
    let (lifeline, beside) =
        (Vec::from_iter(30..37), Vec::from_iter((20..27).chain(37..38).chain(40..47)));
    let left = |berth: Berth| berth.squares().filter(|square| ![64, 65].contains(square)).count();
    let document = read("docs/melee-design.md");

    // Bob's claims and stories, and the chances that the document works out from them.
    let stories = Belief::new(&game.history().views[1], 0.0).unwrap().stories;
    for (group, size) in [2, 3, 5, 7].into_iter().enumerate() {
        let [untouched, both, first, second] = [&[][..], &[64, 65], &[64], &[65]].map(|hits| {
            let claims = stories.claims.iter().filter(|claim| claim.group == group);
            let claims = claims.filter(|claim| claim.hits == Bitboard::of(hits.iter().copied()));
            claims.map(|claim| claim.berths.len()).sum::<usize>()
        });
        let row = format!("| {size} | {untouched} | {both} | {first} | {second} |");
        assert!(document.contains(&row), "the document lacks {row}");
    }
    assert!(document.contains(&format!("There are {} stories", stories.list.len())));
    let [both, one] = [5, 6].map(|open| {
        let berths =
            rivals[0].iter().filter(|(berth, _)| berth.size() == 7 && left(*berth) == open);
        berths.map(|(_, chance)| chance).sum::<f64>()
    });
    assert!(document.contains(&format!("with chance {both:.3}, one of them with {one:.3}")));

    for name in ["D7", "G7", "D10", "G6", "F5", "D4"] {
        // The document's own formulas, from the beliefs.
        let square = 10 * at(name).y + at(name).x;
        let ours = 7 - usize::from(lifeline.contains(&square));
        let [bob, cy] = rivals.each_ref().map(|berths| {
            let (mut before, mut after) = (0.0, 0.0);
            for &(berth, chance) in berths.iter().filter(|(berth, _)| berth.size() == 7) {
                before += chance * outlast(7, left(berth));
                after += chance * outlast(ours, left(berth) - usize::from(meets(berth, &[square])));
            }
            after / before - 1.0
        });
        let mut ships = [0.0; 3];
        for &(berth, chance) in
            rivals.iter().flatten().filter(|(berth, _)| meets(*berth, &[square]))
        {
            ships[if meets(berth, &lifeline) { 2 } else { usize::from(meets(berth, &beside)) }] +=
                chance;
        }
        let [away, beside, across] = ships;
        let decoy = if name == "D10" { 0.06 } else { 0.0 };
        let trails = 0.5 * (0.03 * away - 0.04 * beside - 0.12 * across + decoy);
        assert!((bob + cy + trails - scores[square]).abs() < 1e-9, "{name}");
        let row = format!(
            "| {name} | {bob:.3} | {cy:.3} | {away:.3} | {beside:.3} | {across:.3} | {trails:.3} | {:.3} |",
            scores[square]
        );
        assert!(document.contains(&row), "the document lacks {row}");
    }
    let shot = Computer::new(Level::Expert, 1).choose_salvo(&knowledge, 1)[0];
    assert!([at("D10"), at("G10")].contains(&shot));
}
