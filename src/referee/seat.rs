//! One place at the table: who makes the choices there, and how they have done in this game.

use std::time::{Duration, Instant};

use crate::ai::Computer;
use crate::bot::{Bot, Fault, Limits};
use crate::game::Position;
use crate::setup::{Entrant, Role};
use crate::support::Launch;

/// Who places the ships and names the shots.
pub enum Chooser {
    /// A person, here or at another computer, whose answers the caller brings.
    Caller,
    Computer(Box<Computer>),
    Bot(Box<Bot>),
    /// The target of a solo game, or a bot that is not there to play.
    Nobody,
}

pub struct Seat {
    pub chooser: Chooser,
    pub clock: Clock,
    /// Why the bot in this seat has forfeited the present game, if it has.
    pub fault: Option<Fault>,
    /// Where a person's ships lay in the last game that was finished.
    pub last_layout: Option<Vec<Position>>,
}

impl Seat {
    /// A bot's process is not started until a game begins.
    pub fn new(entrant: &Entrant, limits: Limits) -> Seat {
        let chooser = match (entrant.role, entrant.command.clone()) {
            (Role::Human, _) => Chooser::Caller,
            (Role::Computer(level), _) => Chooser::Computer(Box::new(Computer::new(level, 0))),
            (Role::Bot, Some(script)) => {
                Chooser::Bot(Box::new(Bot::new(Launch { script, folder: None }, limits)))
            }
            (Role::Bot | Role::Nobody, _) => Chooser::Nobody,
        };
        Seat { chooser, clock: Clock::default(), fault: None, last_layout: None }
    }
}

/// The time that a program has spent on its choices.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    pub total: Duration,
    pub worst_move: Duration,
}

impl Clock {
    pub fn add(&mut self, other: Clock) {
        self.total += other.total;
        self.worst_move = self.worst_move.max(other.worst_move);
    }

    pub fn add_move(&mut self, started: Instant) {
        let time = started.elapsed();
        self.add(Clock { total: time, worst_move: time });
    }
}
