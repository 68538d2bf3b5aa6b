//! What each kind of field may hold.

use super::advice::{QUANTITY, is_times};
use super::draft::{Column, Draft};
use super::remarks::{is_in, is_label};
use super::split::Field;
use crate::game::{CLASSIC_FLEET, MAX_SIZE, STANDARD_SEVEN, check_name, looks_like_square};
use crate::support::{quoted, whole_number};

/// The squares in `B2`, `D5-G8` or `A1 A2 A3`, on the grid or not. None, if it has anything else.
pub fn squares_in(text: &str) -> Vec<&str> {
    if looks_like_square(text) {
        return vec![text];
    }
    let words = text.splitn(4 * MAX_SIZE, |c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !is_in(" to", word)).collect();
    if words.iter().all(|word| looks_like_square(word)) { words } else { Vec::new() }
}

pub fn unbracketed(text: &str) -> &str {
    text.trim_matches(['(', ')', '[', ']'])
}

/// True for the `1.` or `1)` of a numbered list.
pub fn is_list_number(text: &str) -> bool {
    text.strip_suffix(['.', ')']).and_then(whole_number).is_some()
}

pub fn parse_name(field: &Field) -> Result<String, String> {
    let refuse = |why: &str| Err(format!("type {} {why}", quoted(&field.text)));
    if !field.quoted && field.text.starts_with('"') && field.text.matches('"').count() == 1 {
        return Err("a quote is opened and never closed".to_string());
    }
    if let Err(error) = check_name(&field.text) {
        return refuse(&format!("is refused: {error}"));
    }
    if !field.quoted && is_label(&field.text) {
        return refuse("is a label: remove the line, or quote the type if it is a ship");
    }
    // Text copied from a web page has no-break spaces.
    let name = field.text.replace('\u{a0}', " ");
    let before_dash = [" -", " –", " —"].iter().find_map(|dash| name.strip_suffix(dash));
    Ok(before_dash.filter(|_| !field.quoted).map_or(name.clone(), |name| name.trim_end().into()))
}

/// With no header to vouch for it, a type needs a letter, and must not hide a quantity.
pub fn check_type(ship: &Draft) -> Result<(), String> {
    let (name, words) = (quoted(&ship.name), ship.name.split(' ').collect::<Vec<_>>());
    let counted = match words[..] {
        [first, ref rest @ ..] if whole_number(first).is_some() => Some(rest.join(" ")),
        _ => (ship.order[0] == Column::Size).then(|| ship.name.clone()),
    };
    let is_several = |name: String| {
        name.starts_with("x ")
            || name.starts_with('×')
            || name.strip_suffix('s').and_then(known_size).is_some()
    };
    // Emoji count as letters, and dashes and arrows do not.
    if ship.is_quoted || ship.name.is_empty() {
        Ok(())
    } else if !ship.name.contains(|c: char| c.is_alphabetic() || c >= '\u{2600}') {
        Err(format!("type {name} has no letter: put it in quotes if that is its name"))
    } else if (words.len() > 1 && words.iter().any(|word| is_times(word)))
        || counted.is_some_and(is_several)
    {
        Err(QUANTITY.to_string())
    } else {
        Ok(())
    }
}

pub fn parse_size(text: &str) -> Result<usize, String> {
    match number(text) {
        Some(0) => Err("size 0 is too small: a ship covers at least 1 square".to_string()),
        Some(size) => Ok(size),
        None => Err(format!("size {} is not a whole number", quoted(text))),
    }
}

/// A whole number, perhaps in brackets.
pub fn number(text: &str) -> Option<usize> {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let text = inside('(', ')').or(inside('[', ']')).unwrap_or(text);
    whole_number(&plain_number(text.trim()))
}

/// Spreadsheets may write 3 as `3.0`, `3,00` or `3.00E+00`.
pub fn plain_number(text: &str) -> String {
    let dressed = text.contains(['.', ',', '+']) && text.starts_with(|c: char| c.is_ascii_digit());
    // A thousands separator is no decimal point.
    let thousands = text.ends_with("000");
    match text.replace(',', ".").parse::<f64>() {
        Ok(value) if dressed && !thousands && value.fract() == 0.0 => value.to_string(),
        _ => text.to_string(),
    }
}

pub fn known_size(name: &str) -> Option<usize> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let mut known = STANDARD_SEVEN.iter().chain(CLASSIC_FLEET).chain(&[("Carrier", 5)]);
    known.find(|(known, _)| plain(known) == plain(name)).map(|&(_, size)| size)
}
