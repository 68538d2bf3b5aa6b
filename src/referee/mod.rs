//! A [`Match`] and its [`Seat`]s, which lie under every way to play. A single game is a match of one.
//!
//! The match asks programs for their choices, and keeps everyone who is not at this screen
//! informed. It shows no prompts and writes no files. For each game, `play/` or `arena/` calls:
//!
//! 1. `begin_game`, then `place` or `deal` for each program, and then `start`;
//! 2. `play_turn` on each program's turn, and `announce` after anyone's;
//! 3. `review`, and then `next_game`.

mod seat;

use std::time::Instant;

use anyhow::{Context, Result, bail};
pub use seat::{Chooser, Clock, Seat};

use crate::bot::{Fault, Limits};
use crate::console::AutoFire;
use crate::game::{Board, Game, Knowledge, Move, Position, ShipType, sizes};
use crate::layout::{no_layout, rearranged};
use crate::setup::{Role, Setup};

pub struct Match {
    /// The present game.
    pub setup: Setup,
    /// In the order of play, like the set-up's entrants.
    pub seats: Vec<Seat>,
    limits: Limits,
    /// How many moves of the present game have been announced.
    announced: usize,
}

impl Match {
    /// `setup` describes the first game. `limits` are for any bots.
    pub fn new(setup: Setup, limits: Limits) -> Match {
        let entrants = setup.entrants.iter().enumerate();
        let seats = entrants.map(|(player, entrant)| Seat::new(player, entrant, limits)).collect();
        Match { setup, seats, limits, announced: 0 }
    }

    /// Starts the match afresh with other ships. In the main game, the player decides the fleet.
    pub fn change_fleet(&mut self, fleet: Vec<ShipType>) {
        *self = Match::new(Setup { fleet, ..self.setup.clone() }, self.limits);
    }

    /// Clears the seats of the game before, and tells everyone of the new one.
    pub fn begin_game(&mut self) -> Result<()> {
        self.announced = 0;
        for (number, seat) in self.seats.iter_mut().enumerate() {
            (seat.clock, seat.fault, seat.auto) = (Clock::default(), None, AutoFire::default());
            match &mut seat.chooser {
                Chooser::Computer(computer) => computer.seed = self.setup.seeds.player(number),
                Chooser::Bot(bot) => bot.begin_game(&self.setup, number)?,
                Chooser::Guest(guest) => guest.begin_game(&self.setup, number),
                Chooser::Nobody if self.setup.role(number) == Role::Bot => {
                    seat.fault = Some(Fault::GIVEN_UP)
                }
                Chooser::Person | Chooser::Nobody => {}
            }
        }
        Ok(())
    }

    /// Asks the program in a seat to place its ships. A bot that fails gets an empty board.
    /// If the computer can find no layout of its own, it rearranges the `known` one.
    pub fn place(&mut self, number: usize, known: Option<&[Position]>) -> Result<Board> {
        let Setup { rules, ref fleet, seeds, ref entrants, .. } = self.setup;
        let (seat, started) = (&mut self.seats[number], Instant::now());
        let board = match &mut seat.chooser {
            Chooser::Computer(computer) => {
                let sizes = sizes(fleet);
                let layout = computer
                    .choose_layout(rules, &sizes, entrants.len())
                    .or_else(|| Some(rearranged(rules, &sizes, known?, &mut seeds.layout(number))));
                Board::with_layout(rules, fleet, &layout.with_context(|| no_layout(rules))?)?
            }
            Chooser::Bot(bot) => bot.ask_for_board(&self.setup).unwrap_or_else(|fault| {
                seat.fault = Some(fault);
                Board::new(rules)
            }),
            Chooser::Person | Chooser::Guest(_) | Chooser::Nobody => Board::new(rules),
        };
        seat.clock.add_move(started);
        Ok(board)
    }

    /// Gives a seat a layout that its player did not choose.
    pub fn deal(&mut self, number: usize, layout: Vec<Position>) -> Result<Board> {
        let board = Board::with_layout(self.setup.rules, &self.setup.fleet, &layout)?;
        if let Chooser::Bot(bot) = &mut self.seats[number].chooser {
            bot.tell_layout(number, layout);
        }
        Ok(board)
    }

    /// Ends set-up, with one board for each seat. Any bot that has failed already forfeits.
    pub fn start(&self, boards: Vec<Board>) -> Result<Game> {
        let mut game = Game::started(self.setup.rules, boards);
        for (number, seat) in self.seats.iter().enumerate() {
            // A bot that was cut off by the end of an arena run is not at fault.
            if seat.fault.is_some() && !self.limits.run_is_over() {
                game.forfeit(number)?;
            }
        }
        Ok(game)
    }

    /// Lets the program in a seat take its turn: it fires, or it fails and forfeits. If the time
    /// for an arena run ends while it thinks, the game is left as it was.
    pub fn play_turn(&mut self, game: &mut Game, number: usize) -> Result<()> {
        let (seat, started) = (&mut self.seats[number], Instant::now());
        let choice = match &mut seat.chooser {
            Chooser::Computer(computer) => {
                Ok(computer.choose_salvo(&Knowledge::of(game, number), game.shots_due()))
            }
            Chooser::Bot(bot) => bot.ask_for_shots(game, number),
            _ => bail!("there is no program in seat {}", number + 1),
        };
        seat.clock.add_move(started);
        match choice {
            _ if self.limits.run_is_over() => {}
            Ok(squares) => drop(game.shoot_salvo(number, &squares)?),
            Err(fault) => {
                seat.fault = Some(fault);
                game.forfeit(number)?;
            }
        }
        Ok(())
    }

    /// Tells the bots and the guest of the moves since the last call, and returns those moves.
    pub fn announce<'a>(&mut self, game: &'a Game) -> &'a [Move] {
        let moves = &game.history().moves[self.announced..];
        self.announced += moves.len();
        for (number, seat) in self.seats.iter_mut().enumerate().filter(|_| !moves.is_empty()) {
            match &mut seat.chooser {
                Chooser::Bot(bot) => bot.tell_moves(game, moves),
                Chooser::Guest(guest) => guest.tell_moves(&self.setup, game, number, moves),
                _ => {}
            }
        }
        moves
    }

    /// Brings the bots and the guest up to date with a game from a record. This takes the place of
    /// `begin_game`, `place`, `start` and every `announce` so far.
    pub fn catch_up(&mut self, game: &Game) -> Result<()> {
        self.begin_game()?;
        self.announced = game.history().moves.len();
        for (number, seat) in self.seats.iter_mut().enumerate() {
            match &mut seat.chooser {
                Chooser::Bot(bot) => bot.catch_up(&self.setup, game, number)?,
                Chooser::Guest(guest) => guest.catch_up(&self.setup, game, number),
                _ => {}
            }
        }
        Ok(())
    }

    /// Shows the fleets of a finished game to the computer players, as the bots were shown them.
    pub fn review(&mut self, game: &Game) {
        let everyone: Vec<usize> = game.history().seats().collect();
        for (number, seat) in self.seats.iter_mut().enumerate() {
            if let Chooser::Computer(computer) = &mut seat.chooser {
                let started = Instant::now();
                computer.learn(&Knowledge::showing(game, Some(number), &everyone));
                seat.clock.add_move(started);
            }
        }
    }

    /// Moves everyone to their seats for the next game. Returns false if the match is over.
    pub fn next_game(&mut self) -> bool {
        let Some(next) = self.setup.next_game() else { return false };
        if next.rules.takes_turns() {
            self.seats.reverse();
        }
        self.setup = next;
        true
    }
}
