//! Explains why a program did not list the ships that it was given.

use std::rc::Rc;

use super::examiner::Examiner;
use super::fleets::TestShip;
use super::no_listing::no_listing;
use super::run::{Run, quote_some};
use super::transcript::{Listed, squeezed};
use super::verdict::{Failure, Judgement, Stop};
use crate::classroom::evidence::{Picture, quote};
use crate::game::{Coord, Position};

/// Passes if the program listed exactly the ships that the trial wants.
pub fn listed_exactly(examiner: &Examiner, run: &Rc<Run>) -> Judgement {
    if run.has_listed_exactly() { Ok(()) } else { Err(wrong_listing(examiner, run)?.into()) }
}

pub fn wrong_listing(examiner: &Examiner, run: &Rc<Run>) -> Result<Failure, Stop> {
    if run.transcript.own_fleet().is_none() {
        return no_listing(examiner, run);
    }
    let failure = compared_listing(run);
    if failure.fault.is_some() {
        return Ok(failure);
    }
    if run.has_every_ship() {
        let moved = run.trial.ships.iter().find(|ship| !run.listed().iter().any(|it| it.is(ship)));
        let failure = with_the_nodes(examiner, failure, moved.map(|ship| ship.name))?;
        return Ok(failure.because(how_a_ship_has_moved(run)));
    }
    with_the_lists(examiner, failure)
}

/// The same with no look at the heap, for a check that finds the cause by trials of its own.
pub fn listing_as_it_came(examiner: &Examiner, run: &Rc<Run>) -> Result<Failure, Stop> {
    if run.transcript.own_fleet().is_none() {
        return no_listing(examiner, run);
    }
    Ok(compared_listing(run))
}

/// The lines in which the listing differs from the right one.
pub fn compared_listing(run: &Rc<Run>) -> Failure {
    let (ships, listed) = (&run.trial.ships, run.listed());
    let missing = ships.iter().filter(|ship| !listed.iter().any(|it| it.is(ship)));
    let missing: Vec<String> = missing.map(TestShip::to_string).collect();
    let mut stray: Vec<&Listed> = listed.iter().collect();
    for ship in ships {
        if let Some(index) = stray.iter().position(|it| it.is(ship)) {
            stray.remove(index);
        }
    }
    let expected = if missing.is_empty() {
        "each ship once, under \"Your fleet:\"".to_string()
    } else {
        format!("under \"Your fleet:\"{}", quote_some(missing))
    };
    let came = match listed.len() {
        0 => format!("no ship in that form.{}", quote(run.transcript.under_own_heading())),
        count if stray.is_empty() => format!("only {count} of the {} ships.", ships.len()),
        _ => quote_some(stray.iter().map(|it| &it.line)),
    };
    Failure::new(run, &expected, &came).seen_after(run.trial.lines_until(0))
}

/// Adds what a ship's nodes hold at the moment of the failure. That shows whether the program has
/// stored a wrong value, or has misread a right one.
pub fn with_the_nodes(
    examiner: &Examiner,
    mut failure: Failure,
    ship: Option<&str>,
) -> Result<Failure, Stop> {
    if let Some(ship) = ship.filter(|_| examiner.has_probe() && failure.fault.is_none()) {
        let watched = examiner.watch_after(failure.run.trial.clone(), failure.lines_needed)?;
        if let Some(heap) = &watched.findings.heap_when_watched {
            failure.evidence += &Picture::of(heap, &examiner.program.code).numbers_in(ship);
        }
    }
    Ok(failure)
}

/// Adds a picture of the heap, which shows whether a ship was lost or was only not printed.
fn with_the_lists(examiner: &Examiner, mut failure: Failure) -> Result<Failure, Stop> {
    if !examiner.has_probe() {
        return Ok(failure);
    }
    let ships = failure.run.trial.ships.clone();
    let watched = examiner.watch(failure.run.trial.without_shots())?;
    let Some(heap) = &watched.findings.heap_when_watched else { return Ok(failure) };
    let picture = Picture::of(heap, &examiner.program.code);
    let lists = &picture.lists;
    if lists.all.is_empty() && picture.lines().is_empty() {
        failure.evidence += "\nNo node was on the heap at that moment.";
        return Ok(failure);
    }
    failure.evidence += &picture.with_notes(false);
    let labels = |nodes: &[usize]| nodes.iter().map(|&it| lists.label(it)).collect::<Vec<_>>();
    let is_whole = |nodes: &[usize]| {
        ships.iter().all(|ship| labels(nodes).iter().any(|it| it.eq_ignore_ascii_case(ship.name)))
    };
    let all_labels: Vec<String> = lists.all.iter().flat_map(|list| labels(&list.nodes)).collect();
    // If a ship's name is printed but its line is wrong, the fault may as well be in its node.
    let lines = failure.run.transcript.under_own_heading();
    let is_named =
        |ship: &&TestShip| lines.iter().any(|line| squeezed(line).contains(&squeezed(ship.name)));
    let garbled = ships.iter().find(is_named).filter(|_| failure.run.listed().is_empty());
    failure.evidence += &garbled.map(|ship| picture.numbers_in(ship.name)).unwrap_or_default();
    let cause = if all_labels.iter().any(|label| label.ends_with("\\n")) {
        Some("fgets keeps the newline at the end of a type, and so splits that ship's line.")
    } else if lists.all.iter().any(|list| list.is_lost) {
        Some(how_nodes_were_lost(&picture))
    } else if garbled.is_none()
        && lists.all.iter().any(|list| list.is_held && is_whole(&list.nodes))
    {
        Some("Every ship is in a list, so look at the code that prints it.")
    } else {
        None
    };
    Ok(failure.because(cause))
}

fn how_nodes_were_lost(picture: &Picture) -> &'static str {
    if picture.lists.all.iter().all(|list| list.is_lost) {
        "The head does not lead to any node. To change it, a function needs the head's address, or \
         must return the new head to a caller that keeps it."
    } else {
        "A new node was never linked in, or a link or the head was changed while it still led to \
         other nodes."
    }
}

/// What the program did to the first ship that lies elsewhere than it was put.
fn how_a_ship_has_moved(run: &Run) -> Option<String> {
    let (ship, listed) = run.trial.ships.iter().find_map(|ship| {
        let listed = run.listed().iter().find(|it| it.is_called(ship.name) && !it.is(ship))?;
        Some((ship, listed))
    })?;
    let wanted = ship.squares();
    let came: Vec<Coord> = listed.squares.iter().copied().collect::<Option<_>>()?;
    if listed.size != ship.size || came.len() != wanted.len() {
        return None;
    }
    if came[0] != wanted[0] && came[0] == Coord::new(wanted[0].y, wanted[0].x) {
        return Some("X and Y have changed places. X is the letter, and names the column.".into());
    }
    if let Some(Position { direction, .. }) =
        Position::covering(&came).filter(|_| came[0] == wanted[0])
    {
        let wanted = ship.position.direction;
        return Some(format!("It takes {wanted} for {direction}. N leads to row 1, and E to J."));
    }
    let shift =
        |(came, it): (&Coord, &Coord)| (came.x as i32 - it.x as i32, came.y as i32 - it.y as i32);
    let shifts: Vec<(i32, i32)> = came.iter().zip(&wanted).map(shift).collect();
    let (across, down) = shifts[0];
    let is_one_off = across.abs().max(down.abs()) == 1 && shifts.iter().all(|it| *it == shifts[0]);
    is_one_off.then(|| {
        "Every square is off by one. Something counts from 0, and something else from 1.".into()
    })
}
