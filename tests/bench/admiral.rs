//! The admiral: first games, attackers, matches, and cost.

use battleship::internal::{Mode, STANDARD_SEVEN, Style, fleet_of, layout_text};
use battleship::{CLASSIC_FLEET, Rules, SEA_BATTLE_FLEET};

use crate::placing::Placing::{
    self, Baiter, Dealt, Fixed, Hider, Memoriser, Misleader, Repeater, Rotator, Turncoat,
};
use crate::say;
use crate::sparring::{ADMIRAL, DENSITY, EXPERT, HIDER_LEARNER, KNOWING, Partner};
use crate::strength::{report_shots, report_wins, solo_on};
use crate::trial::Trial;
use crate::worst::worst_layout;

const GAMES: u64 = 5_000;
/// How many bad layouts an attacker brings to a match, and the most games spent on finding each.
const POOL: u64 = 8;
const SHORT_SEARCH: u64 = 4_000;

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

/// The attackers are built afresh against the admiral as it is, for each set of rules.
pub fn attackers() {
    let seven = Rules::new(10, true).unwrap();
    for (name, rules, ships, search, games) in [
        ("Classic", Rules::CLASSIC, CLASSIC_FLEET, 100_000, 2_000),
        ("Standard seven with diagonals", seven, STANDARD_SEVEN, 10_000, 500),
        ("Sea Battle", Rules::SEA_BATTLE, SEA_BATTLE_FLEET, 10_000, 500),
    ] {
        let (rules, fleet) = (rules.in_mode(Mode::Duel), fleet_of(ships));
        attack(name, &Trial { rules, fleet, games, ..duel(1) }, search);
    }
}

/// Searches `search` games for the worst layout, and then sets each attacker to play the `duel`.
fn attack(name: &str, duel: &Trial, search: u64) {
    let solo = Trial { rules: duel.rules.in_mode(Mode::Solo), ..duel.clone() };
    let worst = worst_layout(ADMIRAL, &Trial { games: search, ..solo.clone() });
    let title = format!("{name}, the worst layout in {search} games: {}", layout_text(worst));
    report_shots(&title, &Trial { target: Fixed(worst), ..solo.clone() }, &[ADMIRAL]);

    // One layout is soon learned, so a match needs several that have nothing in common.
    let another = |number: u64| {
        let seed = solo.seed + number * search;
        let games = SHORT_SEARCH.min(search / 5);
        worst_layout(ADMIRAL, &Trial { games, seed, ..solo.clone() })
    };
    let pool = (1..POOL).map(another).chain([worst]).collect::<Vec<_>>().leak();
    let memoriser = Box::leak(Box::new(Memoriser(pool)));
    // Where ships may not touch, they cannot be bunched, so the decoy keeps to the edges.
    let decoy = if duel.rules.touching() { &Dealt(Style::Cluster) } else { &Dealt(Style::Edge) };
    for (placing, lengths) in [
        (Dealt(Style::Uniform), &[1][..]),
        (Dealt(Style::People), &[1]),
        (Fixed(worst), &[1]),
        (*memoriser, &[10, 100]),
        (Misleader(decoy), &[10]),
        (Misleader(memoriser), &[10, 100]),
    ] {
        for &match_length in lengths {
            // Single games are cheap, as nobody learns or rehearses.
            let games = if match_length == 1 { 4 * duel.games } else { duel.games };
            let trial = Trial { match_length, games, ..duel.clone() };
            report_wins(&trial, &[ADMIRAL, KNOWING.placing(placing)]);
        }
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
