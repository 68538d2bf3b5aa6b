//! The documented orders of a ship's fields. Users' files rely on them, so they outrank the
//! readings of `any_order.rs`.

use super::advice::TWO_WAYS;
use super::draft::Column::*;
use super::draft::{Column, Draft, Miss, Setting};
use super::fields::{check_type, is_list_number, number};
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

pub fn read_ship(line: &Line, setting: Setting) -> Result<Draft, String> {
    let try_shape = |shape: &[Column], fields: &[Field]| {
        let draft = Draft::read_all(shape, fields, setting)?;
        match check_type(&draft).err().or_else(|| doubt(fields, &draft)) {
            Some(cause) => Err(Miss { nearness: fields.len() as isize - 2, cause }),
            None => Ok(draft),
        }
    };
    let mut draft = first_fit(line, &SHAPES, try_shape)?;
    // `Kayak 1 J,10` must not pass as a "Kayak 1 J" of size 10.
    let placed_by_words = |shape: &&[Column]| {
        from_words(line, shape).is_some_and(|fields| {
            try_shape(shape, &fields).is_ok_and(|other| other.bow().is_some())
        })
    };
    if draft.bow().is_none() && line.separator().is_some() && SHAPES.iter().any(placed_by_words) {
        draft.doubt = Some(TWO_WAYS.to_string());
    }
    Ok(draft)
}

/// Tries each shape on the line's cells, and then on its words.
pub fn first_fit(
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
            Ok(mut draft) => {
                draft.is_documented = true;
                return Ok(draft);
            }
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
            format!("{} is not a ship: it needs a type and a size", quoted(line.text()))
        }
        None => format!("its {} do not make a ship", plural(count, "field")),
    })
}

/// One word for each field of the shape, with the words left over making up the name.
fn from_words(line: &Line, shape: &[Column]) -> Option<Vec<Field>> {
    let Some(start) = shape.iter().position(|&column| column == Name) else {
        return (shape.len() == line.words.len()).then(|| line.words.clone());
    };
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

/// Without a header, some lines fit a shape but could as well mean something else.
fn doubt(fields: &[Field], draft: &Draft) -> Option<String> {
    let unclear = draft.symbol.filter(|&symbol| "ULRulr".contains(symbol));
    let unclear = unclear.and_then(|symbol| parse_direction(&symbol.to_string()).err());
    match draft.order[..] {
        [.., Y, Symbol] if draft.size > 1 => unclear,
        [Name, Symbol, Size] if draft.symbol?.is_ascii_digit() => Some(
            "either number could be the size: quote a type that ends in a number, and write one \
             line for each ship"
                .to_string(),
        ),

        _ if draft.is_by_squares() => Some("it has several squares where one belongs".to_string()),
        [Size, Name] if is_list_number(&fields[0].text) => {
            Some(format!("{} has no size, only its number in a list", quoted(&draft.name)))
        }
        _ => None,
    }
}
