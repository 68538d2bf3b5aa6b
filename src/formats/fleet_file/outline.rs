//! Sorts a file's lines into titles, headers, remarks and ships. Every line is accounted for.

use std::collections::BTreeMap;

use super::Problem;
use super::choose::{self, Row};
use super::draft::Draft;
use super::header::{Header, is_quantity};
use super::remarks::Statement;
use super::remarks::{is_label, is_label_word, words_of};
use super::split::{Field, Line};
use crate::game::{COMPASS, Coord, MAX_SIZE, parse_direction};

const MAX_LINE_BYTES: usize = 4096;
/// Past either of these, comments aside, lines are only counted, so that junk is refused quickly.
const MAX_LINES: usize = 250;
const MAX_WORDS: usize = 30_000;

/// Everything comes with the number of its line.
#[derive(Default)]
pub struct Outline {
    pub ships: Vec<(usize, Draft)>,
    pub claims: Vec<(usize, Statement)>,
    pub titles: Vec<(usize, String)>,
    pub problems: Vec<Problem>,
    /// The number of lines after the last that a file may have.
    pub unread: usize,
}

impl Outline {
    pub fn new(text: &str, grid: usize) -> Outline {
        let mut outline = Outline::default();
        let mut rows = outline.rows(text);
        if let Some(first) = rows.iter().position(|row| row.header.is_some()) {
            let titles: Vec<Row> = rows.drain(..first).collect();
            outline.skip_titles(&titles, rows[0].header.as_ref(), grid);
        } else if is_drawing(&rows) {
            outline.read_drawing(&rows);
            return outline;
        }
        rows.retain(|row| !row.line.is_ruled() && !matches!(Header::parse(&row.line), Some(Ok(_))));
        while let [first, rest @ ..] = &rows[..]
            && first.header.is_none()
            && (is_title(&first.line) || labels_clear_rows(&first.line, rest, grid))
        {
            outline.skip(&rows.remove(0));
        }
        for (row, draft) in rows.iter().zip(choose::ships(&rows, grid)) {
            match draft {
                Ok(draft) => outline.ships.push((row.number, draft)),
                Err(cause) => outline.refuse(row.number, cause),
            }
        }
        // Of two bare numbers at the top, the first is the grid.
        if let [(_, first), (_, Statement::Ships(count)), ..] = &mut outline.claims[..]
            && let Statement::Ships(side) = *first
            && side != *count
            && !outline.ships.is_empty()
        {
            *first = Statement::Grid(vec![side]);
        }
        outline
    }

    /// Every line that is not blank or a remark, with the header that it stands under.
    fn rows(&mut self, text: &str) -> Vec<Row> {
        let (mut rows, mut header) = (Vec::<Row>::new(), None);
        let mut words = 0;
        for (number, text) in (1..).zip(text.lines()) {
            if text.len() > MAX_LINE_BYTES && !text.trim_start().starts_with('#') {
                self.refuse(number, "the line is longer than 4 KiB");
                continue;
            }
            let line = Line::new(text, header.as_ref());
            if line.words.is_empty() {
                continue;
            }
            words += line.words.len();
            let at_the_top = rows.last().is_none_or(|row| rows.len() == 1 && is_title(&row.line));
            if rows.len() + self.claims.len() == MAX_LINES || words > MAX_WORDS {
                if self.unread == 0 {
                    self.refuse(number, "the file is too long for a fleet of at most 100 ships");
                }
                self.unread += 1;
            } else if let Some(claim) = Statement::parse(&line, at_the_top) {
                self.claims.push((number, claim));
            } else {
                header = Header::parse(&line).and_then(Result::ok).or(header);
                rows.push(Row { number, line, header: header.clone() });
            }
        }
        self.unread = self.unread.saturating_sub(1);
        rows
    }

    /// What stands above a header is its title, unless it looks like a ship.
    fn skip_titles(&mut self, rows: &[Row], header: Option<&Header>, grid: usize) {
        let separator = header.and_then(|header| header.separator);
        for row in rows {
            let is_a_row = separator.is_some() && row.line.separator() == separator;
            let has_label = words_of(row.line.text()).iter().any(|word| is_label_word(word));
            match choose::alone(&row.line, MAX_SIZE) {
                Ok(ship)
                    if ship.size <= grid && (is_a_row || ship.bow().is_some() || !has_label) =>
                {
                    let advice = "move it below the header, or start it with # if it is no ship";
                    self.refuse(row.number, format!("a ship stands above the header: {advice}"))
                }
                _ => self.skip(row),
            }
        }
    }

    fn read_drawing(&mut self, rows: &[Row]) {
        let mut picture = Vec::new();
        for row in rows {
            match row_of(&row.line) {
                _ if picture.is_empty() && is_title(&row.line) => self.skip(row),
                Some(marks) if picture.is_empty() && is_heading(&marks) => {}
                Some(marks) => picture.push((row.number, marks)),
                None => {
                    self.refuse(row.number, "a drawing has only letters, and . _ - or ~ for water")
                }
            }
        }
        match ships_in(&picture) {
            _ if !self.problems.is_empty() => {}
            Ok(ships) => {
                // A bare number above a drawing may as well be its size.
                self.claims.retain(
                    |(_, claim)| !matches!(claim, Statement::Ships(n) if *n == picture.len()),
                );
                self.claims.push((picture[0].0, Statement::Grid(vec![picture.len()])));
                self.ships = ships;
            }
            Err(problem) => self.problems.push(problem),
        }
    }

    fn skip(&mut self, row: &Row) {
        self.titles.push((row.number, row.line.text().to_string()));
    }

    fn refuse(&mut self, line: usize, cause: impl Into<String>) {
        self.problems.push(Problem { line, cause: cause.into() });
    }
}

/// True if most lines are rows with water in them.
fn is_drawing(rows: &[Row]) -> bool {
    let marks = rows.iter().filter_map(|row| row_of(&row.line));
    2 * marks.filter(|marks| is_watery(marks)).count() > rows.len().max(2)
}

/// True for `Player 1` or `Ann's fleet`, which no header has to vouch for.
fn is_title(line: &Line) -> bool {
    let ends_in_label = words_of(line.text()).last().is_some_and(|word| is_label_word(word));
    let is_phrase = !line.has_digits() && line.separator().is_none();
    line.words.iter().all(|word| !word.quoted)
        && line.separator().is_none_or(|separator| separator == ':')
        && (is_label(line.text()) || (is_phrase && ends_in_label))
}

/// True if the line has a label for each field of the rows, and they are clear without it:
/// each is a placed ship, and none has a number for X, which a label might have made Y.
fn labels_clear_rows(line: &Line, rows: &[Row], grid: usize) -> bool {
    let is_a_label =
        |word: &Field| parse_direction(&word.text).is_err() && !is_quantity(&word.text);
    let is_clear = |row: &Row| {
        let ship = choose::alone(&row.line, grid);
        ship.is_ok_and(|ship| ship.bow().is_some() && !ship.has_numeric_x)
    };
    !line.has_digits()
        && line.words.iter().all(is_a_label)
        && line.fields().len() > 1
        && rows.iter().map(|row| row.line.fields().len()).max() == Some(line.fields().len())
        && rows.iter().all(is_clear)
}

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
