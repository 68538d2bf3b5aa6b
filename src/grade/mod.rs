//! Grades a folder of submissions. Start with `run.rs`, which takes each from source to score.

mod build;
mod gradebook;
mod languages;
mod program;
mod reports;
mod run;
mod score;
mod submission;

pub use run::{Grading, run};
