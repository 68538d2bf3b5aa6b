//! The commands and their options.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, Args, CommandFactory, Parser, Subcommand, ValueEnum};

use super::grading::GradeArgs;
use super::help::QUICK_START;
use super::rule_args::{RuleArgs, hide_if_house_rule};
use super::run_args::ArenaArgs;
use super::testing::TestArgs;
use crate::ai::Level;
use crate::bot::{Limits, START_TIME};
use crate::game::MAX_PLAYERS;
use crate::setup::{Entrant, GameNumber, LONGEST_MATCH};

/// Battleship on a linked list. With no command, you play the computer.
#[derive(Parser)]
#[command(
    name = "battleship",
    version,
    propagate_version = true,
    args_conflicts_with_subcommands = true
)]
#[command(after_help = QUICK_START)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub game: NewGame,
    #[command(flatten)]
    pub matches: Matches,
    /// easy, medium, expert or admiral
    #[arg(long, default_value = "expert", ignore_case = true, hide_possible_values = true)]
    pub level: Level,
    #[command(flatten)]
    pub looks: Looks,
}

#[derive(Subcommand)]
pub enum Command {
    /// Two people at one keyboard, or any two of --player
    Duel(DuelArgs),
    /// A duel with someone at another computer, who joins you
    #[command(mut_arg("reveal", |reveal| reveal.hide(true)))]
    Host {
        /// Where to wait
        #[arg(long, value_name = "ADDR:PORT", default_value = "0.0.0.0:7654")]
        listen: String,
        #[command(flatten)]
        duel: DuelArgs,
    },
    /// Play in a game that someone hosts
    Join {
        /// As the host's screen shows it
        #[arg(value_name = "ADDRESS:PORT")]
        address: String,
        /// Such as K7F2-9QXM
        code: String,
        /// For the ships that you place at random
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// 2 to 16 players, and every shot lands on every grid
    #[command(mut_arg("size", |size| size.help("Rows and columns, 7 to 26")))]
    #[command(mut_args(hide_if_house_rule))]
    #[command(mut_arg("level", allow_level))]
    Melee {
        /// You and N - 1 computer players [default: 4]
        #[arg(long = "players", value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_PLAYERS as i64))]
        count: Option<u8>,
        #[command(flatten)]
        game: NewGame,
        #[command(flatten)]
        players: Players,
    },
    /// Advice for a game on paper or with a real set
    Assist {
        #[command(flatten)]
        options: GameOptions,
        #[command(flatten)]
        recording: Recording,
    },
    /// Read fleet files and show them, or say what is wrong
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        rules: RuleArgs,
    },
    /// Check your own game for the first assignment
    Test(TestArgs),
    /// Be a built-in player on the bot protocol
    Bot {
        #[arg(default_value = "expert", ignore_case = true)]
        level: Level,
    },
    /// Play many games between programs, with statistics
    Arena(ArenaArgs),
    /// Build, run and score a class's bots or games
    #[command(mut_arg("total_time", |time| time.help("The time for all of one student's games")))]
    #[command(mut_arg("games", |games| games.help("Games a student")))]
    Grade(GradeArgs),
    /// Go on with a recorded game
    Resume(ResumeArgs),
    /// One more game against the same opponent, who remembers
    Rematch(ResumeArgs),
    /// Show a recorded game move by move, and verify it
    Replay {
        /// A record [default: the last game]
        file: Option<PathBuf>,
        /// Show the ships even if the game is unfinished
        #[arg(long)]
        reveal: bool,
    },
}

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

fn allow_level(level: Arg) -> Arg {
    let help = "easy, medium, expert or admiral [default: expert]";
    let level = level.value_parser(clap::value_parser!(Level)).ignore_case(true);
    level.hide(false).hide_possible_values(true).help(help)
}

fn no_level(_: &str) -> Result<Level, &'static str> {
    Err("here each level is a --player, as in --player human --player easy")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    positive(text).map(Duration::from_secs_f64)
}

/// Moves the command to the front, so that its options may stand on either side of it.
pub fn command_first(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let cli = Cli::command();
    let options = cli.get_subcommands().chain([&cli]).flat_map(clap::Command::get_arguments);
    let with_values = options.filter(|option| option.get_action().takes_values());
    let with_values: Vec<&str> = with_values.filter_map(Arg::get_long).collect();
    let mut index = 1;
    while let Some(option) = arguments.get(index).and_then(|word| word.to_str()?.strip_prefix("--"))
    {
        index += 1 + usize::from(with_values.contains(&option));
    }
    if arguments.get(index).is_some_and(|word| cli.find_subcommand(word).is_some()) {
        arguments[1..=index].rotate_right(1);
    }
    arguments
}
