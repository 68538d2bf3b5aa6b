//! What each kind of field may hold.

use super::split::Field;
use crate::game::{
    CLASSIC_FLEET, Coord, Direction, STANDARD_SEVEN, check_name, parse_direction, parse_square,
    parse_symbol, parse_x, parse_y,
};
use crate::support::{quoted, whole_number};

/// What a field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Size,
    Symbol,
    X,
    Y,
    Square,
    Direction,
    /// A column such as `Notes`, which says nothing about the board.
    Ignored,
}

/// One line's ship, as far as it has been read.
#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub size: usize,
    pub symbol: Option<char>,
    pub direction: Option<Direction>,
    x: Option<usize>,
    y: Option<usize>,
}

impl Draft {
    pub fn bow(&self) -> Option<Coord> {
        Some(Coord::new(self.x?, self.y?))
    }

    /// Takes in one field, for a grid of size `grid`.
    pub fn read(&mut self, column: Column, field: &Field, grid: usize) -> Result<(), String> {
        let text = field.text.as_str();
        let blank = ["", "-", "n/a", "none"].iter().any(|blank| text.eq_ignore_ascii_case(blank));
        match column {
            Column::Name => self.name = parse_name(field)?,
            Column::Ignored => {}
            _ if blank => {}
            Column::Size => self.size = parse_size(text)?,
            Column::Symbol => {
                let refusal =
                    || format!("symbol {} is not one ASCII letter or digit", quoted(text));
                self.symbol = Some(parse_symbol(text).ok_or_else(refusal)?);
            }
            Column::X => self.x = Some(parse_x(&plain_number(text), grid)?),
            Column::Y => self.y = Some(parse_y(&plain_number(text), grid)?),
            Column::Square => {
                let square = parse_square(text, grid)?;
                (self.x, self.y) = (Some(square.x), Some(square.y));
            }
            Column::Direction => self.direction = Some(parse_direction(text)?),
        }
        Ok(())
    }

    /// Checks that the fields make a ship together.
    pub fn finish(mut self) -> Result<Draft, String> {
        if self.size == 0 {
            self.size = known_size(&self.name)
                .ok_or_else(|| format!("{} has no size", quoted(&self.name)))?;
        }
        match (self.x, self.y, self.direction) {
            (Some(_), None, _) => Err("there is an X but no Y".to_string()),
            (None, Some(_), _) => Err("there is a Y but no X".to_string()),
            (None, None, Some(_)) => Err("there is a direction but no X and Y".to_string()),
            _ => Ok(self),
        }
    }
}

fn parse_name(field: &Field) -> Result<String, String> {
    if !field.quoted && field.text.starts_with('"') && field.text.matches('"').count() == 1 {
        return Err("a quote is opened and never closed".to_string());
    }
    check_name(&field.text)
        .map_err(|error| format!("type {} is refused: {error}", quoted(&field.text)))?;
    // Text copied from a web page has no-break spaces.
    Ok(field.text.replace('\u{a0}', " "))
}

fn parse_size(text: &str) -> Result<usize, String> {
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
fn plain_number(text: &str) -> String {
    let dressed = text.contains(['.', ',', '+']) && text.starts_with(|c: char| c.is_ascii_digit());
    // A thousands separator is no decimal point.
    let thousands = text.ends_with("000");
    match text.replace(',', ".").parse::<f64>() {
        Ok(value) if dressed && !thousands && value.fract() == 0.0 => value.to_string(),
        _ => text.to_string(),
    }
}

fn known_size(name: &str) -> Option<usize> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let mut known = STANDARD_SEVEN.iter().chain(CLASSIC_FLEET).chain(&[("Carrier", 5)]);
    known.find(|(known, _)| plain(known) == plain(name)).map(|&(_, size)| size)
}
