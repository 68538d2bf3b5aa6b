//! Why a student's work cannot be run, and how to quote the tools that said so.

use crate::support::{printable, printable_line, shorten};

/// How many lines of a compiler's or a program's output are shown.
const LINES_SHOWN: usize = 40;
const MOST_COLUMNS: usize = 1_000;
/// One of these stands in the line that names an error, for every tool and language that we run.
const SIGNS_OF_AN_ERROR: [&str; 7] = [
    "error:",
    "error[",
    "Error:",
    "Exception",
    "CMake Error",
    "undefined reference",
    "multiple definition",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProblemKind {
    /// We cannot tell what to run.
    Unclear,
    /// The machine lacks a compiler or another tool.
    MissingTool,
    TimedOut,
    Failed,
}

pub struct Problem {
    pub kind: ProblemKind,
    /// One line that is safe to print.
    pub cause: String,
    /// The file that we tried to start from, if we got that far.
    pub ran: Option<String>,
    /// The commands that were tried, and what they said.
    pub details: String,
    /// What those words mean for a beginner, if we know.
    pub advice: String,
}

impl Problem {
    pub fn new(kind: ProblemKind, cause: &str) -> Problem {
        Problem {
            kind,
            cause: printable(cause),
            ran: None,
            details: String::new(),
            advice: String::new(),
        }
    }

    pub fn unclear(cause: &str) -> Problem {
        Problem::new(ProblemKind::Unclear, cause)
    }
}

/// Trouble of our own, such as a full disk, stops one student's work in the same way.
impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Problem {
        Problem::new(ProblemKind::Failed, &format!("{error:#}"))
    }
}

/// The line of some output that best says what went wrong: its first error, or else its last line.
pub fn error_line(output: &str) -> Option<String> {
    let first_error = output.lines().find(|line| names_an_error(line));
    let line = first_error.or(output.lines().rfind(|line| !line.trim().is_empty()))?;
    Some(shorten(&printable(line.trim()), 200))
}

/// The part of some output that is worth showing, indented under a title. That is the first error
/// and what follows it, or else the end. It is empty if there was no output.
pub fn excerpt(title: &str, output: &str) -> String {
    let lines: Vec<&str> = output.lines().collect();
    if lines.is_empty() {
        return String::new();
    }
    let mut start = lines.len().saturating_sub(LINES_SHOWN);
    if let Some(first_error) = lines.iter().position(|line| names_an_error(line)) {
        // The lines before an error often say how it was reached.
        start = start.min(first_error.saturating_sub(LINES_SHOWN / 4));
    }
    let mut text = format!("{title}:\n");
    for line in lines[start..].iter().take(LINES_SHOWN) {
        text += &format!("  {}\n", printable_line(line, MOST_COLUMNS));
    }
    text + "\n"
}

fn names_an_error(line: &str) -> bool {
    SIGNS_OF_AN_ERROR.iter().any(|sign| line.contains(sign))
}
