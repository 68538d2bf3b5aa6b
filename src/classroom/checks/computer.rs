//! The computer's fleet: that it matches the player's, and is legal, random and hidden.

use std::rc::Rc;
use std::time::Duration;

use super::examiner::Examiner;
use super::fleets::{Ship, seven, small_ships};
use super::replay::board_of;
use super::run::{Run, quote_ships, quote_some};
use super::set_up::counting;
use super::transcript::{Listed, squeezed};
use super::trial::{GRID, Trial};
use super::verdict::{Failure, Judgement, Stop, no_game_got_that_far};
use crate::classroom::evidence::{Code, quote};
use crate::game::Coord;

/// Most programs take their seed from the clock, in whole seconds. Only the probe can set that.
const UNTIL_A_NEW_SEED: Duration = Duration::from_millis(1_100);

/// The games that ended with a listing of the computer's ships.
fn finished_games(examiner: &Examiner) -> Result<Vec<Rc<Run>>, Stop> {
    let mut games = examiner.plain_games();
    games.retain(|run| run.transcript.computers_fleet().is_some() && !run.has_crashed());
    if games.is_empty() { Err(no_game_got_that_far()) } else { Ok(games) }
}

fn fleet_in(run: &Run) -> &[Listed] {
    run.transcript.computers_fleet().unwrap_or_default()
}

fn first_game_of_seven(examiner: &Examiner) -> Result<Rc<Run>, Stop> {
    let game = finished_games(examiner)?.into_iter().find(|run| run.trial.ships == seven());
    game.ok_or_else(no_game_got_that_far)
}

pub fn same_ships(examiner: &mut Examiner) -> Judgement {
    for run in finished_games(examiner)? {
        let fleet = fleet_in(&run);
        let has =
            |ship: &Ship| fleet.iter().any(|it| it.is_called(ship.name) && it.size == ship.size);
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
        examiner.play(Trial::typed("twelve ships", small_ships(12)))?;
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
    if !examiner.has_probe() {
        examiner.wait_after(&first, UNTIL_A_NEW_SEED);
    }
    let mut trial = counting(seven());
    trial.what = "the same fleet twice, at different times by the clock".to_string();
    let second = examiner.play(trial)?;
    if second.transcript.computers_fleet().is_none() {
        return Err(no_game_got_that_far());
    }
    let bows =
        |ships: &[Listed]| -> Vec<Option<Coord>> { ships.iter().map(|it| it.squares[0]).collect() };
    if bows(fleet_in(&first)) != bows(fleet_in(&second)) {
        return Ok(());
    }
    let came = format!("the same bows both times.{}", quote_ships(fleet_in(&second)));
    let cause = if bows(fleet_in(&second)).iter().all(|bow| bows(second.listed()).contains(bow)) {
        Some("The computer's ships lie just where yours do.".to_string())
    } else {
        why_rand_repeats(&examiner.program.code)
    };
    Err(Failure::new(&second, "the computer's ships in other places", &came).because(cause).into())
}

fn why_rand_repeats(code: &Code) -> Option<String> {
    if !code.words.have("rand (") {
        return None;
    }
    let Some(place) = code.find("srand (") else {
        return Some(
            "It never calls srand. Call srand(time(NULL)) once, at the start.".to_string(),
        );
    };
    Some(format!(
        "Its seed is the same each time, or is set only after the ships are placed. It is set at {}:{}",
        code.name_of(&place),
        code.quote(&place)
    ))
}

pub fn hidden(examiner: &mut Examiner) -> Judgement {
    let run = first_game_of_seven(examiner)?;
    let first_shot = run.transcript.moves().first().map_or(0, |line| line.number);
    let lines = &run.transcript.lines[..first_shot];
    // Where the computer has simply copied the player's places, we cannot tell whose are shown.
    let mut ships: Vec<&Listed> = fleet_in(&run).iter().collect();
    if ships.iter().all(|listed| run.trial.ships.iter().any(|ship| listed.is(ship))) {
        ships.clear();
    }
    if let Some(shown) = bows_in_words(&run, &ships, lines).or_else(|| grid_of(&ships, lines)) {
        let came = format!("their places, before the first shot:{}", quote(shown));
        let failure = Failure::new(&run, "nothing about where the computer's ships are", &came);
        return Err(failure.seen_after(run.trial.lines_until(0)).into());
    }
    Ok(())
}

/// The lines that name the computer's ships with their bows, if nearly all have one.
fn bows_in_words<'a>(run: &Run, ships: &[&Listed], lines: &'a [String]) -> Option<Vec<&'a String>> {
    let mut shown = Vec::new();
    for own in &run.trial.ships {
        let Some(ship) = ships.iter().find(|ship| ship.is_called(own.name)) else { continue };
        let Some(bow) = ship.squares[0].filter(|bow| !own.squares().contains(bow)) else {
            continue;
        };
        let tells = |line: &&String| {
            let text = squeezed(line);
            let after_name = text.split_once(&squeezed(own.name)).map_or("", |(_, after)| after);
            after_name.contains(&squeezed(&bow.to_string()))
        };
        shown.extend(lines.iter().find(tells));
    }
    if shown.len() >= 4 { Some(shown) } else { None }
}

/// Ten lines that draw the ships, either way round and with or without ruled lines between them.
fn grid_of<'a>(ships: &[&Listed], lines: &'a [String]) -> Option<Vec<&'a String>> {
    let squares: Vec<Coord> =
        ships.iter().flat_map(|ship| ship.squares.iter().flatten().copied()).collect();
    let mirrored: Vec<Coord> =
        squares.iter().map(|square| Coord::new(square.y, square.x)).collect();
    // The first shot may already be marked, and that is in the top row or the bottom one.
    let draws =
        |rows: &[&String], squares: &[Coord]| (1..GRID - 1).all(|y| draws_row(rows[y], y, squares));
    let inner_rows =
        |squares: &[Coord]| (1..GRID - 1).filter(|&y| squares.iter().any(|it| it.y == y)).count();
    for start in 0..lines.len() {
        for step in [1, 2] {
            let rows: Vec<&String> = lines[start..].iter().step_by(step).take(GRID).collect();
            let is_drawn = |squares: &[Coord]| inner_rows(squares) >= 4 && draws(&rows, squares);
            if rows.len() == GRID && (is_drawn(&squares) || is_drawn(&mirrored)) {
                return Some(rows);
            }
        }
    }
    None
}

/// True if ten marks of the line have one sign for water exactly where row `y` has no ship.
fn draws_row(line: &str, y: usize, squares: &[Coord]) -> bool {
    let marks: Vec<char> =
        line.chars().filter(|&c| !c.is_whitespace() && !"|│[]".contains(c)).collect();
    let is_water = |x: usize| !squares.contains(&Coord::new(x, y));
    let Some(water) = (0..GRID).find(|&x| is_water(x)) else { return true };
    marks.windows(GRID).any(|row| (0..GRID).all(|x| (row[x] == row[water]) == is_water(x)))
}
