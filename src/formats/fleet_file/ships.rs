//! Reads the ships' lines by the one rule: take the first form that fits them all.

use super::draft::{Draft, Grid, built_in_size, squares_in};
use super::forms::{Column, Filled, Form, field_in, table};
use super::line::{Line, SEPARATORS};
use super::message::{Cause, Notice, Numbered};
use super::refusal;

pub struct Ships {
    pub drafts: Vec<Numbered<Draft>>,
    /// The name of the form that they were read in.
    pub form: String,
    pub notices: Vec<Numbered<Notice>>,
}

/// `header` is the form that a header gives, if the file has one.
pub fn read_ships(
    lines: &[Line],
    header: Option<Form>,
    mut grid: Grid,
) -> Result<Ships, Vec<Numbered<Cause>>> {
    let separator = separator_of(lines, header.as_ref()).map_err(|problem| vec![problem])?;
    let forms = header.map_or_else(table, |header| vec![header]);
    let mut fitting =
        forms.iter().filter_map(|form| Some((form, fill_all(form, lines, separator)?)));
    let Some((form, rows)) = fitting.next() else {
        return Err(refusal::no_form_fits(&forms, lines, separator, grid));
    };

    grid.lists_squares =
        rows.iter().any(|row| squares_in(row, grid).is_ok_and(|all| all.len() > 2));
    let mut drafts = Vec::new();
    let mut problems = Vec::new();
    for (line, row) in lines.iter().zip(&rows) {
        match Draft::new(form, row, grid) {
            Ok(draft) => drafts.push((line.number, draft)),
            Err(cause) => problems.push((line.number, cause)),
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }

    // In `Yawl, C, 8, E, 3` the bow could be E3, but then the ship would have no direction.
    let has_direction = |row: &Filled| field_in(row, Column::Direction).is_some();
    if !rows.iter().any(has_direction)
        && drafts.iter().any(|(_, ship)| ship.bow.is_some() && ship.direction.is_none())
        && let Some((other, _)) = fitting.find(|(_, rows)| rows.iter().any(has_direction))
    {
        return Err(vec![(lines[0].number, Cause::TwoWays(form.name(), other.name()))]);
    }
    if form.columns[0] == Column::Size && !form.is_header && are_only_numbered(&drafts) {
        return Err(vec![(lines[0].number, Cause::NumberedList)]);
    }

    // With only spaces, a note such as `Attempt 2` is just like a ship that is not placed.
    let mut notices = Vec::new();
    if separator.is_none() && drafts.iter().any(|(_, ship)| ship.bow.is_some()) {
        for (line, ship) in drafts.iter().filter(|(_, ship)| ship.bow.is_none()) {
            notices.push((*line, Notice::MayBeANote(ship.name.clone(), ship.size)));
        }
    }
    Ok(Ships { drafts, form: form.name(), notices })
}

fn fill_all(form: &Form, lines: &[Line], separator: Option<char>) -> Option<Vec<Filled>> {
    lines.iter().map(|line| form.fill(line, separator).ok()).collect()
}

/// The file's one separator, or `None` for spaces. A line with no digit may be a type alone, and so
/// it need have none.
fn separator_of(lines: &[Line], header: Option<&Form>) -> Result<Option<char>, Numbered<Cause>> {
    let mut telling: Vec<&Line> = lines.iter().collect();
    telling
        .retain(|line| line.separator().is_some() || (line.has_digits() && line.words.len() > 1));
    let is_shared = |&separator: &char| telling.iter().all(|line| line.uses(separator));
    let Some(first) = telling.first() else { return Ok(None) };
    let headers = header.and_then(|header| header.separator);
    if let Some(shared) = headers.into_iter().chain(SEPARATORS).find(is_shared) {
        return Ok(Some(shared));
    }
    // If only some lines have tabs, they are spaces.
    let own = |line: &Line| line.separator().filter(|&separator| separator != '\t');
    match telling.iter().find(|line| own(line) != own(first)) {
        None => Ok(None),
        Some(line) => Err((
            line.number,
            Cause::OtherSeparator { here: own(line), line: first.number, there: own(first) },
        )),
    }
}

/// True for `1 Carrier`, `2 Battleship`, whose numbers count or list the ships and are no sizes.
fn are_only_numbered(drafts: &[Numbered<Draft>]) -> bool {
    if drafts.iter().any(|(_, ship)| ship.bow.is_some()) {
        return false;
    }
    let is_in_order = (1..).zip(drafts).all(|(number, (_, ship))| ship.size == number);
    let is_one_of_a_kind = |ship: &Draft| ship.size == 1 && built_in_size(&ship.name) > Some(1);
    (is_in_order && drafts.len() > 1) || drafts.iter().any(|(_, ship)| is_one_of_a_kind(ship))
}
