//! The people at this keyboard: which of them is looking, who has typed `auto`, and the news that
//! they have yet to be told. Every prompt of every game is asked through a [`Session`].

use std::fmt::Display;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Result, bail};

use super::inbox::{HasQuit, Inbox, Incoming};
use super::render::Paint;
use super::render::lines::{house_line, news_lines, rules_lines};
use super::{Console, Quit, means_quit, typed_path};
use crate::formats::fleet_file::Entry;
use crate::game::{History, Move, Rules};
use crate::setup::Setup;
use crate::storage::{FleetFiles, Saves, Snapshot, how_to_go_on_with_fleet};
use crate::support::{first_word, shell_command};

const SHORTEST_LOOK: Duration = Duration::from_millis(150);
const LONGEST_LOOK: Duration = Duration::from_secs(2);

const NO_ARROWS: &str = "arrow keys do not work here; type the answer, and erase with Backspace";

const ONLY_LUCK: &str =
    "Only one-square boats are left, so only luck remains. auto fires until a hit.";

pub struct Session {
    console: Console,
    saves: Saves,
    fleet_files: FleetFiles,
    /// What the word `rules` explains.
    rules: Rules,
    /// Results that wait for the next screen, so that they stand just above its prompt.
    news: Vec<String>,
    /// Those who share this keyboard in the present game.
    people: Vec<Person>,
    /// The seat of the person who was last given the keyboard.
    viewer: Option<usize>,
    /// A second source of input, in a game on two computers.
    inbox: Option<Inbox>,
}

struct Person {
    seat: usize,
    /// How many hits they had when they typed `auto`, which fires for them until the next.
    hits_at_auto: Option<usize>,
    /// True once they have been told that only luck remains.
    knows_of_luck: bool,
}

/// Saying and asking.
impl Session {
    /// Nothing is saved until [`Session::save_with`] says where.
    pub fn new(console: Console) -> Session {
        Session {
            console,
            saves: Saves::default(),
            fleet_files: FleetFiles::default(),
            rules: Rules::CLASSIC,
            news: Vec::new(),
            people: Vec::new(),
            viewer: None,
            inbox: None,
        }
    }

    pub fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    pub fn paint(&self) -> Paint {
        self.console.paint()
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

    /// Sets what `rules` prints.
    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// Sets what `rules` prints, and mentions the rules that may surprise a player.
    pub fn explain(&mut self, rules: Rules) -> Result<()> {
        self.set_rules(rules);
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
    pub fn ask(&mut self, prompt: &str, help: &str) -> Result<String> {
        self.ask_allowing(prompt, help, |_| false)
    }

    /// The same, for a prompt at which `q` or `exit` may be a real answer, such as a ship's name or
    /// the column Q. They quit only if `is_answer` says that they are not.
    pub fn ask_allowing(
        &mut self,
        prompt: &str,
        help: &str,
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
                "rules" => self.say_all(&rules_lines(self.rules))?,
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
            self.news.extend(news_lines(setup, played, self.paint()));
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

/// The people.
impl Session {
    /// Notes which seats of a new game are at this keyboard. `viewer` has it now, if we know who has.
    pub fn seat_people(&mut self, seats: &[usize], viewer: Option<usize>) {
        self.people = seats
            .iter()
            .map(|&seat| Person { seat, hits_at_auto: None, knows_of_luck: false })
            .collect();
        self.viewer = viewer;
    }

    /// The seat of the one person here, unless there are several or none.
    pub fn only_person(&self) -> Option<usize> {
        match &self.people[..] {
            [only] => Some(only.seat),
            _ => None,
        }
    }

    pub fn start_auto(&mut self, history: &History, seat: usize) {
        for person in self.people.iter_mut().filter(|person| person.seat == seat) {
            person.hits_at_auto = Some(history.shots_and_hits(seat).1);
        }
    }

    /// True if the person in `seat` has typed `auto`, and has not hit since.
    pub fn is_on_auto(&self, history: &History, seat: usize) -> bool {
        let (_, hits) = history.shots_and_hits(seat);
        self.people.iter().any(|person| person.seat == seat && person.hits_at_auto == Some(hits))
    }

    /// Says, once in a game, that skill cannot find the ships that are left, and how to skip ahead.
    pub fn mention_luck(&mut self, seat: usize) -> Result<()> {
        let Some(person) = self.people.iter_mut().find(|person| person.seat == seat) else {
            return Ok(());
        };
        if person.knows_of_luck || !self.console.is_interactive() {
            return Ok(());
        }
        person.knows_of_luck = true;
        self.say(ONLY_LUCK)
    }

    pub fn viewer(&self) -> Option<usize> {
        self.viewer
    }

    /// True if people share this terminal, and someone else has it than the person in `seat`.
    pub fn must_hand_over(&self, seat: usize) -> bool {
        self.people.len() > 1 && self.viewer != Some(seat) && self.console.is_interactive()
    }

    /// Gives the person at the keyboard a last look, wipes the screen, and asks for the next person.
    /// Returns true if the answer was typed before the question, and so perhaps by the wrong person.
    pub fn hand_over(&mut self, seat: usize, name: &str) -> Result<bool> {
        self.viewer = Some(seat);
        self.console.flush()?;
        // The look lasts longer for slower answers, so that a person gets one and a script is not held up.
        let look = (3 * self.console.thinking_time()).clamp(SHORTEST_LOOK, LONGEST_LOOK);
        let came_early = self.console.has_line_within(look);
        self.console.clear()?;
        self.tell_news()?;
        let help = "Press Enter when the others are not looking, or type quit.";
        self.ask(&format!("{name}, take the keyboard and press Enter."), help)?;
        if came_early {
            // The terminal echoed that Enter before the wipe, so the question's line is still open.
            self.say("")?;
        }
        Ok(came_early)
    }
}

/// Saving. A save that fails is reported, and the game goes on.
impl Session {
    pub fn save_with(&mut self, saves: Saves) {
        self.saves = saves;
    }

    pub fn saves(&mut self) -> &mut Saves {
        &mut self.saves
    }

    /// Brings the record up to date, if one is kept. `snapshot` is called only then.
    pub fn save(&mut self, snapshot: impl FnOnce() -> Snapshot) -> Result<()> {
        if !self.saves.is_recording() {
            return Ok(());
        }
        let notices = self.saves.save(snapshot());
        if self.saves.is_up_to_date() {
            self.fleet_files.drop_invented();
        }
        self.say_all(&notices)
    }

    /// `save FILE`: writes the record there now, and after every later move.
    pub fn save_as(&mut self, file: &str, snapshot: Snapshot) -> Result<()> {
        if file.is_empty() {
            return self.refuse("save needs a file name: save game.txt");
        }
        match self.saves.save_as(&typed_path(file), snapshot) {
            Ok(notices) => self.say_all(&notices),
            Err(error) => self.say(format_args!("The game was not saved: {error:#}")),
        }
    }

    /// Writes a fleet file. `word` is what the player typed before the file's name.
    pub fn save_fleet(&mut self, word: &str, file: &str, entries: &[Entry]) -> Result<()> {
        if file.is_empty() {
            return self.refuse(format_args!("{word} needs a file name: {word} fleet.txt"));
        }
        if entries.is_empty() {
            return self.refuse("there is no ship to save yet");
        }
        match self.fleet_files.save(&typed_path(file), entries) {
            Ok(notice) => self.say(notice),
            Err(error) => self.say(format_args!("The fleet was not saved: {error:#}")),
        }
    }

    /// Keeps the ships that a person has invented so far, until a record holds them.
    pub fn keep_invented(&mut self, entries: &[Entry]) {
        if self.console.is_interactive() && self.saves.is_recording() {
            self.fleet_files.keep_invented(entries);
        }
    }

    /// Makes any save that was put off, however the session has ended.
    pub fn finish_saving(&mut self) -> Result<()> {
        let notices = self.saves.finish();
        self.say_all(&notices)
    }

    /// After a game that has no rematch, gives a person the `arguments` that start another.
    pub fn say_how_to_play_again(&mut self, arguments: &[String]) -> Result<()> {
        if !self.console.is_interactive() || self.saves.has_next_step() {
            return Ok(());
        }
        self.console.say_whole(format_args!("To play again: {}", shell_command(arguments)))
    }

    /// Tells a person how to go on, if there is a way. A game on two computers goes on with `host`
    /// instead.
    pub fn say_how_to_go_on(&mut self) -> Result<()> {
        if !self.console.is_interactive() || self.inbox.is_some() {
            return Ok(());
        }
        if let Some([kept, command]) = self.fleet_files.invented().and_then(how_to_go_on_with_fleet)
        {
            self.say(kept)?;
            self.console.say_whole(command)?;
        }
        match self.saves.how_to_go_on() {
            Some(advice) => self.console.say_whole(advice),
            None => Ok(()),
        }
    }
}

/// The other computer, in a game on two.
impl Session {
    /// From now on, whatever `sender` sends on the channel can interrupt a prompt.
    pub fn open_inbox(&mut self, sender: &str, incoming: Receiver<Incoming>) {
        self.inbox = Some(Inbox::new(sender, incoming));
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
