//! The referee's side of a conversation with an outside bot.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::allowance::Allowance;
use super::fault::Fault;
use super::process::Process;
use super::{Cause, Launch};
use crate::formats::Rule;
use crate::formats::protocol::Message;
use crate::game::Rules;
use crate::support::{Input, printable, shorten};

pub const START_TIME: Duration = Duration::from_secs(3);
const STDERR_LAG: Duration = Duration::from_millis(2);
const LINES_KEPT: usize = 6;

#[derive(Clone, Copy)]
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

pub struct Bot {
    launch: Launch,
    limits: Limits,
    house_rules: Vec<Rule>,
    /// `None` before the first game, and from a forfeit until the next game.
    process: Option<Process>,
    /// Lines wait here for the next question, so that a move takes one write.
    unsent: String,
    exchange: VecDeque<String>,
    /// From the last process that ended.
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

    /// Starts the process unless it is running. An error here is ours, and no forfeit.
    pub fn begin_game(&mut self, rules: Rules) -> Result<()> {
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

    pub fn tell(&mut self, message: &Message) {
        if self.process.is_some() {
            let line = format!("> {message}");
            self.unsent += &line[2..];
            self.unsent.push('\n');
            self.note(line);
        }
    }

    /// Sends the lines that are waiting.
    pub fn flush(&mut self) {
        if let Some(process) = &mut self.process {
            process.send(std::mem::take(&mut self.unsent));
        }
    }

    /// Asks a question and reads the answer with `parse`. Any failure stops the process.
    pub fn ask<T>(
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
        let mut time = Allowance { left: allowed, stop_at: self.limits.stop_at };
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
        (self.answers_given, self.answered_this_game) = (self.answers_given + 1, true);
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
        let (house_rules, exchange) = (self.house_rules.clone(), self.exchange.drain(..).collect());
        Fault { cause, house_rules, after_a_game, exchange, stderr }
    }

    fn note(&mut self, line: String) {
        if self.exchange.len() == LINES_KEPT {
            self.exchange.pop_front();
        }
        self.exchange.push_back(line);
    }
}
