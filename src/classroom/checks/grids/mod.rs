//! Whether the player's two grids are drawn, and the computer's ships are not. The handout fixes no
//! format for a grid, so we look for one that follows the game.
//!
//! 1. `turns.rs` cuts a game's output into turns, and knows what each grid ought to show at each.
//! 2. `screen.rs` lays out one turn's characters, with their colours.
//! 3. `lattice.rs` finds the 10 by 10 evenly spaced cells there whose looks go with those states.

mod lattice;
mod screen;
mod turns;

use std::rc::Rc;

use self::lattice::{Drawing, Pair, drawings_of};
pub use self::turns::lines_of_turn;
use self::turns::{State, Turn, turn_after};
use super::computer::fleet_in;
use super::examiner::Examiner;
use super::fleets::bulky;
use super::run::Run;
use super::transcript::{Side, squeezed};
use super::trial::{GRID, Shots, Trial};
use super::verdict::{Failure, Judgement, Stop, for_a_person, no_game_got_that_far};
use crate::classroom::evidence::quote;

/// After this many of the player's shots, each grid has enough on it to be recognised. Two are in a
/// row, so that a program cannot draw only every other turn.
const TURNS_LOOKED_AT: [usize; 4] = [21, 22, 29, 36];
const NOT_WATER: [State; 4] = [State::Ship, State::Hit, State::Sunk, State::Miss];
const FEWEST_SQUARES_GIVEN_AWAY: usize = 8;

/// One of the player's two grids.
struct Grid {
    name: &'static str,
    /// The side whose ships lie on it.
    owner: Side,
    /// What must look different on it, and the words for a drawing in which it does not.
    differences: &'static [(Pair, &'static str)],
}

/// A miss on the major grid may look like any other water, as many printed games have it.
const GRIDS: [Grid; 2] = [
    Grid {
        name: "major",
        owner: Side::Player,
        differences: &[
            ((State::Water, State::Ship), "your ships look like water"),
            ((State::Ship, State::Hit), "a hit looks like the rest of the ship"),
            ((State::Hit, State::Miss), "a hit looks like a miss"),
            ((State::Water, State::Hit), "a hit looks like water"),
            ((State::Ship, State::Miss), "a miss looks like a ship"),
        ],
    },
    Grid {
        name: "minor",
        owner: Side::Computer,
        differences: &[
            ((State::Water, State::Hit), "a hit looks like water"),
            ((State::Water, State::Miss), "a miss looks like water"),
            ((State::Hit, State::Miss), "a hit looks like a miss"),
        ],
    },
];

/// What one turn shows of one grid.
#[derive(PartialEq)]
enum Sight {
    Right,
    /// With the fault, and the lines that show it.
    Wrong(String, Vec<usize>),
    Unsure,
}

/// Both checks look at this one game.
fn the_game(examiner: &mut Examiner) -> Result<Rc<Run>, Stop> {
    let run = match examiner.runs().into_iter().find(|run| run.trial.ships == bulky()) {
        Some(run) => run,
        None => {
            let trial = Trial::typed("seven ships, and shots all over the grid", bulky());
            examiner.play(Trial { shots: Shots::Scattered(1), ..trial })?
        }
    };
    if run.is_plain_game() && !fleet_in(&run).is_empty() {
        Ok(run)
    } else {
        Err(no_game_got_that_far())
    }
}

pub fn grids(examiner: &mut Examiner) -> Judgement {
    let run = the_game(examiner)?;
    let turns: Vec<Turn> =
        TURNS_LOOKED_AT.iter().filter_map(|&shots| turn_after(&run, shots)).collect();
    let mut is_unsure = turns.len() < 2;
    for grid in &GRIDS {
        let sights: Vec<Sight> = turns.iter().map(|turn| look_at(grid, turn)).collect();
        is_unsure |= sights.iter().any(|sight| *sight != Sight::Right);
        let mut wrong = sights.iter().zip(&turns).filter(|(it, _)| matches!(it, Sight::Wrong(..)));
        // One turn alone could have misled us.
        if let Some((Sight::Wrong(fault, lines), turn)) = wrong.next()
            && wrong.next().is_some()
            && !draws_out_of_our_sight(examiner, &run)
        {
            let shown = quote(lines.iter().map(|&line| &turn.lines[line]));
            let came = format!("after your shot number {}, {fault}.{shown}", turn.shots);
            let failure = Failure::new(&run, "your major and your minor grid, each turn", &came);
            return Err(failure.seen_after(run.trial.lines_until(turn.shots)).into());
        }
    }
    if is_unsure { Err(for_a_person("we could not make out both grids")) } else { Ok(()) }
}

/// True if what we have read may not be what a person at a terminal sees.
fn draws_out_of_our_sight(examiner: &Examiner, run: &Run) -> bool {
    let asks_about_the_terminal = ["isatty", "is_terminal", "isTTY", "curses", "ncurses"];
    let words = &examiner.program.code.words;
    run.findings.stderr.len() > GRID * GRID * GRID
        || run.transcript.coloured_lines.iter().any(|line| screen::moves_the_cursor(line))
        || asks_about_the_terminal.iter().any(|word| words.have(word))
}

fn look_at(grid: &Grid, turn: &Turn) -> Sight {
    let Some(drawings) = drawings_of(&turn.states(grid.owner), &NOT_WATER, &turn.screens) else {
        return Sight::Unsure;
    };
    let name = grid.name;
    let (upright, turned): (Vec<&Drawing>, Vec<&Drawing>) =
        drawings.iter().partition(|it| !it.is_turned || it.has_lettered_rows(turn.lines));
    if upright.iter().any(|drawing| shows_all(grid, drawing)) {
        return Sight::Right;
    }
    // A program may spread one grid over two drawings, so a fault must be in all that we found.
    for (pair, fault) in grid.differences {
        if let Some(first) = upright.first()
            && upright
                .iter()
                .all(|it| it.look_alike.contains(pair) && it.has_one_line_a_row(turn.lines))
        {
            return Sight::Wrong(format!("on the {name} grid {fault}"), first.rows());
        }
    }
    if let Some(drawing) =
        turned.iter().find(|it| upright.is_empty() && it.has_lettered_columns(turn.lines))
    {
        let fault =
            format!("the {name} grid has X and Y swapped: its letters do not name its columns");
        return Sight::Wrong(fault, drawing.rows());
    }
    if drawings.is_empty() && !has_room_for(grid, turn) {
        return Sight::Wrong(format!("there is no {name} grid"), Vec::new());
    }
    Sight::Unsure
}

fn shows_all(grid: &Grid, drawing: &Drawing) -> bool {
    // A sunk ship must look like a hit, or have a look of its own.
    let with_sunk = |(one, other): Pair| match (one, other) {
        (State::Hit, State::Miss) => (State::Sunk, State::Miss),
        (_, State::Hit) => (one, State::Sunk),
        _ => (one, other),
    };
    let mut pairs = grid.differences.iter().flat_map(|&(pair, _)| [pair, with_sunk(pair)]);
    pairs.all(|pair| !drawing.look_alike.contains(&pair))
}

/// False if the turn has too little text for this grid, once the other grid has taken its share.
fn has_room_for(grid: &Grid, turn: &Turn) -> bool {
    let others = drawings_of(&turn.states(grid.owner.other()), &NOT_WATER, &turn.screens)
        .unwrap_or_default();
    let other = others.iter().find(|drawing| !drawing.is_of_words);
    let mut characters = 0;
    let mut lines = 0;
    for (index, line) in turn.lines.iter().enumerate() {
        let length = match other.filter(|other| other.span().contains(&index)) {
            Some(other) => line.chars().count().saturating_sub(other.width()),
            None => line.chars().count(),
        };
        if length >= GRID && !turn.fixed_lines.contains(&index) {
            characters += length;
            lines += 1;
        }
    }
    // A grid takes ten lines, or five of half blocks. With no breaks it takes one line of a hundred.
    let has_a_long_line = turn.lines.iter().any(|line| line.chars().count() >= GRID * GRID);
    lines >= GRID / 2 || (characters >= GRID * GRID && has_a_long_line)
}

pub fn hidden(examiner: &mut Examiner) -> Judgement {
    let run = the_game(examiner)?;
    // Where the computer has simply copied the player's places, we cannot tell whose are shown.
    if fleet_in(&run).iter().all(|ship| run.listed().contains(ship)) {
        return Ok(());
    }
    for turn in (0..).map_while(|shots| turn_after(&run, shots)) {
        if let Some(lines) = bows_in_words(&run, &turn).or_else(|| ships_on_a_grid(&turn)) {
            let shown = quote(lines.iter().map(|&line| &turn.lines[line]));
            let came = format!("their places, before your shot number {}:{shown}", turn.shots + 1);
            let failure = Failure::new(&run, "nothing about where the computer's ships are", &came);
            return Err(failure.seen_after(run.trial.lines_until(turn.shots)).into());
        }
    }
    Ok(())
}

/// The rows of a drawing on which the computer's ships look unlike its water.
fn ships_on_a_grid(turn: &Turn) -> Option<Vec<usize>> {
    let states = turn.states(Side::Computer);
    let count = |state| states.iter().flatten().filter(|&&it| it == Some(state)).count();
    if count(State::Ship) < FEWEST_SQUARES_GIVEN_AWAY {
        return None;
    }
    let drawings = drawings_of(&states, &[State::Ship], &turn.screens)?;
    let shows_ships =
        |drawing: &&Drawing| !drawing.look_alike.contains(&(State::Water, State::Ship));
    drawings.iter().find(shows_ships).map(Drawing::rows)
}

/// The lines that name the computer's ships with their bows, if most of them have one.
fn bows_in_words(run: &Run, turn: &Turn) -> Option<Vec<usize>> {
    let states = turn.states(Side::Computer);
    let lines: Vec<String> = turn.lines.iter().map(|line| squeezed(line)).collect();
    let mut shown = Vec::new();
    for own in &run.trial.ships {
        let Some(ship) = fleet_in(run).iter().find(|ship| ship.is_called(own.name)) else {
            continue;
        };
        let Some(bow) = ship.squares[0].filter(|bow| !own.squares().contains(bow)) else {
            continue;
        };
        // A program may well tell the player where they have hit or sunk a ship.
        if states[bow.y][bow.x] != Some(State::Ship) {
            continue;
        }
        let (name, bow) = (squeezed(own.name), squeezed(&bow.to_string()));
        let tells =
            |line: &String| line.split_once(&name).is_some_and(|(_, after)| after.contains(&bow));
        shown.extend(lines.iter().position(tells));
    }
    if shown.len() >= 4 { Some(shown) } else { None }
}
