//! The line between two computers. It carries text, and knows nothing of ships.
//! Start with `host.rs`; `door.rs` decides who gets in. See `docs/network.md`.

mod code;
mod door;
mod guest;
mod host;
mod wire;

pub use code::Code;
pub use guest::call;
pub use host::{Host, address_for_guest};
pub use wire::Wire;

/// Raised whenever an older program could no longer follow a game.
const VERSION: &str = "1";

/// How a guest's first line and a host's answer begin. Every version keeps these two.
const HELLO: &str = "battleship join ";
const REPLY: &str = "battleship host ";

/// How that answer ends.
const WELCOME: &str = "welcome";
const REFUSED: &str = "refused";

/// Ends what a guest is sent on joining: the game so far, and any open question.
pub const CAUGHT_UP: &str = "ready";

/// Begins a part of an answer. If the question has to be put again, that part follows its first word.
pub const DRAFT: &str = "draft";

/// The last line to a guest whose code has been used again.
const REPLACED: &str = "replaced";

/// Either side's last line, if it leaves on purpose.
pub const QUIT: &str = "quit";

/// What the other end has done.
#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Line(String),
    Quit,
    GuestJoined,
    GuestDropped,
    /// Someone with the right code could not be let in.
    GuestOfOtherVersion,
    HostGone,
    Replaced,
}
