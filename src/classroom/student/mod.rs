//! From the files that a student hands in to a program that runs. Start with `program.rs`, which
//! has the rule for what is run.
//!
//! 1. `work.rs` reads the files, without any `tool_folders.rs`, and `archives.rs` unpacks any zip or
//!    tar file among them.
//! 2. `source.rs` tells what each file is, and `program.rs` chooses the one to start from.
//! 3. `build.rs` builds it with `commands.rs`, in a `workshop.rs`, and perhaps with the `sanitizer.rs`.
//!    The result is `built.rs`.
//! 4. `machine.rs` and `sandbox.rs` say what it may reach while it builds and runs.

mod archives;
mod build;
mod built;
mod capture;
mod commands;
mod machine;
mod problem;
mod program;
mod sandbox;
mod sanitizer;
mod source;
mod tool_folders;
mod tools;
mod words;
mod work;
mod workshop;

pub use archives::Unpacker;
pub use build::Plan;
pub use built::Built;
pub use capture::{Captured, Ending, MOST_OUTPUT_MIB, capture};
pub use machine::{Confinement, Machine};
pub use problem::{Problem, ProblemKind, error_line, excerpt};
pub use program::code_in;
pub use sandbox::{MOST_FILE_MIB, MOST_MEMORY_GIB};
pub use sanitizer::{Filling, Probe};
pub use source::{Kind, extension, file_name, is_in_a_tool_s_folder};
pub use tools::{require_sanitizer, start_machine};
pub use words::{C_COMMENTS, Words};
pub use work::{Work, entries, is_litter, name_of_file};
pub use workshop::Workshop;
