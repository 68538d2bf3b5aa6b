//! Tests a student's own game for the first assignment, against the contract in its handout.
//! Start with `catalogue.rs`, which lists every check.
//!
//! 1. A check makes a `trial.rs` from some `fleets.rs`, and the `examiner.rs` pipes it in.
//! 2. `transcript.rs` finds the fixed lines in what came back, and `contract.rs` sees that they can
//!    be followed. `replay.rs` plays the same game again on our own boards.
//! 3. `set_up.rs`, `list.rs`, `computer.rs`, `rules.rs` and `safety.rs` give the verdicts.
//! 4. `examine.rs` collects those, and `report.rs` words them for the student.

mod catalogue;
mod computer;
mod contract;
mod crash;
mod examine;
mod examiner;
mod fleets;
mod list;
mod quote;
mod replay;
mod report;
mod rules;
mod run;
mod safety;
mod set_up;
mod transcript;
mod trial;
mod verdict;

pub use catalogue::{CHECKS, GROUPS, group_of};
pub use examine::examine;
pub use list::PROBE;
pub use report::{Report, UNSEEN};
pub use trial::TIME_FOR_A_GAME;
pub use verdict::Verdict;
