//! Sees that a run can be followed at all. A habit such as pausing is harmless in a game, and must
//! not cost marks, but it stops us from judging anything. So we name it and stop.

use std::rc::Rc;

use super::run::{Run, quote_ships};
use super::transcript::{Event, Said, Side, squeezed};
use super::trial::{Shots, TIME_FOR_A_GAME};
use super::verdict::{Breach, Failure};
use crate::classroom::evidence::quote;
use crate::classroom::student::Ending;

pub const ORDER_OF_ANSWERS: &str = "points 1 and 2, the order of the answers";
pub const THE_WORD_FLEET: &str = "point 3, the word fleet lists your ships";
pub const NO_PAUSES: &str = "point 4, it never pauses and asks nothing else";
pub const FIXED_LINES: &str = "point 5, the fixed lines";

/// `is_overdue` is true once all the games together have taken too long.
pub fn check(run: &Rc<Run>, is_overdue: bool) -> Result<(), Breach> {
    if run.ending == Ending::TimedOut || is_overdue {
        let limit = if is_overdue {
            "two minutes for all the games".to_string()
        } else {
            format!("{} seconds for a game", TIME_FOR_A_GAME.as_secs())
        };
        let evidence = format!("It was stopped at the limit of {limit}. {}", run.last_words());
        return Err(Breach { point: NO_PAUSES, failure: Failure::plain(run, evidence) });
    }
    check_no_answer_is_swallowed(run)?;
    check_wording(run)?;
    check_computers_fleet(run)
}

fn check_no_answer_is_swallowed(run: &Rc<Run>) -> Result<(), Breach> {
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
        let failure = Failure::new(run, "each answer to be taken as a shot", &came)
            .because(Some("It reads a line between turns, as \"Press Enter\" does."))
            .seen_after(run.trial.lines_until(places[1] + 1));
        return Err(Breach { point: NO_PAUSES, failure });
    }
    Ok(())
}

fn check_wording(run: &Rc<Run>) -> Result<(), Breach> {
    let mut shots = 0;
    for line in run.transcript.moves() {
        shots += usize::from(line.side == Side::Player);
        if matches!(line.event, Event::Shot(_, Said::Sunk)) {
            let came = quote([&run.transcript.lines[line.number]]);
            let failure = Failure::new(run, "SANK, with an A", &came);
            let failure = failure.seen_after(run.trial.lines_until(shots));
            return Err(Breach { point: FIXED_LINES, failure });
        }
    }
    Ok(())
}

fn check_computers_fleet(run: &Rc<Run>) -> Result<(), Breach> {
    if run.transcript.winner().is_none() || run.has_crashed() {
        return Ok(());
    }
    let Some(listed) = run.transcript.computers_fleet() else {
        let expected = "\"Computer's fleet:\" and its ships, after the winner";
        let came = format!("no such line. {}", run.last_words());
        return Err(Breach { point: FIXED_LINES, failure: Failure::new(run, expected, &came) });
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
        let failure = Failure::new(run, "all the computer's ships at the end", &came)
            .because((!listed.is_empty()).then_some("It drops a ship when it sinks."));
        return Err(Breach { point: "point 5, sunk ships stay in the list", failure });
    }
    Ok(())
}
