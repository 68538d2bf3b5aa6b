//! One game of a run.

use anyhow::{Context, Result};

use super::Arena;
use crate::bot::Fault;
use crate::formats::{Entrant, Role, Setup};
use crate::game::{Board, Game, Position, sizes};
use crate::layout::{Style, styled_layout};
use crate::referee::{Clock, Seat, Table};
use crate::support::{Seeds, name_of};

pub const GIVEN_UP: &str = "not played: the bot kept failing, and was given up on";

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

/// Plays game `number`, or returns `None` if the run's time ends first.
/// `seats` has one seat for each of the arena's players. Those `absent` forfeit at once.
pub fn play(
    arena: &Arena,
    number: u64,
    line_up: &[usize],
    seats: &mut [Seat],
    absent: &[usize],
) -> Result<Option<Vec<Outcome>>> {
    let seeds = Seeds { seed: arena.seed, game: number };
    let mut order = line_up.to_vec();
    if arena.rules.draws_order() {
        seeds.order().shuffle(&mut order);
    } else if number.is_multiple_of(2) {
        order.reverse();
    }
    let mut roles: Vec<Role> = order.iter().map(|&player| arena.players[player].role).collect();
    // In solo the second seat only holds the ships, and nobody sits in an absent player's.
    roles.resize(roles.len().max(2), Role::Human);
    let players = roles.into_iter().map(|role| Entrant { name: String::new(), role }).collect();
    let setup = Setup { rules: arena.rules, fleet: arena.fleet.clone(), seeds, players };

    let mut empty_seats: Vec<Seat> = setup.players.iter().map(|_| Seat::Human).collect();
    let mut seated: Vec<&mut Seat> = empty_seats.iter_mut().collect();
    for (player, seat) in
        seats.iter_mut().enumerate().filter(|(player, _)| !absent.contains(player))
    {
        if let Some(index) = order.iter().position(|&other| other == player) {
            seated[index] = seat;
        }
    }
    let mut table = Table::new(&setup, seated, arena.limits)?;
    let mut boards = Vec::new();
    for seat in 0..setup.players.len() {
        let is_absent = order.get(seat).is_some_and(|player| absent.contains(player));
        if is_absent {
            table.faults[seat] = Some(Fault::plain(GIVEN_UP));
        }
        boards.push(match arena.layout {
            _ if is_absent || (!arena.rules.takes_turns() && seat == 0) => Board::new(arena.rules),
            Some(style) => table.deal(seat, dealt_layout(arena, seeds, seat, style)?)?,
            None => table.place(seat, None)?,
        });
    }
    let mut game = Game::started(arena.rules, boards);
    table.play(&mut game, None)?;
    if game.history().in_play() {
        return Ok(None);
    }
    let winners = game.history().winners();
    let mut outcomes = Vec::new();
    for (seat, player) in order.into_iter().enumerate() {
        let fault = table.faults[seat].take();
        let shots = if fault.is_some() {
            arena.rules.area()
        } else {
            game.history().shots_and_hits(seat).0
        };
        let win = if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 };
        outcomes.push(Outcome { player, seat, shots, win, clock: table.clocks[seat], fault });
    }
    outcomes.sort_by_key(|outcome| outcome.player);
    Ok(Some(outcomes))
}

fn dealt_layout(arena: &Arena, seeds: Seeds, seat: usize, style: Style) -> Result<Vec<Position>> {
    styled_layout(arena.rules, &sizes(&arena.fleet), style, &mut seeds.layout(seat)).with_context(
        || {
            format!(
                "game {}: the search found no {} layout for this fleet",
                seeds.game,
                name_of(style)
            )
        },
    )
}
