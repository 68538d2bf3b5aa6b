//! A duel on two computers. See `docs/network.md`.
//!
//! The host plays an ordinary duel in which one seat is a [`Guest`]: start with `guest.rs`. The
//! guest's own program, in `join.rs`, follows the game as a bot would and runs the usual prompts.
//! The other files carry the lines between them.

mod acceptor;
mod connection;
mod guest;
mod host;
mod join;
mod verify;

use acceptor::Code;
use connection::Connection;
pub use guest::Guest;
pub use join::join;

/// This is raised whenever an older program could no longer follow a game.
const VERSION: &str = "1";

/// How a guest's first line and a host's answer begin. Every version keeps these two.
const HELLO: &str = "battleship join ";
const REPLY: &str = "battleship host ";

/// How the host's answer ends.
const WELCOME: &str = "welcome";
const REFUSED: &str = "refused";

// After that the two sides speak the bot protocol, with these words added.

/// The last two lines of a game's description: the ships' symbols, and the players' names.
const SYMBOLS: &str = "symbols";
const NAMES: &str = "names";

/// Ends what a guest is sent on joining: the match so far, and any open question.
const CAUGHT_UP: &str = "ready";

/// Asks the guest for a layout. Any ships that they have placed already follow the word.
const PLACE: &str = "place";

/// The guest's ships so far. If the guest has to join again, these follow `place`.
const DRAFT: &str = "draft";

/// The guest's answer to the first `fire`, to go back to placing with the ships that follow.
const UNDO: &str = "undo";

/// The guest's answer to `fire`, to give up the game. From the host, it says that the player whose
/// turn it is has done so.
const RESIGN: &str = "resign";

/// The last line to a guest whose code has been used again.
const REPLACED: &str = "replaced";

/// Either side's last line, if it leaves on purpose.
const QUIT: &str = "quit";
