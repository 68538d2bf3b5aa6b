//! What was printed in each turn of a game, and what a grid ought to show then.

use std::ops::Range;

use super::screen::Screen;
use crate::classroom::checks::computer::fleet_in;
use crate::classroom::checks::run::Run;
use crate::classroom::checks::transcript::{Event, Side};
use crate::classroom::checks::trial::GRID;
use crate::game::Coord;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum State {
    Water,
    Ship,
    /// On a ship that is still afloat.
    Hit,
    Sunk,
    Miss,
}

/// By row and then by column. `None` is a square that may be in either of two states.
pub type States = [[Option<State>; GRID]; GRID];

pub struct Turn<'a> {
    run: &'a Run,
    /// How many shots the player had fired.
    pub shots: usize,
    /// From the line of the last of those shots to the line before the next.
    pub lines: &'a [String],
    /// The indexes of the fixed lines among those.
    pub fixed_lines: Vec<usize>,
    pub screens: [Screen; 2],
}

/// The lines of the turn that follows this many of the player's shots. There is no turn for the last
/// two, because a program may show everything as the game ends.
pub fn lines_of_turn(run: &Run, shots: usize) -> Option<Range<usize>> {
    let moves = run.transcript.moves();
    let fired =
        moves.iter().filter(|it| it.side == Side::Player && matches!(it.event, Event::Shot(..)));
    let starts: Vec<usize> = [0].into_iter().chain(fired.map(|line| line.number)).collect();
    let &[start, end, _, ..] = starts.get(shots..)? else { return None };
    // What stands before a shot on its own line was printed in the turn before, so both have it.
    Some(start..end + 1)
}

pub fn turn_after(run: &Run, shots: usize) -> Option<Turn<'_>> {
    let transcript = &run.transcript;
    let range = lines_of_turn(run, shots)?;
    let moves = transcript.moves();
    let fixed = moves.iter().map(|line| line.number).filter(|number| range.contains(number));
    Some(Turn {
        run,
        shots,
        lines: &transcript.lines[range.clone()],
        fixed_lines: fixed.map(|number| number - range.start).collect(),
        screens: Screen::both_ways(&transcript.coloured_lines[range]),
    })
}

impl Turn<'_> {
    /// The grid on which one side's ships lie. A program may draw it before or after it prints the
    /// shots of a turn, so a square that changes in this turn or the next may be in either state.
    pub fn states(&self, owner: Side) -> States {
        let before = self.states_after(self.shots.saturating_sub(1), owner);
        let mut states = self.states_after(self.shots + 1, owner);
        for (now, before) in states.as_flattened_mut().iter_mut().zip(before.as_flattened()) {
            if now != before {
                *now = None;
            }
        }
        states
    }

    fn states_after(&self, count: usize, owner: Side) -> States {
        let ships = if owner == Side::Player { self.run.listed() } else { fleet_in(self.run) };
        let shots = self.run.transcript.shots_by(owner.other());
        let shots: Vec<Coord> = shots.into_iter().take(count).flatten().collect();
        let mut states = [[Some(State::Water); GRID]; GRID];
        for shot in &shots {
            states[shot.y][shot.x] = Some(State::Miss);
        }
        for ship in ships {
            let is_sunk = ship.squares.iter().flatten().all(|square| shots.contains(square));
            for square in ship.squares.iter().flatten() {
                states[square.y][square.x] = Some(match shots.contains(square) {
                    true if is_sunk => State::Sunk,
                    true => State::Hit,
                    false => State::Ship,
                });
            }
        }
        states
    }
}
