//! Helpers that the tests share. Nothing here is a test.

mod run;
mod waiting;

pub mod boards;
pub mod sides;
pub mod support;

#[cfg(unix)]
pub mod classes;
#[cfg(unix)]
pub mod mock_bots;
#[cfg(unix)]
pub mod planted;
#[cfg(unix)]
pub mod student_games;
#[cfg(unix)]
pub mod terminals;
#[cfg(unix)]
pub mod tiny_bots;
