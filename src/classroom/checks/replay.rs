//! Plays a program's game again on our own boards, with the fleets that the program itself listed,
//! until its first mistake.

use super::fleets::TestShip;
use super::run::Run;
use super::transcript::{Event, FixedLine, Listed, Said, Side, squeezed};
use super::trial::{GRID, Shots};
use crate::classroom::evidence::quote;
use crate::game::{self, Answer, Board, Coord, Position, Rules};

/// The rule that a mistake breaks.
#[derive(Clone, Copy, PartialEq)]
pub enum RuleOfPlay {
    Turns,
    Answers,
    Sinkings,
    Winner,
}

pub struct Mistake {
    pub rule: RuleOfPlay,
    pub expected: String,
    pub came: String,
    /// Only if the transcript itself shows it.
    pub cause: Option<&'static str>,
    /// How many shots of the player's it takes to come to it.
    pub shots: usize,
    /// The ship that a wrong answer was about.
    pub ship: Option<String>,
    /// If a winner was named too soon, whether each ship in the loser's list had sunk.
    pub sunk: Box<[bool]>,
}

pub struct Replay<'a> {
    run: &'a Run,
    /// The player's and the computer's. The computer's is `None` if its listing makes no board.
    boards: [Option<Board>; 2],
    fired: [Vec<Option<Coord>>; 2],
    turn: Side,
    /// The rules that the program has been seen to keep, at least once.
    pub kept: Vec<RuleOfPlay>,
    pub mistake: Option<Mistake>,
}

/// Puts listed ships on a board, or says which cannot lie there. `fleet` has their names.
pub fn board_of(listed: &[Listed], fleet: &[TestShip]) -> Result<Board, String> {
    let mut board = Board::new(Rules::new(GRID, true).map_err(|error| error.to_string())?);
    for ship in listed {
        let name = fleet.iter().find(|it| ship.is_called(it.name)).map_or("a ship", |it| it.name);
        let squares: Option<Vec<Coord>> = ship.sorted_squares().into_iter().collect();
        let squares = squares.ok_or(format!("{name} leaves the grid"))?;
        let position = Position::covering(&squares).filter(|_| squares.len() == ship.size);
        let position = position.ok_or(format!("{name} is not {} squares in a line", ship.size))?;
        let placed = board.place(name, ship.size, position.bow, position.direction);
        placed.map_err(|error| format!("{name} cannot lie there, as {error}"))?;
    }
    Ok(board)
}

impl<'a> Replay<'a> {
    pub fn of(run: &'a Run) -> Replay<'a> {
        let board = |listed: &[Listed]| {
            let is_known = |it: &Listed| run.trial.ships.iter().any(|ship| it.is_called(ship.name));
            let is_sound = !listed.is_empty() && listed.iter().all(is_known);
            if is_sound { board_of(listed, &run.trial.ships).ok() } else { None }
        };
        let mut replay = Replay {
            run,
            boards: [board(run.listed()), run.transcript.computers_fleet().and_then(board)],
            fired: [Vec::new(), Vec::new()],
            turn: Side::Player,
            kept: Vec::new(),
            mistake: None,
        };
        replay.mistake = replay.play().err();
        if let Some(mistake) = &mut replay.mistake {
            // A wrong turn is the player's next one, unless it is the computer's own.
            let is_next = mistake.rule == RuleOfPlay::Turns && replay.turn == Side::Player;
            mistake.shots = replay.fired[Side::Player as usize].len() + usize::from(is_next);
        }
        replay
    }

    fn play(&mut self) -> Result<(), Mistake> {
        for line in self.run.transcript.moves() {
            match &line.event {
                Event::Shot(square, said) => {
                    self.check_nobody_has_won(&self.quoted(line))?;
                    self.check_turn(line, *square)?;
                    self.check_answer(line, *square, said)?;
                }
                Event::Win(shots) => return self.check_win(line, *shots),
                Event::Listing(_) => {}
            }
        }
        if self.run.has_crashed() && !self.kept.is_empty() {
            return Ok(());
        }
        let came = format!("no such line. {}", self.run.last_words());
        self.check_nobody_has_won(&came)?;
        if self.fired[Side::Player as usize].len() == GRID * GRID {
            let expected = "a line such as \"You win in 41 shots.\", as you fired at every square";
            return Err(mistake(RuleOfPlay::Winner, expected, &came, None));
        }
        Err(mistake(RuleOfPlay::Turns, &self.next_shot(), &came, None))
    }

    fn check_nobody_has_won(&self, came: &str) -> Result<(), Mistake> {
        let Some(side) = self.winner() else { return Ok(()) };
        let expected = format!("{}, as the last ship has sunk", self.win_line(side));
        Err(mistake(RuleOfPlay::Winner, &expected, came, None))
    }

    fn check_turn(&mut self, line: &FixedLine, square: Option<Coord>) -> Result<(), Mistake> {
        let fired = &self.fired[line.side as usize];
        let wanted = self.run.trial.squares().get(fired.len()).copied();
        let is_right = line.side == self.turn
            && square.is_some()
            && !fired.contains(&square)
            && (line.side == Side::Computer || square == wanted);
        if !is_right {
            let cause = self.why_the_turn_is_wrong(line.side, square, wanted);
            return Err(mistake(RuleOfPlay::Turns, &self.next_shot(), &self.quoted(line), cause));
        }
        self.fired[line.side as usize].push(square);
        self.turn = line.side.other();
        self.kept.push(RuleOfPlay::Turns);
        Ok(())
    }

    fn why_the_turn_is_wrong(
        &self,
        side: Side,
        square: Option<Coord>,
        wanted: Option<Coord>,
    ) -> Option<&'static str> {
        let is_repeated = self.fired[side as usize].contains(&square);
        let wants_row_ten = wanted.is_some_and(|wanted| wanted.y + 1 == GRID);
        let swapped = wanted.map(|wanted| Coord::new(wanted.y, wanted.x));
        Some(match side {
            Side::Computer if side != self.turn && self.run.trial.shots == Shots::Twice => {
                "The computer fires after a shot of yours that was refused."
            }
            _ if side != self.turn => {
                "One side has missed its turn, or its line is not worded as the handout says."
            }
            Side::Computer if square.is_none() => "The computer fires off the grid.",
            Side::Computer => "The computer has fired at that square before.",
            Side::Player if square.is_none() && self.run.trial.shots == Shots::Twice => {
                "It takes a shot that is off the grid."
            }
            Side::Player if wants_row_ten => "It refuses or misreads row 10, which has two digits.",
            Side::Player if is_repeated => "It takes a square that you have fired at before.",
            Side::Player if square == swapped => "X and Y of a shot have changed places.",
            Side::Player => return None,
        })
    }

    fn check_answer(
        &mut self,
        line: &FixedLine,
        square: Option<Coord>,
        said: &Said,
    ) -> Result<(), Mistake> {
        let target = self.boards[line.side.other() as usize].as_mut();
        let Some((board, square)) = target.zip(square) else { return Ok(()) };
        let Ok(truth) = board.receive(square) else { return Ok(()) };
        let rule = match (&truth, said) {
            (Answer::Miss, Said::Miss) => return Ok(()),
            (Answer::Hit, Said::Hit) => {
                self.kept.push(RuleOfPlay::Answers);
                return Ok(());
            }
            (Answer::Sank { name, .. }, Said::Sank(said)) if said.contains(&squeezed(name)) => {
                self.kept.extend([RuleOfPlay::Answers, RuleOfPlay::Sinkings]);
                return Ok(());
            }
            (Answer::Miss, _) | (_, Said::Miss) => RuleOfPlay::Answers,
            _ => RuleOfPlay::Sinkings,
        };
        let owner = if line.side == Side::Player { "the computer's" } else { "your" };
        let why = match board.ship_at(square) {
            Some(ship) => format!(
                "{owner} {} has {} of its {} squares hit",
                ship.ship_type,
                ship.hits.len(),
                ship.ship_size
            ),
            None => format!("none of {owner} ships is there"),
        };
        let expected = format!("{truth} at {square}, as {why}");
        let ship = board.ship_at(square).map(|ship| ship.ship_type.clone());
        Err(Mistake { ship, ..mistake(rule, &expected, &self.quoted(line), None) })
    }

    fn check_win(&mut self, line: &FixedLine, shots: usize) -> Result<(), Mistake> {
        let came = self.quoted(line);
        let fired = self.fired[line.side as usize].len();
        match self.winner() {
            Some(side) if side == line.side && shots == fired => {
                self.kept.push(RuleOfPlay::Winner);
                Ok(())
            }
            Some(side) => {
                let all_shots = self.fired[0].len() + self.fired[1].len();
                let cause = if side != line.side {
                    Some("It names the side that has lost.")
                } else if shots == all_shots {
                    Some("It counts the shots of both sides.")
                } else {
                    None
                };
                Err(mistake(RuleOfPlay::Winner, &self.win_line(side), &came, cause))
            }
            None => {
                let Some(board) = &self.boards[line.side.other() as usize] else { return Ok(()) };
                let state = |ship: &game::Ship| {
                    let state = if ship.is_sunk() { "sunk" } else { "afloat" };
                    format!("{} {state}", ship.ship_type)
                };
                let fleet: Vec<String> = board.ships().map(state).collect();
                let expected = format!("the game to go on, with this list: {}", fleet.join(", "));
                let sunk = board.ships().map(game::Ship::is_sunk).collect();
                Err(Mistake { sunk, ..mistake(RuleOfPlay::Winner, &expected, &came, None) })
            }
        }
    }

    /// The side that has sunk the other's whole fleet.
    fn winner(&self) -> Option<Side> {
        let has_lost =
            |side: Side| self.boards[side as usize].as_ref().is_some_and(Board::all_sunk);
        [Side::Player, Side::Computer].into_iter().find(|side| has_lost(side.other()))
    }

    fn win_line(&self, side: Side) -> String {
        let who = if side == Side::Player { "You win" } else { "Computer wins" };
        format!("\"{who} in {} shots.\"", self.fired[side as usize].len())
    }

    fn next_shot(&self) -> String {
        let fired = self.fired[Side::Player as usize].len();
        match self.run.trial.squares().get(fired) {
            Some(square) if self.turn == Side::Player => {
                format!("\"You fire at {square}:\" and MISS, HIT or SANK")
            }
            _ => format!("\"Computer fires at\" and a new square, after your shot number {fired}"),
        }
    }

    fn quoted(&self, line: &FixedLine) -> String {
        quote([&self.run.transcript.lines[line.number]])
    }
}

fn mistake(rule: RuleOfPlay, expected: &str, came: &str, cause: Option<&'static str>) -> Mistake {
    Mistake {
        rule,
        expected: expected.to_string(),
        came: came.to_string(),
        cause,
        shots: 0,
        ship: None,
        sunk: Box::default(),
    }
}
