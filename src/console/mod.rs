//! The player's screen and keyboard, and the prompts that every kind of game shares.
//!
//! [`Console`], in this file, is input and output only. `session.rs` talks to the `people.rs` who
//! use it. `placing/` asks them for a fleet, `shot_prompt.rs` asks for a shot, and `render/` turns a
//! game into lines of text.

pub mod ending;
mod inbox;
mod keyboard;
mod people;
pub mod placing;
pub mod render;
mod session;
mod shot_help;
mod shot_prompt;
mod terminal_kind;

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
pub use inbox::Incoming;
use keyboard::Keyboard;
pub use people::People;
use render::Paint;
use render::lines::UNFINISHED;
pub use session::Session;
pub use shot_prompt::{Choice, Request, ShotPrompt};
use terminal_kind::TerminalKind;

use crate::support::{Input, printable, wrap};

/// `quit`, or the end of input. It travels up as an error, from any prompt.
#[derive(Debug)]
pub struct Quit;

impl Display for Quit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the player quit")
    }
}

impl std::error::Error for Quit {}

/// True for `quit`, and for the other words that people try.
fn means_quit(answer: &str) -> bool {
    ["quit", "exit", "q"].contains(&answer.to_lowercase().as_str())
}

pub struct Console {
    output: BufWriter<Stdout>,
    keyboard: Keyboard,
    prompted_at: Instant,
    thinking_time: Duration,
    input_is_terminal: bool,
    output_is_terminal: bool,
    kind: TerminalKind,
    paint: Paint,
    is_quiet: bool,
    /// True if the result of a game has been shown since the screen was last wiped.
    has_a_result: bool,
}

impl Console {
    /// Uses stdin and stdout. If `colour` is `None`, the terminal and `NO_COLOR` decide.
    pub fn new(colour: Option<bool>, is_quiet: bool) -> Console {
        let output_is_terminal = io::stdout().is_terminal();
        let kind = TerminalKind::detect();
        // `FORCE_COLOR` is ignored on purpose: classroom graders set it, and then compare text.
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let can_show_colour = output_is_terminal && kind == TerminalKind::Usual;
        Console {
            output: BufWriter::new(io::stdout()),
            keyboard: Keyboard::default(),
            prompted_at: Instant::now(),
            thinking_time: Duration::ZERO,
            input_is_terminal: io::stdin().is_terminal(),
            output_is_terminal,
            kind,
            paint: Paint { colour: colour.unwrap_or(can_show_colour && !refused) },
            is_quiet,
            has_a_result: false,
        }
    }

    pub fn paint(&self) -> Paint {
        self.paint
    }

    /// True if grids are drawn only when they are asked for.
    pub fn is_quiet(&self) -> bool {
        self.is_quiet
    }

    pub fn input_is_terminal(&self) -> bool {
        self.input_is_terminal
    }

    pub fn output_is_terminal(&self) -> bool {
        self.output_is_terminal
    }

    /// True if a person is typing and watching.
    pub fn is_interactive(&self) -> bool {
        self.input_is_terminal && self.output_is_terminal
    }

    fn note_result(&mut self) {
        self.has_a_result = true;
    }

    /// How long the last answer took to come.
    pub fn thinking_time(&self) -> Duration {
        self.thinking_time
    }

    pub fn say(&mut self, line: impl Display) -> Result<()> {
        self.say_whole(self.fitted(line))
    }

    /// Says a line without wrapping it, so that a command in it can be pasted.
    pub fn say_whole(&mut self, line: impl Display) -> Result<()> {
        Ok(writeln!(self.output, "{line}")?)
    }

    pub fn say_all(&mut self, lines: &[String]) -> Result<()> {
        for line in lines {
            self.say(line)?;
        }
        Ok(())
    }

    /// A blank line and then the lines, for grids.
    pub fn draw(&mut self, lines: &[String]) -> Result<()> {
        self.say("")?;
        self.say_all(lines)
    }

    /// Wipes the screen and its scrollback. A dumb terminal can only scroll it away.
    pub fn clear(&mut self) -> Result<()> {
        self.has_a_result = false;
        match self.kind {
            TerminalKind::Usual => write!(self.output, "\x1b[H\x1b[2J\x1b[3J")?,
            TerminalKind::Dumb => write!(self.output, "{}", "\n".repeat(100))?,
            TerminalKind::WindowsConsole => {
                self.flush()?;
                // `/d` keeps the user's own start-up commands out of it.
                let cls = Command::new("cmd").args(["/d", "/c", "cls"]).status();
                cls.context("the screen cannot be wiped")?;
            }
        }
        Ok(())
    }

    /// Output is buffered. A prompt flushes it, and so must anything else that waits.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }

    pub fn show_prompt(&mut self, prompt: &str) -> Result<()> {
        write!(self.output, "{} ", self.fitted(prompt))?;
        self.prompted_at = Instant::now();
        self.flush()
    }

    /// Reads the answer to a prompt, or `None` if it is too long. The end of input is a [`Quit`].
    pub fn read_answer(&mut self) -> Result<Option<String>> {
        let input = self.read_line();
        self.thinking_time = self.prompted_at.elapsed();
        match input {
            Input::Line(answer) => {
                // A terminal echoes what is typed. Anywhere else, we finish the prompt's line.
                if !self.input_is_terminal {
                    self.say(printable(&answer))?;
                } else if !self.output_is_terminal {
                    self.say("")?;
                }
                Ok(Some(answer))
            }
            Input::TooLong => {
                self.say("")?;
                Ok(None)
            }
            Input::End => {
                self.say("")?;
                Err(Quit.into())
            }
        }
    }

    /// Reads a line that no prompt has asked for.
    pub fn read_line(&mut self) -> Input {
        self.keyboard.read()
    }

    /// Waits for a line for `patience` at most. If one comes, it is left to be read.
    pub fn has_line_within(&mut self, patience: Duration) -> bool {
        self.keyboard.has_line_within(patience)
    }

    /// Takes a [`Quit`] for an ordinary end of a game, and says that it is unfinished.
    pub fn accept_quit(&mut self, played: Result<()>) -> Result<()> {
        match played {
            Err(error) if error.is::<Quit>() => self.say(UNFINISHED),
            other => other,
        }
    }

    /// A terminal would break a long line inside a word. A pipe keeps each line whole.
    fn fitted(&self, text: impl Display) -> String {
        if self.output_is_terminal { wrap(&text.to_string()) } else { text.to_string() }
    }
}

/// A file name as typed at a prompt, where no shell removes quotes or expands `~`.
pub fn typed_path(answer: &str) -> PathBuf {
    let inside = |quote| answer.strip_prefix(quote)?.strip_suffix(quote);
    let name = inside('"').or(inside('\'')).unwrap_or(answer);
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(name),
    }
}
