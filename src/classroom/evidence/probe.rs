//! Builds a student's work with the probe in it, and tells the probe what to do in each run.

use std::time::Duration;

use super::build_errors::explain_build_error;
use super::code::Code;
use super::warnings::warnings;
use crate::classroom::student::{Built, Filling, Plan, Probe, Problem, Workshop};
use crate::support::shell_word;

const SOURCES: [(&str, &str); 9] = [
    ("probe.c", include_str!("probe/probe.c")),
    ("sanitizer.h", include_str!("probe/sanitizer.h")),
    ("report.h", include_str!("probe/report.h")),
    ("calls.h", include_str!("probe/calls.h")),
    ("blocks.h", include_str!("probe/blocks.h")),
    ("snapshot.h", include_str!("probe/snapshot.h")),
    ("faults.h", include_str!("probe/faults.h")),
    ("loops.h", include_str!("probe/loops.h")),
    ("rename.h", include_str!("probe/rename.h")),
];

/// These do not work on the stream that the probe puts in the place of stdin, so it leaves that alone.
const WIDE_INPUT: [&str; 6] = ["wcin", "wscanf", "fwscanf", "fgetws", "fgetwc", "getwchar"];

/// The sanitizer prints each call of a stack as the probe does, after the word `frame`. We count the
/// leaks ourselves, as its own search for them does not work on every machine.
const SANITIZER_OPTIONS: &str = "stack_trace_format=\"frame %l\t%f\t%s\":print_legend=0:\
    allow_addr2line=1:detect_leaks=0:handle_abort=1:handle_sigill=1:max_malloc_fill_size=1048576";

const FORGIVING: &str = "halt_on_error=0:malloc_fill_byte=0:detect_stack_use_after_return=0";
const STRICT: &str = "halt_on_error=1:detect_stack_use_after_return=1";

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// With no probe and no warnings.
    Plain,
    /// New memory holds zeros, and the sanitizer lets the program go on after a fault. So a slip with
    /// memory fails only its own check, and does so on every machine.
    Forgiving,
    /// New memory holds junk, so that a value which was never set is not right by luck. The first
    /// fault ends the run.
    Strict,
    /// The same, but with the real time and process ID in place of those of [`Settings::seed`].
    StrictWithRealClock,
}

/// A student's program, ready to run.
pub struct Program {
    pub built: Built,
    pub code: Code,
    /// Each warning that means a fault, explained.
    pub warnings: Vec<String>,
    is_strict: bool,
}

impl Program {
    pub fn build(
        plan: &Plan,
        workshop: &Workshop,
        time: Duration,
        build: Build,
    ) -> Result<Program, Problem> {
        let code = Code::new(plan.code());
        let is_strict = matches!(build, Build::Strict | Build::StrictWithRealClock);
        let clock =
            if build == Build::StrictWithRealClock { "" } else { include_str!("probe/clock.h") };
        let reads_wide_text = WIDE_INPUT.iter().any(|name| code.words.have(name));
        let input = if reads_wide_text { "" } else { include_str!("probe/input.h") };
        let probe = Probe {
            files: &[&SOURCES[..], &[("clock.h", clock), ("input.h", input)]].concat(),
            filling: if is_strict { Filling::Junk } else { Filling::Zeros },
        };
        match plan.build(workshop, time, (build != Build::Plain).then_some(probe)) {
            Ok(built) => {
                Ok(Program { warnings: warnings(&built.output, &code), built, code, is_strict })
            }
            Err(problem) => {
                Err(Problem { advice: explain_build_error(&problem.details, &code), ..problem })
            }
        }
    }
}

/// What the probe does in one run.
#[derive(Clone, Default)]
pub struct Settings {
    pub seed: u64,
    /// Reports name lines of the source. No list is drawn without them, but they take time to find.
    pub finds_places: bool,
    /// The heap is reported at every wait for input and at the end, and so is every answer.
    pub is_live: bool,
    /// The heap is reported before the answer with this number, counted from 1, and at a fault or the
    /// end.
    pub watched_answer: Option<usize>,
    /// A program that goes on and on after its input has ended is stopped, and that is no fault.
    pub stops_after_input: bool,
    /// Before the answer with this number, an X is written at each block's number and offset.
    pub rename: Option<(usize, Vec<(u64, usize)>)>,
}

impl Settings {
    /// The shell commands that pass these settings on to a program.
    pub fn commands(&self, program: &Program) -> String {
        let manner = if program.is_strict { STRICT } else { FORGIVING };
        let symbolize = u8::from(self.finds_places);
        let options = shell_word(&format!("{SANITIZER_OPTIONS}:{manner}:symbolize={symbolize}"));
        let mut variables = vec![
            format!("ASAN_OPTIONS=\"$ASAN_OPTIONS\":{options}"),
            format!("UBSAN_OPTIONS=symbolize={symbolize}"),
            "BATTLESHIP_PROBE=1".to_string(),
            format!("BATTLESHIP_SEED={}", self.seed),
        ];
        if program.is_strict {
            variables.push("BATTLESHIP_STRICT=1".to_string());
        }
        if self.is_live {
            variables.push("BATTLESHIP_LIVE=1".to_string());
        }
        if let Some(answer) = self.watched_answer {
            variables.push(format!("BATTLESHIP_WATCH={answer}"));
        }
        if self.stops_after_input {
            variables.push("BATTLESHIP_STOP=1".to_string());
        }
        if let Some((answer, places)) = &self.rename {
            let places: String =
                places.iter().map(|(block, offset)| format!(" {block} {offset}")).collect();
            variables.push(format!("BATTLESHIP_RENAME='{answer}{places}'"));
        }
        format!("export {}\nexec 9>&2\n", variables.join(" "))
    }
}
