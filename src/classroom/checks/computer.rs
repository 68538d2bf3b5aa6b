//! The computer's fleet: that it matches the player's, and is legal, random and hidden.

use std::rc::Rc;
use std::time::Duration;

use super::examiner::Examiner;
use super::fleets::{Ship, seven, small_ships};
use super::quote::quote;
use super::replay::board_of;
use super::run::{Run, quote_ships};
use super::set_up::counting;
use super::transcript::{Listed, squeezed};
use super::trial::{GRID, Trial};
use super::verdict::{Judgement, Stop, failed, no_game_got_that_far};
use crate::game::Coord;

/// Most programs take their seed from the clock, in whole seconds.
const UNTIL_A_NEW_SEED: Duration = Duration::from_millis(1_100);

/// The games that ended with a listing of the computer's ships.
fn finished_games(examiner: &Examiner) -> Result<Vec<Rc<Run>>, Stop> {
    let mut games = examiner.plain_games();
    games.retain(|run| run.transcript.computers_fleet().is_some() && run.crash.is_none());
    if games.is_empty() { Err(no_game_got_that_far()) } else { Ok(games) }
}

fn fleet_in(run: &Run) -> &[Listed] {
    run.transcript.computers_fleet().unwrap_or_default()
}

fn its_listing(run: &Run) -> String {
    format!("{}{}", quote(["Computer's fleet:"]), quote_ships(fleet_in(run)))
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
            let cause =
                "Walk your whole list, and give the computer a new node for each ship in it.";
            return Err(failed(&run, &expected, &its_listing(&run), cause));
        }
    }
    Ok(())
}

pub fn legal(examiner: &mut Examiner) -> Judgement {
    if examiner.has_passed("3.dozen") {
        // A crowded grid makes it nearly certain that an unchecked overlap will show.
        examiner.play(Trial::typed("twelve ships", small_ships(12)))?;
    }
    for run in finished_games(examiner)? {
        if let Err(fault) = board_of(fleet_in(&run), &run.trial.ships) {
            let came = format!("{fault}.{}", its_listing(&run));
            let cause = "The computer must check a place as yours are checked, against its own list, \
                         and try another until one fits. Its layout is random, so try a few times.";
            return Err(failed(
                &run,
                "a legal place for each of the computer's ships",
                &came,
                cause,
            ));
        }
    }
    Ok(())
}

pub fn random(examiner: &mut Examiner) -> Judgement {
    let first = first_game_of_seven(examiner)?;
    examiner.wait_after(&first, UNTIL_A_NEW_SEED);
    let mut trial = counting(seven());
    trial.what = "the same fleet twice, more than a second apart".to_string();
    let second = examiner.play(trial)?;
    if second.transcript.computers_fleet().is_none() {
        return Err(no_game_got_that_far());
    }
    let bows = |run: &Run| -> Vec<Option<Coord>> {
        fleet_in(run).iter().map(|it| it.squares[0]).collect()
    };
    if bows(&first) == bows(&second) {
        let came = format!("the same bows both times.{}", its_listing(&second));
        let cause =
            "Each bow needs a random X and Y. In C, call srand(time(NULL)) once, at the start.";
        return Err(failed(&second, "the computer's ships in other places", &came, cause));
    }
    Ok(())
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
        let cause =
            "Something that helped you to debug is still on. Show only hits and misses there.";
        let came = format!("their places, before the first shot:{}", quote(shown));
        return Err(failed(&run, "nothing about where the computer's ships are", &came, cause));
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
