//! Splits a line into fields, and notes what each field could be. This is done once for each line.

use std::ops::Range;

use crate::game::{Direction, MAX_SIZE, letter_and_number, parse_direction};
use crate::support::whole_number;

/// Strongest first: in a line with semicolons, a comma may be just part of a name.
const SEPARATORS: [char; 4] = ['\t', ';', ',', ':'];
/// Words that only lead from one field to the next, as in `Tug size 2 at B7`.
const LINKS: &str = "size length len at from to facing heading - – — -> => > → .. ... = |";

/// A word, an empty cell, or a cell whose words make one value, such as `north east`.
#[derive(Clone, Default)]
pub struct Field {
    pub text: String,
    pub quoted: bool,
    /// The separators between it and the word before. Spaces do not count.
    pub gap: String,
    /// How many of the line's own separator stand before it.
    pub cell: usize,
    pub span: Range<usize>,
    /// Its value if it is a number, even with half a pair of brackets, as in `(B, 2)`.
    pub number: Option<usize>,
    pub letter: Option<char>,
    pub direction: Option<Direction>,
    /// The squares of `B2` or `D5-G8`, each as a column from 0 and a row as it is written.
    pub squares: Vec<(usize, usize)>,
    pub is_link: bool,
}

impl Field {
    /// Works out what the text could be. `E`, for instance, is both a letter and a direction.
    fn typed(self) -> Field {
        let text = self.text.trim_matches(['(', ')', '[', ']']).trim();
        Field {
            number: whole_number(&plain_number(text)),
            letter: text.parse().ok().filter(char::is_ascii_alphabetic),
            direction: parse_direction(text).ok(),
            squares: squares_in(text),
            is_link: is_in(LINKS, text),
            ..self
        }
    }

    /// True for a number or a square.
    pub fn is_value(&self) -> bool {
        self.number.is_some() || !self.squares.is_empty()
    }

    /// True if it says that there is nothing in its column.
    pub fn is_blank(&self) -> bool {
        ["", "-", "n/a", "none"].iter().any(|blank| self.text.eq_ignore_ascii_case(blank))
    }

    /// True for the `1.` or `1)` of a numbered list.
    pub fn is_list_number(&self) -> bool {
        self.text.strip_suffix(['.', ')']).and_then(whole_number).is_some()
    }

    /// True if punctuation sets it off from the field before.
    pub fn is_set_off(&self) -> bool {
        !self.gap.is_empty() || self.is_link || self.text.starts_with(['(', '['])
    }
}

/// What a header tells us about how to split the lines under it.
#[derive(Clone, Default)]
pub struct Cells {
    pub separator: Option<char>,
    /// For each column, whether it holds free text, in which a `#` need not start a comment.
    pub is_text: Vec<bool>,
}

impl Cells {
    /// Whether a `#` in this cell, with `rest` after it, is text.
    fn keeps_hash(&self, cell: usize, starts_cell: bool, rest: &str) -> bool {
        self.is_text.get(cell) == Some(&true)
            && match (cell + 1 == self.is_text.len(), starts_cell) {
                // In the last column it is a comment, unless it is just the `#1` of a name.
                (true, _) => whole_number(rest.trim_end()).is_some(),
                (_, true) if cell == 0 => rest.starts_with(|c: char| c.is_ascii_digit()),
                (_, true) => !rest.starts_with(' '),
                (_, false) => true,
            }
    }
}

/// A line without its comment, and without empty cells at the end.
pub struct Line {
    pub number: usize,
    source: String,
    pub fields: Vec<Field>,
    /// The header's separator, or else the strongest in the line. `None` if it has only spaces.
    pub separator: Option<char>,
}

impl Line {
    pub fn new(number: usize, text: &str, header: &Cells) -> Line {
        let mut source = text.to_string();
        let mut words = split_words(&source, header);
        if let Some(inner) = unwrapped(&source, &words) {
            words = split_words(&inner, header);
            source = inner;
        }
        let is_used = |&separator: &char| words.iter().any(|word| word.gap.contains(separator));
        let separator = header.separator.into_iter().chain(SEPARATORS).find(is_used);
        let mut line = Line { number, source, fields: Vec::new(), separator };
        let count = |word: &Field| word.gap.matches(|c| Some(c) == separator).count();
        let mut cell = 0;
        for words in words.chunk_by(|_, next| count(next) == 0) {
            let first_empty = cell + usize::from(!line.fields.is_empty());
            cell += count(&words[0]);
            let empty = |cell| Field { cell, is_link: separator == Some('\t'), ..Field::default() };
            line.fields.extend((first_empty..cell).map(empty));
            let whole = Field { text: line.join(words), ..words[0].clone() }.typed();
            // `B 2` stays two fields, because it may stand under the two columns X and Y.
            let is_square = whole.squares.len() == 1 && words[0].text.parse::<char>().is_err()
                || whole.squares.len() == 1 && whole_number(&words[0].text).is_some();
            if separator.is_some()
                && (whole.number.is_some() || whole.direction.is_some() || is_square)
            {
                let span = whole.span.start..words[words.len() - 1].span.end;
                line.fields.push(Field { cell, span, ..whole });
            } else {
                line.fields.extend(words.iter().map(|word| Field { cell, ..word.clone().typed() }));
            }
        }
        line
    }

    /// The text of neighbouring fields, spaced as it was written.
    pub fn join(&self, fields: &[Field]) -> String {
        match fields {
            [only] => only.text.clone(),
            _ => self.source[span_of(fields)].to_string(),
        }
    }

    pub fn text(&self) -> &str {
        &self.source[span_of(&self.fields)]
    }

    /// The fields of each cell. In a line with only spaces, each word is a cell.
    pub fn cells(&self) -> impl Iterator<Item = &[Field]> {
        self.fields.chunk_by(|one, next| self.separator.is_some() && one.cell == next.cell)
    }

    pub fn has_digits(&self) -> bool {
        self.text().contains(|c: char| c.is_ascii_digit())
    }

    pub fn has_digits_only_in_comment(&self) -> bool {
        !self.has_digits() && self.source.contains(|c: char| c.is_ascii_digit())
    }

    /// True for the line of dashes under a table's header.
    pub fn is_ruled(&self) -> bool {
        is_ruled(self.text())
    }
}

/// True if `word` is one of the words of `list`, in any case.
pub fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes()
        .split(|&byte| byte == b' ')
        .any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// Spreadsheets may write 3 as `3.0`, `3,00` or `3.00E+00`. Other text is returned as it is.
pub fn plain_number(text: &str) -> String {
    let dressed = text.contains(['.', ',', '+']) && text.starts_with(|c: char| c.is_ascii_digit());
    // The point of 1.000 separates thousands.
    match text.replace(',', ".").parse::<f64>() {
        Ok(value) if dressed && !text.ends_with("000") && value.fract() == 0.0 => value.to_string(),
        _ => text.to_string(),
    }
}

fn squares_in(text: &str) -> Vec<(usize, usize)> {
    let words = text.splitn(4 * MAX_SIZE, |c: char| !c.is_alphanumeric());
    let several = || words.filter(|word| !is_in(" to", word)).map(letter_and_number).collect();
    letter_and_number(text).map(|square| vec![square]).or_else(several).unwrap_or_default()
}

fn span_of(fields: &[Field]) -> Range<usize> {
    let mut spans = fields.iter().map(|field| &field.span).filter(|span| !span.is_empty());
    let first = spans.next().unwrap_or(&(0..0));
    first.start..spans.next_back().unwrap_or(first).end
}

fn is_ruled(text: &str) -> bool {
    text.len() > 2 && text.chars().all(|c| "-=_|+: ".contains(c))
}

/// The real line, if it is wrapped in quotes as a spreadsheet saves a line that was typed into one
/// cell, or if it has bars or equals signs for separators.
fn unwrapped(source: &str, words: &[Field]) -> Option<String> {
    if let [only] = words
        && only.quoted
    {
        return Some(only.text.clone());
    }
    let text = &source[span_of(words)];
    let parts: Vec<&str> = text.split(['|', '=']).collect();
    let is_plain = words.iter().all(|word| !word.quoted && word.gap.is_empty()) && !is_ruled(text);
    // In `A|B Tug 2` the one bar is part of a name.
    let is_barred = parts.len() > 2
        || (parts.len() == 2 && (parts[0].ends_with(' ') || !parts[1].trim().contains(' ')));
    (is_plain && is_barred).then(|| text.trim_matches('|').replace(['|', '='], ";"))
}

fn split_words(text: &str, header: &Cells) -> Vec<Field> {
    let usual = header.separator.filter(|&usual| text.contains(usual));
    let mut words = Vec::<Field>::new();
    let mut rest = text.trim_start();
    let mut cell = 0;
    loop {
        let word = rest.trim_start_matches(is_gap);
        let mut gap = rest[..rest.len() - word.len()].to_string();
        // Beside another separator, a tab is only there for alignment.
        let aligned = gap.contains(&SEPARATORS[1..]);
        gap.retain(|c| SEPARATORS.contains(&c) && !(aligned && c == '\t'));
        let cells_passed = gap.matches(|c| Some(c) == usual).count();
        cell += cells_passed;
        let starts_cell = cells_passed > 0 || words.is_empty();
        let is_text = |after| {
            is_error_cell(after) || (usual.is_some() && header.keeps_hash(cell, starts_cell, after))
        };
        if word.is_empty() || word.strip_prefix('#').is_some_and(|after| !is_text(after)) {
            break;
        }
        let in_quotes = quoted_word(word);
        let quoted = in_quotes.is_some();
        let (content, after) = in_quotes.unwrap_or_else(|| plain_word(word));
        let span = text.len() - word.len()..text.len() - after.len();
        words.push(Field {
            text: content.trim().to_string(),
            quoted,
            gap,
            span,
            ..Field::default()
        });
        rest = after;
    }
    while words.pop_if(|word| word.text.is_empty()).is_some() {}
    words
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
