//! The ways to play at the console. Start with `main_game.rs`, which is the first assignment.
//!
//! This file has the [`Session`], which does what every game needs around its turns: it saves the
//! game, reports the moves, and leads from one game of a match to the next.

mod assist;
mod group_game;
mod main_game;
mod replay;

use anyhow::Result;
pub use assist::assist;
pub use group_game::{play_group, rematch, resume};
pub use main_game::{Ships, play_computer};
pub use replay::replay;

use crate::ai::Level;
use crate::bot::with_replay;
use crate::console::ending::{MatchScore, list_fleets, show_ending, show_score};
use crate::console::render::lines::{game_number_line, news_lines};
use crate::console::{Console, Saves, ShotPrompt};
use crate::game::{Game, Move};
use crate::referee::{Chooser, Match};
use crate::setup::Role;
use crate::support::warn;

const CHALLENGE: &str =
    "You beat the expert! Try --level admiral --match 5: it hides, and it learns.";

/// A match as it is played at the console.
pub struct Session<'a> {
    pub console: &'a mut Console,
    pub the_match: Match,
    saves: Saves,
    /// True to show the ships of every player who is not a person.
    pub reveal: bool,
    /// The command that is suggested to the author of a bot that forfeits.
    pub replay_command: String,
    /// The seat of the person who has the keyboard, when several share it.
    viewer: Option<usize>,
    score: MatchScore,
}

impl<'a> Session<'a> {
    pub fn new(console: &'a mut Console, the_match: Match, saves: Saves, reveal: bool) -> Self {
        let (replay_command, score) = (String::new(), MatchScore::default());
        Session { console, the_match, saves, reveal, replay_command, viewer: None, score }
    }

    /// The prompt for the person in `seat`.
    fn shot_prompt<'b>(&'b mut self, game: &'b Game, seat: usize) -> ShotPrompt<'b> {
        let revealed = self.revealed().into_iter().map(|other| (other, game.board(other)));
        ShotPrompt {
            console: self.console,
            saves: &mut self.saves,
            auto: &mut self.the_match.seats[seat].auto,
            setup: &self.the_match.setup,
            history: game.history(),
            seat,
            own: game.board(seat),
            revealed: revealed.collect(),
            whole_game: Some(game),
            is_covered: false,
        }
    }

    /// Lists any fleets that are revealed, and saves the game before its first turn.
    fn show_start(&mut self, game: &Game) -> Result<()> {
        let revealed = self.revealed();
        list_fleets(self.console, &self.the_match.setup, game, &revealed)?;
        self.after_move(game)
    }

    /// Saves the game, and then tells everyone of the new moves. In that order, nobody ever sees a
    /// move that a crash could lose.
    fn after_move(&mut self, game: &Game) -> Result<()> {
        self.saves.save_game(self.console, &self.the_match.setup, game)?;
        let moves = self.the_match.announce(game);
        let Match { setup, seats, .. } = &self.the_match;
        for played in moves {
            if let Move::Forfeit { by } = *played
                && let Some(fault) = &seats[by].fault
            {
                let headline = format!("{} forfeits", setup.name(by));
                warn(with_replay(&fault.report(&headline), &self.replay_command));
            }
            self.console.news.extend(news_lines(setup, played, self.console.paint));
        }
        // The news usually waits for the next prompt. With no person left in the game, none comes.
        let (history, people) = (game.history(), setup.seats(Role::is_person));
        if history.in_play() && !people.iter().any(|&seat| history.alive[seat]) {
            self.console.tell_news()?;
            self.console.flush()?;
        }
        Ok(())
    }

    /// Shows how a game ended, and plays whatever is left of the match.
    fn finish(&mut self, game: Game) -> Result<()> {
        self.show_result(&game)?;
        self.play_on(game)
    }

    /// Plays the games of the match that come after the `last`.
    fn play_on(&mut self, mut last: Game) -> Result<()> {
        while self.the_match.next_game() {
            self.console.say(game_number_line(&self.the_match.setup))?;
            last = self.play_game(Some(&last))?;
            self.show_result(&last)?;
        }
        Ok(())
    }

    fn show_result(&mut self, game: &Game) -> Result<()> {
        self.review(game);
        let (setup, news) = (&self.the_match.setup, std::mem::take(&mut self.console.news));
        let viewer = if let [only] = self.at_keyboard()[..] { Some(only) } else { None };
        show_ending(self.console, setup, game, viewer, &news)?;
        self.console.say_all(&self.remarks(game))?;
        show_score(self.console, setup, self.score)
    }

    /// Adds a finished game to the score, the record and the computer players' memories.
    fn review(&mut self, game: &Game) {
        self.the_match.review(game);
        self.score.add(&self.the_match.setup, game);
        self.saves.add_finished_game(&self.the_match.setup, game);
    }

    /// What the admiral has noticed, or a challenge to someone who has beaten the expert.
    fn remarks(&self, game: &Game) -> Vec<String> {
        let (Match { setup, seats, .. }, mut lines) = (&self.the_match, Vec::new());
        for (number, seat) in seats.iter().enumerate().filter(|_| !setup.rules.is_melee()) {
            let Some(computer) = seat.computer() else { continue };
            let (name, rival) = (setup.name(number), [1 - number]);
            lines.extend(computer.remark().map(|remark| format!("{name} says: {remark}")));
            let beaten = game.history().winners() == rival && self.at_keyboard() == rival;
            if beaten && computer.level == Level::Expert {
                lines.push(CHALLENGE.to_string());
            }
        }
        lines
    }

    /// The seats whose ships everyone may see.
    fn revealed(&self) -> Vec<usize> {
        self.the_match.setup.seats(|role| self.reveal && !role.is_person())
    }

    /// The seats of the people at this computer, in the order in which they began the match.
    fn at_keyboard(&self) -> Vec<usize> {
        let mut people = self.the_match.setup.first_order();
        people.retain(|&seat| matches!(self.the_match.seats[seat].chooser, Chooser::Person));
        people
    }
}
