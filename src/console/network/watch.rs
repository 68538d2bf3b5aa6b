//! Watches the keyboard and the other computer at once, so that a prompt can be interrupted.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::console::{Console, Quit};
use crate::net::Event;
use crate::support::{Input, read_line, skip_line};

/// How long one of the two is waited for before the other is looked at.
const GLANCE: Duration = Duration::from_millis(50);

const GAME_WAITS: &str = "The game will wait for them to join again with the same command.";
const JOIN_AGAIN: &str = "if the game is still open, the same command joins it again";
const SAME_RELEASE: &str = "Install the same release of battleship on both computers.";

pub struct Watch {
    /// The other player's name.
    pub other: String,
    typed: Receiver<Input>,
    events: Receiver<Event>,
    /// A line from the other side that came during a prompt.
    held: Option<String>,
}

impl Watch {
    /// From here on, a thread reads stdin.
    pub fn new(other: &str, events: Receiver<Event>) -> io::Result<Watch> {
        let (keyboard, typed) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut stdin = io::stdin().lock();
            loop {
                let input = read_line(&mut stdin);
                let too_long = matches!(input, Input::TooLong);
                if keyboard.send(input).is_err() || (too_long && !skip_line(&mut stdin)) {
                    return;
                }
            }
        })?;
        Ok(Watch { other: other.to_string(), typed, events, held: None })
    }

    /// The answer to `prompt`, which is on the screen.
    pub fn typed_line(&mut self, console: &mut Console, prompt: &str) -> Result<Input> {
        loop {
            match self.typed.recv_timeout(GLANCE) {
                Ok(input) => return Ok(input),
                Err(RecvTimeoutError::Disconnected) => return Ok(Input::End),
                Err(RecvTimeoutError::Timeout) => {}
            }
            match self.events.try_recv() {
                Ok(Event::Line(line)) => self.hold(line)?,
                Ok(event) => {
                    console.say("")?;
                    self.act_on(console, event)?;
                    if console.is_interactive() {
                        console.show_prompt(prompt)?;
                    }
                }
                Err(_) => {}
            }
        }
    }

    fn next_line(&mut self, console: &mut Console, patience: Duration) -> Result<Option<String>> {
        let started = Instant::now();
        while self.held.is_none() && started.elapsed() < patience {
            console.output.flush()?;
            match self.events.recv_timeout(GLANCE) {
                Ok(event) => self.act_on(console, event)?,
                Err(RecvTimeoutError::Disconnected) => self.act_on(console, Event::HostGone)?,
                // A script's answers are for later prompts.
                Err(RecvTimeoutError::Timeout) if console.input_is_terminal => {
                    self.answer_out_of_turn(console)?
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(self.held.take())
    }

    fn answer_out_of_turn(&mut self, console: &mut Console) -> Result<()> {
        match self.typed.try_recv() {
            Ok(Input::End) => Err(Quit.into()),
            Ok(Input::Line(line)) if line.eq_ignore_ascii_case("quit") => Err(Quit.into()),
            Ok(_) => {
                console.say(format_args!("Still waiting for {}. Type quit to stop.", self.other))
            }
            Err(_) => Ok(()),
        }
    }

    fn hold(&mut self, line: String) -> Result<()> {
        ensure!(self.held.replace(line).is_none(), "the other computer spoke out of turn");
        Ok(())
    }

    fn act_on(&mut self, console: &mut Console, event: Event) -> Result<()> {
        let other = &self.other;
        let notice = match event {
            Event::Line(line) => return self.hold(line),
            Event::Quit => {
                console.tell_news()?;
                console.say(format_args!("{other} has quit."))?;
                return Err(Quit.into());
            }
            Event::GuestJoined => format!("{other} has joined."),
            Event::GuestDropped => format!("The line to {other} has dropped. {GAME_WAITS}"),
            Event::GuestOfOtherVersion => format!("{other} has another version. {SAME_RELEASE}"),
            Event::HostGone => {
                bail!("the host has gone away, or the line has dropped; {JOIN_AGAIN}")
            }
            Event::Replaced => {
                bail!("the game was joined again with the same code, and goes on there")
            }
        };
        console.say(notice)?;
        Ok(console.output.flush()?)
    }
}

impl Console<'_> {
    /// The other computer's next line, or `None` after `patience`.
    fn line_within(&mut self, patience: Duration) -> Result<Option<String>> {
        self.watching(|watch, console| watch.next_line(console, patience))
    }

    /// The same, however long it takes. `waiting` is said unless the line comes at once.
    pub(super) fn await_line(&mut self, waiting: Option<String>) -> Result<String> {
        if let Some(line) = self.line_within(3 * GLANCE)? {
            return Ok(line);
        }
        self.say_all(waiting.as_slice())?;
        Ok(self.line_within(Duration::MAX)?.unwrap_or_default())
    }

    /// True if the other side quits within `patience`.
    pub(super) fn sees_quit_within(&mut self, patience: Duration) -> bool {
        let Some(Watch { events, .. }) = &self.watch else { return false };
        let started = Instant::now();
        let next = || events.recv_timeout(patience.checked_sub(started.elapsed())?).ok();
        std::iter::from_fn(next).any(|event| event == Event::Quit)
    }

    pub fn watching<T>(
        &mut self,
        act: impl FnOnce(&mut Watch, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut watch = self.watch.take().context("there is no other computer")?;
        let result = act(&mut watch, self);
        self.watch = Some(watch);
        result
    }
}
