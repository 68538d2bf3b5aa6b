//! The computer's levels of play.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    /// The benchmark's baseline for two players. Users are not offered it.
    Density,
    /// The benchmark switches one idea off at a time, to see what it is worth.
    Expert {
        without: Option<Idea>,
    },
}

/// The parts of the expert that can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    ExactCounts,
    PlannedHunt,
    UsefulMisses,
    Endgame,
    Habits,
    // The rest are for melee.
    BattleshipsOnly,
    Caution,
    Luring,
    Hiding,
}

impl Level {
    pub const EXPERT: Level = Level::Expert { without: None };
    /// The levels that users are offered, weakest first.
    pub const ALL: [Level; 3] = [Level::Easy, Level::Medium, Level::EXPERT];

    pub fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Density => "density",
            Level::Expert { .. } => "expert",
        }
    }

    pub fn named(name: &str) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}
