//! The options of the commands that play many games.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::args::{GameOptions, Matches, Players, Timing, positive, seconds};
use super::usage;
use crate::arena::Arena;
use crate::bot::{Limits, START_TIME};
use crate::game::Mode;
use crate::layout::Style;
use crate::setup::{Entrant, Role};
use crate::support::warn;

/// A bot could try every seed below this until one gave its own `seed` line, and would then know
/// every layout.
const SHORT_SEEDS: u64 = 1_000_000_000_000;

#[derive(Args)]
pub struct ArenaArgs {
    #[command(flatten)]
    pub players: Players,
    /// solo, duel (round robin) or melee
    #[arg(long, default_value = "solo", hide_possible_values = true)]
    pub mode: Mode,
    /// table, csv, json or gradescope
    #[arg(long, hide_possible_values = true, default_value = "table")]
    pub format: Format,
    /// Exit 1 if a player averages more than N shots
    #[arg(long, value_name = "N", value_parser = positive)]
    pub max_mean: Option<f64>,
    /// Keep each game, and the bots' stderr, in DIR
    #[arg(long, value_name = "DIR")]
    pub records: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunArgs,
}

/// Written out here, so that the rules need know nothing of the command line.
impl ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Mode] {
        &[Mode::Solo, Mode::Duel, Mode::Melee]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Csv,
    Json,
    Gradescope,
}

#[derive(Args)]
pub struct RunArgs {
    /// Games a player, or in duel a pair
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    /// The number of the first game
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=u64::MAX / 2))]
    first: u64,
    #[command(flatten)]
    matches: Matches,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Deal: uniform, people, edge, apart, cluster
    #[arg(long, value_name = "STYLE", hide_possible_values = true)]
    layout: Option<Style>,
    /// End the run after this long, with results so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub total_time: Option<Duration>,
    /// A bot's extra time to start [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    start_time: Option<Duration>,
    /// Start a new process for each game
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    pub options: GameOptions,
}

impl RunArgs {
    /// The run that these options describe, with no deadline yet.
    pub fn arena(&self, mode: Mode, entrants: Vec<Entrant>, timing: &Timing) -> Result<Arena> {
        check_whole_matches(self, mode)?;
        let (rules, fleet) = self.options.rules_and_fleet(mode)?;
        if self.layout == Some(Style::Cluster) && !rules.touching() {
            return Err(usage("--layout cluster needs ships that may touch"));
        }
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self.jobs.map_or(cores, usize::from);
        if jobs > cores && entrants.iter().any(|entrant| entrant.role == Role::Bot) {
            warn(format_args!(
                "Warning: with --jobs {jobs} and only {cores} to run at once, sound bots may time out."
            ));
        }
        Ok(Arena {
            rules,
            fleet,
            fleet_options: self.options.fleet_options(rules),
            layout: self.layout.or((!rules.takes_turns()).then_some(Style::Uniform)),
            entrants,
            seed: self.options.seed()?,
            first: self.first,
            games: self.games,
            match_length: self.matches.length(),
            jobs,
            limits: Limits { start_time: self.start_time.unwrap_or(START_TIME), ..timing.limits() },
            fresh: self.fresh,
            records: None,
        })
    }

    pub fn warn_of_a_short_seed(&self) {
        if self.options.seed.is_some_and(|seed| seed < SHORT_SEEDS) {
            warn(
                "Warning: a bot can work out so short a seed, and then every layout. Leave out --seed, or give 15 random digits.",
            );
        }
    }
}

fn check_whole_matches(args: &RunArgs, mode: Mode) -> Result<()> {
    let Some(length) = args.matches.length().map(|length| length as u64) else { return Ok(()) };
    if mode == Mode::Melee {
        Err(usage("--match is for two players: use --mode solo or duel"))
    } else if !args.games.is_multiple_of(length) {
        Err(usage(format!("--games {} is not a whole number of matches of {length}", args.games)))
    } else if args.first % length != 1 % length {
        let second = length + 1;
        let third = 2 * length + 1;
        Err(usage(format!(
            "--first must begin a match of {length}: 1, {second}, {third} and so on"
        )))
    } else {
        Ok(())
    }
}
