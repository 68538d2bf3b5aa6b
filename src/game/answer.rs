//! The answer to a shot: miss, hit or sank.

use std::fmt;

/// The answer to a shot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Open water.
    Miss,
    /// A ship that is still afloat.
    Hit,
    /// The last square of a ship. This tells which ship, but not where the rest of it lay.
    Sank {
        /// The ship's type.
        name: String,
        /// Its number of squares.
        size: usize,
    },
}

impl Answer {
    /// True for a hit, sinking or not.
    pub fn is_hit(&self) -> bool {
        *self != Answer::Miss
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::Miss => f.write_str("MISS"),
            Answer::Hit => f.write_str("HIT"),
            Answer::Sank { name, .. } => write!(f, "SANK {name}"),
        }
    }
}
