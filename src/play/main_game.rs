//! The main game: one person against the computer. This file is the first assignment.
//! `docs/examples/whole_game.rs` is the same game with nothing else around it.

use anyhow::Result;

use super::Table;
use super::group_game::finish_match;
use crate::console::placing::{Placer, Roster, ask_fleet, listed_fleet};
use crate::console::{Choice, ShotPrompt};
use crate::formats::fleet_file::Entry;
use crate::game::{ShipType, State};

/// The two seats. You fire first.
const YOU: usize = 0;
const COMPUTER: usize = 1;

/// What the command line says about the fleet.
pub enum Ships {
    ToBeAsked,
    FromFile(Vec<Entry>),
    Preset(Vec<ShipType>),
}

/// Plays one game against the computer, and then any later games of the match.
pub fn play_computer(table: &mut Table, ships: Ships) -> Result<()> {
    let setup = table.the_match.setup();
    let level = setup.role(COMPUTER);
    let greeting =
        format!("Battleship: you against the computer ({level}). Type help at any prompt.");
    table.session.say(greeting)?;
    table.session.explain(setup.rules)?;

    // 1. How many ships, or which file?
    let roster = match ships {
        Ships::ToBeAsked => ask_fleet(table.session, setup.rules)?,
        Ships::FromFile(entries) => listed_fleet(table.session, entries)?,
        Ships::Preset(fleet) => Roster::unplaced(&fleet),
    };

    // 2. You place your ships, and the computer places the same ones.
    let mut placer = Placer::new(setup, YOU, roster);
    place_both_fleets(table, &mut placer)?;

    // 3. You take turns, until one fleet has sunk. A turn is one square, unless you play Salvo.
    while let State::Turn(seat) = table.the_match.game().state() {
        let choice = if seat == YOU {
            ask_your_shot(table)?
        } else {
            Choice::Fire(table.the_match.computer_shots()?)
        };
        match choice {
            Choice::Fire(squares) => table.the_match.fire(&squares)?,
            Choice::Resign => table.the_match.resign()?,
            Choice::Undo(undo) => {
                // Nobody has fired yet, so you may still go back to step 2.
                placer.reopen(table.session, table.the_match.game().board(YOU), undo)?;
                place_both_fleets(table, &mut placer)?;
                continue;
            }
        }
        table.after_move()?;
    }

    // 4. The result, and where the computer's ships were.
    finish_match(table)
}

/// Each ship becomes one node of its owner's linked list.
fn place_both_fleets(table: &mut Table, placer: &mut Placer) -> Result<()> {
    table.session.seat_people(&[YOU], Some(YOU));
    let yours = placer.place_fleet(table.session)?;
    table.the_match.change_fleet(yours.fleet());
    // The computer's board is left for it to fill.
    table.the_match.start_game(vec![Some(yours), None])?;
    table.show_start()
}

fn ask_your_shot(table: &mut Table) -> Result<Choice> {
    let revealed = table.revealed();
    let the_match = &table.the_match;
    ShotPrompt::new(table.session, the_match.setup(), the_match.game(), YOU, &revealed).ask()
}
