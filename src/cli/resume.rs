//! `battleship resume` and `battleship rematch`, which both go on from a record.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::args::{Recording, ResumeArgs};
use super::games::note_attendance;
use super::options::{check_can_be_hosted, check_names_differ};
use super::usage;
use crate::console::Session;
use crate::formats::Rule;
use crate::formats::record::{Played, Saved};
use crate::game::Rules;
use crate::play::{self, Saving, Table};
use crate::referee::Match;
use crate::setup::{Entrant, Role, Setup};
use crate::storage::{
    Loaded, Saves, Wanted, as_argument, how_to_go_on_with_fleet, last_fleet, last_game,
    load_record, progress, progress_on_paper,
};
use crate::support::{quoted, shell_command, shown, warn};

/// Opens a record. If no file is named it is the last game's, and we say which that is.
pub fn open(file: Option<&Path>, wanted: Wanted) -> Result<Loaded> {
    if let Some(file) = file {
        return load_record(file);
    }
    let loaded = load_record(&last_game(wanted)?)?;
    warn(format_args!("Opened {}: {}.", shown(&loaded.path), description(&loaded.saved)));
    Ok(loaded)
}

/// `You against Computer, game 2 of 5, after 14 shots`
fn description(saved: &Saved) -> String {
    let Played { setup, game } = match saved {
        Saved::Games(record) => &record.last,
        Saved::Paper(paper) => {
            return format!("a game on paper, {}", progress_on_paper(paper));
        }
    };
    let names: Vec<&str> = setup.first_order().into_iter().map(|seat| setup.name(seat)).collect();
    let mut text = names.join(" against ");
    if setup.rules.is_melee() {
        text = format!("a melee of {}", names.len());
    }
    format!("{text}, {}", progress(setup, game))
}

pub fn resume(session: &mut Session, args: &ResumeArgs) -> Result<()> {
    let invented = if args.file.is_none() { last_fleet() } else { None };
    if let Some([kept, command]) = invented.as_deref().and_then(how_to_go_on_with_fleet) {
        let console = &mut session.console;
        console.say(kept)?;
        console.say_whole(command)?;
        console.flush()?;
        // An earlier game is worth opening only if there is something left of it.
        let last = last_game(Wanted::ToGoOn).and_then(|file| load_record(&file));
        if !last.is_ok_and(|last| last.saved.can_go_on()) {
            bail!("Its game had not begun, so there is none to resume.");
        }
    }
    let loaded = open(args.file.as_deref(), Wanted::ToGoOn)?;
    let goes_on = loaded.saved.can_go_on();
    let saves = resumed_saves(&loaded, &args.extras.recording, goes_on)?;
    let mut saving = Saving::new(&session.console, saves);
    let record = match loaded.saved {
        Saved::Games(record) => *record,
        Saved::Paper(_) if !args.players.entrants.is_empty() || args.listen.is_some() => {
            return Err(usage("a game on paper has no --player or --listen"));
        }
        Saved::Paper(paper) => {
            let played = play::assist(session, &mut saving, paper);
            return saving.finish(session, played, None);
        }
    };
    let Played { setup, game } = &record.last;
    let mut bots = setup.seats(|role| role == Role::Bot);
    bots.retain(|&seat| goes_on && (game.history().alive[seat] || setup.game_number.is_some()));
    let needed: Vec<String> = bots.iter().map(|&seat| setup.name(seat).to_string()).collect();
    let mut first = record.first.clone();
    add_commands(&mut first, &needed, args.players.entrants.clone())?;
    if goes_on {
        let another = arguments_for_another_melee(&first);
        let played = go_on(session, &mut saving, args, &loaded.path, first, |table| {
            play::resume(table, record)
        });
        return saving.finish(session, played, another);
    }
    // A finished match is only shown again, so none of its bots is started, and nobody joins it.
    saving.saves.note_finished(&loaded.path, setup, game);
    let mut table = table(session, &mut saving, args, &loaded.path, record.first.clone());
    let shown = play::resume(&mut table, record);
    saving.finish(session, shown, None)
}

/// The arguments that start a melee like this one, since a melee has no rematch. A record keeps
/// neither the name of a fleet file nor a bot's command, so we know them only for one person
/// against one level with the usual fleet.
fn arguments_for_another_melee(setup: &Setup) -> Option<Vec<String>> {
    let rules = setup.rules;
    if !rules.is_melee() || setup.fleet != rules.default_fleet() {
        return None;
    }
    let players = setup.entrants.len();
    let rivals = setup.seats(|role| !role.is_person());
    let level = setup.role(*rivals.first()?);
    let are_alike = rivals.iter().all(|&seat| setup.role(seat) == level);
    if rivals.len() != players - 1 || !are_alike || level == Role::Bot {
        return None;
    }
    let mut arguments =
        vec!["melee".to_string(), format!("--players={players}"), format!("--level={level}")];
    if rules.size() != Rules::CLASSIC.size() {
        arguments.push(Rule::Size(rules.size()).option());
    }
    if rules.diagonals() {
        arguments.push(Rule::Diagonals(true).option());
    }
    Some(arguments)
}

pub fn rematch(session: &mut Session, args: &ResumeArgs) -> Result<()> {
    let loaded = open(args.file.as_deref(), Wanted::Played)?;
    let name = shown(&loaded.path);
    let saves = resumed_saves(&loaded, &args.extras.recording, true)?;
    let mut saving = Saving::new(&session.console, saves);
    let Saved::Games(record) = loaded.saved else {
        bail!("{name}: a game on paper has no rematch")
    };
    let mut setup = record.rematch().map_err(|cause| anyhow!("{name}: {cause}"))?;
    let bots = setup.seats(|role| role == Role::Bot).into_iter();
    let needed: Vec<String> = bots.map(|seat| setup.name(seat).to_string()).collect();
    add_commands(&mut setup, &needed, args.players.entrants.clone())?;
    let played = go_on(session, &mut saving, args, &loaded.path, setup, |table| {
        play::rematch(table, *record)
    });
    saving.finish(session, played, None)
}

/// Calls `play` with a table for the match in `file`, which began with `setup`.
fn go_on(
    session: &mut Session,
    saving: &mut Saving,
    args: &ResumeArgs,
    file: &Path,
    setup: Setup,
    play: impl FnOnce(&mut Table) -> Result<()>,
) -> Result<()> {
    note_attendance(session, saving, &setup, args.listen.is_some());
    if args.listen.is_some() {
        check_can_be_hosted(&setup, args.extras.reveal)?;
    }
    table(session, saving, args, file, setup).play(args.listen.as_deref(), play)
}

fn table<'a>(
    session: &'a mut Session,
    saving: &'a mut Saving,
    args: &ResumeArgs,
    file: &Path,
    setup: Setup,
) -> Table<'a> {
    let the_match = Match::new(setup, args.players.timing.limits());
    let replay_command = shell_command(&["replay".to_string(), as_argument(file)]);
    Table::new(session, saving, the_match, args.extras.reveal, replay_command)
}

/// A game goes on in the file that it came from, unless the player says otherwise.
fn resumed_saves(loaded: &Loaded, recording: &Recording, goes_on: bool) -> Result<Saves> {
    if let Some(file) = &recording.record {
        let is_same_file = file.canonicalize().ok() == loaded.path.canonicalize().ok();
        return if is_same_file { Saves::going_on_with(loaded) } else { Saves::in_file(file) };
    }
    if recording.no_record || !goes_on {
        return Ok(Saves::default());
    }
    // A record that cannot be rewritten can still be played on, and saved elsewhere.
    Ok(Saves::going_on_with(loaded).unwrap_or_else(|error| {
        warn(format_args!("The game will not be saved: {error:#}"));
        Saves::default()
    }))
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
            recorded.name == entrant.name && recorded.role == entrant.role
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
