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
use crate::play::{self, MainGame, Saving, Ships, Table, play_computer, play_group};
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
    let main_game = MainGame { rules, seeds, level, game_number, reveal: game.extras.reveal };
    let mut saving = new_saving(session, &game.extras.recording, true)?;
    if !session.console.input_is_terminal() {
        saving.saves.set_unattended();
    }
    let played = play_computer(session, &mut saving, &main_game, ships);
    saving.finish(session, played, Some(arguments_without_seed()))
}

pub fn duel(session: &mut Session, duel: &DuelArgs) -> Result<()> {
    play_new(session, duel_setup(duel)?, &duel.game, &duel.players, None)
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
    play_new(session, setup, game, players, None)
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

/// Plays a new duel or melee. With an `address`, the second seat is for a guest who joins there.
pub fn play_new(
    session: &mut Session,
    setup: Setup,
    game: &NewGame,
    players: &Players,
    address: Option<&str>,
) -> Result<()> {
    let mut arguments = own_arguments();
    if game.options.seed.is_none() {
        arguments.push(format!("--seed={}", setup.seeds.seed));
    }
    let mut saving = new_saving(session, &game.extras.recording, address.is_none())?;
    note_attendance(session, &mut saving, &setup, address.is_some());
    let the_match = Match::new(setup, players.timing.limits());
    let replay_command = shell_command(&arguments);
    let table = Table::new(session, &mut saving, the_match, game.extras.reveal, replay_command);
    let played = table.play(address, |table| play_group(table, game.options.ships.is_some()));
    saving.finish(session, played, Some(arguments_without_seed()))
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
pub fn note_attendance(session: &Session, saving: &mut Saving, setup: &Setup, is_hosted: bool) {
    let has_people = !setup.seats(Role::is_person).is_empty();
    let is_attended = is_hosted || (has_people && session.console.input_is_terminal());
    if !is_attended {
        saving.saves.set_unattended();
    }
}

/// A game is recorded where the player says. Otherwise, on a terminal, one that `may_be_kept` goes
/// among the latest games.
fn new_saving(session: &Session, recording: &Recording, may_be_kept: bool) -> Result<Saving> {
    let is_kept = may_be_kept && session.console.is_interactive() && !recording.no_record;
    let saves = match &recording.record {
        Some(file) => Saves::in_file(file)?,
        None if is_kept => Saves::among_recent_games(),
        None => Saves::default(),
    };
    Ok(Saving::new(&session.console, saves))
}

pub fn assist(session: &mut Session, options: &GameOptions, recording: &Recording) -> Result<()> {
    let (rules, fleet) = options.rules_and_fleet(Mode::Duel)?;
    let paper = PaperGame::new(rules, fleet, options.seed()?);
    let mut saving = new_saving(session, recording, true)?;
    let played = play::assist(session, &mut saving, paper);
    saving.finish(session, played, None)
}
