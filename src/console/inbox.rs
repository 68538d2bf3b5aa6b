//! Reads the keyboard and another computer at once, so that either can interrupt a wait for the
//! other. Safe std cannot wait on two things, so we look at each in turn.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::{Console, Quit};
use crate::support::Input;

/// How long we wait on one channel before we look at the other.
const POLL: Duration = Duration::from_millis(50);

/// Something that has come from the other computer.
#[derive(Debug, PartialEq, Eq)]
pub enum Incoming {
    /// A line for the game, which [`Console::await_line`] returns.
    Line(String),
    /// News for the player, which is shown at once.
    Notice(String),
    /// The other player has quit.
    Quit,
    /// The game cannot go on, for this reason.
    Failure(&'static str),
}

pub struct Inbox {
    /// The other player's name.
    sender: String,
    incoming: Receiver<Incoming>,
    /// A line that has come but has not been asked for yet.
    held: Option<String>,
}

impl Console {
    /// From now on, whatever `sender` sends on the channel can interrupt a prompt.
    pub fn open_inbox(&mut self, sender: &str, incoming: Receiver<Incoming>) {
        self.inbox = Some(Inbox { sender: sender.to_string(), incoming, held: None });
    }

    pub fn rename_sender(&mut self, name: &str) -> Result<()> {
        self.inbox().map(|inbox| inbox.sender = name.to_string())
    }

    /// Waits for the other computer's next line. `waiting` is said unless the line comes at once.
    pub fn await_line(&mut self, waiting: Option<String>) -> Result<String> {
        if let Some(line) = self.line_within(3 * POLL)? {
            return Ok(line);
        }
        self.say_all(waiting.as_slice())?;
        Ok(self.line_within(Duration::MAX)?.unwrap_or_default())
    }

    /// True if the other player quits within `patience`.
    pub fn sees_quit_within(&self, patience: Duration) -> bool {
        let Some(Inbox { incoming, .. }) = &self.inbox else { return false };
        let started = Instant::now();
        let next = || incoming.recv_timeout(patience.checked_sub(started.elapsed())?).ok();
        std::iter::from_fn(next).any(|incoming| incoming == Incoming::Quit)
    }

    /// The next line from the keyboard. If a notice interrupts, the `prompt` is shown again.
    pub(super) fn typed_line(&mut self, prompt: &str) -> Result<Input> {
        while let Some(inbox) = &self.inbox
            && !self.keyboard.has_line_within(POLL)
        {
            match inbox.incoming.try_recv() {
                Ok(line @ Incoming::Line(_)) => self.act_on(line)?,
                Ok(interruption) => {
                    self.say("")?;
                    self.act_on(interruption)?;
                    if self.is_interactive() {
                        self.show_prompt(prompt)?;
                    }
                }
                Err(_) => {}
            }
        }
        Ok(self.keyboard.read())
    }

    /// The other computer's next line, or `None` if it has not come within `patience`.
    fn line_within(&mut self, patience: Duration) -> Result<Option<String>> {
        let started = Instant::now();
        while self.inbox()?.held.is_none() && started.elapsed() < patience {
            self.flush()?;
            match self.inbox()?.incoming.recv_timeout(POLL) {
                Ok(incoming) => self.act_on(incoming)?,
                Err(RecvTimeoutError::Disconnected) => bail!("the other computer has gone away"),
                Err(RecvTimeoutError::Timeout) => self.answer_out_of_turn()?,
            }
        }
        Ok(self.inbox()?.held.take())
    }

    /// Lets a person quit while they wait. A script's lines are left for the prompts to come.
    fn answer_out_of_turn(&mut self) -> Result<()> {
        if !self.input_is_terminal || !self.keyboard.has_line_within(Duration::ZERO) {
            return Ok(());
        }
        let waiting = format!("Still waiting for {}. Type quit to stop.", self.inbox()?.sender);
        match self.keyboard.read() {
            Input::End => Err(Quit.into()),
            Input::Line(line) if line.eq_ignore_ascii_case("quit") => Err(Quit.into()),
            _ => self.say(waiting),
        }
    }

    fn act_on(&mut self, incoming: Incoming) -> Result<()> {
        match incoming {
            Incoming::Line(line) => {
                let earlier = self.inbox()?.held.replace(line);
                ensure!(earlier.is_none(), "the other computer spoke out of turn");
                Ok(())
            }
            Incoming::Notice(notice) => self.say(notice).and_then(|()| self.flush()),
            Incoming::Quit => {
                let farewell = format!("{} has quit.", self.inbox()?.sender);
                self.tell_news()?;
                self.say(farewell).and(Err(Quit.into()))
            }
            Incoming::Failure(reason) => bail!(reason),
        }
    }

    fn inbox(&mut self) -> Result<&mut Inbox> {
        self.inbox.as_mut().context("there is no other computer")
    }
}
