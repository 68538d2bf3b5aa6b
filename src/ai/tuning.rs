//! What the benchmark varies, to see what each idea is worth. The program uses the default.

#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    pub without: Option<Idea>,
}

impl Tuning {
    pub fn uses(self, idea: Idea) -> bool {
        self.without != Some(idea)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    ExactCounts,
    PlannedHunt,
    UsefulMisses,
    Endgame,
    Habits,
    // The rest are for melee.
    Trails,
    Reading,
    Hiding,
}
