//! An outside bot as a player: what it is told and asked in the course of a game.

use anyhow::Result;

use super::{Bot, Cause, Fault};
use crate::formats::protocol::{self, Message, parse_board, parse_layout};
use crate::game::{Board, Coord, Game, Move, Position, parse_shots, squares_of};
use crate::setup::Setup;

impl Bot {
    /// Describes a new game to the bot, which has `seat` in it.
    pub fn begin_game(&mut self, setup: &Setup, seat: usize) -> Result<()> {
        self.start(setup.rules)?;
        protocol::opening(setup, seat).iter().for_each(|message| self.tell(message));
        Ok(())
    }

    pub fn ask_for_board(&mut self, setup: &Setup) -> Result<Board, Fault> {
        self.ask(&Message::Place, |answer| parse_board(answer, setup).map_err(Cause::IllegalLayout))
    }

    /// Tells it where its ships lie, when it has not placed them itself.
    pub fn tell_layout(&mut self, seat: usize, layout: Vec<Position>) {
        self.tell(&Message::Fleet { player: seat, layout });
    }

    pub fn ask_for_shots(&mut self, game: &Game, seat: usize) -> Result<Vec<Coord>, Fault> {
        self.ask(&protocol::fire(game.rules(), game.shots_due()), |answer| {
            game.history().legal_shots(seat, answer).map_err(Cause::IllegalShot)
        })
    }

    /// Tells it of the game's latest `moves`, and of the end if they have brought it.
    pub fn tell_moves(&mut self, game: &Game, moves: &[Move]) {
        protocol::reports(moves, game.rules()).for_each(|line| self.tell(&line));
        if let Some(ending) = protocol::ending(game) {
            let with_ships = game.history().seats().filter(|&seat| game.board(seat).has_ships());
            with_ships.for_each(|seat| self.tell(&protocol::fleet(game, seat)));
            self.tell(&ending);
            self.flush();
        }
    }

    /// Brings it up to date with a game that is being resumed. It is asked its old questions
    /// again, so that its random numbers end up where they were. If it answers differently, it is
    /// started afresh and only told what happened.
    pub fn replay_game(&mut self, setup: &Setup, game: &Game, seat: usize) -> Result<()> {
        let moves = &game.history().moves;
        if moves.contains(&Move::Forfeit { by: seat }) {
            // Its process was ended when it forfeited, and the next game must see a new one.
            self.retire();
        } else if self.ask_again(game, seat).is_ok() {
            self.tell_moves(game, &[]);
        } else {
            self.begin_game(setup, seat)?;
            self.tell(&protocol::fleet(game, seat));
            self.tell_moves(game, moves);
        }
        Ok(())
    }

    /// Plays the game through with the bot. Fails at the first answer that is not as recorded.
    fn ask_again(&mut self, game: &Game, seat: usize) -> Result<(), Fault> {
        let rules = game.rules();
        let layout = Ok(game.board(seat).layout());
        let as_before = |same: bool| if same { Ok(()) } else { Err(Cause::GivenUp) };
        self.ask(&Message::Place, |answer| {
            as_before(parse_layout(answer, rules.size()) == layout)
        })?;
        for salvo in game.history().salvos() {
            if salvo[0].shot().is_some_and(|(by, _)| by == seat) {
                let question = protocol::fire(rules, salvo.len());
                let squares = squares_of(salvo);
                self.ask(&question, |answer| as_before(parse_shots(answer, rules) == Ok(squares)))?;
            }
            protocol::reports(salvo, rules).for_each(|line| self.tell(&line));
        }
        Ok(())
    }
}
