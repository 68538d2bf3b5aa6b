//! Tells a student how their program crashed or misused memory, and where.

use std::path::Path;

use super::quote::quote;
use crate::classroom::student::{Captured, Ending, telling_line};
use crate::support::printable;

/// What the sanitizer calls each fault, what that means, and how it usually comes about.
const MEMORY_FAULTS: [(&str, &str, &str); 8] = [
    (
        "use-after-free",
        "a node was used after it was freed",
        "Save node->next before you free the node, and do not keep a pointer to it.",
    ),
    (
        "double-free",
        "a node was freed twice",
        "Two lists may share a node. The computer needs a new node for each of its ships.",
    ),
    (
        "heap-buffer-overflow",
        "it went past the end of a block from malloc",
        "A node needs malloc(sizeof *node). The size of a pointer is not enough.",
    ),
    (
        "buffer-",
        "it went outside an array",
        "Check an index before you use it, and leave room for the zero that ends a string.",
    ),
    (
        "stack-use-after",
        "a local variable was used after its function had returned",
        "A node must come from malloc. The address of a local ship does not last.",
    ),
    (
        "stack-overflow",
        "a function called itself without end",
        "The list may have a loop, or the last node's link may not be NULL.",
    ),
    (
        "SEGV",
        "it followed a pointer that was NULL, or was never set",
        "Set each new node's link to NULL, and test a pointer before you follow it.",
    ),
    (
        "detected memory leaks",
        "memory was never freed. It was allocated",
        "Free every node of both lists before the program ends.",
    ),
];

pub struct Crash {
    pub description: String,
    /// How it usually comes about.
    pub cause: &'static str,
}

/// The sanitizer's first report, with the first line of the student's own `files` that it names.
pub fn memory_fault(stderr: &str, files: &[String]) -> Option<Crash> {
    let mut report =
        stderr.lines().skip_while(|it| !(it.contains("ERROR: ") && it.contains("Sanitizer")));
    let heading = report.next()?;
    let known = MEMORY_FAULTS.iter().find(|(name, ..)| heading.contains(name));
    let (meaning, cause) = match known {
        Some(&(_, meaning, cause)) => (meaning, cause),
        None => ("the sanitizer found a fault", "A pointer or an index is not what it should be."),
    };
    let place = report.find_map(|line| own_frame(line, files)).unwrap_or_default();
    let heading = heading.split_once("ERROR: ").map_or(heading, |(_, rest)| rest);
    let heading = heading.split(" on ").next().unwrap_or_default();
    Some(Crash { description: format!("{meaning}{place}.{}", quote([heading])), cause })
}

/// Turns `#1 0x55d in append /work/source/game.c:41:9` into ` in append, at game.c:41`.
fn own_frame(line: &str, files: &[String]) -> Option<String> {
    let (_, frame) = line.trim().strip_prefix('#')?.split_once(" in ")?;
    let (function, _) = frame.split_once([' ', '('])?;
    files.iter().find_map(|file| {
        let name = Path::new(file).file_name()?.to_str()?;
        let (before, after) = frame.split_once(&format!("{name}:"))?;
        let number = after.split(':').next()?;
        before
            .ends_with([' ', '/'])
            .then(|| printable(&format!(" in {function}, at {file}:{number}")))
    })
}

/// How the program crashed, if it did. An exception at the end of the input is an untidy way to end,
/// but it is an end.
pub fn crash(captured: &Captured, files: &[String]) -> Option<Crash> {
    let Ending::Exited(status) = captured.ending else { return None };
    let stderr = &captured.stderr;
    if let Some((_, last_report)) = stderr.rsplit_once("DEADLYSIGNAL") {
        return memory_fault(last_report, files);
    }
    if was_killed(captured) {
        let description =
            format!("the system stopped it ({status}).{}", quote(telling_line(stderr)));
        return Some(Crash {
            description,
            cause: "A bad pointer, a bad index or a division by zero.",
        });
    }
    let signs = ["Traceback", "Exception in thread", "panicked at", "Error: "];
    let has_thrown = !status.success() && signs.iter().any(|sign| stderr.contains(sign));
    if !has_thrown || ran_out_of_input(stderr) {
        return None;
    }
    let lines: Vec<&str> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    // Python names the place last, and the other languages first.
    let start = if stderr.contains("Traceback") { lines.len().saturating_sub(4) } else { 0 };
    let description = format!("it stopped with an error.{}", quote(lines[start..].iter().take(5)));
    Some(Crash { description, cause: "The error above names the place." })
}

/// True if a signal ended it. The sandbox reports that as a status of 128 and the signal's number.
pub fn was_killed(captured: &Captured) -> bool {
    let has_exited = matches!(captured.ending, Ending::Exited(_));
    let signals = 129..160;
    let by_signal = captured.exit_code().is_none_or(|code| signals.contains(&code));
    has_exited && (by_signal || captured.stderr.contains("DEADLYSIGNAL"))
}

pub fn ran_out_of_input(stderr: &str) -> bool {
    stderr.contains("EOFError") || stderr.contains("NoSuchElementException")
}
