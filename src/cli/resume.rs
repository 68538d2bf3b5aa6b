//! `battleship resume`.

use std::path::Path;

use anyhow::Result;

use super::args::Extras;
use super::games::recorders;
use super::network::as_host;
use super::options::check_names_differ;
use super::usage;
use crate::bot::Limits;
use crate::console::{self, Console, Options};
use crate::formats::record::{Played, Saved};
use crate::setup::{Entrant, Role, Setup};
use crate::storage::{Recorder, load_record};
use crate::support::{quoted, shell_command, warn};

pub fn resume(
    console: &mut Console,
    file: &Path,
    listen: Option<&str>,
    given: &[Entrant],
    limits: Limits,
    extras: &Extras,
) -> Result<()> {
    let mut record = match load_record(file)? {
        Saved::Games(record) => *record,
        Saved::Paper(_) if !given.is_empty() || listen.is_some() => {
            return Err(usage("a game on paper has no --player or --listen"));
        }
        Saved::Paper(paper) => {
            let mut recorders = resumed_recorders(file, extras, !paper.is_over())?;
            return console::assist(console, paper, &mut recorders);
        }
    };
    let going_on = record.can_go_on();
    let Played { setup, game } = &record.last;
    let plays_on =
        |seat: usize| going_on && (game.history().alive[seat] || setup.game_number.is_some());
    let bots = setup.seats(|role| role == Role::Bot).into_iter().filter(|&seat| plays_on(seat));
    let needed: Vec<String> = bots.map(|seat| setup.name(seat).to_string()).collect();
    let first = record.earlier.first_mut().unwrap_or(&mut record.last);
    add_commands(&mut first.setup, &needed, given.to_vec())?;
    let replay_command = shell_command(&["replay".to_string(), file.to_string_lossy().into()]);
    let recorders = resumed_recorders(file, extras, going_on)?;

    let mut options =
        Options { reveal: extras.reveal, recorders, limits, replay_command, guest: None };
    match listen.filter(|_| going_on) {
        Some(address) => {
            let setup = record.last.setup.clone();
            as_host(console, address, &setup, &mut options, |console, options| {
                console::resume(console, options, record)
            })
        }
        None => console::resume(console, &mut options, record),
    }
}

/// A game goes on in the file that it came from, unless `--record` names another.
fn resumed_recorders(file: &Path, extras: &Extras, going_on: bool) -> Result<Vec<Recorder>> {
    if extras.record.is_some() || !going_on {
        return recorders(extras.record.as_deref());
    }
    // A record that cannot be rewritten can still be played on, and saved elsewhere.
    let warn = |error| warn(format_args!("The game will not be saved: {error:#}"));
    Ok(recorders(Some(file)).map_err(warn).unwrap_or_default())
}

/// Matches each `--player` to a seat in the record, and checks that the `needed` bots are named.
fn add_commands(setup: &mut Setup, needed: &[String], mut given: Vec<Entrant>) -> Result<()> {
    // Names may be left out of the original list of players, or if only one bot is needed.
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
