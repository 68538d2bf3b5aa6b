//! Plays the games of a run, one after another. The arena and `grade` have one [`Runner`] a job.

use anyhow::{Context, Result};

use super::Arena;
use crate::bot::{Bot, Fault};
use crate::game::{Board, Game, History, Move, Position, Rules, State, sizes};
use crate::layout::{Style, styled_layout};
use crate::referee::{Chooser, Clock, Match};
use crate::setup::{Entrant, GameNumber, Role, Setup};
use crate::support::{Seeds, name_of};

pub struct Runner<'a> {
    arena: &'a Arena,
    /// The bot of each of the arena's players, between matches. Starting a process is slow, so one
    /// plays many games. If a bot is not here, the next match makes it from its command.
    pub bots: Vec<Option<Box<Bot>>>,
    /// The match that is under way. A game that stands alone is a match of one.
    the_match: Option<Match>,
}

impl<'a> Runner<'a> {
    pub fn new(arena: &'a Arena) -> Runner<'a> {
        Runner { arena, bots: arena.entrants.iter().map(|_| None).collect(), the_match: None }
    }

    /// Plays game `number` between the players of `line_up`, as the next game of the match if one
    /// is under way. Those who are `absent` forfeit at once. Returns `None` if the run's time ends.
    pub fn play(
        &mut self,
        number: u64,
        line_up: &[usize],
        absent: &[usize],
    ) -> Result<Option<Finished>> {
        let mut the_match =
            self.the_match.take().unwrap_or_else(|| self.new_match(number, line_up));
        for seat in the_match.seats.iter_mut().filter(|seat| absent.contains(&seat.player)) {
            seat.chooser = Chooser::Nobody;
        }
        let game = self.play_game(&mut the_match)?;
        let finished = (!game.history().in_play()).then(|| self.results(&mut the_match, game));
        if finished.is_some() && the_match.next_game() {
            self.the_match = Some(the_match);
        } else {
            self.take_back_bots(the_match);
        }
        Ok(finished)
    }

    /// Ends a match that is under way, so that its bots are in [`Runner::bots`] again.
    pub fn abandon_match(&mut self) {
        if let Some(the_match) = self.the_match.take() {
            self.take_back_bots(the_match);
        }
    }

    fn new_match(&mut self, number: u64, line_up: &[usize]) -> Match {
        let Arena { rules, ref fleet, match_length, limits, .. } = *self.arena;
        let seeds = Seeds { seed: self.arena.seed_of(line_up), game: number };
        let order = seating(line_up.to_vec(), rules, seeds);
        let mut entrants: Vec<_> =
            order.iter().map(|&player| self.arena.entrants[player].clone()).collect();
        entrants.extend((!rules.takes_turns()).then(|| Entrant::unnamed(Role::Nobody)));
        let game_number = match_length.map(GameNumber::first);
        let setup = Setup { rules, fleet: fleet.clone(), seeds, entrants, game_number };
        let mut the_match = Match::new(setup, limits);
        for (seat, player) in the_match.seats.iter_mut().zip(order) {
            seat.player = player;
            if let Some(bot) = self.bots[player].take() {
                seat.chooser = Chooser::Bot(bot);
            }
        }
        the_match
    }

    /// Plays until the game or the run's time ends.
    fn play_game(&self, the_match: &mut Match) -> Result<Game> {
        let (arena, seeds, mut boards) = (self.arena, the_match.setup.seeds, Vec::new());
        the_match.begin_game()?;
        for seat in 0..the_match.seats.len() {
            let needs_no_ships =
                arena.rules.only_fires(seat) || the_match.seats[seat].fault.is_some();
            boards.push(match arena.layout {
                _ if needs_no_ships => Board::new(arena.rules),
                Some(style) => the_match.deal(seat, dealt_layout(arena, seeds, seat, style)?)?,
                None => the_match.place(seat, None)?,
            });
        }
        let mut game = the_match.start(boards)?;
        the_match.announce(&game);
        while let State::Turn(seat) = game.state()
            && !arena.limits.run_is_over()
        {
            the_match.play_turn(&mut game, seat)?;
            the_match.announce(&game);
        }
        Ok(game)
    }

    fn results(&self, the_match: &mut Match, game: Game) -> Finished {
        if self.arena.match_length.is_some() {
            the_match.review(&game);
        }
        let (mut outcomes, mut stderr) = (Vec::new(), Vec::new());
        for number in the_match.setup.seats(|role| role != Role::Nobody) {
            let seat = &mut the_match.seats[number];
            if let Chooser::Bot(bot) = &mut seat.chooser {
                if self.arena.fresh {
                    bot.retire();
                }
                stderr
                    .extend(self.arena.records.is_some().then(|| (seat.player, bot.take_stderr())));
            }
            outcomes.push(Outcome::of(
                game.history(),
                seat.player,
                number,
                seat.clock,
                seat.fault.take(),
            ));
        }
        outcomes.sort_by_key(|outcome| outcome.player);
        Finished { setup: the_match.setup.clone(), game, outcomes, stderr }
    }

    fn take_back_bots(&mut self, the_match: Match) {
        for seat in the_match.seats {
            if let Chooser::Bot(mut bot) = seat.chooser {
                // What a bot has learned in one match must not reach the next.
                if self.arena.match_length.is_some() {
                    bot.retire();
                }
                self.bots[seat.player] = Some(bot);
            }
        }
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
    let (game, style) = (seeds.game, name_of(style));
    layout
        .with_context(|| format!("game {game}: the search found no {style} layout for this fleet"))
}
