//! The main game: one person against the computer. This file is the first assignment.
//! `docs/examples/whole_game.rs` is the same game with nothing else around it.

use anyhow::Result;

use super::group_game::finish_match;
use super::saving::Saving;
use super::table::Table;
use crate::ai::Level;
use crate::bot::Limits;
use crate::console::placing::{Placer, Roster, Undo, ask_fleet, listed_fleet};
use crate::console::{Choice, People, Session};
use crate::formats::fleet_file::Entry;
use crate::game::{Rules, ShipType, State};
use crate::referee::Match;
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::support::{Seeds, name_of};

/// Your seat. You fire first.
const YOU: usize = 0;

/// What the command line says about the game.
pub struct MainGame {
    pub rules: Rules,
    pub seeds: Seeds,
    pub level: Level,
    /// `None` unless it is the first game of a match.
    pub game_number: Option<GameNumber>,
    /// True to show the computer's ships.
    pub reveal: bool,
}

/// What the command line says about the fleet.
pub enum Ships {
    ToBeAsked,
    FromFile(Vec<Entry>),
    Preset(Vec<ShipType>),
}

/// Plays one game against the computer, and then any later games of the match.
pub fn play_computer(
    session: &mut Session,
    saving: &mut Saving,
    game: &MainGame,
    ships: Ships,
) -> Result<()> {
    let level = name_of(game.level);
    session
        .say(format!("Battleship: you against the computer ({level}). Type help at any prompt."))?;
    session.explain(game.rules)?;

    // 1. How many ships, or which file?
    let roster = match ships {
        Ships::ToBeAsked => ask_fleet(session, game.rules)?,
        Ships::FromFile(entries) => listed_fleet(session, entries)?,
        Ships::Preset(fleet) => Roster::unplaced(&fleet),
    };
    let mut placer = Placer::new("Your ships".into(), game.rules, game.seeds.layout(YOU), roster);
    loop {
        // 2. You place your ships, and each becomes a node of your list. The computer places the same.
        let yours = placer.place_fleet(session, &mut saving.fleet_files)?;
        let mut table = table_for(session, saving, game, yours.fleet());
        table.the_match.start_game(vec![Some(yours), None])?;

        // 3. You take turns. Until the first shot, you may still go back to step 2.
        match take_turns(&mut table)? {
            Some(undo) => placer.reopen(table.session, table.the_match.game().board(YOU), undo)?,
            // 4. The result, and where the computer's ships were.
            None => return finish_match(&mut table),
        }
    }
}

/// Plays until one fleet has sunk, or you type `undo`. A turn is one square, unless you play Salvo.
fn take_turns(table: &mut Table) -> Result<Option<Undo>> {
    table.show_start()?;
    while let State::Turn(seat) = table.the_match.game().state() {
        let choice = if seat == YOU {
            table.ask_turn(YOU)?
        } else {
            Choice::Fire(table.the_match.computer_shots()?)
        };
        match choice {
            Choice::Fire(squares) => table.the_match.fire(&squares)?,
            Choice::Resign => table.the_match.resign()?,
            Choice::Undo(undo) => return Ok(Some(undo)),
        }
        table.after_move()?;
    }
    Ok(None)
}

/// Seats you and the computer, now that the fleet is known.
fn table_for<'a>(
    session: &'a mut Session,
    saving: &'a mut Saving,
    game: &MainGame,
    fleet: Vec<ShipType>,
) -> Table<'a> {
    let MainGame { rules, seeds, level, game_number, reveal } = *game;
    let entrant = |name: &str, role| Entrant { name: Some(name.into()), role, command: None };
    let entrants = vec![entrant("You", Role::Human), entrant("Computer", Role::Computer(level))];
    let the_match =
        Match::new(Setup { rules, fleet, seeds, entrants, game_number }, Limits::default());
    session.people = People::new(&[YOU], Some(YOU));
    Table::new(session, saving, the_match, reveal, String::new())
}
