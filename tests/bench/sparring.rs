//! The players that the benchmark measures: the levels, and yardsticks that users are not offered.

use battleship::internal::{
    Computer, Hiding, Knowledge, Level, Position, Random, Seeds, best_squares, density, name_of,
    tie_order, weighted_berths,
};
use battleship::{Coord, Rules};

use crate::hunters;
use crate::placing::{Memory, Placing};
use crate::reader::Reader;

#[derive(Clone, Copy, Debug)]
pub enum Shooting {
    Level(Level),
    /// The textbook shooter.
    Density,
    /// Density, with extra weight on the berths where it has seen the opponent's ships.
    Learner,
    /// The expert, knowing the admiral's exact odds of hiding.
    Knowing,
    /// The design document's Density: it counts only the rivals' battleships, and spares its own.
    Hunter,
    /// A hunter who prefers sinking shots, and will hit its own battleship to finish a rival.
    Sharp,
    /// Sharp, knowing how often the player being measured uses each berth.
    Informed,
    /// Works out the measured player's berth from its shots.
    Reader,
}

#[derive(Clone, Copy, Debug)]
pub struct Partner {
    pub shooting: Shooting,
    /// `None` leaves the layout to the level, and is uniform for the others.
    pub placing: Option<Placing>,
}

pub const EASY: Partner = plain(Shooting::Level(Level::Easy));
pub const CASUAL: Partner = plain(Shooting::Level(Level::Casual));
pub const MEDIUM: Partner = plain(Shooting::Level(Level::Medium));
pub const EXPERT: Partner = plain(Shooting::Level(Level::Expert));
pub const ADMIRAL: Partner = plain(Shooting::Level(Level::Admiral));
pub const DENSITY: Partner = plain(Shooting::Density);
pub const HIDER_LEARNER: Partner = plain(Shooting::Learner).placing(Placing::Hider);
pub const KNOWING: Partner = plain(Shooting::Knowing);
pub const HUNTER: Partner = plain(Shooting::Hunter);
pub const SHARP: Partner = plain(Shooting::Sharp).placing(Placing::Border);
pub const INFORMED: Partner = plain(Shooting::Informed);
pub const READER: Partner = plain(Shooting::Reader);

/// How much more a berth weighs to a learner for each time that it has seen a ship there.
const SEEN_WEIGHT: f64 = 4.0;

pub const fn plain(shooting: Shooting) -> Partner {
    Partner { shooting, placing: None }
}

impl Partner {
    pub const fn placing(self, placing: Placing) -> Partner {
        Partner { placing: Some(placing), ..self }
    }

    pub fn name(self) -> String {
        let shooting = match self.shooting {
            Shooting::Level(level) => name_of(level),
            other => format!("{other:?}").to_lowercase(),
        };
        self.placing.map_or(shooting.clone(), |placing| format!("{shooting}, {}", placing.name()))
    }
}

/// A partner in the course of a match.
pub struct Fighter {
    partner: Partner,
    computer: Computer,
    memory: Memory,
    /// The seat and the level of the player being measured.
    measured: (usize, Level),
    /// What a reader has made of the present game.
    reader: Option<Reader>,
}

impl Fighter {
    pub fn new(partner: Partner) -> Fighter {
        let level = if let Shooting::Level(level) = partner.shooting { level } else { Level::Easy };
        Fighter {
            partner,
            computer: Computer::new(level, 0),
            memory: Memory::default(),
            measured: (0, Level::Expert),
            reader: None,
        }
    }

    pub fn level(&self) -> Level {
        self.computer.level
    }

    pub fn begin(&mut self, seeds: Seeds, seat: usize, measured: (usize, Level)) {
        self.computer.seed = seeds.player(seat);
        self.measured = measured;
        self.reader = None;
    }

    pub fn place(
        &mut self,
        rules: Rules,
        sizes: &[usize],
        players: usize,
        mut random: Random,
    ) -> Vec<Position> {
        match self.partner.placing {
            Some(placing) => placing.choose(rules, sizes, &mut self.memory, &mut random),
            None => self.computer.choose_layout(rules, sizes, players).unwrap(),
        }
    }

    pub fn fire(&mut self, knowledge: &Knowledge, shots: usize) -> Vec<Coord> {
        let view = knowledge.target().unwrap();
        let (target, level) = self.measured;
        let scores =
            match self.partner.shooting {
                Shooting::Knowing => return self.memory.spy.fire(view, shots, self.computer.seed),
                Shooting::Density => density(view),
                Shooting::Hunter => hunters::scores(knowledge, false, |_, _| 1.0),
                Shooting::Sharp => hunters::scores(knowledge, true, |_, _| 1.0),
                Shooting::Informed => {
                    let known =
                        Hiding::of(level, knowledge.history.views.len()).taste.on(view.rules());
                    hunters::scores(knowledge, true, |seat, berth| {
                        if seat == target { known(berth) } else { 1.0 }
                    })
                }
                Shooting::Reader => {
                    let new = || Reader::new(knowledge.history, level, target);
                    self.reader.get_or_insert_with(new).scores(knowledge)
                }
                Shooting::Learner => {
                    let mut scores = vec![0.0; view.rules().size().pow(2)];
                    for (berth, weight) in weighted_berths(view) {
                        let seen = self.memory.seen.get(&berth).copied().unwrap_or(0.0);
                        berth.squares().for_each(|square| {
                            scores[square] += weight * (1.0 + SEEN_WEIGHT * seen)
                        });
                    }
                    scores
                }
                _ => return self.computer.choose_salvo(knowledge, shots),
            };
        best_squares(view, &scores, &tie_order(view, self.computer.seed), shots)
    }

    pub fn learn(&mut self, knowledge: &Knowledge) {
        self.computer.learn(knowledge);
        self.memory.note(knowledge);
        let Partner { shooting, placing } = self.partner;
        if matches!(shooting, Shooting::Knowing) || matches!(placing, Some(Placing::Misleader(_))) {
            self.memory.spy.note(knowledge);
        }
    }
}
