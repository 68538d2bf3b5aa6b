//! Everything that has been announced to everyone, and the questions that screens ask of it. The
//! rules that add to it are in `turns.rs`.

use std::ops::Range;

use super::{Answer, Coord, Rules, View};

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
    /// One square was fired at.
    Shot {
        /// The seat of the player who fired.
        by: usize,
        /// Where they fired.
        square: Coord,
        /// Each grid that the shot landed on, and its answer.
        answers: Vec<(usize, Answer)>,
        /// The players whom it put out.
        out: Vec<usize>,
    },
    /// A person resigned, or a bot broke the rules or failed to answer.
    Forfeit {
        /// Their seat.
        by: usize,
    },
}

impl Move {
    /// Who fired and where, unless it is a forfeit.
    pub fn shot(&self) -> Option<(usize, Coord)> {
        match *self {
            Move::Shot { by, square, .. } => Some((by, square)),
            Move::Forfeit { .. } => None,
        }
    }

    /// True if this move put the player in `seat` out of the game.
    pub fn puts_out(&self, seat: usize) -> bool {
        match self {
            Move::Shot { out, .. } => out.contains(&seat),
            Move::Forfeit { by } => *by == seat,
        }
    }
}

/// The squares that these moves fired at.
pub fn squares_of(moves: &[Move]) -> Vec<Coord> {
    moves.iter().filter_map(Move::shot).map(|(_, square)| square).collect()
}

/// What everyone knows of a game. It holds no ships' positions, so a bot or a guest can keep one
/// without the boards.
#[derive(Debug)]
pub struct History {
    /// The rules that the game is played by.
    pub rules: Rules,
    /// One for each seat, in the order of play.
    pub views: Vec<View>,
    /// For each seat, whether it is still in the game.
    pub alive: Vec<bool>,
    /// Oldest first.
    pub moves: Vec<Move>,
    /// Whose turn it is, or how the game ended.
    pub state: State,
    /// Where in `moves` each salvo begins. Without that rule, every move is a salvo of its own.
    pub(super) salvo_starts: Vec<usize>,
    /// How many shots of the latest salvo have yet to land.
    pub(super) in_flight: usize,
}

impl History {
    /// The history of a game before its first shot. There is one view for each player's grid.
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

    /// The numbers of all the seats, alive or not.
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

    /// True while some shots of a salvo have yet to land.
    pub fn is_mid_salvo(&self) -> bool {
        self.in_flight > 0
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
        let mut shots = 0;
        let mut hits = 0;
        for played in &self.moves {
            if let Move::Shot { by, answers, .. } = played
                && *by == player
            {
                shots += 1;
                if answers.iter().any(|(grid, answer)| grid != by && answer.is_hit()) {
                    hits += 1;
                }
            }
        }
        (shots, hits)
    }
}
