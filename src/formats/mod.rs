//! Text to values and back, with no I/O. Start with `protocol.rs`, whose lines records share.

mod entrant;
pub mod fleet_file;
mod notes;
pub mod protocol;
pub mod record;
mod rule;
mod setup;
mod told;

pub use entrant::{Entrant, Role};
pub use notes::{Note, Notes};
pub use rule::Rule;
pub use setup::{LONGEST_MATCH, Leg, Setup};
pub use told::{Told, parse_note};
