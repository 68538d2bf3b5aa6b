//! The one rule for a score: it is the sum of lines that the student can read, and each line was
//! proved by a check or entered by a person. Work with an open line is held, and shows its points so
//! far.

use super::amount::{Amount, hundredths};
use super::decision::Decision;
use super::game_lines::{OpenLine, game_parts};
use super::mark::{Finding, Mark, Part};
use super::rubric::Rubric;

#[derive(Default)]
pub struct Score {
    pub lines: Vec<ScoreLine>,
    pub open: Vec<OpenLine>,
    /// Why the sum of the lines is not the score yet.
    pub held: Option<String>,
}

pub struct ScoreLine {
    pub title: String,
    pub earned: f64,
    /// The points on offer. An adjustment has none.
    pub most: Option<f64>,
    pub reason: String,
}

impl Score {
    pub fn of(mark: &Mark, decision: &Decision, rubric: &Rubric) -> Score {
        let mut score = match decision.score {
            Some(decided) => Score::decided(decided, rubric.full_marks),
            None => Score::from_the_mark(mark, decision, rubric),
        };
        if let Some(adjust) = decision.adjust.filter(|_| !score.lines.is_empty()) {
            score.add_adjustment(adjust, rubric.full_marks);
        }
        score
    }

    fn decided(score: Amount, full_marks: f64) -> Score {
        let line = ScoreLine {
            title: "Set by your instructor".to_string(),
            earned: hundredths(score.out_of(full_marks)),
            most: Some(full_marks),
            reason: "What the automatic checks found is below.".to_string(),
        };
        Score { lines: vec![line], ..Score::default() }
    }

    fn from_the_mark(mark: &Mark, decision: &Decision, rubric: &Rubric) -> Score {
        // A bot has no checks, and a game that could not be followed at all has nothing to add up.
        let is_checked = mark.checks.iter().any(|(_, it)| !matches!(it, Finding::Open(_)));
        let (parts, open) = if is_checked {
            game_parts(mark, decision, rubric)
        } else {
            (mark.parts.clone(), Vec::new())
        };
        let mut score = Score { lines: lines_of(&parts, rubric.full_marks), open, held: None };
        match score.proven() {
            None => score.hold(mark.held.as_deref().unwrap_or("the rubric has nothing for it")),
            Some(_) if !score.open.is_empty() => {
                score.held = mark.held.clone().or(Some(causes(&score.open)));
            }
            // A zero is always for a person to give.
            Some(0.0) if !decision.judges_the_work() => score.hold("it earns no points"),
            Some(_) => {}
        }
        score
    }

    /// Holds work that only a whole score can settle.
    pub fn hold(&mut self, cause: &str) {
        self.open.insert(0, OpenLine { column: "score".to_string(), cause: cause.to_string() });
        self.held = Some(cause.to_string());
    }

    fn add_adjustment(&mut self, adjust: Amount, full_marks: f64) {
        let before = self.proven().unwrap_or(0.0);
        let wanted = hundredths(adjust.out_of(full_marks));
        let earned = hundredths((before + wanted).clamp(0.0, full_marks) - before);
        let mut reason = match adjust {
            Amount::Points(_) => format!("Your instructor gave {wanted:+}."),
            Amount::Percent(percent) => format!("Your instructor gave {percent:+}% of full marks."),
        };
        if earned != wanted {
            reason += &format!(" A score stays within 0 and {full_marks}.");
        }
        self.lines.push(ScoreLine { title: "Adjustment".to_string(), earned, most: None, reason });
    }

    /// The points so far, if there are any lines.
    pub fn proven(&self) -> Option<f64> {
        let sum = hundredths(self.lines.iter().map(|line| line.earned).sum());
        if self.lines.is_empty() { None } else { Some(sum) }
    }

    /// The score that counts, if the work is not held.
    pub fn total(&self) -> Option<f64> {
        self.proven().filter(|_| self.held.is_none())
    }
}

/// Shares out full marks among the parts. The last takes up what rounding has left over.
fn lines_of(parts: &[Part], full_marks: f64) -> Vec<ScoreLine> {
    let mut left = full_marks;
    let mut lines = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let is_last = index + 1 == parts.len();
        let most = hundredths(if is_last { left } else { left.min(part.weight * full_marks) });
        left -= most;
        lines.push(ScoreLine {
            title: part.title.clone(),
            earned: hundredths(part.earned * most),
            most: Some(most),
            reason: part.reason.clone(),
        });
    }
    lines
}

/// Each cause once, although one failure may have left many lines open.
fn causes(open: &[OpenLine]) -> String {
    let mut causes: Vec<&str> = Vec::new();
    for line in open {
        if !causes.contains(&line.cause.as_str()) {
            causes.push(&line.cause);
        }
    }
    causes.join("; ")
}
