//! The commands that play a game or a match at the console.

use std::path::Path;

use anyhow::Result;

use super::args::{Extras, GameOptions, NewGame, Players};
use super::options::{check_names_differ, check_player_count, playable};
use super::usage;
use crate::ai::Level;
use crate::console::render::lines::ships_read;
use crate::console::{self, Console, Options, Ships, play_computer, play_group};
use crate::formats::fleet_file::Purpose;
use crate::formats::record::{Played, Saved};
use crate::formats::{Entrant, Leg, Notes, Role, Setup};
use crate::game::Mode;
use crate::storage::{Recorder, load_fleet, load_record};
use crate::support::{Seeds, quoted, shell_command, warn};

pub fn against_computer(
    console: &mut Console,
    game: &NewGame,
    level: Level,
    leg: Option<Leg>,
) -> Result<()> {
    let rules = game.options.rules.rules(Mode::Duel, true)?;
    let seeds = Seeds { seed: game.options.seed()?, game: 0 };
    let ships = match (&game.options.ships, game.options.rules.preset_fleet()) {
        (Some(path), _) => Ships::Listed(load_fleet(path, rules, Purpose::Layout)?),
        (None, Some(fleet)) => Ships::Preset(playable(fleet, rules)?),
        (None, None) => Ships::ToBeAsked,
    };
    let mut options = options(&game.extras, &Players::default(), String::new())?;
    play_computer(console, &mut options, rules, seeds, level, leg, ships)
}

pub fn duel(
    console: &mut Console,
    game: &NewGame,
    players: &Players,
    leg: Option<Leg>,
) -> Result<()> {
    let mut entrants = players.entrants.clone();
    if entrants.len() > 2 {
        return Err(usage("a duel has two players; for more, try melee, or arena --mode duel"));
    }
    entrants.resize(2, Entrant::unnamed(Role::Human));
    start(console, Mode::Duel, game, players, entrants, leg)
}

pub fn melee(console: &mut Console, game: &NewGame, players: &Players) -> Result<()> {
    let mut entrants = players.entrants.clone();
    if entrants.is_empty() {
        entrants.push(Entrant::unnamed(Role::Human));
        entrants.resize(4, Entrant::unnamed(Role::Computer(Level::Expert)));
    }
    start(console, Mode::Melee, game, players, entrants, None)
}

fn start(
    console: &mut Console,
    mode: Mode,
    game: &NewGame,
    seating: &Players,
    mut entrants: Vec<Entrant>,
    leg: Option<Leg>,
) -> Result<()> {
    check_player_count(mode, entrants.len())?;
    for (number, entrant) in (1..).zip(&mut entrants) {
        entrant.name.get_or_insert_with(|| format!("Player {number}"));
    }
    check_names_differ(&entrants)?;
    let (rules, fleet) = game.options.rules_and_fleet(mode)?;
    let seeds = Seeds { seed: game.options.seed()?, game: 0 };
    if rules.draws_order() {
        seeds.order().shuffle(&mut entrants);
    }
    let mut arguments = arguments();
    if game.options.seed.is_none() {
        arguments.push(format!("--seed={}", seeds.seed));
    }
    let mut options = options(&game.extras, seating, shell_command(&arguments))?;
    if game.options.ships.is_some() {
        console.say(ships_read(fleet.len(), fleet.len()))?;
    }
    let entrants = entrants.into_iter().map(|entrant| entrant.in_game_for(rules)).collect();
    play_group(console, &Setup { rules, fleet, seeds, entrants, leg }, &mut options)
}

pub fn assist(console: &mut Console, options: &GameOptions, record: Option<&Path>) -> Result<()> {
    let (rules, fleet) = options.rules_and_fleet(Mode::Duel)?;
    let notes = Notes::new(rules, fleet, options.seed()?);
    console::assist(console, notes, &mut recorders(record)?)
}

pub fn resume(
    console: &mut Console,
    file: &Path,
    players: &Players,
    extras: &Extras,
) -> Result<()> {
    let mut record = match load_record(file)? {
        Saved::Games(record) => *record,
        Saved::Notes(_) if !players.entrants.is_empty() => {
            return Err(usage("a game on paper has no --player"));
        }
        Saved::Notes(notes) => {
            let mut recorders = resumed_recorders(file, extras, !notes.is_over())?;
            return console::assist(console, notes, &mut recorders);
        }
    };
    let going_on = record.can_go_on();
    let Played { setup, game } = &record.last;
    let plays_on = |seat: usize| going_on && (game.history().alive[seat] || setup.leg.is_some());
    let bots = setup.seats(|role| role == Role::Bot).into_iter().filter(|&seat| plays_on(seat));
    let needed: Vec<String> = bots.map(|seat| setup.name(seat).to_string()).collect();
    let first = record.earlier.first_mut().unwrap_or(&mut record.last);
    add_commands(&mut first.setup, &needed, players.entrants.clone())?;
    let replay_command = shell_command(&["replay".to_string(), file.to_string_lossy().into()]);
    let recorders = resumed_recorders(file, extras, going_on)?;
    let limits = players.timing.limits();
    console::resume(
        console,
        &mut Options { reveal: extras.reveal, recorders, limits, replay_command },
        record,
    )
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

fn recorders(file: Option<&Path>) -> Result<Vec<Recorder>> {
    file.into_iter().map(Recorder::new).collect()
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

fn options(extras: &Extras, players: &Players, replay_command: String) -> Result<Options> {
    let recorders = recorders(extras.record.as_deref())?;
    Ok(Options {
        reveal: extras.reveal,
        recorders,
        limits: players.timing.limits(),
        replay_command,
    })
}

fn arguments() -> Vec<String> {
    std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect()
}
