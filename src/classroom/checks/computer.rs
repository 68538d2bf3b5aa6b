//! The computer's fleet: that it matches the player's, and is legal and random.

use std::rc::Rc;

use super::examiner::Examiner;
use super::fleets::{TestShip, seven, ship, small_ships};
use super::replay::board_of;
use super::run::{Run, quote_ships, quote_some};
use super::set_up::counting;
use super::transcript::Listed;
use super::trial::{Shots, Trial};
use super::verdict::{Failure, Judgement, Stop, no_game_got_that_far};
use crate::classroom::evidence::Code;
use crate::game::{Coord, Direction};

/// The games that ended with a listing of the computer's ships.
pub fn finished_games(examiner: &Examiner) -> Result<Vec<Rc<Run>>, Stop> {
    let mut games = examiner.plain_games();
    games.retain(|run| run.transcript.computers_fleet().is_some() && !run.has_crashed());
    if games.is_empty() { Err(no_game_got_that_far()) } else { Ok(games) }
}

pub fn fleet_in(run: &Run) -> &[Listed] {
    run.transcript.computers_fleet().unwrap_or_default()
}

/// Twelve ships make a long game. Some lie along the edges, so that the computer has to fire there.
pub fn play_crowded(examiner: &mut Examiner) -> Result<Rc<Run>, Stop> {
    let mut ships = small_ships(12);
    if examiner.has_passed("rules.edges") {
        for (index, x, y) in [(8, 'A', 1), (9, 'I', 1), (10, 'A', 10), (11, 'I', 10)] {
            ships[index] = ship(ships[index].name, 2, x, y, Direction::East);
        }
    }
    // Each game begins with other shots than the last.
    let shots = Shots::Scattered(13 * examiner.runs().len());
    examiner.play(Trial { shots, ..Trial::typed("twelve ships", ships) })
}

fn first_game_of_seven(examiner: &Examiner) -> Result<Rc<Run>, Stop> {
    let game = finished_games(examiner)?.into_iter().find(|run| run.trial.ships == seven());
    game.ok_or_else(no_game_got_that_far)
}

pub fn same_ships(examiner: &mut Examiner) -> Judgement {
    for run in finished_games(examiner)? {
        let fleet = fleet_in(&run);
        let has = |ship: &TestShip| {
            fleet.iter().any(|it| it.is_called(ship.name) && it.size == ship.size)
        };
        if fleet.len() != run.trial.ships.len() || !run.trial.ships.iter().all(has) {
            let expected =
                format!("the types and sizes of your own ships:{}", quote_ships(run.listed()));
            let came = match fleet {
                [] => "the computer has no ships.".to_string(),
                _ => format!("the computer's:{}", quote_ships(fleet)),
            };
            return Err(Failure::new(&run, &expected, &came).into());
        }
    }
    Ok(())
}

pub fn legal(examiner: &mut Examiner) -> Judgement {
    if examiner.has_passed("3.dozen") {
        // A crowded grid makes it nearly certain that an unchecked overlap will show.
        play_crowded(examiner)?;
    }
    let mut games = finished_games(examiner)?;
    games.sort_by_key(|run| run.trial.ships.len());
    for run in &games {
        let fleet = fleet_in(run);
        let Err(fault) = board_of(fleet, &run.trial.ships) else { continue };
        let is_to_blame = |ship: &&Listed| {
            let is_alone_wrong = board_of(std::slice::from_ref(ship), &run.trial.ships).is_err();
            is_alone_wrong || fleet.iter().filter(|other| share_a_square(ship, other)).count() > 1
        };
        let lines = quote_some(fleet.iter().filter(is_to_blame).map(|ship| &ship.line));
        let expected = "a legal place for each of the computer's ships";
        let failure = Failure::new(run, expected, &format!("{fault}.{lines}"));
        let cause = "Its ships never lie on the squares of yours, in any game. So it checks them \
                     against your list, and not against its own.";
        return Err(failure.because(avoids_the_players_ships(&games).then_some(cause)).into());
    }
    Ok(())
}

fn share_a_square(one: &Listed, other: &Listed) -> bool {
    one.squares.iter().any(|square| square.is_some() && other.squares.contains(square))
}

/// By chance alone, a fleet of twelve would nearly always meet another.
fn avoids_the_players_ships(games: &[Rc<Run>]) -> bool {
    let meets = |run: &Rc<Run>| {
        fleet_in(run).iter().any(|its| run.listed().iter().any(|own| share_a_square(its, own)))
    };
    games.iter().any(|run| run.trial.ships.len() >= 12) && !games.iter().any(meets)
}

pub fn random(examiner: &mut Examiner) -> Judgement {
    let first = first_game_of_seven(examiner)?;
    let bows =
        |ships: &[Listed]| -> Vec<Option<Coord>> { ships.iter().map(|it| it.squares[0]).collect() };
    let mut trial = counting(seven());
    trial.what = "the same fleet twice, at different times by the clock".to_string();
    let mut second = examiner.play(trial.clone())?;
    if !examiner.has_probe() && bows(fleet_in(&first)) == bows(fleet_in(&second)) {
        examiner.wait_for_a_new_seed(&second);
        second = examiner.play(trial)?;
    }
    if fleet_in(&second).is_empty() {
        return Err(no_game_got_that_far());
    }
    if bows(fleet_in(&first)) != bows(fleet_in(&second)) {
        return Ok(());
    }
    let came = format!("the same bows both times.{}", quote_ships(fleet_in(&second)));
    let cause = if bows(fleet_in(&second)).iter().all(|bow| bows(second.listed()).contains(bow)) {
        Some("The computer's ships lie just where yours do.".to_string())
    } else if examiner.program.built.is_c_or_cpp {
        why_rand_repeats(&examiner.program.code)
    } else {
        None
    };
    Err(Failure::new(&second, "the computer's ships in other places", &came).because(cause).into())
}

fn why_rand_repeats(code: &Code) -> Option<String> {
    let generators = [("rand (", "srand"), ("random (", "srandom")];
    let (_, seeder) = generators.into_iter().find(|(call, _)| code.words.have(call))?;
    let Some(place) = code.find(&format!("{seeder} (")) else {
        return Some(format!(
            "It never calls {seeder}. Call {seeder}(time(NULL)) once, at the start."
        ));
    };
    Some(format!(
        "Its seed is the same each time, or is set only after the ships are placed. It is set at {}:{}",
        code.name_of(&place),
        code.quote(&place)
    ))
}
