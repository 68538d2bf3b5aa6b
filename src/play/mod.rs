//! The ways to play at the console. Start with `main_game.rs`, which is the first assignment.
//!
//! This file has the [`Table`], which brings a match and its people together. It does what every
//! game needs around its turns: it saves the game, reports the moves, and shows the result.

mod assist;
mod group_game;
mod main_game;
mod person;
mod replay;

use anyhow::Result;
pub use assist::{add_typed, assist};
pub use group_game::{play_group, rematch, resume};
pub use main_game::{Ships, play_computer};
pub use replay::replay;

use self::person::Person;
use crate::bot::with_replay;
use crate::console::ending::{list_fleets, show_ending, show_next_level, show_score};
use crate::console::placing::Placer;
use crate::console::{Quit, Session};
use crate::game::Move;
use crate::net::Guest;
use crate::referee::Match;
use crate::setup::Role;
use crate::storage::Snapshot;
use crate::support::warn;

pub struct Table<'a> {
    session: &'a mut Session,
    the_match: Match,
    /// The person in each seat, or `None` for a program.
    people: Vec<Option<Person>>,
    /// True to show the ships of every player who is not a person.
    reveal: bool,
    /// The command that is suggested to the author of a bot that forfeits.
    replay_command: String,
}

impl<'a> Table<'a> {
    /// The match must be at its first game.
    pub fn new(
        session: &'a mut Session,
        the_match: Match,
        reveal: bool,
        replay_command: String,
    ) -> Table<'a> {
        let setup = the_match.setup();
        let mut people: Vec<Option<Person>> = setup.entrants.iter().map(|_| None).collect();
        for seat in setup.seats(Role::is_person) {
            people[seat] = Some(Person::Here(Box::new(Placer::for_seat(setup, seat))));
        }
        Table { session, the_match, people, reveal, replay_command }
    }

    /// Gives the second seat to a guest who joins at `address`, and then calls `play`.
    pub fn host(
        &mut self,
        address: &str,
        play: impl FnOnce(&mut Table) -> Result<()>,
    ) -> Result<()> {
        let guest = Guest::invite(self.session, address, self.the_match.setup().name(1))?;
        self.people[1] = Some(Person::Away(guest.clone()));
        match play(self) {
            Ok(()) => guest.see_off(self.session),
            Err(error) => {
                if error.is::<Quit>() {
                    guest.announce_quit();
                }
                Err(error)
            }
        }
    }

    /// Lists any fleets that are revealed, and saves the game before its first turn.
    fn show_start(&mut self) -> Result<()> {
        let revealed = self.revealed();
        let console = self.session.console();
        list_fleets(console, self.the_match.setup(), self.the_match.game(), &revealed)?;
        self.after_move()
    }

    /// Saves the game, and then tells the people of the new moves. In that order, nobody ever sees a
    /// move that a crash could lose.
    fn after_move(&mut self) -> Result<()> {
        let moves = self.the_match.new_moves();
        let setup = self.the_match.setup();
        let game = self.the_match.game();
        let history = game.history();
        let people = setup.seats(Role::is_person);

        // Programs would make the same moves again, so their matches are saved only between games.
        let is_mid_game = history.in_play() && !history.moves.is_empty();
        if !(is_mid_game && people.is_empty() && setup.game_number.is_some()) {
            self.session.save(|| Snapshot::of_game(setup, game))?;
        }
        for &seat in &people {
            if let Some(person) = &self.people[seat]
                && !moves.is_empty()
            {
                person.tell(&self.the_match, seat, &moves);
            }
        }
        for played in &moves {
            if let Move::Forfeit { by } = *played
                && let Some(fault) = self.the_match.fault(by)
            {
                let headline = format!("{} forfeits", setup.name(by));
                warn(with_replay(&fault.report(&headline), &self.replay_command));
            }
        }
        self.session.add_news(setup, &moves);

        // The news usually waits for the next prompt. With no person left in the game, none comes.
        if history.in_play() && !people.iter().any(|&seat| history.alive[seat]) {
            self.session.tell_news()?;
            self.session.console().flush()?;
        }
        Ok(())
    }

    fn show_result(&mut self) -> Result<()> {
        let remarks = self.remarks();
        let news = self.session.take_news();
        let viewer = self.session.only_person();
        let setup = self.the_match.setup();
        let console = self.session.console();
        show_ending(console, setup, self.the_match.game(), viewer, &news)?;
        console.say_all(&remarks)?;
        show_next_level(console, setup, self.the_match.game(), viewer)?;
        show_score(console, setup, self.the_match.score())
    }

    /// Moves on to the next game of the match. Returns false if there is none.
    fn next_game(&mut self) -> bool {
        self.session.saves().add_finished_game(self.the_match.setup(), self.the_match.game());
        let goes_on = self.the_match.next_game();
        if goes_on {
            self.the_match.setup().change_seats(&mut self.people);
        }
        goes_on
    }

    /// What the admiral has noticed.
    fn remarks(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.the_match.setup().rules.is_melee() {
            return lines;
        }
        for seat in [0, 1] {
            if let Some(remark) = self.the_match.remark(seat) {
                lines.push(format!("{} says: {remark}", self.the_match.setup().name(seat)));
            }
        }
        lines
    }

    /// The seats whose ships everyone may see.
    fn revealed(&self) -> Vec<usize> {
        self.the_match.setup().seats(|role| self.reveal && !role.is_person())
    }
}
