//! `battleship resume` and `battleship rematch`, which both go on from a record.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::args::{Recording, ResumeArgs};
use super::hosting::as_host;
use super::options::check_names_differ;
use super::usage;
use crate::console::{Console, Saves};
use crate::formats::record::{Played, Saved};
use crate::play::{self, Session};
use crate::referee::Match;
use crate::setup::{Entrant, Role, Setup};
use crate::storage::{last_game, load_record};
use crate::support::{quoted, shell_command, shown, warn};

/// Opens a record, which is the last game's unless a file is named.
pub fn open(file: Option<&Path>) -> Result<(PathBuf, Saved)> {
    let file = file.map_or_else(last_game, |file| Ok(file.into()))?;
    load_record(&file).map(|saved| (file, saved))
}

pub fn resume(console: &mut Console, args: &ResumeArgs) -> Result<()> {
    let (file, saved) = open(args.file.as_deref())?;
    let going_on = saved.can_go_on();
    let record = match saved {
        Saved::Games(record) => *record,
        Saved::Paper(_) if !args.players.entrants.is_empty() || args.listen.is_some() => {
            return Err(usage("a game on paper has no --player or --listen"));
        }
        Saved::Paper(paper) => {
            let mut saves = resumed_saves(&file, &args.extras.recording, going_on)?;
            return play::assist(console, paper, &mut saves);
        }
    };
    let Played { setup, game } = &record.last;
    let plays_on =
        |seat: &usize| going_on && (game.history().alive[*seat] || setup.game_number.is_some());
    let bots = setup.seats(|role| role == Role::Bot).into_iter().filter(plays_on);
    let needed: Vec<String> = bots.map(|seat| setup.name(seat).to_string()).collect();
    let mut setup = record.first.clone();
    add_commands(&mut setup, &needed, args.players.entrants.clone())?;
    if !going_on {
        // A finished match is only shown again, so none of its bots is started.
        setup = record.first.clone();
        console.saved_in = Some(file.clone());
    }
    go_on(console, args, &file, setup, going_on, |session| play::resume(session, record))
}

pub fn rematch(console: &mut Console, args: &ResumeArgs) -> Result<()> {
    let (file, saved) = open(args.file.as_deref())?;
    let Saved::Games(record) = saved else {
        bail!("{}: a game on paper has no rematch", shown(&file))
    };
    let mut setup = record.rematch().map_err(|cause| anyhow!("{}: {cause}", shown(&file)))?;
    let bots = setup.seats(|role| role == Role::Bot).into_iter();
    let needed: Vec<String> = bots.map(|seat| setup.name(seat).to_string()).collect();
    add_commands(&mut setup, &needed, args.players.entrants.clone())?;
    go_on(console, args, &file, setup, true, |session| play::rematch(session, *record))
}

/// Makes a session for the match in `file`, which began with `setup`, and calls `play`.
fn go_on(
    console: &mut Console,
    args: &ResumeArgs,
    file: &Path,
    setup: Setup,
    going_on: bool,
    play: impl FnOnce(&mut Session) -> Result<()>,
) -> Result<()> {
    let saves = resumed_saves(file, &args.extras.recording, going_on)?;
    let the_match = Match::new(setup, args.players.timing.limits());
    let mut session = Session::new(console, the_match, saves, args.extras.reveal);
    session.replay_command = shell_command(&["replay".to_string(), file.to_string_lossy().into()]);
    match args.listen.as_deref().filter(|_| going_on) {
        Some(address) => as_host(&mut session, address, play),
        None => play(&mut session),
    }
}

/// A game goes on in the file that it came from, unless the player says otherwise.
fn resumed_saves(file: &Path, recording: &Recording, going_on: bool) -> Result<Saves> {
    if recording.record.is_some() || recording.no_record || !going_on {
        return Saves::recording_in(recording.record.as_deref());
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
