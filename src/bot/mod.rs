//! Both ends of the bot protocol: running someone else's bot, and being one.

mod fault;
mod listener;
mod outside;
mod process;
mod serve;

pub use fault::Fault;
pub use outside::{Bot, Limits};
pub use serve::serve;
