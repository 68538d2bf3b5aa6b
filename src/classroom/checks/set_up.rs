//! Requirements 1, 3 and 4: how many ships there are, that each is kept, and what is kept of it.

use std::rc::Rc;

use super::contract::ORDER_OF_ANSWERS;
use super::examiner::Examiner;
use super::fleets::{LAST_TYPE, TestShip, counted, seven, ship, small_ships, standard_seven, tug};
use super::listing::{compared_listing, listed_exactly, listing_as_it_came, wrong_listing};
use super::no_listing::{never_listed, over_before_it_began};
use super::run::Run;
use super::transcript::Side;
use super::trial::{Question, Trial};
use super::verdict::{Breach, Failure, Judgement, Stop, hidden_by};
use crate::classroom::evidence::ran_out_of_input;
use crate::game::Direction;

pub fn plainest() -> Trial {
    Trial::typed("one ship, and then the word fleet", vec![tug()])
}

pub fn one_ship(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(plainest())?;
    let is_lost = run.listed().is_empty() && ran_out_of_input(&run.findings.stderr);
    let is_silent = run.transcript.own_fleet().is_none() && !run.has_crashed();
    if is_lost || (is_silent && !run.has_refused_a_ship()) {
        // A program that reads fewer or more answers than a ship has is wrong about the contract, and
        // what it makes of them is beside the point.
        let has_read_one_ship =
            run.dialogue.answers_asked_for() == Some(run.trial.answers.len() - 1);
        if has_read_one_ship && let Some(stop) = examiner.blame_memory(&run) {
            return Err(stop);
        }
        if run.transcript.winner().is_some() && run.transcript.shots_by(Side::Player).is_empty() {
            return Err(over_before_it_began(examiner, &run)?.into());
        }
        return Err(Stop::Breach(never_listed(examiner, &run)?));
    }
    took_every_ship(examiner, &run)?;
    let run = examiner.play(counting(counted(1)))?;
    took_every_ship(examiner, &run)
}

pub fn three_ships(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(counting(counted(3)))?;
    if run.has_crashed() && run.transcript.own_fleet().is_none() {
        return Err(hidden_by("3.every-ship"));
    }
    took_every_ship(examiner, &run)
}

pub fn seven_ships(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(counting(seven()))?;
    took_every_ship(examiner, &run)
}

pub fn counting(ships: Vec<TestShip>) -> Trial {
    Trial::typed(
        &format!("a fleet of {}, whose last ship is called {LAST_TYPE}", ships.len()),
        ships,
    )
}

fn took_a_type_for_a_shot(run: &Run) -> bool {
    let first_shot = run.transcript.shots_by(Side::Player).first().copied().flatten();
    first_shot.is_some_and(|square| square.to_string() == LAST_TYPE)
}

/// Passes if the program read the answers for every ship and no more, whatever it did with them.
fn took_every_ship(examiner: &Examiner, run: &Rc<Run>) -> Judgement {
    if took_a_type_for_a_shot(run) {
        let expected = format!("{LAST_TYPE} to be taken as the type of the last ship");
        let its_line = run.trial.answers.iter().position(|answer| answer.text == LAST_TYPE);
        return Err(Failure::new(run, &expected, "it was taken as a shot.")
            .because(Some("The loop that asks for ships stops too soon."))
            .seen_after(its_line.unwrap_or(0) + 1)
            .into());
    }
    if run.transcript.own_fleet().is_none() {
        return Err(wrong_listing(examiner, run)?.into());
    }
    Ok(())
}

pub fn first_ship(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(plainest())?;
    kept_every_ship(examiner, &run)
}

pub fn every_ship(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(counting(counted(3)))?;
    if !run.has_crashed() && (took_a_type_for_a_shot(&run) || run.transcript.own_fleet().is_none())
    {
        return Err(hidden_by("1.three-ships"));
    }
    kept_every_ship(examiner, &run)
}

pub fn dozen(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(Trial::typed("twelve ships", small_ships(12)))?;
    kept_every_ship(examiner, &run)
}

fn kept_every_ship(examiner: &Examiner, run: &Rc<Run>) -> Judgement {
    if run.has_every_ship() { Ok(()) } else { Err(wrong_listing(examiner, run)?.into()) }
}

pub fn fields(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(plainest())?;
    listed_exactly(examiner, &run)
}

pub fn long_type(examiner: &mut Examiner) -> Judgement {
    let name = "Superdreadnoughtess";
    let run = examiner
        .play(Trial::typed("a ship whose type has 19 letters", vec![TestShip { name, ..tug() }]))?;
    let is_cut = |length: &usize| run.listed().iter().any(|it| it.is_called(&name[..*length]));
    if let Some(length) = (3..name.len()).rfind(is_cut).filter(|_| !run.has_listed_exactly()) {
        let cause = format!("It reads or keeps only the first {length} characters of a type.");
        return Err(compared_listing(&run).because(Some(cause)).into());
    }
    listed_exactly(examiner, &run)
}

pub fn typed(examiner: &mut Examiner) -> Judgement {
    one_square(examiner)?;
    let ships = vec![TestShip { name: "Patrol Boat", ..tug() }];
    let spaced = examiner.play(Trial::typed("a ship whose type has a space", ships))?;
    if !spaced.has_listed_exactly() {
        let ships = vec![TestShip { name: "Patrol-Boat", ..tug() }];
        let joined = examiner.run_aside(Trial::typed("", ships))?;
        let cause = "Without the space it works. scanf(\"%s\") and cin >> stop at one, so read a \
                     whole line.";
        let failure = listing_as_it_came(examiner, &spaced)?;
        return Err(failure.because(joined.has_listed_exactly().then_some(cause)).into());
    }
    let run = examiner.play(Trial::typed("the assignment's seven ships", standard_seven()))?;
    listed_exactly(examiner, &run)
}

fn one_square(examiner: &mut Examiner) -> Judgement {
    let ships = vec![ship("Kayak", 1, 'C', 5, Direction::East), small_ships(1).remove(0)];
    let trial = Trial::typed("a ship of one square, which has no direction", ships);
    let run = examiner.play(trial.clone())?;
    if run.has_listed_exactly() {
        return Ok(());
    }
    // This is the place after the number of ships, and the Kayak's type, size, X and Y.
    let after_the_kayak = 5;
    let mut with_direction = trial;
    with_direction.answers.insert(after_the_kayak, Question::Direction.answer("E"));
    if examiner.run_aside(with_direction)?.has_listed_exactly() {
        let evidence = "It asks for a direction all the same. Ask only if the size is more than 1.";
        let failure = Failure::plain(&run, evidence.to_string()).seen_after(after_the_kayak);
        return Err(Stop::Breach(Breach { point: ORDER_OF_ANSWERS, failure }));
    }
    listed_exactly(examiner, &run)
}
