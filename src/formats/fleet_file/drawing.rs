//! A fleet that is drawn on a grid: each straight run of one letter is a ship.

use std::collections::BTreeMap;

use super::Problem;
use super::draft::Draft;
use super::split::Line;
use crate::game::{COMPASS, Coord};

const WATER: [char; 4] = ['.', '_', '-', '~'];

/// The squares of a line such as `..KK.` or `2 . . K K .`, if it can be a row of a drawing.
pub fn row_of(line: &Line) -> Option<Vec<char>> {
    let text: String = line.words.iter().map(|word| word.text.as_str()).collect();
    let marks = text.trim_start_matches(|c: char| c.is_ascii_digit()).replace('|', "");
    let is_mark = |c: char| c.is_ascii_alphabetic() || WATER.contains(&c);
    (marks.len() > 1 && marks.chars().all(is_mark)).then(|| marks.chars().collect())
}

/// True for a row that is a third water or more, as no name is.
pub fn is_watery(row: &[char]) -> bool {
    3 * row.iter().filter(|mark| WATER.contains(mark)).count() >= row.len()
}

/// True for the letters above a drawing.
pub fn is_heading(row: &[char]) -> bool {
    row.iter().zip('A'..='Z').all(|(mark, letter)| mark.eq_ignore_ascii_case(&letter))
}

/// The ships, each with the line of its bow. `rows` have their line numbers too.
pub fn ships_in(rows: &[(usize, Vec<char>)]) -> Result<Vec<(usize, Draft)>, Problem> {
    let mut letters = BTreeMap::new();
    for (y, (line, row)) in rows.iter().enumerate() {
        if row.len() != rows.len() {
            let (width, height) = (row.len(), rows.len());
            let cause = format!("this row has {width} squares, and the drawing has {height} rows");
            return Err(Problem { line: *line, cause });
        }
        let marks = row.iter().enumerate().filter(|(_, mark)| !WATER.contains(mark));
        letters.extend(marks.map(|(x, &letter)| ((y, x), letter)));
    }
    let mut ships = Vec::new();
    while let Some(((y, x), letter)) = letters.pop_first() {
        let mut squares = vec![Coord::new(x, y)];
        let mut reached = 0;
        while let Some(&square) = squares.get(reached) {
            for next in COMPASS.iter().filter_map(|way| way.walk(square, 1)) {
                if letters.get(&(next.y, next.x)) == Some(&letter) {
                    letters.remove(&(next.y, next.x));
                    squares.push(next);
                }
            }
            reached += 1;
        }
        let (line, bow) = (rows[y].0, squares[0]);
        let cause = format!(
            "the {letter}s that touch {bow} are not one straight run: give each ship its own letter"
        );
        let draft = Draft::drawn(letter, squares).map_err(|_| Problem { line, cause })?;
        ships.push((line, draft));
    }
    Ok(ships)
}
