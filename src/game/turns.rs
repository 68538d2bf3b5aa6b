//! Turns and outcomes, for two players or many.

use super::{Answer, Board, Coord, Direction, Error, Rules, Ship, View};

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

/// One side of a game.
#[derive(Debug)]
pub struct Player {
    board: Board,
    alive: bool,
}

impl Player {
    /// The player's own grid.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// True until the player has lost.
    pub fn is_alive(&self) -> bool {
        self.alive
    }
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

/// A game for two: place ships, [`start`](Game::start), then shoot in turn.
/// The crate's front page has a whole game as an example.
#[derive(Debug)]
pub struct Game {
    rules: Rules,
    players: Vec<Player>,
    state: State,
    moves: Vec<Move>,
}

impl Game {
    /// A game between players 0 and 1, in set-up. Their fleets need not be alike.
    pub fn new(rules: Rules) -> Game {
        Game::with_boards(rules, vec![Board::new(rules), Board::new(rules)])
    }

    /// Adds a ship to a player's board, during set-up.
    pub fn place(
        &mut self,
        player: usize,
        name: &str,
        size: usize,
        bow: Coord,
        direction: Direction,
    ) -> Result<(), Error> {
        self.player(player)?;
        if self.state != State::SetUp {
            return Err(Error::WrongPhase);
        }
        self.players[player].board.place(name, size, bow, direction)
    }

    /// Ends set-up, once each player has a ship. Player 0 fires first.
    pub fn start(&mut self) -> Result<(), Error> {
        if self.state != State::SetUp {
            return Err(Error::WrongPhase);
        }
        if let Some(player) = self.players.iter().position(|player| !player.board.has_ships()) {
            return Err(Error::NoShips(player));
        }
        self.state = State::Turn(0);
        Ok(())
    }

    /// Fires at the other player's board. A refused shot does not cost the turn.
    pub fn shoot(&mut self, player: usize, square: Coord) -> Result<Answer, Error> {
        self.check_shot(player, square)?;
        let (mut answers, mut out) = (Vec::new(), Vec::new());
        let mut last_answer = Answer::Miss;
        for grid in self.targets(player) {
            let target = &mut self.players[grid];
            last_answer = target.board.receive(square)?;
            if has_lost(&target.board, self.rules) {
                target.alive = false;
                out.push(grid);
            }
            answers.push((grid, last_answer.clone()));
        }
        self.moves.push(Move::Shot { by: player, square, answers, out });
        self.pass_turn_to(player + usize::from(self.rules.takes_turns()));
        Ok(last_answer)
    }

    /// The phase, whose turn it is, or who has won.
    pub fn state(&self) -> State {
        self.state
    }

    /// Player 0 or 1.
    pub fn player(&self, player: usize) -> Result<&Player, Error> {
        self.players.get(player).ok_or(Error::NoSuchPlayer(player))
    }
}

/// The many-player side, which the commands use.
#[doc(hidden)]
impl Game {
    fn with_boards(rules: Rules, boards: Vec<Board>) -> Game {
        let players = boards.into_iter().map(|board| Player { board, alive: true }).collect();
        Game { rules, players, state: State::SetUp, moves: Vec::new() }
    }

    /// A game past set-up, with one board for each player in the order of play.
    pub fn started(rules: Rules, boards: Vec<Board>) -> Game {
        let mut game = Game::with_boards(rules, boards);
        game.state = State::Turn(0);
        game
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn board(&self, player: usize) -> &Board {
        &self.players[player].board
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The grids that a shot by `player` would land on.
    pub fn targets(&self, player: usize) -> Vec<usize> {
        let in_range = |&grid: &usize| grid != player || self.rules.shares_shots();
        self.survivors().filter(in_range).collect()
    }

    /// Says why `player` could not fire at `square` now.
    pub fn check_shot(&self, player: usize, square: Coord) -> Result<(), Error> {
        self.player(player)?;
        match self.state {
            State::Turn(turn) if turn == player => {}
            State::Turn(_) => return Err(Error::OutOfTurn),
            _ => return Err(Error::WrongPhase),
        }
        self.spent_squares(player).check_target(square)
    }

    /// A view that shows which squares `player` can no longer fire at.
    pub fn spent_squares(&self, player: usize) -> &View {
        // In melee every grid in play has had the same shots, so the shooter's own will do.
        self.board(if self.rules.shares_shots() { player } else { 1 - player }).view()
    }

    /// Puts a player out, at any moment of the rounds.
    pub fn forfeit(&mut self, player: usize) -> Result<(), Error> {
        let Player { board, alive } = self.player(player)?;
        let turn = match self.state {
            State::Turn(turn) if *alive => turn,
            // When every bot fails to place its ships, the last to fail must not win.
            State::Won(winner) if winner == player && !board.has_ships() => player,
            _ => return Err(Error::WrongPhase),
        };
        self.players[player].alive = false;
        self.moves.push(Move::Forfeit { by: player });
        self.pass_turn_to(turn);
        Ok(())
    }

    /// The same boards before the first move.
    pub fn rewound(&self) -> Game {
        let boards = self.players.iter().map(|player| player.board.repaired()).collect();
        Game::started(self.rules, boards)
    }

    /// Plays a move of another game on the same boards.
    pub fn repeat(&mut self, played: &Move) -> Result<(), Error> {
        match *played {
            Move::Shot { by, square, .. } => self.shoot(by, square).map(drop),
            Move::Forfeit { by } => self.forfeit(by),
        }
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
        (0..self.players.len()).filter(|&player| self.players[player].alive)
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

fn has_lost(board: &Board, rules: Rules) -> bool {
    let is_vital = |ship: &Ship| Some(ship.ship_size) == rules.vital_size();
    board.all_sunk() || board.ships().any(|ship| is_vital(ship) && ship.is_sunk())
}
