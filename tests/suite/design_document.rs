//! Keeps the worked turn in `docs/melee-design.md` true.

use battleship::Game;
use battleship::ai::belief::Belief;
use battleship::ai::melee::expert::appraise;
use battleship::ai::{Computer, Level, Tuning};
use battleship::game::{Knowledge, MELEE, Mode, fleet_of};

use crate::support::*;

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
    let scores = appraise(&knowledge, Tuning::default()).scores;
    let index = |square: &str| 10 * at(square).y + at(square).x;
    let approaches: Vec<usize> = (20..27).chain(30..38).chain(40..47).collect();
    let document = read("docs/melee-design.md");

    for square in ["G7", "D7", "D10", "G6", "F5", "D4"] {
        // The document's own formula, from the beliefs.
        let (mut battleship, mut any_ship, mut towards_us) = (0.0, 0.0, 0.0);
        for (_, view) in knowledge.rivals() {
            let belief = Belief::new(view, 0.0).unwrap();
            for (berth, chance) in
                belief.berths().filter(|(berth, _)| berth.squares().any(|own| own == index(square)))
            {
                let hits = berth.squares().filter(|&own| belief.wrecks.hits.contains(own)).count();
                battleship +=
                    if berth.size() == 7 { chance * 0.5f64.powi(hits as i32) } else { 0.0 };
                any_ship += chance;
                towards_us +=
                    if berth.squares().any(|own| approaches.contains(&own)) { chance } else { 0.0 };
            }
        }
        let sum = battleship + 0.2 * any_ship - 0.25 * towards_us;
        let row = format!(
            "| {square} | {battleship:.3} | {any_ship:.3} | {towards_us:.3} | {sum:.3} | {:.3} |",
            scores[index(square)]
        );
        assert!(document.contains(&row), "the document lacks {row}");
    }
    assert_eq!(Belief::new(knowledge.target().unwrap(), 0.0).unwrap().stories.list.len(), 16);
    assert!(
        [at("D10"), at("G10")]
            .contains(&Computer::new(Level::Expert, 1).choose_shot(&knowledge).unwrap())
    );
}
