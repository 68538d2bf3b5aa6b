//! Names the limit that a program has reached, and shows the loop that it was in.

use super::code::{Code, Place};
use super::records::{Limit, Record};
use crate::classroom::student::{C_COMMENTS, MOST_FILE_MIB, MOST_OUTPUT_MIB, Words};

const MOST_LINES_OF_A_LOOP: usize = 7;

/// The probe has the limits on time and memory, in its file of loops.
pub fn meaning_of(limit: Limit) -> String {
    match limit {
        Limit::Time => "It was stopped in a loop, at the limit of 1 second with no input.".into(),
        Limit::Memory => {
            "It was stopped in a loop, at the limit on memory: a million blocks, or 1 GiB.".into()
        }
        Limit::Output => {
            format!(
                "It printed without end, and was stopped at the limit of {MOST_OUTPUT_MIB} MiB."
            )
        }
        Limit::File => format!("It was stopped at the limit of {MOST_FILE_MIB} MiB for a file."),
    }
}

/// The lines that a program ran again and again.
pub struct Loop<'a> {
    code: &'a Code,
    /// Its first line.
    pub start: Place,
    last_line: usize,
}

impl<'a> Loop<'a> {
    pub fn in_record(record: &Record, code: &'a Code) -> Option<Loop<'a>> {
        let places = || record.loop_places.iter().chain(record.calls.first());
        let mut start = places().min_by_key(|place| place.line)?.clone();
        let mut last_line = places().map(|place| place.line).max()?;
        // The probe sees only where each stretch without a branch begins, so we widen that to the
        // loop's own first line and its closing brace.
        let lines: Vec<&str> = code.lines(&start).collect();
        let opens_a_loop = |line: &&str| {
            let words = Words::of(line.as_bytes(), C_COMMENTS);
            ["for", "while", "do"].iter().any(|word| words.have(word))
        };
        start.line -= lines[..start.line].iter().rev().take(3).position(opens_a_loop).unwrap_or(0);
        let indent = |line: &str| line.len() - line.trim_start().len();
        let is_inside =
            |line: &str| indent(line) > indent(lines[start.line - 1]) || line.trim() == "{";
        while lines.get(last_line).is_some_and(|line| is_inside(line)) {
            last_line += 1;
        }
        Some(Loop { code, start, last_line })
    }

    pub fn quote(&self) -> String {
        let last_shown = self.last_line.min(self.start.line + MOST_LINES_OF_A_LOOP - 1);
        let more = if last_shown < self.last_line { "\n        | ..." } else { "" };
        self.code.quote_lines(&self.start, self.start.line, last_shown) + more
    }

    fn words(&self) -> Words {
        let lines = self.code.lines(&self.start).take(self.last_line).skip(self.start.line - 1);
        Words::of(lines.collect::<Vec<_>>().join("\n").as_bytes(), C_COMMENTS)
    }

    /// True if it follows a link of one of the student's structs.
    pub fn walks_a_list(&self) -> bool {
        let words = self.words();
        let mut links = self.code.structs.all.iter().flat_map(|declared| declared.links());
        links.any(|link| words.have(&link.name))
    }

    pub fn frees(&self) -> bool {
        self.words().have("free (") || self.words().have("delete")
    }

    pub fn cause(&self) -> Option<String> {
        let words = self.words();
        if words.have("scanf") {
            let cause =
                "scanf leaves an answer that does not fit its format unread, and meets it again.";
            return Some(cause.to_string());
        }
        let (["while", "(", "*", name, ")" | "!" | "-", ..]
        | ["while", "(", name, ")" | "!" | "-", ..]) = words.list()[..]
        else {
            return None;
        };
        let is_a_variable = name.starts_with(char::is_lowercase) && name != "true";
        let is_changed = words.list().windows(3).any(|three| match *three {
            [word, "=", after] => word == name && after != "=",
            ["&", word, _] | [word, "+", "+" | "="] | [word, "-", "-" | "="] => word == name,
            _ => false,
        });
        (is_a_variable && !is_changed).then(|| format!("No line of the loop changes {name}."))
    }
}
