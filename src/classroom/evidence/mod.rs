//! What can be seen of a student's program as it builds and runs, in words that a beginner can use.
//! `debug`, `test` and the feedback of `grade` all get their explanations here.
//!
//! 1. `probe.rs` builds a program in C or C++ with the probe, whose own source is in `probe/`.
//!    `warnings.rs` and `build_errors.rs` explain what the compiler says.
//! 2. `records.rs` reads the probe's reports, which hold the program's `heap.rs`.
//! 3. `nodes.rs` tells which blocks are nodes, with hints from the student's `structs.rs` and each
//!    `allocation.rs`. `lists.rs` follows their links, and `picture.rs` draws them with `labels.rs`.
//! 4. `fault.rs` explains what stopped a program: the `sanitizer.rs`, one of the `limits.rs`, or an
//!    `exception.rs`. It quotes the student's own `code.rs`.

mod allocation;
mod build_errors;
mod code;
mod declarations;
mod exception;
mod fault;
mod heap;
mod labels;
mod limits;
mod lists;
mod nodes;
mod picture;
mod probe;
mod quote;
mod records;
mod sanitizer;
mod structs;
mod warnings;

pub use code::Code;
pub use exception::ran_out_of_input;
pub use fault::{Fault, FaultKind, Findings};
pub use labels::find_text;
pub use lists::{List, Lists};
pub use picture::Picture;
pub use probe::{Build, Program, Settings};
pub use quote::quote;
pub use records::{Event, MARK, Record};
