//! Tests a student's own game for the first assignment, against the contract in its handout.
//! Start with `catalogue.rs`, which lists every check.
//!
//! 1. A check makes a `trial.rs` from some `fleets.rs`, and the `examiner.rs` pipes it into the
//!    `subject.rs`.
//! 2. `transcript.rs` finds the fixed lines in what came back, and `contract.rs` sees that they can
//!    be followed. `replay.rs` plays the same game again on our own boards.
//! 3. `set_up.rs`, `files.rs`, `list.rs`, `placing.rs`, `computer.rs`, `luck.rs`, `rules.rs`, `grids/`,
//!    `safety.rs` and `memory.rs` give the verdicts. To say why one failed, they ask `listing.rs`,
//!    `no_listing.rs`, `dialogue.rs` and `habits.rs`.
//! 4. `examine.rs` collects those, and `report.rs` words them for the student, with the tutorial's
//!    `steps.rs` and a command to `rerun.rs` each failure. `sample.rs` picks a turn for a marker.

mod catalogue;
mod computer;
mod contract;
mod dialogue;
mod examine;
mod examiner;
mod files;
mod fleets;
mod grids;
mod habits;
mod list;
mod listing;
mod luck;
mod memory;
mod no_listing;
mod placing;
mod replay;
mod report;
mod rerun;
mod rules;
mod run;
mod safety;
mod sample;
mod set_up;
mod steps;
mod subject;
mod transcript;
mod trial;
mod verdict;

pub use catalogue::{CHECKS, CHECKS_VERSION, GROUPS, Group, group_of};
pub use examine::examine;
pub use report::{Detail, verdict_line};
pub use rerun::Rerun;
pub use subject::Subject;
pub use trial::TIME_FOR_A_GAME;
pub use verdict::{UNFINISHED_GAME, Verdict};
