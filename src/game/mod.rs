//! The rules, the linked list, and the public API. Nothing here reads or writes.
//! Start with `ship_list.rs`, then `board.rs`, which keeps a list, and `turns.rs`, which has two.

mod answer;
mod board;
mod coord;
mod direction;
mod error;
mod fleet;
mod fleet_checks;
mod history;
mod knowledge;
mod rules;
mod ship_list;
mod turns;
mod view;

pub use answer::*;
pub use board::*;
pub use coord::*;
pub use direction::*;
pub use error::*;
pub use fleet::*;
pub use fleet_checks::*;
pub use history::*;
pub use knowledge::*;
pub use rules::*;
pub use ship_list::*;
pub use turns::*;
pub use view::*;
