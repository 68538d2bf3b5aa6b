//! From a file's bytes to the lines that hold more than a comment.

use super::forms::Column;
use super::header::{LATEST_HEADER, parse_header};
use super::line::{Line, SEPARATORS};
use super::refusal::Refusal;
use crate::support::plain_text;

const MAX_LINE_BYTES: usize = 4096;
const LONGEST_HEADER: usize = 200;
/// Past any of these, comments aside, a file is refused unread, so that junk is refused quickly.
const MAX_LINES: usize = 250;
const MAX_WORDS: usize = 5000;
const MAX_BYTES: usize = 32 << 10;

const NOT_UTF8: &str = "\
the file is not plain text in UTF-8.
In Excel, save it as the type \"CSV UTF-8\". In Notepad, choose Save As, and set
Encoding to UTF-8.";

pub fn lines_of(bytes: &[u8]) -> Result<Vec<Line>, Refusal> {
    let not_text =
        |line, cause: &str| Refusal { problems: vec![(line, cause.into())], correct_line: None };
    // UTF-16 can pass for UTF-8 that is full of zeros, and rich text is ASCII.
    let Some(text) = plain_text(bytes).filter(|text| !text.contains('\0')) else {
        let is_bad = |line: &[u8]| str::from_utf8(line).is_err();
        let first_bad = bytes.split(|&byte| byte == b'\n').position(is_bad);
        return Err(not_text(1 + first_bad.unwrap_or(0), NOT_UTF8));
    };
    if text.starts_with("{\\rtf") {
        return Err(not_text(1, "the file is rich text: save it as plain text (.txt)"));
    }
    // A final Ctrl-Z is how DOS ends the last line.
    let text = text.trim_end_matches('\x1a');

    let mut lines = Vec::new();
    let mut words_read = 0;
    let mut bytes_read = 0;
    let mut has_row_labels = false;
    for (number, text) in (1..).zip(text.lines()) {
        // Files that have been joined have a byte-order mark on a later line too.
        let text = text.trim_start_matches('\u{feff}');
        if text.len() > MAX_LINE_BYTES && !text.trim_start().starts_with('#') {
            return Err((number, "the line is longer than 4 KiB".to_string()).into());
        }
        if text.trim_matches(SEPARATORS).is_empty() {
            continue;
        }
        let line = line_of(number, text, has_row_labels).map_err(|cause| (number, cause))?;
        // Excel may begin a file with `sep=;`.
        if line.words.is_empty() || line.text.starts_with("sep=") {
            continue;
        }
        words_read += line.words.len();
        bytes_read += line.text.len();
        if lines.len() == MAX_LINES || words_read > MAX_WORDS || bytes_read > MAX_BYTES {
            let cause = "the file is too long for a fleet of at most 100 ships";
            return Err((number, cause.to_string()).into());
        }
        if lines.len() < LATEST_HEADER
            && let Some(Ok(header)) = parse_header(&line)
        {
            has_row_labels =
                matches!(header.columns[0], Column::Type | Column::Notes | Column::RowNumber);
        }
        lines.push(line);
    }
    Ok(lines)
}

/// A line that begins with `#` is a comment, except where that is the label or the number of a row.
fn line_of(number: usize, text: &str, has_row_labels: bool) -> Result<Line, String> {
    let after_hash = text.strip_prefix('#').unwrap_or_default();
    if has_row_labels && after_hash.starts_with(|c: char| c.is_ascii_digit()) {
        return Line::with_leading_hash(number, text);
    }
    if after_hash.starts_with(SEPARATORS)
        && number <= MAX_LINES
        && text.len() <= LONGEST_HEADER
        && let Ok(line) = Line::with_leading_hash(number, text)
        && let Some(Ok(_)) = parse_header(&line)
    {
        return Ok(line);
    }
    Line::new(number, text)
}
