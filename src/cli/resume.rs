//! `battleship resume`.

use std::path::Path;

use anyhow::Result;

use super::args::{Extras, Players};
use super::hosting::as_host;
use super::options::check_names_differ;
use super::usage;
use crate::console::{Console, Saves};
use crate::formats::record::{Played, Saved};
use crate::play::{self, Session};
use crate::referee::Match;
use crate::setup::{Entrant, Role, Setup};
use crate::storage::load_record;
use crate::support::{quoted, shell_command, warn};

pub fn resume(
    console: &mut Console,
    file: &Path,
    listen: Option<&str>,
    players: &Players,
    extras: &Extras,
) -> Result<()> {
    let record = match load_record(file)? {
        Saved::Games(record) => *record,
        Saved::Paper(_) if !players.entrants.is_empty() || listen.is_some() => {
            return Err(usage("a game on paper has no --player or --listen"));
        }
        Saved::Paper(paper) => {
            let mut saves = resumed_saves(file, extras, !paper.is_over())?;
            return play::assist(console, paper, &mut saves);
        }
    };
    let going_on = record.can_go_on();
    let Played { setup, game } = &record.last;
    let plays_on =
        |seat: usize| going_on && (game.history().alive[seat] || setup.game_number.is_some());
    let bots = setup.seats(|role| role == Role::Bot).into_iter().filter(|&seat| plays_on(seat));
    let needed: Vec<String> = bots.map(|seat| setup.name(seat).to_string()).collect();
    let mut setup = record.first.clone();
    add_commands(&mut setup, &needed, players.entrants.clone())?;
    // A finished match is only shown again, so none of its bots is started.
    let setup = if going_on { setup } else { record.first.clone() };

    let saves = resumed_saves(file, extras, going_on)?;
    let the_match = Match::new(setup, players.timing.limits());
    let mut session = Session::new(console, the_match, saves, extras.reveal);
    session.replay_command = shell_command(&["replay".to_string(), file.to_string_lossy().into()]);
    match listen.filter(|_| going_on) {
        Some(address) => as_host(&mut session, address, |session| play::resume(session, record)),
        None => play::resume(&mut session, record),
    }
}

/// A game goes on in the file that it came from, unless `--record` names another.
fn resumed_saves(file: &Path, extras: &Extras, going_on: bool) -> Result<Saves> {
    if extras.record.is_some() || !going_on {
        return Saves::recording_in(extras.record.as_deref());
    }
    // A record that cannot be rewritten can still be played on, and saved elsewhere.
    let warn = |error| warn(format_args!("The game will not be saved: {error:#}"));
    Ok(Saves::recording_in(Some(file)).map_err(warn).unwrap_or_default())
}

/// Matches each `--player` to a seat in the record, and checks that the `needed` bots are named.
fn add_commands(setup: &mut Setup, needed: &[String], mut given: Vec<Entrant>) -> Result<()> {
    // A `--player` needs no name if the whole original list of players is given again, or if only
    // one bot is needed.
    let as_before = given.len() == setup.entrants.len();
    for (number, entrant) in (1..).zip(&mut given).filter(|(_, entrant)| entrant.name.is_none()) {
        entrant.name = match needed {
            _ if as_before => Some(format!("Player {number}")),
            [only] => Some(only.clone()),
            _ => return Err(usage("say which bot each --player is, as NAME=run:COMMAND")),
        };
    }
    check_names_differ(&given)?;
    for entrant in given {
        let matches = |recorded: &&mut Entrant| {
            let both_people = recorded.role.is_person() && entrant.role.is_person();
            recorded.name == entrant.name && (recorded.role == entrant.role || both_people)
        };
        let Some(recorded) = setup.entrants.iter_mut().find(matches) else {
            let given = quoted(&entrant.to_string());
            return Err(usage(format!("--player {given} matches no player in the record")));
        };
        recorded.command = entrant.command;
    }
    let has_command = |name: &&String| {
        setup.entrants.iter().any(|bot| bot.name.as_ref() == Some(name) && bot.command.is_some())
    };
    match needed.iter().find(|name| !has_command(name)) {
        Some(name) => Err(usage(format!(
            "{name} is an outside bot, and a record holds no commands: add --player NAME=run:COMMAND"
        ))),
        None => Ok(()),
    }
}
