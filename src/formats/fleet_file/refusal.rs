//! Works out what to say about a file that has been refused. Nothing here changes what is read.

use super::draft::{Draft, Grid, is_several};
use super::field::{Field, Look, fields_of_cells, fields_of_words};
use super::forms::{Column, Form, table};
use super::header::column_of;
use super::line::Line;
use super::message::{Cause, Numbered};

const LINES_EXAMINED: usize = 20;

/// Names the lines that spoil the form which comes nearest.
pub fn no_form_fits(
    forms: &[Form],
    lines: &[Line],
    separator: Option<char>,
    grid: Grid,
) -> Vec<Numbered<Cause>> {
    // The top of a file is enough to show which form it was meant to have.
    let top = &lines[..lines.len().min(LINES_EXAMINED)];
    let misfits = |form: &&Form| {
        let fits: Vec<bool> = top.iter().map(|line| form.fill(line, separator).is_ok()).collect();
        (fits.iter().filter(|&&fits| !fits).count(), !fits[0])
    };
    let Some(form) = forms.iter().min_by_key(misfits) else { return Vec::new() };

    // If the file is nothing like any form, one complaint is enough.
    let (count, fails_at_first) = misfits(&form);
    let is_near = !fails_at_first || 2 * count <= top.len() || lines.len() == 1;
    let is_json = lines.iter().any(|line| line.text.contains('{'));
    if form.is_header || (is_near && !is_json) {
        let mut problems = Vec::new();
        for line in lines {
            let Err(mut cause) = form.fill(line, separator) else { continue };
            if problems.len() < LINES_EXAMINED {
                cause = with_advice(cause, line, form, separator, grid);
            }
            problems.push((line.number, cause));
        }
        // A lone line shows no form, so it is not much help to say which one it misses.
        let is_vague = lines.len() == 1 && matches!(problems[0].1, Cause::Misfit { .. });
        if form.is_header || !is_vague {
            return problems;
        }
    }
    let cause = Cause::NoForm {
        line: lines[0].shown(),
        would_header_help: would_header_help(lines, separator),
    };
    vec![(lines[0].number, cause)]
}

/// Replaces a complaint with the line as it should be written, if we can know that.
fn with_advice(
    cause: Cause,
    line: &Line,
    form: &Form,
    separator: Option<char>,
    grid: Grid,
) -> Cause {
    if is_several(&line.shown(), false) {
        return Cause::Quantity;
    }
    if separator.is_none()
        && let Some(right) = with_type_in_quotes(line)
        && read_in(form, &right, None, grid).is_some()
    {
        return Cause::TypeHoldsAField(right);
    }
    match read_alone(line, grid).and_then(|ship| written_in(form, &ship, separator, grid)) {
        Some(right) => Cause::Rewrite { form: form.name(), right },
        None => cause,
    }
}

/// `"Tug 7" 2` for `Tug 7 2`.
fn with_type_in_quotes(line: &Line) -> Option<String> {
    let fields = fields_of_words(line);
    let [text, next] = fields.windows(2).find(|pair| pair[0].look == Look::Text)? else {
        return None;
    };
    let name = format!("{} {}", text.text, next.text);
    Some(line.shown().replacen(&name, &format!("\"{name}\""), 1))
}

fn read_in(form: &Form, text: &str, separator: Option<char>, grid: Grid) -> Option<Draft> {
    let filled = form.fill(&Line::new(1, text).ok()?, separator).ok()?;
    Draft::new(form, &filled, grid).ok()
}

/// The ship that a line would be, if it were a file of its own.
pub fn read_alone(line: &Line, grid: Grid) -> Option<Draft> {
    for form in table() {
        if let Ok(filled) = form.fill(line, line.separator()) {
            return Draft::new(&form, &filled, grid).ok();
        }
    }
    None
}

/// A ship's line in a form, or `None` if the form cannot say just what is known of the ship.
fn written_in(form: &Form, ship: &Draft, separator: Option<char>, grid: Grid) -> Option<String> {
    let has_bow = form.columns.contains(&Column::Bow) && form.columns.contains(&Column::Direction);
    if form.is_header || grid.first == 0 || ship.name.is_empty() || (ship.bow.is_some() && !has_bow)
    {
        return None;
    }
    let mut cells = Vec::new();
    for column in &form.columns {
        cells.push(match column {
            Column::Type => Some(ship.name.clone()),
            Column::Size => Some(ship.size.to_string()),
            Column::Symbol => ship.symbol.map(String::from),
            Column::Bow => ship.bow.map(|bow| bow.to_string()),
            Column::Direction => ship.direction.map(|direction| direction.to_string()),
            _ => None,
        });
    }
    while cells.pop_if(|cell| cell.is_none()).is_some() {}
    let cells: Vec<String> = cells.into_iter().collect::<Option<_>>()?;
    let text = match separator {
        None => cells.join(" "),
        Some('\t') => return None,
        Some(separator) => cells.join(&format!("{separator} ")),
    };
    // We offer only what we would accept.
    let again = read_in(form, &text, separator, grid)?;
    if again.name == ship.name && again.size == ship.size { Some(text) } else { None }
}

fn fields_of(line: &Line, separator: Option<char>) -> Vec<Field> {
    match separator {
        None => fields_of_words(line),
        Some(_) => fields_of_cells(line, &line.cells(separator), |_| false),
    }
}

/// A header helps only a table whose rows are alike, and could each describe one ship.
fn would_header_help(lines: &[Line], separator: Option<char>) -> bool {
    let columns = fields_of(&lines[0], separator).len();
    let is_row = |line: &Line| {
        let fields = fields_of(line, separator);
        let has_number = fields.iter().any(|field| matches!(field.look, Look::Number(_)));
        let texts = fields.iter().filter(|field| field.look == Look::Text).count();
        fields.len() == columns && has_number && texts < 2 && !line.text.contains(['{', '}'])
    };
    let is_sizes = lines.len() == 1 && !lines[0].text.contains(char::is_alphabetic);
    // A grid of digits has as many rows as columns.
    let is_grid = lines.len() == columns && columns > 5;
    (3..=8).contains(&columns) && !is_sizes && !is_grid && lines.iter().all(is_row)
}

/// The first line of a file that spreads each ship over several: `Cruiser`, `3`, `B`, `2`, or
/// `ship type: Tug`, `ship size: 2`.
pub fn ship_on_several_lines(lines: &[Line]) -> Option<usize> {
    let label = |line: &Line| match line.cells(line.separator())[..] {
        [label, _] if line.separator().is_some() => column_of(&line.join(label)),
        _ => None,
    };
    for pair in lines.windows(2) {
        let is_labelled = label(&pair[0]) == Some(Column::Type)
            && label(&pair[1]).is_some_and(|column| column != Column::Type);
        let first = fields_of_words(&pair[0]);
        let second = fields_of_words(&pair[1]);
        let is_bare = matches!(&first[..], [only] if only.look == Look::Text)
            && (1..=2).contains(&second.len())
            && second.iter().all(|field| matches!(field.look, Look::Number(_)));
        // A title with a count under it looks the same, but then the ships have lines of their own.
        let long_lines = || lines.iter().filter(|line| fields_of_words(line).len() > 1).count();
        if is_labelled || (is_bare && 2 * long_lines() < lines.len()) {
            return Some(pair[0].number);
        }
    }
    None
}
