//! That the program ends, does not crash and, in C, is careful with its memory.

use std::rc::Rc;

use super::examiner::{Examiner, forgiving};
use super::fleets::small_ships;
use super::run::Run;
use super::set_up::plainest;
use super::trial::{Question, TIME_FOR_A_GAME, Trial};
use super::verdict::{Failure, Judgement, no_game_got_that_far, skipped};
use crate::classroom::evidence::{FaultKind, Picture, Settings, quote};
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
fn fair_runs(examiner: &Examiner) -> Vec<Rc<Run>> {
    examiner.runs().into_iter().filter(|run| run.has_no_wrong_ship()).collect()
}

pub fn crashes(examiner: &mut Examiner) -> Judgement {
    for run in fair_runs(examiner) {
        if let Some(fault) = run.fault().filter(|_| run.has_crashed() && !run.findings.is_endless) {
            return Err(Failure::of_fault(&run, fault).into());
        }
    }
    Ok(())
}

pub fn memory(examiner: &mut Examiner) -> Judgement {
    needs_the_probe(examiner)?;
    let strict = examiner.run(three_ships(), Settings { is_strict: true, ..forgiving() })?;
    for run in fair_runs(examiner).into_iter().chain([strict]) {
        if let Some(fault) = run.fault().filter(|fault| fault.kind != FaultKind::Crash) {
            // Only junk in new memory can have made the strict run loop, as the others did not.
            if fault.kind == FaultKind::Memory || run.is_endless_in_play() {
                return Err(Failure::of_fault(&run, fault).into());
            }
        }
    }
    Ok(())
}

pub fn leaks(examiner: &mut Examiner) -> Judgement {
    needs_the_probe(examiner)?;
    let run = examiner.watch(three_ships())?;
    let Some(heap) = run.findings.heap_at_the_end.as_ref().filter(|it| it.too_many.is_none())
    else {
        return Err(skipped("it did not end in a way that lets us count its nodes"));
    };
    let code = &examiner.program.code;
    let Some(left) = Picture::of(heap, code).never_freed() else { return Ok(()) };
    // A game that never ends is cut short by the end of its input, before it frees anything.
    if !run.transcript.moves().is_empty() && run.transcript.winner().is_none() {
        return Err(no_game_got_that_far());
    }
    let earlier = run.findings.heap_when_watched.as_ref().map(|it| Picture::of(it, code));
    let lost_early = earlier.filter(|picture| picture.lists.all.iter().any(|list| list.is_lost));
    let how = lost_early.map(|picture| {
        format!("\nSome were out of reach before the first shot:{}", quote(picture.lines()))
    });
    Err(Failure::plain(&run, left + &how.unwrap_or_default()).into())
}

fn three_ships() -> Trial {
    Trial::typed("a whole game with three ships", small_ships(3))
}

fn needs_the_probe(examiner: &Examiner) -> Judgement {
    if examiner.has_probe() {
        Ok(())
    } else {
        Err(skipped("this needs C or C++, and the sanitizer"))
    }
}
