//! Prompts and answers, on a terminal or any other reader and writer.

use std::fmt::{self, Display};
use std::io::{BufRead, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::Watch;
use super::render::paint::Paint;
use super::render::rules::{house_line, rules_lines};
use crate::game::Rules;
use crate::storage::FleetFiles;
use crate::support::{Input, first_word, printable, read_line, skip_line, wrap};

const NO_ARROWS: &str = "arrow keys do not work here; type the answer, and erase with Backspace";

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
    /// What `rules` prints.
    pub rules: Vec<String>,
    /// Results that wait for the next screen, so that they stand just above its prompt.
    pub news: Vec<String>,
    /// The fleet files that were written here, and so may be written again.
    pub fleet_files: FleetFiles,
    /// In a game on two computers, it is read instead of `input`.
    pub watch: Option<Watch>,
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

    pub fn tell_news(&mut self) -> Result<()> {
        let news = std::mem::take(&mut self.news);
        self.say_all(&news)
    }

    /// A blank line and then the lines, for grids.
    pub fn draw(&mut self, lines: &[String]) -> Result<()> {
        self.say("")?;
        self.say_all(lines)
    }

    /// Makes `rules` ready, and warns of those that may surprise.
    pub fn explain(&mut self, rules: Rules) -> Result<()> {
        self.rules = rules_lines(rules);
        self.say_all(house_line(rules).as_slice())?;
        if rules.diagonals() {
            self.say("Enemy ships may be diagonal. Type rules to see all the rules.")?;
        }
        Ok(())
    }

    pub fn refuse(&mut self, reason: impl Display) -> Result<()> {
        self.say(format_args!("Refused: {reason}."))
    }

    /// Refuses an answer, which may have been meant for one of the prompt's words.
    pub fn refuse_answer(&mut self, answer: &str, reason: impl Display) -> Result<()> {
        self.refuse(reason)?;
        self.point_to_help(answer)
    }

    pub fn point_to_help(&mut self, answer: &str) -> Result<()> {
        let (word, _) = first_word(answer);
        if word.len() > 2 && word.chars().all(char::is_alphabetic) {
            self.say("Type help to see what you can answer here.")?;
        }
        Ok(())
    }

    /// One answer. `help`, `rules` and `quit` are dealt with here, so that they work at every prompt.
    pub fn ask(&mut self, prompt: &str, help: &str) -> Result<String> {
        loop {
            self.show_prompt(prompt)?;
            let input = match self.watch {
                Some(_) => self.watching(|watch, console| watch.typed_line(console, prompt))?,
                None => read_line(self.input),
            };
            match input {
                Input::End => {
                    self.say("")?;
                    return Err(Quit.into());
                }
                Input::TooLong => {
                    self.say("")?;
                    self.refuse("an answer is at most 4 KiB long")?;
                    self.output.flush()?;
                    if self.watch.is_none() && !skip_line(self.input) {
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
                        "rules" => self.say(self.rules.join("\n"))?,
                        _ if has_arrow_key(&answer) => self.refuse(NO_ARROWS)?,
                        _ => return Ok(answer),
                    }
                }
            }
        }
    }

    pub fn show_prompt(&mut self, prompt: &str) -> Result<()> {
        write!(self.output, "{} ", self.fitted(prompt))?;
        Ok(self.output.flush()?)
    }

    /// Wipes the screen and its scrollback. A dumb terminal can only scroll it away.
    pub fn clear(&mut self) -> Result<()> {
        let wipe = if self.dumb { &"\n".repeat(100) } else { "\x1b[H\x1b[2J\x1b[3J" };
        Ok(write!(self.output, "{wipe}")?)
    }
}

/// A terminal sends an arrow key as an escape, `[` or `O`, and a letter from A to D.
fn has_arrow_key(answer: &str) -> bool {
    answer.as_bytes().windows(3).any(|keys| matches!(keys, [0x1b, b'[' | b'O', b'A'..=b'D']))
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
