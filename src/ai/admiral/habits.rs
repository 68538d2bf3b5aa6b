//! The habits that an opponent may have in placing ships, each as a preference for berths.

use super::search_times::{SearchTimes, times_by_chance};
use crate::ai::power;
use crate::game::Rules;
use crate::layout::{Berth, BerthMap, border};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Anywhere,
    LikePeople,
    Corners,
    Edges,
    Apart,
    Together,
    // The rest need an earlier game.
    Repeats,
    Nearby,
    Region,
    Direction,
    Dodging,
}

/// Each habit, with how far it is trusted before it has been tried.
pub const HABITS: [(Habit, f64); 11] = [
    (Habit::Anywhere, 0.45),
    (Habit::LikePeople, 0.45),
    (Habit::Corners, 0.02),
    (Habit::Edges, 0.02),
    (Habit::Apart, 0.02),
    (Habit::Together, 0.005),
    (Habit::Repeats, 0.05),
    (Habit::Nearby, 0.02),
    (Habit::Region, 0.02),
    (Habit::Direction, 0.02),
    (Habit::Dodging, 0.05),
];

/// How often an opponent is taken to break a habit that was read from earlier games.
const DOUBT: f64 = 0.1;
/// How often an opponent is taken to break a strict habit, such as keeping to the edges.
const EXCEPTION: f64 = 0.005;
/// The preference for a berth that is 0, 1 or 2 squares from where an earlier ship lay, and the
/// factor if it also points another way.
const NEARNESS: [f64; 3] = [1.0, 0.7, 0.15];
const TURNED: f64 = 0.1;

/// What the habits are read from.
pub struct Evidence {
    pub rules: Rules,
    pub people: BerthMap,
    /// How many of the opponent's ships have lately lain on each berth.
    pub placed: BerthMap,
    pub our_hunts: SearchTimes,
}

impl Habit {
    pub fn needs_a_game(self) -> bool {
        self as usize >= Habit::Repeats as usize
    }

    /// True if it likes every berth the same, and so cannot be aimed against our hunt.
    pub fn is_uniform(self) -> bool {
        matches!(self, Habit::Anywhere | Habit::Apart | Habit::Together)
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
        let Evidence { rules, ref people, ref placed, ref our_hunts } = *evidence;
        let with_doubt = |preference: BerthMap| {
            let preference = preference.normalized();
            preference.with(|berth| preference[berth] + DOUBT * people[berth])
        };
        match self {
            Habit::Anywhere | Habit::Apart | Habit::Together => people.with(|_| 1.0),
            Habit::LikePeople => people.clone(),
            Habit::Corners => {
                let times = times_by_chance(rules, people);
                times.with(|berth| {
                    power(times[berth], 3 + usize::from(berth.size() == times.smallest_size()))
                })
            }
            Habit::Edges => {
                let border = border(rules);
                people.with(|berth| if berth.meets(&border) { 1.0 } else { EXCEPTION })
            }
            Habit::Repeats => with_doubt(placed.clone()),
            Habit::Nearby => with_doubt(nearby(rules, placed)),
            Habit::Region => with_doubt(region(rules, placed)),
            Habit::Direction => {
                let mut along = [0.5; 4];
                for (berth, ships) in used(placed).filter(|(berth, _)| berth.size() > 1) {
                    along[berth.axis()] += ships;
                }
                people.with(|berth| along[berth.axis()])
            }
            Habit::Dodging => {
                with_doubt(people.with(|berth| power(our_hunts.times[berth] + 1.0, 6)))
            }
        }
    }

    pub fn remark(self) -> Option<&'static str> {
        Some(match self {
            Habit::Anywhere => return None,
            Habit::LikePeople => "You like the outer squares more than chance would.",
            Habit::Corners => "You tuck your ships into the corners.",
            Habit::Edges => "You keep to the edges.",
            Habit::Apart => "Your ships never touch.",
            Habit::Together => "You bunch your ships together.",
            Habit::Repeats => "You use the same places again.",
            Habit::Nearby => "You stay close to your old places.",
            Habit::Region => "You keep to one part of the grid.",
            Habit::Direction => "Your ships mostly point the same way.",
            Habit::Dodging => "You hide where I look last.",
        })
    }
}

fn used(placed: &BerthMap) -> impl Iterator<Item = (Berth, f64)> {
    placed.berths().iter().map(|&berth| (berth, placed[berth])).filter(|&(_, ships)| ships > 0.0)
}

/// A preference for the berths close to where a ship of the same size lay before.
fn nearby(rules: Rules, placed: &BerthMap) -> BerthMap {
    let mut preference = placed.with(|_| 0.0);
    for (old, ships) in used(placed) {
        for &berth in placed.berths_of_size(old.size()) {
            let (from, to) = (rules.coord(old.first()), rules.coord(berth.first()));
            if let Some(nearness) = NEARNESS.get(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))) {
                preference[berth] +=
                    ships * nearness * if berth.axis() == old.axis() { 1.0 } else { TURNED };
            }
        }
    }
    preference
}

/// A preference for the berths that lie wholly on or beside earlier ships of any size.
fn region(rules: Rules, placed: &BerthMap) -> BerthMap {
    let mut cover = vec![0.0; rules.area()];
    for (old, ships) in used(placed) {
        old.surroundings(rules).iter().for_each(|square| cover[square] += ships);
    }
    let mean = cover.iter().sum::<f64>() / cover.len() as f64;
    placed.with(|berth| {
        let least = berth.squares().map(|square| cover[square]).fold(f64::MAX, f64::min);
        power((least + EXCEPTION) / (least + mean), 2)
    })
}
