//! Finds what earlier runs know of a student: a mark that still stands, the scores of earlier work,
//! and whether their decision was made for the work that is here now.

use anyhow::Result;

use super::decided_for::{self, NOTHING_HANDED_IN, UNREADABLE};
use super::decision::Decision;
use super::grader::Grader;
use super::mark::Mark;
use super::score::Score;
use super::sources::keep_sources;
use super::student::Student;

/// Gives a student the mark that they already have, if it still stands. Returns their work's seed.
pub fn recall(grader: &Grader, student: &mut Student) -> Result<Option<u64>> {
    let Grader { grading, rubric, book, .. } = grader;
    let work = student.submission.read().ok();
    let fingerprint = match &work {
        _ if student.submission.is_absent() => NOTHING_HANDED_IN,
        Some(work) => work.fingerprint(),
        None => UNREADABLE,
    };
    let decided_for = decided_for::update(book, student, fingerprint, rubric)?;
    student.is_decision_stale = decided_for.is_some_and(|work| work != fingerprint);
    student.earlier_scores = book.earlier_scores(&student.submission);
    let replaced = book.registered(&student.submission).filter(|&work| work != fingerprint);
    let earlier_score = replaced.and_then(|it| score_of(grader, student, decided_for == Some(it)));
    student.earlier_scores.extend(earlier_score.clone());

    // The download may only be a part of the class, so an absent student's notes are left alone.
    if student.submission.is_absent() {
        student.set_mark(Mark::held("nothing was handed in"), rubric);
        return Ok(None);
    }
    if earlier_score.is_some() {
        book.note_earlier_scores(student)?;
    }
    let seed = book.register(&student.submission, fingerprint, grading.seed)?;
    recall_the_mark(grader, student)?;
    let Some(work) = work else { return Ok(None) };
    keep_sources(grader, student, work);
    Ok(Some(seed))
}

/// What the work that is registered came to, in words.
fn score_of(grader: &Grader, student: &Student, is_decided: bool) -> Option<String> {
    let mark = grader.book.recall(&student.submission)?;
    let no_decision = Decision::default();
    let decision = student.decision.as_ref().filter(|_| is_decided).unwrap_or(&no_decision);
    let score = Score::of(&mark, decision, grader.rubric);
    let so_far = if score.held.is_some() { " so far" } else { "" };
    Some(format!("{} of {}{so_far}", score.proven()?, grader.rubric.full_marks))
}

fn recall_the_mark(grader: &Grader, student: &mut Student) -> Result<()> {
    let Grader { rubric, book, machine, .. } = grader;
    let Some(mark) = book.recall(&student.submission) else {
        return book.forget_mark(&student.submission);
    };
    let needs_the_sandbox = machine.is_sandboxed() && mark.confined == Some(false);
    if needs_the_sandbox || mark.decided_run.as_deref() != student.decided_run() {
        return book.withdraw(&student.submission);
    }
    if machine.is_sandboxed() && mark.confined.is_none() {
        student.flags.push("it was marked by version 0.1.0, perhaps with no sandbox".to_string());
    }
    // Work that could not be run is tried again, because what it lacked may have been installed since.
    if mark.held.is_none() || student.has_decided_score() {
        student.set_mark(mark, rubric);
    }
    Ok(())
}
