//! From arguments to an exit status. Start with `run`, which has a line for each command.

mod advice;
mod args;
mod commands;
mod games;
mod grading;
mod help;
mod hosting;
mod options;
mod resume;
mod rule_args;
mod run_args;
mod runs;
mod testing;

use std::ffi::OsString;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use self::commands::{Cli, Command, command_first};
use crate::bot::serve;
use crate::console::render::lines::entry_line;
use crate::console::render::screen::own_grid;
use crate::console::{Console, Session};
use crate::formats::fleet_file::{Entry, FleetFile, Purpose, placed_ships};
use crate::game::{Mode, Rules};
use crate::net::join;
use crate::play::replay;
use crate::storage::{Wanted, load_fleet};
use crate::support::{fresh_seed, own_arguments, printable, shown, warn};

/// Arguments that are each valid but make no sense together. The exit status is 2.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "error: {}\n\nFor more information, try '--help'.", self.0)
    }
}

impl std::error::Error for Usage {}

fn usage(message: impl Into<String>) -> anyhow::Error {
    Usage(message.into()).into()
}

pub fn main() -> ExitCode {
    let result = match parse(command_first(std::env::args_os().collect())) {
        Ok(cli) => run(cli),
        Err(help) if !help.use_stderr() => {
            write!(io::stdout(), "{help}").map(|()| ExitCode::SUCCESS).map_err(Into::into)
        }
        Err(error) => {
            let message = advice::advice(&own_arguments(), &error);
            // The message quotes the arguments, which may hold anything.
            message.unwrap_or(error.to_string()).lines().map(printable).for_each(warn);
            return ExitCode::from(2);
        }
    };
    result.unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        warn(format_args!("{error:#}"));
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

fn parse(arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let parsed = Cli::try_parse_from(&arguments);
    if parsed.as_ref().is_err_and(|error| error.kind() == ErrorKind::DisplayHelp)
        && arguments.iter().any(|argument| argument == "-h")
    {
        // This fails in the same way, but with the shorter page.
        help::shortened(Cli::command()).try_get_matches_from(arguments)?;
    }
    parsed
}

fn run(cli: Cli) -> Result<ExitCode> {
    let session = &mut Session::new(Console::new(cli.looks.color.choice(), cli.looks.quiet));
    let quiet = cli.looks.quiet;
    let mut passed = true;
    match &cli.command {
        None => games::against_computer(session, &cli.game, cli.level, cli.matches.first_game()),
        Some(Command::Duel(duel)) => games::duel(session, duel),
        Some(Command::Host { listen, duel }) => hosting::host(session, listen, duel),
        Some(Command::Join { address, code, seed }) => {
            join(session, address, code, seed.map_or_else(fresh_seed, Ok)?)
        }
        Some(Command::Melee { game, players, count }) => {
            games::melee(session, game, players, *count)
        }
        Some(Command::Assist { options, recording }) => games::assist(session, options, recording),
        Some(Command::Resume(args)) => resume::resume(session, args),
        Some(Command::Rematch(args)) => resume::rematch(session, args),
        Some(Command::Replay { file, reveal }) => {
            replay(session, &resume::open(file.as_deref(), Wanted::Played)?.saved, *reveal)
        }
        Some(Command::Check { files, rules }) => {
            check(&mut session.console, files, rules.rules(Mode::Duel, true)?)
                .map(|right| passed = right)
        }
        Some(Command::Test(args)) => {
            testing::test(args, &mut io::stdout()).map(|clean| passed = clean)
        }
        Some(Command::Debug(args)) => {
            testing::debug(args, session.console.paint()).map(|clean| passed = clean)
        }
        Some(Command::Bot { level }) => serve(*level, &mut io::stdin().lock(), &mut io::stdout()),
        Some(Command::Grade(args)) => grading::grade(args, quiet, &mut io::stdout()),
        Some(Command::Arena(args)) => runs::arena(args, quiet, &mut BufWriter::new(io::stdout()))
            .map(|within| passed = within),
    }?;
    // A failed check stays failed, even if nobody is reading.
    let flushed = session.console.flush();
    if passed { flushed.map(|()| ExitCode::SUCCESS) } else { Ok(ExitCode::FAILURE) }
}

/// `battleship check`. Shows each file, or says what is wrong with it. Returns true if all were right.
fn check(console: &mut Console, files: &[PathBuf], rules: Rules) -> Result<bool> {
    let mut all_right = true;
    let mut written = Ok(());
    for path in files {
        match load_fleet(path, rules, Purpose::Layout) {
            // If the output closes, the later files still decide the exit status.
            Ok(FleetFile { entries, columns, .. }) => {
                warn(format_args!("{}: its columns are: {columns}", shown(path)));
                written = written.and_then(|()| show_fleet(console, &shown(path), &entries, rules))
            }
            Err(error) => {
                warn(format_args!("{error:#}"));
                all_right = false;
            }
        }
    }
    if all_right { written.map(|()| true) } else { Ok(false) }
}

fn show_fleet(console: &mut Console, name: &str, entries: &[Entry], rules: Rules) -> Result<()> {
    console.say(name)?;
    entries.iter().try_for_each(|entry| console.say(entry_line(entry)))?;
    let board = placed_ships(entries, rules)?;
    if !console.is_quiet() && board.has_ships() {
        console.say_all(&own_grid("", &board, console.paint()))?;
        console.say("")?;
    }
    console.flush()
}
