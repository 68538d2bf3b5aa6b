//! The conversation with the people at this keyboard. Every prompt of every game is asked through a
//! [`Session`], which also holds the news that they have yet to be told.

use std::fmt::Display;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Result, bail};

use super::inbox::{HasQuit, Inbox, Incoming};
use super::people::People;
use super::render::lines::{house_line, news_lines, rules_lines};
use super::{Console, Quit, means_quit};
use crate::game::{Move, Rules};
use crate::setup::Setup;
use crate::support::first_word;

const SHORTEST_LOOK: Duration = Duration::from_millis(150);
const LONGEST_LOOK: Duration = Duration::from_secs(2);

const NO_ARROWS: &str = "arrow keys do not work here; type the answer, and erase with Backspace";

pub struct Session {
    pub console: Console,
    pub people: People,
    /// Results that wait for the next screen, so that they stand just above its prompt.
    news: Vec<String>,
    /// A second source of input, in a game on two computers.
    inbox: Option<Inbox>,
}

/// Saying and asking.
impl Session {
    pub fn new(console: Console) -> Session {
        Session { console, people: People::default(), news: Vec::new(), inbox: None }
    }

    pub fn say(&mut self, line: impl Display) -> Result<()> {
        self.console.say(line)
    }

    pub fn say_all(&mut self, lines: &[String]) -> Result<()> {
        self.console.say_all(lines)
    }

    pub fn refuse(&mut self, reason: impl Display) -> Result<()> {
        self.say(format_args!("Refused: {reason}."))
    }

    /// Refuses an answer, and mentions `help` if it looks like a word and not a mistyped square.
    pub fn refuse_answer(&mut self, answer: &str, reason: impl Display) -> Result<()> {
        self.refuse(reason)?;
        let (word, _) = first_word(answer);
        if word.len() > 2 && word.chars().all(char::is_alphabetic) {
            self.say("Type help to see what you can answer here.")?;
        }
        Ok(())
    }

    /// Mentions the rules that may surprise a player.
    pub fn explain(&mut self, rules: Rules) -> Result<()> {
        if let Some(line) = house_line(rules) {
            self.say(line)?;
        }
        if rules.diagonals() {
            self.say("Enemy ships may be diagonal. Type rules to see all the rules.")?;
        }
        Ok(())
    }

    /// Asks until there is an answer for the caller. `help`, `rules` and the words for quitting
    /// are dealt with here, so that they work at every prompt.
    pub fn ask(&mut self, prompt: &str, help: &str, rules: Rules) -> Result<String> {
        self.ask_allowing(prompt, help, rules, |_| false)
    }

    /// The same, for a prompt at which `q` or `exit` may be a real answer, such as a ship's name or
    /// the column Q. They quit only if `is_answer` says that they are not.
    pub fn ask_allowing(
        &mut self,
        prompt: &str,
        help: &str,
        rules: Rules,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<String> {
        loop {
            self.console.show_prompt(prompt)?;
            if let Some(inbox) = &mut self.inbox {
                let waited = inbox.await_keyboard(&mut self.console, prompt);
                self.end_if_other_has_quit(waited)?;
            }
            let Some(answer) = self.console.read_answer()? else {
                self.refuse("an answer is at most 4 KiB long")?;
                continue;
            };
            match answer.to_lowercase().as_str() {
                "quit" => return Err(Quit.into()),
                _ if means_quit(&answer) && !is_answer(&answer) => return Err(Quit.into()),
                "help" | "?" => self.say(help)?,
                "rules" => self.say_all(&rules_lines(rules))?,
                _ if has_arrow_key(&answer) => self.refuse(NO_ARROWS)?,
                _ => return Ok(answer),
            }
        }
    }
}

/// The news.
impl Session {
    pub fn add_news(&mut self, setup: &Setup, moves: &[Move]) {
        for played in moves {
            self.news.extend(news_lines(setup, played, self.console.paint()));
        }
    }

    pub fn news(&self) -> &[String] {
        &self.news
    }

    /// Hands the news to a caller who will show it.
    pub fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    pub fn tell_news(&mut self) -> Result<()> {
        let news = self.take_news();
        self.say_all(&news)
    }
}

/// Sharing the keyboard.
impl Session {
    /// True if people share this terminal, and someone else has it than the person in `seat`.
    pub fn must_hand_over(&self, seat: usize) -> bool {
        self.people.is_with_another(seat) && self.console.is_interactive()
    }

    /// Gives the person at the keyboard a last look, wipes the screen, and asks for the next person.
    /// Returns true if the answer was typed before the question, and so perhaps by the wrong person.
    pub fn hand_over(&mut self, setup: &Setup, seat: usize) -> Result<bool> {
        self.people.viewer = Some(seat);
        self.console.flush()?;
        // The look lasts longer for slower answers, so that a person gets one and a script is not held up.
        let look = (3 * self.console.thinking_time()).clamp(SHORTEST_LOOK, LONGEST_LOOK);
        let came_early = self.console.has_line_within(look);
        self.console.clear()?;
        self.tell_news()?;
        let help = "Press Enter when the others are not looking, or type quit.";
        let prompt = format!("{}, take the keyboard and press Enter.", setup.name(seat));
        self.ask(&prompt, help, setup.rules)?;
        if came_early {
            // The terminal echoed that Enter before the wipe, so the question's line is still open.
            self.say("")?;
        }
        Ok(came_early)
    }
}

/// The other computer, in a game on two.
impl Session {
    /// From now on, whatever `sender` sends on the channel can interrupt a prompt.
    pub fn open_inbox(&mut self, sender: &str, incoming: Receiver<Incoming>) {
        self.inbox = Some(Inbox::new(sender, incoming));
    }

    pub fn has_inbox(&self) -> bool {
        self.inbox.is_some()
    }

    pub fn rename_sender(&mut self, name: &str) {
        if let Some(inbox) = &mut self.inbox {
            inbox.rename_sender(name);
        }
    }

    /// Waits for the other computer's next line. `waiting` is said unless the line comes at once.
    pub fn await_line(&mut self, waiting: Option<String>) -> Result<String> {
        let Some(inbox) = &mut self.inbox else { bail!("there is no other computer") };
        let line = inbox.await_line(&mut self.console, waiting);
        self.end_if_other_has_quit(line)
    }

    /// True if the other player quits within `patience`.
    pub fn sees_quit_within(&self, patience: Duration) -> bool {
        self.inbox.as_ref().is_some_and(|inbox| inbox.sees_quit_within(patience))
    }

    /// Turns the other player's `quit` into our own, once the last news has been told.
    fn end_if_other_has_quit<T>(&mut self, result: Result<T>) -> Result<T> {
        match result {
            Err(farewell) if farewell.is::<HasQuit>() => {
                self.tell_news()?;
                self.say(farewell)?;
                Err(Quit.into())
            }
            other => other,
        }
    }
}

/// A terminal sends an arrow key as an escape, `[` or `O`, and a letter from A to D.
fn has_arrow_key(answer: &str) -> bool {
    answer.as_bytes().windows(3).any(|keys| matches!(keys, [0x1b, b'[' | b'O', b'A'..=b'D']))
}
