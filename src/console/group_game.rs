//! The other games at the console: a duel or a melee, and any game from a record.

use anyhow::Result;

use super::placing::{Placer, Roster};
use super::render::lines::owner;
use super::{Console, Options, Session, Stop};
use crate::formats::{Role, Setup};
use crate::game::{Board, Game};

/// The people place their ships in turn, and then the programs.
pub fn play_group(console: &mut Console, setup: &Setup, options: &mut Options) -> Result<()> {
    console.explain(setup.rules)?;
    let mut session = Session::new(console, setup, options)?;
    let mut placers = placers(setup);
    let mut boards: Vec<Board> = setup.entrants.iter().map(|_| Board::new(setup.rules)).collect();
    let people = setup.seats(Role::is_person);
    // The first person has nothing to be kept from yet.
    session.viewer = people.first().copied();
    for &seat in &people {
        session.hand_over(seat)?;
        session.console.say(format_args!("{}, place your ships.", setup.name(seat)))?;
        boards[seat] = placers[seat].place_fleet(session.console)?;
    }
    let known = people.first().map(|&seat| boards[seat].layout());
    for seat in setup.seats(|role| !role.is_person()) {
        boards[seat] = session.referee.place(seat, known.as_deref())?;
    }
    let game = session.referee.start(boards)?;
    play_out(&mut session, &mut placers, game)
}

pub fn resume(
    console: &mut Console,
    setup: &Setup,
    options: &mut Options,
    game: Game,
) -> Result<()> {
    console.explain(setup.rules)?;
    let mut session = Session::new(console, setup, options)?;
    if game.history().in_play() {
        session.referee.catch_up(&game)?;
    }
    session.moves_noted = game.history().moves.len();
    play_out(&mut session, &mut placers(setup), game)
}

fn play_out(session: &mut Session, placers: &mut [Placer], mut game: Game) -> Result<()> {
    while let Stop::Undo(seat, undo) = session.take_turns(&mut game)? {
        placers[seat].reopen(session.console, game.board(seat), undo)?;
        game.replace_board(seat, placers[seat].place_fleet(session.console)?);
    }
    session.show_ending(&game)
}

fn placers(setup: &Setup) -> Vec<Placer> {
    let placer = |seat| {
        let (title, roster) = (owner(setup, seat, "ships"), Roster::unplaced(&setup.fleet));
        Placer::new(title, setup.rules, roster, setup.seeds.layout(seat))
    };
    (0..setup.entrants.len()).map(placer).collect()
}
