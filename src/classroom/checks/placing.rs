//! Where the player's ships may lie.

use std::rc::Rc;

use super::contract::ORDER_OF_ANSWERS;
use super::examiner::Examiner;
use super::fleets::{TestShip, ship, small_ships, tug};
use super::listing::{listed_exactly, wrong_listing};
use super::run::Run;
use super::set_up::plainest;
use super::trial::{Trial, position, type_and_size};
use super::verdict::{Breach, Failure, Judgement, Stop};
use crate::classroom::evidence::quote;
use crate::game::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::game::{COMPASS, Coord};

/// A right program needs only one game for all the cases of a check. If that goes wrong, the check
/// tries each case by itself, to find out which it was.
fn takes_all_at_once(
    examiner: &mut Examiner,
    places: &[(char, usize, Direction)],
) -> Result<bool, Stop> {
    if !examiner.has_passed("3.dozen") {
        return Ok(false);
    }
    let ships = places.iter().zip(small_ships(places.len()));
    let ships = ships.map(|(&(x, y, direction), named)| ship(named.name, 3, x, y, direction));
    let trial = Trial::typed("ships that run in several directions", ships.collect());
    Ok(examiner.play(trial)?.has_listed_exactly())
}

fn refuses_all_at_once(examiner: &Examiner, trial: Trial) -> Result<bool, Stop> {
    let run = examiner.run_aside(trial.without_shots())?;
    Ok(run.has_listed_exactly() && run.findings.fault.is_none())
}

pub fn directions(examiner: &mut Examiner) -> Judgement {
    let bows = [('E', 4), ('F', 4), ('F', 5), ('F', 6), ('E', 6), ('D', 6), ('D', 5), ('D', 4)];
    let star: Vec<_> = bows.iter().zip(COMPASS).map(|(&(x, y), way)| (x, y, way)).collect();
    if takes_all_at_once(examiner, &star)? {
        return Ok(());
    }
    for direction in COMPASS {
        let ships = vec![ship("Yawl", 3, 'E', 6, direction)];
        let run = examiner.play(Trial::typed(&format!("a ship that runs {direction}"), ships))?;
        listed_exactly(examiner, &run)?;
    }
    Ok(())
}

/// If some directions are wrong, only ships that run east can show anything else.
fn can_use(examiner: &Examiner, direction: Direction) -> bool {
    direction == East || examiner.has_passed("rules.directions")
}

pub fn edges(examiner: &mut Examiner) -> Judgement {
    let places =
        [('H', 1, East), ('A', 10, East), ('J', 8, South), ('F', 10, West), ('A', 3, North)];
    if takes_all_at_once(examiner, &places)? {
        return Ok(());
    }
    for (x, y, direction) in places {
        if can_use(examiner, direction) {
            let yawl = ship("Yawl", 3, x, y, direction);
            let what = format!("a ship along the edge, which is legal: {yawl}");
            let run = examiner.play(Trial::typed(&what, vec![yawl]))?;
            listed_exactly(examiner, &run)?;
        }
    }
    Ok(())
}

pub fn off_grid(examiner: &mut Examiner) -> Judgement {
    let places = [
        ("right", 'J', 5, East),
        ("bottom", 'E', 10, South),
        ("left", 'A', 5, West),
        ("top", 'E', 1, North),
        ("top", 'E', 1, NorthEast),
        ("bottom", 'E', 10, SouthEast),
        ("left", 'A', 5, SouthWest),
        ("left", 'A', 5, NorthWest),
    ];
    let misfits = places.map(|(_, x, y, direction)| position(&ship("Tug", 2, x, y, direction)));
    if refuses_all_at_once(examiner, plainest().before_last_position(misfits.concat()))? {
        return Ok(());
    }
    let mut taken = Vec::new();
    for (edge, x, y, direction) in places {
        if can_use(examiner, direction) {
            let misfit = ship("Tug", 2, x, y, direction);
            let failure = offer(examiner, vec![tug()], &misfit, "leaves the grid")?;
            taken.extend(failure.map(|failure| (edge, direction, failure)));
        }
    }
    let mut edges: Vec<&str> = taken.iter().map(|(edge, ..)| *edge).collect();
    edges.sort();
    edges.dedup();
    let cause = if !taken.iter().all(|(.., failure)| has_taken_the_misfit(&failure.run)) {
        None
    } else if taken.len() == places.len() {
        Some("It takes such a ship at all four edges, so its far end is never checked.".into())
    } else if taken.iter().all(|(_, direction, _)| direction.is_diagonal()) {
        Some("It refuses a straight ship there, and takes a diagonal one.".to_string())
    } else if examiner.has_passed("rules.directions") && edges.len() < 4 {
        Some(format!("It refuses such a ship, except at these edges: {}.", edges.join(", ")))
    } else {
        None
    };
    taken.into_iter().next().map_or(Ok(()), |(.., failure)| Err(failure.because(cause).into()))
}

pub fn overlap(examiner: &mut Examiner) -> Judgement {
    let ships = vec![ship("Yawl", 3, 'D', 2, East), ship("Dhow", 3, 'D', 8, East), tug()];
    let places = [
        ('D', 8, East),
        ('D', 2, East),
        ('C', 2, East),
        ('C', 8, East),
        ('F', 8, East),
        ('D', 3, NorthEast),
    ];
    let misfits = places.map(|(x, y, direction)| position(&ship("Tug", 2, x, y, direction)));
    let all_offered = Trial::typed("", ships.clone()).before_last_position(misfits.concat());
    let refuses_all = refuses_all_at_once(examiner, all_offered)?;
    let mut offers = Vec::new();
    for (x, y, direction) in places {
        if !refuses_all && can_use(examiner, direction) {
            let misfit = ship("Tug", 2, x, y, direction);
            let failure = offer(examiner, ships.clone(), &misfit, "overlaps another")?;
            offers.push((misfit, failure));
        }
    }
    let cause = why_overlaps_are_taken(&offers, &ships[0], &ships[1]);
    if let Some(failure) = offers.into_iter().find_map(|(_, failure)| failure) {
        return Err(failure.because(cause).into());
    }
    let touching = vec![ship("Yawl", 3, 'C', 4, East), ship("Dhow", 3, 'E', 5, East), tug()];
    let run = examiner.play(Trial::typed("three ships that touch, which is legal", touching))?;
    listed_exactly(examiner, &run)
}

pub fn crossing(examiner: &mut Examiner) -> Judgement {
    let ships = vec![ship("Yawl", 2, 'D', 4, SouthEast), ship("Dhow", 2, 'E', 4, SouthWest)];
    let what = "two diagonals that cross between squares, which is legal";
    let run = examiner.play(Trial::typed(what, ships))?;
    listed_exactly(examiner, &run)
}

/// The slip that would refuse exactly those overlaps that the program refused.
fn why_overlaps_are_taken(
    offers: &[(TestShip, Option<Failure>)],
    first: &TestShip,
    second: &TestShip,
) -> Option<&'static str> {
    let explains = |would_refuse: WouldRefuse| {
        offers.iter().all(|(misfit, failure)| {
            let is_refused = would_refuse(&misfit.squares(), &first.squares(), &second.squares());
            match failure {
                Some(failure) => has_taken_the_misfit(&failure.run) && !is_refused,
                None => is_refused,
            }
        })
    };
    SLIPS.into_iter().find(|(_, would_refuse)| explains(*would_refuse)).map(|(cause, _)| cause)
}

/// Whether a program with some slip would refuse a new ship, given its squares and those of the two
/// ships before it. A bow comes first.
type WouldRefuse = fn(&[Coord], &[Coord], &[Coord]) -> bool;

const SLIPS: [(&str, WouldRefuse); 6] = [
    ("It takes every overlap that we offer.", |_, _, _| false),
    ("It sees an overlap with the first ship, but not with the second.", |new, first, _| {
        new.iter().any(|square| first.contains(square))
    }),
    ("It sees an overlap with the latest ship, but not with the one before.", |new, _, second| {
        new.iter().any(|square| second.contains(square))
    }),
    ("It checks only the bow of the new ship.", |new, first, second| {
        first.contains(&new[0]) || second.contains(&new[0])
    }),
    ("It checks only the bows of the earlier ships.", |new, first, second| {
        new.contains(&first[0]) || new.contains(&second[0])
    }),
    ("It compares only the two bows.", |new, first, second| {
        [first[0], second[0]].contains(&new[0])
    }),
];

fn has_taken_the_misfit(run: &Run) -> bool {
    run.has_every_ship() && !run.has_no_wrong_ship()
}

/// Offers the `misfit` for the last of the ships, and then its proper place. There is no failure if
/// the program refuses the one and takes the other.
fn offer(
    examiner: &mut Examiner,
    ships: Vec<TestShip>,
    misfit: &TestShip,
    fault: &str,
) -> Result<Option<Failure>, Stop> {
    let bow = misfit.position.bow;
    let direction = misfit.position.direction;
    let what = format!("a Tug that runs {direction} from {bow}, and so {fault}");
    let trial = Trial::typed(&what, ships).before_last_position(position(misfit));
    let run = examiner.play(trial.clone())?;
    if run.has_listed_exactly() {
        return Ok(None);
    }
    // The proper place takes three lines, and the word fleet one.
    let until_the_misfit = trial.answers.len() - 4;
    if has_taken_the_misfit(&run) {
        return Ok(Some(taken(&run).seen_after(until_the_misfit)));
    }
    if examiner.run_aside(trial.before_last_position(type_and_size(misfit)))?.has_listed_exactly() {
        let came = "it asks for the type and size again.";
        let failure =
            Failure::plain(&run, format!("Expected: to be asked again from X\nCame: {came}"));
        let failure = failure.seen_after(until_the_misfit);
        return Err(Stop::Breach(Breach { point: ORDER_OF_ANSWERS, failure }));
    }
    wrong_listing(examiner, &run).map(Some)
}

fn taken(run: &Rc<Run>) -> Failure {
    let listed = run.listed().iter().map(|ship| &ship.line);
    Failure::new(run, "to be asked again from X", &format!("it took the ship.{}", quote(listed)))
}
