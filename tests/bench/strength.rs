//! How well and how fast the levels play.

use battleship::internal::{Mode, STANDARD_SEVEN, Style, fleet_of, name_of};
use battleship::{CLASSIC_FLEET, Rules, SEA_BATTLE_FLEET};

use crate::placing::Placing;
use crate::say;
use crate::sparring::{ADMIRAL, CASUAL, DENSITY, EASY, EXPERT, MEDIUM, Partner};
use crate::trial::Trial;

pub fn solo_on(size: usize, ships: &[(&str, usize)], games: u64) -> Trial {
    let rules = Rules::new(size, true).unwrap().in_mode(Mode::Solo);
    Trial { rules, fleet: fleet_of(ships), ..Trial::new(Mode::Solo, games) }
}

pub fn report_shots(title: &str, trial: &Trial, partners: &[Partner]) {
    say(format!(
        "{title}, {} games",
        trial.games / trial.match_length * (trial.match_length - trial.warm_up)
    ));
    for &partner in partners {
        let (name, standing) = (partner.name(), &trial.run(&[partner])[0]);
        let (mean, ci95) = (standing.mean_shots(), standing.ci95());
        let (game, worst) = (standing.ms_per_game(), standing.worst_move_ms());
        // Only a game's last salvo can be short, when the open squares run out.
        let turns = (0usize..)
            .zip(&standing.histogram)
            .map(|(shots, games)| shots.div_ceil(trial.fleet.len()) as u64 * games);
        let turns = turns.sum::<u64>() as f64 / standing.games as f64;
        let turns = if trial.rules.salvo() { format!(", {turns:.2} turns") } else { String::new() };
        say(format!(
            "  {name:22} {mean:7.2} ± {ci95:.2} shots {game:8.2} ms a game {worst:6.1} ms worst move{turns}"
        ));
    }
}

/// One partner's share of a melee against a number of like rivals.
pub fn report_melee(partner: Partner, count: usize, rival: Partner, games: u64) {
    let partners = [vec![partner], vec![rival; count]].concat();
    report_wins(&Trial::new(Mode::Melee, games), &partners);
}

/// The first partner's share of the wins. The others are all alike.
pub fn report_wins(trial: &Trial, partners: &[Partner]) {
    let first = &trial.run(partners)[0];
    let (low, high) = first.win_interval();
    let [share, low, high] = [first.win_share(), low, high].map(|share| 100.0 * share);
    let (count, games, length) = (partners.len() - 1, trial.games, trial.match_length);
    let title = format!("{} against {count} {}", partners[0].name(), partners[1].name());
    let matches = if length > 1 { format!(" in matches of {length}") } else { String::new() };
    say(format!("  {title:54} {share:5.1}% ({low:.1} to {high:.1}) of {games} games{matches}"));
}

pub fn solo() {
    let partners = [EASY, MEDIUM, DENSITY, EXPERT];
    report_shots("Classic fleet", &Trial::new(Mode::Solo, 100_000), &partners);
    report_shots("Standard seven with diagonals", &solo_on(10, STANDARD_SEVEN, 20_000), &partners);
}

/// `casual` plays as most people do, so its wins show how hard each level is.
pub fn casual() {
    report_shots("Classic fleet", &Trial::new(Mode::Solo, 100_000), &[CASUAL]);
    report_shots("Standard seven with diagonals", &solo_on(10, STANDARD_SEVEN, 20_000), &[CASUAL]);
    let rules = Rules::new(10, true).unwrap();
    let classic = Trial::new(Mode::Duel, 4_000);
    let seven = Trial { rules, fleet: fleet_of(STANDARD_SEVEN), ..classic.clone() };
    for (title, trial, casual) in [
        ("Classic", &classic, CASUAL),
        ("Standard seven with diagonals", &seven, CASUAL),
        ("That, with the small ships in corners", &seven, CASUAL.placing(Placing::Corners)),
    ] {
        say(title.to_string());
        for level in [EASY, CASUAL, MEDIUM, EXPERT, ADMIRAL] {
            report_wins(trial, &[casual, level]);
        }
    }
    say("Melee".to_string());
    for rival in [EASY, MEDIUM] {
        report_melee(CASUAL, 1, rival, 10_000);
        report_melee(CASUAL, 3, rival, 10_000);
    }
}

/// One job, so that a move is not kept waiting for a core.
pub fn cost() {
    let trial = Trial { jobs: 1, ..Trial::new(Mode::Solo, 5_000) };
    report_shots("Classic fleet on one core", &trial, &[MEDIUM, DENSITY, EXPERT]);
}

pub fn styles() {
    for style in [Style::Edge, Style::Apart, Style::Cluster] {
        let trial = Trial { target: Placing::Dealt(style), ..Trial::new(Mode::Solo, 10_000) };
        report_shots(&name_of(style), &trial, &[DENSITY, EXPERT]);
    }
}

pub fn large() {
    let ships: Vec<(&str, usize)> = CLASSIC_FLEET.iter().copied().cycle().take(100).collect();
    let trial = Trial { jobs: 1, ..solo_on(26, &ships, 20) };
    report_shots("20 classic fleets on 26x26 with diagonals", &trial, &[MEDIUM, EXPERT]);
}

/// One job, as the times count too.
pub fn house() {
    let partners = [MEDIUM, DENSITY, EXPERT, ADMIRAL];
    for (name, rules, ships) in [
        ("sea-battle", Rules::SEA_BATTLE, SEA_BATTLE_FLEET),
        ("salvo", Rules::SALVO, CLASSIC_FLEET),
    ] {
        let (rules, fleet) = (rules.in_mode(Mode::Solo), fleet_of(ships));
        let solo = Trial { rules, fleet, jobs: 1, ..Trial::new(Mode::Solo, 10_000) };
        report_shots(&format!("--preset {name}"), &solo, &partners);
        let duel = Trial {
            rules: rules.in_mode(Mode::Duel),
            fleet: solo.fleet,
            ..Trial::new(Mode::Duel, 2_000)
        };
        report_wins(&duel, &[EXPERT, DENSITY]);
        report_wins(&duel, &[ADMIRAL, EXPERT]);
    }
}
