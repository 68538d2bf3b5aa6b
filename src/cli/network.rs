//! `battleship host` and `battleship join`.

use std::path::Path;

use anyhow::Result;

use super::args::DuelArgs;
use super::games::{duel_setup, group_options, play};
use super::resume::resume;
use super::usage;
use crate::console::{self, Console, Guest, Options, Quit};
use crate::formats::record::Saved;
use crate::setup::{Role, Setup};
use crate::storage::load_record;
use crate::support::{fresh_seed, shown, warn};

pub fn host(console: &mut Console, address: &str, duel: &DuelArgs) -> Result<()> {
    let (setup, DuelArgs { game, players, .. }) = (duel_setup(duel)?, duel);
    let is_seeded = game.options.seed.is_some();
    if let Some(file) =
        game.extras.record.as_deref().filter(|file| holds_unfinished(file, &setup, is_seeded))
    {
        warn(format_args!("Going on with the unfinished game in {}.", shown(file)));
        return resume(
            console,
            file,
            Some(address),
            &setup.entrants,
            players.timing.limits(),
            &game.extras,
        );
    }
    let mut options = group_options(&setup, game, players)?;
    as_host(console, address, &setup, &mut options, |console, options| {
        play(console, &setup, game, options)
    })
}

/// Plays with the second seat given to a guest.
pub fn as_host(
    console: &mut Console,
    address: &str,
    setup: &Setup,
    options: &mut Options,
    play: impl FnOnce(&mut Console, &mut Options) -> Result<()>,
) -> Result<()> {
    let seat = Guest::seat(setup);
    if options.reveal {
        return Err(usage("--reveal is refused in a game on two computers"));
    }
    if setup.rules.is_melee() || !setup.role(seat).is_person() {
        return Err(usage("only a duel whose second player is human can be hosted"));
    }
    if !setup.seats(|role| role == Role::You).is_empty() {
        return Err(usage("on two computers nobody can be called You: give another name"));
    }
    options.guest = Some(Guest::invite(console, address, setup.name(seat))?);
    let played = play(console, options);
    match (&options.guest, &played) {
        (Some(guest), Ok(())) => guest.see_off(console)?,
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
    let first = record.first_setup();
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
    record.can_go_on() && terms(first) == terms(setup)
}

pub fn join(console: &mut Console, address: &str, code: &str, seed: Option<u64>) -> Result<()> {
    let code = code.parse().map_err(anyhow::Error::msg)?;
    console::join(console, address, &code, seed.map_or_else(fresh_seed, Ok)?)
}
