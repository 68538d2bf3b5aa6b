//! Searches for the one layout that costs a level most, as a student who has read its code would.

use battleship::Rules;
use battleship::internal::{
    Berth, Bitboard, Position, Random, Style, berths, sizes, styled_layout,
};

use crate::placing::{Placing, berths_of};
use crate::sparring::Partner;
use crate::trial::Trial;

const SURVIVORS: usize = 12;
const CHILDREN: usize = 36;
/// A child plays this many games, and the better half of the children as many again, and so on.
const FIRST_GAMES: u64 = 8;
/// The share of the games that is kept for choosing among the last survivors.
const PLAY_OFF: u64 = 10;

struct Candidate {
    layout: Vec<Berth>,
    shots: f64,
    games: f64,
}

impl Candidate {
    /// Less than its mean while it has played few games, as the best of many is partly lucky.
    fn promise(&self) -> f64 {
        self.shots / self.games - 10.0 / self.games.sqrt()
    }
}

struct Search {
    partner: Partner,
    trial: Trial,
    played: u64,
}

impl Search {
    /// Gives each candidate more games, and keeps the best of them.
    fn sift(&mut self, pool: &mut Vec<Candidate>, games: u64, kept: usize) {
        for candidate in pool.iter_mut() {
            let trial = &mut self.trial;
            trial.target = Placing::Fixed(positions(trial.rules, &candidate.layout));
            (trial.games, trial.seed) = (games, trial.seed + 1);
            candidate.shots += trial.run(&[self.partner])[0].mean_shots() * games as f64;
            candidate.games += games as f64;
            self.played += games;
        }
        pool.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        pool.truncate(kept);
    }
}

/// Moves one ship at a time, and keeps the layouts that go on doing well, for as many games as the
/// `solo` trial has. None of them has its seed, so the result must be measured afresh.
pub fn worst_layout(partner: Partner, solo: &Trial) -> &'static [Position] {
    let (rules, sizes, mut random) = (solo.rules, sizes(&solo.fleet), Random::new(solo.seed));
    let mut search = Search { partner, trial: solo.clone(), played: 0 };
    let untried = |layout| Candidate { layout, shots: 0.0, games: 0.0 };
    let mut pool = Vec::new();
    for style in [Style::Uniform, Style::Edge, Style::People].repeat(CHILDREN) {
        let layout = styled_layout(rules, &sizes, style, &mut random).unwrap();
        pool.push(untried(berths_of(rules, &sizes, &layout)));
    }
    search.sift(&mut pool, FIRST_GAMES, SURVIVORS);
    while search.played < solo.games - solo.games / PLAY_OFF {
        let mut children: Vec<Candidate> = (0..CHILDREN)
            .map(|child| {
                untried(with_one_moved(rules, &pool[child % SURVIVORS].layout, &mut random))
            })
            .collect();
        search.sift(&mut children, FIRST_GAMES, CHILDREN / 2);
        search.sift(&mut children, 2 * FIRST_GAMES, CHILDREN / 4);
        pool.extend(children);
        search.sift(&mut pool, 4 * FIRST_GAMES, SURVIVORS);
    }
    search.sift(&mut pool, solo.games / PLAY_OFF / SURVIVORS as u64, 1);
    positions(rules, &pool[0].layout)
}

/// Moves one ship: anywhere, or to a berth beside its old one, or beside another ship.
fn with_one_moved(rules: Rules, layout: &[Berth], random: &mut Random) -> Vec<Berth> {
    let mut moved = layout.to_vec();
    let ship = random.below(layout.len());
    moved.remove(ship);
    let taken = moved.iter().fold(Bitboard::default(), |all, berth| all | berth.keep_out(rules));
    let free = berths(rules, layout[ship].size(), &taken);
    let beside = [layout[ship], layout[random.below(layout.len())]][random.below(2)];
    let near: Vec<Berth> =
        free.iter().copied().filter(|berth| berth.meets(&beside.surroundings(rules))).collect();
    let anywhere = near.is_empty() || random.below(2) == 0;
    moved.insert(ship, random.pick(if anywhere { &free } else { &near }).unwrap());
    moved
}

fn positions(rules: Rules, layout: &[Berth]) -> &'static [Position] {
    layout.iter().map(|berth| berth.position(rules, false)).collect::<Vec<_>>().leak()
}
