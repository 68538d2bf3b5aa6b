//! Both ends of the bot protocol: running someone else's bot, and being one.
//! Start with `outside.rs` for the first, and `serve.rs` for the second.

mod allowance;
mod fault;
mod listener;
mod outside;
mod process;
mod serve;

pub use fault::{Cause, Fault, with_replay};
pub use listener::Listener;
pub use outside::{Bot, Limits, START_TIME};
pub use process::{Launch, Process};
pub use serve::serve;
