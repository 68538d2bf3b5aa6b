//! Checks what `duel`, `melee` and `arena` have in common: the fleet, the seed and the players.

use anyhow::Result;

use super::args::GameOptions;
use super::usage;
use crate::formats::fleet_file::{Entry, Purpose, fleet_in};
use crate::game::{BATTLESHIP_SIZE, MAX_PLAYERS, Mode, Rules, ShipType};
use crate::setup::{Entrant, Setup};
use crate::storage::{check_playable, load_fleet};
use crate::support::{fresh_seed, shown, warn};

impl GameOptions {
    pub fn seed(&self) -> Result<u64> {
        self.seed.map_or_else(fresh_seed, Ok)
    }

    /// The rules, and the types of ship from the file, the preset or the mode's own fleet.
    pub fn rules_and_fleet(&self, mode: Mode) -> Result<(Rules, Vec<ShipType>)> {
        let rules = self.rules.rules(mode, false)?;
        if rules.is_melee() && rules.size() < BATTLESHIP_SIZE {
            return Err(usage("melee needs --size 7 or more, to hold the 7-ship"));
        }
        let Some(path) = &self.ships else {
            let fleet = self.rules.preset_fleet().unwrap_or(rules.default_fleet());
            return Ok((rules, playable(fleet, rules)?));
        };
        let entries = load_fleet(path, rules, Purpose::TypesOnly)?.entries;
        if entries.iter().any(|entry| entry.bow.is_some()) {
            warn(format_args!(
                "{}: positions are ignored here; only types, sizes and symbols are used",
                shown(path)
            ));
        }
        Ok((rules, fleet_in(&entries)))
    }

    /// The options that give another command the same fleet.
    pub fn fleet_options(&self, rules: Rules) -> Vec<String> {
        match &self.ships {
            Some(path) => vec![format!("--ships={}", path.to_string_lossy())],
            None => self.rules.preset_options(rules),
        }
    }
}

/// Checks that a built-in fleet fits on the grid that the options ask for.
pub fn playable(fleet: Vec<ShipType>, rules: Rules) -> Result<Vec<ShipType>> {
    let entries: Vec<Entry> = fleet.iter().map(Entry::unplaced).collect();
    check_playable(&entries, rules, Purpose::TypesOnly)
        .map_err(|cause| usage(format!("{cause}; give a larger --size, or other --ships")))?;
    Ok(fleet)
}

pub fn check_player_count(mode: Mode, count: usize) -> Result<()> {
    match mode {
        Mode::Solo if count == 0 => Err(usage("name at least one --player")),
        Mode::Duel if count < 2 => Err(usage("a duel needs at least two of --player")),
        Mode::Melee if !(2..=MAX_PLAYERS).contains(&count) => {
            Err(usage(format!("a melee has 2 to 16 players, not {count}")))
        }
        _ => Ok(()),
    }
}

pub fn check_can_be_hosted(setup: &Setup, reveal: bool) -> Result<()> {
    if reveal {
        return Err(usage("--reveal is refused in a game on two computers"));
    }
    if setup.rules.is_melee() || !setup.role(1).is_person() {
        return Err(usage("only a duel whose second player is human can be hosted"));
    }
    if setup.is_you(0) || setup.is_you(1) {
        return Err(usage("on two computers nobody can be called You: give another name"));
    }
    Ok(())
}

pub fn check_names_differ(entrants: &[Entrant]) -> Result<()> {
    let names: Vec<&String> = entrants.iter().filter_map(|entrant| entrant.name.as_ref()).collect();
    match (0..names.len()).find(|&index| names[..index].contains(&names[index])) {
        Some(index) => Err(usage(format!("two players are called {}", names[index]))),
        None => Ok(()),
    }
}
