//! Splits a line into words, and finds what separates them.

use std::ops::Range;

const OPEN_QUOTE: &str = "a quote is opened and never closed";

/// Strongest first: in a file with semicolons, a comma may be just part of a name.
pub const SEPARATORS: [char; 6] = ['\t', ';', '|', ',', ':', '='];

/// The last of these is what a bullet becomes when it is copied out of Word.
const BULLETS: [char; 10] = ['-', '*', '+', '–', '—', '•', '·', '◦', '▪', '\u{f0b7}'];

/// A spreadsheet writes these in a cell. They must not turn the rest of its row into a comment.
const ERROR_CELLS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];

#[derive(Clone)]
pub struct Word {
    /// Without its quotes, if it had any.
    pub text: String,
    pub is_quoted: bool,
    /// The separators between it and the word before.
    pub gap: String,
    /// Where it stands in the line.
    pub span: Range<usize>,
}

pub struct Line {
    pub number: usize,
    /// As it was written, but for its comment.
    pub text: String,
    pub words: Vec<Word>,
}

impl Line {
    pub fn new(number: usize, text: &str) -> Result<Line, String> {
        if text.trim_start().starts_with('#') && !is_error_cell(text.trim_start()) {
            return Ok(Line { number, text: String::new(), words: Vec::new() });
        }
        Line::with_leading_hash(number, text)
    }

    /// Splits a line in which a `#` at the very start is text.
    pub fn with_leading_hash(number: usize, text: &str) -> Result<Line, String> {
        let mut words: Vec<Word> = Vec::new();
        let mut rest = without_list_mark(text.trim_start_matches([' ', '\u{a0}']));
        let mut in_brackets = false;
        loop {
            let start = rest.trim_start_matches(is_gap);
            let mut gap = rest[..rest.len() - start.len()].to_string();
            gap.retain(|c| SEPARATORS.contains(&c));
            // Beside another separator, a tab is only there to line things up.
            if gap.contains(&SEPARATORS[1..]) {
                gap.retain(|c| c != '\t');
            }
            // Nothing is separated in `(B, 2)`, nor by the colon in our own `Tug (2): A1 B1`.
            let follows_bracket = words.last().is_some_and(|word| word.text.ends_with(')'));
            if in_brackets || (follows_bracket && gap == ":") {
                gap.clear();
            }
            rest = start;
            if rest.is_empty() || (!words.is_empty() && starts_comment(rest, &gap)) {
                break;
            }
            let in_quotes = quoted_word(rest)?;
            let is_quoted = in_quotes.is_some();
            let (word, after) = in_quotes.unwrap_or_else(|| plain_word(rest));
            if !is_quoted {
                let opens = word.starts_with(['(', '[']) && after.contains([')', ']']);
                in_brackets = (in_brackets || opens) && !word.contains([')', ']']);
            }
            let span = text.len() - rest.len()..text.len() - after.len();
            words.push(Word { text: word.trim().to_string(), is_quoted, gap, span });
            rest = after;
        }
        while words.pop_if(|word| word.text.is_empty()).is_some() {}

        // A spreadsheet puts quotes around a whole line that was typed into one cell.
        if let [only] = &words[..]
            && only.is_quoted
        {
            return Line::new(number, &only.text);
        }
        Ok(Line { number, text: text[..text.len() - rest.len()].trim_end().to_string(), words })
    }

    pub fn uses(&self, separator: char) -> bool {
        self.words.iter().skip(1).any(|word| word.gap.contains(separator))
    }

    /// The strongest that it uses, or `None` if it has only spaces.
    pub fn separator(&self) -> Option<char> {
        SEPARATORS.into_iter().find(|&separator| self.uses(separator))
    }

    /// The words of each cell. With no separator, each word is a cell.
    pub fn cells(&self, separator: Option<char>) -> Vec<&[Word]> {
        let Some(separator) = separator else { return self.words.chunks(1).collect() };
        let mut cells: Vec<&[Word]> = Vec::new();
        for cell in self.words.chunk_by(|_, next| !next.gap.contains(separator)) {
            let mut empty_before = cell[0].gap.matches(separator).count();
            // One separator ends the cell before. A Markdown table has a bar at its edge too.
            if !cells.is_empty() || separator == '|' {
                empty_before = empty_before.saturating_sub(1);
            }
            cells.resize(cells.len() + empty_before, &[]);
            cells.push(cell);
        }
        cells
    }

    /// The text of neighbouring words, spaced as it was written.
    pub fn join(&self, words: &[Word]) -> String {
        match words {
            [] => String::new(),
            [only] => only.text.clone(),
            [first, .., last] => self.text_at(first.span.start..last.span.end),
        }
    }

    pub fn text_at(&self, span: Range<usize>) -> String {
        // Text that is copied from Word or a web page has no-break spaces.
        self.text[span].replace('\u{a0}', " ")
    }

    /// The line as a message shows it.
    pub fn shown(&self) -> String {
        self.text.trim().trim_end_matches(is_gap).replace('\t', " ")
    }

    /// Quotes mark a type, unless a spreadsheet has put them around everything.
    pub fn has_some_quotes(&self) -> bool {
        let words = || self.words.iter().filter(|word| !word.text.is_empty());
        words().any(|word| word.is_quoted) && words().any(|word| !word.is_quoted)
    }

    pub fn has_digits(&self) -> bool {
        self.words.iter().any(|word| word.text.contains(|c: char| c.is_ascii_digit()))
    }

    /// True for a line of dashes or the like, as under a table's header.
    pub fn is_ruled(&self) -> bool {
        self.text.chars().all(|c| "-–—=_|+:".contains(c) || c.is_whitespace())
            || self.text.chars().all(|c| c == '*')
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

fn ends_word(c: char) -> bool {
    is_gap(c) || matches!(c, '#' | '(' | '[')
}

/// Drops a bullet, or the `1.`, `1)` or `a)` of a list.
fn without_list_mark(text: &str) -> &str {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_mark = if after_number.len() < text.len() {
        after_number.strip_prefix(['.', ')'])
    } else if let Some(after_letter) = text.strip_prefix(|c: char| c.is_ascii_lowercase()) {
        after_letter.strip_prefix(['.', ')']).filter(|rest| rest.starts_with(char::is_whitespace))
    } else {
        text.strip_prefix(BULLETS)
    };
    match after_mark {
        Some(rest) if rest.starts_with(|c: char| c.is_whitespace() || c.is_alphabetic()) => {
            // A row of a drawing can begin with a dash and hold nothing else.
            if rest.chars().all(is_gap) { text } else { rest.trim_start() }
        }
        _ => text,
    }
}

/// A `#` starts a comment, unless it is plainly part of a name or a cell.
fn starts_comment(text: &str, gap: &str) -> bool {
    let Some(after) = text.strip_prefix('#') else { return false };
    // As in `Destroyer #1`.
    let is_number = after.starts_with(|c: char| c.is_ascii_digit());
    // As in `Tug,#f00,2`.
    let fills_cell = !after.starts_with(' ') && gap.contains(|separator| after.contains(separator));
    !is_number && !fills_cell && !is_error_cell(text)
}

fn is_error_cell(text: &str) -> bool {
    ERROR_CELLS.iter().any(|cell| text.starts_with(cell))
}

fn plain_word(text: &str) -> (String, &str) {
    let next_start = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
    let end = next_start.map_or(text.len(), |(index, _)| index);
    (text[..end].to_string(), &text[end..])
}

/// The text between quotes and what follows, or `None` if the word is not in quotes.
fn quoted_word(text: &str) -> Result<Option<(String, &str)>, String> {
    if let Some(inside) = text.strip_prefix(['\'', '‘']) {
        // This may be only an apostrophe, so it need not be closed.
        return Ok(match inside.split_once(['\'', '’']) {
            Some((word, after)) if after.chars().next().is_none_or(ends_word) => {
                Some((word.to_string(), after))
            }
            _ => None,
        });
    }
    if let Some(inside) = text.strip_prefix(['“', '”', '„']) {
        let (word, after) = inside.split_once(['“', '”']).ok_or(OPEN_QUOTE)?;
        return Ok(Some((word.to_string(), after)));
    }
    let Some(mut rest) = text.strip_prefix('"') else { return Ok(None) };
    let mut word = String::new();
    loop {
        let (part, after) = rest.split_once('"').ok_or(OPEN_QUOTE)?;
        word += part;
        // A doubled quote stands for one.
        let Some(more) = after.strip_prefix('"') else { return Ok(Some((word, after))) };
        word.push('"');
        rest = more;
    }
}
