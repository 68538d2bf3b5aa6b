//! The ways to play at the console. Start with `main_game.rs`, which is the first assignment. It and
//! `group_game.rs` take turns at a `table.rs`, whose `saving.rs` keeps the game.

mod assist;
mod group_game;
mod main_game;
mod person;
mod replay;
mod saving;
mod table;

pub use assist::{add_typed, assist};
pub use group_game::{play_group, rematch, resume};
pub use main_game::{MainGame, Ships, play_computer};
pub use replay::replay;
pub use saving::Saving;
pub use table::Table;
