//! Recognises a header by its words, and reads the rows under it.

use super::draft::{Column, Draft, Setting};
use super::remarks::{is_in, words_of};
use super::shapes::first_fit;
use super::split::{Field, Line};
use crate::support::{quoted, whole_number};

/// In order of precedence, so that `ship size` is a size and `start row` a row.
const WORDS: [(Column, &str); 9] = [
    (
        Column::Ignored,
        "id index note notes comment comments remarks description colour color owner",
    ),
    (Column::Symbol, "symbol sym marker char character code"),
    (Column::Size, "size length len"),
    (Column::X, "x column col"),
    (Column::Y, "y row"),
    (
        Column::Direction,
        "direction dir orientation heading facing bearing horizontal horiz vertical vert",
    ),
    (Column::Stern, "stern end ending finish"),
    (
        Column::Square,
        "bow start starting location loc position pos square cell coordinate coordinates coord",
    ),
    (Column::Name, "ship ships type name boat vessel kind class"),
];

/// Words that may stand in a label and add nothing.
const FILLERS: &str = "board grid of or the in squares cells letter number";

const LONGEST_LABEL: usize = 60;

#[derive(Clone)]
pub struct Header {
    pub columns: Vec<Column>,
    /// `None` if only spaces divide it.
    pub separator: Option<char>,
}

impl Header {
    /// `None` if the line is no header; otherwise its columns, or what is wrong with it.
    pub fn parse(line: &Line) -> Option<Result<Header, String>> {
        let separator = line.separator();
        let columns = match separator {
            _ if line.has_digits() => None,
            Some(_) => from_cells(&line.fields()),
            None => from_words(line).map(Ok),
        };
        Some(columns?.map(|columns| Header { columns, separator }))
    }

    pub fn read(&self, line: &Line, setting: Setting) -> Result<Draft, String> {
        // A row may stop short of the last columns.
        let starts = (2..=self.columns.len()).rev().map(|count| &self.columns[..count]);
        let named = |shape: &[Column]| shape.contains(&Column::Name);
        let shapes: Vec<_> = starts.filter(|shape| named(shape) == named(&self.columns)).collect();
        let ship =
            first_fit(line, &shapes, |shape, fields| Draft::read_all(shape, fields, setting))?;
        // A usual size is no excuse for a row that has nothing but a name.
        if line.has_digits() || !self.columns.contains(&Column::Size) || ship.symbol.is_some() {
            Ok(ship)
        } else {
            Err(format!("{} has no size", quoted(&ship.name)))
        }
    }

    /// True if reading the line without this header could not swap or lose a position.
    pub fn only_labels(&self, line: &Line) -> bool {
        let at = |wanted| self.columns.iter().position(|&column| column == wanted);
        let has_position = [Column::X, Column::Y, Column::Square].map(at) != [None; 3];
        !has_position
            || (at(Column::X) <= at(Column::Y) && line.fields().len() > self.columns.len())
    }

    /// Whether a `#` in cell number `cell`, with `rest` after it, is text and not a comment.
    pub fn keeps_hash(&self, cell: usize, starts_cell: bool, rest: &str) -> bool {
        let is_text = matches!(self.columns.get(cell), Some(Column::Name | Column::Ignored));
        is_text
            && match (cell + 1 == self.columns.len(), starts_cell) {
                // At the end of the row it is a comment, unless it is just the `#1` of a name.
                (true, _) => whole_number(rest.trim_end()).is_some(),
                (_, true) if cell == 0 => rest.starts_with(|c: char| c.is_ascii_digit()),
                (_, true) => !rest.starts_with(' '),
                (_, false) => true,
            }
    }
}

/// True for a label such as `Qty`. To skip such a column would change the fleet.
pub fn is_quantity(label: &str) -> bool {
    let quantities = "count counts qty quantity amount number num copies many";
    words_of(label).iter().any(|word| is_in(quantities, word))
}

fn from_cells(cells: &[Field]) -> Option<Result<Vec<Column>, String>> {
    let known: Vec<Column> = cells.iter().filter_map(|cell| column_of(&cell.text)).collect();
    let is_header = names_a_fleet(&known);
    let mut columns = Vec::new();
    for cell in cells {
        let label = quoted(&cell.text);
        let cause = match column_of(&cell.text) {
            None if is_quantity(&cell.text) => format!(
                "the header's column {label} is not read: write one line for each ship, with its size"
            ),
            None => format!(
                "the header has an unknown column {label}: call it Name, Size, Bow, X, Y or \
                 Direction, or Notes if it says nothing about the fleet"
            ),
            Some(column) if repeats(column, &columns) => {
                format!("the header's column {label} says the same as an earlier one")
            }
            Some(column) => {
                columns.push(column);
                continue;
            }
        };
        let has_unknown = known.len() < cells.len() && known.contains(&Column::Name);
        return (is_header || has_unknown).then_some(Err(cause));
    }
    is_header.then_some(Ok(columns))
}

/// With only spaces to go by, a word that repeats a column is part of a longer label.
fn from_words(line: &Line) -> Option<Vec<Column>> {
    let mut columns = Vec::new();
    for word in line.words.iter().filter(|word| !is_in(FILLERS, &word.text)) {
        let column = column_of(&word.text)?;
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    if columns.contains(&Column::X) {
        columns.retain(|&column| column != Column::Square);
    }
    names_a_fleet(&columns).then_some(columns)
}

/// Two things that a ship needs. A `Row boat` has a row and a boat, and is still no header.
fn names_a_fleet(columns: &[Column]) -> bool {
    let has = |column| columns.contains(&column);
    let has_bow = has(Column::Square) || (has(Column::X) && has(Column::Y));
    let has_length = has(Column::Size) || has(Column::Stern);
    match has(Column::Name) {
        true => has_bow || has_length || has(Column::Symbol) || has(Column::Direction),
        false => has_bow && has_length,
    }
}

fn repeats(column: Column, earlier: &[Column]) -> bool {
    earlier.iter().any(|&other| match (column, other) {
        (Column::Ignored, _) => false,
        (Column::Square, Column::X | Column::Y) | (Column::X | Column::Y, Column::Square) => true,
        _ => column == other,
    })
}

/// The meaning of a label such as `Ship Size`, `x_location`, `shipType` or `STARTCELL`.
fn column_of(label: &str) -> Option<Column> {
    let mut words = Vec::new();
    for run in words_of(Some(label).filter(|label| label.len() <= LONGEST_LABEL)?) {
        words.extend(known_words(&run)?);
    }
    let found = WORDS.iter().find(|(_, list)| words.iter().any(|word| is_in(list, word)));
    found.map(|&(column, _)| column).or(words.is_empty().then_some(Column::Ignored))
}

/// Splits a run of letters into up to four known words, the longest first.
fn known_words(mut run: &str) -> Option<Vec<&'static str>> {
    let mut words = Vec::new();
    while !run.is_empty() && words.len() < 4 {
        let known =
            WORDS.iter().map(|(_, list)| *list).chain([FILLERS]).flat_map(str::split_whitespace);
        let word = known.filter(|word| run.starts_with(word)).max_by_key(|word| word.len())?;
        run = &run[word.len()..];
        words.push(word);
    }
    run.is_empty().then_some(words)
}
