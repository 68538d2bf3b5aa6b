//! What we found out about one student's work. It does not depend on what full marks are, and the
//! feedback is written from it alone.

use super::notes::Notes;
use crate::classroom::student::Problem;
use crate::support::wrap;

/// All its texts are safe to print.
#[derive(Default)]
pub struct Mark {
    /// Why we give no score, and leave that to a person.
    pub held: Option<String>,
    pub parts: Vec<Part>,
    /// A bot's results, if it finished a game.
    pub figures: Option<Figures>,
    /// A game's verdict on each check, such as `ok 1.one-ship`.
    pub checks: Vec<String>,
    /// The release whose checks gave those verdicts. Version 0.2.0 did not note it.
    pub checks_version: Option<String>,
    /// Reasons for a person to look, which change no score.
    pub flags: Vec<String>,
    /// The first thing that went wrong.
    pub note: Option<String>,
    /// The file that was started.
    pub ran: Option<String>,
    /// The file that the instructor had told us to start, if they had.
    pub decided_run: Option<String>,
    /// This is equal for two students' identical work.
    pub code_hash: Option<u64>,
    /// Whether it was made in the sandbox. The first releases did not note that.
    pub confined: Option<bool>,
    /// The feedback that follows the points.
    pub details: String,
    pub seconds: u64,
}

/// What a bot's games came to.
pub struct Figures {
    pub mean_shots: f64,
    pub ci95: f64,
    pub games: u64,
    pub forfeits: u64,
}

/// One share of the score.
pub struct Part {
    pub title: String,
    /// Its share of full marks, from 0 to 1.
    pub weight: f64,
    /// The share of that which was earned, from 0 to 1.
    pub earned: f64,
    pub reason: String,
}

/// The points earned and the points on offer.
pub struct Points {
    pub earned: f64,
    pub most: f64,
}

impl Mark {
    pub fn held(cause: &str) -> Mark {
        Mark { held: Some(cause.to_string()), ..Mark::default() }
    }

    pub fn for_problem(problem: Problem) -> Mark {
        let details = problem.details + &wrap(&problem.advice);
        Mark { ran: problem.ran, details, ..Mark::held(&problem.cause) }
    }

    /// The points for each part. The last part takes up what rounding has left over.
    pub fn points(&self, max_score: f64) -> Vec<Points> {
        let mut left = max_score;
        let mut points = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let is_last = index + 1 == self.parts.len();
            let most = hundredths(if is_last { left } else { part.weight * max_score });
            left -= most;
            points.push(Points { earned: hundredths(part.earned * most), most });
        }
        points
    }

    /// The score, or why we give none. A zero is always for a person to give.
    pub fn score(&self, max_score: f64) -> Result<f64, &str> {
        if let Some(cause) = &self.held {
            return Err(cause);
        }
        let score = hundredths(self.points(max_score).iter().map(|points| points.earned).sum());
        if score > 0.0 { Ok(score) } else { Err("it earns no points") }
    }

    pub fn to_notes(&self) -> Notes {
        let mut notes = Notes::default();
        notes.add_all("held", &self.held);
        for (number, part) in (1..).zip(&self.parts) {
            notes.add(&format!("part-{number}-title"), &part.title);
            notes.add(&format!("part-{number}-weight"), part.weight);
            notes.add(&format!("part-{number}-earned"), part.earned);
            notes.add(&format!("part-{number}-reason"), &part.reason);
        }
        if let Some(figures) = &self.figures {
            notes.add("mean-shots", figures.mean_shots);
            notes.add("ci95", figures.ci95);
            notes.add("games", figures.games);
            notes.add("forfeits", figures.forfeits);
        }
        notes.add_all("check", &self.checks);
        notes.add_all("checks-version", &self.checks_version);
        notes.add_all("flag", &self.flags);
        notes.add_all("note", &self.note);
        notes.add_all("ran", &self.ran);
        notes.add_all("decided-run", &self.decided_run);
        notes.add_all("code-hash", self.code_hash);
        notes.add_all("confined", self.confined);
        notes.add("details", &self.details);
        notes.add("seconds", self.seconds);
        notes
    }

    /// `None` if the notes are missing or damaged.
    pub fn from_notes(notes: &Notes) -> Option<Mark> {
        let mut parts = Vec::new();
        for number in 1.. {
            let Some(title) = notes.get(&format!("part-{number}-title")) else { break };
            parts.push(Part {
                title,
                weight: notes.get(&format!("part-{number}-weight"))?,
                earned: notes.get(&format!("part-{number}-earned"))?,
                reason: notes.get(&format!("part-{number}-reason"))?,
            });
        }
        let figures = match notes.get("mean-shots") {
            Some(mean_shots) => Some(Figures {
                mean_shots,
                ci95: notes.get("ci95")?,
                games: notes.get("games")?,
                forfeits: notes.get("forfeits")?,
            }),
            None => None,
        };
        Some(Mark {
            held: notes.get("held"),
            parts,
            figures,
            checks: notes.list("check"),
            checks_version: notes.get("checks-version"),
            flags: notes.list("flag"),
            note: notes.get("note"),
            ran: notes.get("ran"),
            decided_run: notes.get("decided-run"),
            code_hash: notes.get("code-hash"),
            confined: notes.get("confined"),
            details: notes.get("details")?,
            seconds: notes.get("seconds")?,
        })
    }
}

pub fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
