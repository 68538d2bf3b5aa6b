//! A fleet that is drawn on a grid: each straight run of one letter is a ship.

use std::collections::BTreeMap;

use super::line::Line;
use super::message::{Cause, Numbered};
use super::reading::{Draft, straight_run};
use crate::game::{COMPASS, Coord};

const WATER: [char; 4] = ['.', '_', '-', '~'];

/// True if most of the lines are rows of squares that are a third water or more, as no name is.
pub fn is_drawing(lines: &[&Line]) -> bool {
    let is_watery =
        |row: &Vec<char>| 3 * row.iter().filter(|mark| WATER.contains(mark)).count() >= row.len();
    2 * lines.iter().filter_map(|line| marks_of(line)).filter(is_watery).count()
        > lines.len().max(2)
}

/// The side of the drawn grid, and its ships, each with the line of its bow.
pub fn read_drawing(lines: &[&Line]) -> Result<(usize, Vec<Numbered<Draft>>), Numbered<Cause>> {
    let row =
        |line: &&Line| Ok((line.number, marks_of(line).ok_or((line.number, Cause::BadDrawing))?));
    let mut rows: Vec<(usize, Vec<char>)> = lines.iter().map(row).collect::<Result<_, _>>()?;
    // The columns' letters may stand above the first row.
    if rows[0].1.iter().zip('A'..='Z').all(|(mark, letter)| mark.eq_ignore_ascii_case(&letter)) {
        rows.remove(0);
    }
    let mut letters = BTreeMap::new();
    for (y, (line, row)) in rows.iter().enumerate() {
        if row.len() != rows.len() {
            return Err((*line, Cause::RaggedDrawing(row.len(), rows.len())));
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
        let line = rows[y].0;
        let square = squares[0].to_string();
        let ship = straight_run(squares).map_err(|_| (line, Cause::BentDrawing(letter, square)))?;
        ships.push((line, Draft { symbol: Some(letter), ..ship }));
    }
    Ok((rows.len(), ships))
}

/// The squares of a line such as `..KK.` or `2 . . K K .`, if it can be a row of a drawing.
fn marks_of(line: &Line) -> Option<Vec<char>> {
    let text: String = line.fields.iter().map(|field| field.text.replace([' ', '|'], "")).collect();
    let marks = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_mark = |c: char| c.is_ascii_alphabetic() || WATER.contains(&c);
    (marks.len() > 1 && marks.chars().all(is_mark)).then(|| marks.chars().collect())
}
