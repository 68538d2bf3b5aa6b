//! Sorts a file's lines. Titles, statements and a header stand at the top, and the rest are ships.

use super::draft::Grid;
use super::forms::Form;
use super::header::{LATEST_HEADER, parse_header};
use super::line::Line;
use super::refusal::Numbered;
use super::remarks::{Statement, begins_like_a_byline, is_title, words_of};
use super::ships::read_ships;
use crate::support::quoted;

pub struct Outline<'a> {
    pub grid: Grid,
    pub statements: Vec<Numbered<Statement>>,
    pub notices: Vec<Numbered<String>>,
    pub header: Option<Form>,
    /// The ships' lines, or the rows of a drawing.
    pub body: &'a [Line],
}

/// `drawing_start` is where a drawing begins, if the file has one.
pub fn outline(
    lines: &[Line],
    drawing_start: Option<usize>,
    grid_size: usize,
) -> Result<Outline<'_>, Numbered<String>> {
    let grid = Grid { size: grid_size, first: 1, lists_squares: false };
    let mut file =
        Outline { grid, statements: Vec::new(), notices: Vec::new(), header: None, body: lines };
    let header_at = header_in(lines, grid);
    // Above a header or a drawing, any line that is no ship is a title.
    let known_top = drawing_start.or(header_at).unwrap_or(0);

    for (index, line) in lines.iter().enumerate() {
        if Some(index) == drawing_start {
            break;
        } else if words_of(&line.text) == ["from", "0"] {
            file.grid.first = 0;
        } else if let Some(statement) = Statement::parse(line) {
            file.add_statement(line, statement, lines.last());
        } else if Some(index) == header_at {
            file.header = parse_header(line).transpose().map_err(|cause| (line.number, cause))?;
        } else if is_title(line) || is_a_byline(line, grid) {
            file.skip(line);
        } else if index >= known_top {
            break;
        } else if is_a_ship(line, file.grid) {
            return Err((line.number, "a ship stands above the header".into()));
        } else {
            file.skip(line);
        }
        file.body = &lines[index + 1..];
        if file.header.is_some() {
            break;
        }
    }
    Ok(file)
}

/// A header with a mistake in it counts only if it is the first row of its table.
fn header_in(lines: &[Line], grid: Grid) -> Option<usize> {
    let width = |line: &Line| line.cells(line.separator()).len();
    (0..lines.len().min(LATEST_HEADER)).find(|&index| match parse_header(&lines[index]) {
        Some(Ok(_)) => true,
        Some(Err(_)) if is_a_byline(&lines[index], grid) => false,
        Some(Err(_)) => index == 0 || width(&lines[index - 1]) != width(&lines[index]),
        None => false,
    })
}

/// True if the line would be a ship, were it a file of its own.
fn is_a_ship(line: &Line, grid: Grid) -> bool {
    let ships = read_ships(std::slice::from_ref(line), None, grid);
    ships.is_ok_and(|ships| ships.drafts.iter().all(|(_, ship)| ship.size <= grid.size))
}

fn is_a_byline(line: &Line, grid: Grid) -> bool {
    begins_like_a_byline(line) && !is_a_ship(line, grid)
}

impl Outline<'_> {
    fn skip(&mut self, line: &Line) {
        self.notices.push((line.number, format!("skipped as a title: {}", quoted(&line.shown()))));
    }

    fn add_statement(&mut self, line: &Line, statement: Statement, last_line: Option<&Line>) {
        // Of two different bare numbers, the first is the grid.
        if let (Statement::Ships(count), [(_, earlier)]) = (&statement, &mut self.statements[..])
            && let Statement::Ships(side) = *earlier
            && side != *count
        {
            *earlier = Statement::Grid(vec![side]);
        }
        // `Boats, 2` above `Tug, 2` could have been meant for a ship, so it does not go in silence.
        let is_like_a_ship = line.words.len() == 2
            && line.text.trim_start().starts_with(char::is_alphabetic)
            && last_line.is_some_and(|last| last.separator() == line.separator());
        if is_like_a_ship {
            let count = quoted(&line.shown());
            let notice = format!("read as a count: {count}. If it is a ship, quote its type.");
            self.notices.push((line.number, notice));
        }
        self.statements.push((line.number, statement));
    }
}
