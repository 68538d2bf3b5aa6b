//! Sees that a run can be followed at all. A habit such as pausing is harmless in a game, and must
//! not cost marks, but it stops us from judging anything. So we name it and stop.

use super::crash::ran_out_of_input;
use super::quote::quote;
use super::run::{Run, quote_ships};
use super::transcript::{Event, Said, Side, squeezed};
use super::trial::{Shots, TIME_FOR_A_GAME};
use super::verdict::{Breach, Failure};
use crate::classroom::student::Ending;

pub const ORDER_OF_ANSWERS: &str = "points 1 and 2, the order of the answers";
const NO_PAUSES: &str = "point 4, it never pauses and asks nothing else";
const FIXED_LINES: &str = "point 5, the fixed lines";

pub fn breach(point: &'static str, run: &Run, expected: &str, came: &str, cause: &str) -> Breach {
    Breach { point, failure: Failure::new(run, expected, came, cause), timed_out: false }
}

/// `is_overdue` is true once all the games together have taken too long.
pub fn check(run: &Run, is_overdue: bool) -> Result<(), Breach> {
    if run.captured.ending == Ending::TimedOut || is_overdue {
        let expected = format!("a game in far less than {} seconds", TIME_FOR_A_GAME.as_secs());
        let came = format!("it took too long. {}", run.last_words());
        let cause = "It sleeps between turns, or is stuck in a loop that never ends.";
        return Err(Breach { timed_out: true, ..breach(NO_PAUSES, run, &expected, &came, cause) });
    }
    check_no_answer_is_swallowed(run)?;
    check_wording(run)?;
    check_computers_fleet(run)
}

fn check_no_answer_is_swallowed(run: &Run) -> Result<(), Breach> {
    let fired = run.transcript.shots_by(Side::Player);
    let wanted = run.trial.squares();
    let places: Vec<usize> =
        fired.iter().filter_map(|&shot| wanted.iter().position(|&it| Some(it) == shot)).collect();
    let skips_every_turn = run.trial.shots != Shots::Twice
        && places.len() > 5
        && places.windows(2).all(|pair| pair[1] > pair[0] + 1);
    if skips_every_turn {
        let came = format!(
            "only every few were fired: {}, {}, {}...",
            wanted[places[0]], wanted[places[1]], wanted[places[2]]
        );
        let cause = "It reads a line between turns, as \"Press Enter\" does. Remove that.";
        return Err(breach(NO_PAUSES, run, "each answer to be taken as a shot", &came, cause));
    }
    Ok(())
}

fn check_wording(run: &Run) -> Result<(), Breach> {
    for line in &run.transcript.fixed {
        if matches!(line.event, Event::Shot(_, Said::Sunk)) {
            let came = quote([&run.transcript.lines[line.number]]);
            return Err(breach(FIXED_LINES, run, "SANK", &came, "The word is SANK, with an A."));
        }
    }
    Ok(())
}

fn check_computers_fleet(run: &Run) -> Result<(), Breach> {
    if run.transcript.winner().is_none() || run.crash.is_some() {
        return Ok(());
    }
    let Some(listed) = run.transcript.computers_fleet() else {
        let expected = "\"Computer's fleet:\" and its ships, after the winner";
        let came = format!("no such line. {}", run.last_words());
        let cause = "The game ends without listing them, and so we cannot check its answers.";
        return Err(breach(FIXED_LINES, run, expected, &came, cause));
    };
    let mut sinkings = Vec::new();
    for line in run.transcript.moves().into_iter().filter(|line| line.side == Side::Player) {
        if let Event::Shot(_, Said::Sank(name)) = &line.event {
            sinkings.push(name);
        }
    }
    let has_sunk = |name: &str| sinkings.iter().any(|said| said.contains(&squeezed(name)));
    let is_listed = |name: &str| listed.iter().any(|ship| ship.is_called(name));
    let ships = &run.trial.ships;
    let only_the_sunk_are_missing = ships.iter().all(|it| has_sunk(it.name) != is_listed(it.name));
    if !sinkings.is_empty() && run.has_every_ship() && only_the_sunk_are_missing {
        let came = format!("only the ships that are afloat.{}", quote_ships(listed));
        let cause = "It removes a ship when it sinks. Keep the node, and count its hits.";
        let point = "point 5, sunk ships stay in the list";
        return Err(breach(point, run, "all the computer's ships at the end", &came, cause));
    }
    Ok(())
}

/// The breach by a program that never lists even the plainest fleet, although it did not crash.
pub fn never_listed(run: &Run) -> Breach {
    let output = squeezed(&run.transcript.lines.concat());
    let waits = ["pressenter", "pressany", "pressreturn"].iter().any(|it| output.contains(it));
    let (point, cause) = if ran_out_of_input(&run.captured.stderr)
        && run.captured.stderr.contains("Scanner")
    {
        (
            ORDER_OF_ANSWERS,
            "It ran out of input. Make one Scanner for the whole program, as each new one takes answers that were meant for later. Then check the order of the questions.",
        )
    } else if waits {
        (NO_PAUSES, "It waits for Enter, and that takes one of our answers.")
    } else if run.transcript.moves().is_empty() {
        (
            ORDER_OF_ANSWERS,
            "It asks for something else, in another order, or once too often. The answers are the number of ships, then for each its type, size, X, Y and direction, and then shots or the word fleet. After scanf, the end of the line is still waiting to be read.",
        )
    } else {
        ("point 3, the word fleet lists your ships", "The shot prompt does not know that word.")
    };
    breach(point, run, &run.expected_listing(), &run.actual_listing(), cause)
}
