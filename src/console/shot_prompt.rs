//! The shot prompt, and the words that it knows.

use std::time::Duration;

use anyhow::{Context, Result};

use super::placing::Undo;
use super::render::lines::{fleet_lines, owner};
use super::render::list::list_lines;
use super::render::melee::battleship_health;
use super::render::player_grid::grid_of;
use super::render::round::{is_long, round_summary};
use super::render::screen::{hint_lines, screen};
use super::{Console, Saves};
use crate::ai::hint;
use crate::formats::fleet_file::entries_on;
use crate::formats::record::closing_text;
use crate::game::{Board, Coord, Game, History, Knowledge, View};
use crate::setup::Setup;
use crate::support::{first_word, quoted};

const SHOT_HELP: &str = "\
Type a square, such as B7: the letter is the column and the number is the row.
In a salvo, type all the squares on one line: B7 C3 E5.
  hint         show each square's chance of a hit, and the best one
  auto         fire the hinted square for you, until you hit
  board        draw the grids again; in melee, board NAME draws one player's
  fleet        list your ships and their damage
  list         show your ships as the linked list, with each node's fields
  rules        show the rules of this game
  undo         before the first shot, go back to placing (or undo auto)
  save FILE    keep the game in FILE from now on (battleship resume FILE)
  export FILE  write your ships as a fleet file (battleship --ships FILE)
  quit         stop";

const COVERED: &str = "Enter came early, so your grids are covered. Press it again to see them.";
/// An Enter that comes sooner than this after the prompt is part of the last person's typing.
const TIME_TO_CHANGE_SEATS: Duration = Duration::from_millis(500);

/// What a player does with their turn.
pub enum Choice {
    /// One square, or a whole salvo. They have been checked against the rules.
    Fire(Vec<Coord>),
    /// Nobody has fired yet, and the player wants to go back to placing.
    Undo(Undo),
}

/// The state of `auto`, which fires for a player until they hit. It holds how many hits they had
/// when they typed it, and so switches itself off at the next.
#[derive(Clone, Copy, Default)]
pub struct AutoFire(Option<usize>);

impl AutoFire {
    pub fn is_on(self, history: &History, seat: usize) -> bool {
        self.0 == Some(history.shots_and_hits(seat).1)
    }
}

/// What one person needs in order to see the game and take a turn.
pub struct ShotPrompt<'a> {
    pub console: &'a mut Console,
    pub saves: &'a mut Saves,
    pub auto: &'a mut AutoFire,
    pub setup: &'a Setup,
    pub history: &'a History,
    pub seat: usize,
    pub own: &'a Board,
    /// The other seats whose ships are on show.
    pub revealed: Vec<(usize, &'a Board)>,
    /// Everyone's boards, for `save` alone. `None` if they are on another computer.
    pub whole_game: Option<&'a Game>,
    /// True while the wrong person may be looking, so that the ships are shown only on request.
    pub is_covered: bool,
}

impl<'a> ShotPrompt<'a> {
    /// Shows the grids, and asks until the player names a legal shot or goes back to placing.
    pub fn ask(&mut self) -> Result<Choice> {
        let ShotPrompt { setup, history, seat, own, .. } = *self;
        if self.auto.is_on(history, seat) {
            return self.fire_the_hint();
        }
        if self.is_covered {
            self.console.say(COVERED)?
        } else {
            self.show_state()?
        }
        let prompt = match history.shots_due(seat) {
            1 => owner(setup, seat, "shot:"),
            shots => owner(setup, seat, &format!("{shots} shots, on one line:")),
        };
        loop {
            let health =
                battleship_health(setup.name(seat), own, !self.console.quiet, self.console.paint);
            self.console.say_all(health.filter(|_| !self.is_covered).as_slice())?;
            let answer = self.console.ask(&prompt, SHOT_HELP)?;
            let (word, rest) = first_word(&answer);
            match (word.to_lowercase().as_str(), rest) {
                ("hint", "") => self.show_hint()?,
                ("auto", "") => {
                    *self.auto = AutoFire(Some(history.shots_and_hits(seat).1));
                    return self.fire_the_hint();
                }
                ("", _) if self.is_covered && self.console.thinking_time < TIME_TO_CHANGE_SEATS => {
                }
                ("", _) if self.is_covered => self.show_screen()?,
                ("board", "") => self.show_screen()?,
                ("board", name) if setup.rules.is_melee() => self.show_grid_of(name)?,
                ("fleet", "") => self.show_fleets()?,
                ("list", "") => self.console.say_all(&list_lines(own))?,
                ("save", file) => self.save(file)?,
                ("export", file) => {
                    self.saves.save_fleet(self.console, "export", file, &entries_on(own))?
                }
                _ => match (Undo::parse(&answer), history.legal_shots(seat, &answer)) {
                    (None, Ok(squares)) => return Ok(Choice::Fire(squares)),
                    (None, Err(reason)) => self.console.refuse_answer(&answer, reason)?,
                    (Some(undo), _) if history.shots().next().is_none() => {
                        return Ok(Choice::Undo(undo));
                    }
                    (Some(_), _) => self.console.refuse("undo works only before the first shot")?,
                },
            }
        }
    }

    /// Shows the grids, unless they are switched off, and then the news.
    pub fn show_state(&mut self) -> Result<()> {
        if self.console.quiet { self.console.tell_news() } else { self.show_screen() }
    }

    /// Shows a player who is waiting for someone else what has changed: the grids if they have just
    /// fired, and otherwise only the news.
    pub fn show_change(&mut self) -> Result<()> {
        let fired_last = self.history.shots().next_back().is_none_or(|(by, _)| by == self.seat);
        if fired_last && !self.auto.is_on(self.history, self.seat) {
            self.show_state()
        } else {
            self.console.tell_news()
        }
    }

    fn save(&mut self, file: &str) -> Result<()> {
        let Some(game) = self.whole_game else {
            return self.console.refuse("only the host can save this game");
        };
        self.saves.save_record_as(self.console, file, &closing_text(self.setup, game))
    }

    /// What the rules let this player know. Hints use this, and so never a revealed fleet.
    fn knowledge(&self) -> Knowledge<'a> {
        let boards = self.history.seats().map(|seat| (seat == self.seat).then_some(self.own));
        Knowledge { history: self.history, seat: Some(self.seat), boards: boards.collect() }
    }

    /// One round of `auto`. The news is told as it comes, as there is no screen to wait for.
    fn fire_the_hint(&mut self) -> Result<Choice> {
        self.console.tell_news()?;
        self.console.flush()?;
        Ok(Choice::Fire(hint(&self.knowledge()).context("there is nothing to fire at")?.squares))
    }

    fn show_screen(&mut self) -> Result<()> {
        self.is_covered = false;
        // On a terminal we repeat the last round under the grids, where the player is looking. A
        // melee's screen has it already. A transcript must have each line only once.
        let round = self.history.round_of(self.seat);
        if self.console.is_interactive() && self.setup.rules.is_melee() {
            self.console.news.clear();
        } else if self.console.is_interactive() {
            if is_long(round) {
                self.console.tell_news()?;
            }
            self.console.news = round_summary(self.setup, round, self.seat, self.console.paint);
        }
        self.console.draw(&screen(self.setup, &self.on_show(), self.console.paint))?;
        self.console.tell_news()
    }

    /// `board NAME`. For `Player 3`, the number alone will do.
    fn show_grid_of(&mut self, name: &str) -> Result<()> {
        let (setup, seats) = (self.setup, self.history.seats());
        let names = [name.to_lowercase(), format!("player {name}")];
        let exact = seats.clone().find(|&seat| setup.name(seat) == name);
        match exact.or(seats.clone().find(|&seat| names.contains(&setup.name(seat).to_lowercase())))
        {
            Some(seat) => {
                let grid = grid_of(setup, &self.on_show(), seat, false, self.console.paint);
                self.console.draw(&grid)
            }
            None => {
                let all = seats.map(|seat| setup.name(seat)).collect::<Vec<_>>().join(", ");
                self.console
                    .refuse(format_args!("nobody is called {}; there are {all}", quoted(name)))
            }
        }
    }

    /// What the player knows, and any fleets that are revealed.
    fn on_show(&self) -> Knowledge<'a> {
        let mut shown = self.knowledge();
        self.revealed.iter().for_each(|&(seat, board)| shown.boards[seat] = Some(board));
        shown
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
