//! The [`Table`], which brings a match and its people together. It does what every game needs around
//! its turns: it saves the game, reports the moves, and shows the result.

use anyhow::{Context, Result};

use super::person::Person;
use super::saving::Saving;
use crate::bot::with_replay;
use crate::console::ending::{list_fleets, show_ending, show_next_level, show_score};
use crate::console::{Choice, Quit, Session};
use crate::game::Move;
use crate::net::Guest;
use crate::referee::Match;
use crate::setup::Role;
use crate::storage::Snapshot;
use crate::support::warn;

pub struct Table<'a> {
    pub(super) session: &'a mut Session,
    pub(super) saving: &'a mut Saving,
    pub(super) the_match: Match,
    /// The person in each seat, or `None` for a program.
    pub(super) people: Vec<Option<Person>>,
    /// True to show the ships of every player who is not a person.
    reveal: bool,
    /// The command that is suggested to the author of a bot that forfeits.
    replay_command: String,
}

impl<'a> Table<'a> {
    /// The match must be at its first game.
    pub fn new(
        session: &'a mut Session,
        saving: &'a mut Saving,
        the_match: Match,
        reveal: bool,
        replay_command: String,
    ) -> Table<'a> {
        let entrants = &the_match.setup().entrants;
        let people = entrants.iter().map(|it| it.role.is_person().then_some(Person::Here(None)));
        Table { session, saving, people: people.collect(), the_match, reveal, replay_command }
    }

    /// Calls `play`. With an `address`, it first gives the second seat to a guest who joins there.
    pub fn play(
        mut self,
        address: Option<&str>,
        play: impl FnOnce(&mut Table) -> Result<()>,
    ) -> Result<()> {
        let Some(address) = address else { return play(&mut self) };
        let guest = Guest::invite(self.session, address, self.the_match.setup().name(1))?;
        self.people[1] = Some(Person::Away(guest.clone()));
        match play(&mut self) {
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
    pub(super) fn show_start(&mut self) -> Result<()> {
        let revealed = self.revealed();
        let console = &mut self.session.console;
        list_fleets(console, self.the_match.setup(), self.the_match.game(), &revealed)?;
        self.after_move()
    }

    /// Asks the person in `seat` what they do with their turn.
    pub(super) fn ask_turn(&mut self, seat: usize) -> Result<Choice> {
        let person = self.people[seat].as_ref().context("there is no person in that seat")?;
        let revealed = self.revealed();
        person.choose(self.session, self.saving, &self.the_match, seat, &revealed)
    }

    /// Saves the game, and then tells the people of the new moves. In that order, nobody ever sees a
    /// move that a crash could lose.
    pub(super) fn after_move(&mut self) -> Result<()> {
        let moves = self.the_match.new_moves();
        let setup = self.the_match.setup();
        let game = self.the_match.game();
        let history = game.history();
        let people = setup.seats(Role::is_person);

        // Programs would make the same moves again, so their matches are saved only between games.
        let is_mid_game = history.in_play() && !history.moves.is_empty();
        if !(is_mid_game && people.is_empty() && setup.game_number.is_some()) {
            self.saving.save(&mut self.session.console, || Snapshot::of_game(setup, game))?;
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
            self.session.console.flush()?;
        }
        Ok(())
    }

    pub(super) fn show_result(&mut self) -> Result<()> {
        let remarks = self.remarks();
        let news = self.session.take_news();
        let viewer = self.session.people.only_one();
        let setup = self.the_match.setup();
        let console = &mut self.session.console;
        show_ending(console, setup, self.the_match.game(), viewer, &news)?;
        console.say_all(&remarks)?;
        show_next_level(console, setup, self.the_match.game(), viewer)?;
        show_score(console, setup, self.the_match.score())
    }

    /// Moves on to the next game of the match. Returns false if there is none.
    pub(super) fn next_game(&mut self) -> bool {
        self.saving.saves.add_finished_game(self.the_match.setup(), self.the_match.game());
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
