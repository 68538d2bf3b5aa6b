//! Text to values and back, with no I/O. Start with `protocol.rs`, whose lines records share.

pub mod csv;
pub mod fleet_file;
mod note;
pub mod protocol;
pub mod record;
mod rule;

pub use note::{Typed, parse_note};
pub use rule::Rule;
