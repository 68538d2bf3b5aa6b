//! Tells how a program without the probe crashed, from its exit status and its stderr.

use super::limits::meaning_of;
use super::quote::quote;
use super::records::Limit;
use crate::classroom::student::{Ending, MOST_MEMORY_GIB, error_line};

/// The signal for a file that has grown past its limit.
const SIGXFSZ: i32 = 25;
/// The signals of a crash, or of a limit. Any other status is the program's own choice.
const CRASHES: [i32; 8] = [4, 5, 6, 7, 8, 9, 11, SIGXFSZ];

pub fn explain_ending(ending: Ending, stderr: &str) -> Option<String> {
    let Ending::Exited(status) = ending else { return None };
    if status.success() {
        return None;
    }
    let has_said = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
    if signal_of(ending) == Some(SIGXFSZ) || has_said(&["File too large"]) {
        return Some(meaning_of(Limit::File));
    }
    if has_said(&["MemoryError", "memory allocation of", "bad_alloc", "heap out of memory"]) {
        let said = quote(error_line(stderr));
        return Some(format!("It ran out of memory. The limit is {MOST_MEMORY_GIB} GiB.{said}"));
    }
    if let Some(signal) = signal_of(ending) {
        return Some(format!(
            "The system stopped it, with signal {signal}.{}",
            quote(error_line(stderr))
        ));
    }
    // An exception at the end of the input is an untidy way to end, but it is an end.
    // A message of the program's own has none of these signs.
    let signs = ["Traceback", "Exception in thread", "panicked at", "\n    at ", "DEADLYSIGNAL"];
    if !has_said(&signs) || ran_out_of_input(stderr) {
        return None;
    }
    let lines: Vec<&str> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    // Python names the place last, and the other languages first.
    let start = if stderr.contains("Traceback") { lines.len().saturating_sub(4) } else { 0 };
    Some(format!("It stopped with an error.{}", quote(lines[start..].iter().take(5))))
}

/// The signal that ended it. The sandbox reports one as a status of 128 and the signal's number.
pub fn signal_of(ending: Ending) -> Option<i32> {
    let Ending::Exited(status) = ending else { return None };
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(signal);
    }
    status.code().map(|code| code - 128).filter(|signal| CRASHES.contains(signal))
}

pub fn ran_out_of_input(stderr: &str) -> bool {
    stderr.contains("EOFError") || stderr.contains("NoSuchElementException")
}
