//! Where ships can lie, and random layouts. Start with `berth.rs`, then `uniform.rs`.

mod berth;
mod berth_map;
mod bitboard;
mod moving;
mod packing;
mod shuffle;
mod styles;
mod uniform;

pub use berth::{Berth, berths, berths_through, border, covered, keep_out, neighbours};
pub use berth_map::BerthMap;
pub use bitboard::{Bitboard, bits};
pub use shuffle::{rearranged, weighted_layout};
pub use styles::{HUMAN_COVER, Style, even_cover, human_prior, styled_layout};
pub use uniform::{no_layout, random_berths, random_layout, with_random_bows};
