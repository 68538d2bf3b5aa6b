//! The time that a bot has left to answer. It runs only while the referee does.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Waiting in slices shows when the referee itself was paused: that slice takes far too long.
const SLICE: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(250);

pub struct Allowance {
    pub left: Duration,
    /// When the whole run must end, paused or not.
    pub stop_at: Option<Instant>,
}

impl Allowance {
    pub fn receive<T>(&mut self, channel: &Receiver<T>) -> Result<T, RecvTimeoutError> {
        loop {
            let started = Instant::now();
            let received = channel.recv_timeout(self.left.min(SLICE));
            // A pause still costs a little, so that every wait ends.
            let charge = if started.elapsed() > PAUSE { SLICE / 50 } else { started.elapsed() };
            self.left = self.left.saturating_sub(charge);
            let is_up =
                self.left.is_zero() || self.stop_at.is_some_and(|end| Instant::now() >= end);
            if is_up || !matches!(received, Err(RecvTimeoutError::Timeout)) {
                return received;
            }
        }
    }
}
