//! Recognises a header by its words, and makes a form of it.

use super::field::is_in;
use super::forms::Column::*;
use super::forms::{Column, Form};
use super::line::Line;
use super::refusal::QUANTITY;
use super::remarks::words_of;
use crate::support::{plural, quoted};

/// In order of precedence, so that `ship size` is a size and `start row` a row.
const WORDS: [(Column, &str); 9] = [
    (Notes, "id index note notes comment comments remarks description colour color owner hit next"),
    (Symbol, "symbol sym marker char character code"),
    (Size, "size length len"),
    (X, "x column col"),
    (Y, "y row"),
    (
        Direction,
        "direction dir orientation heading facing bearing horizontal horiz hor vertical vert ver",
    ),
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

const LABELS: &str = "\
The labels are type, size, X, Y, direction, symbol, bow, stern, position, row,
column, x1 y1 x2 y2 for the two ends, and notes for a column to skip.";

/// A header is looked for only in this many lines at the top.
pub const LATEST_HEADER: usize = 20;

const LONGEST_LABEL: usize = 60;
const MOST_LABELS: usize = 30;
const MOST_WORDS_IN_A_RUN: usize = 4;

/// `None` if the line is no header. Otherwise its form, or what is wrong with it.
pub fn parse_header(line: &Line) -> Option<Result<Form, String>> {
    let separator = line.separator();
    let mut cells = line.cells(separator);
    if separator == Some('\t') {
        // Several tabs between two labels only line things up.
        let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
        let labels = cells.split_off(margin);
        cells.extend(labels.into_iter().filter(|cell| !cell.is_empty()));
    }
    let labels: Vec<String> = cells.iter().map(|cell| line.join(cell)).collect();
    let has_ends = ENDS.iter().all(|(_, list)| labels.iter().any(|label| is_in(list, label)));
    if (line.has_digits() && !has_ends) || labels.len() > MOST_LABELS {
        return None;
    }
    let columns = if labels == ["Afloat", "You", "Foe"] {
        // This is the panel that stands beside our own grids.
        Ok(vec![Symbol, Type, Size, Notes, Notes])
    } else if separator.is_some() {
        from_cells(&labels)?
    } else {
        Ok(from_words(&labels)?)
    };
    Some(columns.map(|columns| form_of(columns, line)))
}

fn form_of(mut columns: Vec<Column>, line: &Line) -> Form {
    // Beside a stern, a position is just the bow.
    if columns.contains(&Stern)
        && let Some(position) = columns.iter_mut().find(|column| **column == Squares)
    {
        *position = Bow;
    }
    let labels = columns.len();
    // The assignment's own table has no column for a position, and people add theirs after it.
    if columns.iter().all(|column| [Type, Size, Symbol].contains(column)) {
        columns.extend([Squares, Direction]);
    }
    let has_lettered_rows = line.text.to_lowercase().contains("row");
    Form {
        columns,
        required: 0,
        is_header: true,
        labels,
        has_lettered_rows,
        separator: line.separator(),
    }
}

/// True for a label such as `Qty`. To skip such a column would change the fleet.
fn is_quantity(label: &str) -> bool {
    let quantities = "count counts qty quantity amount number num copies many";
    words_of(label).iter().any(|word| is_in(quantities, word))
}

fn from_cells(labels: &[String]) -> Option<Result<Vec<Column>, String>> {
    let mut columns = Vec::new();
    let mut unknown = Vec::new();
    for label in labels {
        match column_of(label) {
            Some(column) => columns.push(column),
            None => unknown.push(label.clone()),
        }
    }
    if unknown.is_empty() {
        if !names_a_fleet(&columns) {
            let has_bow = columns.contains(&X) && columns.contains(&Y);
            return has_bow.then(|| Err("as a header, it has no column for the size".into()));
        }
        if columns[1..].contains(&RowNumber) {
            return Some(Err(format!("the column \"#\" is unclear, as {QUANTITY}")));
        }
        let repeated = (0..columns.len()).find(|&index| repeats(columns[index], &columns[..index]));
        return Some(match repeated {
            Some(index) => Err(format!("the column {} repeats another", quoted(&labels[index]))),
            None => Ok(columns),
        });
    }
    // A line of words is a header that needs mending if we know one of them, or if there are many.
    let is_word = |label: &&String| label.chars().count() > 2;
    let words: Vec<&String> = labels.iter().filter(is_word).collect();
    if words.len() < 4 && !words.iter().any(|word| column_of(word).is_some()) {
        return None;
    }
    if unknown.iter().any(|label| is_quantity(label)) {
        return Some(Err(QUANTITY.into()));
    }
    let named: Vec<String> = unknown.iter().take(8).map(|label| quoted(label)).collect();
    let count = plural(unknown.len(), "unknown column");
    Some(Err(format!("as a header, it has {count}: {}.\n{LABELS}", named.join(", "))))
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
    if names_a_fleet(&columns) { Some(columns) } else { None }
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
    if label.len() > LONGEST_LABEL {
        return None;
    }
    let mut words = Vec::new();
    for run in words_of(label) {
        words.extend(known_words(&run, MOST_WORDS_IN_A_RUN)?);
    }
    if words.is_empty() {
        return Some(if label.is_empty() { Notes } else { RowNumber });
    }
    let found = WORDS.iter().find(|(_, list)| words.iter().any(|word| is_in(list, word)));
    found.map(|&(column, _)| column)
}

/// Splits a run of letters such as `shipsize` into known words, if `most` of them will do.
fn known_words(run: &str, most: usize) -> Option<Vec<&'static str>> {
    if run.is_empty() {
        return Some(Vec::new());
    }
    let lists = WORDS.iter().map(|(_, list)| *list).chain([FILLERS]);
    for word in lists.flat_map(str::split_whitespace) {
        if most > 0
            && let Some(rest) = run.strip_prefix(word)
            && let Some(mut words) = known_words(rest, most - 1)
        {
            words.push(word);
            return Some(words);
        }
    }
    None
}
