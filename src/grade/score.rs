//! From a bot's games to its score.

use std::f64::consts::SQRT_2;

use crate::arena::Standing;

/// The share of the score for legal play. The rest is for skill.
const FOR_LEGAL_PLAY: f64 = 0.4;
/// On uniform layouts, no known way of playing needs less than this share of the expert's shots.
const HONEST_SHARE: f64 = 0.9;

/// The levels' results on the same layouts.
#[derive(Clone)]
pub struct Yardsticks {
    pub easy: Standing,
    pub expert: Standing,
}

impl Yardsticks {
    /// How far behind the expert luck could leave a bot that is just as good. It does not depend on
    /// the bot's own games, or forfeits would widen it and could raise a score.
    pub fn margin(&self) -> f64 {
        SQRT_2 * self.expert.ci95()
    }

    /// The share of the points for skill that a bot has earned.
    pub fn skill_of(&self, own: &Standing) -> f64 {
        let [mean, easy, expert] = [own, &self.easy, &self.expert].map(Standing::mean_shots);
        if own.forfeits == own.games {
            0.0
        } else if mean <= expert + self.margin() {
            1.0
        } else {
            ((easy - mean) / (easy - expert).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
        }
    }

    pub fn is_too_good(&self, own: &Standing) -> bool {
        let worst_case = own.mean_shots() + own.margin_against(&self.expert);
        worst_case < HONEST_SHARE * self.expert.mean_shots()
    }
}

/// What a student's games came to. It does not depend on what full marks are.
pub struct Figures {
    /// From 0 to 1.
    pub skill: f64,
    pub mean_shots: f64,
    pub ci95: f64,
    pub games: u64,
    pub forfeits: u64,
}

/// The points earned and the points on offer.
#[derive(Clone, Copy)]
pub struct Part {
    pub points: f64,
    pub most: f64,
}

impl Figures {
    /// The points for legal play and for skill.
    pub fn parts(&self, max_score: f64) -> [Part; 2] {
        let part = |share: f64, most: f64| Part { points: hundredths(share * most), most };
        let legality = 1.0 - self.forfeits as f64 / self.games as f64;
        let for_legality = hundredths(FOR_LEGAL_PLAY * max_score);
        [part(legality, for_legality), part(self.skill, hundredths(max_score - for_legality))]
    }

    pub fn score(&self, max_score: f64) -> f64 {
        hundredths(self.parts(max_score).iter().map(|part| part.points).sum())
    }
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
