//! Recognises a header by its words.

use super::fields::Column;
use super::split::Line;
use crate::support::quoted;

/// In order of precedence, so that `ship size` is a size and `start row` a row.
const WORDS: [(Column, &str); 8] = [
    (
        Column::Ignored,
        "id index note notes comment comments remarks description colour color owner",
    ),
    (Column::Symbol, "symbol sym marker char character code"),
    (Column::Size, "size length len"),
    (Column::X, "x column col"),
    (Column::Y, "y row"),
    (Column::Direction, "direction dir orientation heading facing bearing"),
    (
        Column::Square,
        "bow start starting location loc position pos square cell coordinate coordinates coord",
    ),
    (Column::Name, "ship ships type name boat vessel kind class"),
];

/// Words that may stand in a label and add nothing.
const FILLERS: &str = "board grid of the in squares cells letter number";

/// `None` if the line is no header; otherwise its columns, or what is wrong with it.
pub fn parse_header(line: &Line) -> Option<Result<Vec<Column>, String>> {
    if line.words.iter().any(|word| word.text.contains(|c: char| c.is_ascii_digit())) {
        return None;
    }
    match line.separator() {
        Some(separator) => from_cells(line, separator),
        None => from_words(line).map(Ok),
    }
}

fn from_cells(line: &Line, separator: char) -> Option<Result<Vec<Column>, String>> {
    let cells = line.cells(separator);
    let known: Vec<Column> = cells.iter().filter_map(|cell| column_of(&cell.text)).collect();
    if !names_a_fleet(&known) {
        return None;
    }
    let mut columns = Vec::new();
    for cell in &cells {
        let label = quoted(&cell.text);
        match column_of(&cell.text) {
            None => {
                return Some(Err(format!(
                    "the header has an unknown column {label}: remove it, or call it Notes"
                )));
            }
            Some(column) if repeats(column, &columns) => {
                return Some(Err(format!(
                    "the header's column {label} says the same as an earlier one"
                )));
            }
            Some(column) => columns.push(column),
        }
    }
    Some(Ok(columns))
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

fn names_a_fleet(columns: &[Column]) -> bool {
    columns.contains(&Column::Name)
        && columns.iter().any(|column| ![Column::Name, Column::Ignored].contains(column))
}

fn repeats(column: Column, earlier: &[Column]) -> bool {
    earlier.iter().any(|&other| match (column, other) {
        (Column::Ignored, _) => false,
        (Column::Square, Column::X | Column::Y) | (Column::X | Column::Y, Column::Square) => true,
        _ => column == other,
    })
}

/// The meaning of a label such as `Ship Size`, `x_location` or `shipType`.
fn column_of(label: &str) -> Option<Column> {
    let words = split_label(label);
    if words.is_empty() {
        return Some(Column::Ignored);
    }
    let known =
        |word: &String| is_in(FILLERS, word) || WORDS.iter().any(|(_, list)| is_in(list, word));
    let found = WORDS.iter().find(|(_, list)| words.iter().any(|word| is_in(list, word)));
    found.filter(|_| words.iter().all(known)).map(|&(column, _)| column)
}

fn split_label(label: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in label.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_string).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
