//! The commands, each with the options that it takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, CommandFactory, Parser, Subcommand};

use super::args::{DuelArgs, GameOptions, Looks, Matches, NewGame, Players, Recording, ResumeArgs};
use super::grading::GradeArgs;
use super::help::QUICK_START;
use super::rule_args::{RuleArgs, hide_if_house_rule};
use super::run_args::ArenaArgs;
use super::testing::{DebugArgs, TestArgs};
use crate::ai::Level;
use crate::game::MAX_PLAYERS;

const LEVELS: &str = "easy, casual, medium, expert (default) or admiral";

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
    #[arg(long, default_value = "expert", ignore_case = true)]
    #[arg(help = LEVELS, hide_possible_values = true, hide_default_value = true)]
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
    /// Run your own program, and see its linked lists
    Debug(DebugArgs),
    /// Be a built-in player on the bot protocol
    Bot {
        #[arg(default_value = "expert", ignore_case = true)]
        #[arg(help = LEVELS, hide_possible_values = true, hide_default_value = true)]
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

fn allow_level(level: Arg) -> Arg {
    let level = level.value_parser(clap::value_parser!(Level)).ignore_case(true);
    level.hide(false).hide_possible_values(true).help(LEVELS)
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
