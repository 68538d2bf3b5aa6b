//! What is wrong with a bad line as a whole, where that explains more than any one field.
//! Whoever follows the advice must end up with the fleet that they meant.

use super::fields::number;
use super::header::Header;
use super::remarks::{is_in, is_label};
use super::split::Line;
use crate::game::parse_direction;
use crate::support::{quoted, whole_number};

pub const ORDER: &str = "type, size, X, Y, direction";

/// `cause` is the complaint about the nearest reading.
pub fn likeliest_cause(line: &Line, is_first: bool, cause: &str) -> String {
    let text = quoted(line.text());
    let numbers: Vec<Option<usize>> = line.words.iter().map(|word| number(&word.text)).collect();
    let mut pairs = numbers.windows(2).filter_map(|pair| Some([pair[0]?, pair[1]?]));
    let has_direction = line.words.iter().any(|word| parse_direction(&word.text).is_ok());
    let is_spaced_times =
        matches!(numbers[..], [Some(_), _, _, ..]) && is_in("x ×", &line.words[1].text);
    if let Some(Err(cause)) = Header::parse(line) {
        cause
    } else if !line.has_digits() && line.comment().contains(|c: char| c.is_ascii_digit()) {
        format!("{text} has no size, as # starts a comment: put a type with a # in quotes")
    } else if !line.has_digits() && line.separator().is_none() {
        format!("{text} has no size: a ship needs a type and a size")
    } else if !line.has_digits() && is_first {
        format!("{cause}; if this is a header, label its columns with words such as {ORDER}")
    } else if is_label(line.text()) && line.text().to_lowercase().contains("player") {
        format!("{text} starts another fleet, and a file holds one: quote the type if it is a ship")
    } else if line.words.iter().any(|word| is_times(&word.text)) || is_spaced_times {
        QUANTITY.to_string()
    } else if pairs.clone().any(|pair| pair.contains(&0)) {
        counts_from_one()
    } else if line.has_digits() && !line.text().contains(char::is_alphabetic) {
        format!("numbers alone do not say what they are: write one ship a line, as {ORDER}")
    } else if has_direction && pairs.next().is_some() && numbers.iter().flatten().count() == 2 {
        format!("its two numbers could be a size, an X or a Y: write it as {ORDER}")
    } else {
        cause.to_string()
    }
}

pub const QUANTITY: &str =
    "it gives a quantity: write one line for each ship, with its type and size";

/// True for `2x` and `x2`.
pub fn is_times(word: &str) -> bool {
    word.strip_prefix(['x', '×']).or(word.strip_suffix(['x', '×'])).and_then(whole_number).is_some()
}

/// Mending only the line with the 0 would move every other ship by a square.
pub fn counts_from_one() -> String {
    let advice = "if this file counts from 0, add 1 to them on every line";
    format!("X and Y count from 1: {advice}, and write each ship as {ORDER}")
}

pub const TWO_WAYS: &str = "it can be read in two ways: put the fields in the order type, size, X, Y, \
    direction, with commas between them and the type in quotes";
