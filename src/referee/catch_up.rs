//! Brings the bots up to date with a game that is being resumed.

use anyhow::Result;

use super::{Referee, greet, tell_any_ending, tell_moves};
use crate::bot::{Bot, Cause, Fault};
use crate::formats::protocol::{self, Message, parse_layout};
use crate::game::{Game, History, Move, squares_of};

impl Referee {
    /// Each bot is asked its old questions again, so that its random numbers end up where they
    /// were. One that answers differently is started afresh, and only told what happened.
    pub fn catch_up(&mut self, game: &Game) -> Result<()> {
        let History { rules, moves, .. } = game.history();
        for (seat, bot) in self.bots.iter_mut().enumerate() {
            let Some(bot) = bot else { continue };
            if moves.contains(&Move::Forfeit { by: seat }) {
                bot.retire(); // Its process ended then, too.
                continue;
            }
            if ask_again(bot, game, seat).is_err() {
                greet(bot, &self.setup, seat)?;
                bot.tell(&protocol::fleet(game, seat));
                tell_moves(bot, moves, *rules);
            }
            tell_any_ending(bot, game);
        }
        Ok(())
    }
}

fn ask_again(bot: &mut Bot, game: &Game, seat: usize) -> Result<(), Fault> {
    let rules = game.rules();
    let as_before = |same: bool| same.then_some(()).ok_or(Cause::GivenUp);
    let layout = Ok(game.board(seat).layout());
    bot.ask(&Message::Place, |answer| as_before(parse_layout(answer, rules.size()) == layout))?;
    for salvo in game.history().salvos() {
        if salvo[0].shot().is_some_and(|(by, _)| by == seat) {
            let (question, squares) = (protocol::fire(rules, salvo.len()), Ok(squares_of(salvo)));
            bot.ask(&question, |answer| {
                as_before(protocol::parse_shots(answer, rules) == squares)
            })?;
        }
        tell_moves(bot, salvo, rules);
    }
    Ok(())
}
