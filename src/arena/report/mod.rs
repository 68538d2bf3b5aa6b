//! The results of a run, in each format.

pub mod csv;
pub mod gradescope;
pub mod json;
pub mod table;
