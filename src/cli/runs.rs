//! `battleship arena`.

use std::io::{IsTerminal, Write};
use std::time::Instant;

use anyhow::Result;

use super::options::{check_names_differ, check_player_count};
use super::run_args::{ArenaArgs, Format};
use super::usage;
use crate::arena::{self, Arena, Results, csv, gradescope, json, table};
use crate::setup::Role;
use crate::storage::make_folder;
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
    let mut arena = args.run.arena(args.mode, players, &args.players.timing)?;
    arena.limits.stop_at = args.run.total_time.map(|time| started + time);
    arena.records = args.records.clone();
    arena.records.iter().try_for_each(|folder| make_folder(folder))?;
    // We print the seed at once, so that a run which is broken off can still be repeated.
    if args.run.options.seed.is_none() {
        warn(format_args!("Seed: {}", arena.seed));
    }
    if args.format == Format::Gradescope {
        args.run.warn_of_a_short_seed();
    }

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
            // A CSV file has no place to say that the run was cut short, so stderr does.
            if results.cut_short {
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

fn all_within(most: f64, arena: &Arena, results: &Results, graded: &[usize]) -> bool {
    let names = arena.shown_names();
    let mut within = true;
    for &player in graded {
        let name = &names[player];
        let standing = results.graded(arena, player);
        let note = if results.cut_short { " Games not played count as forfeits." } else { "" };
        if standing.shot_games() == 0 {
            warn(format_args!("{name} finished no game, so it misses --max-mean {most}."));
        } else if standing.mean_shots() > most {
            warn(format_args!(
                "{name} needs {:.2} shots on average, more than --max-mean {most}.{note}",
                standing.mean_shots()
            ));
        } else {
            continue;
        }
        within = false;
    }
    within
}
