//! Turns the game into lines of text. Nothing here reads or writes.

pub mod grid;
pub mod heat;
pub mod lines;
pub mod list;
pub mod melee;
pub mod paint;
pub mod round;
pub mod rules;
pub mod screen;
