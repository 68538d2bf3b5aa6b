//! Reads fleet files by one rule: a file has one form, and the reader says which.
//! See `docs/fleet-file.md`.
//!
//! This file sorts the lines into ships and the rest, and checks the fleet as a whole. A ship's line
//! goes through `line.rs`, `form.rs`, `reading.rs` and `choose.rs`, in that order.

mod choose;
mod decode;
mod drawing;
mod form;
mod header;
mod line;
mod message;
mod reading;
mod remarks;

use choose::{Row, Ships};
use form::Column;
use header::{is_quantity, parse_header};
use line::{Cells, Line};
pub use message::{Cause, Notice, Numbered};
use reading::{Draft, Grid};
use remarks::{Statement, is_label_word, is_title, words_of};

use crate::game::{
    Board, Coord, Direction, Error, LayoutError, MAX_SHIPS, MAX_SIZE, Position, Rules, Ship,
    ShipType, check_size, column_letter, free_symbol, sizes,
};

const MAX_LINE_BYTES: usize = 4096;
/// Past either of these, comments aside, a file is refused unread, so that junk is refused quickly.
const MAX_LINES: usize = 250;
const MAX_FIELDS: usize = 30_000;

/// A file that has been read.
#[derive(Debug)]
pub struct FleetFile {
    pub entries: Vec<Entry>,
    /// The columns that it was taken to have.
    pub columns: String,
    pub notices: Vec<Numbered<Notice>>,
}

/// What a file is read for. Positions have to be legal only if they will be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Layout,
    TypesOnly,
}

/// The fleet, or each bad line's number and what is wrong with it.
pub fn read(
    bytes: &[u8],
    rules: Rules,
    purpose: Purpose,
) -> Result<FleetFile, Vec<Numbered<Cause>>> {
    let size = if purpose == Purpose::Layout { rules.size() } else { MAX_SIZE };
    let mut file = Outline::new(&decode::decode(bytes), size).map_err(|problem| vec![problem])?;
    let Ships { drafts, mut notices, mut problems, columns } = file.ships();
    // On the wrong grid, any other complaint would only mislead.
    for (line, statement) in &file.statements {
        statement.check_grid(rules.size()).map_err(|cause| vec![(*line, cause)])?;
    }
    let all_read = problems.is_empty();
    let entries = entries(drafts, rules, purpose, &mut problems);
    for (line, statement) in file.statements.iter().filter(|_| all_read) {
        let cause = statement.check_fleet(&sizes(&fleet_in(&entries))).err();
        problems.extend(cause.map(|cause| (*line, cause)));
    }
    problems.sort_by_key(|(line, _)| *line);
    notices.sort_by_key(|(line, _)| *line);
    let columns = if columns.is_empty() {
        "none, as it is a drawing".into()
    } else {
        choose::names(&columns)
    };
    if problems.is_empty() { Ok(FleetFile { entries, columns, notices }) } else { Err(problems) }
}

/// A file's lines, sorted into those that say something about the fleet and those that may be ships.
struct Outline {
    statements: Vec<Numbered<Statement>>,
    /// The lines above the first header, if there is one.
    above_header: Vec<Row>,
    rows: Vec<Row>,
    grid: Grid,
}

impl Outline {
    fn new(text: &str, size: usize) -> Result<Outline, Numbered<Cause>> {
        let grid = Grid { size, first: 1, lone_squares: false };
        let mut file =
            Outline { statements: Vec::new(), above_header: Vec::new(), rows: Vec::new(), grid };
        let mut header = None;
        let mut cells = Cells::default();
        let mut lines = 0;
        let mut fields = 0;
        for (number, text) in (1..).zip(text.lines()) {
            if text.len() > MAX_LINE_BYTES && !text.trim_start().starts_with('#') {
                return Err((number, Cause::LongLine));
            }
            let line = Line::new(number, text, &cells);
            if line.fields.is_empty() {
                continue;
            }
            lines += 1;
            fields += line.fields.len();
            let rows = &file.rows;
            let at_the_top = header.is_none()
                && rows.last().is_none_or(|row| rows.len() == 1 && is_title(&row.line));
            if lines > MAX_LINES || fields > MAX_FIELDS {
                return Err((number, Cause::LongFile));
            } else if words_of(line.text()) == ["from", "0"] && rows.is_empty() {
                file.grid.first = 0;
            } else if let Some(statement) = Statement::parse(&line, at_the_top) {
                file.statements.push((number, statement));
            } else if let Some(Ok(form)) = parse_header(&line) {
                let is_text = form
                    .columns
                    .iter()
                    .map(|column| matches!(column, Column::Type | Column::Notes));
                cells = Cells { separator: line.separator, is_text: is_text.collect() };
                if header.replace(form).is_none() {
                    file.above_header = std::mem::take(&mut file.rows);
                }
            } else {
                file.rows.push(Row { line, header: header.clone() });
            }
        }
        Ok(file)
    }

    fn ships(&mut self) -> Ships {
        let is_headed = self.rows.iter().any(|row| row.header.is_some());
        let titles = self.rows.iter().take_while(|row| !is_headed && is_title(&row.line)).count();
        let mut titles: Vec<Row> = self.rows.drain(..titles).collect();
        let lines: Vec<&Line> = self.rows.iter().map(|row| &row.line).collect();
        let mut ships = Ships::default();
        if !is_headed && drawing::is_drawing(&lines) {
            match drawing::read_drawing(&lines) {
                Ok((side, drafts)) => {
                    // A bare number above a drawing may as well be its size.
                    self.statements
                        .retain(|(_, one)| !matches!(one, Statement::Ships(n) if *n == side));
                    self.statements.push((lines[0].number, Statement::Grid(vec![side])));
                    ships.drafts = drafts;
                }
                Err(problem) => ships.problems.push(problem),
            }
        } else {
            self.rows.retain(|row| !row.line.is_ruled());
            titles.extend(self.has_foreign_header().then(|| self.rows.remove(0)));
            ships = choose::ships(&self.rows, self.grid);
            // A header with a mistake in it explains every other complaint.
            if let Some(problem) = self
                .rows
                .iter()
                .find_map(|Row { line, .. }| Some((line.number, parse_header(line)?.err()?)))
            {
                ships.problems = vec![problem];
            }
            // Of two bare numbers at the top, the first is the grid.
            if let [(_, first), (_, Statement::Ships(count)), ..] = &mut self.statements[..]
                && let Statement::Ships(side) = *first
                && side != *count
            {
                *first = Statement::Grid(vec![side]);
            }
        }
        for row in std::mem::take(&mut self.above_header) {
            if self.looks_like_a_ship(&row) {
                ships.problems.push((row.line.number, Cause::AboveHeader))
            } else {
                titles.push(row)
            }
        }
        let skip = |row: &Row| (row.line.number, Notice::Title(row.line.text().to_string()));
        ships.notices.extend(titles.iter().map(skip));
        ships
    }

    /// True if the first row has a label for each field of the others, in words that we do not know,
    /// and they are clear without it: each is a placed ship, and none has a number for X, which a
    /// label might have made Y.
    fn has_foreign_header(&self) -> bool {
        let Some((Row { line, header: None }, rest)) = self.rows.split_first() else {
            return false;
        };
        let is_label = |field: &line::Field| field.direction.is_none() && !is_quantity(&field.text);
        let has_letter = |row: &Row| {
            row.line.fields.iter().any(|field| !field.squares.is_empty())
                || row
                    .line
                    .fields
                    .windows(2)
                    .any(|pair| pair[0].letter.is_some() && pair[1].number.is_some())
        };
        let are_placed = |ships: Ships| {
            ships.problems.is_empty() && ships.drafts.iter().all(|(_, ship)| ship.bow.is_some())
        };
        !line.has_digits()
            && line.fields.iter().all(is_label)
            && line.cells().count() > 1
            && rest.iter().map(|row| row.line.cells().count()).max() == Some(line.cells().count())
            && rest.iter().all(has_letter)
            && are_placed(choose::ships(rest, self.grid))
    }

    /// A line above the header is a title, unless it could be a ship that fits on the grid. A line
    /// such as `CS 101` could not, and one such as `Week 3 fleet 2` has a title's words.
    fn looks_like_a_ship(&self, row: &Row) -> bool {
        let ships = choose::ships(std::slice::from_ref(row), Grid { size: MAX_SIZE, ..self.grid });
        let has_label = words_of(row.line.text()).iter().any(|word| is_label_word(word));
        let is_a_row = row.line.separator.is_some()
            && self.rows.iter().any(|other| other.line.separator == row.line.separator);
        ships.drafts.iter().any(|(_, ship)| {
            ship.size <= self.grid.size && (is_a_row || ship.bow.is_some() || !has_label)
        })
    }
}

/// Gives each ship a name and a symbol if it has none, and checks that it fits.
fn entries(
    drafts: Vec<Numbered<Draft>>,
    rules: Rules,
    purpose: Purpose,
    problems: &mut Vec<Numbered<Cause>>,
) -> Vec<Entry> {
    let mut taken: Vec<char> = drafts.iter().filter_map(|(_, draft)| draft.symbol).collect();
    let mut entries = Vec::new();
    let mut board = Board::new(rules);
    let mut unnamed = 0;
    for (line, Draft { mut name, size, symbol, bow, direction }) in drafts {
        if entries.len() == MAX_SHIPS {
            problems.push((line, Cause::Rules(Error::TooManyShips)));
            break;
        }
        let symbol = symbol.unwrap_or_else(|| free_symbol(&name, &taken));
        taken.push(symbol);
        if name.is_empty() {
            unnamed += 1;
            name = format!("Ship {unnamed}");
        }
        let entry = Entry { kind: ShipType { name, size, symbol }, bow, direction };
        if let Err(error) = check_size(size, rules) {
            problems.push((line, Cause::TooLong(entry.kind.name.clone(), error)));
        } else if let Some(position) = entry.position().filter(|_| purpose == Purpose::Layout)
            && let Err(error) = board.add(&entry.kind, position)
        {
            problems.push((line, Cause::Layout(LayoutError::misfit(&entry.kind, position, error))));
        }
        entries.push(entry);
    }
    entries
}

/// One ship of a fleet, with as much of its position as is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: ShipType,
    pub bow: Option<Coord>,
    pub direction: Option<Direction>,
}

impl Entry {
    pub fn unplaced(kind: &ShipType) -> Entry {
        Entry { kind: kind.clone(), bow: None, direction: None }
    }

    /// The whole position, if nothing is left to ask.
    pub fn position(&self) -> Option<Position> {
        let direction = self.direction.or((self.kind.size == 1).then_some(Direction::East))?;
        Some(Position { bow: self.bow?, direction })
    }
}

/// The types of the ships, without their positions.
pub fn fleet_in(entries: &[Entry]) -> Vec<ShipType> {
    entries.iter().map(|entry| entry.kind.clone()).collect()
}

/// The ships on a board, each with its whole position.
pub fn entries_on(board: &Board) -> Vec<Entry> {
    let entry = |ship: &Ship| Entry {
        kind: ship.kind(),
        bow: Some(ship.position().bow),
        direction: (ship.ship_size > 1).then_some(ship.direction),
    };
    board.ships().map(entry).collect()
}

/// A board with those ships that have a whole position. They must not clash.
pub fn placed_ships(entries: &[Entry], rules: Rules) -> Result<Board, LayoutError> {
    let placed = entries.iter().filter_map(|entry| Some((entry.kind.clone(), entry.position()?)));
    let (fleet, layout): (Vec<ShipType>, Vec<Position>) = placed.unzip();
    Board::with_layout(rules, &fleet, &layout)
}

/// A file that reads back as exactly these ships, whatever they are called.
pub fn write(entries: &[Entry]) -> String {
    let mut text = "# type, size, X, Y, direction, symbol\n".to_string();
    for Entry { kind: ShipType { name, size, symbol }, bow, direction } in entries {
        let name = name.replace('"', "\"\"");
        let bow = bow.map_or(", ".into(), |bow| format!("{}, {}", column_letter(bow.x), bow.y + 1));
        let direction = direction.map(|direction| direction.to_string()).unwrap_or_default();
        text += &format!("\"{name}\", {size}, {bow}, {direction}, {symbol}\n");
    }
    text
}
