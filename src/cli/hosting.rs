//! `battleship host`: a duel whose second seat is given to a guest.

use std::path::Path;

use anyhow::Result;

use super::args::{DuelArgs, Players, ResumeArgs};
use super::games::{duel_setup, session, start};
use super::resume::resume;
use super::usage;
use crate::console::{Console, Quit};
use crate::formats::record::Saved;
use crate::net::Guest;
use crate::play::Session;
use crate::referee::{Chooser, Seat};
use crate::setup::{Role, Setup};
use crate::storage::load_record;
use crate::support::{shown, warn};

pub fn host(console: &mut Console, address: &str, duel: &DuelArgs) -> Result<()> {
    let (setup, DuelArgs { game, players, .. }) = (duel_setup(duel)?, duel);
    let (record, is_seeded) =
        (game.extras.recording.record.as_deref(), game.options.seed.is_some());
    if let Some(file) = record.filter(|file| holds_unfinished(file, &setup, is_seeded)) {
        warn(format_args!("Going on with the unfinished game in {}.", shown(file)));
        let players = Players::new(setup.entrants, players.timing);
        let (file, listen) = (Some(file.into()), Some(address.into()));
        return resume(console, &ResumeArgs { file, listen, players, extras: game.extras.clone() });
    }
    as_host(&mut session(console, setup, game, players, true)?, address, |session| {
        start(session, game)
    })
}

/// Gives the second seat of a match that has not begun to a guest, and then calls `play`.
pub fn as_host(
    session: &mut Session,
    address: &str,
    play: impl FnOnce(&mut Session) -> Result<()>,
) -> Result<()> {
    let setup = &session.the_match.setup;
    if session.reveal {
        return Err(usage("--reveal is refused in a game on two computers"));
    }
    if setup.rules.is_melee() || !setup.role(1).is_person() {
        return Err(usage("only a duel whose second player is human can be hosted"));
    }
    if !setup.seats(|role| role == Role::You).is_empty() {
        return Err(usage("on two computers nobody can be called You: give another name"));
    }
    let guest = Guest::invite(session.console, address, setup.name(1))?;
    session.the_match.seats[1].chooser = Chooser::Guest(guest);
    let played = play(session);
    match (session.the_match.seats.iter().find_map(Seat::guest), &played) {
        (Some(guest), Ok(())) => guest.see_off(session.console)?,
        (Some(guest), Err(error)) if error.is::<Quit>() => guest.announce_quit(),
        _ => {}
    }
    played
}

/// True if the file has a game that the same command began, and that is not over.
fn holds_unfinished(file: &Path, setup: &Setup, is_seeded: bool) -> bool {
    let Some(Ok(Saved::Games(record))) = file.is_file().then(|| load_record(file)) else {
        return false;
    };
    let terms = |setup: &Setup| {
        let players = [0, 1].map(|seat| (setup.role(seat), setup.name(seat).to_string()));
        (
            setup.rules,
            setup.fleet.clone(),
            setup.game_number,
            players,
            is_seeded.then_some(setup.seeds.seed),
        )
    };
    record.can_go_on() && terms(&record.first) == terms(setup)
}
