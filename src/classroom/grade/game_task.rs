//! The task of writing the whole first assignment: turns the checks of `battleship test` into a mark.

use anyhow::Result;

use super::graded::Graded;
use super::mark::{Finding, Mark};
use super::node_source::describe_the_node;
use crate::classroom::checks::{
    CHECKS_VERSION, Detail, Rerun, Subject, TIME_FOR_A_GAME, Verdict, examine,
};
use crate::classroom::student::Plan;

pub fn limits() -> String {
    format!("{} s a game", TIME_FOR_A_GAME.as_secs())
}

pub fn mark(plan: &Plan, subject: &Subject) -> Result<Graded> {
    let report = examine(subject)?;
    let rerun = Rerun::in_own_folder(plan);
    let checks = report.verdicts.iter().map(|(check, it)| (check.name.to_string(), finding(it)));
    let mark = Mark {
        held: report.broken_point().map(|point| format!("it breaks the contract: {point}")),
        checks: checks.collect(),
        checks_version: Some(CHECKS_VERSION.to_string()),
        note: report.failures().first().map(|(first, _)| format!("{} failed", first.name)),
        details: report.text(&rerun, Detail::All),
        for_the_marker: format!("{}\n{}", describe_the_node(plan), report.sample_of_play(&rerun)),
        ..Mark::default()
    };
    Ok(Graded { mark, timed_out: report.timed_out, ..Graded::default() })
}

fn finding(verdict: &Verdict) -> Finding {
    match verdict {
        Verdict::Passed => Finding::Passed,
        Verdict::Failed(_) => Finding::Failed,
        Verdict::Hidden(failure) => Finding::Hidden(failure.to_string()),
        Verdict::Open(reason) => Finding::Open(reason.to_string()),
        Verdict::NotFollowed => Finding::Open("the game cannot be followed".to_string()),
        Verdict::Skipped(_) => Finding::Skipped,
    }
}
