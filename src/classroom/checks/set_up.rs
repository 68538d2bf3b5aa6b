//! Requirements 1, 3 and 4: how many ships there are, that each is kept, and what is kept of it.

use super::contract::{ORDER_OF_ANSWERS, breach, never_listed};
use super::crash::ran_out_of_input;
use super::examiner::Examiner;
use super::fleets::{LAST_TYPE, Ship, counted, seven, ship, small_ships, standard_seven, tug};
use super::run::Run;
use super::transcript::Side;
use super::trial::Trial;
use super::verdict::{Judgement, Stop, failed, hidden_by};
use crate::game::Direction;

pub fn plainest() -> Trial {
    Trial::typed("one ship, and then the word fleet", vec![tug()])
}

pub fn one_ship(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(plainest())?;
    let is_lost = run.listed().is_empty() && ran_out_of_input(&run.captured.stderr);
    if is_lost || (run.transcript.own_fleet().is_none() && run.crash.is_none()) {
        return Err(Stop::Breach(never_listed(&run)));
    }
    took_every_ship(&run)?;
    took_every_ship(&*examiner.play(counting(counted(1)))?)
}

pub fn three_ships(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(counting(counted(3)))?;
    if run.crash.is_some() && run.transcript.own_fleet().is_none() {
        return Err(hidden_by("3.every-ship"));
    }
    took_every_ship(&run)
}

pub fn seven_ships(examiner: &mut Examiner) -> Judgement {
    took_every_ship(&*examiner.play(counting(seven()))?)
}

pub fn counting(ships: Vec<Ship>) -> Trial {
    Trial::typed(
        &format!("a fleet of {}, whose last ship is called {LAST_TYPE}", ships.len()),
        ships,
    )
}

/// Passes if the program read the answers for every ship and no more, whatever it did with them.
fn took_every_ship(run: &Run) -> Judgement {
    let first_shot = run.transcript.shots_by(Side::Player).first().copied().flatten();
    if first_shot.is_some_and(|square| square.to_string() == LAST_TYPE) {
        let expected = format!("{LAST_TYPE} to be taken as the type of the last ship");
        let cause =
            "The loop that asks for ships stops too soon. Check where its count starts and ends.";
        return Err(failed(run, &expected, "it was taken as a shot.", cause));
    }
    if run.transcript.own_fleet().is_none() {
        let cause = "It asks for more ships than it was told to, or refuses this many.";
        return Err(wrong_listing(run, cause));
    }
    Ok(())
}

pub fn first_ship(examiner: &mut Examiner) -> Judgement {
    let cause = "The new node never reaches the head of the list, or the listing does not walk the \
                 list. To change the head, a function needs its address. A type that is read with \
                 fgets must also lose its newline.";
    kept_every_ship(&*examiner.play(plainest())?, cause)
}

pub fn every_ship(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(counting(counted(3)))?;
    if run.crash.is_none() && took_every_ship(&run).is_err() {
        return Err(hidden_by("1.three-ships"));
    }
    let cause = "A new node takes the place of an earlier one, or the walk stops early. Follow the \
                 links to the one that is NULL, and put the new node there.";
    kept_every_ship(&run, cause)
}

pub fn dozen(examiner: &mut Examiner) -> Judgement {
    let run = examiner.play(Trial::typed("twelve ships", small_ships(12)))?;
    kept_every_ship(&run, "There is a limit on the ships, or only one digit of the number is read.")
}

fn kept_every_ship(run: &Run, cause: &str) -> Judgement {
    if run.has_every_ship() {
        return Ok(());
    }
    Err(wrong_listing(run, cause))
}

/// Passes if the program listed exactly the ships that the trial wants.
pub fn listed_exactly(run: &Run, cause: &str) -> Judgement {
    if run.has_every_ship() && run.has_no_wrong_ship() {
        return Ok(());
    }
    Err(wrong_listing(run, cause))
}

fn wrong_listing(run: &Run, cause: &str) -> Stop {
    failed(run, &run.expected_listing(), &run.actual_listing(), cause)
}

pub fn fields(examiner: &mut Examiner) -> Judgement {
    let cause = "X is the letter and names the column. Y is the number and names the row, from 1. \
                 The ship's first square is its bow, and E leads to the next letter.";
    listed_exactly(&*examiner.play(plainest())?, cause)
}

pub fn long_type(examiner: &mut Examiner) -> Judgement {
    let ships = vec![Ship { name: "Superdreadnoughtess", ..tug() }];
    let run = examiner.play(Trial::typed("a ship whose type has 19 letters", ships))?;
    let cause = "The line is read into too small an array. With its newline and the closing zero, \
                 it needs 21 bytes.";
    listed_exactly(&run, cause)
}

pub fn typed(examiner: &mut Examiner) -> Judgement {
    let kayak = ship("Kayak", 1, 'C', 5, Direction::East);
    let trial = Trial::typed(
        "a ship of one square, which has no direction",
        vec![kayak, small_ships(1).remove(0)],
    );
    let run = examiner.play(trial.clone())?;
    let judgement = listed_exactly(&run, "A ship of size 1 is refused, or is not kept.");
    if judgement.is_err() {
        // This is the place after the number of ships, and the Kayak's type, size, X and Y.
        let mut with_direction = trial;
        with_direction.answers.insert(5, "E".to_string());
        if listed_exactly(&examiner.run_aside(with_direction, "")?, "").is_ok() {
            let came = "it asks for one all the same.";
            let cause = "Ask for the direction only if the size is more than 1.";
            return Err(Stop::Breach(breach(
                ORDER_OF_ANSWERS,
                &run,
                "no question about its direction",
                came,
                cause,
            )));
        }
    }
    judgement?;
    let run = examiner.play(Trial::typed("the assignment's seven ships", standard_seven()))?;
    listed_exactly(
        &run,
        "A type may hold spaces. scanf(\"%s\") stops at the first, so read a whole line.",
    )
}

pub fn file(examiner: &mut Examiner) -> Judgement {
    let mut ships = standard_seven();
    if examiner.has_passed("rules.directions") {
        ships[4] = ship("Patrol Boat", 2, 'H', 10, Direction::NorthEast);
    }
    let run = examiner.play(Trial::from_file("the name of a file, in place of a number", ships))?;
    let cause = "Read the file line by line, and make one node for each. A type may hold spaces, Y \
                 may be 10, a direction may have two letters, and a ship of size 1 has none.";
    listed_exactly(&run, cause)
}
