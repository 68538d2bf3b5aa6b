//! Searches for the one layout that costs a level most, as a student who has read its code would.

use battleship::internal::{
    Berth, BerthMap, Bitboard, Mode, Position, Random, berths, sizes, weighted_layout,
};

use crate::placing::Placing;
use crate::sparring::Partner;
use crate::trial::Trial;

const GENERATIONS: usize = 120;
const SURVIVORS: usize = 8;
const CHILDREN: usize = 24;
const GAMES_A_GENERATION: u64 = 6;

struct Candidate {
    layout: Vec<Berth>,
    shots: f64,
    games: f64,
}

impl Candidate {
    /// Less than its mean while it has played few games, as the best of many is partly lucky.
    fn promise(&self) -> f64 {
        self.shots / self.games - 4.0 / self.games.sqrt()
    }
}

/// Moves one ship at a time, and keeps the layouts that go on doing well. None of its games has
/// the seed of the figures, so the result must be measured afresh.
pub fn worst_layout(partner: Partner) -> &'static [Position] {
    let mut trial = Trial::new(Mode::Solo, GAMES_A_GENERATION);
    let (rules, sizes, mut random) = (trial.rules, sizes(&trial.fleet), Random::new(1));
    let positions = |layout: &[Berth]| -> &'static [Position] {
        layout.iter().map(|berth| berth.position(rules, false)).collect::<Vec<_>>().leak()
    };
    let first =
        weighted_layout(rules, &sizes, &BerthMap::ones(rules, &sizes), &mut random).unwrap();
    let mut pool = vec![Candidate { layout: first, shots: 0.0, games: 0.0 }];
    for _ in 0..GENERATIONS {
        for child in 0..CHILDREN {
            let mut layout = pool[child % pool.len().min(SURVIVORS)].layout.clone();
            let ship = random.below(layout.len());
            layout.remove(ship);
            let taken = Bitboard::of(layout.iter().flat_map(|berth| berth.squares()));
            layout.insert(ship, random.pick(&berths(rules, sizes[ship], &taken)).unwrap());
            pool.push(Candidate { layout, shots: 0.0, games: 0.0 });
        }
        for candidate in &mut pool {
            (trial.target, trial.seed) =
                (Placing::Fixed(positions(&candidate.layout)), trial.seed + 1);
            candidate.shots += trial.run(&[partner])[0].mean_shots() * trial.games as f64;
            candidate.games += trial.games as f64;
        }
        pool.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        pool.truncate(SURVIVORS);
    }
    positions(&pool[0].layout)
}
