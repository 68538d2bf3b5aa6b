//! Text to values and back, with no I/O. Start with `protocol.rs`, whose lines records share.

pub mod fleet_file;
pub mod protocol;
pub mod record;
mod rule;
mod setup;

pub use rule::Rule;
pub use setup::{Entrant, Role, Setup, YOU, check_player_name};
