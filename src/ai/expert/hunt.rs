//! Plans the search for the ships that have not been hit yet.
//!
//! The likeliest square now may leave gaps that cost several shots later. So the whole hunt is
//! simulated in advance, as if every shot missed, and the cheapest plan is followed. There is one
//! plan for each *lattice*: a pattern of squares that the smallest ship cannot slip through.

use crate::ai::belief::Belief;
use crate::ai::power;
use crate::game::{Coord, Rules};
use crate::layout::{Berth, bits};

/// A berth's *pull* is how strongly it attracts the hunt's shots. The smallest ship is the hardest
/// to find, so each square of length beyond it multiplies the pull by this.
const PULL_A_SQUARE: f64 = 0.52;
/// The pull of a one-square ship is slight, because it is found by luck alone, wherever we fire.
const PULL_OF_A_SINGLE: f64 = 0.01;
/// The cost of one shot of a plan has three parts: the chance that any ship is still hidden, the
/// chance that the smallest is, and the squares of the others that are. The last part rewards
/// finding any ship early, as sinking it searches its squares for free.
const COST_WHILE_ANY: f64 = 0.3;
const COST_WHILE_SMALLEST: f64 = 0.7;
const COST_A_HIDDEN_SQUARE: f64 = 0.02;

/// Pulls are whole numbers up to this, so that taking them away leaves exactly nothing.
const STRONGEST_PULL: f64 = 50_000.0;
/// A square's key is its pull times this number, plus its rank in the tie-breaking order. So the
/// largest key is the strongest pull, with ties already broken.
const RANKS: i32 = 1024;

/// A berth where a hidden ship may be.
struct Spot {
    berth: Berth,
    /// Which of [`Hunt::groups`] would lie there.
    group: usize,
    /// The chance that any particular ship of that group lies here.
    chance: f64,
    pull: i32,
}

/// The ships of one size that may be hidden.
struct HiddenGroup {
    size: usize,
    count: usize,
    /// The chance that any particular one of them has not been hit.
    hidden: f64,
}

pub struct Hunt<'a> {
    rules: Rules,
    order: &'a [usize],
    /// Smallest first.
    groups: Vec<HiddenGroup>,
    spots: Vec<Spot>,
    /// For each square, `words` words with a bit for each spot that covers it.
    covering: Vec<u64>,
    words: usize,
    /// For each square, the pull of all those spots.
    pull: Vec<i32>,
}

/// The shots that would find every hidden ship.
pub struct Plan {
    pub shots: Vec<usize>,
    /// Roughly, the number of them that will be needed.
    pub cost: f64,
}

impl<'a> Hunt<'a> {
    /// `None` if no ship is hidden. `order` breaks ties.
    pub fn new(belief: &Belief, order: &'a [usize]) -> Option<Hunt<'a>> {
        let rules = belief.stories.rules;
        let mut groups = Vec::<HiddenGroup>::new();
        let mut spots = Vec::new();
        let mut weights = Vec::new();
        let mut on_square = vec![0.0; rules.area()];
        for (claim, group) in belief.stories.groups.iter().enumerate() {
            let size = group.size;
            let count = group.count;
            let hidden = belief.ships_on[claim].iter().sum::<f64>() / count as f64;
            if hidden < 1e-6 {
                continue;
            }
            let above_smallest = size - smallest_long(&groups).unwrap_or(size);
            let appeal =
                if size == 1 { PULL_OF_A_SINGLE } else { power(PULL_A_SQUARE, above_smallest) };
            for (berth, ships) in belief.berths_of(claim).filter(|&(_, ships)| ships > 0.0) {
                spots.push(Spot {
                    berth,
                    group: groups.len(),
                    chance: ships / count as f64,
                    pull: 0,
                });
                weights.push(ships * appeal);
                berth.squares().for_each(|square| on_square[square] += ships * appeal);
            }
            groups.push(HiddenGroup { size, count, hidden });
        }
        let scale = STRONGEST_PULL / on_square.into_iter().fold(0.0, f64::max);
        let words = spots.len().div_ceil(64);
        let mut covering = vec![0; words * rules.area()];
        let mut pull = vec![0; rules.area()];
        for (index, (spot, weight)) in spots.iter_mut().zip(weights).enumerate() {
            spot.pull = (1 + (weight * scale) as i32) * RANKS;
            for square in spot.berth.squares() {
                covering[square * words + index / 64] |= 1 << (index % 64);
                pull[square] += spot.pull;
            }
        }
        (!spots.is_empty()).then_some(Hunt { rules, order, groups, spots, covering, words, pull })
    }

    pub fn best_plan(&self) -> Option<Plan> {
        let lattices =
            lattices(self.rules, smallest_long(&self.groups).unwrap_or(1), self.groups.len() > 1);
        lattices
            .iter()
            .map(|lattice| self.play_out(lattice))
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// How much of a shot is lost to the hunt if `square` is fired at before the plan:
    /// 0 if the hunt would have liked it anyway, 1 if it learns nothing.
    pub fn waste(&self, square: usize, plan: &Plan) -> f64 {
        if self.pull[square] == 0 {
            return 1.0;
        }
        let mut simulation = Simulation::new(self);
        let rest = plan.shots.iter().filter(|&&shot| shot != square);
        [square].iter().chain(rest).for_each(|&shot| simulation.fire(shot, |_| {}));
        (simulation.plan.cost - plan.cost).clamp(0.0, 1.0)
    }

    /// Fires at the square with the strongest pull, again and again, until no spot is left.
    fn play_out(&self, lattice: &Lattice) -> Plan {
        let mut keys = vec![0; self.pull.len()];
        for (rank, &square) in (0..RANKS).rev().zip(self.order) {
            keys[square] = self.pull[square] * lattice[square] + rank;
        }
        let mut simulation = Simulation::new(self);
        while let Some(key @ RANKS..) = keys.iter().copied().max() {
            simulation.fire(self.order[(RANKS - 1 - key % RANKS) as usize], |spot| {
                spot.berth.squares().for_each(|square| keys[square] -= spot.pull * lattice[square]);
            });
        }
        simulation.plan
    }
}

/// The size of the smallest hidden ship that has more than one square. No lattice helps to find a
/// ship of one square.
fn smallest_long(groups: &[HiddenGroup]) -> Option<usize> {
    groups.iter().map(|ships| ships.size).find(|&size| size > 1)
}

/// A hunt that is being simulated.
struct Simulation<'a> {
    hunt: &'a Hunt<'a>,
    /// A bit for each spot that no shot has met.
    untouched: Vec<u64>,
    /// For each group, the chance that any particular one of its ships is still hidden.
    hidden: Vec<f64>,
    plan: Plan,
}

impl<'a> Simulation<'a> {
    fn new(hunt: &'a Hunt) -> Simulation<'a> {
        Simulation {
            hunt,
            untouched: vec![u64::MAX; hunt.words],
            hidden: hunt.groups.iter().map(|ships| ships.hidden).collect(),
            plan: Plan { shots: Vec::with_capacity(hunt.pull.len()), cost: 0.0 },
        }
    }

    /// Adds a shot to the plan, and calls `on_met` for each spot that it is the first to meet.
    fn fire(&mut self, square: usize, mut on_met: impl FnMut(&Spot)) {
        let Hunt { groups, spots, covering, words, .. } = self.hunt;
        let mut any_met = false;
        for (word, (untouched, covering)) in
            self.untouched.iter_mut().zip(&covering[square * words..]).enumerate()
        {
            for spot in bits(*untouched & covering).map(|bit| &spots[64 * word + bit]) {
                self.hidden[spot.group] -= spot.chance;
                on_met(spot);
                any_met = true;
            }
            *untouched &= !covering;
        }
        if !any_met {
            return; // Nobody would fire this shot.
        }
        let mut all_found = 1.0;
        let mut hidden_squares = 0.0;
        for (index, (ships, hidden)) in groups.iter().zip(&self.hidden).enumerate() {
            all_found *= power(1.0 - hidden, ships.count);
            hidden_squares +=
                if index > 0 { hidden * (ships.count * ships.size) as f64 } else { 0.0 };
        }
        self.plan.shots.push(square);
        self.plan.cost += COST_WHILE_ANY * (1.0 - all_found)
            + COST_WHILE_SMALLEST * self.hidden[0]
            + COST_A_HIDDEN_SQUARE * hidden_squares;
    }
}

/// How much a hunt favours each square. Only the ratios matter.
type Lattice = Vec<i32>;

const PLAIN: i32 = 8;
/// The bonuses for lying on a lattice, from weak to strong, which are added to `PLAIN`.
const FAINT: i32 = 1;
const FIRM: i32 = 3;
const STRICT: i32 = 8;

/// The patterns worth trying when the smallest hidden ship has `size`.
/// `larger` says that larger ships are hidden too.
fn lattices(rules: Rules, size: usize, larger: bool) -> Vec<Lattice> {
    let pattern = |bonus: &dyn Fn(Coord) -> i32| {
        rules.squares().map(|square| PLAIN + bonus(square)).collect()
    };
    let mut all = vec![pattern(&|_| 0)];
    for stripes in Stripes::all(size) {
        all.push(pattern(&|square| FAINT * stripes.holds(square)));
        all.push(pattern(&|square| FIRM * stripes.holds(square)));
        if size == 2 && larger {
            all.push(pattern(&|square| STRICT * stripes.holds(square)));
        }
    }
    if size == 2 && larger {
        // These favour every fourth diagonal within a chequerboard. That finds the large ships
        // early, and every such shot is still needed for the small one.
        for wide in Stripes::all(4) {
            let narrow = Stripes { spacing: 2, slope: 1, offset: wide.offset % 2 };
            all.push(pattern(&|square| FIRM * narrow.holds(square) + FAINT * wide.holds(square)));
        }
    }
    all
}

/// Every `spacing`-th diagonal. Any `spacing` squares in a row or column meet one.
#[derive(Clone, Copy)]
struct Stripes {
    spacing: usize,
    slope: usize,
    offset: usize,
}

impl Stripes {
    /// Both slopes, at every offset. On a chequerboard the two slopes are the same.
    fn all(spacing: usize) -> impl Iterator<Item = Stripes> {
        let slopes = (1..spacing).filter(move |&slope| slope == 1 || slope == spacing - 1);
        slopes.flat_map(move |slope| {
            (0..spacing).map(move |offset| Stripes { spacing, slope, offset })
        })
    }

    fn holds(self, square: Coord) -> i32 {
        i32::from((square.x + self.slope * square.y) % self.spacing == self.offset)
    }
}
