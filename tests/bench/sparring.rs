//! The players that the benchmark measures: the levels, and yardsticks that users are not offered.

use battleship::ai::{Computer, Idea, Level, Tuning, best_square, density, tie_order};
use battleship::game::{Knowledge, Position};
use battleship::support::name_of;
use battleship::{Coord, Rules};

#[derive(Clone, Copy, Debug)]
pub enum Partner {
    Level(Level),
    /// The expert, with one idea switched off.
    Without(Idea),
    /// The textbook shooter, with uniform layouts.
    Density,
}

pub const EASY: Partner = Partner::Level(Level::Easy);
pub const MEDIUM: Partner = Partner::Level(Level::Medium);
pub const EXPERT: Partner = Partner::Level(Level::Expert);

impl Partner {
    pub fn name(self) -> String {
        match self {
            Partner::Level(level) => name_of(level),
            Partner::Without(idea) => format!("without {idea:?}"),
            Partner::Density => "density".to_string(),
        }
    }

    pub fn place(self, rules: Rules, sizes: &[usize], players: usize, seed: u64) -> Vec<Position> {
        self.computer(seed).choose_layout(rules, sizes, players).unwrap()
    }

    pub fn fire(self, knowledge: &Knowledge, seed: u64) -> Coord {
        let view = knowledge.target().unwrap();
        match self {
            Partner::Density => best_square(view, &density(view), &tie_order(view, seed)),
            _ => self.computer(seed).choose_shot(knowledge),
        }
        .unwrap()
    }

    fn computer(self, seed: u64) -> Computer {
        match self {
            Partner::Level(level) => Computer::new(level, seed),
            Partner::Without(idea) => {
                Computer { level: Level::Expert, seed, tuning: Tuning { without: Some(idea) } }
            }
            Partner::Density => Computer::new(Level::Easy, seed),
        }
    }
}
