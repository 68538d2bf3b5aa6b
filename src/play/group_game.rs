//! A game in which anyone may be in any seat: a duel, a melee, a later game of a match, or a game
//! from a record. Unlike in the main game, the fleet is known beforehand.

use anyhow::Result;

use super::table::Table;
use crate::console::placing::{Undo, show_fleet};
use crate::console::render::grid::wrapped_list;
use crate::console::render::lines::{game_number_line, owner, ships_read};
use crate::console::{Choice, People};
use crate::formats::record::Record;
use crate::game::{Board, Game, State};
use crate::setup::Role;

/// Plays a new duel or melee.
pub fn play_group(table: &mut Table, fleet_is_from_file: bool) -> Result<()> {
    if fleet_is_from_file {
        let ships = table.the_match.setup().fleet.len();
        table.session.say(ships_read(ships, ships))?;
    }
    introduce(table)?;
    play_game(table)?;
    finish_match(table)
}

/// Goes on with a recorded game.
pub fn resume(table: &mut Table, record: Record) -> Result<()> {
    replay_record(table, record)?;
    take_turns(table)?;
    finish_match(table)
}

/// Adds one more game to a finished record. The table's match must have room for it.
pub fn rematch(table: &mut Table, record: Record) -> Result<()> {
    replay_record(table, record)?;
    let score = table.the_match.score().text(table.the_match.setup());
    table.session.say(format_args!("A rematch, with the score at {score}."))?;
    play_later_games(table)
}

/// Shows how a game ended, and plays whatever is left of the match.
pub fn finish_match(table: &mut Table) -> Result<()> {
    table.show_result()?;
    play_later_games(table)
}

fn play_later_games(table: &mut Table) -> Result<()> {
    while table.next_game() {
        table.session.say(game_number_line(table.the_match.setup()))?;
        play_game(table)?;
        table.show_result()?;
    }
    Ok(())
}

fn introduce(table: &mut Table) -> Result<()> {
    let setup = table.the_match.setup();
    table.session.explain(setup.rules)?;
    if setup.rules.is_melee() {
        let mut names: Vec<String> =
            setup.entrants.iter().flat_map(|one| one.name.clone()).collect();
        if let [seat] = setup.seats(Role::is_person)[..]
            && table.session.console.is_interactive()
        {
            names[seat] += " (you)";
        }
        table.session.say_all(&wrapped_list("Order of play:", &names, usize::MAX))?;
        table
            .session
            .say("Every shot lands on every grid, yours too. Lose your 7-ship and you are out.")?;
    }
    Ok(())
}

/// Takes everyone through the recorded games, so that they know what they knew then.
fn replay_record(table: &mut Table, record: Record) -> Result<()> {
    introduce(table)?;
    for played in record.earlier() {
        resume_game(table, played.game)?;
        table.next_game();
    }
    resume_game(table, record.last.game)
}

fn resume_game(table: &mut Table, game: Game) -> Result<()> {
    table.the_match.resume_game(game)?;
    for (person, seat) in table.people.iter().zip(0..) {
        if let Some(person) = person {
            person.resume_game(&table.the_match, seat);
        }
    }
    // We cannot know which of them is at the keyboard.
    table.session.people = People::new(&seats_here(table), None);
    Ok(())
}

/// The seats of the people at this keyboard, in the order in which they began the match.
fn seats_here(table: &Table) -> Vec<usize> {
    let mut seats = table.the_match.setup().first_order();
    seats.retain(|&seat| table.people[seat].as_ref().is_some_and(|person| person.is_here()));
    seats
}

/// Plays one game from set-up to its end.
fn play_game(table: &mut Table) -> Result<()> {
    let boards = place_fleets(table)?;
    table.the_match.start_game(boards)?;
    take_turns(table)
}

/// The people place their ships in turn. Returns the board of each seat that has a person in it.
fn place_fleets(table: &mut Table) -> Result<Vec<Option<Board>>> {
    // There is nothing on the screen yet to hide from the first person.
    let here = seats_here(table);
    table.session.people = People::new(&here, here.first().copied());

    let Table { session, saving, the_match, people, .. } = table;
    let setup = the_match.setup();
    for (person, seat) in people.iter().zip(0..) {
        if let Some(person) = person {
            person.begin_game(the_match, seat);
        }
    }
    let mut boards: Vec<Option<Board>> = people.iter().map(|_| None).collect();
    for seat in setup.first_order() {
        let Some(person) = &mut people[seat] else { continue };
        if session.must_hand_over(seat) {
            if let Some(viewer) = session.people.viewer
                && let Some(board) = &boards[viewer]
            {
                show_fleet(&mut session.console, &owner(setup, viewer, "ships"), board)?;
            }
            session.hand_over(setup, seat)?;
        }
        boards[seat] =
            Some(person.place_fleet(session, &mut saving.fleet_files, the_match, seat)?);
    }
    Ok(boards)
}

fn take_turns(table: &mut Table) -> Result<()> {
    table.show_start()?;
    while let State::Turn(seat) = table.the_match.game().state() {
        if table.people[seat].is_none() {
            table.the_match.play_program_turn()?;
            table.after_move()?;
            continue;
        }
        match table.ask_turn(seat)? {
            Choice::Fire(squares) => table.the_match.fire(&squares)?,
            Choice::Resign => table.the_match.resign()?,
            Choice::Undo(undo) => {
                place_again(table, seat, undo)?;
                continue;
            }
        }
        table.after_move()?;
    }
    Ok(())
}

fn place_again(table: &mut Table, seat: usize, undo: Undo) -> Result<()> {
    let Table { session, saving, the_match, people, .. } = table;
    if let Some(person) = &mut people[seat] {
        let board = person.place_again(session, &mut saving.fleet_files, the_match, seat, undo)?;
        the_match.replace_board(seat, board);
    }
    table.show_start()
}
