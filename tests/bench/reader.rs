//! The *reader*: a melee player who has read the source of the player being measured, and knows its
//! seat but not its seed.
//!
//! For each berth that the target's battleship could have, it works out how the target would then
//! have scored the squares, and so how likely each of its real shots was. It also knows where the
//! target likes to hide. With those beliefs it scores the squares as the expert does.

use battleship::internal::{
    BATTLESHIP_SIZE, Berth, BerthMap, Bitboard, Hiding, History, Knowledge, Level, Move, Rival,
    admiral_beliefs, berths_given, expert_beliefs, score_squares, shot_odds,
};
use battleship::{Answer, Coord, Rules, State, View};

/// What a berth keeps when something seems to rule it out. The reader's sums are not quite exact.
const DOUBT: f64 = 1e-4;

pub struct Reader {
    level: Level,
    target: usize,
    /// The game up to the last move that has been read.
    past: History,
    /// How well each berth of the target's battleship fits its shots so far.
    fit: BerthMap,
}

impl Reader {
    /// `target` is the seat of a player of this `level`.
    pub fn new(history: &History, level: Level, target: usize) -> Reader {
        let rules = history.rules;
        let fleet = [history.views[target].afloat(), history.views[target].sunk()].concat();
        let views = vec![View::new(rules, &fleet); history.views.len()];
        let past = History::new(rules, views, State::Turn(0));
        Reader { level, target, past, fit: BerthMap::ones(rules, &[BATTLESHIP_SIZE]) }
    }

    /// A score for each square.
    pub fn scores(&mut self, knowledge: &Knowledge) -> Vec<f64> {
        let history = knowledge.history;
        for played in &history.moves[self.past.moves.len()..] {
            let Move::Shot { by, square, answers, .. } = played else { continue };
            if *by == self.target {
                let hit_itself = answers.iter().any(|(grid, it)| grid == by && it.is_hit());
                self.read_shot(*square, hit_itself);
            }
            for (grid, answer) in answers {
                self.past.record(*by, *square, *grid, answer.clone());
            }
        }

        let mut rivals = expert_beliefs(knowledge);
        if let Some(rival) = rivals.iter_mut().find(|rival| rival.seat == self.target) {
            let hiding = Hiding::of(self.level, history.views.len());
            let taste = hiding.taste.on(history.rules);
            let view = rival.view;
            rival.berths = berths_given(view, |berth| {
                if berth.size() != BATTLESHIP_SIZE {
                    return 1.0;
                }
                taste(berth) * self.fit[berth] * moat_fit(view, berth, hiding)
            });
        }
        let own = knowledge.own().unwrap();
        let (battleship, decoys): (Vec<_>, Vec<_>) =
            own.ships().partition(|ship| ship.ship_size == BATTLESHIP_SIZE);
        let decoys = decoys.iter().flat_map(|ship| ship.squares());
        let decoys = Bitboard::of(decoys.map(|square| index(history.rules, square)));
        let berth = Berth::of(history.rules, battleship[0]).unwrap();
        let lifeline = open_part(berth, &history.views[knowledge.seat.unwrap()]);
        score_squares(history.rules, &rivals, decoys, lifeline).scores
    }

    /// Weighs each berth by the chance that the target would have fired at `square` from there.
    fn read_shot(&mut self, square: Coord, hit_itself: bool) {
        let rules = self.past.rules;
        let shot = index(rules, square);
        let boards = vec![None; self.past.views.len()];
        let then = Knowledge { history: &self.past, seat: Some(self.target), boards };
        let rivals: Vec<Rival> = match self.level {
            Level::Admiral => admiral_beliefs(&then),
            _ => expert_beliefs(&then),
        };
        let view = &self.past.views[self.target];
        let open: Vec<usize> = view.open_squares().iter().map(|&it| index(rules, it)).collect();
        let misses = answered(view, |answer| !answer.is_hit());
        self.fit = self.fit.with(|berth| {
            let lifeline = open_part(berth, view);
            if berth.meets(&misses) || lifeline.count() == 0 {
                return 0.0;
            }
            // Of its decoys we know only this square. Others could only have drawn the shot away.
            let mut decoys = Bitboard::default();
            if hit_itself && !lifeline.contains(shot) {
                decoys.insert(shot);
            }
            let scores = score_squares(rules, &rivals, decoys, lifeline).scores;
            let chance = if self.level == Level::Admiral {
                shot_odds(view, &scores, rivals.len())[shot]
            } else {
                let as_good = open.iter().filter(|&&it| scores[it] > scores[shot] - 1e-9);
                let is_best = open.iter().all(|&it| scores[it] < scores[shot] + 1e-9);
                if is_best { 1.0 / as_good.count() as f64 } else { 0.0 }
            };
            self.fit[berth] * chance.max(DOUBT)
        });
        self.fit = self.fit.clone().normalized();
    }
}

/// How well the answers fit a battleship on `berth` with no decoy in its moat.
fn moat_fit(view: &View, berth: Berth, hiding: Hiding) -> f64 {
    let rules = view.rules();
    let own = Bitboard::of(berth.squares());
    let decoy_squares = view.ship_squares() - BATTLESHIP_SIZE;
    let moat = hiding.with_moat(rules, berth, decoy_squares) - own;
    let hits = answered(view, Answer::is_hit) - own;
    if hits.meets(&moat) {
        return DOUBT;
    }
    // With the moat empty, the decoys lie more thickly outside it.
    let area = (rules.size().pow(2) - BATTLESHIP_SIZE) as f64;
    let anywhere = decoy_squares as f64 / area;
    let outside = decoy_squares as f64 / (area - moat.count() as f64);
    let mut fit = 1.0;
    for square in answered(view, |answer| !answer.is_hit()).iter() {
        fit *= if moat.contains(square) { 1.0 } else { 1.0 - outside } / (1.0 - anywhere);
    }
    // A decoy that is found is usually hit again, so a hit is only part of a find.
    fit * (outside / anywhere).powf(hits.count() as f64 / 2.0)
}

fn answered(view: &View, test: impl Fn(&Answer) -> bool) -> Bitboard {
    let shots = view.shots().iter().filter(|shot| test(&shot.answer));
    Bitboard::of(shots.map(|shot| index(view.rules(), shot.square)))
}

fn open_part(berth: Berth, view: &View) -> Bitboard {
    Bitboard::of(berth.squares()) - answered(view, |_| true)
}

fn index(rules: Rules, square: Coord) -> usize {
    square.y * rules.size() + square.x
}
