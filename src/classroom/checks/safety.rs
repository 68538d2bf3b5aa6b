//! That the program ends, does not crash and, in C, is careful with its memory.

use std::rc::Rc;

use super::crash::{memory_fault, was_killed};
use super::examiner::Examiner;
use super::fleets::small_ships;
use super::run::Run;
use super::set_up::plainest;
use super::trial::{Shots, TIME_FOR_A_GAME, Trial};
use super::verdict::{Judgement, failed, no_game_got_that_far, skipped};
use crate::classroom::student::Ending;

/// New memory is filled with rubbish, so that a link which was never set is not NULL by luck.
const STRICT: &str =
    "ASAN_OPTIONS=$ASAN_OPTIONS:max_malloc_fill_size=4096:detect_stack_use_after_return=1";
/// An old pointer that is still lying on the stack must not count as a way to reach a node.
const FIND_LEAKS: &str =
    "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=1; export LSAN_OPTIONS=use_stacks=0:use_registers=0";

pub fn ends(examiner: &mut Examiner) -> Judgement {
    let whole = [plainest().answers, vec!["A1".to_string()]].concat();
    let places = [
        (0, "before the number of ships"),
        (1, "before a type"),
        (2, "before a size"),
        (3, "before X"),
        (5, "before a direction"),
        (whole.len(), "before a shot"),
    ];
    for (length, place) in places {
        let what = format!("input that ends {place}");
        let answers = whole[..length].to_vec();
        let mut run =
            examiner.run_aside(Trial { what, answers, shots: Shots::None, ..plainest() }, "")?;
        let came = match run.captured.ending {
            Ending::Flooded => format!("it printed without end. {}", run.last_words()),
            Ending::TimedOut => {
                format!("it was still running after {} seconds.", TIME_FOR_A_GAME.as_secs())
            }
            // A crash that also happens with more input is not this check's business.
            Ending::Exited(_) if was_killed(&run.captured) && !crashed_in_a_game(examiner) => {
                // The crash is taken from the run, because its usual cause is not the one here.
                format!(
                    "a crash: {}",
                    run.crash.take().map(|it| it.description).unwrap_or_default()
                )
            }
            Ending::Exited(_) => continue,
        };
        let cause = "It goes on as if it had got an answer. At the end of the input fgets gives NULL and scanf gives \
                     EOF, so test for that at every question (point 4 of the contract).";
        return Err(failed(&run, "the program to end", &came, cause));
    }
    Ok(())
}

fn crashed_in_a_game(examiner: &Examiner) -> bool {
    examiner.runs().iter().any(|run| run.crash.is_some())
}

/// A program that has taken a ship which it should have refused is already charged for that, and
/// whatever follows from it is left out here.
fn fair_runs(examiner: &Examiner) -> Vec<Rc<Run>> {
    examiner.runs().into_iter().filter(|run| run.has_no_wrong_ship()).collect()
}

pub fn crashes(examiner: &mut Examiner) -> Judgement {
    for run in fair_runs(examiner) {
        if let Some(crash) = &run.crash {
            return Err(failed(&run, "a whole game", &crash.description, crash.cause));
        }
    }
    Ok(())
}

pub fn memory(examiner: &mut Examiner) -> Judgement {
    needs_the_sanitizer(examiner)?;
    let strict = Rc::new(examiner.run_aside(three_ships(), STRICT)?);
    for run in fair_runs(examiner).into_iter().chain([strict]) {
        if let Some(fault) = memory_fault(&run.captured.stderr, &examiner.built.file_names) {
            return Err(failed(
                &run,
                "no report from AddressSanitizer",
                &fault.description,
                fault.cause,
            ));
        }
    }
    Ok(())
}

pub fn leaks(examiner: &mut Examiner) -> Judgement {
    needs_the_sanitizer(examiner)?;
    let run = examiner.run_aside(three_ships(), FIND_LEAKS)?;
    let stderr = &run.captured.stderr;
    let report = stderr.find("ERROR: LeakSanitizer").map(|start| &stderr[start..]);
    if let Some(fault) = report.and_then(|it| memory_fault(it, &examiner.built.file_names)) {
        // A game that never ends is cut short by the end of its input, before it frees anything.
        if !run.transcript.moves().is_empty() && run.transcript.winner().is_none() {
            return Err(no_game_got_that_far());
        }
        return Err(failed(&run, "every node to be freed", &fault.description, fault.cause));
    }
    if stderr.contains("LeakSanitizer has encountered")
        || stderr.contains("detect_leaks is not supported")
    {
        return Err(skipped("the sanitizer cannot look for leaks here"));
    }
    if run.crash.is_some() {
        return Err(skipped("it crashed before it could free anything"));
    }
    Ok(())
}

fn three_ships() -> Trial {
    Trial::typed("a game with three ships, built with -g -fsanitize=address", small_ships(3))
}

fn needs_the_sanitizer(examiner: &Examiner) -> Judgement {
    if examiner.built.has_probe {
        Ok(())
    } else {
        Err(skipped("this needs C or C++, and the sanitizer"))
    }
}
