//! The shot prompt, and the words that it knows.

use anyhow::{Context, Result};

use super::Session;
use super::ending::list_fleets;
use super::placing::Undo;
use super::prompt::typed_path;
use super::render::heat::hint_lines;
use super::render::lines::{fleet_lines, news_lines, owner};
use super::render::list::list_lines;
use super::render::melee::{last_square_warning, round_lines};
use super::render::screen::screen;
use crate::ai::hint;
use crate::formats::fleet_file::entries_on;
use crate::game::{Coord, Game, Knowledge, Move, View};
use crate::referee::legal_shot;
use crate::support::first_word;

const SHOT_HELP: &str = "\
Type a square, such as B7: the letter is the column and the number is the row.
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
    /// The square to fire at. Before the first shot of the game, it may fail with an [`Undo`].
    pub fn ask_shot(&mut self, game: &Game, seat: usize) -> Result<Coord> {
        let (_, hits) = game.history().shots_and_hits(seat);
        if self.auto_since[seat] == Some(hits) {
            return self.hinted_square(game, seat);
        }
        self.hand_over(seat)?;
        if self.console.quiet {
            self.tell_news()?;
        } else {
            self.show_screen(game, seat)?;
        }
        let prompt = format!("{}:", owner(&self.setup, seat, "shot"));
        loop {
            self.console
                .say_all(last_square_warning(game.board(seat), self.console.paint).as_slice())?;
            let answer = self.console.ask(&prompt, SHOT_HELP)?;
            let (word, rest) = first_word(&answer);
            match (word.to_lowercase().as_str(), rest) {
                ("hint", "") => self.show_hint(&Knowledge::of(game, seat))?,
                ("auto", "") => {
                    self.auto_since[seat] = Some(hits);
                    return self.hinted_square(game, seat);
                }
                ("board", "") => self.show_screen(game, seat)?,
                ("fleet", "") => {
                    self.console.say_all(&fleet_lines("Your fleet", game.board(seat)))?;
                    list_fleets(self.console, &self.setup, game, &self.revealed())?;
                }
                ("list", "") => self.console.say_all(&list_lines(game.board(seat)))?,
                ("save", "") => self.console.refuse("save needs a file name: save game.txt")?,
                ("save", file) => self.save_as(game, &typed_path(file))?,
                ("export", file) => {
                    self.console.save_fleet("export", file, &entries_on(game.board(seat)))?
                }
                _ => match (Undo::parse(&answer), legal_shot(game.history(), seat, &answer)) {
                    (Some(undo), _) if game.history().shots().next().is_none() => {
                        return Err(undo.into());
                    }
                    (Some(_), _) => self.console.refuse("undo works only before the first shot")?,
                    (None, Ok(square)) => return Ok(square),
                    (None, Err(reason)) => self.console.refuse_answer(&answer, reason)?,
                },
            }
        }
    }

    /// One round of `auto`. The news is told as it comes, as there is no screen to wait for.
    fn hinted_square(&mut self, game: &Game, seat: usize) -> Result<Coord> {
        self.tell_news()?;
        self.console.output.flush()?;
        Ok(hint(&Knowledge::of(game, seat)).context("there is nothing to fire at")?.square)
    }

    fn show_screen(&mut self, game: &Game, seat: usize) -> Result<()> {
        let knowledge = Knowledge::showing(game, Some(seat), &self.revealed());
        self.console.draw(&screen(&self.setup, &knowledge, self.console.paint))?;
        // A person wants the last round in view again. A transcript has each line once.
        if self.console.is_interactive() {
            let moves = &game.history().moves;
            let is_own = |played: &Move| played.shot().is_some_and(|(by, _)| by == seat);
            let round = &moves[moves.iter().rposition(is_own).unwrap_or(0)..];
            let lines = |played| news_lines(&self.setup, played, self.console.paint);
            self.news = match self.setup.rules.shares_shots() {
                true => round_lines(&self.setup, round, seat, self.console.paint),
                false => round.iter().flat_map(lines).collect(),
            };
        }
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
