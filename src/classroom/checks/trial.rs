//! The input for one game, and the command with which a student can pipe in the very same.

use std::time::Duration;

use super::fleets::Ship;
use crate::game::{Coord, column_letter};
use crate::support::shell_word;

/// A whole game takes a program that never pauses well under a second.
pub const TIME_FOR_A_GAME: Duration = Duration::from_secs(8);
pub const GRID: usize = 10;
const FILE_NAME: &str = "ships.txt";

#[derive(Clone)]
pub struct Trial {
    /// What is tried, in words.
    pub what: String,
    /// The fleet that the player ought to end up with.
    pub ships: Vec<Ship>,
    /// The answers before the round of shots.
    pub answers: Vec<String>,
    /// The lines of the file of ships, if there is one.
    pub file: Vec<String>,
    pub shots: Shots,
}

/// The order in which the player fires at every square.
#[derive(Clone, Copy, PartialEq)]
pub enum Shots {
    /// The input ends first.
    None,
    /// Column by column, from this one of the four corners.
    FromCorner(usize),
    /// From A1, with each square named twice.
    Twice,
}

impl Trial {
    /// Types in the ships, asks to see them, and fires at every square.
    pub fn typed(what: &str, ships: Vec<Ship>) -> Trial {
        let mut answers = vec![ships.len().to_string()];
        for ship in &ships {
            answers.extend(type_and_size(ship));
            answers.extend(position(ship));
        }
        answers.push("fleet".to_string());
        let shots = Shots::FromCorner(0);
        Trial { what: what.to_string(), ships, answers, file: Vec::new(), shots }
    }

    /// The same, but with the ships in a file.
    pub fn from_file(what: &str, ships: Vec<Ship>) -> Trial {
        let line = |ship: &Ship| [type_and_size(ship), position(ship)].concat().join(", ");
        let file = ships.iter().map(line).collect();
        let answers = vec![FILE_NAME.to_string(), "fleet".to_string()];
        Trial { file, answers, ..Trial::typed(what, ships) }
    }

    /// Gives these answers just before those for the position of the last ship.
    pub fn before_last_position(mut self, answers: Vec<String>) -> Trial {
        let last_position = self.ships.last().map(position).unwrap_or_default();
        let start = self.answers.len() - 1 - last_position.len();
        self.answers.splice(start..start, answers);
        self
    }

    /// The squares that the player ought to fire at, in order.
    pub fn squares(&self) -> Vec<Coord> {
        let corner = match self.shots {
            Shots::None => return Vec::new(),
            Shots::FromCorner(corner) => corner,
            Shots::Twice => 0,
        };
        let counted =
            |number: usize, backwards: bool| if backwards { GRID - 1 - number } else { number };
        let square = |index| {
            Coord::new(counted(index / GRID, corner >= 2), counted(index % GRID, corner % 2 == 1))
        };
        (0..GRID * GRID).map(square).collect()
    }

    pub fn input(&self) -> String {
        let mut input: String = self.answers.iter().map(|answer| format!("{answer}\n")).collect();
        for square in self.squares() {
            input += &format!("{square}\n").repeat(if self.shots == Shots::Twice { 2 } else { 1 });
        }
        input
    }

    /// The shell command that writes the file of ships, if there is one.
    pub fn file_command(&self) -> Option<String> {
        if self.file.is_empty() {
            return None;
        }
        Some(format!("printf '%s\\n' {} > {FILE_NAME}", shell_words(&self.file)))
    }

    /// Indented commands for bash or zsh, in which the braces stand for all 100 squares.
    pub fn command(&self) -> String {
        let squares = match self.shots {
            Shots::None => "",
            Shots::FromCorner(0) => " {A..J}{1..10}",
            Shots::FromCorner(1) => " {A..J}{10..1}",
            Shots::FromCorner(2) => " {J..A}{1..10}",
            Shots::FromCorner(_) => " {J..A}{10..1}",
            Shots::Twice => " {A..J}{1..10}{,}",
        };
        let file = self.file_command().map(|it| format!("    {it}\n")).unwrap_or_default();
        if self.answers.is_empty() {
            return "    ./game < /dev/null".to_string();
        }
        format!("{file}    printf '%s\\n' {}{squares} | ./game", shell_words(&self.answers))
    }
}

pub fn type_and_size(ship: &Ship) -> Vec<String> {
    vec![ship.name.to_string(), ship.size.to_string()]
}

/// X, Y and, unless the ship has one square, its direction.
pub fn position(ship: &Ship) -> Vec<String> {
    let bow = ship.position.bow;
    let mut answers = vec![column_letter(bow.x).to_string(), (bow.y + 1).to_string()];
    if ship.size > 1 {
        answers.push(ship.position.direction.to_string());
    }
    answers
}

fn shell_words(words: &[String]) -> String {
    words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
}
