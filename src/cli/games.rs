//! The commands that play a game or a match at the console.

use anyhow::Result;

use super::args::{DuelArgs, GameOptions, NewGame, Players, Recording};
use super::options::{check_names_differ, check_player_count, playable};
use super::usage;
use crate::ai::Level;
use crate::console::Session;
use crate::formats::fleet_file::Purpose;
use crate::game::Mode;
use crate::paper::PaperGame;
use crate::play::{self, Ships, Table, play_computer, play_group};
use crate::referee::Match;
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::storage::{Saves, load_fleet};
use crate::support::{Seeds, own_arguments, shell_command};

pub fn against_computer(
    session: &mut Session,
    game: &NewGame,
    level: Level,
    game_number: Option<GameNumber>,
) -> Result<()> {
    let rules = game.options.rules.rules(Mode::Duel, true)?;
    let seeds = Seeds { seed: game.options.seed()?, game: 0 };
    let ships = match (&game.options.ships, game.options.rules.preset_fleet()) {
        (Some(path), _) => Ships::FromFile(load_fleet(path, rules, Purpose::Layout)?.entries),
        (None, Some(fleet)) => Ships::Preset(playable(fleet, rules)?),
        (None, None) => Ships::ToBeAsked,
    };
    let entrant = |name: &str, role| Entrant { name: Some(name.into()), role, command: None };
    let entrants = vec![entrant("You", Role::Human), entrant("Computer", Role::Computer(level))];
    // The fleet is not known until the player has placed it.
    let setup = Setup { rules, fleet: Vec::new(), seeds, entrants, game_number };
    play_computer(&mut table(session, setup, game, &Players::default(), false)?, ships)?;
    session.say_how_to_play_again(&arguments_without_seed())
}

pub fn duel(session: &mut Session, duel: &DuelArgs) -> Result<()> {
    start(&mut table(session, duel_setup(duel)?, &duel.game, &duel.players, false)?, &duel.game)?;
    session.say_how_to_play_again(&arguments_without_seed())
}

pub fn duel_setup(DuelArgs { game, players, matches }: &DuelArgs) -> Result<Setup> {
    let mut entrants = players.entrants.clone();
    if entrants.len() > 2 {
        return Err(usage("a duel has two players; for more, try melee, or arena --mode duel"));
    }
    entrants.resize(2, Entrant::unnamed(Role::Human));
    setup(Mode::Duel, game, entrants, matches.first_game())
}

pub fn melee(
    session: &mut Session,
    game: &NewGame,
    players: &Players,
    count: Option<u8>,
) -> Result<()> {
    let mut entrants = players.entrants.clone();
    if entrants.is_empty() {
        entrants.push(Entrant::unnamed(Role::Human));
        let computer = Role::Computer(players.level.unwrap_or(Level::Expert));
        entrants.resize(count.unwrap_or(4).into(), Entrant::unnamed(computer));
    } else if count.is_some() || players.level.is_some() {
        return Err(usage(
            "with --player, give every player as one, and leave out --players and --level",
        ));
    }
    let setup = setup(Mode::Melee, game, entrants, None)?;
    start(&mut table(session, setup, game, players, false)?, game)?;
    session.say_how_to_play_again(&arguments_without_seed())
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
    Ok(Setup { rules, fleet, seeds, entrants, game_number })
}

/// A table for a new game, with the options that every such command has.
pub fn table<'a>(
    session: &'a mut Session,
    setup: Setup,
    game: &NewGame,
    players: &Players,
    is_hosted: bool,
) -> Result<Table<'a>> {
    let mut arguments = own_arguments();
    if game.options.seed.is_none() {
        arguments.push(format!("--seed={}", setup.seeds.seed));
    }
    let is_kept = session.console().is_interactive() && !is_hosted;
    session.save_with(new_saves(&game.extras.recording, is_kept)?);
    note_attendance(session, &setup, is_hosted);
    let the_match = Match::new(setup, players.timing.limits());
    Ok(Table::new(session, the_match, game.extras.reveal, shell_command(&arguments)))
}

/// The arguments for another game like this one. With the same seed it would be the same game.
fn arguments_without_seed() -> Vec<String> {
    let mut arguments = own_arguments();
    if let Some(index) = arguments.iter().position(|word| word == "--seed") {
        arguments.drain(index..arguments.len().min(index + 2));
    }
    arguments.retain(|word| !word.starts_with("--seed="));
    arguments
}

/// Tells the saves if no person is waiting on the moves, here or at another computer.
pub fn note_attendance(session: &mut Session, setup: &Setup, is_hosted: bool) {
    let has_people = !setup.seats(Role::is_person).is_empty();
    let is_attended = is_hosted || (has_people && session.console().input_is_terminal());
    if !is_attended {
        session.saves().set_unattended();
    }
}

/// A game is recorded where the player says, or else among the latest games if it `is_kept`.
fn new_saves(recording: &Recording, is_kept: bool) -> Result<Saves> {
    match &recording.record {
        Some(file) => Saves::in_file(file),
        None if is_kept && !recording.no_record => Ok(Saves::among_recent_games()),
        None => Ok(Saves::default()),
    }
}

/// Plays a new duel or melee.
pub fn start(table: &mut Table, game: &NewGame) -> Result<()> {
    play_group(table, game.options.ships.is_some())
}

pub fn assist(session: &mut Session, options: &GameOptions, recording: &Recording) -> Result<()> {
    let (rules, fleet) = options.rules_and_fleet(Mode::Duel)?;
    let paper = PaperGame::new(rules, fleet, options.seed()?);
    let is_kept = session.console().is_interactive();
    session.save_with(new_saves(recording, is_kept)?);
    play::assist(session, paper)
}
