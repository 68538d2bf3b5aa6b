//! Battleship for two people, as a library: a [`Game`] has two [`Player`]s, each has a
//! [`Board`], and a board keeps its [`Ship`]s in a linked list.
//!
//! New to the code? The list is `src/game/ship_list.rs`, and the game against the computer is
//! `src/play/main_game.rs`. `docs/architecture.md` leads from one to the other.
//!
//! A classic game on 10x10:
//!
//! ```
//! use battleship::{Answer, CLASSIC_FLEET, Coord, Direction, Game, Rules, State};
//!
//! let mut game = Game::new(Rules::new(10, false)?);
//! for (line, &(name, size)) in CLASSIC_FLEET.iter().enumerate() {
//!     game.place(0, name, size, Coord::new(0, line), Direction::East)?;
//!     game.place(1, name, size, Coord::new(line, 5), Direction::South)?;
//! }
//! game.start()?;
//!
//! let square: Coord = "B7".parse()?;
//! game.shoot(0, square)?;
//! assert_eq!(game.minor_grid(0)?.answer_at(square), Some(&Answer::Hit));
//!
//! // From here on, each fires at the first square that is open on their minor grid.
//! while let State::Turn(player) = game.state() {
//!     game.shoot(player, game.minor_grid(player)?.open_squares()[0])?;
//! }
//! assert_eq!(game.state(), State::Won(1));
//! # Ok::<(), battleship::Error>(())
//! ```
//!
//! A game on 5x5, with unequal fleets:
//!
//! ```
//! use battleship::{Answer, Coord, Direction, Error, Game, Rules, State};
//!
//! let at = |row, column| Coord::new(column, row);
//! let (one, two) = (0, 1);
//!
//! let mut game = Game::new(Rules::new(5, false)?);
//! game.place(one, "Destroyer", 2, at(0, 0), Direction::East)?;
//! game.place(two, "Kayak", 1, at(1, 2), Direction::East)?;
//! game.place(two, "Destroyer", 2, at(3, 4), Direction::South)?;
//! assert_eq!(game.shoot(one, at(0, 0)), Err(Error::WrongPhase));
//! game.start()?;
//!
//! // Round 1
//! assert_eq!(game.shoot(one, at(0, 0))?, Answer::Miss);
//! assert_eq!(game.shoot(one, at(0, 1)), Err(Error::OutOfTurn));
//! assert_eq!(game.shoot(two, at(0, 0))?, Answer::Hit);
//!
//! // Round 2. A sinking shot counts as a hit.
//! assert_eq!(game.shoot(one, at(0, 1))?, Answer::Miss);
//! assert!(game.shoot(two, at(0, 1))?.is_hit());
//!
//! assert!(!game.player(one)?.is_alive());
//! assert_eq!(game.state(), State::Won(two));
//! # Ok::<(), Error>(())
//! ```
//!
//! The items on this page are the whole public API, and later releases keep them working.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[doc(inline)]
pub use game::Answer;
#[doc(inline)]
pub use game::Board;
#[doc(inline)]
pub use game::CLASSIC_FLEET;
#[doc(inline)]
pub use game::Coord;
#[doc(inline)]
pub use game::Direction;
#[doc(inline)]
pub use game::Error;
#[doc(inline)]
pub use game::Game;
#[doc(inline)]
pub use game::Player;
#[doc(inline)]
pub use game::Rules;
#[doc(inline)]
pub use game::SEA_BATTLE_FLEET;
#[doc(inline)]
pub use game::Ship;
#[doc(inline)]
pub use game::State;
#[doc(inline)]
pub use game::View;

// The folders serve the program, its tests and its benchmark, and may change in any release.
// Each uses only those above it.

#[doc(hidden)]
pub mod support;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod layout;

#[doc(hidden)]
pub mod ai;

#[doc(hidden)]
pub mod setup;

#[doc(hidden)]
pub mod paper;

#[doc(hidden)]
pub mod formats;

#[doc(hidden)]
pub mod storage;

#[doc(hidden)]
pub mod console;

#[doc(hidden)]
pub mod bot;

#[doc(hidden)]
pub mod net;

#[doc(hidden)]
pub mod referee;

#[doc(hidden)]
pub mod play;

#[doc(hidden)]
pub mod arena;

#[doc(hidden)]
pub mod grade;

#[doc(hidden)]
pub mod cli;
