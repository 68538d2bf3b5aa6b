//! Prompts and answers, on a terminal or any other reader and writer.

use std::fmt::{self, Display};
use std::io::{BufRead, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::render::paint::Paint;
use crate::support::{Input, printable, read_line, skip_line, wrap};

/// `quit`, or the end of input. It travels up as an error, from any prompt.
#[derive(Debug)]
pub struct Quit;

impl Display for Quit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the player quit")
    }
}

impl std::error::Error for Quit {}

pub struct Console<'a> {
    pub input: &'a mut dyn BufRead,
    pub output: &'a mut dyn Write,
    pub input_is_terminal: bool,
    pub output_is_terminal: bool,
    pub paint: Paint,
    /// The terminal knows no escape codes.
    pub dumb: bool,
    /// No grids, unless they are asked for.
    pub quiet: bool,
}

impl Console<'_> {
    /// True if a person is typing and watching.
    pub fn is_interactive(&self) -> bool {
        self.input_is_terminal && self.output_is_terminal
    }

    pub fn say(&mut self, line: impl Display) -> Result<()> {
        Ok(writeln!(self.output, "{}", self.fitted(line))?)
    }

    /// A terminal would break a long line inside a word. A pipe keeps each line whole.
    fn fitted(&self, text: impl Display) -> String {
        if self.output_is_terminal { wrap(&text.to_string()) } else { text.to_string() }
    }

    pub fn say_all(&mut self, lines: &[String]) -> Result<()> {
        lines.iter().try_for_each(|line| self.say(line))
    }

    /// A blank line and then the lines, for grids.
    pub fn draw(&mut self, lines: &[String]) -> Result<()> {
        self.say("")?;
        self.say_all(lines)
    }

    pub fn refuse(&mut self, reason: impl Display) -> Result<()> {
        self.say(format_args!("Refused: {reason}."))
    }

    /// Asks until `parse` accepts the answer.
    pub fn ask_for<T>(
        &mut self,
        prompt: &str,
        help: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T> {
        loop {
            match parse(&self.ask(prompt, help)?) {
                Ok(value) => return Ok(value),
                Err(reason) => self.refuse(reason)?,
            }
        }
    }

    /// One answer. `help` and `quit` are dealt with here, so that they work at every prompt.
    pub fn ask(&mut self, prompt: &str, help: &str) -> Result<String> {
        loop {
            write!(self.output, "{} ", self.fitted(prompt))?;
            self.output.flush()?;
            match read_line(self.input) {
                Input::End => {
                    self.say("")?;
                    return Err(Quit.into());
                }
                Input::TooLong => {
                    self.say("")?;
                    self.refuse("an answer is at most 4 KiB long")?;
                    self.output.flush()?;
                    if !skip_line(self.input) {
                        return Err(Quit.into());
                    }
                }
                Input::Line(answer) => {
                    if !self.is_interactive() {
                        self.say(if self.input_is_terminal {
                            String::new()
                        } else {
                            printable(&answer)
                        })?;
                    }
                    match answer.to_lowercase().as_str() {
                        "quit" => return Err(Quit.into()),
                        "help" | "?" => self.say(help)?,
                        _ => return Ok(answer),
                    }
                }
            }
        }
    }

    /// Wipes the screen and its scrollback. A dumb terminal can only scroll it away.
    pub fn clear(&mut self) -> Result<()> {
        let wipe = if self.dumb { &"\n".repeat(100) } else { "\x1b[H\x1b[2J\x1b[3J" };
        Ok(write!(self.output, "{wipe}")?)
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
