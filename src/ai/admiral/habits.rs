//! The habits that an opponent may have in placing ships, each as a preference for berths.

use crate::game::Rules;
use crate::layout::{BerthMap, border};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// No habit at all: the opponent may be aiming their layout at our hunt.
    Safe,
    Edges,
    Apart,
    Together,
    /// The berths of their earlier ships.
    Repeats,
    /// An earlier layout, turned or mirrored.
    Turned,
}

/// Each habit, with how far it is trusted before it has been tried.
pub const HABITS: [(Habit, f64); 6] = [
    (Habit::Safe, 0.925),
    (Habit::Edges, 0.01),
    (Habit::Apart, 0.01),
    (Habit::Together, 0.005),
    (Habit::Repeats, 0.03),
    (Habit::Turned, 0.02),
];

/// How often an opponent is taken to break a habit that was read from earlier games.
const DOUBT: f64 = 0.1;
/// How often an opponent is taken to break a strict habit, such as keeping to the edges.
const EXCEPTION: f64 = 0.005;

/// What the habits are read from.
pub struct Evidence {
    pub rules: Rules,
    /// What we assume of a stranger.
    pub safe: BerthMap,
    /// How many of the opponent's ships have lately lain on each berth.
    pub placed: BerthMap,
}

impl Habit {
    pub fn needs_a_game(self) -> bool {
        matches!(self, Habit::Repeats | Habit::Turned)
    }

    /// How much more likely it makes a layout for each two ships that touch.
    pub fn touching(self) -> f64 {
        match self {
            Habit::Apart => EXCEPTION,
            Habit::Together => 5.0,
            _ => 1.0,
        }
    }

    pub fn preference(self, evidence: &Evidence) -> BerthMap {
        let Evidence { rules, ref safe, ref placed } = *evidence;
        let with_doubt = |preference: BerthMap| {
            let preference = preference.normalized();
            preference.with(|berth| preference[berth] + DOUBT * safe[berth])
        };
        match self {
            Habit::Safe | Habit::Apart | Habit::Together => safe.clone(),
            Habit::Edges => {
                let border = border(rules);
                safe.with(|berth| if berth.meets(&border) { 1.0 } else { EXCEPTION })
            }
            Habit::Repeats => with_doubt(placed.clone()),
            Habit::Turned => with_doubt(turned(rules, placed)),
        }
    }

    pub fn remark(self) -> Option<&'static str> {
        Some(match self {
            Habit::Safe => return None,
            Habit::Edges => "You keep to the edges.",
            Habit::Apart => "Your ships never touch.",
            Habit::Together => "You bunch your ships together.",
            Habit::Repeats => "You use the same places again.",
            Habit::Turned => "You turn or mirror your old layouts.",
        })
    }
}

/// A preference for the berths of earlier ships, with the grid turned or mirrored in any way.
fn turned(rules: Rules, placed: &BerthMap) -> BerthMap {
    let mut preference = placed.with(|_| 0.0);
    for &old in placed.berths().iter().filter(|&&berth| placed[berth] > 0.0) {
        (0..8).for_each(|symmetry| preference[old.turned(rules, symmetry)] += placed[old]);
    }
    preference
}
