//! Prompts, set-up and screens. Start with `session.rs`.

mod ending;
pub mod host;
mod own_fleet;
mod placing;
mod prompt;
pub mod render;
mod replay;
mod session;

pub use own_fleet::ask_fleet;
pub use placing::Plan;
pub use prompt::Console;
pub use replay::replay;
pub use session::{Session, unless_quit};
