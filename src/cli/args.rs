//! The options that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::rule_args::RuleArgs;
use crate::ai::Level;
use crate::bot::{Limits, START_TIME};
use crate::setup::{Entrant, GameNumber, LONGEST_MATCH};

#[derive(Args)]
pub struct ResumeArgs {
    /// A record [default: the last game]
    pub file: Option<PathBuf>,
    /// Host it, for a second player to join
    #[arg(long, value_name = "ADDR:PORT")]
    pub listen: Option<String>,
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    pub extras: Extras,
}

#[derive(Args)]
pub struct DuelArgs {
    #[command(flatten)]
    pub game: NewGame,
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    pub matches: Matches,
}

#[derive(Args)]
pub struct NewGame {
    #[command(flatten)]
    pub options: GameOptions,
    #[command(flatten)]
    pub extras: Extras,
}

#[derive(Args)]
pub struct GameOptions {
    /// Read the fleet from a file
    #[arg(long, value_name = "FILE")]
    pub ships: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// The same seed and answers give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args, Clone, Copy)]
pub struct Matches {
    /// The games in a match, 1 to 1000
    #[arg(long = "match", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=LONGEST_MATCH as i64))]
    length: Option<u16>,
}

impl Matches {
    pub fn length(self) -> Option<usize> {
        self.length.map(usize::from)
    }

    pub fn first_game(self) -> Option<GameNumber> {
        self.length().map(GameNumber::first)
    }
}

#[derive(Args, Clone)]
pub struct Extras {
    /// Show the computer's ships from the start
    #[arg(long)]
    pub reveal: bool,
    #[command(flatten)]
    pub recording: Recording,
}

#[derive(Args, Clone)]
pub struct Recording {
    /// Save the game in a file after every move
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Do not keep the game for resume and rematch
    #[arg(long, conflicts_with = "record")]
    pub no_record: bool,
}

#[derive(Args, Clone, Copy)]
pub struct Looks {
    /// auto, always or never
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        hide_possible_values = true,
        display_order = 100
    )]
    pub color: Colour,
    /// Draw no grids and no progress bar
    #[arg(long, global = true, display_order = 101)]
    pub quiet: bool,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum Colour {
    Auto,
    Always,
    Never,
}

impl Colour {
    /// Whether to use colour, or `None` to leave that to the terminal.
    pub fn choice(self) -> Option<bool> {
        match self {
            Colour::Auto => None,
            Colour::Always => Some(true),
            Colour::Never => Some(false),
        }
    }
}

#[derive(Args, Default)]
pub struct Players {
    #[arg(
        help = "[NAME=]human, a level, or run:COMMAND",
        long = "player",
        value_name = "SPEC",
        allow_hyphen_values = true
    )]
    pub entrants: Vec<Entrant>,
    #[command(flatten)]
    pub timing: Timing,
    /// Only melee has a `--level`. The others declare it so that it can be refused with advice.
    #[arg(long, hide = true, value_parser = no_level)]
    pub level: Option<Level>,
}

impl Players {
    pub fn new(entrants: Vec<Entrant>, timing: Timing) -> Players {
        Players { entrants, timing, level: None }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct Timing {
    /// An outside bot's time for each answer
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    move_time: Duration,
}

impl Timing {
    pub fn limits(&self) -> Limits {
        Limits { move_time: self.move_time, start_time: START_TIME, stop_at: None }
    }
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&number| number > 0.0 && number <= 1e9)
        .ok_or("use a number above 0, up to 1000000000")
}

fn no_level(_: &str) -> Result<Level, &'static str> {
    Err("here each level is a --player, as in --player human --player easy")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    positive(text).map(Duration::from_secs_f64)
}
