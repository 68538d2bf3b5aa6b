//! Opponents who have read the admiral's code. They know everything about it but its seed.

use battleship::internal::{
    Berth, BerthMap, Bitboard, Computer, History, Knowledge, Level, Position, Random, berths,
    fleet_of, shots_knowing, tie_order,
};
use battleship::{Board, Coord, Rules, State, View};

/// How many of the admiral's hunts are rehearsed before the smallest ships are placed.
const REHEARSALS: usize = 16;

/// A copy of the admiral that is shown every game that the real one is, and so has its dossier.
pub struct Spy {
    copy: Computer,
    /// The admiral's odds of hiding on each berth in this game.
    odds: Option<BerthMap>,
}

impl Default for Spy {
    fn default() -> Spy {
        Spy { copy: Computer::new(Level::Admiral, 0), odds: None }
    }
}

impl Spy {
    /// After a game both fleets are shown, so the spy can see it from the admiral's seat.
    pub fn note(&mut self, knowledge: &Knowledge) {
        let Knowledge { history, seat, ref boards } = *knowledge;
        let seat = seat.map(|seat| 1 - seat);
        self.copy.learn(&Knowledge { history, seat, boards: boards.clone() });
        self.odds = None;
    }

    /// The expert's shots, aimed by the admiral's exact odds of hiding.
    pub fn fire(&mut self, view: &View, count: usize, seed: u64) -> Vec<Coord> {
        let odds = self.odds.get_or_insert_with(|| self.copy.hiding_odds(view));
        shots_knowing(view, count, &tie_order(view, seed), odds)
    }

    /// Leaves the larger ships of a layout, and moves the smallest to the berths that the admiral
    /// reaches last in some rehearsals. `None` if they find no room.
    pub fn move_smallest(
        &mut self,
        rules: Rules,
        layout: &[Berth],
        random: &mut Random,
    ) -> Option<Vec<Berth>> {
        let sizes: Vec<usize> = layout.iter().map(|berth| berth.size()).collect();
        let smallest = *sizes.iter().min().unwrap();
        let larger: Vec<Berth> = layout.iter().copied().filter(|at| at.size() > smallest).collect();
        let mut taken = larger.iter().fold(Bitboard::default(), |all, at| all | at.keep_out(rules));
        let mut free: Vec<(Berth, usize)> =
            berths(rules, smallest, &taken).into_iter().map(|berth| (berth, 0)).collect();
        for _ in 0..REHEARSALS {
            self.copy.seed = random.below(1 << 31) as u64;
            let times = self.rehearse(rules, &sizes, &larger);
            for (berth, total) in &mut free {
                *total += berth.squares().map(|square| times[square]).min().unwrap();
            }
        }
        let mut larger = larger.iter().copied();
        let place = |&size: &usize| {
            if size > smallest {
                return larger.next();
            }
            free.retain(|(berth, _)| !berth.meets(&taken));
            let &(latest, _) = free.iter().max_by_key(|&&(_, total)| total)?;
            taken = taken | latest.keep_out(rules);
            Some(latest)
        };
        sizes.iter().map(place).collect()
    }

    /// Lets the copy hunt a fleet whose smallest ships are left off the grid, so that one hunt
    /// tries every berth for them. For each square, it gives the least number of shots that the
    /// game could have lasted if a ship had been there.
    fn rehearse(&self, rules: Rules, sizes: &[usize], larger: &[Berth]) -> Vec<usize> {
        let fleet = |sizes: &mut dyn Iterator<Item = usize>| {
            fleet_of(&sizes.map(|size| ("Ship", size)).collect::<Vec<_>>())
        };
        let positions: Vec<Position> = larger.iter().map(|at| at.position(rules, false)).collect();
        let on_grid = fleet(&mut larger.iter().map(|berth| berth.size()));
        let mut board = Board::with_layout(rules, &on_grid, &positions).unwrap();
        let view = View::new(rules, &fleet(&mut sizes.iter().copied()));
        let mut history = History::new(rules, vec![view; 2], State::Turn(0));

        let area = rules.size().pow(2);
        let (mut times, mut all_sunk) = (vec![area; area], 0);
        let mut open = berths(rules, *sizes.iter().min().unwrap(), &Bitboard::default());
        while !open.is_empty() || !board.all_sunk() {
            let knowledge = Knowledge { history: &history, seat: Some(0), boards: vec![None; 2] };
            let shot = self.copy.choose_salvo(&knowledge, 1)[0];
            let (square, time) = (shot.y * rules.size() + shot.x, history.views[1].shots().len());
            if !board.all_sunk() {
                all_sunk = time;
            }
            history.views[1].record(shot, board.receive(shot).unwrap());
            times[square] = time;
            open.retain(|berth| berth.squares().all(|other| other != square));
        }
        times.into_iter().map(|time| time.max(all_sunk)).collect()
    }
}
