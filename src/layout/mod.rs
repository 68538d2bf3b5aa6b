//! Where ships can lie, and random layouts. Start with `berth.rs`, then `uniform.rs`.

mod berth;
mod bitboard;
mod chart;
mod crowded;
mod people;
mod shuffle;
mod styles;
mod uniform;
mod weighted;

pub use berth::{Berth, berths, berths_through, border, covered, keep_out, neighbours};
pub use bitboard::{Bitboard, bits};
pub use chart::Chart;
pub use people::{PEOPLE_S_COVER, people_s_liking};
pub use shuffle::disguised;
pub use styles::{Style, styled_layout};
pub use uniform::{no_layout, random_berths, random_layout, with_random_bows};
pub use weighted::{settle, weighted_layout};
