//! Gradescope's `results.json`: one point for legal play, and one for each level beaten.

use std::time::Duration;

use super::json::{array, number, object, string};
use crate::ai::Level;
use crate::arena::{Arena, Results, Standing};
use crate::formats::{Entrant, Role};
use crate::game::Mode;
use crate::support::name_of;

const YARDSTICKS: [Level; 3] = [Level::Easy, Level::Medium, Level::Expert];

/// Adds the built-in levels that are not playing yet, as yardsticks. Returns the players to
/// grade: the outside bots, or if there are none, all who were given.
pub fn add_yardsticks(players: &mut Vec<Entrant>) -> Vec<usize> {
    let any_bot = players.iter().any(|entrant| entrant.role == Role::Bot);
    let graded = (0..players.len())
        .filter(|&player| !any_bot || players[player].role == Role::Bot)
        .collect();
    for role in YARDSTICKS.map(Role::Computer) {
        if !players.iter().any(|entrant| entrant.role == role) {
            players.push(Entrant::unnamed(role));
        }
    }
    graded
}

pub fn render(arena: &Arena, results: &Results, graded: &[usize], time: Duration) -> String {
    let (mut tests, mut leaderboard, mut score) = (Vec::new(), Vec::new(), 0);
    let names = arena.names();
    for &player in graded {
        let (name, standing) = (&names[player], &results.standings[player]);
        let mut checks = vec![("plays legally".to_string(), legality(standing))];
        for level in YARDSTICKS {
            if let Some(yardstick) =
                arena.entrants.iter().position(|entrant| entrant.role == Role::Computer(level))
            {
                checks.push((
                    format!("beats {}", name_of(level)),
                    comparison(arena.rules.mode(), standing, &results.standings[yardstick]),
                ));
            }
        }
        for (check, (passed, output)) in checks {
            score += u32::from(passed);
            tests.push(object(&[
                ("name", string(&format!("{name} {check}"))),
                ("name_format", string("text")),
                ("score", u32::from(passed).to_string()),
                ("max_score", "1".to_string()),
                ("status", string(if passed { "passed" } else { "failed" })),
                ("output", string(&output)),
                ("output_format", string("text")),
            ]));
        }
        // A leaderboard column must have the same name in every student's submission.
        let prefix = if graded.len() > 1 { format!("{name}: ") } else { String::new() };
        let (label, value, order) = match (arena.rules.mode(), standing.games) {
            (Mode::Solo, 0) => ("Mean shots", arena.rules.area() as f64, "asc"),
            (Mode::Solo, _) => ("Mean shots", standing.mean_shots(), "asc"),
            (_, games) => ("Win share", standing.wins / games.max(1) as f64, "desc"),
        };
        leaderboard.push(object(&[
            ("name", string(&(prefix + label))),
            ("value", number(value)),
            ("order", string(order)),
        ]));
    }
    object(&[
        ("score", score.to_string()),
        ("execution_time", time.as_secs_f64().ceil().to_string()),
        ("output", string(&super::table::heading(arena, results))),
        ("output_format", string("text")),
        ("tests", array(&tests)),
        ("leaderboard", array(&leaderboard)),
    ])
}

fn legality(standing: &Standing) -> (bool, String) {
    let tally = format!("Forfeits: {} of {} games.", standing.forfeits, standing.games);
    match &standing.first_forfeit {
        Some(report) => (false, format!("{tally}\n{report}")),
        None => (standing.games > 0 && standing.forfeits == 0, tally),
    }
}

/// A level is beaten only by more than luck could explain.
fn comparison(mode: Mode, own: &Standing, level: &Standing) -> (bool, String) {
    if own.games < 2 || level.games < 2 {
        return (false, "Too few games were played to tell.".to_string());
    }
    if mode == Mode::Solo {
        let (mean, to_beat) = (own.mean_shots(), level.mean_shots());
        let margin = (own.ci95() * own.ci95() + level.ci95() * level.ci95()).sqrt();
        let output = format!(
            "Mean shots: {mean:.2} against {to_beat:.2}. To rule out luck, it must lead by over {margin:.2}."
        );
        (mean < to_beat - margin, output)
    } else {
        let (share, to_beat) = (100.0 * own.win_share(), 100.0 * level.win_share());
        let output = format!(
            "Win share: {share:.1}% against {to_beat:.1}%. To rule out luck, the 95% intervals must not overlap."
        );
        (own.win_interval().0 > level.win_interval().1, output)
    }
}
