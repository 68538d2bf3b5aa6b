//! One game of a run, or one match.

use anyhow::{Context, Result};

use super::Arena;
use crate::bot::{Bot, Fault};
use crate::game::{Board, Game, History, Move, Position, Rules, sizes};
use crate::layout::{Style, styled_layout};
use crate::referee::{Clock, Referee, Step};
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::support::{Seeds, name_of};

/// How one game went for one player.
pub struct Outcome {
    /// Which of the arena's players.
    pub player: usize,
    pub seat: usize,
    /// A forfeit counts as every square.
    pub shots: usize,
    /// The last rival forfeited, so the shots say nothing about this player.
    pub walkover: bool,
    /// 1 for a win, 0 for a loss, and an equal share for a draw.
    pub win: f64,
    pub clock: Clock,
    pub fault: Option<Fault>,
}

impl Outcome {
    pub fn of(
        history: &History,
        player: usize,
        seat: usize,
        clock: Clock,
        fault: Option<Fault>,
    ) -> Outcome {
        let shots =
            if fault.is_some() { history.rules.area() } else { history.shots_and_hits(seat).0 };
        let winners = history.winners();
        let win = if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 };
        let walkover = win > 0.0 && matches!(history.moves.last(), Some(Move::Forfeit { .. }));
        Outcome { player, seat, shots, walkover, win, clock, fault }
    }
}

/// The players in their order of play: drawn, or else swapped in every second game.
pub fn seating(mut players: Vec<usize>, rules: Rules, seeds: Seeds) -> Vec<usize> {
    if rules.is_melee() {
        seeds.order().shuffle(&mut players);
    } else if seeds.game.is_multiple_of(2) {
        players.reverse();
    }
    players
}

pub struct Finished {
    pub setup: Setup,
    pub game: Game,
    /// By the players' numbers.
    pub outcomes: Vec<Outcome>,
    /// Each bot's number and what it wrote to stderr, if the run keeps records.
    pub stderr: Vec<(usize, String)>,
}

pub struct Bout<'a> {
    arena: &'a Arena,
    /// Which of the arena's players is in each seat.
    order: Vec<usize>,
    referee: Referee,
}

impl<'a> Bout<'a> {
    /// It begins with game `number`. `bots` has an entry for each of the arena's players.
    pub fn new(arena: &'a Arena, number: u64, line_up: &[usize], bots: &mut [Option<Bot>]) -> Self {
        let seeds = Seeds { seed: arena.seed_of(line_up), game: number };
        let order = seating(line_up.to_vec(), arena.rules, seeds);
        let mut entrants: Vec<_> =
            order.iter().map(|&player| arena.entrants[player].clone()).collect();
        entrants.resize(order.len().max(2), Entrant::unnamed(Role::Nobody));
        let mut seated: Vec<Option<Bot>> =
            order.iter().map(|&player| bots[player].take()).collect();
        seated.resize_with(entrants.len(), || None);
        let game_number = arena.match_length.map(GameNumber::first);
        let setup =
            Setup { rules: arena.rules, fleet: arena.fleet.clone(), seeds, entrants, game_number };
        Bout { arena, order, referee: Referee::new(&setup, seated, arena.limits) }
    }

    /// Plays the next game, or returns `None` if the run's time ends first.
    /// The players who are `absent` forfeit at once.
    pub fn play(&mut self, absent: &[usize]) -> Result<Option<Finished>> {
        let Bout { arena, order, referee } = self;
        for (bot, player) in referee.bots.iter_mut().zip(order.iter()) {
            bot.take_if(|_| absent.contains(player));
        }
        referee.begin()?;
        let (seeds, mut boards) = (referee.setup().seeds, Vec::new());
        for seat in 0..referee.bots.len() {
            boards.push(match arena.layout {
                _ if arena.rules.only_fires(seat) || referee.faults[seat].is_some() => {
                    Board::new(arena.rules)
                }
                Some(style) => referee.deal(seat, dealt_layout(arena, seeds, seat, style)?)?,
                None => referee.place(seat, None)?,
            });
        }
        let mut game = referee.start(boards)?;
        while referee.step(&mut game)? == Step::Moved {}
        if game.history().in_play() {
            return Ok(None);
        }
        if arena.match_length.is_some() {
            referee.review(&game);
        }
        let (mut outcomes, mut stderr) = (Vec::new(), Vec::new());
        for (seat, &player) in order.iter().enumerate() {
            let (clock, fault) = (referee.clocks[seat], referee.faults[seat].take());
            if let Some(bot) = &mut referee.bots[seat] {
                if arena.fresh {
                    bot.retire();
                }
                stderr.extend(arena.records.is_some().then(|| (player, bot.take_stderr())));
            }
            outcomes.push(Outcome::of(game.history(), player, seat, clock, fault));
        }
        outcomes.sort_by_key(|outcome| outcome.player);
        let setup = referee.setup().clone();
        if referee.next_game() {
            order.reverse();
        }
        Ok(Some(Finished { setup, game, outcomes, stderr }))
    }

    /// Hands the bots back. What they remember of a match must not reach the next one.
    pub fn end(self, bots: &mut [Option<Bot>]) {
        for (&player, mut bot) in self.order.iter().zip(self.referee.bots) {
            if let Some(bot) = bot.as_mut().filter(|_| self.arena.match_length.is_some()) {
                bot.retire();
            }
            bots[player] = bot;
        }
    }
}

fn dealt_layout(arena: &Arena, seeds: Seeds, seat: usize, style: Style) -> Result<Vec<Position>> {
    let layout = styled_layout(arena.rules, &sizes(&arena.fleet), style, &mut seeds.layout(seat));
    let (game, style) = (seeds.game, name_of(style));
    layout
        .with_context(|| format!("game {game}: the search found no {style} layout for this fleet"))
}
