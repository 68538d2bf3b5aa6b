//! Prompts, set-up and screens. Start with `main_game.rs`, which is the first assignment.

mod assist;
mod ending;
mod group_game;
mod main_game;
mod matches;
mod network;
mod placing;
mod prompt;
pub mod render;
mod replay;
mod saving;
mod session;
mod shot;

pub use assist::assist;
pub use main_game::{Ships, play_computer};
pub use matches::{play_group, resume};
pub use network::{Guest, Watch, join};
pub use prompt::{Console, Quit};
pub use replay::replay;
pub use session::{Options, Session, Stop};
