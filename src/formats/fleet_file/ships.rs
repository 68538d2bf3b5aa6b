//! Reads the ships' lines by the one rule: take the first form that fits them all.

use super::ambiguity::{self, Reading};
use super::draft::{Draft, Grid, squares_in};
use super::forms::{Column, Form, table};
use super::line::{Line, SEPARATORS};
use super::refusal::{Numbered, Refusal};
use super::row::FieldRow;
use crate::support::quoted;

/// The top of a file is enough to show which form it was meant to have.
const LINES_EXAMINED: usize = 20;

pub struct Ships {
    pub drafts: Vec<Numbered<Draft>>,
    /// The name of the form that they were read in.
    pub form: String,
    /// A ship's line in that form.
    pub example: String,
    pub notices: Vec<Numbered<String>>,
}

/// `header` is the form that a header gives, if the file has one.
pub fn read_ships(lines: &[Line], header: Option<Form>, grid: Grid) -> Result<Ships, Refusal> {
    let has_header = header.is_some();
    let as_written = read_as_written(lines, header, grid);
    // A line with one kind of separator, or none, has no other place for its type to end.
    let has_cells = lines.iter().any(|line| line.separator().is_some_and(|it| !":=".contains(it)));
    if has_header || !has_cells {
        return as_written;
    }
    let rows: Option<Vec<FieldRow>> = lines.iter().map(FieldRow::with_type_set_apart).collect();
    let Some(rows) = rows else { return as_written };
    match (as_written, read_rows(&rows, &table(), Some(','), grid)) {
        (Ok(one), Ok(other)) => {
            ambiguity::check_type_s_end(&one.drafts, &other.drafts)?;
            Ok(other)
        }
        (Ok(ships), Err(_)) => Ok(ships),
        (Err(_), set_apart) => set_apart,
    }
}

fn read_as_written(lines: &[Line], header: Option<Form>, grid: Grid) -> Result<Ships, Refusal> {
    let Some(header) = header else {
        let separator = separator_of(lines, None)?;
        let rows: Vec<FieldRow> = lines.iter().map(|line| FieldRow::new(line, separator)).collect();
        return read_rows(&rows, &table(), separator, grid);
    };
    let separator = separator_of(lines, header.separator)?;
    let is_text =
        |column: &Column| matches!(column, Column::Type | Column::Notes | Column::RowNumber);
    let is_text: Vec<bool> = header.columns[..header.labels].iter().map(is_text).collect();
    let rows: Vec<FieldRow> =
        lines.iter().map(|it| FieldRow::under_header(it, separator, &is_text)).collect();
    read_rows(&rows, &[header], separator, grid)
}

fn read_rows(
    rows: &[FieldRow],
    forms: &[Form],
    separator: Option<char>,
    mut grid: Grid,
) -> Result<Ships, Refusal> {
    let mut readings: Vec<Reading> = Vec::new();
    for form in forms {
        if let Ok(filled) = rows.iter().map(|row| form.fill(row)).collect() {
            readings.push(Reading { form, filled });
        }
    }
    let Some((reading, others)) = readings.split_first() else {
        return Err(no_form_fits(rows, forms, separator, grid));
    };
    let form = reading.form;
    let refusal = |problems| Refusal { problems, correct_line: Some(form.example(separator)) };

    let mut squares = reading.filled.iter().map(|filled| squares_in(filled, grid));
    grid.lists_squares = squares.any(|squares| squares.is_ok_and(|all| all.len() > 2));
    let mut drafts = Vec::new();
    let mut problems = Vec::new();
    for (row, filled) in rows.iter().zip(&reading.filled) {
        match Draft::new(form, filled, grid) {
            Ok(draft) => drafts.push((row.line.number, draft)),
            Err(cause) => problems.push((row.line.number, cause)),
        }
    }
    // Any line of text fits as a type alone, so this may be no fleet at all.
    if drafts.is_empty() && rows.iter().any(|row| row.fields.len() == 1) && !form.is_header {
        return Err(no_form_fits(rows, forms, separator, grid));
    }
    if !problems.is_empty() {
        return Err(refusal(problems));
    }
    ambiguity::check_other_forms(reading, others, &drafts, grid)?;
    ambiguity::check_numbering(reading, &drafts)?;
    ambiguity::check_short_lines(reading, rows).map_err(|problem| refusal(vec![problem]))?;
    let notices = if separator.is_none() { ambiguity::may_be_notes(&drafts) } else { Vec::new() };
    Ok(Ships { drafts, form: form.name(), example: form.example(separator), notices })
}

/// Names the lines that spoil the form in which most are ships. If there is no such form, one
/// complaint is enough.
fn no_form_fits(rows: &[FieldRow], forms: &[Form], separator: Option<char>, grid: Grid) -> Refusal {
    let is_a_ship = |form: &Form, row: &FieldRow| {
        form.fill(row).is_ok_and(|filled| Draft::new(form, &filled, grid).is_ok())
    };
    let top = &rows[..rows.len().min(LINES_EXAMINED)];
    let ships_in = |form: &Form| top.iter().filter(|row| is_a_ship(form, row)).count();
    let is_near = |form: &&Form| {
        form.is_header || is_a_ship(form, &top[0]) || 2 * ships_in(form) >= top.len()
    };
    if let Some(form) = forms.iter().filter(is_near).min_by_key(|it| top.len() - ships_in(it)) {
        let misfit = |row: &FieldRow| Some((row.line.number, form.fill(row).err()?));
        let problems = rows.iter().filter_map(misfit).collect();
        return Refusal { problems, correct_line: Some(form.example(separator)) };
    }
    let is_none = |row: &&FieldRow| !forms.iter().any(|form| is_a_ship(form, row));
    let line = top.iter().find(is_none).unwrap_or(&top[0]).line;
    (line.number, format!("{} fits no known form", quoted(&line.shown()))).into()
}

/// The file's one separator, or `None` for spaces. A line with no digit may be a type alone, and so
/// it need have none.
fn separator_of(
    lines: &[Line],
    of_the_header: Option<char>,
) -> Result<Option<char>, Numbered<String>> {
    let mut telling: Vec<&Line> = lines.iter().collect();
    telling
        .retain(|line| line.separator().is_some() || (line.has_digits() && line.words.len() > 1));
    let is_shared = |&separator: &char| telling.iter().all(|line| line.uses(separator));
    let Some(first) = telling.first() else { return Ok(None) };
    if let Some(shared) = of_the_header.into_iter().chain(SEPARATORS).find(is_shared) {
        return Ok(Some(shared));
    }
    // If only some lines have tabs, they are spaces.
    let own = |line: &Line| match line.separator().filter(|&separator| separator != '\t') {
        Some(separator) => format!("\"{separator}\""),
        None => "only spaces".to_string(),
    };
    let Some(line) = telling.iter().find(|line| own(line) != own(first)) else { return Ok(None) };
    let (here, there) = (own(line), own(first));
    Err((
        line.number,
        format!("it has {here} between its fields, and line {} has {there}", first.number),
    ))
}
