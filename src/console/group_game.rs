//! One game in which the fleet is known beforehand: a duel, a melee, or a later game of a match.

use anyhow::Result;

use super::placing::Placer;
use super::{Guest, Session, Stop};
use crate::game::{Board, Game};
use crate::setup::Setup;

/// The people place their ships in turn, then the programs, and the game is played to its end.
/// `last` is the game of the match before this one.
pub fn play_game(session: &mut Session, last: Option<&Game>) -> Result<Game> {
    let setup = session.setup.clone();
    let mut placers = placers(&setup);
    let mut boards: Vec<Board> = setup.entrants.iter().map(|_| Board::new(setup.rules)).collect();
    let mut people = session.at_keyboard();
    // The first person has nothing to be kept from yet.
    session.viewer = people.first().copied();
    if let Some(guest) = &mut session.options.guest {
        guest.begin_game(&setup);
    }
    for &seat in &people {
        session.hand_over(seat)?;
        placers[seat].invite(session.console, &setup, seat, last)?;
        boards[seat] = placers[seat].place_fleet(session.console)?;
    }
    if let Some(guest) = &mut session.options.guest {
        people.push(Guest::seat(&setup));
        boards[Guest::seat(&setup)] = guest.board(session.console, &setup)?;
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
    if let Some(guest) = &mut session.options.guest {
        guest.retell(&session.setup, &game);
    }
    play_out(session, &mut placers(&session.setup), game)
}

fn play_out(session: &mut Session, placers: &mut [Placer], mut game: Game) -> Result<Game> {
    while let Stop::Undo(seat, undo) = session.take_turns(&mut game)? {
        let board = match &mut session.options.guest {
            Some(guest) if seat == Guest::seat(&session.setup) => {
                guest.board(session.console, &session.setup)?
            }
            _ => {
                placers[seat].reopen(session.console, game.board(seat), undo)?;
                placers[seat].place_fleet(session.console)?
            }
        };
        game.replace_board(seat, board);
    }
    Ok(game)
}

fn placers(setup: &Setup) -> Vec<Placer> {
    (0..setup.entrants.len()).map(|seat| Placer::for_seat(setup, seat)).collect()
}
