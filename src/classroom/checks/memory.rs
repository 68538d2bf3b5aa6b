//! That a program in C or C++ is careful with its memory.

use std::rc::Rc;

use super::examiner::{Examiner, PlayedTwice, forgiving};
use super::fleets::small_ships;
use super::run::{Run, quote_ships};
use super::safety::fair_runs;
use super::transcript::{Event, FixedLine, Side};
use super::trial::Trial;
use super::verdict::{Failure, Judgement, Stop, for_a_person, no_game_got_that_far, skipped};
use crate::classroom::evidence::{FaultKind, Picture, quote};

pub fn memory(examiner: &mut Examiner) -> Judgement {
    needs_the_probe(examiner)?;
    examiner.played_twice = play_strictly(examiner)?;
    let strict_runs = examiner.played_twice.iter().map(|it| Rc::clone(&it.strict));
    for run in fair_runs(examiner).into_iter().chain(strict_runs) {
        if let Some(fault) = run.fault().filter(|fault| fault.kind == FaultKind::Memory) {
            return Err(Failure::of_fault(&run, fault).into());
        }
    }
    Ok(())
}

/// Plays a few games again with junk in new memory: one of three ships, one from a file, and one that
/// each side has won.
fn play_strictly(examiner: &Examiner) -> Result<Vec<PlayedTwice>, Stop> {
    let games = fair_runs(examiner);
    let kinds: [fn(&Run) -> bool; 4] = [
        |run| run.trial.ships.len() == 3,
        |run| !run.trial.file.is_empty(),
        |run| run.transcript.winner() == Some(Side::Player),
        |run| run.transcript.winner() == Some(Side::Computer),
    ];
    let mut chosen: Vec<Rc<Run>> = Vec::new();
    for is_of_the_kind in kinds {
        if !chosen.iter().any(|run| is_of_the_kind(run)) {
            chosen.extend(games.iter().find(|run| is_of_the_kind(run)).cloned());
        }
    }
    // A program that has not got as far as any of those may still have a list of three.
    if !chosen.iter().any(|run| run.trial.ships.len() == 3) {
        chosen.push(examiner.run_aside(three_ships())?);
    }
    let play_again = |run: Rc<Run>| {
        Ok(PlayedTwice { strict: examiner.run_strictly(run.trial.clone(), forgiving())?, run })
    };
    chosen.into_iter().map(play_again).collect()
}

/// A game must go the same way whether new memory holds zeros or junk.
pub fn values(examiner: &mut Examiner) -> Judgement {
    needs_the_probe(examiner)?;
    for PlayedTwice { run, strict } in &examiner.played_twice {
        // A fault with memory has failed a check of its own.
        if strict.fault().is_some_and(|fault| fault.kind == FaultKind::Memory) {
            continue;
        }
        let Some(index) = first_difference(run, strict) else { continue };
        // A program with a seed that we cannot set plays differently every time.
        if first_difference(run, &*examiner.run_aside(run.trial.clone())?).is_some() {
            return Err(skipped("its games do not repeat, so we cannot compare them"));
        }
        return Err(differing_line(examiner, run, strict, index)?.into());
    }
    Ok(())
}

/// The index of the first fixed line that two runs do not share.
fn first_difference(one: &Run, other: &Run) -> Option<usize> {
    let (one, other) = (&one.transcript.fixed, &other.transcript.fixed);
    let is_alike = |(one, other): &(&FixedLine, &FixedLine)| {
        one.side == other.side && one.event == other.event
    };
    let shared = one.iter().zip(other).take_while(is_alike).count();
    (shared < one.len().max(other.len())).then_some(shared)
}

fn differing_line(
    examiner: &Examiner,
    run: &Run,
    strict: &Rc<Run>,
    index: usize,
) -> Result<Failure, Stop> {
    let line_of = |run: &Run| match run.transcript.fixed.get(index) {
        Some(FixedLine { event: Event::Listing(ships), .. }) => quote_ships(ships),
        Some(line) => quote([&run.transcript.lines[line.number]]),
        None => " no more fixed lines.".to_string(),
    };
    let mut evidence = format!(
        "It goes by a value that was never set. With zeros in all new memory, it says:{}\nWith junk \
         there, and the same seed:{}",
        line_of(run),
        line_of(strict)
    );
    let watched = examiner.look_closely(strict.trial.clone(), true)?;
    let picture = watched
        .findings
        .heap_when_watched
        .as_ref()
        .map(|it| Picture::of(it, &examiner.program.code));
    evidence += &picture.and_then(|picture| picture.unset_members()).unwrap_or_default();
    if let Some(fault) = watched.fault() {
        return Ok(Failure::plain(&watched, format!("{evidence}\n{}", fault.text)));
    }
    let before = strict.transcript.fixed.iter().take(index + 1);
    let shots = before.filter(|it| it.side == Side::Player && matches!(it.event, Event::Shot(..)));
    Ok(Failure::plain(strict, evidence).seen_after(strict.trial.lines_until(shots.count())))
}

pub fn leaks(examiner: &mut Examiner) -> Judgement {
    needs_the_probe(examiner)?;
    let run = examiner.watch(three_ships())?;
    let Some(heap) = &run.findings.heap_at_the_end else {
        if run.findings.is_cut_short || run.transcript.winner().is_none() {
            return Err(skipped("it did not get far enough to free anything"));
        }
        return Err(for_a_person("we could not count its nodes"));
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
