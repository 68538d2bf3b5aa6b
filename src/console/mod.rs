//! Prompts, set-up and screens. Start with `session.rs`.

mod ending;
pub mod host;
mod placing;
mod prompt;
pub mod render;
mod replay;
mod session;

pub use placing::{Roster, ask_fleet};
pub use prompt::Console;
pub use replay::replay;
pub use session::{Session, unless_quit};
