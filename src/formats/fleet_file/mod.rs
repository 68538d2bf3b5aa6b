//! Reads fleet files. We tolerate spelling, never meaning: one form must fit every ship in the file,
//! and a line that could as well mean something else is refused. See `docs/fleet-file.md`.
//!
//! 1. `text.rs` finds the lines, and `line.rs` splits each into words.
//! 2. `outline.rs` takes the `remarks.rs` and the `header.rs` off the top.
//! 3. `row.rs` turns each ship's words into fields, whose looks are in `field.rs`.
//! 4. `ships.rs` finds the first of the `forms.rs` that fits every row, makes a `draft.rs` of each, and
//!    looks for any `ambiguity.rs`. This file then checks the fleet.

mod ambiguity;
mod built_in;
mod draft;
mod drawing;
mod entry;
mod field;
mod forms;
mod header;
mod line;
mod outline;
mod refusal;
mod remarks;
mod row;
mod ships;
mod text;

use draft::{Draft, Grid};
pub use entry::{Entry, entries_on, fleet_in, placed_ships, write};
use line::Line;
use refusal::QUANTITY;
pub use refusal::{CORRECT_LINE, Numbered, Refusal};
use remarks::Statement;
use row::FieldRow;
use ships::Ships;

use crate::game::{
    Board, Error, LayoutError, MAX_SHIPS, MAX_SIZE, Rules, ShipType, check_size, free_symbol,
    next_type, sizes,
};

/// A file that has been read.
#[derive(Debug)]
pub struct FleetFile {
    pub entries: Vec<Entry>,
    /// The columns that it was taken to have.
    pub columns: String,
    /// What the player is told about lines that were not refused.
    pub notices: Vec<Numbered<String>>,
}

/// What a file is read for. Positions have to be legal only if they will be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Layout,
    TypesOnly,
}

pub fn read(bytes: &[u8], rules: Rules, purpose: Purpose) -> Result<FleetFile, Refusal> {
    let mut lines = text::lines_of(bytes)?;
    let drawing_start = drawing::first_row(&lines);
    if drawing_start.is_none() {
        lines.retain(|line| !line.is_ruled());
    }
    let mut file = outline::outline(&lines, drawing_start, rules.size())?;
    // A file for another grid is told that, and not that its ships are off this one.
    let is_for_another_grid = file.statements.iter().any(|(_, it)| it.check_grid(rules).is_err());
    if purpose == Purpose::TypesOnly || is_for_another_grid {
        file.grid.size = MAX_SIZE;
    }
    let ships = if drawing_start.is_some() {
        let (side, drafts) = drawing::read_drawing(file.body)?;
        // A bare number above a drawing may as well be its size.
        file.statements.retain(|(_, statement)| *statement != Statement::Ships(side));
        file.statements.push((file.body[0].number, Statement::Grid(vec![side])));
        let form = "none, as it is a drawing".to_string();
        Ships { drafts, form, example: CORRECT_LINE.to_string(), notices: Vec::new() }
    } else {
        ships::read_ships(file.body, file.header, file.grid)?
    };
    if ships.drafts.is_empty() {
        return Ok(FleetFile { entries: Vec::new(), columns: ships.form, notices: file.notices });
    }
    for (line, statement) in &file.statements {
        statement.check_grid(rules).map_err(|cause| (*line, cause))?;
    }

    let mut problems = Vec::new();
    let entries = entries(ships.drafts, rules, purpose, &mut problems);
    for (line, statement) in &file.statements {
        if let Err(cause) = statement.check_fleet(&sizes(&fleet_in(&entries))) {
            problems.push((*line, cause));
        }
    }
    if !problems.is_empty() {
        problems.sort_by_key(|(line, _)| *line);
        return Err(Refusal { problems, correct_line: Some(ships.example) });
    }
    file.notices.extend(ships.notices);
    Ok(FleetFile { entries, columns: ships.form, notices: file.notices })
}

/// Reads a ship that has been typed on one line, with commas. `fleet` has the ships before it. The
/// result is `None` if the line has none of a fleet file's forms, and so is no ship at all.
pub fn read_typed_ship(
    text: &str,
    rules: Rules,
    fleet: &[ShipType],
) -> Option<Result<Entry, String>> {
    let line = Line::new(1, text).ok().filter(|line| line.separator() == Some(','))?;
    let row = FieldRow::new(&line, Some(','));
    let has_a_form = forms::table().iter().any(|form| form.fill(&row).is_ok());
    let grid = Grid { size: rules.size(), first: 1, lists_squares: false };
    let Draft { mut name, size, symbol, bow, direction, .. } =
        match ships::read_ships(std::slice::from_ref(&line), None, grid) {
            Ok(ships) => ships.drafts.into_iter().next()?.1,
            // `Smith, J` has the form of a type and a symbol, but nobody means that.
            Err(_) if !has_a_form || !line.has_digits() => return None,
            Err(refusal) => return Some(Err(refusal.problems.into_iter().next()?.1)),
        };
    if name.is_empty() {
        name = format!("Ship {}", fleet.len() + 1);
    }
    let mut kind = next_type(fleet, &name, size);
    kind.symbol = symbol.unwrap_or(kind.symbol);
    Some(Ok(Entry { kind, bow, direction }))
}

/// Gives each ship a name and a symbol if it has none, and checks that it fits.
fn entries(
    drafts: Vec<Numbered<Draft>>,
    rules: Rules,
    purpose: Purpose,
    problems: &mut Vec<Numbered<String>>,
) -> Vec<Entry> {
    let mut taken: Vec<char> = drafts.iter().filter_map(|(_, draft)| draft.symbol).collect();
    let mut entries = Vec::new();
    let mut board = Board::new(rules);
    let mut unnamed = 0;
    for (line, Draft { mut name, size, symbol, bow, direction, may_be_several }) in drafts {
        if entries.len() == MAX_SHIPS {
            problems.push((line, Error::TooManyShips.to_string()));
            break;
        }
        let symbol = symbol.unwrap_or_else(|| free_symbol(&name, &taken));
        taken.push(symbol);
        if name.is_empty() {
            unnamed += 1;
            name = format!("Ship {unnamed}");
        }
        let entry = Entry { kind: ShipType { name, size, symbol }, bow, direction };
        if may_be_several {
            problems.push((line, QUANTITY.to_string()));
        } else if let Err(error) = check_size(size, rules) {
            problems.push((line, format!("{} is too long: {error}", entry.kind.name)));
        } else if purpose == Purpose::Layout
            && let Some(position) = entry.position()
            && let Err(error) = board.add(&entry.kind, position)
        {
            problems.push((line, LayoutError::misfit(&entry.kind, position, error).to_string()));
        }
        entries.push(entry);
    }
    entries
}
