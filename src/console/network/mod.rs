//! A duel on two computers. The host plays it as any other, and the guest follows it as a bot would.
//! Start with `hosting.rs`.

mod follower;
mod hosting;
mod joining;
mod watch;

pub use hosting::Guest;
pub use joining::join;
pub use watch::Watch;

/// The lines that the two sides use besides those of the bot protocol.
const SYMBOLS: &str = "symbols";
const NAMES: &str = "names";
const PLACE: &str = "place";
const UNDO: &str = "undo";
