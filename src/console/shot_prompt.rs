//! The shot prompt, and the words that it knows.

use std::time::Duration;

use anyhow::{Context, Result};

use super::placing::Undo;
use super::render::fleets::fleet_list;
use super::render::lines::{fleet_lines, owner};
use super::render::list::list_lines;
use super::render::melee::{battleship_health, unhit_of_battleship, why_not_likeliest};
use super::render::player_grid::grid_of;
use super::render::round::{is_long, round_summary};
use super::render::screen::{hint_lines, screen};
use super::render::words::{GridLine, shots_so_far};
use super::session::Session;
use super::shot_help::shot_help;
use crate::ai::hint;
use crate::game::{Board, Coord, Game, History, Knowledge, View};
use crate::setup::Setup;
use crate::support::{first_word, quoted};

const COVERED: &str = "Enter came early, so your grids are covered. Press it again to see them.";
/// An Enter that comes sooner than this after the prompt is part of the last person's typing.
const TIME_TO_CHANGE_SEATS: Duration = Duration::from_millis(500);

const ONLY_LUCK: &str =
    "Only one-square boats are left, so only luck remains. auto fires until a hit.";

/// What a player asks for at the prompt. After a file is written it is still their turn.
pub enum Request {
    Turn(Choice),
    /// `save FILE`, with the name as it was typed.
    Save(String),
    /// `export FILE`.
    Export(String),
}

/// What a player does with their turn.
pub enum Choice {
    /// One square, or a whole salvo. They have been checked against the rules.
    Fire(Vec<Coord>),
    /// Nobody has fired yet, and the player wants to go back to placing.
    Undo(Undo),
    /// They give up a game for two.
    Resign,
}

/// What one person needs in order to see the game and take a turn.
pub struct ShotPrompt<'a> {
    pub session: &'a mut Session,
    setup: &'a Setup,
    history: &'a History,
    seat: usize,
    own: &'a Board,
    /// The other seats whose ships are on show.
    revealed: Vec<(usize, &'a Board)>,
    /// True if the other boards, and so the record, are on another computer.
    is_guest: bool,
    /// True once the turn has begun, so that asking again does not draw the grids again.
    has_asked: bool,
    /// True while the wrong person may be looking, so that the ships are shown only on request.
    is_covered: bool,
}

impl<'a> ShotPrompt<'a> {
    /// The prompt for the person in `seat`. The ships of the `revealed` seats are on show.
    pub fn new(
        session: &'a mut Session,
        setup: &'a Setup,
        game: &'a Game,
        seat: usize,
        revealed: &[usize],
    ) -> ShotPrompt<'a> {
        let mut prompt =
            ShotPrompt::for_guest(session, setup, game.history(), seat, game.board(seat));
        prompt.revealed = revealed.iter().map(|&other| (other, game.board(other))).collect();
        prompt.is_guest = false;
        prompt
    }

    /// The prompt for someone whose computer has only their `own` board.
    pub fn for_guest(
        session: &'a mut Session,
        setup: &'a Setup,
        history: &'a History,
        seat: usize,
        own: &'a Board,
    ) -> ShotPrompt<'a> {
        let revealed = Vec::new();
        ShotPrompt {
            session,
            setup,
            history,
            seat,
            own,
            revealed,
            is_guest: true,
            has_asked: false,
            is_covered: false,
        }
    }

    /// Keeps the ships off the screen until the person asks to see them.
    pub fn cover(&mut self) {
        self.is_covered = true;
    }

    /// Shows the grids, and asks until the player has made a [`Request`].
    pub fn ask(&mut self) -> Result<Request> {
        let ShotPrompt { setup, history, seat, own, .. } = *self;
        if self.session.people.is_on_auto(history, seat) {
            return self.fire_the_hint();
        }
        if !self.has_asked {
            self.begin_turn()?;
        }
        let prompt = match history.shots_due(seat) {
            1 => owner(setup, seat, "shot:"),
            shots => owner(setup, seat, &format!("{shots} shots, on one line:")),
        };
        // To a script an empty line is a mistake, and a screen reader has no use for the grids.
        let console = &mut self.session.console;
        let enter_redraws = console.is_interactive() && !console.is_quiet();
        let help = shot_help(history, !self.is_guest, enter_redraws);
        loop {
            self.show_health()?;
            let answer = self.session.ask(&prompt, &help, setup.rules)?;
            let (word, rest) = first_word(&answer);
            match (word.to_lowercase().as_str(), rest) {
                ("hint", "") => self.show_hint()?,
                ("auto", "") => {
                    self.session.people.start_auto(history, seat);
                    return self.fire_the_hint();
                }
                ("resign", "") if setup.rules.is_melee() => {
                    self.session.refuse("resign is for a game for two; quit stops a melee")?
                }
                ("resign", "") => return Ok(Request::Turn(Choice::Resign)),
                ("", _) if self.is_covered => {
                    if self.session.console.thinking_time() >= TIME_TO_CHANGE_SEATS {
                        self.show_board()?;
                    }
                }
                ("", _) if enter_redraws => self.show_board()?,
                ("board", "") => self.show_board()?,
                ("board", name) if setup.rules.is_melee() => self.show_grid_of(name)?,
                ("shots", "") => self.session.say_all(&shots_so_far(setup, history))?,
                ("fleet", "") => self.show_fleets()?,
                ("list", "") => self.session.say_all(&list_lines(own))?,
                ("save", file) => return Ok(Request::Save(file.to_string())),
                ("export", file) => return Ok(Request::Export(file.to_string())),
                _ => {
                    if let Some(line) = GridLine::parse(&answer, setup.rules) {
                        self.show_line(line)?;
                    } else if let Some(choice) = self.read_choice(&answer)? {
                        return Ok(Request::Turn(choice));
                    }
                }
            }
        }
    }

    fn begin_turn(&mut self) -> Result<()> {
        self.has_asked = true;
        if self.is_covered {
            self.session.say(COVERED)?
        } else {
            self.show_state()?
        }
        let has_only_boats = |view: &View| view.afloat().iter().all(|ship| ship.size == 1);
        if self.knowledge().rivals().all(|(_, view)| has_only_boats(view))
            && self.session.console.is_interactive()
            && self.session.people.learns_of_luck(self.seat)
        {
            self.session.say(ONLY_LUCK)?;
        }
        Ok(())
    }

    /// A shot or an `undo`, or `None` if the answer has been refused.
    fn read_choice(&mut self, answer: &str) -> Result<Option<Choice>> {
        if let Some(undo) = Undo::parse(answer) {
            if self.history.shots().next().is_none() {
                return Ok(Some(Choice::Undo(undo)));
            }
            self.session.refuse("undo works only before the first shot")?;
            return Ok(None);
        }
        match self.history.legal_shots(self.seat, without_fire(answer)) {
            Ok(squares) => Ok(self.is_meant(&squares)?.then_some(Choice::Fire(squares))),
            Err(reason) => {
                self.session.refuse_answer(answer, reason)?;
                Ok(None)
            }
        }
    }

    /// Asks a person once more before they put themselves out of a melee. A script is not asked, as
    /// its next answer is meant for something else.
    fn is_meant(&mut self, squares: &[Coord]) -> Result<bool> {
        let is_fatal = unhit_of_battleship(self.own).is_some_and(|unhit| unhit == squares);
        if !is_fatal || !self.session.console.is_interactive() {
            return Ok(true);
        }
        let square = squares[0];
        self.session.say(format_args!("Your own shot at {square} would sink your 7-ship."))?;
        let help = "Type yes to fire there all the same, or no to choose another square.";
        let answer =
            self.session.ask("Fire there, and be out? (yes or no):", help, self.setup.rules)?;
        let is_repeated =
            self.history.legal_shots(self.seat, &answer).is_ok_and(|it| it == squares);
        Ok(is_repeated || ["y", "yes"].contains(&answer.to_lowercase().as_str()))
    }

    /// Shows the grids, unless they are switched off, and then the news.
    pub fn show_state(&mut self) -> Result<()> {
        let news = self.session.take_news();
        self.show_state_with(&news)
    }

    /// The same, but it leaves the news for the next person too.
    pub fn show_last_look(&mut self) -> Result<()> {
        let news = self.session.news().to_vec();
        self.show_state_with(&news)
    }

    /// Shows a player who is waiting for someone else what has changed: the grids if they have just
    /// fired, and otherwise only the news.
    pub fn show_change(&mut self) -> Result<()> {
        let fired_last = self.history.shots().next_back().is_none_or(|(by, _)| by == self.seat);
        if fired_last && !self.session.people.is_on_auto(self.history, self.seat) {
            self.show_state()
        } else {
            self.session.tell_news()
        }
    }

    fn show_state_with(&mut self, news: &[String]) -> Result<()> {
        if self.session.console.is_quiet() {
            self.session.say_all(news)
        } else {
            self.show_screen(news)
        }
    }

    fn show_board(&mut self) -> Result<()> {
        let news = self.session.take_news();
        self.show_screen(&news)
    }

    fn show_line(&mut self, line: Result<GridLine, String>) -> Result<()> {
        match line {
            Ok(line) => self.session.say_all(&line.of_game(self.setup, &self.on_show())),
            Err(reason) => self.session.refuse(reason),
        }
    }

    fn show_health(&mut self) -> Result<()> {
        let console = &mut self.session.console;
        let name = self.setup.name(self.seat);
        match battleship_health(name, self.own, !console.is_quiet(), console.paint()) {
            Some(line) if !self.is_covered => console.say(line),
            _ => Ok(()),
        }
    }

    /// What the rules let this player know. Hints use this, and so never a revealed fleet.
    fn knowledge(&self) -> Knowledge<'a> {
        let mut boards = vec![None; self.history.seats().len()];
        boards[self.seat] = Some(self.own);
        Knowledge { history: self.history, seat: Some(self.seat), boards }
    }

    /// One round of `auto`. The news is told as it comes, as there is no screen to wait for.
    fn fire_the_hint(&mut self) -> Result<Request> {
        self.session.tell_news()?;
        self.session.console.flush()?;
        let hint = hint(&self.knowledge()).context("there is nothing to fire at")?;
        Ok(Request::Turn(Choice::Fire(hint.squares)))
    }

    fn show_screen(&mut self, news: &[String]) -> Result<()> {
        self.is_covered = false;
        let grids = screen(self.setup, &self.on_show(), self.session.console.paint());
        let console = &mut self.session.console;
        // A transcript must have each line once, and only once.
        if !console.is_interactive() {
            console.draw(&grids)?;
            return console.say_all(news);
        }
        // On a terminal the last round stands under the grids, where the player is looking. A
        // melee's screen has it already.
        if self.setup.rules.is_melee() {
            return console.draw(&grids);
        }
        let round = self.history.round_of(self.seat);
        if is_long(round) {
            console.say_all(news)?;
        }
        console.draw(&grids)?;
        console.say_all(&round_summary(self.setup, round, self.seat, console.paint()))
    }

    /// `board NAME`. For `Player 3`, the number alone will do.
    fn show_grid_of(&mut self, name: &str) -> Result<()> {
        let names: Vec<&str> = self.history.seats().map(|seat| self.setup.name(seat)).collect();
        let spellings = [name.to_lowercase(), format!("player {name}")];
        let exact = names.iter().position(|&other| other == name);
        let near = names.iter().position(|other| spellings.contains(&other.to_lowercase()));
        let Some(seat) = exact.or(near) else {
            let all = names.join(", ");
            return self
                .session
                .refuse(format_args!("nobody is called {}; there are {all}", quoted(name)));
        };
        let grid = grid_of(self.setup, &self.on_show(), seat, false, self.session.console.paint());
        self.session.console.draw(&grid)
    }

    /// What the player knows, and any fleets that are revealed.
    fn on_show(&self) -> Knowledge<'a> {
        let mut shown = self.knowledge();
        for &(seat, board) in &self.revealed {
            shown.boards[seat] = Some(board);
        }
        shown
    }

    fn show_fleets(&mut self) -> Result<()> {
        self.session.say_all(&fleet_lines("Your fleet", self.own))?;
        for &(seat, board) in &self.revealed {
            self.session.say_all(&fleet_lines(&owner(self.setup, seat, "fleet"), board))?;
        }
        // Someone who plays without the grids has no other way to learn what is left to find.
        let console = &mut self.session.console;
        if console.is_quiet() && console.is_interactive() && !self.setup.rules.is_melee() {
            console.say_all(&fleet_list("Enemy", &self.history.views[1 - self.seat]))?;
        }
        Ok(())
    }

    fn show_hint(&mut self) -> Result<()> {
        let knowledge = self.knowledge();
        let rivals: Vec<&View> = knowledge.rivals().map(|(_, view)| view).collect();
        let Some(hint) = hint(&knowledge) else {
            return self.session.refuse("there is nothing to fire at");
        };
        self.session.say_all(&hint_lines(&hint, &rivals, self.session.console.paint()))?;
        if self.setup.rules.is_melee()
            && self.session.console.is_interactive()
            && let Some(reason) = why_not_likeliest(&hint, self.own)
        {
            self.session.say(reason)?;
        }
        Ok(())
    }
}

/// The squares of `fire B7` or `fire at B7`. Any other answer is returned as it is.
fn without_fire(answer: &str) -> &str {
    let mut squares = answer;
    for extra in ["fire", "at"] {
        let (word, rest) = first_word(squares);
        if !word.eq_ignore_ascii_case(extra) || rest.is_empty() {
            break;
        }
        squares = rest;
    }
    squares
}
