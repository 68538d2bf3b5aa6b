//! Reads fleet files by one rule: a line has one reading or none, and one form must fit every ship
//! in the file. See `docs/fleet-file.md`.
//!
//! `line.rs` splits each line into words, and `outline.rs` takes the titles and the header off the
//! top. `ships.rs` then finds the first form in the table of `forms.rs` that fits the fields
//! (`field.rs`) of all the rest, and `draft.rs` makes a ship of each. This file checks the fleet.

mod draft;
mod drawing;
mod entry;
mod field;
mod forms;
mod header;
mod line;
mod message;
mod outline;
mod refusal;
mod remarks;
mod ships;

use draft::{Draft, Grid};
pub use entry::{Entry, entries_on, fleet_in, placed_ships, write};
use forms::Column;
use header::{LATEST_HEADER, parse_header};
use line::{Line, SEPARATORS};
pub use message::{Cause, Notice, Numbered};
use remarks::Statement;
use ships::Ships;

use crate::game::{
    Board, Error, LayoutError, MAX_SHIPS, MAX_SIZE, Rules, ShipType, check_size, free_symbol,
    next_type, sizes,
};

const MAX_LINE_BYTES: usize = 4096;
const LONGEST_HEADER: usize = 200;
/// Past any of these, comments aside, a file is refused unread, so that junk is refused quickly.
const MAX_LINES: usize = 250;
const MAX_WORDS: usize = 5000;
const MAX_BYTES: usize = 32 << 10;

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
    let mut lines = lines_of(bytes).map_err(|problem| vec![problem])?;
    let drawing_start = drawing::first_row(&lines);
    if drawing_start.is_none() {
        lines.retain(|line| !line.is_ruled());
    }
    read_lines(&lines, drawing_start, rules, purpose).map_err(|problems| {
        match refusal::ship_on_several_lines(&lines) {
            Some(line) => vec![(line, Cause::SeveralLines)],
            None => problems,
        }
    })
}

/// Reads a ship that has been typed on one line, with commas. `fleet` has the ships before it. The
/// result is `None` if the line has none of a fleet file's forms, and so is no ship at all.
pub fn read_typed_ship(
    text: &str,
    rules: Rules,
    fleet: &[ShipType],
) -> Option<Result<Entry, Cause>> {
    let line = Line::new(1, text).ok()?;
    let separator = line.separator();
    if separator != Some(',')
        || forms::table().iter().all(|form| form.fill(&line, separator).is_err())
    {
        return None;
    }
    let grid = Grid { size: rules.size(), first: 1, lists_squares: false };
    let has_digits = line.has_digits();
    let Draft { mut name, size, symbol, bow, direction } =
        match ships::read_ships(&[line], None, grid) {
            Ok(ships) => ships.drafts.into_iter().next()?.1,
            Err(problems) if has_digits => return Some(Err(problems.into_iter().next()?.1)),
            // `Smith, J` has the form of a type and a symbol, but nobody means that.
            Err(_) => return None,
        };
    if name.is_empty() {
        name = format!("Ship {}", fleet.len() + 1);
    }
    let mut kind = next_type(fleet, &name, size);
    kind.symbol = symbol.unwrap_or(kind.symbol);
    Some(Ok(Entry { kind, bow, direction }))
}

/// The lines that hold more than a comment.
fn lines_of(bytes: &[u8]) -> Result<Vec<Line>, Numbered<Cause>> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let earlier = bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n');
        (1 + earlier.count(), Cause::NotUtf8)
    })?;
    // UTF-16 can pass for UTF-8 that is full of zeros, and rich text is ASCII.
    if text.contains('\0') {
        return Err((1, Cause::NotUtf8));
    }
    if text.starts_with("{\\rtf") {
        return Err((1, Cause::RichText));
    }
    // A final Ctrl-Z is how DOS ends the last line.
    let text = text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n");

    let mut lines = Vec::new();
    let mut words_read = 0;
    let mut bytes_read = 0;
    let mut has_row_labels = false;
    for (number, text) in (1..).zip(text.lines()) {
        // Files that have been joined have a byte-order mark on a later line too.
        let text = text.trim_start_matches('\u{feff}');
        if text.len() > MAX_LINE_BYTES && !text.trim_start().starts_with('#') {
            return Err((number, Cause::LongLine));
        }
        if text.trim_matches(SEPARATORS).is_empty() {
            continue;
        }
        let line = line_of(number, text, has_row_labels).map_err(|cause| (number, cause))?;
        // Excel may begin a file with `sep=;`.
        if line.words.is_empty() || line.text.starts_with("sep=") {
            continue;
        }
        words_read += line.words.len();
        bytes_read += line.text.len();
        if lines.len() == MAX_LINES || words_read > MAX_WORDS || bytes_read > MAX_BYTES {
            return Err((number, Cause::LongFile));
        }
        if lines.len() < LATEST_HEADER
            && let Some(Ok(header)) = parse_header(&line)
        {
            has_row_labels = matches!(header.columns[0], Column::Type | Column::Notes);
        }
        lines.push(line);
    }
    Ok(lines)
}

/// A line that begins with `#` is a comment, except where that is the label or the number of a row.
fn line_of(number: usize, text: &str, has_row_labels: bool) -> Result<Line, Cause> {
    let after_hash = text.strip_prefix('#').unwrap_or_default();
    if has_row_labels && after_hash.starts_with(|c: char| c.is_ascii_digit()) {
        return Line::with_leading_hash(number, text);
    }
    if after_hash.starts_with(SEPARATORS)
        && number <= MAX_LINES
        && text.len() <= LONGEST_HEADER
        && let Ok(line) = Line::with_leading_hash(number, text)
        && let Some(Ok(_)) = parse_header(&line)
    {
        return Ok(line);
    }
    Line::new(number, text)
}

fn read_lines(
    lines: &[Line],
    drawing_start: Option<usize>,
    rules: Rules,
    purpose: Purpose,
) -> Result<FleetFile, Vec<Numbered<Cause>>> {
    let grid_size = if purpose == Purpose::Layout { rules.size() } else { MAX_SIZE };
    let mut file = outline::outline(lines, drawing_start, grid_size).map_err(|it| vec![it])?;
    let ships = if drawing_start.is_some() {
        let (side, drafts) = drawing::read_drawing(file.body).map_err(|problem| vec![problem])?;
        // A bare number above a drawing may as well be its size.
        file.statements.retain(|(_, statement)| *statement != Statement::Ships(side));
        file.statements.push((file.body[0].number, Statement::Grid(vec![side])));
        Ok(Ships { drafts, form: "none, as it is a drawing".to_string(), notices: Vec::new() })
    } else {
        ships::read_ships(file.body, file.header, file.grid)
    };
    // On the wrong grid, any other complaint would only mislead.
    for (line, statement) in &file.statements {
        statement.check_grid(rules.size()).map_err(|cause| vec![(*line, cause)])?;
    }
    let ships = ships?;

    let mut problems = Vec::new();
    let entries = entries(ships.drafts, rules, purpose, &mut problems);
    for (line, statement) in &file.statements {
        if !entries.is_empty()
            && let Err(cause) = statement.check_fleet(&sizes(&fleet_in(&entries)))
        {
            problems.push((*line, cause));
        }
    }
    if !problems.is_empty() {
        problems.sort_by_key(|(line, _)| *line);
        return Err(problems);
    }
    file.notices.extend(ships.notices);
    Ok(FleetFile { entries, columns: ships.form, notices: file.notices })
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
        } else if purpose == Purpose::Layout
            && let Some(position) = entry.position()
            && let Err(error) = board.add(&entry.kind, position)
        {
            problems.push((line, Cause::Layout(LayoutError::misfit(&entry.kind, position, error))));
        }
        entries.push(entry);
    }
    entries
}
