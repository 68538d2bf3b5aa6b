//! The shot prompt, and the words that it knows.

use anyhow::{Context, Result};

use super::Console;
use super::placing::Undo;
use super::render::heat::hint_lines;
use super::render::lines::{fleet_lines, owner};
use super::render::list::list_lines;
use super::render::melee::last_square_warning;
use super::render::round::{is_long, round_summary};
use super::render::screen::screen;
use crate::ai::hint;
use crate::formats::fleet_file::entries_on;
use crate::game::{Board, Coord, Game, History, Knowledge, View};
use crate::referee::legal_shots;
use crate::setup::Setup;
use crate::support::first_word;

const SHOT_HELP: &str = "\
Type a square, such as B7: the letter is the column and the number is the row.
In a salvo, type all the squares on one line: B7 C3 E5.
  hint         show each square's chance of a hit, and the best one
  auto         fire the hinted square for you, until you hit
  board        draw the grids again
  fleet        list your ships and their damage
  list         show your ships as the linked list, with each node's fields
  rules        show the rules of this game
  undo         before the first shot, go back to placing (or undo auto)
  save FILE    keep the game in FILE from now on (battleship resume FILE)
  export FILE  write your ships as a fleet file (battleship --ships FILE)
  quit         stop";

/// One person at the keyboard during the rounds.
pub struct Gunner<'a, 'io> {
    pub console: &'a mut Console<'io>,
    pub setup: &'a Setup,
    pub history: &'a History,
    pub seat: usize,
    pub own: &'a Board,
    /// Other seats whose ships are on show.
    pub revealed: Vec<(usize, &'a Board)>,
}

/// What `auto` remembers: how many hits its player had when they said it.
#[derive(Clone, Copy, Default)]
pub struct Auto(Option<usize>);

impl Auto {
    pub fn is_on(self, history: &History, seat: usize) -> bool {
        self.0 == Some(history.shots_and_hits(seat).1)
    }
}

impl<'a, 'io> Gunner<'a, 'io> {
    pub fn of(
        console: &'a mut Console<'io>,
        setup: &'a Setup,
        game: &'a Game,
        seat: usize,
        revealed: &[usize],
    ) -> Self {
        let revealed = revealed.iter().map(|&other| (other, game.board(other))).collect();
        Gunner { console, setup, history: game.history(), seat, own: game.board(seat), revealed }
    }

    /// The squares to fire at. Before the first shot of the game, it may fail with an [`Undo`].
    /// `save` is given the file that follows that word.
    pub fn ask_shot(
        &mut self,
        auto: &mut Auto,
        mut save: impl FnMut(&mut Console, &str) -> Result<()>,
    ) -> Result<Vec<Coord>> {
        let Gunner { setup, history, seat, own, .. } = *self;
        if auto.is_on(history, seat) {
            return self.hinted_squares();
        }
        self.show_state()?;
        let prompt = match history.shots_due(seat) {
            1 => owner(setup, seat, "shot:"),
            shots => owner(setup, seat, &format!("{shots} shots, on one line:")),
        };
        loop {
            self.console.say_all(last_square_warning(own, self.console.paint).as_slice())?;
            let answer = self.console.ask(&prompt, SHOT_HELP)?;
            let (word, rest) = first_word(&answer);
            match (word.to_lowercase().as_str(), rest) {
                ("hint", "") => self.show_hint()?,
                ("auto", "") => {
                    *auto = Auto(Some(history.shots_and_hits(seat).1));
                    return self.hinted_squares();
                }
                ("board", "") => self.show_screen()?,
                ("fleet", "") => self.show_fleets()?,
                ("list", "") => self.console.say_all(&list_lines(own))?,
                ("save", file) => save(self.console, file)?,
                ("export", file) => self.console.save_fleet("export", file, &entries_on(own))?,
                _ => match (Undo::parse(&answer), legal_shots(history, seat, &answer)) {
                    (Some(undo), _) if history.shots().next().is_none() => return Err(undo.into()),
                    (Some(_), _) => self.console.refuse("undo works only before the first shot")?,
                    (None, Ok(squares)) => return Ok(squares),
                    (None, Err(reason)) => self.console.refuse_answer(&answer, reason)?,
                },
            }
        }
    }

    /// The news, below the grids unless those are switched off.
    pub fn show_state(&mut self) -> Result<()> {
        if self.console.quiet { self.console.tell_news() } else { self.show_screen() }
    }

    /// For one who waits on another computer: the grids after their own turn, and else only the news.
    pub fn show_change(&mut self, auto: Auto) -> Result<()> {
        let fired_last = self.history.shots().next_back().is_none_or(|(by, _)| by == self.seat);
        if fired_last && !auto.is_on(self.history, self.seat) {
            self.show_state()
        } else {
            self.console.tell_news()
        }
    }

    fn knowledge(&self) -> Knowledge<'a> {
        let boards = self.history.seats().map(|seat| (seat == self.seat).then_some(self.own));
        Knowledge { history: self.history, seat: Some(self.seat), boards: boards.collect() }
    }

    /// One round of `auto`. The news is told as it comes, as there is no screen to wait for.
    fn hinted_squares(&mut self) -> Result<Vec<Coord>> {
        self.console.tell_news()?;
        self.console.output.flush()?;
        Ok(hint(&self.knowledge()).context("there is nothing to fire at")?.squares)
    }

    fn show_screen(&mut self) -> Result<()> {
        // A person wants the last round in view again. A transcript has each line once.
        if self.console.is_interactive() {
            let round = self.history.round_of(self.seat);
            if !self.setup.rules.is_melee() && is_long(round) {
                self.console.tell_news()?;
            }
            self.console.news = round_summary(self.setup, round, self.seat, self.console.paint);
        }
        let mut shown = self.knowledge();
        self.revealed.iter().for_each(|&(seat, board)| shown.boards[seat] = Some(board));
        self.console.draw(&screen(self.setup, &shown, self.console.paint))?;
        self.console.tell_news()
    }

    fn show_fleets(&mut self) -> Result<()> {
        self.console.say_all(&fleet_lines("Your fleet", self.own))?;
        for &(seat, board) in &self.revealed {
            self.console.say_all(&fleet_lines(&owner(self.setup, seat, "fleet"), board))?;
        }
        Ok(())
    }

    fn show_hint(&mut self) -> Result<()> {
        let knowledge = self.knowledge();
        let rivals: Vec<&View> = knowledge.rivals().map(|(_, view)| view).collect();
        match hint(&knowledge) {
            Some(hint) => self.console.say_all(&hint_lines(&hint, &rivals, self.console.paint)),
            None => self.console.refuse("there is nothing to fire at"),
        }
    }
}
