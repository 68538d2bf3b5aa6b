//! Gradescope's `results.json`: one point for legal play, and one for each level beaten.

use std::time::Duration;

use super::json::{array, number, object, string};
use super::{Arena, Results, Standing};
use crate::ai::Level;
use crate::game::Mode;
use crate::setup::{Entrant, Role};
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
    let mut tests = Vec::new();
    let mut leaderboard = Vec::new();
    let mut score = 0;
    let names = arena.names();
    for &player in graded {
        let name = &names[player];
        let standing = &results.graded(arena, player);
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
            tests.push(test(&format!("{name} {check}"), f64::from(passed), 1.0, &output));
        }
        // A leaderboard column must have the same name in every student's submission.
        let prefix = if graded.len() > 1 { format!("{name}: ") } else { String::new() };
        leaderboard.push(match arena.rules.mode() {
            Mode::Solo => column(&(prefix + "Mean shots"), standing.mean_shots(), "asc"),
            _ => column(&(prefix + "Win share"), standing.win_share(), "desc"),
        });
    }
    results_json(score.into(), time, &super::table::heading(arena, results), &tests, &leaderboard)
}

pub fn results_json(
    score: f64,
    time: Duration,
    output: &str,
    tests: &[String],
    leaderboard: &[String],
) -> String {
    object(&[
        ("score", number(score)),
        ("execution_time", time.as_secs_f64().ceil().to_string()),
        ("output", string(output)),
        ("output_format", string("text")),
        // The referee's stderr holds the seed.
        ("stdout_visibility", string("hidden")),
        ("tests", array(tests)),
        ("leaderboard", array(leaderboard)),
    ])
}

pub fn test(name: &str, score: f64, most: f64, output: &str) -> String {
    object(&[
        ("name", string(name)),
        ("name_format", string("text")),
        ("score", number(score)),
        ("max_score", number(most)),
        ("status", string(if score >= most { "passed" } else { "failed" })),
        ("output", string(output)),
        ("output_format", string("text")),
    ])
}

/// One column of the leaderboard.
pub fn column(name: &str, value: f64, order: &str) -> String {
    object(&[("name", string(name)), ("value", number(value)), ("order", string(order))])
}

fn legality(standing: &Standing) -> (bool, String) {
    let tally = format!(
        "Forfeited or not played in time: {} of {} games.",
        standing.forfeits, standing.games
    );
    match &standing.first_forfeit {
        Some((report, _)) => (false, format!("{tally}\n{report}")),
        None => (standing.games > 0 && standing.forfeits == 0, tally),
    }
}

/// A level is beaten only by more than luck could explain.
fn comparison(mode: Mode, own: &Standing, level: &Standing) -> (bool, String) {
    if own.games < 2 || level.games < 2 {
        return (false, "Too few games were played to tell.".to_string());
    }
    if mode == Mode::Solo {
        let mean = own.mean_shots();
        let to_beat = level.mean_shots();
        let margin = own.margin_against(level);
        let output = format!(
            "Mean shots: {mean:.2} against {to_beat:.2}. To rule out luck, it must lead by over {margin:.2}."
        );
        (mean < to_beat - margin, output)
    } else {
        let share = 100.0 * own.win_share();
        let to_beat = 100.0 * level.win_share();
        let output = format!(
            "Win share: {share:.1}% against {to_beat:.1}%. To rule out luck, the 95% intervals must not overlap."
        );
        (own.win_interval().0 > level.win_interval().1, output)
    }
}
