//! One row of the grades: a student's work, our mark for it, and the instructor's decision.

use super::mark::Mark;
use super::submission::Submission;
use crate::support::printable;

pub struct Student {
    pub submission: Submission,
    /// `None` until the work has been graded.
    pub mark: Option<Mark>,
    pub decision: Option<Decision>,
    /// The rows of the site's sheet that get this score. A team's work has several.
    pub people: Vec<usize>,
    /// Reasons for a person to look that come from outside the work, such as the site's sheet.
    pub flags: Vec<String>,
}

/// One row of `decisions.csv`.
pub struct Decision {
    /// The line of the file that it is on.
    pub line: usize,
    pub score: Option<f64>,
    /// The score as it was written, such as `15` or `75%`.
    pub score_text: String,
    /// The file of the work to start from.
    pub run: Option<String>,
    pub note: String,
}

/// What it takes to grade one student, apart from the class that the other jobs are changing.
pub struct Job {
    pub submission: Submission,
    pub decided_run: Option<String>,
}

impl Student {
    pub fn new(submission: Submission) -> Student {
        Student { submission, mark: None, decision: None, people: Vec::new(), flags: Vec::new() }
    }

    pub fn job(&self) -> Job {
        let decided_run = self.decided_run().map(str::to_string);
        Job { submission: self.submission.clone(), decided_run }
    }

    pub fn name(&self) -> String {
        printable(&self.submission.student)
    }

    pub fn decided_run(&self) -> Option<&str> {
        self.decision.as_ref()?.run.as_deref()
    }

    pub fn decided_score(&self) -> Option<f64> {
        self.decision.as_ref()?.score
    }

    /// The score that counts, if there is one.
    pub fn score(&self, max_score: f64) -> Option<f64> {
        self.decided_score().or(self.mark.as_ref().and_then(|mark| mark.score(max_score).ok()))
    }

    /// Why there is no score, unless that is only because the work has not been graded yet.
    pub fn why_held(&self, max_score: f64) -> Option<&str> {
        if self.decided_score().is_some() {
            return None;
        }
        self.mark.as_ref()?.score(max_score).err()
    }

    /// The mark on one line, for the instructor to watch.
    pub fn summary(&self, max_score: f64) -> String {
        let mut words: Vec<String> = Vec::new();
        words.extend(self.score(max_score).map(|score| score.to_string()));
        words.extend(self.why_held(max_score).map(|cause| format!("held, {cause}")));
        words.extend(self.mark.iter().flat_map(|mark| mark.flags.clone()));
        format!("{}: {}", self.name(), words.join(", "))
    }
}
