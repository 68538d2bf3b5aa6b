//! Walks the lines of a record.

use crate::formats::protocol::{Message, parse_message};
use crate::support::{first_word, quoted};

/// An error belongs to the last line taken.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    rest: &'a str,
    pub line: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Reader<'a> {
        Reader { rest: text.trim_start_matches('\u{feff}'), line: 0 }
    }

    pub fn keyword(&self) -> &'a str {
        first_word(self.rest).0
    }

    /// The next line that is not blank.
    pub fn take(&mut self) -> Result<&'a str, String> {
        let (blank, rest) = self.rest.split_at(self.rest.len() - self.rest.trim_start().len());
        if rest.is_empty() {
            return Err("the record is cut short: it has no closing line".to_string());
        }
        let (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        (self.rest, self.line) = (rest, self.line + blank.matches('\n').count() + 1);
        Ok(line.trim_end())
    }

    /// What follows `keyword` on the next line.
    pub fn after(&mut self, keyword: &str) -> Result<&'a str, String> {
        match first_word(self.take()?) {
            (word, rest) if word == keyword => Ok(rest),
            _ => Err(expected(keyword)),
        }
    }

    pub fn message(&mut self) -> Result<Message, String> {
        let line = self.take()?;
        parse_message(line)?.ok_or_else(|| format!("{} does not belong here", quoted(line)))
    }

    pub fn expect(&mut self, wanted: &str) -> Result<(), String> {
        match self.take()? {
            line if line == wanted => Ok(()),
            line => {
                Err(format!("the record says {}, but the rules give \"{wanted}\"", quoted(line)))
            }
        }
    }
}

pub fn expected(keyword: &str) -> String {
    format!("a \"{keyword}\" line belongs here")
}
