//! Splits a line into words, and groups the words into cells.

use std::ops::Range;

use super::header::Header;

/// Strongest first: in a line with semicolons, a comma is just part of a name.
const SEPARATORS: [char; 4] = ['\t', ';', ',', ':'];

/// A word, or a cell of several.
#[derive(Clone, Default)]
pub struct Field {
    pub text: String,
    pub quoted: bool,
    /// The separators between it and the word before, not counting spaces.
    pub gap: String,
    span: Range<usize>,
}

impl Field {
    pub fn with_text(&self, text: &str) -> Field {
        Field { text: text.to_string(), ..self.clone() }
    }
}

/// A line without its comment, and without empty cells at the end.
pub struct Line {
    text: String,
    pub words: Vec<Field>,
    separator: Option<char>,
}

impl Line {
    pub fn new(text: &str, header: Option<&Header>) -> Line {
        let line = Line::split(text, header);
        match &line.words[..] {
            // A spreadsheet quotes a whole line that was typed into one cell.
            [only] if only.quoted => Line::split(&only.text, header),
            _ if line.is_barred() => {
                Line::split(&line.text().trim_matches('|').replace(['|', '='], ";"), header)
            }
            _ => line,
        }
    }

    fn split(text: &str, header: Option<&Header>) -> Line {
        let usual =
            header.and_then(|header| header.separator).filter(|&usual| text.contains(usual));
        let mut words: Vec<Field> = Vec::new();
        let (mut rest, mut cell) = (text.trim_start(), 0);
        loop {
            let word = rest.trim_start_matches(is_gap);
            let mut gap = rest[..rest.len() - word.len()].to_string();
            // Beside another separator, a tab is only there for alignment.
            let aligned = gap.contains(&SEPARATORS[1..]);
            gap.retain(|c| SEPARATORS.contains(&c) && !(aligned && c == '\t'));
            let cells_passed = gap.matches(|c| Some(c) == usual).count();
            cell += cells_passed;
            let starts_cell = cells_passed > 0 || words.is_empty();
            let keeps = |after| {
                usual.and(header).is_some_and(|header| header.keeps_hash(cell, starts_cell, after))
            };
            if word.is_empty()
                || word
                    .strip_prefix('#')
                    .is_some_and(|after| !keeps(after) && !is_error_cell(after))
            {
                break;
            }
            let in_quotes = quoted_word(word);
            let quoted = in_quotes.is_some();
            let (content, after) = in_quotes.unwrap_or_else(|| plain_word(word));
            let span = text.len() - word.len()..text.len() - after.len();
            words.push(Field { text: content.trim().to_string(), quoted, gap, span });
            rest = after;
        }
        while words.last().is_some_and(|word| word.text.is_empty()) {
            words.pop();
        }
        let is_used = |&separator: &char| words.iter().any(|word| word.gap.contains(separator));
        let separator = usual.into_iter().chain(SEPARATORS).find(is_used);
        Line { text: text.to_string(), words, separator }
    }

    /// True if bars or equals signs stand in for a separator, and are not just part of a name.
    fn is_barred(&self) -> bool {
        let parts: Vec<&str> = self.text().split(['|', '=']).collect();
        let is_plain = self.separator.is_none() && self.words.iter().all(|word| !word.quoted);
        is_plain
            && parts.len() > 1
            && !self.is_ruled()
            && (parts.len() > 2 || parts[0].ends_with(' ') || !parts[1].trim().contains(' '))
    }

    /// The header's separator, or else the strongest in the line. `None` if it has only spaces.
    pub fn separator(&self) -> Option<char> {
        self.separator
    }

    /// From its first word to its last.
    pub fn text(&self) -> &str {
        let start = self.words.first().map_or(0, |word| word.span.start);
        &self.text[start..self.words.last().map_or(0, |word| word.span.end)]
    }

    pub fn comment(&self) -> &str {
        &self.text[self.words.last().map_or(0, |word| word.span.end)..]
    }

    pub fn has_digits(&self) -> bool {
        self.text().contains(|c: char| c.is_ascii_digit())
    }

    /// True for the line of dashes under a table's header.
    pub fn is_ruled(&self) -> bool {
        self.text().len() > 2 && self.text().chars().all(|c| "-=_|+: ".contains(c))
    }

    /// Its cells, or its words if it has no separator.
    pub fn fields(&self) -> Vec<Field> {
        self.separator.map_or(self.words.clone(), |separator| self.cells(separator))
    }

    /// True if the field is the whole of a cell.
    pub fn is_cell(&self, field: &Field) -> bool {
        let Some(separator) = self.separator else { return false };
        let starts_cell = |word: &Field| word.gap.contains(separator);
        (starts_cell(field) || field.span.start == self.words[0].span.start)
            && self
                .words
                .iter()
                .find(|word| word.span.start >= field.span.end)
                .is_none_or(starts_cell)
    }

    /// The cells between one separator and the next, empty ones included.
    pub fn cells(&self, separator: char) -> Vec<Field> {
        let mut cells = Vec::new();
        for words in self.words.chunk_by(|_, next| !next.gap.contains(separator)) {
            let before = words[0].gap.matches(separator).count();
            let empty = if cells.is_empty() { before } else { before - 1 };
            cells.extend(std::iter::repeat_n(Field::default(), empty));
            cells.push(self.join(words));
        }
        cells
    }

    /// One field from neighbouring words, spaced as they were written.
    pub fn join(&self, words: &[Field]) -> Field {
        match words {
            [] => Field::default(),
            [only] => only.clone(),
            [first, .., last] => {
                let span = first.span.start..last.span.end;
                Field {
                    text: self.text[span.clone()].to_string(),
                    quoted: false,
                    gap: first.gap.clone(),
                    span,
                }
            }
        }
    }

    /// True if a cell before the last is empty, so that counting words would shift the rest.
    pub fn has_empty_cells(&self) -> bool {
        self.words.first().is_some_and(|word| !word.gap.is_empty()) || self.has_empty_cells_inside()
    }

    pub fn has_empty_cells_inside(&self) -> bool {
        self.words.iter().skip(1).any(|word| word.gap.len() > 1 && !word.gap.starts_with('\t'))
    }
}

/// A spreadsheet's `#N/A` or `#REF!` must not turn the rest of its row into a comment.
fn is_error_cell(after_hash: &str) -> bool {
    let cell = after_hash.split(is_gap).next().unwrap_or_default();
    "N/A REF! VALUE! NAME? DIV/0! NUM! NULL!".split(' ').any(|error| error == cell)
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

fn ends_word(c: char) -> bool {
    is_gap(c) || matches!(c, '#' | '(' | '[')
}

fn plain_word(text: &str) -> (String, &str) {
    let end = text
        .char_indices()
        .skip(1)
        .find(|&(_, c)| ends_word(c))
        .map_or(text.len(), |(index, _)| index);
    (text[..end].to_string(), &text[end..])
}

/// The text between quotes, and what follows. A doubled quote stands for one.
fn quoted_word(text: &str) -> Option<(String, &str)> {
    let mut chars = text.chars();
    let close = match chars.next()? {
        '“' => '”',
        '‘' => '’',
        quote @ ('"' | '\'') => quote,
        _ => return None,
    };
    let mut content = String::new();
    while let Some(c) = chars.next() {
        let next = chars.clone().next();
        if c == close && next.is_none_or(ends_word) {
            return Some((content, chars.as_str()));
        }
        if c == close && next == Some(close) {
            chars.next();
        }
        content.push(c);
    }
    None
}
