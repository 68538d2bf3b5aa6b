//! The turn loop that every mode shares.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use crate::ai::{
    Level, {self},
};
use crate::bot::{Bot, Fault, Limits};
use crate::console::host::{Host, legal_shot};
use crate::formats::protocol::{
    Message, parse_layout, {self},
};
use crate::formats::{Role, Setup};
use crate::game::{Board, Coord, Game, Knowledge, Move, Position, State, parse_square, sizes};
use crate::layout::{NO_LAYOUT, disguised};

pub enum Seat {
    Human,
    Computer(Level),
    Bot(Box<Bot>),
}

impl Seat {
    /// `command` matters only for a bot.
    pub fn new(role: Role, command: &str, limits: Limits) -> Seat {
        match role {
            Role::Human => Seat::Human,
            Role::Computer(level) => Seat::Computer(level),
            Role::Bot => Seat::Bot(Box::new(Bot::new(command, limits))),
        }
    }
}

/// The time that one seat has spent on its choices.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    pub total: Duration,
    pub worst_move: Duration,
}

impl Clock {
    pub fn add(&mut self, other: Clock) {
        self.total += other.total;
        self.worst_move = self.worst_move.max(other.worst_move);
    }

    fn add_move(&mut self, started: Instant) {
        let time = started.elapsed();
        self.add(Clock { total: time, worst_move: time });
    }
}

/// The players of one game, in the order of play.
pub struct Table<'a> {
    setup: &'a Setup,
    seats: Vec<&'a mut Seat>,
    limits: Limits,
    pub clocks: Vec<Clock>,
    /// For each seat, why it forfeited, if it did.
    pub faults: Vec<Option<Fault>>,
}

impl<'a> Table<'a> {
    /// Sits the players down, and tells the bots the rules.
    pub fn new(setup: &'a Setup, seats: Vec<&'a mut Seat>, limits: Limits) -> Result<Table<'a>> {
        let count = seats.len();
        let mut table = Table {
            setup,
            seats,
            limits,
            clocks: vec![Clock::default(); count],
            faults: vec![None; count],
        };
        (0..count).try_for_each(|seat| table.greet(seat))?;
        Ok(table)
    }

    /// A board with a layout that the player did not choose.
    pub fn deal(&mut self, seat: usize, layout: Vec<Position>) -> Result<Board> {
        let board = board_with(self.setup, &layout).map_err(|cause| anyhow!(cause))?;
        if let Seat::Bot(bot) = &mut *self.seats[seat] {
            bot.tell(&Message::Fleet { player: seat, layout });
        }
        Ok(board)
    }

    /// A program's own layout. `known` is a legal one for the computer to fall back on.
    /// A bot that fails gets an empty board, and forfeits as soon as play begins.
    pub fn place(&mut self, seat: usize, known: Option<&[Position]>) -> Result<Board> {
        let Setup { rules, fleet, seeds, players } = self.setup;
        let started = Instant::now();
        let board = match &mut *self.seats[seat] {
            Seat::Bot(bot) => ask_for_board(bot, self.setup).unwrap_or_else(|fault| {
                self.faults[seat] = Some(fault);
                Board::new(*rules)
            }),
            Seat::Computer(level) => {
                let sizes = sizes(fleet);
                let layout =
                    ai::choose_layout(*level, *rules, &sizes, players.len(), seeds.player(seat))
                        .or_else(|| {
                            Some(disguised(*rules, &sizes, known?, &mut seeds.layout(seat)))
                        });
                board_with(self.setup, &layout.context(NO_LAYOUT)?)
                    .map_err(|cause| anyhow!(cause))?
            }
            Seat::Human => Board::new(*rules),
        };
        self.clocks[seat].add_move(started);
        Ok(board)
    }

    /// Plays until the game is over or the run's time is up. People need a `host`.
    pub fn play(&mut self, game: &mut Game, mut host: Option<&mut Host>) -> Result<()> {
        // A bot that was cut off by the end of the run is not at fault.
        if self.limits.run_is_over() {
            return Ok(());
        }
        for seat in 0..self.seats.len() {
            if self.faults[seat].is_some() {
                game.forfeit(seat)?;
                self.announce(game, host.as_deref_mut())?;
            }
        }
        if let Some(host) = &mut host {
            host.save(game)?;
        }
        while let State::Turn(seat) = game.state() {
            let started = Instant::now();
            let choice = match &mut *self.seats[seat] {
                Seat::Human => {
                    Ok(host.as_mut().context("a person needs a console")?.ask_shot(game, seat)?)
                }
                Seat::Computer(level) => {
                    let square = ai::choose_shot(
                        *level,
                        &Knowledge::of(game, seat),
                        self.setup.seeds.player(seat),
                    );
                    Ok(square.context("no square is left to fire at")?)
                }
                Seat::Bot(bot) => ask_for_shot(bot, game, seat),
            };
            self.clocks[seat].add_move(started);
            if self.limits.run_is_over() {
                return Ok(());
            }
            match choice {
                Ok(square) => drop(game.shoot(seat, square)?),
                Err(fault) => {
                    self.faults[seat] = Some(fault);
                    game.forfeit(seat)?;
                }
            }
            self.announce(game, host.as_deref_mut())?;
            if let Some(host) = &mut host {
                host.save(game)?;
            }
        }
        self.say_goodbye(game);
        Ok(())
    }

    /// Brings the bots up to date with a game that is being resumed.
    ///
    /// Each is asked its old questions again, so that its random numbers end up where they
    /// were. One that answers differently is started afresh, and only told what happened.
    pub fn catch_up(&mut self, game: &Game) -> Result<()> {
        for seat in 0..self.seats.len() {
            if let Seat::Bot(bot) = &mut *self.seats[seat]
                && ask_again(bot, self.setup, game, seat).is_err()
            {
                self.greet(seat)?;
                let history = game
                    .history()
                    .moves
                    .iter()
                    .flat_map(|played| protocol::report(played, game.history().rules));
                if let Seat::Bot(bot) = &mut *self.seats[seat] {
                    bot.tell(&protocol::fleet(game, seat));
                    history.for_each(|message| bot.tell(&message));
                }
            }
        }
        Ok(())
    }

    fn greet(&mut self, seat: usize) -> Result<()> {
        if let Seat::Bot(bot) = &mut *self.seats[seat] {
            bot.begin_game()?;
            protocol::opening(self.setup, seat).iter().for_each(|message| bot.tell(message));
        }
        Ok(())
    }

    /// Tells the bots and the host of the last move.
    fn announce(&mut self, game: &Game, host: Option<&mut Host>) -> Result<()> {
        let Some(played) = game.history().moves.last() else { return Ok(()) };
        for bot in self.bots() {
            protocol::report(played, game.history().rules)
                .iter()
                .for_each(|message| bot.tell(message));
        }
        match (host, played) {
            (Some(host), Move::Forfeit { by }) => {
                host.note_move(game, played, self.faults[*by].as_ref())
            }
            (Some(host), Move::Shot { .. }) => host.note_move(game, played, None),
            (None, _) => Ok(()),
        }
    }

    fn say_goodbye(&mut self, game: &Game) {
        let with_ships = (0..self.seats.len()).filter(|&seat| game.board(seat).has_ships());
        for bot in self.bots() {
            let fleets = with_ships.clone().map(|seat| protocol::fleet(game, seat));
            fleets.chain(protocol::ending(game)).for_each(|message| bot.tell(&message));
            bot.flush();
        }
    }

    fn bots(&mut self) -> impl Iterator<Item = &mut Bot> {
        self.seats.iter_mut().filter_map(|seat| match seat {
            Seat::Bot(bot) => Some(&mut **bot),
            _ => None,
        })
    }
}

fn board_with(setup: &Setup, layout: &[Position]) -> Result<Board, String> {
    Board::with_layout(setup.rules, &setup.fleet, layout)
}

fn ask_for_board(bot: &mut Bot, setup: &Setup) -> Result<Board, Fault> {
    bot.ask(&Message::Place, |answer| {
        let board =
            parse_layout(answer, setup.rules.size()).and_then(|layout| board_with(setup, &layout));
        board.map_err(|cause| format!("illegal layout: {cause}"))
    })
}

fn ask_for_shot(bot: &mut Bot, game: &Game, seat: usize) -> Result<Coord, Fault> {
    bot.ask(&Message::Fire, |answer| {
        legal_shot(game, seat, answer).map_err(|cause| format!("illegal shot: {cause}"))
    })
}

fn ask_again(bot: &mut Bot, setup: &Setup, game: &Game, seat: usize) -> Result<(), Fault> {
    let size = setup.rules.size();
    let as_before =
        |same: bool| if same { Ok(()) } else { Err("it answered differently".to_string()) };
    bot.ask(&Message::Place, |answer| {
        as_before(parse_layout(answer, size)? == game.board(seat).layout())
    })?;
    for played in &game.history().moves {
        if let Move::Shot { by, square, .. } = played
            && *by == seat
        {
            bot.ask(&Message::Fire, |answer| as_before(parse_square(answer, size)? == *square))?;
        }
        protocol::report(played, setup.rules).iter().for_each(|message| bot.tell(message));
    }
    Ok(())
}
