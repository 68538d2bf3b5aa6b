//! `battleship arena`.

use std::io::{IsTerminal, Write};
use std::num::NonZero;
use std::time::Instant;

use anyhow::Result;

use super::args::{ArenaArgs, Format};
use super::options::{check_names_differ, check_player_count};
use super::usage;
use crate::arena::report::{csv, gradescope, json, table};
use crate::arena::{self, Arena, Results};
use crate::bot::Limits;
use crate::formats::Role;
use crate::game::Mode;
use crate::layout::Style;
use crate::support::warn;

/// Plays the run and writes its results. Returns false if a player misses `--max-mean`.
pub fn arena(args: &ArenaArgs, quiet: bool, output: &mut (dyn Write + Send)) -> Result<bool> {
    let started = Instant::now();
    let mut players = args.players.entrants.clone();
    check_names_differ(&players)?;
    if players.iter().any(|entrant| entrant.role == Role::Human) {
        return Err(usage("the arena is for programs: a --player cannot be human"));
    }
    let graded = match args.format {
        Format::Gradescope if !players.is_empty() => gradescope::add_yardsticks(&mut players),
        _ => (0..players.len()).collect(),
    };
    check_player_count(args.mode, players.len())?;
    let (rules, fleet) = args.options.rules_and_fleet(args.mode)?;
    let match_length = args.matches.length();
    check_whole_matches(args)?;
    let arena = Arena {
        rules,
        fleet,
        fleet_file: args.options.ships.as_ref().map(|path| path.to_string_lossy().into_owned()),
        layout: args.layout.or((!rules.takes_turns()).then_some(Style::Uniform)),
        entrants: players,
        seed: args.options.seed()?,
        first: args.first,
        games: args.games,
        match_length,
        jobs: args.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZero::get),
            usize::from,
        ),
        limits: Limits {
            stop_at: args.total_time.map(|time| started + time),
            ..args.players.limits()
        },
    };

    let streaming = args.format == Format::Csv;
    if streaming {
        writeln!(output, "{}", csv::HEADER)?;
    }
    // A progress bar would be drawn over rows that scroll by on the same terminal.
    let show_progress = !(quiet || streaming && std::io::stdout().is_terminal());
    let results = arena::run(&arena, streaming.then_some(&mut *output), show_progress)?;
    let written = match args.format {
        Format::Table => writeln!(output, "{}", table::render(&arena, &results)),
        Format::Json => writeln!(output, "{}", json::render(&arena, &results)),
        Format::Gradescope => {
            writeln!(output, "{}", gradescope::render(&arena, &results, &graded, started.elapsed()))
        }
        Format::Csv => {
            // A CSV file has no place for these, and they are needed to repeat the run.
            if args.options.seed.is_none() || results.cut_short {
                warn(table::heading(&arena, &results));
            }
            Ok(())
        }
    };
    let written = written.and_then(|()| output.flush());
    if args.max_mean.is_some_and(|most| !all_within(most, &arena, &results, &graded)) {
        return Ok(false);
    }
    Ok(written.map(|()| true)?)
}

fn check_whole_matches(args: &ArenaArgs) -> Result<()> {
    let Some(length) = args.matches.length().map(|length| length as u64) else { return Ok(()) };
    if args.mode == Mode::Melee {
        Err(usage("--match is for two players: use --mode solo or duel"))
    } else if !args.games.is_multiple_of(length) {
        Err(usage(format!("--games {} is not a whole number of matches of {length}", args.games)))
    } else if args.first % length != 1 % length {
        let (second, third) = (length + 1, 2 * length + 1);
        Err(usage(format!(
            "--first must begin a match of {length}: 1, {second}, {third} and so on"
        )))
    } else {
        Ok(())
    }
}

fn all_within(most: f64, arena: &Arena, results: &Results, graded: &[usize]) -> bool {
    let names = arena.shown_names();
    let mut within = true;
    for &player in graded {
        let (name, standing) = (&names[player], &results.standings[player]);
        if standing.games == 0 {
            warn(format_args!("{name} finished no game, so it misses --max-mean {most}."));
        } else if standing.mean_shots() > most {
            warn(format_args!(
                "{name} needs {:.2} shots on average, more than --max-mean {most}.",
                standing.mean_shots()
            ));
        } else {
            continue;
        }
        within = false;
    }
    within
}
