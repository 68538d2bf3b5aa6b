//! Spreadsheets as text: reading the rows of one, and writing a cell.

use anyhow::{Context, Result, bail};

use crate::support::{plain_text, printable};

pub struct Row {
    /// The line of the file that it begins on, counted from 1.
    pub line: usize,
    /// Each without the spaces around it.
    pub cells: Vec<String>,
}

impl Row {
    /// A cell's text. A row may stop early, and then its other cells are empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Which column has this heading, in any letter case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading))
    }
}

/// Returns the header and the other rows that are not empty. The first row must be the header, and
/// have a column with this `heading`. That tells us whether the cells are separated by commas, by
/// semicolons or by tabs.
pub fn read(bytes: &[u8], heading: &str) -> Result<(Row, Vec<Row>)> {
    let text = plain_text(bytes).context("it is not UTF-8: save it as \"CSV UTF-8\"")?;
    for separator in [',', ';', '\t'] {
        let (mut rows, unclosed_quote) = split(&text, separator);
        rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
        rows.retain(|row| row.line > 1 || !row.cell(0).starts_with("sep="));
        if rows.first().is_none_or(|header| header.column(heading).is_none()) {
            continue;
        }
        if let Some(line) = unclosed_quote {
            bail!("line {line} opens a quote that is never closed");
        }
        let header = rows.remove(0);
        if let Some(Row { line, .. }) = rows.iter().find(|it| it.cells.len() > header.cells.len()) {
            bail!(
                "line {line} has more cells than the header: put quotes round a cell that holds {separator:?}"
            );
        }
        return Ok((header, rows));
    }
    bail!("its first row must be a header, with a column called {heading}")
}

/// Also returns the line of a quote that is never closed.
fn split(text: &str, separator: char) -> (Vec<Row>, Option<usize>) {
    let mut rows = Vec::new();
    let mut row = Row { line: 1, cells: Vec::new() };
    let mut cell = String::new();
    let mut line = 1;
    let mut is_in_quotes = false;
    let mut characters = text.chars().chain(['\n']).peekable();
    while let Some(c) = characters.next() {
        line += usize::from(c == '\n');
        if is_in_quotes {
            // Two quotes stand for one.
            if c != '"' || characters.next_if_eq(&'"').is_some() {
                cell.push(c);
            } else {
                is_in_quotes = false;
            }
        } else if c == '"' && cell.trim().is_empty() {
            is_in_quotes = true;
        } else if c == separator || c == '\n' {
            row.cells.push(std::mem::take(&mut cell).trim().to_string());
            if c == '\n' {
                rows.push(std::mem::replace(&mut row, Row { line, cells: Vec::new() }));
            }
        } else {
            cell.push(c);
        }
    }
    (rows, is_in_quotes.then_some(row.line))
}

/// A number such as `17`, `17.5` or `17,5`. It may not have three decimals, as `1,000` could mean
/// either one or a thousand.
pub fn decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    if is_digits(whole) && is_digits(fraction) && fraction.len() != 3 {
        format!("{whole}.{fraction}").parse().ok()
    } else {
        None
    }
}

/// Text that a spreadsheet shows as it is, and never runs as a formula.
pub fn cell(text: &str) -> String {
    let text = defused(text);
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// What [`cell`] puts between its quotes.
pub fn defused(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
