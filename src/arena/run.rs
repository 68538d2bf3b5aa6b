//! Shares the games of a run among threads, and adds them up in order.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Result, anyhow};

use super::bout::{Bout, Outcome};
use super::progress::Progress;
use super::report::csv;
use super::{Arena, Conduct, Standing, records};
use crate::bot::{Cause, with_replay};
use crate::referee::bots_for;
use crate::setup::Role;
use crate::support::warn;

/// Each job runs its own copy of every bot, and each copy takes four open files.
const MOST_BOT_PROCESSES: usize = 200;
/// Forfeits for each player that are reported in full.
const REPORTS_A_PLAYER: u64 = 3;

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
    let ledger = Mutex::new(Ledger {
        arena,
        line_ups: &line_ups,
        names: arena.names(),
        total,
        handed_out: 0,
        added: 0,
        waiting: BTreeMap::new(),
        standings: vec![Standing::default(); arena.entrants.len()],
        head_to_head: vec![vec![Standing::default(); arena.entrants.len()]; arena.entrants.len()],
        conduct: vec![Conduct::default(); arena.entrants.len()],
        csv,
        progress: Progress::new(total, show_progress),
    });
    let bots = arena.entrants.iter().filter(|entrant| entrant.role == Role::Bot).count();
    let jobs = arena.jobs.min(MOST_BOT_PROCESSES.checked_div(bots).unwrap_or(usize::MAX)).max(1);
    let finished: Result<()> = thread::scope(|scope| {
        // After an error, the other jobs stop too.
        let job =
            || work(arena, &line_ups, &ledger).inspect_err(|_| lock(&ledger).handed_out = total);
        let threads: Vec<_> = (0..total.min(jobs as u64))
            .map(|_| thread::Builder::new().spawn_scoped(scope, job))
            .collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread?.join().map_err(|_| anyhow!("a job failed"))?)
    });
    let mut ledger = ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    ledger.progress.erase();
    finished?;
    // Games that finished behind one that the clock cut off.
    while let Some((ticket, outcomes)) = ledger.waiting.pop_first() {
        ledger.add(ticket, &outcomes)?;
    }
    let Ledger { standings, head_to_head, added, .. } = ledger;
    Ok(Results { cut_short: added < total, standings, head_to_head })
}

/// One job: takes the next game or match, plays it and hands it in, until none are left.
fn work(arena: &Arena, line_ups: &[Vec<usize>], ledger: &Mutex<Ledger>) -> Result<()> {
    let mut bots = bots_for(&arena.entrants, arena.limits);
    loop {
        let Some(tickets) = lock(ledger).take_tickets() else {
            return Ok(());
        };
        let (number, line_up) = game_of(arena, line_ups, tickets.start);
        let mut bout = Bout::new(arena, number, line_up, &mut bots);
        for ticket in tickets {
            let absent = lock(ledger).given_up();
            let Some(finished) = bout.play(&absent)? else { break };
            arena.records.iter().try_for_each(|folder| records::keep(folder, arena, &finished))?;
            lock(ledger).hand_in(ticket, finished.outcomes)?;
        }
        bout.end(&mut bots);
    }
}

/// Tickets go through every line-up before the next bout's numbers, so a cut-short run is fair.
fn game_of<'a>(arena: &Arena, line_ups: &'a [Vec<usize>], ticket: u64) -> (u64, &'a [usize]) {
    let (count, length) = (line_ups.len() as u64, arena.bout_length());
    let bout = ticket / length;
    (arena.first + bout / count * length + ticket % length, &line_ups[(bout % count) as usize])
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the jobs share.
struct Ledger<'a, 'out> {
    arena: &'a Arena,
    line_ups: &'a [Vec<usize>],
    names: Vec<String>,
    total: u64,
    handed_out: u64,
    added: u64,
    /// Games that finished before an earlier one.
    waiting: BTreeMap<u64, Vec<Outcome>>,
    standings: Vec<Standing>,
    head_to_head: Vec<Vec<Standing>>,
    conduct: Vec<Conduct>,
    csv: Option<&'out mut (dyn Write + Send)>,
    progress: Progress,
}

impl Ledger<'_, '_> {
    /// A ticket for each game of the next bout.
    fn take_tickets(&mut self) -> Option<Range<u64>> {
        if self.handed_out == self.total || self.arena.limits.run_is_over() {
            return None;
        }
        let first = self.handed_out;
        self.handed_out += self.arena.bout_length();
        Some(first..self.handed_out)
    }

    fn given_up(&self) -> Vec<usize> {
        (0..self.standings.len()).filter(|&player| self.standings[player].given_up).collect()
    }

    fn hand_in(&mut self, ticket: u64, outcomes: Vec<Outcome>) -> Result<()> {
        for outcome in &outcomes {
            let player = outcome.player;
            if self.conduct[player].note(outcome) && !self.standings[player].given_up {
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
