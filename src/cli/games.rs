//! The commands that play a game or a match at the console.

use anyhow::Result;

use super::args::{DuelArgs, GameOptions, NewGame, Players, Recording};
use super::options::{check_names_differ, check_player_count, playable};
use super::usage;
use crate::ai::Level;
use crate::console::render::lines::ships_read;
use crate::console::{Console, Saves};
use crate::formats::fleet_file::Purpose;
use crate::game::Mode;
use crate::paper::PaperGame;
use crate::play::{self, Session, Ships, play_computer, play_group};
use crate::referee::Match;
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::storage::load_fleet;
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
        (Some(path), _) => Ships::FromFile(load_fleet(path, rules, Purpose::Layout)?.entries),
        (None, Some(fleet)) => Ships::Preset(playable(fleet, rules)?),
        (None, None) => Ships::ToBeAsked,
    };
    let entrant = |name: &str, role| Entrant { name: Some(name.into()), role, command: None };
    let entrants = vec![entrant("You", Role::You), entrant("Computer", Role::Computer(level))];
    // The fleet is not known until the player has placed it.
    let setup = Setup { rules, fleet: Vec::new(), seeds, entrants, game_number };
    play_computer(&mut session(console, setup, game, &Players::default(), false)?, ships)
}

pub fn duel(console: &mut Console, duel: &DuelArgs) -> Result<()> {
    start(&mut session(console, duel_setup(duel)?, &duel.game, &duel.players, false)?, &duel.game)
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
    console: &mut Console,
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
    start(
        &mut session(console, setup(Mode::Melee, game, entrants, None)?, game, players, false)?,
        game,
    )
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

/// A session for a new game, with the options that every such command has.
pub fn session<'a>(
    console: &'a mut Console,
    setup: Setup,
    game: &NewGame,
    players: &Players,
    is_hosted: bool,
) -> Result<Session<'a>> {
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let seed = game.options.seed.is_none().then(|| format!("--seed={}", setup.seeds.seed));
    let saves = new_saves(&game.extras.recording, console.is_interactive() && !is_hosted)?;
    let the_match = Match::new(setup, players.timing.limits());
    let mut session = Session::new(console, the_match, saves, game.extras.reveal);
    session.replay_command = shell_command(&arguments.chain(seed).collect::<Vec<_>>());
    Ok(session)
}

/// A game is recorded where the player says, or else among the latest games if it `is_kept`.
fn new_saves(recording: &Recording, is_kept: bool) -> Result<Saves> {
    match &recording.record {
        None if is_kept && !recording.no_record => Ok(Saves::among_recent_games()),
        file => Saves::recording_in(file.as_deref()),
    }
}

/// Plays a new duel or melee.
pub fn start(session: &mut Session, game: &NewGame) -> Result<()> {
    if game.options.ships.is_some() {
        let ships = session.the_match.setup.fleet.len();
        session.console.say(ships_read(ships, ships))?;
    }
    play_group(session)
}

pub fn assist(console: &mut Console, options: &GameOptions, recording: &Recording) -> Result<()> {
    let (rules, fleet) = options.rules_and_fleet(Mode::Duel)?;
    let paper = PaperGame::new(rules, fleet, options.seed()?);
    let mut saves = new_saves(recording, console.is_interactive())?;
    play::assist(console, paper, &mut saves)
}
