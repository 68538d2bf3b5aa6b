//! Reads a line in any order: each word is classified by what it can be, and every way to make
//! one ship of them all is a reading.

use super::draft::Column::*;
use super::draft::{Column, Draft, Setting};
use super::fields::{check_type, is_list_number, number, squares_in, unbracketed};
use super::remarks::is_in;
use super::split::{Field, Line};
use crate::game::{parse_direction, parse_square};

/// Enough for a name and every square of the longest ship.
const MOST_BYTES: usize = 400;
const MOST_NAME_WORDS: usize = 8;
/// A line with more ways to begin than this is no ship.
const MOST_STEPS: usize = 300;
/// Words that only lead from one field to the next.
const LINKS: &str = "size length len at from to facing heading - – — -> => > → .. ... = |";

pub struct Reading {
    /// The ship, or why these fields do not make one.
    pub ship: Result<Draft, String>,
    /// True for `B2 V 4` and `D5-G8`, which are never names.
    pub is_only_a_position: bool,
}

type Parts = Vec<(Column, Field)>;

pub fn readings(line: &Line, setting: Setting) -> Vec<Reading> {
    let (mut found, mut steps) = (Vec::new(), 0);
    // Words cannot be counted across an empty cell, which stands for a field.
    if line.text().len() <= MOST_BYTES && !line.has_empty_cells_inside() {
        let start = usize::from(is_list_number(&line.words[0].text));
        classify(line, start, &mut Vec::new(), &mut found, &mut steps);
    }
    if steps > MOST_STEPS {
        return Vec::new();
    }
    // A cell to itself is the whole name, as in `Tug 2, B2, B3`.
    let has_cell =
        |parts: &Parts| parts.iter().any(|(column, field)| *column == Name && line.is_cell(field));
    let is_placed = |parts: &Parts| parts.iter().any(|(column, _)| matches!(column, Square | X));
    if found.iter().any(|parts| has_cell(parts) && is_placed(parts)) {
        found.retain(|parts| has_cell(parts) || parts.iter().all(|part| part.0 != Name));
    }
    found.iter().filter_map(|parts| reading(parts, setting)).collect()
}

/// Tries every meaning of the words from `next` on. Each complete set of parts goes to `found`.
fn classify(
    line: &Line,
    next: usize,
    parts: &mut Parts,
    found: &mut Vec<Parts>,
    steps: &mut usize,
) {
    *steps += 1;
    if *steps > MOST_STEPS {
        return;
    }
    let words = &line.words[next..];
    let Some(word) = words.first() else { return found.push(parts.clone()) };
    let lacks = |wanted| parts.iter().all(|&(column, _)| column != wanted);
    // A ship's squares stand together, and are all written alike.
    let follows =
        |column| (lacks(Square) && lacks(X)) || parts.last().is_some_and(|part| part.0 == column);
    let text = unbracketed(&word.text);
    let one = |column| vec![(column, word.with_text(text))];

    // Each meaning is a number of words, and the parts that they make.
    let mut meanings: Vec<(usize, Parts)> = Vec::new();
    if follows(Square) && !squares_in(text).is_empty() {
        meanings.push((1, one(Square)));
    }
    if let [_, row, ..] = words
        && follows(Y)
        && is_letter(text)
        && number(row.text.trim_end_matches([')', ']'])).is_some()
        && (row.gap.is_empty() || !word.gap.is_empty() || next == 0 || text != word.text)
    {
        meanings
            .push((2, vec![(X, word.with_text(text)), (Y, row.with_text(unbracketed(&row.text)))]));
    }
    if lacks(Size) && number(&word.text).is_some() {
        meanings.push((1, one(Size)));
    }
    if lacks(Direction) && parse_direction(text).is_ok() {
        meanings.push((1, one(Direction)));
    }
    // Further along the line, a letter or a compass point is no name.
    let is_field = is_letter(text) || parse_direction(text).is_ok();
    if lacks(Name) {
        let names = (1..=words.len().min(MOST_NAME_WORDS))
            .rev()
            .filter(|&count| can_be_name(line, &words[..count]));
        let names = names.filter(|&count| count > 1 || !is_field || parts.is_empty());
        meanings.extend(names.map(|count| (count, vec![(Name, line.join(&words[..count]))])));
    }
    if lacks(Symbol) && is_letter(text) {
        meanings.push((1, one(Symbol)));
    }
    if is_in(LINKS, text) {
        meanings.push((1, Vec::new()));
    }
    for (count, meaning) in meanings {
        let before = parts.len();
        parts.extend(meaning);
        classify(line, next + count, parts, found, steps);
        parts.truncate(before);
    }
}

fn is_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// A name has no square in it. It has a number only if quotes or a cell mark where it ends.
fn can_be_name(line: &Line, words: &[Field]) -> bool {
    if let [word] = words
        && word.quoted
        && line.words.iter().any(|other| !other.quoted)
    {
        return true;
    }
    let is_square = |word: &Field| !squares_in(unbracketed(&word.text)).is_empty();
    if words[1..].iter().any(|word| !word.gap.is_empty()) || words.iter().any(is_square) {
        return false;
    }
    let (first, last) = (&words[0].text, &words[words.len() - 1].text);
    let is_edge = |text: &str| !is_in(LINKS, text) && (words.len() == 1 || !is_letter(text));
    let is_number = |word: &Field| number(unbracketed(&word.text)).is_some();
    let has_cell = line.is_cell(&line.join(words)) && !last.starts_with(['(', '[']);
    !is_number(&words[0])
        && (has_cell || (is_edge(first) && is_edge(last) && !words.iter().any(is_number)))
}

/// `None` if nobody would write a ship with these parts.
fn reading(parts: &Parts, setting: Setting) -> Option<Reading> {
    let at = |wanted| parts.iter().position(|&(column, _)| column == wanted);
    let (name, size, symbol, direction) = (at(Name), at(Size), at(Symbol), at(Direction));
    let bow = [at(Square), at(X)].into_iter().flatten().min();
    let (order, fields): (Vec<Column>, Vec<Field>) = parts.iter().cloned().unzip();
    if (bow.is_none() && (name.is_none() || size.is_none() || direction.is_some()))
        || (symbol.is_some() && name.is_none())
    {
        return None;
    }
    let ship = Draft::read_all(&order, &fields, setting).map_err(|miss| miss.cause);
    let mut ship = ship.and_then(|ship| check_type(&ship).map(|()| ship));
    if let Ok(ship) = &mut ship
        && ship.direction.is_none()
    {
        // A stray word or letter at the end is more likely a mistyped direction, or an X.
        let is_odd_symbol =
            ship.symbol.is_some_and(|symbol| !ship.name.to_uppercase().starts_with(symbol));
        let is_stray = match bow {
            Some(_) if ship.size == 1 => size.is_none() && symbol > bow,
            Some(_) => name > bow || symbol > bow || is_odd_symbol,
            None => symbol > size && is_odd_symbol,
        };
        if is_stray {
            return None;
        }
        let is_bare = name.is_none() && size.is_some();
        ship.doubt = is_bare.then(|| "a ship needs a type or a direction".to_string());
    }
    let on_grid = |text: &&str| parse_square(text, setting.grid).is_ok();
    let squares = parts.iter().filter(|(column, _)| *column == Square);
    let squares: Vec<&str> = squares.flat_map(|(_, field)| squares_in(&field.text)).collect();
    if name.is_none() && squares.len() > 1 && direction.is_some_and(|at| Some(at) < bow) {
        return None; // In `D A1 A2`, the D is a name.
    }
    let is_whole = match squares[..] {
        [] => false,
        [_] => direction.is_some(),
        _ => squares.iter().all(on_grid),
    };
    Some(Reading { ship, is_only_a_position: name.is_none() && at(X).is_none() && is_whole })
}
