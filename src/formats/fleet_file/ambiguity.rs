//! Lines that fit a form, but could as well mean something else. A misread fleet is worse than a
//! refused one, so each check here refuses, and says what the two meanings are.

use std::mem::discriminant;

use super::built_in::built_in_size;
use super::draft::{Draft, Grid};
use super::field::{Field, Look};
use super::forms::{Column, Filled, Form, field_in};
use super::refusal::{Numbered, QUANTITY};
use super::row::FieldRow;
use crate::game::direction_named;
use crate::support::{quoted, whole_number};

type Check = Result<(), Numbered<String>>;

/// A form that fits every row, and how each row fills it.
pub struct Reading<'a> {
    pub form: &'a Form,
    pub filled: Vec<Filled>,
}

/// Only a direction shows where a bow ends. With none in the file, `Carrier, A, 1, A, 5` could be a
/// symbol, a size and a bow, or else two ends.
pub fn check_other_forms(
    reading: &Reading,
    others: &[Reading],
    ships: &[Numbered<Draft>],
    grid: Grid,
) -> Check {
    if reading.filled.iter().any(|filled| field_in(filled, Column::Direction).is_some()) {
        return Ok(());
    }
    for other in others {
        for ((line, ship), filled) in ships.iter().zip(&other.filled) {
            let is_another = |it: Draft| it.direction.is_some() && !it.lies_like(ship);
            let has_direction = field_in(filled, Column::Direction).is_some();
            let has_two_ends = Draft::new(other.form, filled, grid).is_ok_and(is_another);
            if ship.bow.is_some() && ship.direction.is_none() && (has_direction || has_two_ends) {
                let (one, other) = (reading.form.name(), other.form.name());
                let ways = format!("the columns could be {one}; or {other}");
                return Err((*line, format!("{ways}. Add a header that names them")));
            }
        }
    }
    Ok(())
}

/// `Tug (2), A, 1` could be a Tug of size 2 at A1, or a ship called `Tug (2)` of size 1.
pub fn check_type_s_end(whole: &[Numbered<Draft>], set_apart: &[Numbered<Draft>]) -> Check {
    let mut pairs = whole.iter().zip(set_apart);
    let Some(((line, one), (_, other))) = pairs.find(|((_, one), (_, it))| !one.lies_like(it))
    else {
        return Ok(());
    };
    let (one, other) = (quoted(&one.name), quoted(&other.name));
    Err((
        *line,
        format!("its type could be {one} or {other}: put it in quotes, with a comma after it"),
    ))
}

/// Numbers in front of the types may count the ships, or list them, and be no sizes.
pub fn check_numbering(reading: &Reading, ships: &[Numbered<Draft>]) -> Check {
    let mut numbered = ships.iter().zip(&reading.filled).filter_map(|((line, _), filled)| {
        Some((*line, whole_number(&field_in(filled, Column::RowNumber)?.text)?))
    });
    if let Some((_, first)) = numbered.next()
        && let Some(((line, _), _)) =
            numbered.zip(first.min(1) + 1..).find(|((_, it), due)| it != due)
    {
        return Err((line, format!("the column \"#\" does not number the rows, so {QUANTITY}")));
    }

    let has_size_first = reading.form.columns[0] == Column::Size && !reading.form.is_header;
    if !has_size_first || ships.iter().any(|(_, ship)| ship.bow.is_some()) {
        return Ok(());
    }
    let is_in_order = ships.len() > 1 && (1..).zip(ships).all(|(due, (_, it))| it.size == due);
    let is_one_of_a_kind = |ship: &Draft| ship.size == 1 && built_in_size(&ship.name) > Some(1);
    if is_in_order || ships.iter().any(|(_, ship)| is_one_of_a_kind(ship)) {
        let cause = "the numbers may be a list's, or a count: put each size after its type";
        return Err((ships[0].0, cause.to_string()));
    }
    Ok(())
}

/// Beside `Cruiser A9 E 3`, the line `Patrol Boat E 2` may not have a bow at E2. It may just as well
/// be a line like the other that has lost its bow.
pub fn check_short_lines(reading: &Reading, rows: &[FieldRow]) -> Check {
    let lines: Vec<Vec<(Column, &Field)>> = reading.filled.iter().map(one_by_one).collect();
    for (row, short) in rows.iter().zip(&lines) {
        // An empty cell shows which field is left out.
        if row.fields.iter().any(|field| field.look == Look::Blank) {
            continue;
        }
        for (other, long) in rows.iter().zip(&lines).filter(|(_, it)| it.len() == short.len() + 1) {
            if let Some(missing) = (0..short.len()).find(|&gap| could_lack(short, long, gap)) {
                let (line, column) = (other.line.number, long[missing].0.name());
                let cause =
                    format!("it has a field less than line {line}, and that could be its {column}");
                return Err((row.line.number, cause));
            }
        }
    }
    Ok(())
}

fn one_by_one(filled: &Filled) -> Vec<(Column, &Field)> {
    let meaningful = filled.iter().filter(|(column, _)| *column != Column::Notes);
    meaningful.flat_map(|(column, fields)| fields.iter().map(|field| (*column, field))).collect()
}

/// True if the `short` line looks like the `long` one without its field number `gap`, although it was
/// read in another way.
fn could_lack(short: &[(Column, &Field)], long: &[(Column, &Field)], gap: usize) -> bool {
    use Column::{Bow, Direction, Stern, Symbol};
    // A line may well stop after its bow or its direction, so a square there is no stern, and `S` is no
    // symbol.
    if matches!((long[gap].0, long[gap + 1].0), (Bow, Stern) | (Direction, Symbol)) {
        return false;
    }
    let others = || long[..gap].iter().chain(&long[gap + 1..]).zip(short);
    let suits = |&(column, model): &(Column, &Field), field: &Field| match column {
        Direction => direction_named(field.value()).is_some(),
        _ => discriminant(&model.look) == discriminant(&field.look),
    };
    others().all(|(model, (_, field))| suits(model, field))
        && others().any(|((meant, _), (read_as, _))| meant != read_as)
}

/// With only spaces, a note such as `Attempt 2` is just like a ship that is not placed. The player is
/// asked where it lies, and so a notice is enough.
pub fn may_be_notes(ships: &[Numbered<Draft>]) -> Vec<Numbered<String>> {
    if ships.iter().all(|(_, ship)| ship.bow.is_none()) {
        return Vec::new();
    }
    let notice = |(line, ship): &Numbered<Draft>| {
        let read_as = format!("read as {} of size {}", quoted(&ship.name), ship.size);
        (*line, format!("{read_as}, still to be placed. If it is a note, put # before it."))
    };
    ships.iter().filter(|(_, ship)| ship.bow.is_none()).map(notice).collect()
}
