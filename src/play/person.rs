//! A person in a game: someone at this keyboard, or a guest at another computer. The games ask both
//! in the same way, and only this file knows the difference.

use anyhow::Result;

use super::saving::Saving;
use crate::console::placing::{Placer, Undo, save_fleet};
use crate::console::{Choice, Request, Session, ShotPrompt};
use crate::formats::fleet_file::entries_on;
use crate::game::{Board, Move};
use crate::net::Guest;
use crate::referee::Match;
use crate::storage::{FleetFiles, Snapshot};

pub enum Person {
    /// With their set-up of the present game, once it has begun here.
    Here(Option<Box<Placer>>),
    Away(Guest),
}

impl Person {
    pub fn is_here(&self) -> bool {
        matches!(self, Person::Here(_))
    }

    /// A guest starts to place at once, so that both sides can place at the same time.
    pub fn begin_game(&self, the_match: &Match, seat: usize) {
        if let Person::Away(guest) = self {
            guest.begin_game(the_match.setup(), seat);
            guest.ask_to_place();
        }
    }

    /// Gets ready to go on with a game from a record.
    pub fn resume_game(&self, the_match: &Match, seat: usize) {
        if let Person::Away(guest) = self {
            guest.begin_game(the_match.setup(), seat);
            guest.tell_game_so_far(the_match.setup(), the_match.game(), seat);
        }
    }

    pub fn place_fleet(
        &mut self,
        session: &mut Session,
        files: &mut FleetFiles,
        the_match: &Match,
        seat: usize,
    ) -> Result<Board> {
        let setup = the_match.setup();
        match self {
            Person::Here(placer) => {
                let placer = placer.insert(Box::new(Placer::for_seat(setup, seat)));
                placer.invite(session, setup, seat, the_match.last_layout(seat))?;
                placer.place_fleet(session, files)
            }
            Person::Away(guest) => guest.await_board(session, setup, seat),
        }
    }

    /// Takes them back to set-up before the first shot, and returns their new board.
    pub fn place_again(
        &mut self,
        session: &mut Session,
        files: &mut FleetFiles,
        the_match: &Match,
        seat: usize,
        undo: Undo,
    ) -> Result<Board> {
        let setup = the_match.setup();
        match self {
            Person::Here(placer) => {
                let placer = placer.get_or_insert_with(|| Box::new(Placer::for_seat(setup, seat)));
                placer.reopen(session, the_match.game().board(seat), undo)?;
                placer.place_fleet(session, files)
            }
            Person::Away(guest) => guest.await_board(session, setup, seat),
        }
    }

    /// Asks what they do with their turn. The ships of the `revealed` seats are on show.
    pub fn choose(
        &self,
        session: &mut Session,
        saving: &mut Saving,
        the_match: &Match,
        seat: usize,
        revealed: &[usize],
    ) -> Result<Choice> {
        let setup = the_match.setup();
        let game = the_match.game();
        if let Person::Away(guest) = self {
            ShotPrompt::new(session, setup, game, 1 - seat, revealed).show_change()?;
            return guest.ask_shot(session, setup, game.history(), seat);
        }
        let mut is_covered = false;
        if session.must_hand_over(seat) && !session.people.is_on_auto(game.history(), seat) {
            // The last person sees how their turn came out, before their ships are hidden.
            if let Some(viewer) = session.people.viewer {
                ShotPrompt::new(session, setup, game, viewer, revealed).show_last_look()?;
            }
            is_covered = session.hand_over(setup, seat)?;
        }
        let mut prompt = ShotPrompt::new(session, setup, game, seat, revealed);
        if is_covered {
            prompt.cover();
        }
        loop {
            match prompt.ask()? {
                Request::Turn(choice) => return Ok(choice),
                Request::Save(file) => {
                    saving.save_as(prompt.session, &file, Snapshot::of_game(setup, game))?;
                }
                Request::Export(file) => {
                    let ships = entries_on(game.board(seat));
                    save_fleet(prompt.session, &mut saving.fleet_files, "export", &file, &ships)?;
                }
            }
        }
    }

    /// Sends a guest the latest moves. Those at this keyboard get them as the session's news.
    pub fn tell(&self, the_match: &Match, seat: usize, moves: &[Move]) {
        if let Person::Away(guest) = self {
            guest.tell_moves(the_match.setup(), the_match.game(), seat, moves);
        }
    }
}
