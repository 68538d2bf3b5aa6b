//! One game in which the fleet is known beforehand: a duel, a melee, or a later game of a match.

use anyhow::Result;

use super::placing::{Placer, Roster};
use super::render::lines::owner;
use super::{Session, Stop};
use crate::formats::{Role, Setup};
use crate::game::{Board, Game};

/// The people place their ships in turn, then the programs, and the game is played to its end.
/// `last` is the game of the match before this one.
pub fn play_game(session: &mut Session, last: Option<&Game>) -> Result<Game> {
    let setup = session.setup.clone();
    let mut placers = placers(&setup);
    let mut boards: Vec<Board> = setup.entrants.iter().map(|_| Board::new(setup.rules)).collect();
    let mut people = setup.first_order();
    people.retain(|&seat| setup.role(seat).is_person());
    // The first person has nothing to be kept from yet.
    session.viewer = people.first().copied();
    for &seat in &people {
        session.hand_over(seat)?;
        let (name, mut offer) = (setup.name(seat), "");
        if let Some(last) = last {
            placers[seat].last_layout = Some(last.board(1 - seat).layout());
            offer = ", or type same to keep your last layout";
        }
        match setup.role(seat) {
            Role::You => session.console.say(format_args!("Place your ships{offer}."))?,
            _ => session.console.say(format_args!("{name}, place your ships{offer}."))?,
        }
        boards[seat] = placers[seat].place_fleet(session.console)?;
    }
    let known = people.first().map(|&seat| boards[seat].layout());
    for seat in setup.seats(|role| !role.is_person()) {
        boards[seat] = session.referee.place(seat, known.as_deref())?;
    }
    let game = session.referee.start(boards)?;
    play_out(session, &mut placers, game)
}

/// Plays a game from a record to its end.
pub fn resume_game(session: &mut Session, game: Game) -> Result<Game> {
    session.moves_noted = game.history().moves.len();
    play_out(session, &mut placers(&session.setup), game)
}

fn play_out(session: &mut Session, placers: &mut [Placer], mut game: Game) -> Result<Game> {
    while let Stop::Undo(seat, undo) = session.take_turns(&mut game)? {
        placers[seat].reopen(session.console, game.board(seat), undo)?;
        game.replace_board(seat, placers[seat].place_fleet(session.console)?);
    }
    Ok(game)
}

fn placers(setup: &Setup) -> Vec<Placer> {
    let placer = |seat| {
        let (title, roster) = (owner(setup, seat, "ships"), Roster::unplaced(&setup.fleet));
        Placer::new(title, setup.rules, roster, setup.seeds.layout(seat))
    };
    (0..setup.entrants.len()).map(placer).collect()
}
