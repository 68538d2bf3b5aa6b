//! A game in which anyone may be in any seat: a duel, a melee, a later game of a match, or a game
//! from a record. Unlike in the main game, the fleet is known beforehand.

use anyhow::Result;

use super::Table;
use crate::console::Choice;
use crate::console::placing::show_fleet;
use crate::console::render::grid::wrapped_list;
use crate::console::render::lines::{game_number_line, owner, ships_read};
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
            && table.session.console().is_interactive()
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
    for (person, seat) in table.people.iter_mut().zip(0..) {
        if let Some(person) = person {
            person.resume_game(&table.the_match, seat);
        }
    }
    // We cannot know which of them is at the keyboard.
    table.session.seat_people(&seats_here(table), None);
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
    table.session.seat_people(&here, here.first().copied());

    let Table { session, the_match, people, .. } = table;
    let setup = the_match.setup();
    for (person, seat) in people.iter_mut().zip(0..) {
        if let Some(person) = person {
            person.begin_game(the_match, seat);
        }
    }
    let mut boards: Vec<Option<Board>> = people.iter().map(|_| None).collect();
    for seat in setup.first_order() {
        let Some(person) = &mut people[seat] else { continue };
        if session.must_hand_over(seat) {
            if let Some(viewer) = session.viewer()
                && let Some(board) = &boards[viewer]
            {
                show_fleet(session.console(), &owner(setup, viewer, "ships"), board)?;
            }
            session.hand_over(seat, setup.name(seat))?;
        }
        boards[seat] = Some(person.place_fleet(session, the_match, seat)?);
    }
    Ok(boards)
}

fn take_turns(table: &mut Table) -> Result<()> {
    let revealed = table.revealed();
    table.show_start()?;
    while let State::Turn(seat) = table.the_match.game().state() {
        let Table { session, the_match, people, .. } = table;
        let Some(person) = &mut people[seat] else {
            the_match.play_program_turn()?;
            table.after_move()?;
            continue;
        };
        match person.choose(session, the_match, seat, &revealed)? {
            Choice::Fire(squares) => {
                the_match.fire(&squares)?;
                table.after_move()?;
            }
            Choice::Resign => {
                the_match.resign()?;
                table.after_move()?;
            }
            Choice::Undo(undo) => {
                let board = person.place_again(session, the_match, seat, undo)?;
                the_match.replace_board(seat, board);
                table.show_start()?;
            }
        }
    }
    Ok(())
}
