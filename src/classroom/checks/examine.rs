//! Makes every check in turn, and skips those that an earlier failure hides.

use std::collections::HashMap;

use anyhow::Result;

use super::catalogue::{CHECKS, Check};
use super::examiner::Examiner;
use super::report::Report;
use super::subject::Subject;
use super::verdict::{Failure, Stop, UNFINISHED_GAME, Verdict};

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

pub fn examine(subject: &Subject) -> Result<Report> {
    let mut examiner = Examiner::new(subject);
    let mut verdicts = Vec::new();
    let mut breach = None;
    let mut spoilt: Option<(&str, Failure)> = None;
    for check in &CHECKS {
        let verdict = if breach.is_some() {
            Verdict::NotFollowed
        } else if let Some((name, _)) = spoilt {
            Verdict::Hidden(name)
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
                    Verdict::NotFollowed
                }
                Err(Stop::Spoilt(name, failure)) => {
                    spoilt = Some((name, failure));
                    Verdict::Hidden(name)
                }
                Err(Stop::Error(error)) => return Err(error),
            }
        };
        verdicts.push((check, verdict));
    }
    if let Some((name, failure)) = spoilt
        && let Some((_, verdict)) = verdicts.iter_mut().find(|(check, _)| check.name == name)
    {
        *verdict = Verdict::Failed(failure);
    }
    blame_unfinished_games(&mut verdicts);
    if examiner.has_probe() {
        look_closer_at_faults(&mut verdicts, &examiner);
    }
    Ok(Report::new(verdicts, breach, &examiner))
}

/// Plays each game with a fault again, just as `debug` will for the student. That looks up the lines
/// of the source, which takes too long to do in every game. It also stops at faults that the checks
/// forgive, and such a one may have come first and caused this one.
fn look_closer_at_faults(verdicts: &mut [(&'static Check, Verdict)], examiner: &Examiner) {
    // Several checks may have failed in the same game.
    let mut closer_looks = HashMap::new();
    for (_, verdict) in verdicts {
        let Verdict::Failed(failure @ Failure { fault: Some(_), .. }) = verdict else { continue };
        let trial = &failure.run.trial;
        let closer = closer_looks.entry((trial.seed, trial.lines())).or_insert_with(|| {
            let look = |is_strict| examiner.look_closely(trial.clone(), is_strict).ok();
            [true, false].into_iter().filter_map(look).find(|run| run.fault().is_some())
        });
        if let Some(run) = closer
            && let Some(fault) = run.fault()
        {
            *failure = Failure::of_fault(run, fault);
        }
    }
}

fn failure_that_hides(
    check: &Check,
    earlier: &[(&'static Check, Verdict)],
) -> Option<&'static str> {
    for (needed, verdict) in earlier.iter().filter(|(it, _)| check.needs.contains(&it.name)) {
        match verdict {
            Verdict::Failed(_) => return Some(needed.name),
            Verdict::Hidden(failure) => return Some(failure),
            _ => {}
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
