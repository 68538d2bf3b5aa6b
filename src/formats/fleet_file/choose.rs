//! Chooses the file's form, and reads each line by it.
//!
//! A header gives the form. Otherwise it is the one that most lines fit. A line that does not fit
//! it takes its own least strained reading, and gets a notice.

use std::cmp::Reverse;

use super::form::{Column, Form, table};
use super::line::Line;
use super::message::{Cause, Doubt, Notice, Numbered};
use super::reading::{Draft, Grid, LAST_RESORT, ODD, Reading, built_in_size};
use crate::game::{Position, square_list};

/// A line that should be a ship, and the header that it stands under.
pub struct Row {
    pub line: Line,
    pub header: Option<Form>,
}

/// What became of the rows.
#[derive(Default)]
pub struct Ships {
    pub drafts: Vec<Numbered<Draft>>,
    pub notices: Vec<Numbered<Notice>>,
    pub problems: Vec<Numbered<Cause>>,
    /// The columns of the file's form that its lines use.
    pub columns: Vec<Column>,
}

pub fn ships(rows: &[Row], mut grid: Grid) -> Ships {
    let forms = table();
    let read_all = |grid| Vec::from_iter(rows.iter().map(|row| readings(row, &forms, grid)));
    let mut all = read_all(grid);
    if all.iter().flat_map(|line| likeliest(line)).any(|one| one.squares > 1) {
        grid.lone_squares = true;
        all = read_all(grid);
    }
    let fitting = all.iter().map(|line| fitting(line, &all)).collect();
    let file = File { all: &all, fitting, separator: usual_separator(rows), grid };
    let header = rows.last().and_then(|row| row.header.as_ref());
    let best = header.unwrap_or_else(|| file.best_form(&forms));
    // We blame a line's fields only if we are sure what form it was meant to have.
    let plain_fits = file.fits(best).filter(|one| one.strain < ODD).count();
    let is_sure = header.is_some() || plain_fits > if best.is_usual() { 0 } else { rows.len() / 2 };
    let mut ships = Ships { columns: best.columns.clone(), ..Ships::default() };
    ships.columns.retain(|&column| header.is_some() || file.fits(best).any(|one| one.has(column)));

    let mut formless = Vec::new();
    for (row, Row { line, header }) in rows.iter().enumerate() {
        let form = header.as_ref().unwrap_or(best);
        let columns = names(header.as_ref().map_or(&ships.columns, |header| &header.columns));
        match file.pick(row, form).map(|chosen| file.judge(row, line, chosen, form)) {
            Some(Ok((ship, doubt))) => {
                let notice = doubt.map(|doubt| Notice::Doubtful(describe(&ship), doubt, columns));
                ships.notices.extend(notice.map(|notice| (line.number, notice)));
                ships.drafts.push((line.number, ship));
            }
            Some(Err(cause)) => ships.problems.push((line.number, cause)),
            None if line.has_digits_only_in_comment() => {
                ships.problems.push((line.number, Cause::Comment))
            }
            None if is_sure => ships.problems.push((line.number, misfit(line, form, columns))),
            None => match misfit(line, &forms[0], names(&forms[0].columns)) {
                cause @ Cause::BadField(..) if has_our_own_form(line) => {
                    ships.problems.push((line.number, cause))
                }
                _ => formless.push(line),
            },
        }
    }
    if let [first, later @ ..] = &formless[..] {
        // Whatever else we found rests on a guess.
        ships = Ships::default();
        ships.problems.push((first.number, Cause::NoForm(first.text().into(), later.len())));
    } else if is_numbered_list(&ships) && header.is_none() {
        ships.problems.push((ships.drafts[0].0, Cause::NumberedList));
    }
    ships
}

/// What the lines of a file say about each other.
struct File<'a> {
    /// Each row's readings, the likeliest first, and those that make no ship last.
    all: &'a [Vec<Reading<'a>>],
    /// Those of each row's readings by which it fits their forms.
    fitting: Vec<Vec<&'a Reading<'a>>>,
    separator: Option<char>,
    grid: Grid,
}

impl<'a> File<'a> {
    /// The lines that speak for a form. A ship that is not placed says nothing about an other order.
    fn fits(&self, form: &Form) -> impl Iterator<Item = &'a Reading<'a>> {
        let readings = self.fitting.iter().filter_map(|line| in_form(line, form));
        readings.filter(|one| form.is_known() || one.squares > 0)
    }

    /// The form that most lines fit, last resorts aside. Of equals, a usual form wins, then the least
    /// strained, and then the fullest, since a slip loses a field more often than it adds one.
    fn best_form<'f>(&self, forms: &'f [Form]) -> &'f Form {
        let order = |form: &&Form| {
            let sound = self.fits(form).filter(|one| one.strain < LAST_RESORT).count();
            let strain: usize = self.fits(form).map(|one| one.strain).sum();
            let columns: usize = self.fits(form).map(|one| one.columns.len()).sum();
            (Reverse((sound, self.fits(form).count(), form.is_usual())), strain, Reverse(columns))
        };
        forms.iter().min_by_key(order).unwrap_or(&forms[0])
    }

    /// A row's reading in the file's form, or else its likeliest. A last resort needs a known form,
    /// or one that other lines share. A failure is chosen, for its complaint, only if it is not odd.
    fn pick(&self, row: usize, form: &Form) -> Option<&'a Reading<'a>> {
        let fitting = &self.fitting[row];
        let is_plain_failure =
            |one: &&Reading| one.ship.is_err() && (one.strain < ODD || one.form.is_header());
        let failures: Vec<&Reading> = self.all[row].iter().filter(is_plain_failure).collect();
        let usual = in_form(fitting, form);
        let shared = usual.filter(|_| form.is_header() || self.fits(form).count() > 1);
        let sound = usual.or(fitting.first().copied()).filter(|one| one.strain < LAST_RESORT);
        // `B2 R 4` is a position with a mistake in it, and hardly a ship called B2.
        let mistake = failures.iter().copied().find(|one| one.has(Column::Direction));
        let last_resort = usual.iter().chain(fitting).copied().find(|one| one.form.is_known());
        let failure = in_form(&failures, form);
        shared.or(sound).or(failure).or(mistake).or(last_resort).or(failures.first().copied())
    }

    /// The ship of the chosen reading, with the first reason to give it a notice.
    fn judge(
        &self,
        row: usize,
        line: &Line,
        chosen: &Reading,
        form: &Form,
    ) -> Result<(Draft, Option<Doubt>), Cause> {
        let ship = chosen.ship.clone()?;
        let mut rivals: Vec<&Reading> = self.all[row].iter().collect();
        rivals.retain(|one| one.ship.as_ref().is_ok_and(|other| !other.is_like(&ship)));
        let is_tied = |one: &&Reading| {
            one.strain <= chosen.strain && support(one, self.all) >= support(chosen, self.all)
        };
        let is_known = chosen.form.is_known();
        let lines = self.fits(chosen.form).count();
        let is_other_order = |one: &&Reading| {
            !one.form.is_known() && one.squares > 0 && self.fits(one.form).count() >= lines
        };
        if !is_known && rivals.iter().any(|one| is_tied(one) && is_other_order(one)) {
            return Err(Cause::TwoWays);
        }
        // With no other line to go by, any strain is a doubt, and so is passing over a usual form.
        let is_alone = lines < 2;
        let is_close = |one: &&Reading| {
            let is_plausible = one.strain < LAST_RESORT || one.doubt == Some(Doubt::SplitCell);
            (chosen.strain >= if is_plausible { ODD } else { LAST_RESORT })
                || (is_tied(one) && one.form.is_known())
                || (is_alone && chosen.strain > 0)
                || (is_alone && !is_known && one.form.is_known() && is_plausible)
        };
        let usual_size = built_in_size(&ship.name);
        let could_be_usual =
            rivals.iter().flat_map(|one| &one.ship).any(|other| Some(other.size) == usual_size);
        // Among ships that are given by their two ends, one square may have lost its other end.
        let is_lone =
            self.grid.lone_squares && chosen.has_only_a_bow() && !chosen.has(Column::Size);
        let is_by_ends = self.fits(form).all(|one| one.squares <= 2);
        let doubts = [
            (chosen.form.rank != form.rank, Doubt::OtherForm),
            (line.fields.len() > 1 && line.separator != self.separator, Doubt::OtherSeparator),
            (is_lone && usual_size.map_or(is_by_ends, |size| size > 1), Doubt::LoneSquare),
            (could_be_usual && usual_size != Some(ship.size), Doubt::UnusualSize),
            (rivals.iter().any(is_close), Doubt::OtherReading),
        ];
        let doubt = doubts.into_iter().find_map(|(applies, doubt)| applies.then_some(doubt));
        Ok((ship, doubt.or(chosen.doubt)))
    }
}

/// Every way to read a row, the likeliest first. If it fits its header, no other is looked for.
fn readings<'a>(Row { line, header }: &'a Row, forms: &'a [Form], grid: Grid) -> Vec<Reading<'a>> {
    let by = |form: &'a Form| {
        let fillings = form.fillings(line).into_iter();
        fillings.filter_map(move |filling| Reading::new(line, form, &filling, grid))
    };
    let mut readings: Vec<Reading> = header.iter().flat_map(by).collect();
    let fits = readings.iter().any(|reading| reading.ship.is_ok());
    if !fits && header.as_ref().is_none_or(|header| may_set_aside(header, line)) {
        readings.extend(forms.iter().flat_map(by));
    }
    readings.sort_by_key(|one| (one.ship.is_err(), one.strain, one.form.rank));
    readings
}

/// True if reading a line without its header could not swap X with Y, or lose a position.
fn may_set_aside(header: &Form, line: &Line) -> bool {
    let at = |wanted| header.columns.iter().position(|&column| column == wanted);
    [Column::X, Column::Y, Column::Squares].map(at) == [None; 3]
        || (at(Column::X) <= at(Column::Y) && line.cells().count() > header.columns.len())
}

/// The least strained of the readings that make a ship.
fn likeliest<'a>(readings: &'a [Reading]) -> impl Iterator<Item = &'a Reading<'a>> {
    readings.iter().take_while(|one| one.ship.is_ok() && one.strain == readings[0].strain)
}

/// How many of the file's lines are likeliest to be written like this reading.
fn support(reading: &Reading, all: &[Vec<Reading>]) -> usize {
    all.iter().filter(|line| likeliest(line).any(|other| reading.is_written_like(other))).count()
}

/// A line fits the forms of its likeliest readings. It also fits by a more strained one that has as
/// much support, so that `Plan B 3 A 1 E` is read like its neighbours.
fn fitting<'a>(readings: &'a [Reading], all: &[Vec<Reading>]) -> Vec<&'a Reading<'a>> {
    let Some(first) = likeliest(readings).next() else { return Vec::new() };
    let needed = support(first, all);
    let is_as_sound =
        |one: &&Reading| one.ship.is_ok() && one.strain / LAST_RESORT == first.strain / LAST_RESORT;
    let fits = |one: &&Reading| {
        one.strain == first.strain
            || (one.doubt != Some(Doubt::SymbolForDirection) && support(one, all) >= needed)
    };
    readings.iter().take_while(is_as_sound).filter(fits).collect()
}

fn in_form<'a>(readings: &[&'a Reading<'a>], form: &Form) -> Option<&'a Reading<'a>> {
    readings.iter().find(|one| one.form.rank == form.rank).copied()
}

/// The separator of most lines. Of equals, it is that of the fuller line.
fn usual_separator(rows: &[Row]) -> Option<char> {
    let lines = || rows.iter().map(|row| &row.line).filter(|line| line.fields.len() > 1);
    let count = |separator| lines().filter(|line| line.separator == separator).count();
    lines().max_by_key(|line| (count(line.separator), line.fields.len(), line.separator))?.separator
}

/// True for a line like `Tug, two, A, 1, E`, whose form is plain to see even if one field is wrong.
fn has_our_own_form(line: &Line) -> bool {
    line.cells().count() >= 5 && line.cells().nth(2).is_some_and(|x| x[0].letter.is_some())
}

/// Why a line does not fit the file's form. It names a field only if that one alone is wrong.
fn misfit(line: &Line, form: &Form, columns: String) -> Cause {
    let two_cells = line.cells().count()
        > form.columns.iter().filter(|&&column| column != Column::Symbol).count();
    let wanted = form.columns.iter().flat_map(|&column| match column {
        Column::Bow if two_cells => vec![Column::X, Column::Y],
        _ => vec![column],
    });
    let cells = wanted.zip(line.cells()).filter(|(_, cell)| !cell[0].is_blank());
    let wrong: Vec<_> = cells.filter(|(column, cell)| !form.suits(*column, &cell[0])).collect();
    match wrong[..] {
        [(column, cell)] if line.separator.is_some() => {
            Cause::BadField(line.join(cell), column.name(), columns)
        }
        _ => Cause::Misfit(line.text().into(), columns),
    }
}

/// True for `1 Carrier`, `2 Battleship` and so on, where the numbers are not the usual sizes.
fn is_numbered_list(Ships { drafts, columns, .. }: &Ships) -> bool {
    let is_odd = |ship: &Draft| built_in_size(&ship.name).is_some_and(|size| size != ship.size);
    drafts.len() > 1
        && columns.first() == Some(&Column::Size)
        && (1..).zip(drafts).all(|(number, (_, ship))| ship.size == number)
        && drafts.iter().any(|(_, ship)| is_odd(ship))
}

pub fn names(columns: &[Column]) -> String {
    columns.iter().map(|column| column.name()).collect::<Vec<_>>().join(", ")
}

/// `"Tug" of size 2 on A1 B1`
fn describe(Draft { name, size, symbol, bow, direction }: &Draft) -> String {
    let name = if name.is_empty() { "a ship".to_string() } else { format!("\"{name}\"") };
    let symbol = symbol.map(|symbol| format!(" with the symbol {symbol}")).unwrap_or_default();
    let place = match (*bow, *direction) {
        (Some(bow), Some(direction)) => {
            format!(" on {}", square_list(Position { bow, direction }.squares(*size)))
        }
        (Some(bow), None) => format!(" with its bow at {bow}"),
        (None, _) => ", not placed".to_string(),
    };
    format!("{name} of size {size}{symbol}{place}")
}
