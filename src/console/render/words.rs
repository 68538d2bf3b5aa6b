//! The game in words, for someone who hears the screen and cannot take in a grid.

use super::grid::{Mark, SUNK, WATER, public_marks};
use super::lines::owner;
use crate::game::{
    Answer, Board, Coord, History, Knowledge, Move, Rules, View, column_letter, parse_x, parse_y,
};
use crate::setup::Setup;
use crate::support::first_word;

/// One row or column of a grid.
pub struct GridLine {
    /// `row 3` or `column B`
    name: String,
    squares: Vec<Coord>,
}

impl GridLine {
    /// Reads `row 3` or `column B`. It is `None` if the answer does not begin with such a word.
    pub fn parse(answer: &str, rules: Rules) -> Option<Result<GridLine, String>> {
        let size = rules.size();
        let (word, which) = first_word(answer);
        let row = |y: usize| GridLine {
            name: format!("row {}", y + 1),
            squares: (0..size).map(|x| Coord::new(x, y)).collect(),
        };
        let column = |x: usize| GridLine {
            name: format!("column {}", column_letter(x)),
            squares: (0..size).map(|y| Coord::new(x, y)).collect(),
        };
        match word.to_lowercase().as_str() {
            "row" | "column" | "col" if which.is_empty() => {
                Some(Err("say which, as in row 2 or column B".to_string()))
            }
            "row" => Some(parse_y(which, size).map(row)),
            "column" | "col" => Some(parse_x(which, size).map(column)),
            _ => None,
        }
    }

    /// This line of every grid in play, with the viewer's own first.
    pub fn of_game(&self, setup: &Setup, knowledge: &Knowledge) -> Vec<String> {
        let mut lines = Vec::from_iter(knowledge.own().map(|own| self.of_board("Your ships", own)));
        for (seat, view) in knowledge.rivals() {
            let mut title = "Your shots".to_string();
            if setup.rules.is_melee() {
                title = owner(setup, seat, "grid");
            }
            lines.push(match knowledge.boards[seat] {
                Some(board) => self.of_board(&title, board),
                None => self.of_view(&title, view),
            });
        }
        lines
    }

    /// This line of a board whose ships are on show.
    pub fn of_board(&self, title: &str, board: &Board) -> String {
        self.in_words(title, |square| match (board.ship_at(square), board.answer_at(square)) {
            (Some(ship), _) if ship.is_sunk() => format!("{} sunk", ship.ship_type),
            (Some(ship), Some(_)) => format!("{} hit", ship.ship_type),
            (Some(ship), None) => ship.ship_type.clone(),
            (None, Some(_)) => "miss".to_string(),
            (None, None) => "water".to_string(),
        })
    }

    /// This line of a grid of which only the answers are known.
    pub fn of_view(&self, title: &str, view: &View) -> String {
        let mark_at = public_marks(view);
        self.in_words(title, |square| {
            let is_marked = |mark: Mark| mark_at(square).0 == mark.0;
            let word = match view.answer_at(square) {
                None if is_marked(WATER) => "must be water",
                None => "no shot yet",
                Some(Answer::Miss) => "miss",
                Some(_) if is_marked(SUNK) => "sunk",
                Some(_) => "hit",
            };
            word.to_string()
        })
    }

    /// `Your shots, row 3: A3 to D3 no shot yet; E3 hit; ...` Squares that are alike are taken
    /// together, as every word has to be listened to.
    fn in_words(&self, title: &str, describe: impl Fn(Coord) -> String) -> String {
        let mut parts = Vec::new();
        for run in self.squares.chunk_by(|&one, &next| describe(one) == describe(next)) {
            let last =
                if run.len() > 1 { format!(" to {}", run[run.len() - 1]) } else { String::new() };
            parts.push(format!("{}{last} {}", run[0], describe(run[0])));
        }
        format!("{title}, {}: {}.", self.name, parts.join("; "))
    }
}

/// Every shot so far, as in `3. Computer at B7: HIT`. The words differ from the fixed line's, so
/// that a script never finds a shot twice.
pub fn shots_so_far(setup: &Setup, history: &History) -> Vec<String> {
    let mut lines = Vec::new();
    for played in &history.moves {
        let Move::Shot { by, square, answers, .. } = played else { continue };
        let mut hits = Vec::new();
        for (grid, answer) in answers.iter().filter(|(_, answer)| answer.is_hit()) {
            if setup.rules.is_melee() {
                hits.push(format!("{} {answer}", setup.name(*grid)));
            } else {
                hits.push(answer.to_string());
            }
        }
        let told = if hits.is_empty() { Answer::Miss.to_string() } else { hits.join(", ") };
        lines.push(format!("{}. {} at {square}: {told}", lines.len() + 1, setup.name(*by)));
    }
    if lines.is_empty() {
        lines.push("Nobody has fired yet.".to_string());
    }
    lines
}
