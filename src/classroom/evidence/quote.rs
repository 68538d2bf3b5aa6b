//! Quotes a student's program, so that its words cannot pass for ours or reach the terminal as codes.

use crate::support::{SCREEN_WIDTH, printable, shorten};

pub const INDENT: &str = "    ";

/// Lines of output or of a listing, each on an indented line of its own and safe to print.
pub fn quote(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let safe = |line: &str| printable(line.replace('\t', " ").trim_end());
    let room = SCREEN_WIDTH - INDENT.len();
    let lines: Vec<String> =
        lines.into_iter().map(|it| shorten(&safe(it.as_ref()), room)).collect();
    indented(&lines)
}

/// Lines of our own, set off in the same way.
pub fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n{INDENT}{line}")).collect()
}
