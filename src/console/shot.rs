//! The shot prompt, and the words that it knows.

use anyhow::Result;

use super::Session;
use super::ending::list_fleets;
use super::prompt::typed_path;
use super::render::heat::hint_lines;
use super::render::lines::{fleet_lines, move_lines, owner};
use super::render::screen::screen;
use crate::ai::hint;
use crate::game::{Coord, Game, Knowledge, Move};
use crate::referee::legal_shot;
use crate::support::first_word;

const SHOT_HELP: &str = "\
Type a square, such as B7: the letter is the column and the number is the row.
  board       draw the grids again
  fleet       list your ships and their damage
  hint        show each square's chance of a hit, and the best one
  save FILE   keep the game in FILE from now on (battleship resume FILE)
  quit        stop";

impl Session<'_, '_> {
    pub fn ask_shot(&mut self, game: &Game, seat: usize) -> Result<Coord> {
        self.hand_over(seat)?;
        if self.console.quiet {
            self.tell_news()?;
        } else {
            self.show_screen(game, seat)?;
        }
        let prompt = format!("{}:", owner(self.setup, seat, "shot"));
        loop {
            let answer = self.console.ask(&prompt, SHOT_HELP)?;
            let (word, rest) = first_word(&answer);
            match (word.to_lowercase().as_str(), rest) {
                ("board", "") => self.show_screen(game, seat)?,
                ("fleet", "") => {
                    self.console.say_all(&fleet_lines("Your fleet", game.board(seat)))?;
                    list_fleets(self.console, self.setup, game, &self.revealed())?;
                }
                ("hint", "") => self.show_hint(&Knowledge::of(game, seat))?,
                ("save", "") => self.console.refuse("save needs a file name: save game.txt")?,
                ("save", file) => self.save_as(game, &typed_path(file))?,
                ("undo", "") => self.console.refuse("undo works only while ships are placed")?,
                _ => match legal_shot(game.history(), seat, &answer) {
                    Ok(square) => return Ok(square),
                    Err(reason) => self.console.refuse(reason)?,
                },
            }
        }
    }

    fn show_screen(&mut self, game: &Game, seat: usize) -> Result<()> {
        let knowledge = Knowledge::showing(game, Some(seat), &self.revealed());
        self.console.draw(&screen(self.setup, &knowledge, self.console.paint))?;
        // A person wants the last round in view again. A transcript has each line once.
        if self.console.is_interactive() {
            let moves = &game.history().moves;
            let is_own = |played: &Move| played.shot().is_some_and(|(by, _)| by == seat);
            let round = &moves[moves.iter().rposition(is_own).unwrap_or(0)..];
            self.news = round.iter().flat_map(|played| move_lines(self.setup, played)).collect();
        }
        self.tell_news()
    }

    fn show_hint(&mut self, knowledge: &Knowledge) -> Result<()> {
        let view = knowledge.seat.map(|seat| knowledge.history.spent_squares(seat));
        match hint(knowledge).zip(view) {
            Some((hint, view)) => {
                self.console.say_all(&hint_lines(&hint, view, self.console.paint))
            }
            None => self.console.refuse("there is nothing to fire at"),
        }
    }
}
