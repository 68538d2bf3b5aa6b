//! The task of writing the whole first assignment: turns the checks of `battleship test` into a mark.

use anyhow::Result;

use super::game_source::{copied_example, node_definition};
use super::mark::{Mark, Part};
use super::outcome::Outcome;
use crate::classroom::checks::{
    CHECKS_VERSION, Detail, GROUPS, Report, Rerun, Subject, TIME_FOR_A_GAME, UNSEEN, Verdict,
    examine, group_of,
};
use crate::classroom::student::Plan;
use crate::support::wrap;

pub fn limits() -> String {
    format!("{} s a game", TIME_FOR_A_GAME.as_secs())
}

pub fn mark(plan: &Plan, subject: &Subject) -> Result<Outcome> {
    let report = examine(subject)?;
    let text = report.text(&Rerun::in_own_folder(plan), Detail::All);
    let mut mark = Mark {
        held: why_held(&report),
        checks_version: Some(CHECKS_VERSION.to_string()),
        note: report.failures().first().map(|(first, _)| format!("{} failed", first.name)),
        checks: report
            .verdicts
            .iter()
            .map(|(it, verdict)| format!("{} {}", verdict.word(), it.name))
            .collect(),
        details: format!("{text}\n{}", for_the_marker(plan, &report)),
        ..Mark::default()
    };
    // A marker who must look for the list is helped by the points for everything else.
    if report.broken_point().is_none() && hidden_by_another_group(&report).is_none() {
        mark.parts = parts(&report);
    }
    if !subject.program.built.is_c_or_cpp && mark.held.is_none() {
        mark.flags
            .push("the list is not checked in this language, so the score is over the rest".into());
    }
    mark.flags.extend(copied_example(plan));
    Ok(Outcome { mark, timed_out: report.timed_out, ..Outcome::default() })
}

fn why_held(report: &Report) -> Option<String> {
    if let Some(point) = report.broken_point() {
        return Some(format!("it breaks the contract: {point}"));
    }
    if let Some(cause) = hidden_by_another_group(report) {
        return Some(format!("it cannot be followed to the end, as {cause} fails"));
    }
    report.verdicts.iter().find_map(|(check, verdict)| match verdict {
        Verdict::Open(reason) => Some(format!("{} needs a person: {reason}", check.name)),
        _ => None,
    })
}

/// The failure, if there is one, that hides a check of another group. We cannot know what that check
/// would have earned, and one fault must not cost the marks of two groups.
fn hidden_by_another_group(report: &Report) -> Option<&'static str> {
    report.verdicts.iter().find_map(|(check, verdict)| match verdict {
        Verdict::Hidden(by) if group_of(by) != group_of(check.name) => Some(*by),
        _ => None,
    })
}

/// A part for each group in which anything was judged. A check that is hidden by a failure in its own
/// group earns nothing, and one that does not apply is left out.
fn parts(report: &Report) -> Vec<Part> {
    let mut parts = Vec::new();
    for group in &GROUPS {
        let mut passed = 0;
        let mut judged = 0;
        for (_, verdict) in report.verdicts.iter().filter(|(it, _)| group_of(it.name) == group.name)
        {
            passed += u32::from(matches!(verdict, Verdict::Passed));
            judged += u32::from(!matches!(verdict, Verdict::Open(_) | Verdict::Skipped(_)));
        }
        if judged > 0 {
            parts.push(Part {
                title: group.title.to_string(),
                weight: f64::from(group.percent),
                earned: f64::from(passed) / f64::from(judged),
                reason: format!("Checks passed: {passed} of {judged}."),
            });
        }
    }
    let total: f64 = parts.iter().map(|part| part.weight).sum();
    parts.iter_mut().for_each(|part| part.weight /= total);
    parts
}

/// What a person needs to judge the rest.
fn for_the_marker(plan: &Plan, report: &Report) -> String {
    let indented =
        |lines: &[String]| lines.iter().map(|line| format!("  {line}\n")).collect::<String>();
    let mut text = "--- For the marker ---\n".to_string();
    if !report.is_clean() {
        text += &format!("{}\n", wrap(UNSEEN));
    }
    text += &match node_definition(plan) {
        Some((file, lines)) => format!("\nThe node, in {file}:\n{}", indented(&lines)),
        None => "\nNo definition of a node was found.\n".to_string(),
    };
    format!("{text}\nOne screen of play:\n{}", indented(&report.screen))
}
