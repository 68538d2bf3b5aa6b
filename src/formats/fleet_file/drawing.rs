//! A fleet that is drawn on a grid: each straight run of one letter is a ship.

use std::collections::BTreeMap;

use super::draft::{Draft, straight_run};
use super::line::Line;
use super::refusal::Numbered;
use crate::game::{COMPASS, Coord};

const WATER: [char; 4] = ['.', '_', '-', '~'];

/// Where in these lines a drawing begins, if they are one. Then most are rows of squares that are a
/// third water or more, as no name is.
pub fn first_row(lines: &[Line]) -> Option<usize> {
    let watery: Vec<&Line> = lines.iter().filter(|line| is_watery(line)).collect();
    if 2 * watery.len() <= lines.len().max(2) || watery.iter().all(|line| line.is_ruled()) {
        return None;
    }
    // A row at the top may be nearly all ships, but it is as wide as the others, as a title is not.
    let width = marks_of(watery[0]).len();
    let first_wide = lines.iter().position(|line| marks_of(line).len() == width);
    lines.iter().position(|line| is_column_letters(&marks_of(line))).or(first_wide)
}

fn is_watery(line: &Line) -> bool {
    // A type in quotes may be all dots.
    if line.has_some_quotes() {
        return false;
    }
    let marks = marks_of(line);
    let water = marks.iter().filter(|mark| WATER.contains(mark)).count();
    // We also know a drawing in other marks when we see one, so that we can say what is wrong.
    let least =
        if marks.iter().all(is_mark) { marks.len().div_ceil(3) } else { marks.len() / 2 + 1 };
    marks.len() > 1 && water >= least
}

fn is_column_letters(marks: &[char]) -> bool {
    marks.len() > 1
        && marks.iter().zip('A'..='Z').all(|(mark, letter)| mark.eq_ignore_ascii_case(&letter))
}

fn is_mark(mark: &char) -> bool {
    mark.is_ascii_alphabetic() || WATER.contains(mark)
}

/// The side of the drawn grid, and its ships, each with the line of its bow.
pub fn read_drawing(lines: &[Line]) -> Result<(usize, Vec<Numbered<Draft>>), Numbered<String>> {
    let mut rows: Vec<_> = lines.iter().map(|line| (line.number, marks_of(line))).collect();
    if let Some((line, _)) = rows.iter().find(|(_, row)| !row.iter().all(is_mark)) {
        return Err((*line, "a drawing has only letters, and . _ - or ~ for water".into()));
    }
    // Our tallest grids have the letters below them too.
    rows.pop_if(|(_, row)| is_column_letters(row));
    if rows.first().is_some_and(|(_, row)| is_column_letters(row)) {
        rows.remove(0);
    }
    let mut letters = BTreeMap::new();
    for (y, (line, row)) in rows.iter().enumerate() {
        if row.len() != rows.len() {
            let (width, height) = (row.len(), rows.len());
            let cause = format!("this row has {width} squares, and the drawing has {height} rows");
            return Err((*line, cause));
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
        let bent = format!("the {letter}s that touch {} are not one straight run", squares[0]);
        let ship = straight_run(squares).map_err(|_| (line, bent))?;
        ships.push((line, Draft { symbol: Some(letter), ..ship }));
    }
    Ok((rows.len(), ships))
}

/// The squares of a line such as `..KK.` or `2 . . K K .`.
fn marks_of(line: &Line) -> Vec<char> {
    let text = line.text.replace(|c: char| c.is_whitespace() || "|,;\"".contains(c), "");
    text.trim_start_matches(|c: char| c.is_ascii_digit()).chars().collect()
}
