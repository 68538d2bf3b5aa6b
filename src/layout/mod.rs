//! Where ships can lie, and random layouts. Start with `place.rs`, then `uniform.rs`.

mod bitboard;
mod crowded;
mod place;
mod shuffle;
mod styles;
mod uniform;

pub use bitboard::{Bitboard, bits};
pub use place::{Place, border, covered, neighbours, places, places_through};
pub use shuffle::disguised;
pub use styles::{Style, styled_layout};
pub use uniform::{NO_LAYOUT, random_layout, with_random_bows};
