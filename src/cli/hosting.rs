//! `battleship host`: a duel whose second seat is given to a guest.

use std::path::Path;

use anyhow::Result;

use super::args::{DuelArgs, Players, ResumeArgs};
use super::games::{duel_setup, play_new};
use super::options::check_can_be_hosted;
use super::resume::resume;
use crate::console::Session;
use crate::formats::record::Saved;
use crate::setup::Setup;
use crate::storage::load_record;
use crate::support::{shown, warn};

pub fn host(session: &mut Session, address: &str, duel: &DuelArgs) -> Result<()> {
    let DuelArgs { game, players, .. } = duel;
    let setup = duel_setup(duel)?;
    if let Some(file) = &game.extras.recording.record
        && holds_unfinished(file, &setup, game.options.seed.is_some())
    {
        warn(format_args!("Going on with the unfinished game in {}.", shown(file)));
        let args = ResumeArgs {
            file: Some(file.clone()),
            listen: Some(address.into()),
            players: Players::new(setup.entrants, players.timing),
            extras: game.extras.clone(),
        };
        return resume(session, &args);
    }
    check_can_be_hosted(&setup, game.extras.reveal)?;
    play_new(session, setup, game, players, Some(address))
}

/// True if the file has a game that the same command began, and that is not over.
fn holds_unfinished(file: &Path, setup: &Setup, is_seeded: bool) -> bool {
    if !file.is_file() {
        return false;
    }
    let Ok(Saved::Games(record)) = load_record(file).map(|loaded| loaded.saved) else {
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
