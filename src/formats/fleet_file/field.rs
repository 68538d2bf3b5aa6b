//! Turns a line's words into fields. Each is known by its look alone.

use std::ops::Range;

use super::line::{Line, Word};
use crate::game::{MAX_SIZE, direction_named, letter_and_number};
use crate::support::{shorten, whole_number};

/// Words that only lead from one field to the next, as in `Tug size 2 at B7`.
const LINKS: &str = "size length len at from to facing heading - – — -> => > → .. ...";

/// A type has at most 40 characters, and so no more words than this.
const MOST_TYPE_WORDS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// An empty cell, or one that says `-`, `n/a` or `none`.
    Blank,
    Number(usize),
    /// A column from 0, and a row as it is written.
    Square(usize, usize),
    /// A lone letter, which may be a symbol, an X or a direction.
    Letter(char),
    /// A direction of more than one letter.
    Direction,
    Link,
    Text,
}

#[derive(Clone)]
pub struct Field {
    pub text: String,
    pub is_quoted: bool,
    pub look: Look,
    span: Range<usize>,
}

impl Field {
    fn of(line: &Line, words: &[Word], look: Look) -> Field {
        let start = words.first().map_or(0, |word| word.span.start);
        let end = words.last().map_or(0, |word| word.span.end);
        let is_quoted = words.len() == 1 && words[0].is_quoted;
        Field { text: line.join(words), is_quoted, look, span: start..end }
    }

    /// The text, less any brackets around it.
    pub fn value(&self) -> &str {
        without_brackets(&self.text)
    }
}

/// The fields of a line with only spaces. Neighbouring words of text make one field.
pub fn fields_of_words(line: &Line) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    for word in line.words.chunks(1) {
        if word[0].is_quoted {
            fields.push(Field::of(line, word, Look::Text));
        } else {
            fields.extend(split_value(line, word));
        }
    }
    // Our own lists read `A Ship 1 (2): A1 B1`, where the brackets show which number is the size.
    if let Some(size) = fields.iter().position(|field| field.text.starts_with('('))
        && line.text[fields[size].span.end..].starts_with(':')
        && size > 1
        && matches!(fields[0].look, Look::Letter(_) | Look::Number(_))
    {
        join_as_text(line, &mut fields, 1..size);
    }

    let mut start = 0;
    while start < fields.len() {
        let is_wordy = |field: &&Field| {
            matches!(field.look, Look::Text | Look::Direction | Look::Link) && !field.is_quoted
        };
        let mut end =
            start + fields[start..].iter().take(MOST_TYPE_WORDS).take_while(is_wordy).count();
        while end > start && fields[end - 1].look == Look::Link {
            end -= 1;
        }
        let has_text = fields[start..end].iter().any(|field| field.look == Look::Text);
        // After a square, `south` is a direction, and not the first word of a name.
        if has_text && (fields[start].look == Look::Text || !ends_in_square(&fields[..start])) {
            join_as_text(line, &mut fields, start..end);
        }
        start += 1;
    }
    fields.retain(|field| field.look != Look::Link);
    fields
}

/// True if the last of these fields end with a square, written as one field or as two.
fn ends_in_square(fields: &[Field]) -> bool {
    let mut looks = fields.iter().rev().map(|field| field.look).filter(|&look| look != Look::Link);
    matches!(
        (looks.next(), looks.next()),
        (Some(Look::Square(..)), _) | (Some(Look::Number(_)), Some(Look::Letter(_)))
    )
}

fn join_as_text(line: &Line, fields: &mut Vec<Field>, range: Range<usize>) {
    let span = fields[range.start].span.start..fields[range.end - 1].span.end;
    let text = Field { text: line.text_at(span.clone()), is_quoted: false, look: Look::Text, span };
    fields.splice(range, [text]);
}

/// The fields of a line with a separator. `is_text` tells which cells are text whatever they hold.
pub fn fields_of_cells(
    line: &Line,
    cells: &[&[Word]],
    is_text: impl Fn(usize) -> bool,
) -> Vec<Field> {
    let mut fields = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let text = line.join(cell);
        let look = look_of(&text);
        if text.is_empty() {
            fields.push(Field::of(line, cell, Look::Blank));
        } else if is_text(index) {
            fields.push(Field::of(line, cell, Look::Text));
        } else if is_in("- – — n/a none", &text) {
            fields.push(Field::of(line, cell, Look::Blank));
        } else if look != Look::Text && look != Look::Link {
            fields.push(Field::of(line, cell, look));
        } else {
            fields.extend(
                values_in(line, cell).unwrap_or_else(|| vec![Field::of(line, cell, Look::Text)]),
            );
        }
    }
    fields
}

/// The values of a cell such as `B2 south` or `size 3`. `None` if it holds any text.
fn values_in(line: &Line, cell: &[Word]) -> Option<Vec<Field>> {
    let mut values: Vec<Field> = cell.chunks(1).flat_map(|word| split_value(line, word)).collect();
    values.retain(|value| value.look != Look::Link);
    let has_text = values.iter().any(|value| value.look == Look::Text);
    // The comma of `2,5` is a decimal point, or else a mistake.
    let has_separator = cell[1..].iter().any(|word| !word.gap.is_empty());
    if values.is_empty() || has_text || has_separator { None } else { Some(values) }
}

/// One word is one field, unless it names several squares, as `D5-G8` does.
fn split_value(line: &Line, word: &[Word]) -> Vec<Field> {
    let whole = Field::of(line, word, look_of(&word[0].text));
    if whole.look != Look::Text {
        return vec![whole];
    }
    let mut squares = Vec::new();
    for part in whole.text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()) {
        match letter_and_number(part) {
            Some((x, y)) if squares.len() < MAX_SIZE => squares.push(Look::Square(x, y)),
            _ => return vec![whole],
        }
    }
    if squares.len() < 2 {
        return vec![whole];
    }
    let text = shorten(&whole.text, 50);
    squares
        .into_iter()
        .map(|look| Field { look, text: text.clone(), span: whole.span.clone(), ..whole })
        .collect()
}

fn look_of(text: &str) -> Look {
    let text = without_brackets(text);
    if let Some(number) = whole_number(&plain_number(text)) {
        return Look::Number(number);
    }
    if let [letter] = text.as_bytes()
        && letter.is_ascii_alphabetic()
    {
        return Look::Letter(char::from(*letter));
    }
    if let Some((x, y)) = letter_and_number(text) {
        return Look::Square(x, y);
    }
    if is_in(LINKS, text) {
        return Look::Link;
    }
    if direction_named(text).is_some() { Look::Direction } else { Look::Text }
}

fn without_brackets(text: &str) -> &str {
    text.trim_matches(['(', ')', '[', ']']).trim()
}

/// Spreadsheets may write 3 as `3.0`, `3,00` or `3.00E+00`. Other text is returned as it is.
pub fn plain_number(text: &str) -> String {
    let is_dressed =
        text.contains(['.', ',', '+']) && text.starts_with(|c: char| c.is_ascii_digit());
    // The point of 1.000 separates thousands.
    if is_dressed
        && !text.ends_with("000")
        && let Ok(value) = text.replace(',', ".").parse::<f64>()
        && value.fract() == 0.0
    {
        return value.to_string();
    }
    text.to_string()
}

/// Emoji count as letters, and dashes and arrows do not.
pub fn has_letter(text: &str) -> bool {
    text.contains(|c: char| c.is_alphabetic() || c >= '\u{2600}')
}

/// True if `word` is one of the words of `list`, in any case.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
