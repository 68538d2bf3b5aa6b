//! Matches a line against the shapes that a ship may be written in.

use super::fields::Column::*;
use super::fields::{Column, Draft, number};
use super::split::{Field, Line};
use crate::game::{looks_like_square, parse_direction};
use crate::support::{plural, quoted};

/// The first shape that fits wins.
const SHAPES: [&[Column]; 13] = [
    &[Name, Size, X, Y, Direction, Symbol],
    &[Name, Size, X, Y, Direction],
    &[Name, Size, X, Y, Symbol],
    &[Name, Size, X, Y],
    &[Name, Size, Square, Direction, Symbol],
    &[Name, Size, Square, Direction],
    &[Name, Size, Square],
    &[Name, Symbol, Size],
    &[Symbol, Name, Size],
    &[Name, Size],
    &[Size, Name],
    &[Name, Square, Direction],
    &[Name, Square],
];

/// Why a shape did not fit. The nearest miss gives the error message.
struct Miss {
    nearness: isize,
    cause: String,
}

/// Reads one ship, for a grid of size `grid`.
pub fn read_ship(line: &Line, header: Option<&[Column]>, grid: usize) -> Result<Draft, String> {
    let Some(columns) = header else {
        return by_shapes(line, grid);
    };
    let by_header = by_header(line, columns, grid);
    if by_header.is_err() && only_labels(columns, line) {
        return by_shapes(line, grid);
    }
    by_header
}

/// True if reading the line without its header could not swap or lose a position.
fn only_labels(columns: &[Column], line: &Line) -> bool {
    let at = |wanted| columns.iter().position(|&column| column == wanted);
    let has_position = [X, Y, Square].iter().any(|column| columns.contains(column));
    let fields = line.separator().map_or(line.words.len(), |separator| line.cells(separator).len());
    !has_position || (at(X) <= at(Y) && fields > columns.len())
}

fn by_header(line: &Line, columns: &[Column], grid: usize) -> Result<Draft, String> {
    // A row may stop short of the last columns.
    let starts = (1..=columns.len()).rev().map(|count| &columns[..count]);
    let shapes: Vec<&[Column]> =
        starts.filter(|shape| shape.contains(&Name) && shape.len() > 1).collect();
    first_fit(line, &shapes, |shape, fields| fit(shape, fields, grid))
}

fn by_shapes(line: &Line, grid: usize) -> Result<Draft, String> {
    let try_shape = |shape: &[Column], fields: &[Field]| {
        let draft = fit(shape, fields, grid)?;
        match doubt(shape, fields, &draft) {
            Some(cause) => Err(Miss { nearness: fields.len() as isize - 2, cause }),
            None => Ok(draft),
        }
    };
    let draft = first_fit(line, &SHAPES, try_shape)?;
    // `Kayak 1 J,10` must not pass as a "Kayak 1 J" of size 10.
    let placed_by_words = |shape: &&[Column]| {
        from_words(line, shape).is_some_and(|fields| {
            try_shape(shape, &fields).is_ok_and(|other| other.bow().is_some())
        })
    };
    if draft.bow().is_none() && line.separator().is_some() && SHAPES.iter().any(placed_by_words) {
        return Err("it can be read in two ways: use one separator throughout, and quote the type"
            .to_string());
    }
    Ok(draft)
}

/// Tries each shape on the line's cells, and then on its words.
fn first_fit(
    line: &Line,
    shapes: &[&[Column]],
    try_shape: impl Fn(&[Column], &[Field]) -> Result<Draft, Miss>,
) -> Result<Draft, String> {
    let cells = line.separator().map(|separator| line.cells(separator)).unwrap_or_default();
    let as_cells = shapes
        .iter()
        .filter(|shape| shape.len() == cells.len())
        .map(|&shape| (shape, cells.clone()));
    let as_words = shapes.iter().filter_map(|&shape| Some((shape, from_words(line, shape)?)));
    let mut nearest: Option<Miss> = None;
    for (shape, fields) in as_cells.chain(as_words) {
        match try_shape(shape, &fields) {
            Ok(draft) => return Ok(draft),
            Err(miss) if nearest.as_ref().is_none_or(|best| miss.nearness > best.nearness) => {
                nearest = Some(miss)
            }
            Err(_) => {}
        }
    }
    let count = if cells.is_empty() { line.words.len() } else { cells.len() };
    Err(match nearest {
        Some(miss) => miss.cause,
        None if count == 1 => {
            format!("{} is not a ship: it needs a type and a size", quoted(&line.words[0].text))
        }
        None => format!("its {} do not make a ship", plural(count, "field")),
    })
}

/// One word for each field of the shape, with the words left over making up the name.
fn from_words(line: &Line, shape: &[Column]) -> Option<Vec<Field>> {
    let start = shape.iter().position(|&column| column == Name)?;
    let end = start + line.words.len().checked_sub(shape.len())? + 1;
    let name = &line.words[start..end];
    // A number or square inside a name is more likely a field out of place. As the name's last
    // word it is safe only before a whole position, as in `Tug 7 2 A9 E`.
    let whole_position = shape.contains(&Size) && shape.contains(&Direction);
    let suspects = if whole_position { &name[..name.len() - 1] } else { name };
    let stray = |word: &Field| number(&word.text).is_some() || looks_like_square(&word.text);
    let broken = name[1..].iter().any(|word| !word.gap.is_empty());
    let size_as_name = name.len() > 1 && number(&name[0].text).is_some();
    if line.has_empty_cells() || broken || size_as_name || suspects.iter().skip(1).any(stray) {
        return None;
    }
    Some([&line.words[..start], &[line.join(name)], &line.words[end..]].concat())
}

fn fit(shape: &[Column], fields: &[Field], grid: usize) -> Result<Draft, Miss> {
    let mut draft = Draft::default();
    let faults: Vec<String> = shape
        .iter()
        .zip(fields)
        .filter_map(|(&column, field)| draft.read(column, field, grid).err())
        .collect();
    let nearness = shape.len() as isize - 3 * faults.len().max(1) as isize;
    match faults.into_iter().next() {
        Some(cause) => Err(Miss { nearness, cause }),
        None => draft.finish().map_err(|cause| Miss { nearness: nearness + 1, cause }),
    }
}

/// Without a header, some lines fit a shape but could as well mean something else.
fn doubt(shape: &[Column], fields: &[Field], draft: &Draft) -> Option<String> {
    let name = &fields[shape.iter().position(|&column| column == Name)?];
    if !name.quoted && number(&name.text).is_some() {
        return Some(format!(
            "type {} is only a number: put it in quotes if that is its name",
            quoted(&name.text)
        ));
    }
    let symbol = draft.symbol?;
    match shape {
        [.., Y, Symbol] if draft.size > 1 && "ULRulr".contains(symbol) => {
            parse_direction(&symbol.to_string()).err()
        }
        [Name, Symbol, Size] if symbol.is_ascii_digit() => Some(
            "either number could be the size: quote a type that ends in a number, or add a header"
                .to_string(),
        ),
        _ => None,
    }
}
