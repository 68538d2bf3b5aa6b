//! Quotes a student's program, so that its words cannot pass for ours or reach the terminal as codes.

use crate::support::{printable, shorten};

/// Lines of output or of a listing, each on an indented line of its own and safe to print.
pub fn quote(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for line in lines {
        let line = printable(line.as_ref().replace('\t', " ").trim_end());
        text += &format!("\n    {}", shorten(&line, 76));
    }
    text
}
