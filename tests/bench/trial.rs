//! Plays many games between sparring partners, with the seeds and seats that the arena would use.

use std::time::Instant;

use battleship::internal::{
    Clock, Knowledge, Mode, Outcome, Seeds, ShipType, Standing, Style, seating, sizes,
};
use battleship::{Board, Game, Rules, State};

use crate::SEED;
use crate::placing::Placing;
use crate::sparring::{EASY, Fighter, Partner};

#[derive(Clone)]
pub struct Trial {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    /// How a solo game's target is laid out.
    pub target: Placing,
    pub games: u64,
    pub match_length: u64,
    /// The games at the start of each match that are left out of the figures.
    pub warm_up: u64,
    pub seed: u64,
    pub jobs: usize,
}

impl Trial {
    pub fn new(mode: Mode, games: u64) -> Trial {
        let rules = Rules::CLASSIC.in_mode(mode);
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        let (fleet, target) = (rules.default_fleet(), Placing::Dealt(Style::Uniform));
        Trial { rules, fleet, target, games, match_length: 1, warm_up: 0, seed: SEED, jobs }
    }

    /// One standing for each partner.
    pub fn run(&self, partners: &[Partner]) -> Vec<Standing> {
        let standings = std::sync::Mutex::new(vec![Standing::default(); partners.len()]);
        let mut everyone = partners.to_vec();
        everyone.extend((!self.rules.takes_turns()).then_some(EASY.placing(self.target)));
        let work = |job: u64| {
            for number in (job..self.games / self.match_length).step_by(self.jobs) {
                let mut fighters: Vec<Fighter> =
                    everyone.iter().copied().map(Fighter::new).collect();
                for game in 1..=self.match_length {
                    let seeds = Seeds { seed: self.seed, game: number * self.match_length + game };
                    let outcomes = self.play(&mut fighters, partners.len(), seeds);
                    for outcome in outcomes.iter().filter(|_| game > self.warm_up) {
                        standings.lock().unwrap()[outcome.player].add(outcome);
                    }
                }
            }
        };
        std::thread::scope(|scope| {
            (0..self.jobs as u64).for_each(|job| drop(scope.spawn(move || work(job))))
        });
        standings.into_inner().unwrap()
    }

    /// The first `shooters` of the fighters are measured. One more is a solo game's target.
    fn play(&self, fighters: &mut [Fighter], shooters: usize, seeds: Seeds) -> Vec<Outcome> {
        let (rules, sizes) = (self.rules, sizes(&self.fleet));
        let mut order = seating((0..shooters).collect(), rules, seeds);
        order.extend(shooters..fighters.len());
        let mut clocks = vec![Clock::default(); order.len()];
        let mut boards = Vec::new();
        let measured = (order.iter().position(|&player| player == 0).unwrap(), fighters[0].level());
        for (seat, &player) in order.iter().enumerate() {
            let started = Instant::now();
            fighters[player].begin(seeds, seat, measured);
            boards.push(if rules.only_fires(seat) {
                Board::new(rules)
            } else {
                let layout = fighters[player].place(rules, &sizes, order.len(), seeds.layout(seat));
                Board::with_layout(rules, &self.fleet, &layout).unwrap()
            });
            clocks[seat].add_move(started);
        }
        let mut game = Game::started(rules, boards);
        while let State::Turn(seat) = game.state() {
            let started = Instant::now();
            let squares = fighters[order[seat]].fire(&Knowledge::of(&game, seat), game.shots_due());
            clocks[seat].add_move(started);
            game.shoot_salvo(seat, &squares).unwrap();
        }
        for (seat, &player) in order.iter().enumerate().filter(|_| self.match_length > 1) {
            let started = Instant::now();
            fighters[player].learn(&Knowledge::showing(&game, Some(seat), &[0, 1]));
            clocks[seat].add_move(started);
        }
        let outcome = |seat| Outcome::of(game.history(), order[seat], seat, clocks[seat], None);
        (0..shooters).map(outcome).collect()
    }
}
