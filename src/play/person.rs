//! A person in a game: someone at this keyboard, or a guest at another computer. The games ask both
//! in the same way, and only this file knows the difference.

use anyhow::Result;

use crate::console::placing::{Placer, Undo};
use crate::console::{Choice, Session, ShotPrompt};
use crate::game::{Board, Move};
use crate::net::Guest;
use crate::referee::Match;

pub enum Person {
    Here(Box<Placer>),
    Away(Guest),
}

impl Person {
    pub fn is_here(&self) -> bool {
        matches!(self, Person::Here(_))
    }

    /// Gets ready for a new game. A guest starts to place at once, so that both sides can place at
    /// the same time.
    pub fn begin_game(&mut self, the_match: &Match, seat: usize) {
        let setup = the_match.setup();
        match self {
            Person::Here(placer) => **placer = Placer::for_seat(setup, seat),
            Person::Away(guest) => {
                guest.begin_game(setup, seat);
                guest.ask_to_place();
            }
        }
    }

    /// Gets ready to go on with a game from a record.
    pub fn resume_game(&mut self, the_match: &Match, seat: usize) {
        let setup = the_match.setup();
        match self {
            Person::Here(placer) => **placer = Placer::for_seat(setup, seat),
            Person::Away(guest) => {
                guest.begin_game(setup, seat);
                guest.tell_game_so_far(setup, the_match.game(), seat);
            }
        }
    }

    pub fn place_fleet(
        &mut self,
        session: &mut Session,
        the_match: &Match,
        seat: usize,
    ) -> Result<Board> {
        let setup = the_match.setup();
        match self {
            Person::Here(placer) => {
                placer.invite(session, setup, seat, the_match.last_layout(seat))?;
                placer.place_fleet(session)
            }
            Person::Away(guest) => guest.await_board(session, setup, seat),
        }
    }

    /// Takes them back to set-up before the first shot, and returns their new board.
    pub fn place_again(
        &mut self,
        session: &mut Session,
        the_match: &Match,
        seat: usize,
        undo: Undo,
    ) -> Result<Board> {
        match self {
            Person::Here(placer) => {
                placer.reopen(session, the_match.game().board(seat), undo)?;
                placer.place_fleet(session)
            }
            Person::Away(guest) => guest.await_board(session, the_match.setup(), seat),
        }
    }

    /// Asks what they do with their turn. The ships of the `revealed` seats are on show.
    pub fn choose(
        &self,
        session: &mut Session,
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
        if session.must_hand_over(seat) && !session.is_on_auto(game.history(), seat) {
            // The last person sees how their turn came out, before their ships are hidden.
            if let Some(viewer) = session.viewer() {
                ShotPrompt::new(session, setup, game, viewer, revealed).show_last_look()?;
            }
            is_covered = session.hand_over(seat, setup.name(seat))?;
        }
        let mut prompt = ShotPrompt::new(session, setup, game, seat, revealed);
        if is_covered {
            prompt.cover();
        }
        prompt.ask()
    }

    /// Sends a guest the latest moves. Those at this keyboard get them as the session's news.
    pub fn tell(&self, the_match: &Match, seat: usize, moves: &[Move]) {
        if let Person::Away(guest) = self {
            guest.tell_moves(the_match.setup(), the_match.game(), seat, moves);
        }
    }
}
