//! Plays the games of a run, one after another. The arena and `grade` have one [`Runner`] a job.

use anyhow::{Context, Result};

use super::Arena;
use crate::bot::{Bot, Fault};
use crate::game::{Board, Game, History, Move, Position, Rules, sizes};
use crate::layout::{Style, styled_layout};
use crate::referee::{Clock, Match};
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::support::{Seeds, name_of};

pub struct Runner<'a> {
    arena: &'a Arena,
    /// The bot of each of the arena's players, between matches. Starting a process is slow, so one
    /// plays many games. If a bot is not here, the next match makes it from its command.
    pub bots: Vec<Option<Box<Bot>>>,
    /// The match that is under way, and which of the arena's players is in each seat. A game that
    /// stands alone is a match of one.
    under_way: Option<(Match, Vec<usize>)>,
}

impl<'a> Runner<'a> {
    pub fn new(arena: &'a Arena) -> Runner<'a> {
        Runner { arena, bots: arena.entrants.iter().map(|_| None).collect(), under_way: None }
    }

    /// Plays game `number` between the players of `line_up`, as the next game of the match if one
    /// is under way. Those who are `absent` forfeit at once. Returns `None` if the run's time ends.
    pub fn play(
        &mut self,
        number: u64,
        line_up: &[usize],
        absent: &[usize],
    ) -> Result<Option<Finished>> {
        let (mut the_match, mut entrants) =
            self.under_way.take().unwrap_or_else(|| self.new_match(number, line_up));
        for (seat, entrant) in entrants.iter().enumerate() {
            if absent.contains(entrant) {
                the_match.give_up_on(seat);
            }
        }
        self.play_game(&mut the_match)?;
        let mut finished = None;
        if !the_match.game().history().in_play() {
            finished = Some(self.results(&mut the_match, &entrants));
        }
        let goes_on = finished.is_some() && the_match.next_game();
        if goes_on {
            the_match.setup().change_seats(&mut entrants);
        }
        self.under_way = Some((the_match, entrants));
        if !goes_on {
            self.end_match();
        }
        Ok(finished)
    }

    /// Ends any match that is under way, so that its bots are in [`Runner::bots`] again.
    pub fn end_match(&mut self) {
        let Some((the_match, entrants)) = self.under_way.take() else { return };
        for (bot, entrant) in the_match.into_bots().into_iter().zip(entrants) {
            let Some(mut bot) = bot else { continue };
            // What a bot has learned in one match must not reach the next.
            if self.arena.match_length.is_some() {
                bot.retire();
            }
            self.bots[entrant] = Some(bot);
        }
    }

    fn new_match(&mut self, number: u64, line_up: &[usize]) -> (Match, Vec<usize>) {
        let Arena { rules, ref fleet, match_length, limits, .. } = *self.arena;
        let seeds = Seeds { seed: self.arena.seed_of(line_up), game: number };
        let order = seating(line_up.to_vec(), rules, seeds);
        let mut entrants: Vec<_> =
            order.iter().map(|&player| self.arena.entrants[player].clone()).collect();
        if !rules.takes_turns() {
            entrants.push(Entrant::unnamed(Role::Nobody));
        }
        let game_number = match_length.map(GameNumber::first);
        let setup = Setup { rules, fleet: fleet.clone(), seeds, entrants, game_number };
        let mut the_match = Match::new(setup, limits);
        for (seat, &entrant) in order.iter().enumerate() {
            if let Some(bot) = self.bots[entrant].take() {
                the_match.seat_bot(seat, bot);
            }
        }
        (the_match, order)
    }

    /// Plays until the game or the run's time ends.
    fn play_game(&self, the_match: &mut Match) -> Result<()> {
        let arena = self.arena;
        let setup = the_match.setup();
        let mut boards = Vec::new();
        for seat in 0..setup.entrants.len() {
            boards.push(match arena.layout {
                Some(style) if !arena.rules.only_fires(seat) => {
                    let layout = dealt_layout(arena, setup.seeds, seat, style)?;
                    Some(Board::with_layout(arena.rules, &arena.fleet, &layout)?)
                }
                _ => None,
            });
        }
        the_match.start_game(boards)?;
        while the_match.game().history().in_play() && !arena.limits.run_is_over() {
            the_match.play_program_turn()?;
        }
        Ok(())
    }

    fn results(&self, the_match: &mut Match, entrants: &[usize]) -> Finished {
        let setup = the_match.setup().clone();
        let game = the_match.take_game();
        let mut outcomes = Vec::new();
        let mut stderr = Vec::new();
        for seat in setup.seats(|role| role != Role::Nobody) {
            let entrant = entrants[seat];
            if let Some(bot) = the_match.bot_in(seat) {
                if self.arena.fresh {
                    bot.retire();
                }
                if self.arena.records.is_some() {
                    stderr.push((entrant, bot.take_stderr()));
                }
            }
            let fault = the_match.fault(seat).cloned();
            outcomes.push(Outcome::of(game.history(), entrant, seat, the_match.clock(seat), fault));
        }
        outcomes.sort_by_key(|outcome| outcome.player);
        Finished { setup, game, outcomes, stderr }
    }
}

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

/// A game that was played to its end.
pub struct Finished {
    pub setup: Setup,
    pub game: Game,
    /// In the order of the players' numbers.
    pub outcomes: Vec<Outcome>,
    /// Each bot's number and what it wrote to stderr, if the run keeps records.
    pub stderr: Vec<(usize, String)>,
}

fn dealt_layout(arena: &Arena, seeds: Seeds, seat: usize, style: Style) -> Result<Vec<Position>> {
    let layout = styled_layout(arena.rules, &sizes(&arena.fleet), style, &mut seeds.layout(seat));
    let game = seeds.game;
    let style = name_of(style);
    layout
        .with_context(|| format!("game {game}: the search found no {style} layout for this fleet"))
}
