//! The referee's side of a conversation with an outside bot.

use std::collections::VecDeque;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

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
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Fault> {
        self.tell(question);
        self.flush();
        let answer = self.await_answer().map_err(|(reason, slow)| self.stop(reason, slow))?;
        parse(&answer).map_err(|reason| self.stop(reason, false))
    }

    /// The next line, or the reason for its absence and whether that was a time-out.
    fn await_answer(&mut self) -> Result<String, (String, bool)> {
        let allowed = self.limits.move_time
            + if self.answers_given == 0 { START_TIME } else { Duration::ZERO };
        let deadline = Instant::now() + allowed;
        let deadline = self.limits.stop_at.map_or(deadline, |stop_at| stop_at.min(deadline));
        let Some(process) = &mut self.process else {
            return Err(("it is not running".to_string(), false));
        };
        let answer = match process.receive(deadline) {
            Some(Input::Line(answer)) => answer,
            Some(Input::TooLong) => {
                return Err(("it wrote a line longer than 4 KiB".to_string(), false));
            }
            Some(Input::End) => return Err((self.cause_of_exit(), false)),
            None => {
                let seconds = allowed.as_secs_f64();
                return Err((
                    format!(
                        "timed out after {seconds} s; did it end its answer with a newline and flush its output?"
                    ),
                    true,
                ));
            }
        };
        let delivery = process.await_delivery(deadline);
        self.note(format!("< {}", shorten(&printable(&answer), 800)));
        (self.answers_given, self.answered_this_game) = (self.answers_given + 1, true);
        match delivery {
            Ok(()) => Ok(answer),
            Err(error) => {
                Err(("it does not read its input".to_string(), error == RecvTimeoutError::Timeout))
            }
        }
    }

    fn cause_of_exit(&mut self) -> String {
        match self.process.as_mut().and_then(Process::exit_status) {
            Some(status)
                if status.success() && self.answers_given > 0 && !self.answered_this_game =>
            {
                "it exited after its last game, but one process must play many".to_string()
            }
            Some(status) => format!("it crashed or exited without answering ({status})"),
            None => "it closed its output without answering".to_string(),
        }
    }

    fn stop(&mut self, reason: String, slow: bool) -> Fault {
        self.unsent.clear();
        let stderr = self.process.take().map(Process::kill).unwrap_or_default();
        Fault { reason, slow, exchange: self.exchange.drain(..).collect(), stderr }
    }

    fn note(&mut self, line: String) {
        if self.exchange.len() == LINES_KEPT {
            self.exchange.pop_front();
        }
        self.exchange.push_back(line);
    }
}
