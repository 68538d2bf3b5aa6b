//! Both ends of the bot protocol: running someone else's bot, and being one.
//!
//! This file exchanges lines with an outside bot, within time limits. `player.rs` says which lines
//! a game needs, and `serve.rs` is the other end: a built-in level that acts as a bot.

mod fault;
mod listener;
mod player;
mod process;
mod serve;

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
pub use fault::{Cause, Fault, with_replay};
pub use listener::Listener;
pub use serve::serve;

use self::process::Process;
use crate::formats::Rule;
use crate::formats::protocol::Message;
use crate::game::Rules;
use crate::support::{Input, Launch, printable, shorten};

pub const START_TIME: Duration = Duration::from_secs(3);
const STDERR_LAG: Duration = Duration::from_millis(2);
/// How many of the last lines exchanged are shown in the report of a forfeit.
const LINES_KEPT: usize = 6;
/// We wait in short slices. If one takes longer than `PAUSE`, we ourselves must have been stopped,
/// by Ctrl-Z for instance, and the bot is not charged for it.
const SLICE: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(250);

/// The default allows no time at all, and is for a game with no bot in it.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub move_time: Duration,
    /// Added to the time for a process's first answer.
    pub start_time: Duration,
    /// When the whole run must end.
    pub stop_at: Option<Instant>,
}

impl Limits {
    pub fn run_is_over(self) -> bool {
        self.stop_at.is_some_and(|stop_at| Instant::now() >= stop_at)
    }
}

/// An outside program that plays.
pub struct Bot {
    launch: Launch,
    limits: Limits,
    house_rules: Vec<Rule>,
    /// `None` before the first game, and from a forfeit until the next game.
    process: Option<Process>,
    /// Lines wait here for the next question, so that a move takes one write.
    unsent: String,
    exchange: VecDeque<String>,
    /// The stderr of the last process that ended.
    old_stderr: String,
    answers_given: u64,
    answered_this_game: bool,
}

impl Bot {
    pub fn new(launch: Launch, limits: Limits) -> Bot {
        Bot {
            launch,
            limits,
            house_rules: Vec::new(),
            process: None,
            unsent: String::new(),
            exchange: VecDeque::new(),
            old_stderr: String::new(),
            answers_given: 0,
            answered_this_game: false,
        }
    }

    /// Starts the process for a game, unless it is still running from the last. An error here is
    /// our fault, so it is no forfeit.
    fn start(&mut self, rules: Rules) -> Result<()> {
        self.house_rules = Rule::house(rules);
        self.answered_this_game = false;
        if self.process.is_none() {
            let process = Process::start(&self.launch).map_err(|error| {
                let advice = match error.kind() {
                    ErrorKind::NotFound => "outside bots need sh, and it is not on the PATH",
                    _ => "try fewer --jobs, or a higher ulimit -n",
                };
                anyhow!(
                    "cannot start a process for {} ({advice}): {error}",
                    printable(&self.launch.script)
                )
            });
            self.process = Some(process?);
            self.answers_given = 0;
        }
        Ok(())
    }

    /// Queues a line, which is sent with the next question.
    fn tell(&mut self, message: &Message) {
        if self.process.is_some() {
            let line = format!("> {message}");
            self.unsent += &line[2..];
            self.unsent.push('\n');
            self.note(line);
        }
    }

    /// Sends the lines that are waiting.
    fn flush(&mut self) {
        if let Some(process) = &mut self.process {
            process.send(std::mem::take(&mut self.unsent));
        }
    }

    /// Asks a question and reads the answer with `parse`. Any failure stops the process.
    fn ask<T>(
        &mut self,
        question: &Message,
        parse: impl FnOnce(&str) -> Result<T, Cause>,
    ) -> Result<T, Fault> {
        self.tell(question);
        self.flush();
        let after_a_game = self.is_between_games();
        self.await_answer()
            .and_then(|answer| parse(&answer).map_err(|cause| cause.with_advice(&answer)))
            .map_err(|cause| self.stop(cause, after_a_game))
    }

    /// Lets the process finish by itself. The next game starts another.
    pub fn retire(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.close();
            self.old_stderr = process.kill();
        }
        self.unsent.clear();
        self.exchange.clear();
    }

    /// The end of what it has written to stderr since the last call.
    pub fn take_stderr(&mut self) -> String {
        // Stderr is a pipe of its own, and may lag behind the last answer.
        std::thread::sleep(STDERR_LAG);
        let running = self.process.as_ref().map(Process::take_stderr);
        std::mem::take(&mut self.old_stderr) + &running.unwrap_or_default()
    }

    fn await_answer(&mut self) -> Result<String, Cause> {
        let start_time =
            if self.answers_given == 0 { self.limits.start_time } else { Duration::ZERO };
        let allowed = self.limits.move_time + start_time;
        let mut time = TimeBudget { left: allowed, stop_at: self.limits.stop_at };
        let process = self.process.as_mut().ok_or(Cause::ClosedOutput)?;
        let answer = match process.receive(&mut time) {
            Some(Input::Line(answer)) => answer,
            Some(Input::TooLong) => return Err(Cause::LongLine),
            Some(Input::End) => return Err(self.cause_of_exit()),
            None => {
                return Err(match process.exit_status() {
                    Some(status) => Cause::ExitedLeavingAChild(status),
                    None if self.answers_given == 0 => Cause::SlowStart(allowed),
                    None => Cause::TimedOut(allowed),
                });
            }
        };
        let delivery = process.await_delivery(&mut time);
        self.note(format!("< {}", shorten(&printable(&answer), 800)));
        self.answers_given += 1;
        self.answered_this_game = true;
        delivery
            .map_err(|error| Cause::NotReading { waited: error == RecvTimeoutError::Timeout })?;
        Ok(answer)
    }

    fn is_between_games(&self) -> bool {
        self.answers_given > 0 && !self.answered_this_game
    }

    fn cause_of_exit(&mut self) -> Cause {
        let between_games = self.is_between_games();
        match self.process.as_mut().and_then(Process::exit_status) {
            Some(status) if status.success() && between_games => Cause::ExitedAfterAGame,
            Some(status) => Cause::Exited(status),
            None => Cause::ClosedOutput,
        }
    }

    fn stop(&mut self, cause: Cause, after_a_game: bool) -> Fault {
        self.unsent.clear();
        let stderr = self.process.take().map(Process::kill).unwrap_or_default();
        self.old_stderr = stderr.clone();
        let house_rules = self.house_rules.clone();
        let exchange = self.exchange.drain(..).collect();
        Fault { cause, house_rules, after_a_game, exchange, stderr }
    }

    fn note(&mut self, line: String) {
        if self.exchange.len() == LINES_KEPT {
            self.exchange.pop_front();
        }
        self.exchange.push_back(line);
    }
}

/// The time that a bot has left to answer. It is not charged while our own process is stopped.
pub struct TimeBudget {
    pub left: Duration,
    /// When the whole run must end, paused or not.
    pub stop_at: Option<Instant>,
}

impl TimeBudget {
    /// Waits for a value until the time is used up.
    fn receive<T>(&mut self, channel: &Receiver<T>) -> Result<T, RecvTimeoutError> {
        loop {
            let started = Instant::now();
            let received = channel.recv_timeout(self.left.min(SLICE));
            // A pause still costs a little, so that every wait ends.
            let charge = if started.elapsed() > PAUSE { SLICE / 50 } else { started.elapsed() };
            self.left = self.left.saturating_sub(charge);
            let is_up =
                self.left.is_zero() || self.stop_at.is_some_and(|end| Instant::now() >= end);
            if is_up || !matches!(received, Err(RecvTimeoutError::Timeout)) {
                return received;
            }
        }
    }
}
