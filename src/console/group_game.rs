//! The other games at the console: a duel or a melee, and any game from a record.

use anyhow::Result;

use super::placing::{Roster, place_fleet};
use super::render::lines::owner;
use super::{Console, Options, Session};
use crate::formats::{Role, Setup};
use crate::game::{Board, Game};

/// The people place their ships in turn, and then the programs.
pub fn play_group(console: &mut Console, setup: &Setup, options: Options) -> Result<()> {
    let mut session = Session::new(console, setup, options)?;
    let mut boards: Vec<Board> = setup.entrants.iter().map(|_| Board::new(setup.rules)).collect();
    let people = setup.seats(Role::is_person);
    // The first person has nothing to be kept from yet.
    session.viewer = people.first().copied();
    for &seat in &people {
        session.hand_over(seat)?;
        session.console.say(format_args!("{}, place your ships.", setup.name(seat)))?;
        let (title, roster) = (owner(setup, seat, "ships"), Roster::unplaced(&setup.fleet));
        let random = setup.seeds.layout(seat);
        boards[seat] = place_fleet(session.console, &title, setup.rules, roster, random)?;
    }
    let known = people.first().map(|&seat| boards[seat].layout());
    for seat in setup.seats(|role| !role.is_person()) {
        boards[seat] = session.referee.place(seat, known.as_deref())?;
    }
    let mut game = session.referee.start(boards)?;
    session.take_turns(&mut game)?;
    session.show_ending(&game)
}

pub fn resume(
    console: &mut Console,
    setup: &Setup,
    options: Options,
    mut game: Game,
) -> Result<()> {
    let mut session = Session::new(console, setup, options)?;
    if game.history().in_play() {
        session.referee.catch_up(&game)?;
    }
    session.moves_noted = game.history().moves.len();
    session.take_turns(&mut game)?;
    session.show_ending(&game)
}
