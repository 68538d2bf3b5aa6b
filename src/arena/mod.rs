//! Many games between programs, with statistics. Start with `bout.rs`, which plays one.

mod bout;
mod progress;
pub mod report;
mod run;
mod standing;

pub use bout::{Outcome, seating};
pub use run::{Results, run};
pub use standing::Standing;

use crate::bot::Limits;
use crate::formats::{Entrant, Rule};
use crate::game::{Mode, Rules, ShipType};
use crate::layout::Style;
use crate::support::{name_of, printable, shell_command};

/// Everything that decides a run.
#[derive(Clone)]
pub struct Arena {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    /// Where the fleet came from, for the command that replays a game.
    pub fleet_file: Option<String>,
    /// How layouts are dealt. `None` lets the players place their own.
    pub layout: Option<Style>,
    pub entrants: Vec<Entrant>,
    pub seed: u64,
    pub first: u64,
    pub games: u64,
    /// `first` and `games` cover whole matches.
    pub match_length: Option<usize>,
    pub jobs: usize,
    pub limits: Limits,
}

impl Arena {
    /// Each player's given name, or else its SPEC, numbered if that repeats.
    pub fn names(&self) -> Vec<String> {
        let mut taken: Vec<String> =
            self.entrants.iter().filter_map(|entrant| entrant.name.clone()).collect();
        let mut name_of = |entrant: &Entrant| {
            entrant.name.clone().unwrap_or_else(|| {
                let (mut name, mut copy) = (entrant.to_string(), 1);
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

    /// The games that one line-up plays at a stretch.
    fn bout_length(&self) -> u64 {
        self.match_length.unwrap_or(1) as u64
    }

    /// The command that plays one game of this run again, with the rest of its match.
    fn replay_command(&self, game: u64, line_up: &[usize]) -> String {
        let (seed, seconds) = (self.seed, self.limits.move_time.as_secs_f64());
        let games = self.bout_length();
        let first = game - (game - self.first) % games;
        let options =
            format!("arena --seed {seed} --first {first} --games {games} --move-time {seconds}");
        let mut arguments: Vec<String> = options.split(' ').map(str::to_string).collect();
        arguments.extend(Rule::list(self.rules).into_iter().map(Rule::option));
        arguments.extend(self.match_length.map(|length| format!("--match={length}")));
        arguments.extend(self.layout.map(|style| format!("--layout={}", name_of(style))));
        arguments.extend(self.fleet_file.as_ref().map(|file| format!("--ships={file}")));
        arguments
            .extend(line_up.iter().map(|&player| format!("--player={}", self.entrants[player])));
        shell_command(&arguments)
    }
}
