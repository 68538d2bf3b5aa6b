//! Reads the keyboard and another computer at once, so that either can interrupt a wait for the
//! other. Safe std cannot wait on two things, so we look at each in turn.

use std::fmt;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::{Console, Quit, means_quit};
use crate::support::Input;

/// How long we wait on one channel before we look at the other.
const POLL: Duration = Duration::from_millis(50);

/// Something that has come from the other computer.
#[derive(Debug, PartialEq, Eq)]
pub enum Incoming {
    /// A line for the game, which [`Inbox::await_line`] returns.
    Line(String),
    /// News for the player, which is shown at once.
    Notice(String),
    /// The other player has quit.
    Quit,
    /// The game cannot go on, for this reason.
    Failure(&'static str),
}

/// The error that ends a wait when the other player, who has this name, quits.
#[derive(Debug)]
pub struct HasQuit(String);

impl fmt::Display for HasQuit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} has quit.", self.0)
    }
}

impl std::error::Error for HasQuit {}

pub struct Inbox {
    /// The other player's name.
    sender: String,
    incoming: Receiver<Incoming>,
    /// A line that has come but has not been asked for yet.
    held: Option<String>,
}

impl Inbox {
    pub fn new(sender: &str, incoming: Receiver<Incoming>) -> Inbox {
        Inbox { sender: sender.to_string(), incoming, held: None }
    }

    pub fn rename_sender(&mut self, name: &str) {
        self.sender = name.to_string();
    }

    /// Waits for the other computer's next line. `waiting` is said unless the line comes at once.
    pub fn await_line(&mut self, console: &mut Console, waiting: Option<String>) -> Result<String> {
        if let Some(line) = self.line_within(console, 3 * POLL)? {
            return Ok(line);
        }
        if let Some(waiting) = waiting {
            console.say(waiting)?;
        }
        Ok(self.line_within(console, Duration::MAX)?.unwrap_or_default())
    }

    /// Waits until a line has been typed. If a notice interrupts, the `prompt` is shown again.
    pub fn await_keyboard(&mut self, console: &mut Console, prompt: &str) -> Result<()> {
        while !console.has_line_within(POLL) {
            match self.incoming.try_recv() {
                Ok(line @ Incoming::Line(_)) => self.act_on(console, line)?,
                Ok(interruption) => {
                    console.say("")?;
                    self.act_on(console, interruption)?;
                    if console.is_interactive() {
                        console.show_prompt(prompt)?;
                    }
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// True if the other player quits within `patience`.
    pub fn sees_quit_within(&self, patience: Duration) -> bool {
        let started = Instant::now();
        while let Ok(incoming) =
            self.incoming.recv_timeout(patience.saturating_sub(started.elapsed()))
        {
            if incoming == Incoming::Quit {
                return true;
            }
        }
        false
    }

    /// The other computer's next line, or `None` if it has not come within `patience`.
    fn line_within(&mut self, console: &mut Console, patience: Duration) -> Result<Option<String>> {
        let started = Instant::now();
        while self.held.is_none() && started.elapsed() < patience {
            console.flush()?;
            match self.incoming.recv_timeout(POLL) {
                Ok(incoming) => self.act_on(console, incoming)?,
                Err(RecvTimeoutError::Disconnected) => bail!("the other computer has gone away"),
                Err(RecvTimeoutError::Timeout) => self.answer_out_of_turn(console)?,
            }
        }
        Ok(self.held.take())
    }

    /// Lets a person quit while they wait. A script's lines are left for the prompts to come.
    fn answer_out_of_turn(&self, console: &mut Console) -> Result<()> {
        if !console.input_is_terminal() || !console.has_line_within(Duration::ZERO) {
            return Ok(());
        }
        match console.read_line() {
            Input::End => Err(Quit.into()),
            Input::Line(line) if means_quit(&line) => Err(Quit.into()),
            _ => console.say(format!("Still waiting for {}. Type quit to stop.", self.sender)),
        }
    }

    fn act_on(&mut self, console: &mut Console, incoming: Incoming) -> Result<()> {
        match incoming {
            Incoming::Line(line) => {
                ensure!(self.held.is_none(), "the other computer spoke out of turn");
                self.held = Some(line);
                Ok(())
            }
            Incoming::Notice(notice) => {
                console.say(notice)?;
                console.flush()
            }
            Incoming::Quit => Err(HasQuit(self.sender.clone()).into()),
            Incoming::Failure(reason) => bail!(reason),
        }
    }
}
