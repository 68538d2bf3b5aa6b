//! Plays one student's games.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::arena::{Arena, FailureCount, Runner, Standing, record_text};
use crate::bot::{Bot, Fault, Launch, Limits};
use crate::support::{plural, printable};

const FORFEITS_REPORTED: usize = 3;

/// Everything that happened in a bot's games.
#[derive(Default)]
pub struct Attempt {
    pub standing: Standing,
    /// True once it has fired a legal shot, which shows that we have started a real bot.
    pub has_fired: bool,
    /// The first thing that went wrong, in one line.
    pub note: String,
    pub forfeit_reports: Vec<String>,
    pub stderr: String,
    /// The record of its worst game.
    pub worst_game: Option<String>,
}

impl Attempt {
    /// Plays until the games or the time run out, or the bot is given up on.
    pub fn play(launch: Launch, arena: &Arena, total_time: Option<Duration>) -> Result<Attempt> {
        let stop_at = total_time.map(|time| Instant::now() + time);
        let arena = Arena { limits: Limits { stop_at, ..arena.limits }, ..arena.clone() };
        let (mut attempt, mut failures, mut worst) =
            (Attempt::default(), FailureCount::default(), None);
        let mut runner = Runner::new(&arena);
        runner.bots[0] = Some(Box::new(Bot::new(launch, arena.limits)));
        for number in arena.first..arena.first + arena.games {
            let Some(mut finished) = runner.play(number, &[0], &[])? else { break };
            finished.setup.seeds.seed = 0; // The student will see this record.
            let outcome = &finished.outcomes[0];
            attempt.standing.add(outcome);
            attempt.has_fired |= finished.game.history().shots_and_hits(0).0 > 0;
            outcome.fault.iter().for_each(|fault| attempt.note_forfeit(number, fault));
            let badness = Some((outcome.fault.is_some(), outcome.shots));
            if badness > worst {
                (worst, attempt.worst_game) = (badness, Some(record_text(&arena, &finished)));
            }
            if failures.note(outcome) {
                break;
            }
        }
        runner.abandon_match();
        if attempt.standing.games < arena.games && attempt.note.is_empty() {
            let played = plural(attempt.standing.games as usize, "game");
            attempt.note = format!("the total time ran out after {played}");
        }
        if let Some(bot) = &mut runner.bots[0] {
            bot.retire();
            attempt.stderr = bot.take_stderr();
        }
        Ok(attempt)
    }

    fn note_forfeit(&mut self, game: u64, fault: &Fault) {
        if self.note.is_empty() {
            self.note = printable(&fault.reason());
        }
        if self.forfeit_reports.len() < FORFEITS_REPORTED {
            self.forfeit_reports.push(fault.report(&format!("Game {game} was forfeited")));
        }
    }
}
