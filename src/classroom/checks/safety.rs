//! That the program ends, and does not crash.

use std::rc::Rc;

use super::examiner::Examiner;
use super::no_listing::crashed_out_of_step;
use super::run::Run;
use super::set_up::plainest;
use super::trial::{Question, TIME_FOR_A_GAME};
use super::verdict::{Failure, Judgement};
use crate::classroom::evidence::Settings;
use crate::classroom::student::Ending;

pub fn ends(examiner: &mut Examiner) -> Judgement {
    let mut whole = plainest().without_shots();
    whole.answers.extend(["A1", "A2"].map(|shot| Question::Shot.answer(shot)));
    for length in [0, 1, 2, 3, 5, 8] {
        let mut trial = whole.clone();
        trial.what = format!("input that ends before {}", whole.answers[length].question.name());
        trial.answers.truncate(length);
        let run = examiner.run(trial, Settings::default())?;
        if run.ending == Ending::TimedOut {
            let limit = TIME_FOR_A_GAME.as_secs();
            let evidence = format!("It was still running at the limit of {limit} seconds.");
            return Err(Failure::plain(&run, evidence).into());
        }
        // A crash that also happens with more input is not this check's business.
        let has_crashed_here = run.findings.was_killed && !crashed_in_a_game(examiner);
        if let Some(fault) = run.fault().filter(|_| run.findings.is_endless || has_crashed_here) {
            return Err(Failure::of_fault(&run, fault).into());
        }
    }
    Ok(())
}

fn crashed_in_a_game(examiner: &Examiner) -> bool {
    examiner.runs().iter().any(|run| run.has_crashed() && !run.findings.is_endless)
}

/// A program that has taken a ship which it should have refused is already charged for that, and
/// whatever follows from it is left out here.
pub fn fair_runs(examiner: &Examiner) -> Vec<Rc<Run>> {
    examiner.runs().into_iter().filter(|run| run.has_no_wrong_ship()).collect()
}

pub fn crashes(examiner: &mut Examiner) -> Judgement {
    for run in fair_runs(examiner) {
        if let Some(fault) = run.fault().filter(|_| run.has_crashed() && !run.findings.is_endless)
            && crashed_out_of_step(examiner, &run)?.is_none()
        {
            return Err(Failure::of_fault(&run, fault).into());
        }
    }
    Ok(())
}
