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
//! `docs/two-players.md` has the object design, and a game on 5x5 with unequal fleets.
//!
//! The items on this page are the whole public API, and later releases keep them working.

#![forbid(unsafe_code)]

// Each of these uses only those that come before it in the table of `docs/architecture.md`.
mod ai;
mod arena;
mod bot;
mod classroom;
mod cli;
mod console;
mod formats;
#[warn(missing_docs)]
mod game;
mod layout;
mod net;
mod paper;
mod play;
mod referee;
mod setup;
mod storage;
mod support;

pub use game::{
    Answer, Board, CLASSIC_FLEET, Coord, Direction, Error, Game, Player, Rules, SEA_BATTLE_FLEET,
    Ship, State, View,
};

/// This makes `cargo test` run the example on that page.
#[cfg(doctest)]
#[doc = include_str!("../docs/two-players.md")]
struct TwoPlayersPage;

/// What the program, its tests and its benchmark use besides the public API. It may change in any
/// release. Everything else is private, so that the compiler can report dead code.
#[doc(hidden)]
pub mod internal {
    pub use crate::ai::belief::Belief;
    pub use crate::ai::melee::admiral::{beliefs as admiral_beliefs, shot_odds};
    pub use crate::ai::melee::expert::{
        Rival, appraise, beliefs as expert_beliefs, berths_given, likely_berths, score_squares,
    };
    pub use crate::ai::melee::{Hiding, fit_of_berths};
    pub use crate::ai::{
        CHECK_BUDGET, Computer, Level, best_squares, density, hint, is_impossible, shots_knowing,
        sunk_squares, tie_order, weighted_berths,
    };
    pub use crate::arena::{Outcome, Standing, seating};
    pub use crate::bot::serve;
    pub use crate::cli::main;
    pub use crate::console::render::lines::entry_line;
    pub use crate::formats::fleet_file::{
        Entry, Purpose, read as read_fleet, write as write_fleet,
    };
    pub use crate::formats::protocol::{layout_text, parse_layout, parse_message};
    pub use crate::formats::record::{Saved, read as read_record};
    pub use crate::game::{
        BATTLESHIP_SIZE, COMPASS, History, Knowledge, MELEE, Mode, Move, Position, STANDARD_SEVEN,
        ShipList, ShipType, fleet_of, next_type, parse_direction, parse_square, sizes,
    };
    pub use crate::layout::{
        Berth, BerthMap, Bitboard, HUMAN_COVER, Style, berths, human_prior, neighbours,
        random_berths, random_layout, rearranged, styled_layout, weighted_layout, with_random_bows,
    };
    pub use crate::paper::PaperGame;
    pub use crate::play::add_typed as add_typed_note;
    pub use crate::referee::Clock;
    pub use crate::support::{Random, Seeds, name_of, shorten, width, wrap};
}
