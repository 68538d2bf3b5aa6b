//! The referee's side of a conversation with an outside bot.

use std::collections::VecDeque;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Cause;
use super::fault::Fault;
use super::process::Process;
use crate::formats::protocol::Message;
use crate::support::{Input, printable, shorten};

/// Added to the time for a process's first answer.
const START_TIME: Duration = Duration::from_secs(3);
const LINES_KEPT: usize = 6;

#[derive(Clone, Copy)]
pub struct Limits {
    pub move_time: Duration,
    /// When the whole run must end.
    pub stop_at: Option<Instant>,
}

impl Limits {
    pub fn run_is_over(self) -> bool {
        self.stop_at.is_some_and(|stop_at| Instant::now() >= stop_at)
    }
}

pub struct Bot {
    command: String,
    limits: Limits,
    /// `None` before the first game, and from a forfeit until the next game.
    process: Option<Process>,
    /// Lines wait here for the next question, so that a move takes one write.
    unsent: String,
    exchange: VecDeque<String>,
    answers_given: u64,
    answered_this_game: bool,
}

impl Bot {
    pub fn new(command: &str, limits: Limits) -> Bot {
        Bot {
            command: command.to_string(),
            limits,
            process: None,
            unsent: String::new(),
            exchange: VecDeque::new(),
            answers_given: 0,
            answered_this_game: false,
        }
    }

    /// Starts the process unless it is running. An error here is ours, and no forfeit.
    pub fn begin_game(&mut self) -> Result<()> {
        self.answered_this_game = false;
        if self.process.is_none() {
            let cannot_start = || {
                format!(
                    "cannot start a process for {} (try fewer --jobs, or a higher ulimit -n)",
                    printable(&self.command)
                )
            };
            self.process = Some(Process::start(&self.command).with_context(cannot_start)?);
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
        self.await_answer().and_then(|answer| parse(&answer)).map_err(|cause| self.stop(cause))
    }

    /// Lets the process finish by itself. The next game starts another.
    pub fn retire(&mut self) {
        *self = Bot::new(&self.command, self.limits);
    }

    fn await_answer(&mut self) -> Result<String, Cause> {
        let start_time = if self.answers_given == 0 { START_TIME } else { Duration::ZERO };
        let allowed = self.limits.move_time + start_time;
        let deadline = Instant::now() + allowed;
        let deadline = self.limits.stop_at.map_or(deadline, |stop_at| stop_at.min(deadline));
        let process = self.process.as_mut().ok_or(Cause::ClosedOutput)?;
        let answer = match process.receive(deadline).ok_or(Cause::TimedOut(allowed))? {
            Input::Line(answer) => answer,
            Input::TooLong => return Err(Cause::LongLine),
            Input::End => return Err(self.cause_of_exit()),
        };
        let delivery = process.await_delivery(deadline);
        self.note(format!("< {}", shorten(&printable(&answer), 800)));
        (self.answers_given, self.answered_this_game) = (self.answers_given + 1, true);
        delivery
            .map_err(|error| Cause::NotReading { waited: error == RecvTimeoutError::Timeout })?;
        Ok(answer)
    }

    fn cause_of_exit(&mut self) -> Cause {
        let between_games = self.answers_given > 0 && !self.answered_this_game;
        match self.process.as_mut().and_then(Process::exit_status) {
            Some(status) if status.success() && between_games => Cause::ExitedAfterAGame,
            Some(status) => Cause::Exited(status),
            None => Cause::ClosedOutput,
        }
    }

    fn stop(&mut self, cause: Cause) -> Fault {
        self.unsent.clear();
        let stderr = self.process.take().map(Process::kill).unwrap_or_default();
        Fault { cause, exchange: self.exchange.drain(..).collect(), stderr }
    }

    fn note(&mut self, line: String) {
        if self.exchange.len() == LINES_KEPT {
            self.exchange.pop_front();
        }
        self.exchange.push_back(line);
    }
}
