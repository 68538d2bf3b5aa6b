//! A whole game: everyone's board, and the rules of taking turns. A shot goes from
//! [`Game::shoot_salvo`] to `land`, and from there to [`Board::receive`].

use super::{
    Answer, Board, Coord, Direction, Error, History, Move, Rules, State, View, parse_square,
    parse_squares,
};

/// One side of a game.
#[derive(Debug)]
pub struct Player {
    board: Board,
}

impl Player {
    /// The player's own grid.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// True until the player has lost.
    pub fn is_alive(&self) -> bool {
        !self.board.has_ships() || !self.board.all_sunk()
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
        Ok(self.shoot_salvo(player, &[square])?.remove(0))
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

/// What the program needs beyond the public API: more players, forfeits and replays.
#[doc(hidden)]
impl Game {
    fn with_boards(rules: Rules, boards: Vec<Board>, state: State) -> Game {
        let views = boards.iter().map(|board| View::new(rules, &board.fleet())).collect();
        let players = boards.into_iter().map(|board| Player { board }).collect();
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

    /// Lands one shot on the other player's board, or in melee on every board, and records the
    /// answers. The shot may be one of a salvo.
    pub(crate) fn land(&mut self, player: usize, square: Coord) -> Result<Answer, Error> {
        self.player(player)?;
        self.history.check_turn(player)?;
        let mut answer = Answer::Miss;
        for grid in self.history.targets(player) {
            answer = self.players[grid].board.receive(square)?;
            self.history.record(player, square, grid, answer.clone());
        }
        Ok(answer)
    }

    /// Gives a player another layout of the same ships, before anyone has fired.
    pub(crate) fn replace_board(&mut self, player: usize, board: Board) {
        self.players[player].board = board;
    }

    /// Puts a player out, at any moment of the rounds.
    pub fn forfeit(&mut self, player: usize) -> Result<(), Error> {
        let has_ships = self.player(player)?.board.has_ships();
        // A player with no ships may forfeit even after the game has ended. That happens when every
        // bot fails to place its ships, and it keeps the last of them from winning.
        if !self.history.alive[player] || (has_ships && !self.history.in_play()) {
            return Err(Error::WrongPhase);
        }
        self.history.forfeit(player);
        Ok(())
    }

    /// A copy of this game as it was before the first move.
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

/// Whose turn it is, and what they may do with it. These rules need no boards, so a bot or a guest
/// can follow a game with a `History` alone.
impl History {
    /// How many squares `seat` has to name in a turn.
    pub fn shots_due(&self, seat: usize) -> usize {
        if !self.rules.salvo() {
            return 1;
        }
        let target = self.spent_squares(seat);
        let ships = if self.rules.takes_turns() {
            self.views[seat].afloat().len()
        } else {
            target.afloat().len() + target.sunk().len()
        };
        ships.min(self.rules.area() - target.shots().len())
    }

    /// The grids that a shot from `seat` would land on.
    pub fn targets(&self, seat: usize) -> Vec<usize> {
        self.survivors().filter(|&grid| grid != seat || self.rules.is_melee()).collect()
    }

    /// A view that shows which squares `seat` can no longer fire at.
    fn spent_squares(&self, seat: usize) -> &View {
        // In melee every grid in play has had the same shots, so the shooter's own will do.
        &self.views[if self.rules.is_melee() { seat } else { 1 - seat }]
    }

    fn check_turn(&self, seat: usize) -> Result<(), Error> {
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
        let due = self.shots_due(seat);
        let named = squares.len();
        if named == due { Ok(()) } else { Err(Error::SalvoSize { due, named }) }
    }

    /// Reads the squares that a person or a bot named for `seat`, and checks that they make a turn.
    pub fn legal_shots(&self, seat: usize, text: &str) -> Result<Vec<Coord>, String> {
        let squares = parse_shots(text, self.rules)?;
        self.check_salvo(seat, &squares).map_err(|error| error.to_string())?;
        Ok(squares)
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
        if self.views[grid].has_lost() && !self.is_mid_salvo() {
            self.alive[grid] = false;
        }
        let goes_on = self.is_mid_salvo() || (self.rules.again() && answer.is_hit());
        if let Some(Move::Shot { answers, out, .. }) = self.moves.last_mut() {
            answers.push((grid, answer));
            if !self.alive[grid] {
                out.push(grid);
            }
        }
        let next = if goes_on || !self.rules.takes_turns() { by } else { by + 1 };
        self.pass_turn_to(next);
    }

    /// Puts out a player who has resigned or broken the rules.
    pub fn forfeit(&mut self, seat: usize) {
        self.alive[seat] = false;
        self.salvo_starts.push(self.moves.len());
        self.moves.push(Move::Forfeit { by: seat });
        self.pass_turn_to(if let State::Turn(turn) = self.state { turn } else { seat });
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

/// Reads the squares of one turn: one square, or several if the rules have salvos.
pub fn parse_shots(text: &str, rules: Rules) -> Result<Vec<Coord>, String> {
    if rules.salvo() {
        return parse_squares(text, rules.size());
    }
    Ok(vec![parse_square(text, rules.size())?])
}
