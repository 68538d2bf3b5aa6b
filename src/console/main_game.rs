//! The main game: one person against the computer.

use anyhow::Result;

use super::placing::{Roster, ask_fleet, place_fleet};
use super::{Console, Options, Session};
use crate::ai::Level;
use crate::formats::fleet_file::Entry;
use crate::formats::{Entrant, Role, Setup};
use crate::game::Rules;
use crate::support::{Seeds, name_of};

/// `listed` holds the ships from `--ships`, if that was given.
pub fn play_computer(
    console: &mut Console,
    options: Options,
    rules: Rules,
    seeds: Seeds,
    level: Level,
    listed: Option<Vec<Entry>>,
) -> Result<()> {
    let level_name = name_of(level);
    console.say(format_args!(
        "Battleship: you against the computer ({level_name}). Type help at any prompt."
    ))?;

    // Set up: how many ships, or which file?
    let roster = match listed {
        Some(entries) => Roster::listed(entries),
        None => ask_fleet(console, rules)?,
    };

    // Place: each ship becomes a node of your list. The computer then gets the same ships.
    let yours = place_fleet(console, "Your ships", rules, roster, seeds.layout(0))?;
    let entrants = [("You", Role::You), ("Computer", Role::Computer(level))];
    let entrants =
        entrants.map(|(name, role)| Entrant { name: Some(name.into()), role, command: None });
    let setup = Setup { rules, fleet: yours.fleet(), seeds, entrants: entrants.into() };
    let mut session = Session::new(console, &setup, options)?;
    let computers = session.referee.place(1, Some(&yours.layout()))?;
    let mut game = session.referee.start(vec![yours, computers])?;

    // Take turns, and end.
    session.take_turns(&mut game)?;
    session.show_ending(&game)
}
