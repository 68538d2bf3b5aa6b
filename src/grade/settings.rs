//! The options that must stay the same for the marks in one folder to be compared fairly.
//!
//! They are stored as the seed on one line, and then a line such as this:
//!
//! ```text
//! (["--mode=solo", "--size=10"], [5, 4, 3], Some("uniform"), 1, 1000, None) (1s, 3s, 60s, None) false 100
//! ```

use anyhow::{Context, Result, bail};

use super::Grading;
use crate::arena::Arena;
use crate::formats::Rule;
use crate::game::sizes;
use crate::support::{name_of, printable};

/// The option behind each value that follows the rules. Full marks come last, and are free to change.
#[rustfmt::skip]
const OPTIONS: [&str; 10] = [
    "--ships", "--layout", "--first", "--games", "--match",
    "--move-time", "--start-time", "--build-time", "--total-time", "--fresh",
];

/// What a folder was begun with.
pub struct Settings {
    pub seed: u64,
    pub max_score: f64,
}

pub fn text(grading: &Grading) -> String {
    let Arena { rules, fleet, layout, first, games, match_length, fresh, limits, seed, .. } =
        &grading.arena;
    let rules = Rule::list(*rules).into_iter().map(Rule::option).collect::<Vec<_>>();
    let game = (rules, sizes(fleet), layout.map(name_of), first, games, match_length);
    let times = (limits.move_time, limits.start_time, grading.build_time, grading.total_time);
    format!("{seed}\n{game:?} {times:?} {fresh} {}\n", grading.max_score)
}

/// Reads the `stored` settings, and names any option of this run that clashes with them.
pub fn check(stored: &str, grading: &Grading) -> Result<Settings> {
    let (now, damaged) = (text(grading), "its .grading/settings is damaged");
    let (before, old_rules, old_values) = parse(stored).context(damaged)?;
    let (_, rules, values) = parse(&now).context(damaged)?;
    let mut clashes: Vec<String> = Vec::new();
    for rule in old_rules.iter().filter(|rule| !rules.contains(rule)) {
        clashes.push(format!("it had {rule}"));
    }
    for rule in rules.iter().filter(|rule| !old_rules.contains(rule)) {
        clashes.push(format!("it did not have {rule}"));
    }
    for ((option, old), new) in OPTIONS.iter().zip(old_values).zip(values) {
        clashes.extend((old != new).then(|| format!("{option} was {old}")));
    }
    if grading.seed_was_given && before.seed != grading.arena.seed {
        clashes.push(format!("--seed was {}", before.seed));
    }
    if clashes.is_empty() {
        return Ok(before);
    }
    let clashes = printable(&clashes.join("; "));
    bail!("it was graded with other options: {clashes}. Give the same, or choose another --out")
}

/// Also returns the rules, and a value for each of the `OPTIONS`.
fn parse(text: &str) -> Option<(Settings, Vec<&str>, Vec<&str>)> {
    let [seed, rules, _, sizes, rest] = text.split(['[', ']']).collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut values = vec![sizes];
    for value in rest.split_whitespace().skip(1) {
        let value = value.trim_start_matches("Some").trim_matches(['(', ')', '"', ',']);
        values.push(if ["None", "false"].contains(&value) { "not given" } else { value });
    }
    let (seed, max_score) =
        (seed.lines().next()?.parse().ok()?, values.get(OPTIONS.len())?.parse().ok()?);
    Some((Settings { seed, max_score }, rules.split('"').skip(1).step_by(2).collect(), values))
}
