//! Shares the games of a run among threads, and adds them up in order.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Arena, FailureCount, Outcome, Runner, Standing, csv, records};
use crate::bot::{Cause, with_replay};
use crate::setup::Role;
use crate::support::{in_parallel, lock, warn};

/// Each job runs its own copy of every bot, and each copy takes four open files.
const MOST_BOT_PROCESSES: usize = 200;
/// How many of each player's forfeits are reported in full.
const REPORTS_A_PLAYER: u64 = 3;

const BAR_WIDTH: u64 = 40;
const REDRAW_EVERY: Duration = Duration::from_millis(100);

pub struct Results {
    /// One for each player, in the order they were given.
    pub standings: Vec<Standing>,
    /// In duel, each player's standing against each other player.
    pub head_to_head: Vec<Vec<Standing>>,
    /// True if `--total-time` ended the run.
    pub cut_short: bool,
}

impl Results {
    /// A player's standing for a grade, in which games that were not played count against them.
    pub fn graded(&self, arena: &Arena, player: usize) -> Standing {
        self.standings[player].with_unplayed(arena.games_each(), arena.rules.area())
    }
}

/// Plays the run. Rows go to `csv` as the games finish.
pub fn run(
    arena: &Arena,
    csv: Option<&mut (dyn Write + Send)>,
    show_progress: bool,
) -> Result<Results> {
    let line_ups = arena.line_ups();
    let total = arena.games.saturating_mul(line_ups.len() as u64);
    let tally = Mutex::new(Tally {
        arena,
        line_ups: &line_ups,
        names: arena.names(),
        added: 0,
        waiting: BTreeMap::new(),
        standings: vec![Standing::default(); arena.entrants.len()],
        head_to_head: vec![vec![Standing::default(); arena.entrants.len()]; arena.entrants.len()],
        failures: vec![FailureCount::default(); arena.entrants.len()],
        csv,
        progress: Progress::new(total, show_progress),
    });
    let bots = arena.entrants.iter().filter(|entrant| entrant.role == Role::Bot).count();
    let jobs = arena.jobs.min(MOST_BOT_PROCESSES.checked_div(bots).unwrap_or(usize::MAX)).max(1);
    let length = arena.games_a_match();
    let finished = in_parallel(total / length, jobs, |_, matches| {
        let mut runner = Runner::new(arena);
        let matches = matches.take_while(|_| !arena.limits.run_is_over());
        for ticket in matches.flat_map(|number| number * length..(number + 1) * length) {
            let (number, line_up) = game_of(arena, &line_ups, ticket);
            let absent = lock(&tally).given_up();
            let Some(finished) = runner.play(number, line_up, &absent)? else { break };
            arena.records.iter().try_for_each(|folder| records::keep(folder, arena, &finished))?;
            lock(&tally).hand_in(ticket, finished.outcomes)?;
        }
        Ok(())
    });
    let mut tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
    tally.progress.erase();
    finished?;
    // Add the games that were still waiting for an earlier one which ran out of time.
    while let Some((ticket, outcomes)) = tally.waiting.pop_first() {
        tally.add(ticket, &outcomes)?;
    }
    let Tally { standings, head_to_head, added, .. } = tally;
    Ok(Results { cut_short: added < total, standings, head_to_head })
}

/// The number and the players of the game with this ticket. Tickets number all the games of a run
/// from 0. They go through every line-up before the next match, so a run that is cut short is still
/// fair.
fn game_of<'a>(arena: &Arena, line_ups: &'a [Vec<usize>], ticket: u64) -> (u64, &'a [usize]) {
    let count = line_ups.len() as u64;
    let length = arena.games_a_match();
    let the_match = ticket / length;
    (
        arena.first + the_match / count * length + ticket % length,
        &line_ups[(the_match % count) as usize],
    )
}

/// The results so far, which the jobs share. Games are added in the order of their tickets, so the
/// output does not depend on which job was quicker.
struct Tally<'a, 'out> {
    arena: &'a Arena,
    line_ups: &'a [Vec<usize>],
    names: Vec<String>,
    /// How many games have been added to the standings.
    added: u64,
    /// Games that finished before an earlier one.
    waiting: BTreeMap<u64, Vec<Outcome>>,
    standings: Vec<Standing>,
    head_to_head: Vec<Vec<Standing>>,
    failures: Vec<FailureCount>,
    csv: Option<&'out mut (dyn Write + Send)>,
    progress: Progress,
}

impl Tally<'_, '_> {
    fn given_up(&self) -> Vec<usize> {
        (0..self.standings.len()).filter(|&player| self.standings[player].given_up).collect()
    }

    fn hand_in(&mut self, ticket: u64, outcomes: Vec<Outcome>) -> Result<()> {
        for outcome in &outcomes {
            let player = outcome.player;
            if self.failures[player].note(outcome) && !self.standings[player].given_up {
                self.standings[player].given_up = true;
                self.progress.erase();
                let name = &self.arena.shown_names()[player];
                warn(format_args!(
                    "{name} keeps failing and is given up on: it forfeits the rest of its games."
                ));
            }
        }
        self.waiting.insert(ticket, outcomes);
        while let Some(outcomes) = self.waiting.remove(&self.added) {
            self.add(self.added, &outcomes)?;
            self.progress.show(self.added);
        }
        Ok(())
    }

    fn add(&mut self, ticket: u64, outcomes: &[Outcome]) -> Result<()> {
        let (number, line_up) = game_of(self.arena, self.line_ups, ticket);
        for outcome in outcomes {
            if let [one, other] = *line_up {
                self.head_to_head[outcome.player][one + other - outcome.player].add(outcome);
            }
            let standing = &mut self.standings[outcome.player];
            standing.add(outcome);
            if let Some(fault) = &outcome.fault
                && fault.cause != Cause::GivenUp
                && standing.forfeits <= REPORTS_A_PLAYER
            {
                let headline =
                    format!("{} forfeits game {number}", self.arena.shown_names()[outcome.player]);
                let report = fault.report(&headline);
                let command = self.arena.replay_command(number, line_up, fault);
                self.progress.erase();
                warn(with_replay(&report, &command));
                standing.first_forfeit.get_or_insert((report, command));
            }
        }
        if let Some(csv) = &mut self.csv {
            csv.write_all(
                csv::rows(self.arena.rules.mode(), &self.names, number, outcomes).as_bytes(),
            )?;
        }
        self.added += 1;
        Ok(())
    }
}

/// A progress bar on stderr, when that is a terminal.
struct Progress {
    total: u64,
    /// `None` if there is no bar.
    drawn_at: Option<Instant>,
}

impl Progress {
    fn new(total: u64, wanted: bool) -> Progress {
        Progress { total, drawn_at: (wanted && io::stderr().is_terminal()).then(Instant::now) }
    }

    fn show(&mut self, done: u64) {
        if self.drawn_at.is_some_and(|drawn_at| drawn_at.elapsed() > REDRAW_EVERY) {
            let bar = "#".repeat((done * BAR_WIDTH / self.total) as usize);
            let width = BAR_WIDTH as usize;
            let total = self.total;
            let _ = write!(io::stderr(), "\r[{bar:.<width$}] {done} of {total} games");
            self.drawn_at = Some(Instant::now());
        }
    }

    /// Rubs out the bar, to make way for other output.
    fn erase(&self) {
        if self.drawn_at.is_some() {
            let _ = write!(io::stderr(), "\r{:79}\r", "");
        }
    }
}
