//! Seats, clocks, and one step of a game. Start with [`Referee::step`].
//!
//! The referee asks programs for their choices and keeps the bots informed. It knows nothing of
//! prompts or files: the console and the arena each drive it in a loop of their own.

mod catch_up;
mod clock;

use std::time::Instant;

use anyhow::{Context, Result, anyhow};
pub use clock::Clock;

use crate::ai::Computer;
use crate::bot::{Bot, Cause, Fault, Launch, Limits};
use crate::formats::protocol::{self, Message, parse_layout};
use crate::game::{Board, Coord, Game, History, Knowledge, Move, Position, Rules, State, sizes};
use crate::layout::{no_layout, rearranged};
use crate::setup::{Entrant, Role, Setup};

/// What came of asking for the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A program fired or forfeited.
    Moved,
    /// It is the turn of the person in this seat. Pass their squares to [`Referee::shoot`].
    NeedsShot(usize),
    /// The game is over, or the run's time is up.
    Stopped,
}

/// Each list has one entry for each seat.
pub struct Referee {
    setup: Setup,
    limits: Limits,
    pub computers: Vec<Option<Computer>>,
    pub bots: Vec<Option<Bot>>,
    pub clocks: Vec<Clock>,
    pub faults: Vec<Option<Fault>>,
}

/// A bot, not yet running, for each entrant who has a command.
pub fn bots_for(entrants: &[Entrant], limits: Limits) -> Vec<Option<Bot>> {
    let bot = |script| Bot::new(Launch { script, ..Launch::default() }, limits);
    entrants.iter().map(|entrant| entrant.command.clone().map(bot)).collect()
}

impl Referee {
    /// For one game, or for a whole match.
    pub fn new(setup: &Setup, bots: Vec<Option<Bot>>, limits: Limits) -> Referee {
        let computer = |entrant: &Entrant| match entrant.role {
            Role::Computer(level) => Some(Computer::new(level, 0)),
            _ => None,
        };
        let (setup, computers) = (setup.clone(), setup.entrants.iter().map(computer).collect());
        Referee { setup, limits, computers, bots, clocks: Vec::new(), faults: Vec::new() }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Tells the programs of the game. A bot that is missing from `bots` forfeits at the start.
    pub fn begin(&mut self) -> Result<()> {
        self.clocks = vec![Clock::default(); self.bots.len()];
        self.faults = vec![None; self.bots.len()];
        for (seat, bot) in self.bots.iter_mut().enumerate() {
            match (bot, &mut self.computers[seat]) {
                (Some(bot), _) => greet(bot, &self.setup, seat)?,
                (_, Some(computer)) => computer.seed = self.setup.seeds.player(seat),
                _ if self.setup.role(seat) == Role::Bot => {
                    self.faults[seat] = Some(Fault::GIVEN_UP)
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Shows the fleets of a finished game to the computer players, as the bots were shown them.
    pub fn review(&mut self, game: &Game) {
        let everyone: Vec<usize> = game.history().seats().collect();
        for (seat, computer) in self.computers.iter_mut().enumerate() {
            let (started, knowledge) =
                (Instant::now(), Knowledge::showing(game, Some(seat), &everyone));
            if let Some(computer) = computer {
                computer.learn(&knowledge);
                self.clocks[seat].add_move(started);
            }
        }
    }

    /// Moves everyone to their seats for the next game of the match. Returns false if there is none.
    pub fn next_game(&mut self) -> bool {
        let Some(next) = self.setup.next_game() else { return false };
        if next.rules.takes_turns() {
            self.computers.reverse();
            self.bots.reverse();
        }
        self.setup = next;
        true
    }

    /// A board with a layout that the player did not choose.
    pub fn deal(&mut self, seat: usize, layout: Vec<Position>) -> Result<Board> {
        let board = board_with(&self.setup, &layout).map_err(|cause| anyhow!(cause))?;
        if let Some(bot) = &mut self.bots[seat] {
            bot.tell(&Message::Fleet { player: seat, layout });
        }
        Ok(board)
    }

    /// A program's own layout. `known` is a legal one for the computer to fall back on.
    /// A bot that fails gets an empty board.
    pub fn place(&mut self, seat: usize, known: Option<&[Position]>) -> Result<Board> {
        let Setup { rules, ref fleet, seeds, ref entrants, .. } = self.setup;
        let started = Instant::now();
        let board = match (&self.computers[seat], &mut self.bots[seat]) {
            (Some(computer), _) => {
                let sizes = sizes(fleet);
                let layout = computer
                    .choose_layout(rules, &sizes, entrants.len())
                    .or_else(|| Some(rearranged(rules, &sizes, known?, &mut seeds.layout(seat))));
                self.deal(seat, layout.with_context(|| no_layout(rules))?)?
            }
            (_, Some(bot)) => ask_for_board(bot, &self.setup).unwrap_or_else(|fault| {
                self.faults[seat] = Some(fault);
                Board::new(rules)
            }),
            (_, None) => Board::new(rules),
        };
        self.clocks[seat].add_move(started);
        Ok(board)
    }

    /// Ends set-up. The bots that have failed already forfeit.
    pub fn start(&mut self, boards: Vec<Board>) -> Result<Game> {
        let mut game = Game::started(self.setup.rules, boards);
        for seat in game.history().seats() {
            // A bot that was cut off by the end of the run is not at fault.
            if self.faults[seat].is_some() && !self.limits.run_is_over() {
                game.forfeit(seat)?;
                self.announce(&game);
            }
        }
        Ok(game)
    }

    /// Plays the next move, if it is a program's.
    pub fn step(&mut self, game: &mut Game) -> Result<Step> {
        let (State::Turn(seat), false) = (game.state(), self.limits.run_is_over()) else {
            return Ok(Step::Stopped);
        };
        let (started, shots) = (Instant::now(), game.shots_due());
        let choice = match (&self.computers[seat], &mut self.bots[seat]) {
            (Some(computer), _) => Ok(computer.choose_salvo(&Knowledge::of(game, seat), shots)),
            (_, Some(bot)) => bot.ask(&protocol::fire(game.rules(), shots), |answer| {
                legal_shots(game.history(), seat, answer).map_err(Cause::IllegalShot)
            }),
            (_, None) => return Ok(Step::NeedsShot(seat)),
        };
        self.clocks[seat].add_move(started);
        match choice {
            _ if self.limits.run_is_over() => return Ok(Step::Stopped),
            Ok(squares) => self.shoot(game, seat, &squares)?,
            Err(fault) => {
                self.faults[seat] = Some(fault);
                game.forfeit(seat)?;
                self.announce(game);
            }
        }
        Ok(Step::Moved)
    }

    pub fn shoot(&mut self, game: &mut Game, seat: usize, squares: &[Coord]) -> Result<()> {
        game.shoot_salvo(seat, squares)?;
        self.announce(game);
        Ok(())
    }

    /// Tells the bots of the last salvo, and of the end if that brought it.
    fn announce(&mut self, game: &Game) {
        let history = game.history();
        for bot in self.bots.iter_mut().flatten() {
            tell_moves(bot, history.salvos().next_back().unwrap_or_default(), history.rules);
            tell_any_ending(bot, game);
        }
    }
}

fn tell_moves(bot: &mut Bot, moves: &[Move], rules: Rules) {
    moves
        .iter()
        .flat_map(|played| protocol::report(played, rules))
        .for_each(|line| bot.tell(&line));
}

fn tell_any_ending(bot: &mut Bot, game: &Game) {
    if let Some(ending) = protocol::ending(game) {
        let with_ships = game.history().seats().filter(|&seat| game.board(seat).has_ships());
        with_ships.for_each(|seat| bot.tell(&protocol::fleet(game, seat)));
        bot.tell(&ending);
        bot.flush();
    }
}

/// The squares that a person or a bot named, if they make a turn.
pub fn legal_shots(history: &History, seat: usize, answer: &str) -> Result<Vec<Coord>, String> {
    let squares = protocol::parse_shots(answer, history.rules)?;
    history.check_salvo(seat, &squares).map_err(|error| error.to_string())?;
    Ok(squares)
}

/// The board that a bot or a guest described, if it has the whole fleet.
pub fn legal_board(setup: &Setup, answer: &str) -> Result<Board, String> {
    board_with(setup, &parse_layout(answer, setup.rules.size())?)
}

fn greet(bot: &mut Bot, setup: &Setup, seat: usize) -> Result<()> {
    bot.begin_game(setup.rules)?;
    protocol::opening(setup, seat).iter().for_each(|message| bot.tell(message));
    Ok(())
}

fn board_with(setup: &Setup, layout: &[Position]) -> Result<Board, String> {
    Ok(Board::with_layout(setup.rules, &setup.fleet, layout)?)
}

fn ask_for_board(bot: &mut Bot, setup: &Setup) -> Result<Board, Fault> {
    bot.ask(&Message::Place, |answer| legal_board(setup, answer).map_err(Cause::IllegalLayout))
}
