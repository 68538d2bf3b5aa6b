//! Plays games: one turn loop for people, built-in levels and outside bots.

mod ending;
mod host;
mod own_fleet;
mod placing;
mod replay;
mod session;
mod table;

pub use own_fleet::ask_fleet;
pub use placing::Plan;
pub use replay::replay;
pub use session::{Session, unless_quit};
pub use table::{Clock, Seat, Table};
