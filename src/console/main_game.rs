//! The main game: one person against the computer.

use anyhow::Result;

use super::matches::finish;
use super::placing::{Placer, Roster, ask_fleet, listed_fleet};
use super::{Console, Options, Session, Stop};
use crate::ai::Level;
use crate::formats::fleet_file::Entry;
use crate::game::{Rules, ShipType};
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::support::{Seeds, name_of};

/// What the command line says about the fleet.
pub enum Ships {
    ToBeAsked,
    Listed(Vec<Entry>),
    Preset(Vec<ShipType>),
}

/// `game_number` is given for a match.
pub fn play_computer(
    console: &mut Console,
    options: &mut Options,
    rules: Rules,
    seeds: Seeds,
    level: Level,
    game_number: Option<GameNumber>,
    ships: Ships,
) -> Result<()> {
    let level_name = name_of(level);
    console.say(format_args!(
        "Battleship: you against the computer ({level_name}). Type help at any prompt."
    ))?;
    console.explain(rules)?;

    // Set up: how many ships, or which file?
    let roster = match ships {
        Ships::ToBeAsked => ask_fleet(console, rules)?,
        Ships::Listed(entries) => listed_fleet(console, entries)?,
        Ships::Preset(fleet) => Roster::unplaced(&fleet),
    };
    let mut placer = Placer::new("Your ships".into(), rules, roster, seeds.layout(0));
    loop {
        // Place: each ship becomes a node of your list. The computer then gets the same ships.
        let yours = placer.place_fleet(console)?;
        let setup =
            Setup { rules, fleet: yours.fleet(), seeds, entrants: you_and(level), game_number };
        let mut session = Session::new(console, &setup, options)?;
        let computers = session.referee.place(1, Some(&yours.layout()))?;
        let mut game = session.referee.start(vec![yours, computers])?;

        // Take turns, and end. Before the first shot you may still go back.
        match session.take_turns(&mut game)? {
            Stop::GameOver => return finish(&mut session, game),
            Stop::Undo(seat, undo) => placer.reopen(console, game.board(seat), undo)?,
        }
    }
}

fn you_and(level: Level) -> Vec<Entrant> {
    let entrant = |name: &str, role| Entrant { name: Some(name.into()), role, command: None };
    vec![entrant("You", Role::You), entrant("Computer", Role::Computer(level))]
}
