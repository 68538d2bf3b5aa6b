//! The admiral beside the expert: first games, matches, and cost.

use battleship::internal::{Mode, STANDARD_SEVEN, Style, fleet_of, layout_text};
use battleship::{CLASSIC_FLEET, Rules};

use crate::placing::Placing::{self, Baiter, Dealt, Fixed, Hider, Repeater, Rotator, Turncoat};
use crate::say;
use crate::sparring::{ADMIRAL, DENSITY, EXPERT, HIDER_LEARNER, Partner};
use crate::strength::{report_shots, report_wins, solo_on};
use crate::trial::Trial;
use crate::worst::worst_layout;

const GAMES: u64 = 5_000;

fn solo(target: Placing, games: u64) -> Trial {
    Trial { target, ..Trial::new(Mode::Solo, games) }
}

fn duel(match_length: u64) -> Trial {
    Trial { match_length, ..Trial::new(Mode::Duel, GAMES) }
}

pub fn first_game() {
    for style in [Style::People, Style::Uniform] {
        report_shots(&format!("{style:?}"), &solo(Dealt(style), 4 * GAMES), &[EXPERT, ADMIRAL]);
    }
}

pub fn worst() {
    for partner in [EXPERT, ADMIRAL] {
        let layout = worst_layout(partner);
        report_shots(&layout_text(layout), &solo(Fixed(layout), GAMES), &[partner]);
    }
}

pub fn learning() {
    let styles = [Style::Edge, Style::Apart, Style::Uniform].map(Dealt);
    for target in [Repeater].into_iter().chain(styles) {
        let trial = Trial { match_length: 10, warm_up: 5, ..solo(target, 2 * GAMES) };
        report_shots(&format!("{target:?}, games 6 to 10"), &trial, &[ADMIRAL]);
    }
}

pub fn matches() {
    for (rival, length) in
        [(DENSITY, 10), (DENSITY, 100), (EXPERT, 1), (EXPERT, 20), (HIDER_LEARNER, 20)]
    {
        report_wins(&duel(length), &[ADMIRAL, rival]);
    }
    for rival in [DENSITY, HIDER_LEARNER] {
        report_wins(&duel(20), &[EXPERT, rival]);
    }
}

/// Opponents with the admiral's own shots, which place so as to mislead it or to give nothing away.
pub fn exploiters() {
    for placing in [Rotator, Turncoat, Baiter, Hider, Dealt(Style::People), Dealt(Style::Uniform)] {
        let trial = Trial { games: 3_000, ..duel(30) };
        report_wins(&trial, &[ADMIRAL, ADMIRAL.placing(placing)]);
    }
}

pub fn other_fleets() {
    let unusual = [("Barge", 7), ("Barge", 6), ("Tug", 2), ("Tug", 2), ("Tug", 2), ("Yawl", 4)];
    for (size, diagonals, ships) in [(10, true, STANDARD_SEVEN), (13, false, &unusual[..])] {
        say(format!("{} ships on {size}x{size}", ships.len()));
        let (rules, fleet) = (Rules::new(size, diagonals).unwrap(), fleet_of(ships));
        report_wins(&Trial { rules, fleet, games: 1_000, ..duel(20) }, &[ADMIRAL, EXPERT]);
    }
}

/// One job, so that a move is not kept waiting for a core. Placing and learning count as moves.
pub fn cost() {
    let alone =
        |match_length, warm_up, games| Trial { jobs: 1, warm_up, games, ..duel(match_length) };
    let against_density: [Partner; 2] = [ADMIRAL, DENSITY];
    report_cost("single games", &alone(1, 0, 1_000), &against_density);
    report_cost("games 11 to 30 of a match", &alone(30, 10, 600), &against_density);
    report_cost("games 901 to 1000", &alone(1_000, 900, 1_000), &against_density);
    let ships: Vec<(&str, usize)> = CLASSIC_FLEET.iter().copied().cycle().take(100).collect();
    let large = solo_on(26, &ships, 8);
    let large = Trial { rules: large.rules.in_mode(Mode::Duel), jobs: 1, match_length: 4, ..large };
    report_cost("100 ships on 26x26", &large, &against_density);
}

fn report_cost(title: &str, trial: &Trial, partners: &[Partner]) {
    let standing = &trial.run(partners)[0];
    let (game, worst) = (standing.ms_per_game(), standing.worst_move_ms());
    say(format!("  {title:28} {game:8.2} ms a game {worst:6.1} ms worst move"));
}
