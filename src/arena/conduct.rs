//! Decides when a bot has failed so often that it would hold up the class.

use super::Outcome;

#[derive(Clone, Default)]
pub struct Conduct {
    finished: u64,
    time_outs: u64,
    forfeits_in_a_row: u64,
}

impl Conduct {
    /// Notes a game. Returns true if the bot should be given up on.
    pub fn note(&mut self, outcome: &Outcome) -> bool {
        match &outcome.fault {
            Some(fault) => {
                self.forfeits_in_a_row += 1;
                self.time_outs += u64::from(fault.cause.is_slow());
            }
            None => (self.finished, self.forfeits_in_a_row) = (self.finished + 1, 0),
        }
        self.forfeits_in_a_row >= 25 || self.time_outs >= 5 + self.finished / 20
    }
}
