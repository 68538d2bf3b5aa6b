//! The shot prompt, and the words that it knows.

use anyhow::{Context, Result};

use super::Session;
use super::ending::list_fleets;
use super::placing::Undo;
use super::render::heat::hint_lines;
use super::render::lines::{fleet_lines, owner};
use super::render::list::list_lines;
use super::render::melee::last_square_warning;
use super::render::round::{is_long, round_summary};
use super::render::screen::screen;
use crate::ai::hint;
use crate::formats::fleet_file::entries_on;
use crate::game::{Coord, Game, Knowledge, View};
use crate::referee::legal_shots;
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

impl Session<'_, '_> {
    /// The squares to fire at. Before the first shot of the game, it may fail with an [`Undo`].
    pub fn ask_shot(&mut self, game: &Game, seat: usize) -> Result<Vec<Coord>> {
        let (_, hits) = game.history().shots_and_hits(seat);
        if self.auto_since[seat] == Some(hits) {
            return self.hinted_squares(game, seat);
        }
        self.hand_over(seat)?;
        if self.console.quiet {
            self.tell_news()?;
        } else {
            self.show_screen(game, seat)?;
        }
        let prompt = match game.shots_due() {
            1 => owner(&self.setup, seat, "shot:"),
            shots => owner(&self.setup, seat, &format!("{shots} shots, on one line:")),
        };
        loop {
            self.console
                .say_all(last_square_warning(game.board(seat), self.console.paint).as_slice())?;
            let answer = self.console.ask(&prompt, SHOT_HELP)?;
            let (word, rest) = first_word(&answer);
            match (word.to_lowercase().as_str(), rest) {
                ("hint", "") => self.show_hint(&Knowledge::of(game, seat))?,
                ("auto", "") => {
                    self.auto_since[seat] = Some(hits);
                    return self.hinted_squares(game, seat);
                }
                ("board", "") => self.show_screen(game, seat)?,
                ("fleet", "") => {
                    self.console.say_all(&fleet_lines("Your fleet", game.board(seat)))?;
                    list_fleets(self.console, &self.setup, game, &self.revealed())?;
                }
                ("list", "") => self.console.say_all(&list_lines(game.board(seat)))?,

                ("save", file) => self.save_as(game, file)?,
                ("export", file) => {
                    self.console.save_fleet("export", file, &entries_on(game.board(seat)))?
                }
                _ => match (Undo::parse(&answer), legal_shots(game.history(), seat, &answer)) {
                    (Some(undo), _) if game.history().shots().next().is_none() => {
                        return Err(undo.into());
                    }
                    (Some(_), _) => self.console.refuse("undo works only before the first shot")?,
                    (None, Ok(squares)) => return Ok(squares),
                    (None, Err(reason)) => self.console.refuse_answer(&answer, reason)?,
                },
            }
        }
    }

    /// One round of `auto`. The news is told as it comes, as there is no screen to wait for.
    fn hinted_squares(&mut self, game: &Game, seat: usize) -> Result<Vec<Coord>> {
        self.tell_news()?;
        self.console.output.flush()?;
        Ok(hint(&Knowledge::of(game, seat)).context("there is nothing to fire at")?.squares)
    }

    fn show_screen(&mut self, game: &Game, seat: usize) -> Result<()> {
        let (history, paint) = (game.history(), self.console.paint);
        // A person wants the last round in view again. A transcript has each line once.
        if self.console.is_interactive() {
            let round = history.round_of(seat);
            if !self.setup.rules.shares_shots() && is_long(round) {
                self.tell_news()?;
            }
            self.news = round_summary(&self.setup, round, seat, paint);
        }
        let knowledge = Knowledge::showing(game, Some(seat), &self.revealed());
        self.console.draw(&screen(&self.setup, &knowledge, paint))?;
        self.tell_news()
    }

    fn show_hint(&mut self, knowledge: &Knowledge) -> Result<()> {
        let rivals: Vec<&View> = knowledge.rivals().map(|(_, view)| view).collect();
        match hint(knowledge) {
            Some(hint) => self.console.say_all(&hint_lines(&hint, &rivals, self.console.paint)),
            None => self.console.refuse("there is nothing to fire at"),
        }
    }
}
