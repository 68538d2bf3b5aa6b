//! Many games between programs, with statistics. Start with `runner.rs`, which plays them.
//! `table.rs`, `csv.rs`, `json.rs` and `gradescope.rs` each write the results in one format.

pub mod csv;
pub mod gradescope;
pub mod json;
mod records;
mod run;
mod runner;
mod standing;
pub mod table;

pub use records::record_text;
pub use run::{Results, run};
pub use runner::{Outcome, Runner, seating};
pub use standing::{FailureCount, Standing};

use std::path::PathBuf;

use crate::bot::{Fault, Limits};
use crate::formats::Rule;
use crate::game::{Mode, Rules, ShipType};
use crate::layout::Style;
use crate::setup::Entrant;
use crate::support::{Seeds, name_of, printable, shell_command};

/// Everything that decides a run.
#[derive(Clone)]
pub struct Arena {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    /// Where the fleet came from, for the command that replays a game.
    pub fleet_options: Vec<String>,
    /// How layouts are dealt. `None` lets the players place their own.
    pub layout: Option<Style>,
    pub entrants: Vec<Entrant>,
    pub seed: u64,
    pub first: u64,
    pub games: u64,
    /// The games in a match, if they are played in matches. `games` is then a whole number of them,
    /// and `first` begins one.
    pub match_length: Option<usize>,
    pub jobs: usize,
    pub limits: Limits,
    /// A new process for each game.
    pub fresh: bool,
    /// The folder to keep every game in.
    pub records: Option<PathBuf>,
}

impl Arena {
    /// Each player's given name, or else its SPEC, numbered if that repeats.
    pub fn names(&self) -> Vec<String> {
        let mut taken: Vec<String> =
            self.entrants.iter().filter_map(|entrant| entrant.name.clone()).collect();
        let mut name_of = |entrant: &Entrant| {
            entrant.name.clone().unwrap_or_else(|| {
                let mut name = entrant.to_string();
                let mut copy = 1;
                while taken.contains(&name) {
                    copy += 1;
                    name = format!("{entrant} #{copy}");
                }
                taken.push(name.clone());
                name
            })
        };
        self.entrants.iter().map(&mut name_of).collect()
    }

    /// The names, safe for a terminal.
    pub fn shown_names(&self) -> Vec<String> {
        self.names().iter().map(|name| printable(name)).collect()
    }

    /// The groups that each play every game number: single players, pairs, or everyone.
    fn line_ups(&self) -> Vec<Vec<usize>> {
        let count = self.entrants.len();
        match self.rules.mode() {
            Mode::Solo => (0..count).map(|player| vec![player]).collect(),
            Mode::Duel => (0..count)
                .flat_map(|one| (one + 1..count).map(move |other| vec![one, other]))
                .collect(),
            Mode::Melee => vec![(0..count).collect()],
        }
    }

    /// How many games a line-up plays before the next one has its turn.
    pub fn games_a_match(&self) -> u64 {
        self.match_length.unwrap_or(1) as u64
    }

    /// The seed for a line-up's games. In a round robin each pairing has its own, or a bot could
    /// remember which layout followed which `seed` line.
    fn seed_of(&self, line_up: &[usize]) -> u64 {
        match *line_up {
            [one, other] if self.entrants.len() > 2 => Seeds::pairing(self.seed, one, other),
            _ => self.seed,
        }
    }

    /// The games that each player is to play.
    fn games_each(&self) -> u64 {
        let rivals = if self.rules.mode() == Mode::Duel { self.entrants.len() - 1 } else { 1 };
        self.games.saturating_mul(rivals as u64)
    }

    /// The command that brings a fault about again: its game, with whatever led up to it.
    fn replay_command(&self, game: u64, line_up: &[usize], fault: &Fault) -> String {
        let (first, games) = match self.match_length.map(|length| length as u64) {
            Some(length) => (game - (game - self.first) % length, length),
            None if fault.after_a_game => (game.saturating_sub(1), 2),
            None => (game, 1),
        };
        self.command(first, games, line_up)
    }

    /// The command that plays some of a line-up's games again.
    pub fn command(&self, first: u64, games: u64, line_up: &[usize]) -> String {
        let [move_time, start_time] =
            [self.limits.move_time, self.limits.start_time].map(|time| time.as_secs_f64());
        let options = format!(
            "arena --seed {} --first {first} --games {games} --jobs 1 --move-time {move_time} --start-time {start_time}",
            self.seed_of(line_up)
        );
        let mut arguments: Vec<String> = options.split(' ').map(str::to_string).collect();
        arguments.extend(Rule::list(self.rules).into_iter().map(Rule::option));
        arguments.extend(self.match_length.map(|length| format!("--match={length}")));
        arguments.extend(self.fresh.then(|| "--fresh".to_string()));
        arguments.extend(self.layout.map(|style| format!("--layout={}", name_of(style))));
        arguments.extend(self.fleet_options.iter().cloned());
        arguments
            .extend(line_up.iter().map(|&player| format!("--player={}", self.entrants[player])));
        shell_command(&arguments)
    }
}
