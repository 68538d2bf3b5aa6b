//! Splits a line into words, and groups the words into cells.

use std::ops::Range;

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

/// A line without its comment, and without empty cells at the end.
pub struct Line {
    text: String,
    pub words: Vec<Field>,
}

impl Line {
    pub fn new(text: &str) -> Line {
        let line = Line::split(text);
        // A spreadsheet quotes a whole line that was typed into one cell.
        match &line.words[..] {
            [only] if only.quoted => Line::split(&only.text),
            _ => line,
        }
    }

    fn split(text: &str) -> Line {
        let mut words: Vec<Field> = Vec::new();
        let mut rest = text.trim_start();
        loop {
            let word = rest.trim_start_matches(is_gap);
            if word.is_empty() || word.starts_with('#') {
                break;
            }
            let mut gap = rest[..rest.len() - word.len()].to_string();
            // Beside another separator, a tab is only there for alignment.
            let aligned = gap.contains(&SEPARATORS[1..]);
            gap.retain(|c| SEPARATORS.contains(&c) && !(aligned && c == '\t'));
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
        Line { text: text.to_string(), words }
    }

    /// The strongest separator in the line, or `None` if it has only spaces.
    pub fn separator(&self) -> Option<char> {
        SEPARATORS
            .into_iter()
            .find(|&separator| self.words.iter().any(|word| word.gap.contains(separator)))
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
        let leading = self.words.first().is_some_and(|word| !word.gap.is_empty());
        leading || self.words.iter().any(|word| word.gap.len() > 1 && !word.gap.starts_with('\t'))
    }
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
