//! Recognises a header by its words, and makes a form of it.

use super::form::Column::*;
use super::form::{Column, Form};
use super::line::{Line, is_in};
use super::message::Cause;
use super::remarks::words_of;

/// In order of precedence, so that `ship size` is a size and `start row` a row.
const WORDS: [(Column, &str); 9] = [
    (Notes, "id index note notes comment comments remarks description colour color owner"),
    (Symbol, "symbol sym marker char character code"),
    (Size, "size length len"),
    (X, "x column col"),
    (Y, "y row"),
    (Direction, "direction dir orientation heading facing bearing horizontal horiz vertical vert"),
    (Stern, "stern end ending finish"),
    (
        Squares,
        "bow start starting location loc position pos square cell coordinate coordinates coord",
    ),
    (Type, "ship ships type name boat vessel kind class"),
];

/// The labels for the two ends of a ship. No other label has a digit.
const ENDS: [(Column, &str); 4] =
    [(X, "x1 col1"), (Y, "y1 row1"), (SternX, "x2 col2"), (SternY, "y2 row2")];

/// Words that may stand in a label and add nothing.
const FILLERS: &str = "board grid of or the in squares cells letter number";

const LONGEST_LABEL: usize = 60;

/// `None` if the line is no header. Otherwise its form, or what is wrong with it.
pub fn parse_header(line: &Line) -> Option<Result<Form, Cause>> {
    let labels: Vec<String> = line.cells().map(|cell| line.join(cell)).collect();
    let has_ends = ENDS.iter().all(|(_, list)| labels.iter().any(|label| is_in(list, label)));
    if line.has_digits() && !has_ends {
        return None;
    }
    let columns = match line.separator {
        Some(_) => from_cells(&labels)?,
        None => Ok(from_words(&labels)?),
    };
    let lettered_rows = line.text().to_lowercase().contains("row");
    Some(columns.map(|columns| Form { columns, rank: 0, lettered_rows }))
}

/// True for a label such as `Qty`. To skip such a column would change the fleet.
pub fn is_quantity(label: &str) -> bool {
    let quantities = "count counts qty quantity amount number num copies many";
    words_of(label).iter().any(|word| is_in(quantities, word))
}

fn from_cells(labels: &[String]) -> Option<Result<Vec<Column>, Cause>> {
    let known: Vec<Column> = labels.iter().filter_map(|label| column_of(label)).collect();
    // A line with a word for the type and some unknown word is a header that needs mending.
    let needs_mending = known.len() < labels.len() && known.contains(&Type);
    if !names_a_fleet(&known) && !needs_mending {
        return None;
    }
    let mut columns = Vec::new();
    for label in labels {
        match column_of(label) {
            None if is_quantity(label) => return Some(Err(Cause::Quantity)),
            None => return Some(Err(Cause::UnknownColumn(label.clone()))),
            Some(column) if repeats(column, &columns) => {
                return Some(Err(Cause::RepeatedColumn(label.clone())));
            }
            Some(column) => columns.push(column),
        }
    }
    Some(Ok(columns))
}

/// With only spaces to go by, a word that repeats a column is part of a longer label.
fn from_words(words: &[String]) -> Option<Vec<Column>> {
    let mut columns = Vec::new();
    for word in words.iter().filter(|word| !is_in(FILLERS, word)) {
        let column = column_of(word)?;
        if column == Notes || !columns.contains(&column) {
            columns.push(column);
        }
    }
    if columns.contains(&X) {
        columns.retain(|&column| column != Squares);
    }
    names_a_fleet(&columns).then_some(columns)
}

/// A header names two things that a ship needs. `Row boat` has a row and a boat, and is no header.
fn names_a_fleet(columns: &[Column]) -> bool {
    let has = |column| columns.contains(&column);
    let has_bow = has(Squares) || (has(X) && has(Y));
    let has_length = has(Size) || has(Stern) || has(SternX);
    if has(Type) {
        has_bow || has_length || has(Symbol) || has(Direction)
    } else {
        has_bow && has_length
    }
}

fn repeats(column: Column, earlier: &[Column]) -> bool {
    earlier.iter().any(|&other| match (column, other) {
        (Notes, _) => false,
        (Squares, X | Y) | (X | Y, Squares) => true,
        _ => column == other,
    })
}

/// The meaning of a label such as `Ship Size`, `x_location`, `shipType` or `STARTCELL`.
fn column_of(label: &str) -> Option<Column> {
    if let Some(&(column, _)) = ENDS.iter().find(|(_, list)| is_in(list, label)) {
        return Some(column);
    }
    let mut words = Vec::new();
    for run in words_of(Some(label).filter(|label| label.len() <= LONGEST_LABEL)?) {
        words.extend(known_words(&run)?);
    }
    let found = WORDS.iter().find(|(_, list)| words.iter().any(|word| is_in(list, word)));
    found.map(|&(column, _)| column).or(words.is_empty().then_some(Notes))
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
