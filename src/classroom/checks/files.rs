//! Requirement 4: ships from a file, and files that are missing or wrong.

use std::rc::Rc;

use super::examiner::Examiner;
use super::fleets::{TestShip, ship, standard_seven, tug};
use super::listing::listing_as_it_came;
use super::replay::board_of;
use super::run::{Run, quote_ships};
use super::trial::{Question, Trial};
use super::verdict::{Failure, Judgement, Stop, skipped};
use crate::game::Direction;

pub fn file(examiner: &mut Examiner) -> Judgement {
    let mut ships = standard_seven();
    if examiner.has_passed("rules.directions") {
        ships[4] = ship("Patrol Boat", 2, 'H', 10, Direction::NorthEast);
    }
    let run = examiner.play(Trial::from_file("the name of a file, in place of a number", ships))?;
    if run.has_listed_exactly() {
        return Ok(());
    }
    let failure = listing_as_it_came(examiner, &run)?;
    Err(failure.because(why_a_file_is_misread(examiner, &run)?).into())
}

/// Looks at which ships are wrong, and then tries files that each have one difficulty.
fn why_a_file_is_misread(examiner: &Examiner, run: &Run) -> Result<Option<String>, Stop> {
    let ships = &run.trial.ships;
    let is_missing = |ship: &TestShip| !run.listed().iter().any(|listed| listed.is(ship));
    let missing: Vec<usize> = (0..ships.len()).filter(|&it| is_missing(&ships[it])).collect();
    let is_last_doubled = missing.is_empty() && run.listed().len() == ships.len() + 1;
    if missing == [0] && run.listed().len() + 1 == ships.len() {
        return Ok(Some("It passes over the first line of the file.".to_string()));
    }
    if is_last_doubled && examiner.program.code.words.have("feof (") {
        return Ok(Some(
            "feof is true only after a read has failed, so test the read itself.".into(),
        ));
    }
    let is_read = |ship| {
        examiner.run_aside(Trial::from_file("", vec![ship])).map(|it| it.has_listed_exactly())
    };
    if !is_read(tug())? {
        return Ok(None);
    }
    let difficulties = [
        ("a space in its type", TestShip { name: "Patrol Boat", ..tug() }),
        ("a size of 1, and so no direction", ship("Tug", 1, 'C', 5, Direction::East)),
        ("a Y of 10, which has two digits", ship("Tug", 2, 'C', 10, Direction::East)),
        ("a direction of two letters", ship("Tug", 2, 'C', 5, Direction::NorthEast)),
    ];
    for (difficulty, ship) in difficulties {
        if !is_read(ship)? {
            return Ok(Some(format!("It reads a plain line, but not one with {difficulty}.")));
        }
    }
    Ok(None)
}

pub fn missing_file(examiner: &mut Examiner) -> Judgement {
    let mut trial = Trial::from_file("the name of a file that does not exist", Vec::new());
    trial.answers = vec![Question::HowMany.answer("none.txt")];
    does_not_crash(examiner, &trial)
}

/// The program may end, ask again, or leave the ship out. It only may not take it, or crash.
pub fn misfits(examiner: &mut Examiner) -> Judgement {
    let yawl = ship("Yawl", 3, 'D', 2, Direction::East);
    let misfits = [
        ("5.off-grid", "leaves the grid", ship("Tug", 2, 'J', 5, Direction::East)),
        ("rules.overlap", "overlaps another", ship("Tug", 2, 'C', 2, Direction::East)),
    ];
    // A program that takes such a ship from the keyboard too has been charged for that.
    let misfits: Vec<_> =
        misfits.into_iter().filter(|(check, ..)| examiner.has_passed(check)).collect();
    if misfits.is_empty() {
        return Err(skipped("it does not refuse such ships from the keyboard either"));
    }
    for (_, fault, misfit) in misfits {
        let what = format!("a file with a ship that {fault}: {misfit}");
        let trial = Trial::from_file(&what, vec![yawl.clone(), misfit]).without_shots();
        let run = examiner.run_aside(trial.clone())?;
        if board_of(run.listed(), &trial.ships).is_err() {
            let came = format!("it took the ship.{}", quote_ships(run.listed()));
            let cause = "A typed ship is checked, and one from a file is not.";
            return Err(Failure::new(&run, "the ship to be refused", &came)
                .because(Some(cause))
                .into());
        }
        if run.findings.fault.is_some() {
            does_not_crash(examiner, &trial)?;
        }
    }
    Ok(())
}

/// We cannot know what a program asks after a bad file, so the input ends with the file's name.
fn does_not_crash(examiner: &Examiner, trial: &Trial) -> Judgement {
    let with_the_name_alone = |trial: &Trial| -> Result<Rc<Run>, Stop> {
        let mut trial = trial.without_shots();
        trial.answers.truncate(1);
        examiner.run_aside(trial)
    };
    let run = with_the_name_alone(trial)?;
    let fault = run.fault().filter(|fault| run.has_crashed() && !fault.is_after_the_input);
    let Some(fault) = fault else { return Ok(()) };
    // A program that crashes with a good file too, or in a plain game, is charged by another check.
    if examiner.runs().iter().any(|run| run.has_crashed())
        || with_the_name_alone(&Trial::from_file("", vec![tug()]))?.has_crashed()
    {
        return Ok(());
    }
    Err(Failure::of_fault(&run, fault).into())
}
