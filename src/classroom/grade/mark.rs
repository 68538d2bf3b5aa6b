//! What we found out about one student's work. It does not depend on the rubric or on any decision,
//! so those can change without the work being played again.

use super::notes::Notes;
use crate::classroom::student::Problem;
use crate::support::{first_word, wrap};

/// All its texts are safe to print.
#[derive(Default)]
pub struct Mark {
    /// Why the work could not be run, or not followed. Such work is tried again in every run.
    pub held: Option<String>,
    /// The parts of a bot's score.
    pub parts: Vec<Part>,
    /// A bot's results, if it finished a game.
    pub figures: Option<Figures>,
    /// What each check found in a game, by the check's name.
    pub checks: Vec<(String, Finding)>,
    /// The release whose checks those were.
    pub checks_version: Option<String>,
    /// Reasons for a person to look, which change no score.
    pub flags: Vec<String>,
    /// The first thing that went wrong.
    pub note: Option<String>,
    /// The file that was started.
    pub ran: Option<String>,
    /// The file that the instructor had told us to start, if they had.
    pub decided_run: Option<String>,
    /// Whether it was made in the sandbox. The first releases did not note that.
    pub confined: Option<bool>,
    /// The feedback that follows the points.
    pub details: String,
    /// What a person needs to judge a game's open lines. The student never sees it.
    pub for_the_marker: String,
    pub seconds: u64,
}

/// A check's verdict, without its evidence.
#[derive(Clone, PartialEq)]
pub enum Finding {
    Passed,
    Failed,
    /// It could not be made, because of the failure with this name.
    Hidden(String),
    /// Only a person can tell, for this reason.
    Open(String),
    /// It does not apply to this program.
    Skipped,
}

impl Finding {
    /// The word that `battleship test` prints for it.
    pub fn word(&self) -> &'static str {
        match self {
            Finding::Passed => "ok",
            Finding::Failed => "FAIL",
            Finding::Hidden(_) | Finding::Open(_) | Finding::Skipped => "skip",
        }
    }

    fn to_note(&self) -> String {
        match self {
            Finding::Hidden(failure) => format!("hidden {failure}"),
            Finding::Open(reason) => format!("open {reason}"),
            other => other.word().to_string(),
        }
    }

    pub fn from_note(note: &str) -> Option<Finding> {
        Some(match first_word(note) {
            ("ok", "") => Finding::Passed,
            ("FAIL", "") => Finding::Failed,
            ("skip", "") => Finding::Skipped,
            ("hidden", failure) => Finding::Hidden(failure.to_string()),
            ("open", reason) => Finding::Open(reason.to_string()),
            _ => return None,
        })
    }
}

/// What a bot's games came to.
pub struct Figures {
    pub mean_shots: f64,
    pub ci95: f64,
    pub games: u64,
    pub forfeits: u64,
}

/// One share of the score.
#[derive(Clone)]
pub struct Part {
    pub title: String,
    /// Its share of full marks, from 0 to 1.
    pub weight: f64,
    /// The share of that which was earned, from 0 to 1.
    pub earned: f64,
    pub reason: String,
}

impl Mark {
    pub fn held(cause: &str) -> Mark {
        Mark { held: Some(cause.to_string()), ..Mark::default() }
    }

    pub fn for_problem(problem: Problem) -> Mark {
        let details = problem.details + &wrap(&problem.advice);
        Mark { ran: problem.ran, details, ..Mark::held(&problem.cause) }
    }

    pub fn finding(&self, check: &str) -> Option<&Finding> {
        self.checks.iter().find(|(name, _)| name == check).map(|(_, finding)| finding)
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
        for (check, finding) in &self.checks {
            notes.add("finding", format!("{check} {}", finding.to_note()));
        }
        notes.add_all("checks-version", &self.checks_version);
        notes.add_all("flag", &self.flags);
        notes.add_all("note", &self.note);
        notes.add_all("ran", &self.ran);
        notes.add_all("decided-run", &self.decided_run);
        notes.add_all("confined", self.confined);
        notes.add("details", &self.details);
        notes.add("for-the-marker", &self.for_the_marker);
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
        let mut checks = Vec::new();
        for line in notes.list("finding") {
            let (check, finding) = first_word(&line);
            checks.push((check.to_string(), Finding::from_note(finding)?));
        }
        Some(Mark {
            held: notes.get("held"),
            parts,
            figures,
            checks,
            checks_version: notes.get("checks-version"),
            flags: notes.list("flag"),
            note: notes.get("note"),
            ran: notes.get("ran"),
            decided_run: notes.get("decided-run"),
            confined: notes.get("confined"),
            details: notes.get("details")?,
            for_the_marker: notes.get("for-the-marker").unwrap_or_default(),
            seconds: notes.get("seconds")?,
        })
    }
}
