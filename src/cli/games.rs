//! The commands that play one game at the console.

use std::path::Path;

use anyhow::Result;

use super::args::{Extras, NewGame, Players};
use super::options::{check_names_differ, check_player_count};
use super::usage;
use crate::ai::Level;
use crate::console::{Console, Roster, Session, ask_fleet};
use crate::formats::fleet_file::Purpose;
use crate::formats::{Entrant, Role, Setup};
use crate::game::Mode;
use crate::referee::{Spec, shell_command};
use crate::storage::{Recorder, load_fleet, load_record};
use crate::support::{Seeds, quoted, warn};

pub fn against_computer(console: &mut Console, game: &NewGame, level: Level) -> Result<()> {
    let rules = game.options.grid.rules(true)?;
    let seeds = Seeds { seed: game.options.seed()?, game: 0 };
    let listed = game
        .options
        .ships
        .as_ref()
        .map(|path| load_fleet(path, rules, Purpose::Layout))
        .transpose()?;
    let session = session(&game.extras, &Players::default(), &[], String::new())?;
    console.say(format_args!(
        "Battleship: you against the computer ({}). Type help at any prompt.",
        level.name()
    ))?;
    let roster = match listed {
        Some(entries) => Roster::listed(entries),
        None => ask_fleet(console, rules)?,
    };
    session.against_computer(console, rules, seeds, level, roster)
}

pub fn duel(console: &mut Console, game: &NewGame) -> Result<()> {
    start(console, Mode::Duel, game, &Players::default(), vec![Spec::unnamed(Role::Human); 2])
}

pub fn melee(console: &mut Console, game: &NewGame, players: &Players) -> Result<()> {
    let mut specs = players.specs.clone();
    if specs.is_empty() {
        specs.push(Spec::unnamed(Role::Human));
        specs.resize(4, Spec::unnamed(Role::Computer(Level::EXPERT)));
    }
    start(console, Mode::Melee, game, players, specs)
}

fn start(
    console: &mut Console,
    mode: Mode,
    game: &NewGame,
    seating: &Players,
    mut specs: Vec<Spec>,
) -> Result<()> {
    check_player_count(mode, specs.len())?;
    for (number, spec) in (1..).zip(&mut specs) {
        spec.name.get_or_insert_with(|| format!("Player {number}"));
    }
    check_names_differ(&specs)?;
    let (rules, fleet) = game.options.rules_and_fleet(mode)?;
    let seeds = Seeds { seed: game.options.seed()?, game: 0 };
    let mut players: Vec<Entrant> = specs
        .iter()
        .map(|spec| Entrant { name: spec.name.clone().unwrap_or_default(), role: spec.role })
        .collect();
    if rules.draws_order() {
        seeds.order().shuffle(&mut players);
    }
    let mut arguments = arguments();
    if game.options.seed.is_none() {
        arguments.push(format!("--seed={}", seeds.seed));
    }
    let session = session(&game.extras, seating, &specs, shell_command(&arguments))?;
    session.with_fixed_fleet(console, &Setup { rules, fleet, seeds, players })
}

pub fn resume(
    console: &mut Console,
    file: &Path,
    players: &Players,
    extras: &Extras,
) -> Result<()> {
    let (setup, game) = load_record(file)?;
    let going_on = game.history().in_play();
    let bots = setup
        .players
        .iter()
        .zip(&game.history().alive)
        .filter(|(entrant, _)| entrant.role == Role::Bot);
    let needed: Vec<&str> = bots
        .filter(|&(_, &alive)| going_on && alive)
        .map(|(entrant, _)| entrant.name.as_str())
        .collect();
    let specs = name_bots(&setup, &needed, &players.specs)?;
    let mut session = session(
        extras,
        players,
        &specs,
        shell_command(&["replay".to_string(), file.to_string_lossy().into()]),
    )?;
    if going_on && extras.record.is_none() {
        // A record that cannot be rewritten can still be played on, and saved elsewhere.
        match Recorder::new(file) {
            Ok(recorder) => session.recorders.push(recorder),
            Err(error) => warn(format_args!("The game will not be saved: {error:#}")),
        }
    }
    session.resume(console, &setup, game)
}

/// Matches each `--player` to a bot in the record. A record never holds a command.
fn name_bots(setup: &Setup, needed: &[&str], specs: &[Spec]) -> Result<Vec<Spec>> {
    let mut specs = specs.to_vec();
    // Names may be left out of the original list of players, or if only one bot is needed.
    let as_before = specs.len() == setup.players.len();
    for (number, spec) in (1..).zip(&mut specs).filter(|(_, spec)| spec.name.is_none()) {
        spec.name = match needed {
            _ if as_before => Some(format!("Player {number}")),
            [only] => Some(only.to_string()),
            _ => return Err(usage("say which bot each --player is, as NAME=run:COMMAND")),
        };
    }
    check_names_differ(&specs)?;
    for spec in &specs {
        if !setup
            .players
            .iter()
            .any(|player| Some(&player.name) == spec.name.as_ref() && player.role == spec.role)
        {
            return Err(usage(format!(
                "--player {} matches no player in the record",
                quoted(&spec.text())
            )));
        }
    }
    match needed.iter().find(|&&name| !specs.iter().any(|spec| spec.name.as_deref() == Some(name)))
    {
        Some(name) => Err(usage(format!(
            "{name} is an outside bot, and a record holds no commands: add --player NAME=run:COMMAND"
        ))),
        None => Ok(specs),
    }
}

fn session(
    extras: &Extras,
    players: &Players,
    specs: &[Spec],
    replay_command: String,
) -> Result<Session> {
    Ok(Session {
        reveal: extras.reveal,
        recorders: extras.record.iter().map(|path| Recorder::new(path)).collect::<Result<_>>()?,
        commands: specs
            .iter()
            .filter_map(|spec| Some((spec.name.clone()?, spec.command.clone())))
            .collect(),
        limits: players.limits(),
        replay_command,
    })
}

fn arguments() -> Vec<String> {
    std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect()
}
