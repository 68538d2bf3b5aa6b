//! A game in which anyone may be in any seat: a duel, a melee, a later game of a match, or a game
//! from a record. Unlike in the main game, the fleet is known beforehand.

use anyhow::Result;

use super::Session;
use crate::console::placing::{Placer, Undo};
use crate::console::render::grid::wrapped_list;
use crate::console::{Choice, ShotPrompt};
use crate::formats::record::Record;
use crate::game::{Board, Game, State};
use crate::referee::{Chooser, Match};

/// Plays a new duel or melee.
pub fn play_group(session: &mut Session) -> Result<()> {
    session.introduce()?;
    let game = session.play_game(None)?;
    session.finish(game)
}

/// Goes on with a recorded game. The session's match must be at its first game.
pub fn resume(session: &mut Session, record: Record) -> Result<()> {
    let mut game = session.catch_up(record)?;
    session.take_turns(&mut game, &mut session.placers())?;
    session.finish(game)
}

/// Adds one more game to a finished record. The session's match must have room for it.
pub fn rematch(session: &mut Session, record: Record) -> Result<()> {
    let last = session.catch_up(record)?;
    session.review(&last);
    let score = session.score.text(&session.the_match.setup);
    session.console.say(format_args!("A rematch, with the score at {score}."))?;
    session.play_on(last)
}

impl Session<'_> {
    /// Takes the programs through the recorded games, so that they know what they knew then.
    /// Returns the last game.
    fn catch_up(&mut self, record: Record) -> Result<Game> {
        self.introduce()?;
        for played in record.earlier() {
            self.the_match.catch_up(&played.game)?;
            self.review(&played.game);
            self.the_match.next_game();
        }
        self.the_match.catch_up(&record.last.game)?;
        Ok(record.last.game)
    }

    fn introduce(&mut self) -> Result<()> {
        let (console, setup) = (&mut *self.console, &self.the_match.setup);
        console.explain(setup.rules)?;
        if setup.rules.is_melee() {
            let names: Vec<String> =
                setup.entrants.iter().flat_map(|one| one.name.clone()).collect();
            console.say_all(&wrapped_list("Order of play:", &names, usize::MAX))?;
            console.say(
                "Every shot lands on every grid, yours too. Lose your 7-ship and you are out.",
            )?;
        }
        Ok(())
    }

    /// Plays one game from set-up to its end. `last` is the game of the match before this one.
    pub(super) fn play_game(&mut self, last: Option<&Game>) -> Result<Game> {
        self.the_match.begin_game()?;
        let mut placers = self.placers();
        let boards = self.place_fleets(&mut placers, last)?;
        let mut game = self.the_match.start(boards)?;
        self.take_turns(&mut game, &mut placers).map(|()| game)
    }

    /// The people here place their ships in turn, while a guest places at their own computer.
    /// The programs come last.
    fn place_fleets(&mut self, placers: &mut [Placer], last: Option<&Game>) -> Result<Vec<Board>> {
        let Match { setup, seats, .. } = &self.the_match;
        let mut boards: Vec<Board> = seats.iter().map(|_| Board::new(setup.rules)).collect();
        seats.iter().filter_map(|seat| seat.guest()).for_each(|guest| guest.ask_to_place());
        let mut people = self.at_keyboard();
        // There is nothing on the screen yet to hide from the first person.
        self.viewer = people.first().copied();
        for &seat in &people {
            if let Some(viewer) = self.viewer.filter(|_| self.needs_hand_over(seat)) {
                placers[viewer].show(self.console, &boards[viewer])?;
                self.console.hand_over(self.the_match.setup.name(seat))?;
            }
            self.viewer = Some(seat);
            placers[seat].invite(self.console, &self.the_match.setup, seat, last)?;
            boards[seat] = placers[seat].place_fleet(self.console, &mut self.saves)?;
        }
        for (number, seat) in self.the_match.seats.iter().enumerate() {
            if let Some(guest) = seat.guest() {
                boards[number] = guest.await_board(self.console, &self.the_match.setup, number)?;
                people.push(number);
            }
        }
        let known = people.first().map(|&seat| boards[seat].layout());
        for seat in self.the_match.setup.seats(|role| !role.is_person()) {
            boards[seat] = self.the_match.place(seat, known.as_deref())?;
        }
        Ok(boards)
    }

    fn take_turns(&mut self, game: &mut Game, placers: &mut [Placer]) -> Result<()> {
        self.show_start(game)?;
        while let State::Turn(seat) = game.state() {
            match self.ask_person(game, seat)? {
                None => self.the_match.play_turn(game, seat)?,
                Some(Choice::Fire(squares)) => drop(game.shoot_salvo(seat, &squares)?),
                Some(Choice::Undo(undo)) => {
                    let board = self.place_again(game, seat, &mut placers[seat], undo)?;
                    game.replace_board(seat, board);
                    self.show_start(game)?;
                    continue;
                }
            }
            self.after_move(game)?;
        }
        Ok(())
    }

    /// The choice of the person in `seat`, here or at another computer. `None` if it is a program's.
    fn ask_person(&mut self, game: &Game, seat: usize) -> Result<Option<Choice>> {
        match self.the_match.seats[seat].chooser {
            Chooser::Person => {
                let is_asked = !self.the_match.seats[seat].auto.is_on(game.history(), seat);
                let is_covered = is_asked && self.hand_over(game, seat)?;
                return ShotPrompt { is_covered, ..self.shot_prompt(game, seat) }.ask().map(Some);
            }
            Chooser::Guest(_) => self.shot_prompt(game, 1 - seat).show_change()?,
            _ => {}
        }
        let (guest, setup) = (self.the_match.seats[seat].guest(), &self.the_match.setup);
        guest.map(|guest| guest.ask_shot(self.console, setup, game.history(), seat)).transpose()
    }

    /// Takes a person back to set-up before the first shot, and returns their new board.
    fn place_again(
        &mut self,
        game: &Game,
        seat: usize,
        placer: &mut Placer,
        undo: Undo,
    ) -> Result<Board> {
        if let Some(guest) = self.the_match.seats[seat].guest() {
            return guest.await_board(self.console, &self.the_match.setup, seat);
        }
        placer.reopen(self.console, game.board(seat), undo)?;
        placer.place_fleet(self.console, &mut self.saves)
    }

    /// True if people share this terminal, and someone else has it than the person in `seat`.
    fn needs_hand_over(&self, seat: usize) -> bool {
        self.at_keyboard().len() > 1 && self.viewer != Some(seat) && self.console.is_interactive()
    }

    /// Shows one person how their turn came out, and hides their ships before the next person looks.
    /// Returns true if the next person may not be there yet.
    fn hand_over(&mut self, game: &Game, seat: usize) -> Result<bool> {
        let (is_needed, last_viewer) = (self.needs_hand_over(seat), self.viewer.replace(seat));
        if let Some(viewer) = last_viewer.filter(|_| is_needed) {
            let news = self.console.news.clone();
            self.shot_prompt(game, viewer).show_state()?;
            self.console.news = news;
        }
        Ok(is_needed && self.console.hand_over(self.the_match.setup.name(seat))?)
    }

    /// One for each seat, though only people use theirs.
    fn placers(&self) -> Vec<Placer> {
        let setup = &self.the_match.setup;
        (0..setup.entrants.len()).map(|seat| Placer::for_seat(setup, seat)).collect()
    }
}
