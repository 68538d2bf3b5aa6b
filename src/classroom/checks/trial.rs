//! The input for one game.

use std::time::Duration;

use super::fleets::TestShip;
use crate::game::{Coord, column_letter};
use crate::support::shell_word;

/// A whole game takes a program that never pauses well under a second.
pub const TIME_FOR_A_GAME: Duration = Duration::from_secs(8);
pub const GRID: usize = 10;
/// A student is shown a command that writes this file, so it must not be the name of one of theirs.
pub const FILE_NAME: &str = "trial.txt";

#[derive(Clone)]
pub struct Trial {
    /// What is tried, in words.
    pub what: String,
    /// The fleet that the player ought to end up with.
    pub ships: Vec<TestShip>,
    /// The answers before the round of shots.
    pub answers: Vec<Answer>,
    /// The lines of the file of ships, if there is one.
    pub file: Vec<String>,
    pub shots: Shots,
    /// What a program with the probe gets from the clock.
    pub seed: u64,
}

#[derive(Clone)]
pub struct Answer {
    pub text: String,
    /// The question that the contract has for it.
    pub question: Question,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    HowMany,
    Type,
    Size,
    X,
    Y,
    Direction,
    Shot,
}

impl Question {
    pub fn answer(self, text: impl ToString) -> Answer {
        Answer { text: text.to_string(), question: self }
    }

    pub fn name(self) -> &'static str {
        match self {
            Question::HowMany => "the number of ships",
            Question::Type => "a type",
            Question::Size => "a size",
            Question::X => "X",
            Question::Y => "Y",
            Question::Direction => "a direction",
            Question::Shot => "a shot",
        }
    }
}

/// The order in which the player fires at every square.
#[derive(Clone, Copy, PartialEq)]
pub enum Shots {
    /// The input ends first.
    None,
    /// Column by column, from this one of the four corners.
    FromCorner(usize),
    /// All over the grid from the start, beginning at the square with this number.
    Scattered(usize),
    /// From A1, with each square named twice.
    Twice,
}

impl Trial {
    /// Types in the ships, asks to see them, and fires at every square.
    pub fn typed(what: &str, ships: Vec<TestShip>) -> Trial {
        let mut answers = vec![Question::HowMany.answer(ships.len())];
        for ship in &ships {
            answers.extend(type_and_size(ship));
            answers.extend(position(ship));
        }
        answers.push(Question::Shot.answer("fleet"));
        let shots = Shots::FromCorner(0);
        Trial { what: what.to_string(), ships, answers, file: Vec::new(), shots, seed: 1 }
    }

    /// The same, but with the ships in a file.
    pub fn from_file(what: &str, ships: Vec<TestShip>) -> Trial {
        let line = |ship: &TestShip| {
            let fields = [type_and_size(ship), position(ship)].concat();
            fields.into_iter().map(|it| it.text).collect::<Vec<_>>().join(", ")
        };
        let file = ships.iter().map(line).collect();
        let answers = vec![Question::HowMany.answer(FILE_NAME), Question::Shot.answer("fleet")];
        Trial { file, answers, ..Trial::typed(what, ships) }
    }

    /// Gives these answers just before those for the position of the last ship.
    pub fn before_last_position(mut self, answers: Vec<Answer>) -> Trial {
        let last_position = self.ships.last().map(position).unwrap_or_default();
        let start = self.answers.len() - 1 - last_position.len();
        self.answers.splice(start..start, answers);
        self
    }

    pub fn without_shots(&self) -> Trial {
        Trial { shots: Shots::None, ..self.clone() }
    }

    /// The squares that the player ought to fire at, in order.
    pub fn squares(&self) -> Vec<Coord> {
        let corner = match self.shots {
            Shots::None => return Vec::new(),
            Shots::FromCorner(corner) => corner,
            Shots::Twice => 0,
            Shots::Scattered(first) => {
                return (0..GRID * GRID).map(|it| scattered(first + it)).collect();
            }
        };
        let counted =
            |number: usize, backwards: bool| if backwards { GRID - 1 - number } else { number };
        let square = |index| {
            Coord::new(counted(index / GRID, corner >= 2), counted(index % GRID, corner % 2 == 1))
        };
        (0..GRID * GRID).map(square).collect()
    }

    /// Every line of the input.
    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.answers.iter().map(|it| it.text.clone()).collect();
        for square in self.squares() {
            lines.extend(vec![square.to_string(); self.lines_for_a_shot()]);
        }
        lines
    }

    pub fn lines_for_a_shot(&self) -> usize {
        if self.shots == Shots::Twice { 2 } else { 1 }
    }

    /// How many lines it takes to get through the set-up and this many of the player's shots.
    pub fn lines_until(&self, shots: usize) -> usize {
        self.answers.len() + shots * self.lines_for_a_shot()
    }

    pub fn input(&self) -> String {
        self.lines().iter().map(|line| format!("{line}\n")).collect()
    }

    /// The shell command that writes the file of ships to a path, if there is such a file.
    pub fn file_command(&self, path: &str) -> Option<String> {
        if self.file.is_empty() {
            return None;
        }
        let lines: Vec<String> = self.file.iter().map(|line| shell_word(line)).collect();
        Some(format!("printf '%s\\n' {} > {}", lines.join(" "), shell_word(path)))
    }
}

/// A hundred numbers in a row give every square once, and each lies far from the one before.
fn scattered(number: usize) -> Coord {
    let index = number * 37 % (GRID * GRID);
    Coord::new(index % GRID, index / GRID)
}

pub fn type_and_size(ship: &TestShip) -> Vec<Answer> {
    vec![Question::Type.answer(ship.name), Question::Size.answer(ship.size)]
}

/// X, Y and, unless the ship has one square, its direction.
pub fn position(ship: &TestShip) -> Vec<Answer> {
    let bow = ship.position.bow;
    let mut answers = vec![Question::X.answer(column_letter(bow.x)), Question::Y.answer(bow.y + 1)];
    if ship.size > 1 {
        answers.push(Question::Direction.answer(ship.position.direction));
    }
    answers
}
