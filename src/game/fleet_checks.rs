//! Which ships and fleets the rules allow.

use super::{BATTLESHIP_SIZE, Error, MAX_SHIPS, Rules, ShipType, sizes};
use crate::support::is_control;

const MAX_NAME_CHARS: usize = 40;

/// Checks the name of a ship or a player.
pub fn check_name(name: &str) -> Result<(), Error> {
    let too_long = name.chars().count() > MAX_NAME_CHARS;
    if name.trim().is_empty() || too_long || name.chars().any(is_control) {
        return Err(Error::BadName);
    }
    Ok(())
}

pub fn check_size(size: usize, rules: Rules) -> Result<(), Error> {
    if size == 0 || size > rules.size() {
        return Err(Error::ShipSize { longest: rules.size() });
    }
    Ok(())
}

/// Refuses ships that no search could fit on the grid.
pub fn check_area(sizes: &[usize], rules: Rules) -> Result<(), String> {
    let size = rules.size();
    let area = rules.area();
    let squares = sizes.iter().sum::<usize>();
    if !rules.touching() && spare_squares(sizes, rules).is_none() {
        return Err(format!("the fleet cannot fit on a {size}x{size} grid without ships touching"));
    }
    if squares > area {
        return Err(format!(
            "the fleet's {squares} squares cannot fit in the {area} of a {size}x{size} grid"
        ));
    }
    Ok(())
}

/// The most squares that these ships can leave over, or `None` if they need more than there are.
pub fn spare_squares(sizes: &[usize], rules: Rules) -> Option<usize> {
    // If ships may not touch, think of each as also taking the squares to its right and below it.
    // Those may lie just off the grid, so the grid counts as one square wider and taller.
    let gap = if rules.touching() { 0 } else { 1 };
    let needed: usize = sizes.iter().map(|size| (size + gap) * (1 + gap)).sum();
    (rules.size() + gap).pow(2).checked_sub(needed)
}

/// Checks all that can be checked of a fleet without trying to place it.
pub fn check_fleet(fleet: &[ShipType], rules: Rules) -> Result<(), String> {
    if fleet.is_empty() {
        return Err("the fleet has no ships".to_string());
    }
    if fleet.len() > MAX_SHIPS {
        return Err(Error::TooManyShips.to_string());
    }
    for ShipType { name, size, .. } in fleet {
        check_name(name).map_err(|error| error.to_string())?;
        check_size(*size, rules).map_err(|error| format!("{name} has size {size}, but {error}"))?;
        if rules.is_melee() && !(2..=BATTLESHIP_SIZE).contains(size) {
            return Err(format!("{name} has size {size}, but melee ships have sizes 2 to 7"));
        }
    }
    let battleships = fleet.iter().filter(|ship| ship.size == BATTLESHIP_SIZE).count();
    if rules.is_melee() && battleships != 1 {
        return Err(format!(
            "a melee fleet needs exactly one ship of size 7, and this one has {battleships}"
        ));
    }
    check_area(&sizes(fleet), rules)
}
