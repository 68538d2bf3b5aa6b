//! From a bot's games to its score.

use crate::arena::Standing;

/// The share of the score for legal play. The rest is for skill.
const FOR_LEGAL_PLAY: f64 = 0.4;

/// The levels' results on the same layouts.
pub struct Yardsticks {
    pub easy: Standing,
    pub expert: Standing,
}

/// The points earned and the points on offer.
#[derive(Clone, Copy)]
pub struct Part {
    pub points: f64,
    pub most: f64,
}

pub struct Score {
    pub legality: Part,
    pub skill: Part,
}

impl Score {
    pub fn new(own: &Standing, levels: &Yardsticks, max_score: f64) -> Score {
        let legal = 1.0 - own.forfeits as f64 / own.games as f64;
        let [mean, easy, expert] = [own, &levels.easy, &levels.expert].map(Standing::mean_shots);
        let skill = if legal == 0.0 {
            0.0
        } else if mean <= expert + own.margin_against(&levels.expert) {
            1.0
        } else {
            ((easy - mean) / (easy - expert).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
        };
        let part = |share: f64, most: f64| Part { points: hundredths(share * most), most };
        let for_legality = hundredths(FOR_LEGAL_PLAY * max_score);
        Score {
            legality: part(legal, for_legality),
            skill: part(skill, hundredths(max_score - for_legality)),
        }
    }

    pub fn total(&self) -> f64 {
        hundredths(self.legality.points + self.skill.points)
    }
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
