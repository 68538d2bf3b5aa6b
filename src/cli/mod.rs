//! From arguments to an exit status. Start with `run`, which has a line for each command.

mod arena;
mod args;
mod check;
mod games;
mod grade;
mod network;
mod options;
mod resume;
mod rule_args;
mod run_args;

use std::fmt;
use std::io::{self, BufReader, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use args::{Cli, Colour, Command, Looks};
use clap::Parser;

use crate::bot::serve;
use crate::console::render::lines::UNFINISHED;
use crate::console::render::paint::Paint;
use crate::console::{Console, Quit, replay};
use crate::game::Mode;
use crate::storage::{FleetFiles, load_record};
use crate::support::{printable, warn};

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
    let result = match Cli::try_parse_from(args::command_first(std::env::args_os().collect())) {
        Ok(cli) => run(cli),
        Err(help) if !help.use_stderr() => {
            write!(io::stdout(), "{help}").map(|()| ExitCode::SUCCESS).map_err(Into::into)
        }
        Err(error) => {
            // The message quotes the arguments, which may hold anything.
            error.to_string().lines().map(printable).for_each(warn);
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

fn run(cli: Cli) -> Result<ExitCode> {
    let (mut input, mut output) = (BufReader::new(io::stdin()), BufWriter::new(io::stdout()));
    let mut console = Console {
        input_is_terminal: io::stdin().is_terminal(),
        output_is_terminal: io::stdout().is_terminal(),
        input: &mut input,
        output: &mut output,
        paint: paint(cli.looks),
        dumb: terminal_is_dumb(),
        quiet: cli.looks.quiet,
        rules: Vec::new(),
        news: Vec::new(),
        fleet_files: FleetFiles::default(),
        watch: None,
    };
    let mut passed = true;
    let played = match &cli.command {
        None => {
            games::against_computer(&mut console, &cli.game, cli.level, cli.matches.first_game())
        }
        Some(Command::Duel(duel)) => games::duel(&mut console, duel),
        Some(Command::Host { listen, duel }) => network::host(&mut console, listen, duel),
        Some(Command::Join { address, code, seed }) => {
            network::join(&mut console, address, code, *seed)
        }
        Some(Command::Melee { game, players }) => games::melee(&mut console, game, players),
        Some(Command::Assist { options, record }) => {
            games::assist(&mut console, options, record.as_deref())
        }
        Some(Command::Resume { file, listen, players, extras }) => resume::resume(
            &mut console,
            file,
            listen.as_deref(),
            &players.entrants,
            players.timing.limits(),
            extras,
        ),
        Some(Command::Replay { file, reveal }) => {
            load_record(file).and_then(|record| replay(&mut console, &record, *reveal))
        }
        Some(Command::Check { files, rules }) => {
            check::check(&mut console, files, rules.rules(Mode::Duel, true)?)
                .map(|right| passed = right)
        }
        Some(Command::Bot { level }) => serve(*level, console.input, console.output),
        Some(Command::Grade(args)) => grade::grade(args, cli.looks.quiet, &mut output),
        Some(Command::Arena(args)) => {
            arena::arena(args, cli.looks.quiet, &mut output).map(|within| passed = within)
        }
    };
    match played {
        Err(error) if error.is::<Quit>() => writeln!(output, "{UNFINISHED}")?,
        other => other?,
    }
    // A failed check stays failed, even if nobody is reading.
    let flushed = output.flush();
    if !passed {
        return Ok(ExitCode::FAILURE);
    }
    Ok(flushed.map(|()| ExitCode::SUCCESS)?)
}

/// `FORCE_COLOR` is ignored on purpose: classroom graders set it, and then compare text.
fn paint(looks: Looks) -> Paint {
    let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let colour = match looks.color {
        Colour::Always => true,
        Colour::Never => false,
        Colour::Auto => io::stdout().is_terminal() && !refused && !terminal_is_dumb(),
    };
    Paint { colour }
}

fn terminal_is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}
