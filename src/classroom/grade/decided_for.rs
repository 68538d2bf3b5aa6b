//! Remembers which work each decision was made for, and on what scale, so that it is never applied to
//! another. A new or changed row is about the work as the last run showed it, since that is what the
//! instructor had before them.

use anyhow::{Result, ensure};

use super::decision::EnteredAmount;
use super::decisions::DECISIONS;
use super::gradebook::Gradebook;
use super::notes::Notes;
use super::rubric::Rubric;
use super::student::Student;

pub const DECISION_NOTE: &str = "decision.txt";
/// These stand for the fingerprint of work that has none.
pub const NOTHING_HANDED_IN: u64 = 0;
pub const UNREADABLE: u64 = 1;

/// Refuses a number of points that was given on another scale, as we cannot know what is meant now.
pub fn check_scales(book: &Gradebook, student: &Student, rubric: &Rubric) -> Result<()> {
    let Some(decision) = &student.decision else { return Ok(()) };
    let earlier = Notes::load(&book.note(&student.submission, DECISION_NOTE)).list("entry");
    for entry in decision.entries(rubric).iter().filter(|it| it.amount.depends_on_the_scale()) {
        let start = without_scale(entry);
        let Some(was) = earlier.iter().find_map(|line| line.strip_prefix(&start)) else { continue };
        let EnteredAmount { column, amount, out_of } = entry;
        ensure!(
            was == out_of.to_string(),
            "{DECISIONS}:{}: the {column} {amount} was given out of {was}, but would now be out of \
             {out_of}. Write it for the new scale, or as a share such as 75%",
            decision.line
        );
    }
    Ok(())
}

/// Notes that this run shows the `work` with this fingerprint. Returns that of the work for which the
/// student's decision was made, if they have one.
pub fn update(
    book: &Gradebook,
    student: &Student,
    work: u64,
    rubric: &Rubric,
) -> Result<Option<u64>> {
    let file = book.note(&student.submission, DECISION_NOTE);
    let earlier = Notes::load(&file);
    let mut notes = Notes::default();
    notes.add("shown", work);
    let mut decided_for = None;
    if let Some(decision) = &student.decision {
        let is_same_row = earlier.get("row") == Some(decision.fingerprint());
        let key = if is_same_row { "decided-for" } else { "shown" };
        decided_for = earlier.get(key).or(Some(work));
        notes.add("row", decision.fingerprint());
        notes.add_all("decided-for", decided_for);
        notes.add_all("entry", decision.entries(rubric).iter().map(entry_note));
    }
    notes.save(&file)?;
    Ok(decided_for)
}

pub fn entry_note(entry: &EnteredAmount) -> String {
    format!("{}{}", without_scale(entry), entry.out_of)
}

fn without_scale(entry: &EnteredAmount) -> String {
    format!("{}: {} of ", entry.column.to_lowercase(), entry.amount)
}
