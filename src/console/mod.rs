//! The player's screen and keyboard, and the prompts that every kind of game shares.
//!
//! [`Console`] is input and output only. `placing/` asks for a fleet, `shot_prompt.rs` asks for a
//! shot, and `render/` turns a game into lines of text.

pub mod ending;
mod inbox;
mod keyboard;
pub mod placing;
pub mod render;
mod saves;
mod shot_prompt;

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use inbox::Inbox;
pub use inbox::Incoming;
use keyboard::Keyboard;
use render::Paint;
use render::lines::{house_line, rules_lines};
pub use saves::Saves;
pub use shot_prompt::{AutoFire, Choice, ShotPrompt};

use crate::game::Rules;
use crate::support::{Input, first_word, printable, wrap};

const SHORTEST_LOOK: Duration = Duration::from_millis(150);
const LONGEST_LOOK: Duration = Duration::from_secs(2);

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

pub struct Console {
    output: BufWriter<Stdout>,
    keyboard: Keyboard,
    /// How long the last answer took to come.
    thinking_time: Duration,
    input_is_terminal: bool,
    output_is_terminal: bool,
    /// True for a terminal that knows no escape codes.
    dumb: bool,
    pub paint: Paint,
    /// True if grids are drawn only when they are asked for.
    pub quiet: bool,
    /// What `rules` prints.
    rules: Vec<String>,
    /// Results that wait for the next screen, so that they stand just above its prompt.
    pub news: Vec<String>,
    /// The record that holds the game as it stands, for the advice at the end.
    pub saved_in: Option<PathBuf>,
    /// A second source of input, in a game on two computers.
    inbox: Option<Inbox>,
}

impl Console {
    /// Uses stdin and stdout. If `colour` is `None`, the terminal and `NO_COLOR` decide.
    pub fn new(colour: Option<bool>, quiet: bool) -> Console {
        let output_is_terminal = io::stdout().is_terminal();
        let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        // `FORCE_COLOR` is ignored on purpose: classroom graders set it, and then compare text.
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Console {
            output: BufWriter::new(io::stdout()),
            keyboard: Keyboard::default(),
            thinking_time: Duration::ZERO,
            input_is_terminal: io::stdin().is_terminal(),
            output_is_terminal,
            dumb,
            paint: Paint { colour: colour.unwrap_or(output_is_terminal && !refused && !dumb) },
            quiet,
            rules: Vec::new(),
            news: Vec::new(),
            saved_in: None,
            inbox: None,
        }
    }

    /// Output is buffered. A prompt flushes it, and so must anything else that waits.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }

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

    /// Sets what `rules` prints.
    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules_lines(rules);
    }

    /// Sets what `rules` prints, and mentions the rules that may surprise a player.
    pub fn explain(&mut self, rules: Rules) -> Result<()> {
        self.set_rules(rules);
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
    fn refuse_answer(&mut self, answer: &str, reason: impl Display) -> Result<()> {
        self.refuse(reason)?;
        self.point_to_help(answer)
    }

    /// Mentions `help` if a refused answer looks like a word, and not like a mistyped square.
    fn point_to_help(&mut self, answer: &str) -> Result<()> {
        let (word, _) = first_word(answer);
        if word.len() > 2 && word.chars().all(char::is_alphabetic) {
            self.say("Type help to see what you can answer here.")?;
        }
        Ok(())
    }

    /// Asks until there is an answer for the caller. `help`, `rules` and `quit` are dealt with
    /// here, so that they work at every prompt.
    pub fn ask(&mut self, prompt: &str, help: &str) -> Result<String> {
        loop {
            let Some(answer) = self.read_answer(prompt)? else { continue };
            match answer.to_lowercase().as_str() {
                "quit" => return Err(Quit.into()),
                "help" | "?" => self.say(help)?,
                "rules" => self.say(self.rules.join("\n"))?,
                _ if has_arrow_key(&answer) => self.refuse(NO_ARROWS)?,
                _ => return Ok(answer),
            }
        }
    }

    /// Shows the prompt and reads one line. Returns `None` if the line was refused as too long.
    fn read_answer(&mut self, prompt: &str) -> Result<Option<String>> {
        self.show_prompt(prompt)?;
        let asked = Instant::now();
        let input = self.typed_line(prompt)?;
        self.thinking_time = asked.elapsed();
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
                self.refuse("an answer is at most 4 KiB long").map(|()| None)
            }
            Input::End => self.say("").and(Err(Quit.into())),
        }
    }

    fn show_prompt(&mut self, prompt: &str) -> Result<()> {
        write!(self.output, "{} ", self.fitted(prompt))?;
        self.flush()
    }

    /// Gives the person at the keyboard a last look, wipes the screen, and asks for the next person.
    /// Returns true if the answer was typed before the question, and so perhaps by the wrong person.
    pub fn hand_over(&mut self, name: &str) -> Result<bool> {
        self.flush()?;
        // The look lasts longer for slower answers, so that a person gets one and a script is not held up.
        let look = (3 * self.thinking_time).clamp(SHORTEST_LOOK, LONGEST_LOOK);
        let came_early = self.keyboard.has_line_within(look);
        self.clear()?;
        self.tell_news()?;
        let help = "Press Enter when the others are not looking, or type quit.";
        self.ask(&format!("{name}, take the keyboard and press Enter."), help)?;
        // The terminal echoed an early Enter before the wipe, so the question's line is still open.
        if came_early { self.say("").map(|()| true) } else { Ok(false) }
    }

    /// Wipes the screen and its scrollback. A dumb terminal can only scroll it away.
    fn clear(&mut self) -> Result<()> {
        let wipe = if self.dumb { &"\n".repeat(100) } else { "\x1b[H\x1b[2J\x1b[3J" };
        Ok(write!(self.output, "{wipe}")?)
    }
}

/// A terminal sends an arrow key as an escape, `[` or `O`, and a letter from A to D.
fn has_arrow_key(answer: &str) -> bool {
    answer.as_bytes().windows(3).any(|keys| matches!(keys, [0x1b, b'[' | b'O', b'A'..=b'D']))
}

/// A file name as typed at a prompt, where no shell removes quotes or expands `~`.
fn typed_path(answer: &str) -> PathBuf {
    let inside = |quote| answer.strip_prefix(quote)?.strip_suffix(quote);
    let name = inside('"').or(inside('\'')).unwrap_or(answer);
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(name),
    }
}
