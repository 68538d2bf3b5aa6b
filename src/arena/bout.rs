//! One game of a run.

use anyhow::{Context, Result};

use super::Arena;
use crate::bot::{Bot, Fault};
use crate::formats::{Entrant, Role, Setup};
use crate::game::{Board, History, Position, Rules, sizes};
use crate::layout::{Style, styled_layout};
use crate::referee::{Clock, Referee, Step};
use crate::support::{Seeds, name_of};

/// How one game went for one player.
pub struct Outcome {
    /// Which of the arena's players.
    pub player: usize,
    pub seat: usize,
    /// A forfeit counts as every square.
    pub shots: usize,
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
        Outcome { player, seat, shots, win, clock, fault }
    }
}

/// The players in their order of play: drawn, or else swapped in every second game.
pub fn seating(mut players: Vec<usize>, rules: Rules, seeds: Seeds) -> Vec<usize> {
    if rules.draws_order() {
        seeds.order().shuffle(&mut players);
    } else if seeds.game.is_multiple_of(2) {
        players.reverse();
    }
    players
}

/// Plays game `number`, or returns `None` if the run's time ends first.
/// `bots` has an entry for each of the arena's players. Those `absent` forfeit at once.
pub fn play(
    arena: &Arena,
    number: u64,
    line_up: &[usize],
    bots: &mut [Option<Bot>],
    absent: &[usize],
) -> Result<Option<Vec<Outcome>>> {
    let seeds = Seeds { seed: arena.seed, game: number };
    let order = seating(line_up.to_vec(), arena.rules, seeds);
    let mut entrants: Vec<_> = order.iter().map(|&player| arena.entrants[player].clone()).collect();
    entrants.resize(order.len().max(2), Entrant::unnamed(Role::Nobody));
    let setup = Setup { rules: arena.rules, fleet: arena.fleet.clone(), seeds, entrants };
    let lend = |&player: &usize| bots[player].take().filter(|_| !absent.contains(&player));
    let mut seated: Vec<Option<Bot>> = order.iter().map(lend).collect();
    seated.resize_with(setup.entrants.len(), || None);

    let mut referee = Referee::new(&setup, seated, arena.limits)?;
    let mut boards = Vec::new();
    for seat in 0..setup.entrants.len() {
        let only_fires = seat == 0 && !arena.rules.takes_turns();
        boards.push(match arena.layout {
            _ if only_fires || referee.faults[seat].is_some() => Board::new(arena.rules),
            Some(style) => referee.deal(seat, dealt_layout(arena, seeds, seat, style)?)?,
            None => referee.place(seat, None)?,
        });
    }
    let mut game = referee.start(boards)?;
    while referee.step(&mut game)? == Step::Moved {}

    for (&player, bot) in order.iter().zip(referee.bots) {
        bots[player] = bot;
    }
    if game.history().in_play() {
        return Ok(None);
    }
    let mut outcomes = Vec::new();
    for (seat, (player, fault)) in order.into_iter().zip(referee.faults).enumerate() {
        outcomes.push(Outcome::of(game.history(), player, seat, referee.clocks[seat], fault));
    }
    outcomes.sort_by_key(|outcome| outcome.player);
    Ok(Some(outcomes))
}

fn dealt_layout(arena: &Arena, seeds: Seeds, seat: usize, style: Style) -> Result<Vec<Position>> {
    let layout = styled_layout(arena.rules, &sizes(&arena.fleet), style, &mut seeds.layout(seat));
    let (game, style) = (seeds.game, name_of(style));
    layout
        .with_context(|| format!("game {game}: the search found no {style} layout for this fleet"))
}
