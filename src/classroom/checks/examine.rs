//! Makes every check in turn, and skips those that an earlier failure hides.

use anyhow::Result;

use super::catalogue::{CHECKS, Check};
use super::examiner::Examiner;
use super::report::Report;
use super::verdict::{Stop, UNFINISHED_GAME, Verdict};
use crate::classroom::student::{Built, Ending, Workshop};

/// The failures that can keep a game from reaching its end.
const SUSPECTS: [&str; 7] = [
    "rules.turns",
    "rules.answers",
    "rules.sinkings",
    "rules.winner",
    "5.same-ships",
    "5.legal",
    "safety.crashes",
];

/// Checks a program that has been built in this workshop.
pub fn examine(built: &Built, workshop: &Workshop) -> Result<Report> {
    let mut examiner = Examiner::new(built, workshop);
    let mut verdicts = Vec::new();
    let mut breach = None;
    for check in &CHECKS {
        let verdict = if breach.is_some() {
            not_followed()
        } else if let Some(failure) = failure_that_hides(check, &verdicts) {
            Verdict::Hidden(failure)
        } else {
            match (check.judge)(&mut examiner) {
                Ok(()) => {
                    examiner.note_passed(check.name);
                    Verdict::Passed
                }
                Err(Stop::Verdict(verdict)) => verdict,
                Err(Stop::Breach(found)) => {
                    breach = Some(found);
                    not_followed()
                }
                Err(Stop::Error(error)) => return Err(error),
            }
        };
        verdicts.push((check, verdict));
    }
    blame_unfinished_games(&mut verdicts);
    let runs = examiner.runs();
    let timed_out = runs.iter().any(|run| run.captured.ending == Ending::TimedOut)
        || breach.as_ref().is_some_and(|breach| breach.timed_out);
    Ok(Report::new(verdicts, breach, timed_out, &runs))
}

fn failure_that_hides(
    check: &Check,
    earlier: &[(&'static Check, Verdict)],
) -> Option<&'static str> {
    for (needed, verdict) in earlier.iter().filter(|(it, _)| check.needs.contains(&it.name)) {
        match verdict {
            Verdict::Failed(_) => return Some(needed.name),
            Verdict::Hidden(failure) => return Some(failure),
            Verdict::Passed | Verdict::Skipped(_) => {}
        }
    }
    None
}

/// The failure that kept a game from its end may be found only by a later check than the one that
/// needed that game, so it is filled in last.
fn blame_unfinished_games(verdicts: &mut [(&'static Check, Verdict)]) {
    let has_failed = |name: &&str| {
        verdicts.iter().any(|(check, it)| check.name == *name && matches!(it, Verdict::Failed(_)))
    };
    let culprit = SUSPECTS.into_iter().find(has_failed).unwrap_or(UNFINISHED_GAME);
    for (_, verdict) in verdicts {
        if matches!(verdict, Verdict::Hidden(UNFINISHED_GAME)) {
            *verdict = Verdict::Hidden(culprit);
        }
    }
}

fn not_followed() -> Verdict {
    Verdict::Skipped("the game cannot be followed".to_string())
}
