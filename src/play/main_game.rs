//! The main game: one person against the computer. This file is the first assignment.
//! `docs/examples/whole_game.rs` is the same game with nothing else around it.

use anyhow::{Context, Result};

use super::Session;
use crate::console::Choice;
use crate::console::placing::{Placer, Roster, ask_fleet, listed_fleet};
use crate::formats::fleet_file::Entry;
use crate::game::{Game, Knowledge, ShipType, State};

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
pub fn play_computer(session: &mut Session, ships: Ships) -> Result<()> {
    let (console, setup) = (&mut *session.console, &session.the_match.setup);
    let level = setup.role(COMPUTER);
    console
        .say(format!("Battleship: you against the computer ({level}). Type help at any prompt."))?;
    console.explain(setup.rules)?;

    // 1. How many ships, or which file?
    let roster = match ships {
        Ships::ToBeAsked => ask_fleet(console, setup.rules)?,
        Ships::FromFile(entries) => listed_fleet(console, entries)?,
        Ships::Preset(fleet) => Roster::unplaced(&fleet),
    };

    // 2. You place your ships, and the computer places the same ones.
    let mut placer = Placer::new(setup, YOU, roster);
    let mut game = place_both_fleets(session, &mut placer)?;

    // 3. You take turns, until one fleet has sunk. A turn is one square, unless you play Salvo.
    while let State::Turn(seat) = game.state() {
        let squares = if seat == YOU {
            match session.shot_prompt(&game, YOU).ask()? {
                Choice::Fire(squares) => squares,
                Choice::Undo(undo) => {
                    // Nobody has fired yet, so you may still go back to step 2.
                    placer.reopen(session.console, game.board(YOU), undo)?;
                    game = place_both_fleets(session, &mut placer)?;
                    continue;
                }
            }
        } else {
            // The computer is given what the rules let it know, and never your board.
            let computer = session.the_match.seats[COMPUTER].computer().context("no opponent")?;
            computer.choose_salvo(&Knowledge::of(&game, COMPUTER), game.shots_due())
        };
        game.shoot_salvo(seat, &squares)?;
        session.after_move(&game)?;
    }

    // 4. The result, and where the computer's ships were.
    session.finish(game)
}

/// Each ship becomes one node of its owner's linked list.
fn place_both_fleets(session: &mut Session, placer: &mut Placer) -> Result<Game> {
    let yours = placer.place_fleet(session.console, &mut session.saves)?;

    let the_match = &mut session.the_match;
    the_match.change_fleet(yours.fleet());
    the_match.begin_game()?;
    let computers = the_match.place(COMPUTER, Some(&yours.layout()))?;

    let game = the_match.start(vec![yours, computers])?;
    session.show_start(&game)?;
    Ok(game)
}
