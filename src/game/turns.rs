//! A whole game, with everyone's board: it answers the shots, and its history keeps the turns.

use super::{Answer, Board, Coord, Direction, Error, History, Move, Rules, State, View};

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

/// A game for two: place ships, [`start`](Game::start), then shoot in turn.
/// The crate's front page has a whole game as an example.
#[derive(Debug)]
pub struct Game {
    players: Vec<Player>,
    history: History,
}

impl Game {
    /// A game between players 0 and 1, in set-up. Their fleets need not be alike.
    pub fn new(rules: Rules) -> Game {
        Game::with_boards(rules, vec![Board::new(rules), Board::new(rules)], State::SetUp)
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
        if self.state() != State::SetUp {
            return Err(Error::WrongPhase);
        }
        self.players[player].board.place(name, size, bow, direction)
    }

    /// Ends set-up, once each player has a ship. Player 0 fires first.
    pub fn start(&mut self) -> Result<(), Error> {
        if self.state() != State::SetUp {
            return Err(Error::WrongPhase);
        }
        if let Some(player) = self.players.iter().position(|player| !player.board.has_ships()) {
            return Err(Error::NoShips(player));
        }
        let boards = self.players.drain(..).map(|player| player.board).collect();
        *self = Game::started(self.history.rules, boards);
        Ok(())
    }

    /// Fires at the other player's board. A refused shot does not cost the turn.
    pub fn shoot(&mut self, player: usize, square: Coord) -> Result<Answer, Error> {
        self.player(player)?;
        self.history.check_salvo(player, &[square])?;
        self.land(player, square)
    }

    /// Fires at [`shots_due`](Game::shots_due) squares, which land in that order.
    /// One bad square refuses them all.
    ///
    /// ```
    /// use battleship::{Answer, Direction, Game, Rules};
    ///
    /// let mut game = Game::new(Rules::SALVO);
    /// for player in [0, 1] {
    ///     game.place(player, "Tug", 2, "A1".parse()?, Direction::East)?;
    ///     game.place(player, "Raft", 1, "A3".parse()?, Direction::East)?;
    /// }
    /// game.start()?;
    /// let answers = game.shoot_salvo(0, &["A2".parse()?, "A3".parse()?])?;
    /// assert_eq!(answers, [Answer::Miss, Answer::Sank { name: "Raft".into(), size: 1 }]);
    /// assert_eq!(game.shots_due(), 1);
    /// # Ok::<(), battleship::Error>(())
    /// ```
    pub fn shoot_salvo(&mut self, player: usize, squares: &[Coord]) -> Result<Vec<Answer>, Error> {
        self.player(player)?;
        self.history.check_salvo(player, squares)?;
        squares.iter().map(|&square| self.land(player, square)).collect()
    }

    /// How many squares the player in turn has to name: 1, unless the rules have salvos.
    /// It is 0 outside the rounds.
    pub fn shots_due(&self) -> usize {
        if let State::Turn(player) = self.state() { self.history.shots_due(player) } else { 0 }
    }

    /// The phase, whose turn it is, or who has won.
    pub fn state(&self) -> State {
        self.history.state
    }

    /// Player 0 or 1.
    pub fn player(&self, player: usize) -> Result<&Player, Error> {
        self.players.get(player).ok_or(Error::NoSuchPlayer(player))
    }

    /// A player's own shots and their answers. It holds none of the opponent's positions.
    pub fn minor_grid(&self, player: usize) -> Result<&View, Error> {
        self.player(player).map(|_| self.history.spent_squares(player))
    }

    /// The rules that the game was made with.
    pub fn rules(&self) -> Rules {
        self.history.rules
    }
}

/// The many-player side, which the commands use.
#[doc(hidden)]
impl Game {
    fn with_boards(rules: Rules, boards: Vec<Board>, state: State) -> Game {
        let views = boards.iter().map(|board| View::new(rules, &board.fleet())).collect();
        let players = boards.into_iter().map(|board| Player { board, alive: true }).collect();
        Game { players, history: History::new(rules, views, state) }
    }

    /// A game past set-up, with one board for each player in the order of play.
    pub fn started(rules: Rules, boards: Vec<Board>) -> Game {
        Game::with_boards(rules, boards, State::Turn(0))
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn board(&self, player: usize) -> &Board {
        &self.players[player].board
    }

    /// Lands one shot, which may be one of a salvo.
    pub(crate) fn land(&mut self, player: usize, square: Coord) -> Result<Answer, Error> {
        self.player(player)?;
        self.history.check_turn(player)?;
        let mut answer = Answer::Miss;
        for grid in self.history.targets(player) {
            answer = self.players[grid].board.receive(square)?;
            self.history.record(player, square, grid, answer.clone());
            self.players[grid].alive = self.history.alive[grid];
        }
        Ok(answer)
    }

    /// Gives a player another layout of the same ships, before anyone has fired.
    pub(crate) fn replace_board(&mut self, player: usize, board: Board) {
        self.players[player].board = board;
    }

    /// Puts a player out, at any moment of the rounds.
    pub fn forfeit(&mut self, player: usize) -> Result<(), Error> {
        let Player { board, alive } = self.player(player)?;
        // When every bot fails to place its ships, the last to fail must not win.
        if !(*alive && (self.history.in_play() || !board.has_ships())) {
            return Err(Error::WrongPhase);
        }
        self.players[player].alive = false;
        self.history.forfeit(player);
        Ok(())
    }

    /// The same boards before the first move.
    pub fn rewound(&self) -> Game {
        let boards = self.players.iter().map(|player| player.board.repaired()).collect();
        Game::started(self.history.rules, boards)
    }

    /// Plays a move of another game on the same boards.
    pub fn repeat(&mut self, played: &Move) -> Result<(), Error> {
        match *played {
            Move::Shot { by, square, .. } => self.land(by, square).map(drop),
            Move::Forfeit { by } => self.forfeit(by),
        }
    }
}
