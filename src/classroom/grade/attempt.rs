//! Plays one student's games.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::arena::{Arena, FailureCount, Runner, Standing, record_text};
use crate::bot::{Bot, Fault, Limits};
use crate::support::{Launch, plural, printable};

const FORFEITS_REPORTED: usize = 3;

/// Everything that happened in a bot's games.
#[derive(Default)]
pub struct Attempt {
    pub standing: Standing,
    /// True if it ran into a limit on time, which a busy machine may have caused.
    pub timed_out: bool,
    /// The first thing that went wrong, in one line.
    pub note: Option<String>,
    pub forfeit_reports: Vec<String>,
    pub stderr: String,
    /// The record of its worst game.
    pub worst_game: Option<String>,
}

impl Attempt {
    /// Plays until the games or the time run out, or the bot is given up on. If it
    /// `plays_again` after a time-out, we stop at the first.
    pub fn play(
        launch: Launch,
        arena: &Arena,
        total_time: Option<Duration>,
        plays_again: bool,
    ) -> Result<Attempt> {
        let stop_at = total_time.map(|time| Instant::now() + time);
        let arena = Arena { limits: Limits { stop_at, ..arena.limits }, ..arena.clone() };
        let mut attempt = Attempt::default();
        let mut failures = FailureCount::default();
        let mut worst = None;
        let mut runner = Runner::new(&arena);
        runner.bots[0] = Some(Box::new(Bot::new(launch.clone(), arena.limits)));
        for number in arena.first..arena.first + arena.games {
            let Some(mut finished) = runner.play(number, &[0], &[])? else {
                let played = plural(attempt.standing.games as usize, "game");
                attempt.note.get_or_insert(format!("the total time ran out after {played}"));
                attempt.timed_out = true;
                break;
            };
            finished.setup.seeds.seed = 0; // The student will see this record.
            let outcome = &finished.outcomes[0];
            attempt.standing.add(outcome);
            outcome.fault.iter().for_each(|fault| attempt.note_forfeit(number, fault));
            let badness = Some((outcome.fault.is_some(), outcome.shots));
            if badness > worst {
                worst = badness;
                attempt.worst_game = Some(record_text(&arena, &finished));
            }
            if failures.note(outcome) || (attempt.timed_out && plays_again) {
                break;
            }
        }
        runner.end_match();
        if let Some(bot) = &mut runner.bots[0] {
            bot.retire();
            attempt.stderr = launch.without_own_paths(&bot.take_stderr());
        }
        for text in attempt.forfeit_reports.iter_mut().chain(&mut attempt.note) {
            *text = launch.without_own_paths(text);
        }
        Ok(attempt)
    }

    fn note_forfeit(&mut self, game: u64, fault: &Fault) {
        self.note.get_or_insert(printable(&fault.reason()));
        self.timed_out |= fault.cause.is_slow();
        if self.forfeit_reports.len() < FORFEITS_REPORTED {
            self.forfeit_reports.push(fault.report(&format!("Game {game} was forfeited")));
        }
    }
}
