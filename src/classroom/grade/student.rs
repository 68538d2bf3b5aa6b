//! One row of the grades: a student's work, our mark for it, and the instructor's decision.

use super::decision::Decision;
use super::mark::Mark;
use super::rubric::Rubric;
use super::score::Score;
use super::submission::Submission;
use crate::formats::csv::decimal;
use crate::support::printable;

const STALE: &str = "the work has changed since it was marked";

#[derive(Default)]
pub struct Student {
    pub submission: Submission,
    /// `None` until the work has been graded.
    pub mark: Option<Mark>,
    /// What the mark and the decision come to.
    pub score: Score,
    pub decision: Option<Decision>,
    /// True if the decision was made for other work than this.
    pub is_decision_stale: bool,
    /// What their row in `decisions.csv` calls them.
    pub decided_as: Option<String>,
    /// What they have been called in earlier runs, and on the course site.
    pub other_names: Vec<String>,
    /// What their earlier work came to, such as `97 of 100`.
    pub earlier_scores: Vec<String>,
    /// The people on the course site who get this score. A team's work has several.
    pub owners: Vec<Owner>,
    /// Reasons for a person to look that come from outside the work, such as the site's sheet.
    pub flags: Vec<String>,
}

/// One person's row in the course site's sheet.
#[derive(Clone)]
pub struct Owner {
    pub id: String,
    pub name: String,
    /// The start of their line in an upload, up to the score.
    pub upload_cells: String,
    /// The mark that they have on the site, unless it is from an upload of ours.
    pub other_mark: Option<String>,
}

impl Owner {
    /// Their mark on the site, if it is somebody else's and is not this score anyway.
    pub fn mark_that_differs(&self, score: Option<f64>) -> Option<&str> {
        self.other_mark.as_deref().filter(|mark| score.is_none() || decimal(mark) != score)
    }
}

/// What it takes to grade one student, apart from the class that the other jobs are changing.
pub struct Job {
    pub submission: Submission,
    pub decided_run: Option<String>,
}

impl Student {
    pub fn new(submission: Submission) -> Student {
        Student { submission, ..Student::default() }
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

    /// True if the decision gives marks to other work than this, which holds the student.
    pub fn decision_judges_other_work(&self) -> bool {
        self.is_decision_stale && self.decision.as_ref().is_some_and(Decision::judges_the_work)
    }

    /// The decision, unless it judges other work than this.
    pub fn standing_decision(&self) -> Option<&Decision> {
        self.decision.as_ref().filter(|_| !self.decision_judges_other_work())
    }

    pub fn has_decided_score(&self) -> bool {
        self.standing_decision().is_some_and(|decision| decision.score.is_some())
    }

    /// The people who get this work's score in an upload, each with that score. Only a score that
    /// the instructor has decided may replace somebody else's mark.
    pub fn uploads(&self) -> Vec<(&Owner, f64)> {
        let Some(score) = self.score.total() else { return Vec::new() };
        let may_get_it = |owner: &&Owner| owner.other_mark.is_none() || self.has_decided_score();
        self.owners.iter().filter(may_get_it).map(|owner| (owner, score)).collect()
    }

    pub fn set_mark(&mut self, mark: Mark, rubric: &Rubric) {
        self.score = self.score_for(&mark, rubric);
        self.mark = Some(mark);
    }

    pub fn score_for(&self, mark: &Mark, rubric: &Rubric) -> Score {
        let no_decision = Decision::default();
        let mut score = Score::of(mark, self.standing_decision().unwrap_or(&no_decision), rubric);
        if self.decision_judges_other_work() {
            let cause = match &score.held {
                Some(cause) => format!("{STALE}; {cause}"),
                None => STALE.to_string(),
            };
            score.open.retain(|line| line.column != "score");
            score.hold(&cause);
        }
        score
    }

    /// The mark on one line, for the instructor to watch.
    pub fn summary(&self) -> String {
        let mut words: Vec<String> = Vec::new();
        words.extend(self.score.total().map(|score| score.to_string()));
        words.extend(self.score.held.iter().map(|cause| format!("held, {cause}")));
        words.extend(self.mark.iter().flat_map(|mark| mark.flags.clone()));
        format!("{}: {}", self.name(), words.join(", "))
    }
}
