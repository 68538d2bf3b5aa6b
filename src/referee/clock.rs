//! The time that one seat has spent on its choices.

use std::time::{Duration, Instant};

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
