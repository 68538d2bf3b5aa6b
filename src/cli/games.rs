//! The commands that play a game or a match at the console.

use std::path::Path;

use anyhow::Result;

use super::args::{DuelArgs, Extras, GameOptions, NewGame, Players};
use super::options::{check_names_differ, check_player_count, playable};
use super::usage;
use crate::ai::Level;
use crate::console::render::lines::ships_read;
use crate::console::{self, Console, Options, Ships, play_computer, play_group};
use crate::formats::fleet_file::Purpose;
use crate::game::Mode;
use crate::paper::PaperGame;
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::storage::{Recorder, load_fleet};
use crate::support::{Seeds, shell_command};

pub fn against_computer(
    console: &mut Console,
    game: &NewGame,
    level: Level,
    game_number: Option<GameNumber>,
) -> Result<()> {
    let rules = game.options.rules.rules(Mode::Duel, true)?;
    let seeds = Seeds { seed: game.options.seed()?, game: 0 };
    let ships = match (&game.options.ships, game.options.rules.preset_fleet()) {
        (Some(path), _) => Ships::Listed(load_fleet(path, rules, Purpose::Layout)?),
        (None, Some(fleet)) => Ships::Preset(playable(fleet, rules)?),
        (None, None) => Ships::ToBeAsked,
    };
    let mut options = options(&game.extras, &Players::default(), String::new())?;
    play_computer(console, &mut options, rules, seeds, level, game_number, ships)
}

pub fn duel(console: &mut Console, duel: &DuelArgs) -> Result<()> {
    start(console, &duel_setup(duel)?, &duel.game, &duel.players)
}

pub fn duel_setup(DuelArgs { game, players, matches }: &DuelArgs) -> Result<Setup> {
    let mut entrants = players.entrants.clone();
    if entrants.len() > 2 {
        return Err(usage("a duel has two players; for more, try melee, or arena --mode duel"));
    }
    entrants.resize(2, Entrant::unnamed(Role::Human));
    setup(Mode::Duel, game, entrants, matches.first_game())
}

pub fn melee(console: &mut Console, game: &NewGame, players: &Players) -> Result<()> {
    let mut entrants = players.entrants.clone();
    if entrants.is_empty() {
        entrants.push(Entrant::unnamed(Role::Human));
        entrants.resize(4, Entrant::unnamed(Role::Computer(Level::Expert)));
    }
    start(console, &setup(Mode::Melee, game, entrants, None)?, game, players)
}

fn setup(
    mode: Mode,
    game: &NewGame,
    mut entrants: Vec<Entrant>,
    game_number: Option<GameNumber>,
) -> Result<Setup> {
    check_player_count(mode, entrants.len())?;
    for (number, entrant) in (1..).zip(&mut entrants) {
        entrant.name.get_or_insert_with(|| format!("Player {number}"));
    }
    check_names_differ(&entrants)?;
    let (rules, fleet) = game.options.rules_and_fleet(mode)?;
    let seeds = Seeds { seed: game.options.seed()?, game: 0 };
    if rules.is_melee() {
        seeds.order().shuffle(&mut entrants);
    }
    let entrants = entrants.into_iter().map(|entrant| entrant.in_game_for(rules)).collect();
    Ok(Setup { rules, fleet, seeds, entrants, game_number })
}

fn start(console: &mut Console, setup: &Setup, game: &NewGame, players: &Players) -> Result<()> {
    play(console, setup, game, &mut group_options(setup, game, players)?)
}

pub fn play(
    console: &mut Console,
    setup: &Setup,
    game: &NewGame,
    options: &mut Options,
) -> Result<()> {
    if game.options.ships.is_some() {
        console.say(ships_read(setup.fleet.len(), setup.fleet.len()))?;
    }
    play_group(console, setup, options)
}

pub fn group_options(setup: &Setup, game: &NewGame, players: &Players) -> Result<Options> {
    let mut arguments = arguments();
    if game.options.seed.is_none() {
        arguments.push(format!("--seed={}", setup.seeds.seed));
    }
    options(&game.extras, players, shell_command(&arguments))
}

pub fn assist(console: &mut Console, options: &GameOptions, record: Option<&Path>) -> Result<()> {
    let (rules, fleet) = options.rules_and_fleet(Mode::Duel)?;
    let paper = PaperGame::new(rules, fleet, options.seed()?);
    console::assist(console, paper, &mut recorders(record)?)
}

pub fn recorders(file: Option<&Path>) -> Result<Vec<Recorder>> {
    file.into_iter().map(Recorder::new).collect()
}

fn options(extras: &Extras, players: &Players, replay_command: String) -> Result<Options> {
    let recorders = recorders(extras.record.as_deref())?;
    Ok(Options {
        reveal: extras.reveal,
        recorders,
        limits: players.timing.limits(),
        replay_command,
        guest: None,
    })
}

fn arguments() -> Vec<String> {
    std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect()
}
