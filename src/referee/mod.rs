//! Seats, clocks and the turns of one game. Start with `table.rs`.

mod command_line;
mod table;

pub use command_line::{Spec, shell_command};
pub use table::{Clock, Seat, Table};
