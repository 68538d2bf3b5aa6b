//! A [`Match`], which lies under every way to play. A single game is a match of one.
//!
//! The match owns the set-up, the seats, the game in play and the score. It asks the programs for
//! their choices, and keeps them informed. Of a person it knows only that its caller brings their
//! board and their shots, so it shows no prompts and writes no files.

mod score;
mod seat;

use std::time::Instant;

use anyhow::{Context, Result, bail};
pub use score::MatchScore;
pub use seat::Clock;

use self::seat::{Chooser, Seat};
use crate::bot::{Bot, Fault, Limits};
use crate::game::{Board, Coord, Game, Knowledge, Move, Position, State, sizes};
use crate::layout::{no_layout, rearranged};
use crate::setup::{Role, Setup};

pub struct Match {
    /// The present game's.
    setup: Setup,
    /// In the present game's order of play.
    seats: Vec<Seat>,
    limits: Limits,
    game: Game,
    /// How many of the game's moves [`Match::new_moves`] has given out.
    moves_given: usize,
    /// True once the computer players have been shown the finished game.
    is_reviewed: bool,
    score: MatchScore,
}

impl Match {
    /// `setup` describes the first game. `limits` are for any bots.
    pub fn new(setup: Setup, limits: Limits) -> Match {
        Match {
            seats: setup.entrants.iter().map(|entrant| Seat::new(entrant, limits)).collect(),
            game: Game::new(setup.rules),
            setup,
            limits,
            moves_given: 0,
            is_reviewed: false,
            score: MatchScore::default(),
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn score(&self) -> MatchScore {
        self.score
    }

    /// Starts a game. There is an entry for each seat: the board of a person, a layout that is dealt
    /// to a program, or `None` for a program that is to place its own ships.
    pub fn start_game(&mut self, brought: Vec<Option<Board>>) -> Result<()> {
        self.clear_seats()?;
        let known = self.setup.first_order().into_iter().find_map(|seat| brought[seat].as_ref());
        let known = known.map(Board::layout);
        let mut boards = Vec::new();
        for (seat, board) in brought.into_iter().enumerate() {
            boards.push(self.board_for(seat, board, known.as_deref())?);
        }
        self.game = Game::started(self.setup.rules, boards);
        self.moves_given = 0;
        for seat in self.game.history().seats() {
            // A bot that was cut off by the end of an arena run is not at fault.
            if self.fault(seat).is_some() && !self.limits.run_is_over() {
                self.game.forfeit(seat)?;
            }
        }
        self.after_moves(0);
        Ok(())
    }

    /// Takes up a game from a record, and brings the bots up to date with it.
    pub fn resume_game(&mut self, game: Game) -> Result<()> {
        self.clear_seats()?;
        self.moves_given = game.history().moves.len();
        self.game = game;
        for seat in self.game.history().seats() {
            if let Chooser::Bot(bot) = &mut self.seats[seat].chooser {
                bot.replay_game(&self.setup, &self.game, seat)?;
            }
        }
        self.note_any_result();
        Ok(())
    }

    /// Gives a person another layout of the same ships, before anyone has fired.
    pub fn replace_board(&mut self, seat: usize, board: Board) {
        self.game.replace_board(seat, board);
    }

    /// Fires for the player whose turn it is, and tells every program.
    pub fn fire(&mut self, squares: &[Coord]) -> Result<()> {
        let earlier_moves = self.game.history().moves.len();
        self.game.shoot_salvo(self.seat_in_turn()?, squares)?;
        self.after_moves(earlier_moves);
        Ok(())
    }

    /// Ends a game for two as a loss for the person whose turn it is.
    pub fn resign(&mut self) -> Result<()> {
        self.put_out(self.seat_in_turn()?)
    }

    /// The choice of the built-in player whose turn it is. It is given what the rules let it know,
    /// and never another player's board.
    pub fn computer_shots(&self) -> Result<Vec<Coord>> {
        let seat = self.seat_in_turn()?;
        let Chooser::Computer(computer) = &self.seats[seat].chooser else {
            bail!("there is no program in seat {}", seat + 1);
        };
        Ok(computer.choose_salvo(&Knowledge::of(&self.game, seat), self.game.shots_due()))
    }

    /// Lets the program whose turn it is take it: it fires, or it fails and forfeits. If the time
    /// for an arena run ends while it thinks, the game is left as it was.
    pub fn play_program_turn(&mut self) -> Result<()> {
        let seat = self.seat_in_turn()?;
        let started = Instant::now();
        let choice = match &mut self.seats[seat].chooser {
            Chooser::Bot(bot) => bot.ask_for_shots(&self.game, seat),
            _ => Ok(self.computer_shots()?),
        };
        self.seats[seat].clock.add_move(started);
        if self.limits.run_is_over() {
            return Ok(());
        }
        match choice {
            Ok(squares) => self.fire(&squares),
            Err(fault) => {
                self.seats[seat].fault = Some(fault);
                self.put_out(seat)
            }
        }
    }

    /// The moves since the last call, for the caller to tell its people.
    pub fn new_moves(&mut self) -> Vec<Move> {
        let moves = self.game.history().moves[self.moves_given..].to_vec();
        self.moves_given += moves.len();
        moves
    }

    /// Moves on to the set-up of the next game. Returns false if the match is over.
    pub fn next_game(&mut self) -> bool {
        let Some(next) = self.setup.next_game() else { return false };
        self.setup.change_seats(&mut self.seats);
        self.setup = next;
        true
    }

    /// Why the bot in a seat has forfeited the present game, if it has.
    pub fn fault(&self, seat: usize) -> Option<&Fault> {
        self.seats[seat].fault.as_ref()
    }

    /// The time that the program in a seat has spent on the present game.
    pub fn clock(&self, seat: usize) -> Clock {
        self.seats[seat].clock
    }

    /// Where the person in a seat had their ships in the game before, if there was one.
    pub fn last_layout(&self, seat: usize) -> Option<Vec<Position>> {
        self.seats[seat].last_layout.clone()
    }

    /// What the built-in player in a seat has noticed of its rival, once a game has ended.
    pub fn remark(&mut self, seat: usize) -> Option<&'static str> {
        self.review();
        match &self.seats[seat].chooser {
            Chooser::Computer(computer) => computer.remark(),
            _ => None,
        }
    }
}

/// The arena keeps its bots running from one match to the next, and keeps each finished game.
impl Match {
    /// Seats a bot that is already there, in the place of one that would be started.
    pub fn seat_bot(&mut self, seat: usize, bot: Box<Bot>) {
        self.seats[seat].chooser = Chooser::Bot(bot);
    }

    /// Makes a bot forfeit the rest of its games unplayed.
    pub fn give_up_on(&mut self, seat: usize) {
        self.seats[seat].chooser = Chooser::Nobody;
    }

    pub fn bot_in(&mut self, seat: usize) -> Option<&mut Bot> {
        match &mut self.seats[seat].chooser {
            Chooser::Bot(bot) => Some(bot),
            _ => None,
        }
    }

    /// The bot in each seat, if there is one.
    pub fn into_bots(self) -> Vec<Option<Box<Bot>>> {
        let bot_of = |seat: Seat| match seat.chooser {
            Chooser::Bot(bot) => Some(bot),
            _ => None,
        };
        self.seats.into_iter().map(bot_of).collect()
    }

    pub fn take_game(&mut self) -> Game {
        std::mem::replace(&mut self.game, Game::new(self.setup.rules))
    }
}

impl Match {
    fn seat_in_turn(&self) -> Result<usize> {
        match self.game.state() {
            State::Turn(seat) => Ok(seat),
            _ => bail!("it is nobody's turn"),
        }
    }

    /// Clears the seats of the game before, and tells the programs of the new one.
    fn clear_seats(&mut self) -> Result<()> {
        self.is_reviewed = false;
        for number in 0..self.seats.len() {
            let seat = &mut self.seats[number];
            seat.clock = Clock::default();
            seat.fault = None;
            match &mut seat.chooser {
                Chooser::Computer(computer) => computer.seed = self.setup.seeds.player(number),
                Chooser::Bot(bot) => bot.begin_game(&self.setup, number)?,
                Chooser::Nobody if self.setup.role(number) == Role::Bot => {
                    seat.fault = Some(Fault::GIVEN_UP);
                }
                Chooser::Caller | Chooser::Nobody => {}
            }
        }
        Ok(())
    }

    /// The board that a seat starts with. A bot that fails gets an empty one. If a built-in player
    /// can find no layout of its own, it rearranges the `known` one.
    fn board_for(
        &mut self,
        number: usize,
        brought: Option<Board>,
        known: Option<&[Position]>,
    ) -> Result<Board> {
        let Setup { rules, ref fleet, seeds, ref entrants, .. } = self.setup;
        let seat = &mut self.seats[number];
        if rules.only_fires(number) || seat.fault.is_some() {
            return Ok(Board::new(rules));
        }
        if let Some(board) = brought {
            if let Chooser::Bot(bot) = &mut seat.chooser {
                bot.tell_layout(number, board.layout());
            }
            return Ok(board);
        }
        let started = Instant::now();
        let board = match &mut seat.chooser {
            Chooser::Computer(computer) => {
                let sizes = sizes(fleet);
                let mut layout = computer.choose_layout(rules, &sizes, entrants.len());
                // A very tight fleet may defeat the search, but we know of one layout that fits.
                if layout.is_none()
                    && let Some(known) = known
                {
                    layout = Some(rearranged(rules, &sizes, known, &mut seeds.layout(number)));
                }
                Board::with_layout(rules, fleet, &layout.with_context(|| no_layout(rules))?)?
            }
            Chooser::Bot(bot) => bot.ask_for_board(&self.setup).unwrap_or_else(|fault| {
                seat.fault = Some(fault);
                Board::new(rules)
            }),
            Chooser::Caller | Chooser::Nobody => bail!("seat {} has no board", number + 1),
        };
        seat.clock.add_move(started);
        Ok(board)
    }

    fn put_out(&mut self, seat: usize) -> Result<()> {
        let earlier_moves = self.game.history().moves.len();
        self.game.forfeit(seat)?;
        self.after_moves(earlier_moves);
        Ok(())
    }

    /// Tells the bots of the moves that have followed the `earlier` ones.
    fn after_moves(&mut self, earlier: usize) {
        let moves = &self.game.history().moves[earlier..];
        if moves.is_empty() {
            return;
        }
        for seat in &mut self.seats {
            if let Chooser::Bot(bot) = &mut seat.chooser {
                bot.tell_moves(&self.game, moves);
            }
        }
        self.note_any_result();
    }

    fn note_any_result(&mut self) {
        if self.game.history().in_play() {
            return;
        }
        self.score.add(&self.setup, &self.game);
        for seat in self.setup.seats(Role::is_person) {
            self.seats[seat].last_layout = Some(self.game.board(seat).layout());
        }
        // Learning takes time, and after a game that stands alone it is seldom of any use.
        if self.setup.game_number.is_some() {
            self.review();
        }
    }

    /// Shows the fleets of a finished game to the built-in players, as the bots were shown them.
    fn review(&mut self) {
        if self.is_reviewed {
            return;
        }
        self.is_reviewed = true;
        let everyone: Vec<usize> = self.game.history().seats().collect();
        for &number in &everyone {
            let seat = &mut self.seats[number];
            if let Chooser::Computer(computer) = &mut seat.chooser {
                let started = Instant::now();
                computer.learn(&Knowledge::showing(&self.game, Some(number), &everyone));
                seat.clock.add_move(started);
            }
        }
    }
}
