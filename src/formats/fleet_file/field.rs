//! A field of a ship's line. Each is known by its look alone.

use std::ops::Range;

use super::line::{Line, Word};
use crate::game::{MAX_SIZE, direction_named, letter_and_number};
use crate::support::{shorten, whole_number};

/// Words that only lead from one field to the next, as in `Tug size 2 at B7`.
const LINKS: &str = "size length len at from to facing heading - – — -> => > → .. ...";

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
    pub span: Range<usize>,
}

impl Field {
    pub fn of(line: &Line, words: &[Word], look: Look) -> Field {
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

/// One word is one field, unless it names several squares, as `D5-G8` does.
pub fn split_value(line: &Line, word: &[Word]) -> Vec<Field> {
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

pub fn look_of(text: &str) -> Look {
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
