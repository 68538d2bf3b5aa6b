//! Both ends of the bot protocol: running someone else's bot, and being one.
//! Start with `outside.rs` for the first, and `serve.rs` for the second.

mod fault;
mod listener;
mod outside;
mod process;
mod serve;

pub use fault::{Cause, Fault};
pub use outside::{Bot, Limits};
pub use serve::serve;
