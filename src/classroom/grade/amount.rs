//! A number of points as an instructor writes one: `15`, `-2` or `75%`.

use std::fmt;

use crate::formats::csv::decimal;

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    Points(f64),
    /// A share of whatever the most is.
    Percent(f64),
}

impl Amount {
    pub fn parse(text: &str) -> Option<Amount> {
        match text.strip_suffix('%') {
            Some(percent) => decimal(percent.trim_end()).map(Amount::Percent),
            None => decimal(text).map(Amount::Points),
        }
    }

    /// The same with a sign. A spreadsheet drops a `+`, and may keep the `'` that stops it from
    /// taking the cell for a formula.
    pub fn parse_signed(text: &str) -> Option<Amount> {
        let text = text.strip_prefix('\'').unwrap_or(text);
        let Some(rest) = text.strip_prefix(['-', '\u{2212}']) else {
            return Amount::parse(text.strip_prefix('+').unwrap_or(text).trim_start());
        };
        Some(match Amount::parse(rest.trim_start())? {
            Amount::Points(points) => Amount::Points(0.0 - points),
            Amount::Percent(percent) => Amount::Percent(0.0 - percent),
        })
    }

    pub fn out_of(self, most: f64) -> f64 {
        match self {
            Amount::Points(points) => points,
            Amount::Percent(percent) => percent / 100.0 * most,
        }
    }

    /// True if it would mean something else out of another number.
    pub fn depends_on_the_scale(self) -> bool {
        matches!(self, Amount::Points(points) if points != 0.0)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Amount::Points(points) => write!(f, "{points}"),
            Amount::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

/// Adding zero turns -0 into 0.
pub fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
