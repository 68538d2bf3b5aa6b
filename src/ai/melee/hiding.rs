//! Where the expert and the admiral put their ships in a melee.

use super::crowd;
use crate::ai::Level;
use crate::game::{BATTLESHIP_SIZE, Position, Rules};
use crate::layout::{
    Berth, BerthMap, Bitboard, border, neighbours, random_layout, weighted_layout, with_random_bows,
};
use crate::support::Random;

/// How much the expert's battleship prefers the border when there are many players. Fewest stray
/// shots land there. But a rival who knew of a stronger habit would look there first.
const BORDER_IN_A_CROWD: f64 = 3.0;
/// The squares of open water that the expert keeps around its battleship, so that chasing a decoy
/// does not lead to it.
pub(super) const EXPERT_MOAT: usize = 2;

/// How much a battleship prefers the outer parts of the grid to a berth in the middle.
#[derive(Clone, Copy)]
pub struct Taste {
    /// For a berth along the outermost ring of squares.
    pub border: f64,
    /// For any other berth that has no square in the middle.
    pub rim: f64,
}

impl Taste {
    /// The preference for each berth.
    pub fn on(self, rules: Rules) -> impl Fn(Berth) -> f64 {
        let border = border(rules);
        let middle = middle(rules);
        move |berth| {
            if berth.within(&border) {
                self.border
            } else if berth.meets(&middle) {
                1.0
            } else {
                self.rim
            }
        }
    }
}

/// The squares through which the most berths of a battleship pass, and so where most players look
/// first. On 10x10 they are D4 to G7.
fn middle(rules: Rules) -> Bitboard {
    let depth = rules.size().saturating_sub(BATTLESHIP_SIZE).min(BATTLESHIP_SIZE - 1);
    let inner = depth..rules.size() - depth;
    let squares = rules.squares().filter(|at| inner.contains(&at.x) && inner.contains(&at.y));
    Bitboard::of(squares.map(|square| rules.index(square)))
}

/// How a level hides. This is no secret, and the benchmark's opponents use it.
#[derive(Clone, Copy)]
pub struct Hiding {
    pub taste: Taste,
    /// How many squares of open water it keeps around the battleship, if there is room.
    pub moat: usize,
}

impl Hiding {
    pub fn of(level: Level, players: usize) -> Hiding {
        if level != Level::Admiral {
            let border = 1.0 + BORDER_IN_A_CROWD * crowd(players);
            return Hiding { taste: Taste { border, rim: 1.0 }, moat: EXPERT_MOAT };
        }
        // A moat tells a rival who knows of it that the battleship is far from every decoy. That
        // price is worth paying only where there are many stray shots to be led astray.
        let moat = match players {
            ..=2 => 0,
            3..=6 => 1,
            _ => 2,
        };
        // Simple players search the middle first and careful ones the border, so the rim is safest.
        Hiding { taste: Taste { border: 1.5, rim: 3.0 }, moat }
    }

    /// The battleship first, and then the other ships, the *decoys*, outside its moat. `None` if the
    /// fleet is too crowded for that.
    pub fn choose_layout(
        self,
        rules: Rules,
        sizes: &[usize],
        random: &mut Random,
    ) -> Option<Vec<Position>> {
        let index = sizes.iter().position(|&size| size == BATTLESHIP_SIZE)?;
        let mut decoys = sizes.to_vec();
        decoys.remove(index);

        let preference = BerthMap::ones(rules, &[BATTLESHIP_SIZE]).with(self.taste.on(rules));
        let berth = weighted_layout(rules, &[BATTLESHIP_SIZE], &preference, random)?[0];
        let blocked = self.with_moat(rules, berth, decoys.iter().sum());
        let mut layout = random_layout(rules, &decoys, &blocked, random)?;
        layout.insert(index, with_random_bows(rules, &[berth], random)[0]);
        Some(layout)
    }

    /// The squares of a berth, and of as much of the moat as leaves the decoys twice the room that
    /// they need.
    pub fn with_moat(self, rules: Rules, berth: Berth, decoy_squares: usize) -> Bitboard {
        let mut blocked = Bitboard::of(berth.squares());
        for _ in 0..self.moat {
            let wider = blocked | neighbours(rules, blocked.iter(), true);
            if wider.count() + 2 * decoy_squares <= rules.area() {
                blocked = wider;
            }
        }
        blocked
    }
}
