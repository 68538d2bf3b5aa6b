//! From a bot's games to the parts of its score, and to the flags that they raise.

use std::f64::consts::SQRT_2;

use super::mark::{Figures, Part};
use crate::arena::Standing;

/// The share of the score for legal play. The rest is for skill.
pub const FOR_LEGAL_PLAY: f64 = 0.4;
/// On uniform layouts, no known way of playing needs less than this share of the expert's shots.
const HONEST_SHARE: f64 = 0.9;
/// Over this many games, two different players do not get the very same figures by chance.
const GAMES_TO_TELL_APART: u64 = 20;

impl Figures {
    pub fn of(standing: &Standing) -> Figures {
        Figures {
            mean_shots: standing.mean_shots(),
            ci95: standing.ci95(),
            games: standing.games,
            forfeits: standing.forfeits,
        }
    }

    /// The part of the score for legal play. `note` is the first thing that went wrong.
    pub fn legality(&self, note: Option<&str>) -> Part {
        let legal = self.games - self.forfeits;
        let mut reason = format!("{legal} of {} games were played legally.", self.games);
        if let Some(note) = note {
            reason += &format!("\nWhat went wrong first: {note}");
        }
        let earned = 1.0 - self.forfeits as f64 / self.games as f64;
        Part { title: "Legal play".to_string(), weight: FOR_LEGAL_PLAY, earned, reason }
    }
}

pub fn skill_part(earned: f64, reason: String) -> Part {
    Part { title: "Skill".to_string(), weight: 1.0 - FOR_LEGAL_PLAY, earned, reason }
}

/// The levels' results on the same layouts.
#[derive(Clone)]
pub struct Yardsticks {
    pub easy: Standing,
    pub expert: Standing,
}

impl Yardsticks {
    /// How far behind the expert luck could leave a bot that is just as good. It does not depend on
    /// the bot's own games, or forfeits would widen it and could raise a score.
    fn margin(&self) -> f64 {
        SQRT_2 * self.expert.ci95()
    }

    pub fn skill(&self, own: &Figures) -> Part {
        let mean = own.mean_shots;
        let easy = self.easy.mean_shots();
        let expert = self.expert.mean_shots();
        let earned = if mean <= expert + self.margin() {
            1.0
        } else {
            ((easy - mean) / (easy - expert).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
        };
        let reason = format!(
            "Your mean is {mean:.2} shots. A forfeit, or a game not played, counts as every square.\n\
             The points rise evenly from easy's {easy:.2} to expert's {expert:.2}, on the same layouts.\n\
             Within {:.2} of expert, which luck could explain, they are full.",
            self.margin()
        );
        skill_part(earned, reason)
    }

    /// The reasons that a bot's results give for a person to look at it.
    pub fn flags(&self, own: &Figures) -> Vec<String> {
        let expert = Figures::of(&self.expert);
        let mut flags = Vec::new();
        if own.forfeits > 0 {
            flags.push(format!("it forfeited {} of {} games", own.forfeits, own.games));
        }
        if own.mean_shots + own.ci95.hypot(expert.ci95) < HONEST_SHARE * expert.mean_shots {
            flags.push("too good for honest play".to_string());
        }
        let is_alike = own.mean_shots == expert.mean_shots && own.ci95 == expert.ci95;
        if is_alike && own.ci95 > 0.0 && own.games >= GAMES_TO_TELL_APART {
            flags.push("it plays exactly as our expert does".to_string());
        }
        flags
    }
}
