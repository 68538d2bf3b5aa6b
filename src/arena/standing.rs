//! One player's totals. They take the same memory after ten games or ten million.

use super::Outcome;
use crate::referee::Clock;

/// The half-width of a 95% interval, in standard errors.
const Z: f64 = 1.96;

#[derive(Clone, Default)]
pub struct Standing {
    pub games: u64,
    /// A draw is one win, split equally.
    pub wins: f64,
    pub forfeits: u64,
    pub clock: Clock,
    /// How many games took each number of shots. Walkovers are left out.
    pub histogram: Vec<u64>,
    /// The report of its first forfeit, and the command that replays it, which holds the seed.
    pub first_forfeit: Option<(String, String)>,
    pub given_up: bool,
}

impl Standing {
    pub fn add(&mut self, outcome: &Outcome) {
        self.games += 1;
        self.wins += outcome.win;
        self.forfeits += u64::from(outcome.fault.is_some());
        self.clock.add(outcome.clock);
        if !outcome.walkover {
            self.count_shots(outcome.shots, 1);
        }
    }

    /// This standing as it counts for a grade: each game short of `planned` is a forfeit. Otherwise
    /// a bot could stall after one lucky game.
    pub fn with_unplayed(&self, planned: u64, area: usize) -> Standing {
        let mut whole = self.clone();
        let unplayed = planned.saturating_sub(self.games);
        whole.games = self.games + unplayed;
        whole.forfeits = self.forfeits + unplayed;
        whole.count_shots(area, unplayed);
        whole
    }

    /// The games that the figures for shots are from.
    pub fn shot_games(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The half-width of the 95% interval around the difference of two players' means.
    pub fn margin_against(&self, other: &Standing) -> f64 {
        (self.ci95() * self.ci95() + other.ci95() * other.ci95()).sqrt()
    }

    /// Like every figure below, this is NaN before the first game.
    pub fn mean_shots(&self) -> f64 {
        self.sum_over_games(|shots| shots) / self.shot_games() as f64
    }

    /// The half-width of the 95% interval around the mean.
    pub fn ci95(&self) -> f64 {
        let mean = self.mean_shots();
        let games = self.shot_games() as f64;
        let variance =
            self.sum_over_games(|shots| (shots - mean) * (shots - mean)) / (games - 1.0).max(1.0);
        Z * (variance / games).sqrt()
    }

    /// The fewest shots that were enough for `percent` of the games.
    pub fn percentile(&self, percent: u64) -> usize {
        let mut games = 0;
        let all = u128::from(self.shot_games());
        let reached = |count: &u64| {
            games += u128::from(*count);
            games * 100 >= all * u128::from(percent)
        };
        self.histogram.iter().position(reached).unwrap_or(0)
    }

    pub fn win_share(&self) -> f64 {
        self.wins / self.games as f64
    }

    /// Wilson's 95% interval, which stays honest near 0% and 100%.
    pub fn win_interval(&self) -> (f64, f64) {
        let share = self.win_share();
        let games = self.games as f64;
        let pull = Z * Z / games;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = Z * ((share * (1.0 - share) + pull / 4.0) / games).sqrt() / (1.0 + pull);
        ((centre - reach).clamp(0.0, 1.0), (centre + reach).clamp(0.0, 1.0))
    }

    pub fn ms_per_game(&self) -> f64 {
        self.clock.total.as_secs_f64() * 1e3 / self.games as f64
    }

    pub fn worst_move_ms(&self) -> f64 {
        self.clock.worst_move.as_secs_f64() * 1e3
    }

    fn count_shots(&mut self, shots: usize, games: u64) {
        self.histogram.resize(self.histogram.len().max(shots + 1), 0);
        self.histogram[shots] += games;
    }

    fn sum_over_games(&self, value: impl Fn(f64) -> f64) -> f64 {
        self.histogram
            .iter()
            .enumerate()
            .map(|(shots, &games)| value(shots as f64) * games as f64)
            .sum()
    }
}

/// Decides when a bot has failed so often that playing on would only hold up everyone else.
#[derive(Clone, Default)]
pub struct FailureCount {
    finished: u64,
    time_outs: u64,
    forfeits_in_a_row: u64,
}

impl FailureCount {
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
