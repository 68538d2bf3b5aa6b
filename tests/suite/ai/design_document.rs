//! Keeps the worked turn in `docs/melee-design.md` true.

use battleship::internal::{
    Belief, Berth, Bitboard, Computer, Knowledge, Level, MELEE, Mode, admiral_beliefs, appraise,
    fit_of_berths, fleet_of, likely_berths, score_squares, shot_odds,
};
use battleship::{Coord, Game};

use crate::helpers::support::*;

/// The document's lives with three players, by open squares left.
const LIFE: [f64; 8] = [0.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.95, 12.75];

fn outlast(ours: usize, theirs: usize) -> f64 {
    LIFE[ours].powi(2) / (LIFE[ours].powi(2) + LIFE[theirs].powi(2))
}

fn worked_game() -> Game {
    let rules = rules(10, false).in_mode(Mode::Melee);
    let fleet = fleet_of(MELEE);
    let layouts =
        ["A4 E A10 E G10 E H8 E B8 E", "C7 E A1 E A3 E H1 E A9 E", "J2 S A1 E A3 E A5 E A9 E"];
    let mut game = Game::started(rules, layouts.map(|layout| board(rules, &fleet, layout)).into());
    for (seat, square) in ["E7", "C2", "F7"].into_iter().enumerate() {
        game.shoot(seat, at(square)).unwrap();
    }
    game
}

#[test]
fn the_worked_turn_has_the_expert_s_real_numbers() {
    let game = worked_game();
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

#[test]
fn the_worked_turn_has_the_admiral_s_real_odds() {
    let game = worked_game();
    let knowledge = Knowledge::of(&game, 0);
    let lifeline = Bitboard::of(30..37);
    let ships = game.board(0).ships().flat_map(|ship| ship.squares());
    let decoys = Bitboard::of(ships.map(|square| 10 * square.y + square.x)) - lifeline;
    let scores = score_squares(game.rules(), &admiral_beliefs(&knowledge), decoys, lifeline).scores;
    let odds = shot_odds(&game.history().views[0], &scores, 2);
    let mut likely: Vec<usize> = (0..100).filter(|&square| odds[square] > 0.02).collect();
    likely.sort_by(|&one, &other| odds[other].total_cmp(&odds[one]));
    assert!(likely.len() > 1);
    let rows = likely.iter().map(|&square| {
        let name = Coord::new(square % 10, square / 10);
        format!("| {name} | {:.3} | {:.0}% |\n", scores[square], 100.0 * odds[square])
    });
    let table: String = rows.collect();
    assert!(read("docs/melee-design.md").contains(&table), "the document lacks\n{table}");
}

/// Works the document's formulas for a first shot at E5, without the program's sketches.
#[test]
fn the_worked_reading_has_the_admiral_s_real_numbers() {
    let rules = rules(10, false).in_mode(Mode::Melee);
    let boards = [(); 2].map(|()| board(rules, &fleet_of(&[("Flagship", 7)]), "A10 E"));
    let mut game = Game::started(rules, boards.into());
    game.shoot(0, at("E5")).unwrap();
    let fit = fit_of_berths(&Knowledge::of(&game, 1)).remove(0);

    // On an empty grid every hit gains the same, so the race differs only in liking the border.
    let on_border = |berth: Berth| {
        berth.squares().all(|it| [0, 9].contains(&(it % 10)) || [0, 9].contains(&(it / 10)))
    };
    let temptations = |border: f64, power: i32| -> Vec<f64> {
        let mut cover = [0.0; 100];
        for &berth in fit.berths() {
            berth.squares().for_each(|it| cover[it] += if on_border(berth) { border } else { 1.0 });
        }
        cover.iter().map(|cover| (cover / 8.0).powi(power)).collect()
    };
    let styles = [
        (0.2, temptations(1.0, 0)),
        (0.2, temptations(1.0, 64)),
        (0.3, temptations(1.5, 64)),
        (0.2, temptations(1.5, 8)),
    ];
    for (name, row) in [("A1 to G1", 0), ("A4 to G4", 3)] {
        let berth = Berth::on(rules, (0..7).map(|x| Coord::new(x, row))).unwrap();
        let mut line = format!("| {name} |");
        let mut sum = 0.1;
        for (trust, temptations) in &styles {
            let spared: f64 = berth.squares().map(|square| temptations[square]).sum();
            let chance = temptations[44] / (temptations.iter().sum::<f64>() - spared);
            let evidence = 0.1 + 0.9 * chance * 100.0;
            line += &format!(" {evidence:.2} |");
            sum += trust * evidence;
        }
        assert!((sum - fit[berth]).abs() < 1e-9, "{name}: {sum} and {}", fit[berth]);
        line += &format!(" {sum:.2} |");
        assert!(read("docs/melee-design.md").contains(&line), "the document lacks {line}");
    }
}
