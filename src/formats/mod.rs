//! Text to values and back, with no I/O. Start with `protocol.rs`, whose lines records share.

mod entrant;
pub mod fleet_file;
pub mod protocol;
pub mod record;
mod rule;
mod setup;

pub use entrant::{Entrant, Role};
pub use rule::Rule;
pub use setup::{LONGEST_MATCH, Leg, Setup};
