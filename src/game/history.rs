//! Everything that has been announced to everyone, and whose turn that makes it.

use std::ops::Range;

use super::{Answer, Coord, Error, Rules, View};

/// Where a game stands. Players are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// Ships are being placed.
    SetUp,
    /// This player fires next.
    Turn(usize),
    /// This player has won.
    Won(usize),
    /// One shot sank every battleship left in a melee.
    #[doc(hidden)]
    Draw,
}

/// Something that happened after set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Shot {
        by: usize,
        square: Coord,
        /// Each grid that the shot landed on, and its answer.
        answers: Vec<(usize, Answer)>,
        /// The players whom it put out.
        out: Vec<usize>,
    },
    /// A bot broke the rules or failed to answer.
    Forfeit { by: usize },
}

impl Move {
    /// Who fired and where, unless it is a forfeit.
    pub fn shot(&self) -> Option<(usize, Coord)> {
        match *self {
            Move::Shot { by, square, .. } => Some((by, square)),
            Move::Forfeit { .. } => None,
        }
    }
}

/// The squares that these moves fired at.
pub fn squares_of(moves: &[Move]) -> Vec<Coord> {
    moves.iter().filter_map(Move::shot).map(|(_, square)| square).collect()
}

/// The public side of a game. It holds no positions, so it can be kept without the boards.
#[derive(Debug)]
pub struct History {
    pub rules: Rules,
    /// One for each seat, in the order of play.
    pub views: Vec<View>,
    pub alive: Vec<bool>,
    pub moves: Vec<Move>,
    pub state: State,
    /// Where in `moves` each salvo begins. Without that rule, every move is a salvo of its own.
    salvo_starts: Vec<usize>,
    /// The shots of the last salvo that have yet to land.
    in_flight: usize,
}

impl History {
    /// Before the first shot at these grids.
    pub fn new(rules: Rules, views: Vec<View>, state: State) -> History {
        let alive = vec![true; views.len()];
        History {
            rules,
            views,
            alive,
            moves: Vec::new(),
            state,
            salvo_starts: Vec::new(),
            in_flight: 0,
        }
    }

    pub fn seats(&self) -> Range<usize> {
        0..self.views.len()
    }

    /// True from the first turn until the game is over.
    pub fn in_play(&self) -> bool {
        matches!(self.state, State::Turn(_))
    }

    /// Who fired and where, oldest first.
    pub fn shots(&self) -> impl DoubleEndedIterator<Item = (usize, Coord)> {
        self.moves.iter().filter_map(Move::shot)
    }

    /// The moves, in the groups that were named together.
    pub fn salvos(&self) -> impl DoubleEndedIterator<Item = &[Move]> {
        self.salvo_starts.iter().enumerate().map(|(salvo, &start)| {
            let end = self.salvo_starts.get(salvo + 1).copied().unwrap_or(self.moves.len());
            &self.moves[start..end]
        })
    }

    /// The squares of the latest salvo that landed on `grid`.
    pub fn last_salvo_on(&self, grid: usize) -> Vec<Coord> {
        let landed = |played: &Move| match played {
            Move::Shot { answers, .. } => answers.iter().any(|(on, _)| *on == grid),
            Move::Forfeit { .. } => false,
        };
        squares_of(self.salvos().rfind(|salvo| landed(&salvo[0])).unwrap_or_default())
    }

    /// The latest salvo from `seat` and every move since, or all the moves if it has not fired.
    pub fn round_of(&self, seat: usize) -> &[Move] {
        let is_own = |&&start: &&usize| self.moves[start].shot().is_some_and(|(by, _)| by == seat);
        &self.moves[self.salvo_starts.iter().rfind(is_own).copied().unwrap_or(0)..]
    }

    pub fn is_mid_salvo(&self) -> bool {
        self.in_flight > 0
    }

    /// How many squares `seat` has to name in a turn.
    pub fn shots_due(&self, seat: usize) -> usize {
        if !self.rules.salvo() {
            return 1;
        }
        let target = self.spent_squares(seat);
        let ships = match self.rules.takes_turns() {
            true => self.views[seat].afloat().len(),
            false => target.afloat().len() + target.sunk().len(),
        };
        ships.min(self.rules.area() - target.shots().len())
    }

    /// The grids that a shot from `seat` would land on.
    pub fn targets(&self, seat: usize) -> Vec<usize> {
        self.survivors().filter(|&grid| grid != seat || self.rules.is_melee()).collect()
    }

    /// A view that shows which squares `seat` can no longer fire at.
    pub fn spent_squares(&self, seat: usize) -> &View {
        // If shots are shared, every grid in play has had the same, so the shooter's own will do.
        &self.views[if self.rules.is_melee() { seat } else { 1 - seat }]
    }

    pub fn check_turn(&self, seat: usize) -> Result<(), Error> {
        match self.state {
            State::Turn(turn) if turn == seat => Ok(()),
            State::Turn(_) => Err(Error::OutOfTurn),
            _ => Err(Error::WrongPhase),
        }
    }

    /// Says why `seat` could not fire at all of `squares` now.
    pub fn check_salvo(&self, seat: usize, squares: &[Coord]) -> Result<(), Error> {
        self.check_turn(seat)?;
        for (index, &square) in squares.iter().enumerate() {
            self.spent_squares(seat).check_target(square)?;
            if squares[..index].contains(&square) {
                return Err(Error::NamedTwice(square));
            }
        }
        let (due, named) = (self.shots_due(seat), squares.len());
        if named == due { Ok(()) } else { Err(Error::SalvoSize { due, named }) }
    }

    /// Notes one grid's answer to a shot. A shot that lands on several is still one move.
    pub fn record(&mut self, by: usize, square: Coord, grid: usize, answer: Answer) {
        if self.moves.last().and_then(Move::shot) != Some((by, square)) {
            if !self.is_mid_salvo() {
                self.salvo_starts.push(self.moves.len());
                self.in_flight = self.shots_due(by);
            }
            self.in_flight = self.in_flight.saturating_sub(1);
            self.moves.push(Move::Shot { by, square, answers: Vec::new(), out: Vec::new() });
        }
        self.views[grid].record(square, answer.clone());
        // The rest of a salvo still lands after the last ship has sunk.
        self.alive[grid] &= self.is_mid_salvo() || !self.views[grid].has_lost();
        let goes_on = self.is_mid_salvo() || (self.rules.again() && answer.is_hit());
        if let Some(Move::Shot { answers, out, .. }) = self.moves.last_mut() {
            answers.push((grid, answer));
            out.extend((!self.alive[grid]).then_some(grid));
        }
        self.pass_turn_to(by + usize::from(self.rules.takes_turns() && !goes_on));
    }

    pub fn forfeit(&mut self, seat: usize) {
        self.alive[seat] = false;
        self.salvo_starts.push(self.moves.len());
        self.moves.push(Move::Forfeit { by: seat });
        self.pass_turn_to(if let State::Turn(turn) = self.state { turn } else { seat });
    }

    /// The winner, or those who share a draw.
    pub fn winners(&self) -> Vec<usize> {
        match (self.state, self.moves.last()) {
            (State::Won(winner), _) => vec![winner],
            (State::Draw, Some(Move::Shot { out, .. })) => out.clone(),
            _ => Vec::new(),
        }
    }

    /// How many shots a player has fired, and how many of them hit a rival.
    pub fn shots_and_hits(&self, player: usize) -> (usize, usize) {
        let (mut shots, mut hits) = (0, 0);
        for played in &self.moves {
            if let Move::Shot { by, answers, .. } = played
                && *by == player
            {
                shots += 1;
                hits +=
                    usize::from(answers.iter().any(|(grid, answer)| grid != by && answer.is_hit()));
            }
        }
        (shots, hits)
    }

    fn survivors(&self) -> impl Iterator<Item = usize> {
        self.seats().filter(|&seat| self.alive[seat])
    }

    /// Gives the turn to the first survivor from `player` on, or ends the game.
    fn pass_turn_to(&mut self, player: usize) {
        let survivors: Vec<usize> = self.survivors().collect();
        self.state = match survivors[..] {
            [] => State::Draw,
            [winner] => State::Won(winner),
            [first, ..] => {
                State::Turn(survivors.into_iter().find(|&next| next >= player).unwrap_or(first))
            }
        };
    }
}
