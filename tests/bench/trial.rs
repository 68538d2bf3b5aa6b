//! Plays many games between sparring partners, with the seeds and seats that the arena would use.

use std::time::Instant;

use battleship::arena::{Outcome, Standing, seating};
use battleship::game::{Knowledge, Mode, ShipType, sizes};
use battleship::layout::{Style, styled_layout};
use battleship::referee::Clock;
use battleship::support::Seeds;
use battleship::{Board, Game, Rules, State};

use crate::SEED;
use crate::sparring::Partner;

#[derive(Clone)]
pub struct Trial {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    /// How a solo game's target is laid out.
    pub style: Style,
    pub games: u64,
    pub jobs: usize,
}

impl Trial {
    pub fn new(mode: Mode, games: u64) -> Trial {
        let rules = Rules::CLASSIC.in_mode(mode);
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        Trial { rules, fleet: rules.default_fleet(), style: Style::Uniform, games, jobs }
    }

    /// One standing for each partner.
    pub fn run(&self, partners: &[Partner]) -> Vec<Standing> {
        let standings = std::sync::Mutex::new(vec![Standing::default(); partners.len()]);
        let work = |job: u64| {
            for number in (1 + job..=self.games).step_by(self.jobs) {
                for outcome in self.play(partners, Seeds { seed: SEED, game: number }) {
                    standings.lock().unwrap()[outcome.player].add(&outcome);
                }
            }
        };
        std::thread::scope(|scope| {
            (0..self.jobs as u64).for_each(|job| drop(scope.spawn(move || work(job))))
        });
        standings.into_inner().unwrap()
    }

    fn play(&self, partners: &[Partner], seeds: Seeds) -> Vec<Outcome> {
        let (rules, sizes) = (self.rules, sizes(&self.fleet));
        let order = seating((0..partners.len()).collect(), rules, seeds);
        let mut clocks = vec![Clock::default(); order.len()];
        let board = |layout: Vec<_>| Board::with_layout(rules, &self.fleet, &layout).unwrap();
        let mut boards = Vec::new();
        if rules.takes_turns() {
            for (seat, &player) in order.iter().enumerate() {
                let started = Instant::now();
                let layout = partners[player].place(rules, &sizes, order.len(), seeds.player(seat));
                clocks[seat].add_move(started);
                boards.push(board(layout));
            }
        } else {
            let layout = styled_layout(rules, &sizes, self.style, &mut seeds.layout(1));
            boards = vec![Board::new(rules), board(layout.unwrap())];
        }
        let mut game = Game::started(rules, boards);
        while let State::Turn(seat) = game.state() {
            let started = Instant::now();
            let square =
                partners[order[seat]].fire(&Knowledge::of(&game, seat), seeds.player(seat));
            clocks[seat].add_move(started);
            game.shoot(seat, square).unwrap();
        }
        let outcome = |seat| Outcome::of(game.history(), order[seat], seat, clocks[seat], None);
        (0..order.len()).map(outcome).collect()
    }
}
