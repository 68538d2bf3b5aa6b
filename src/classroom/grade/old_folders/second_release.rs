//! Converts the `--out` folders of version 0.2.0, once. They differ from today's in this:
//!
//! | Where | What it had |
//! |---|---|
//! | `mark.txt` | `check WORD NAME` for each verdict, and the marker's part at the end of the details |
//! | `decision.txt` | The `score` as it was written, what it was `out-of`, and the work's `fingerprint` |
//! | `grades.csv` | The only record of each name's ID |
//! | `upload.csv` | The only record of what was uploaded |

use anyhow::Result;

use crate::classroom::grade::amount::Amount;
use crate::classroom::grade::decided_for::{
    DECISION_NOTE, NOTHING_HANDED_IN, UNREADABLE, entry_note,
};
use crate::classroom::grade::decision::EnteredAmount;
use crate::classroom::grade::gradebook::{GRADES, Gradebook, UPLOAD};
use crate::classroom::grade::mark::{Finding, Mark};
use crate::classroom::grade::notes::Notes;
use crate::classroom::grade::people::PersonRecord;
use crate::classroom::grade::settings::FORMAT;
use crate::classroom::grade::student::Student;
use crate::classroom::grade::submission::Submission;
use crate::formats::csv::{self, Row};
use crate::support::{first_word, read_file};

const MOST_MIB: u64 = 64;

pub fn convert_folder(book: &Gradebook, work: &[Submission]) -> Result<()> {
    let mut settings = Notes::load(&book.settings_file());
    if settings.list("seed").is_empty() || !settings.list(FORMAT).is_empty() {
        return Ok(());
    }
    note_people(book, work)?;
    note_uploads(book)?;
    settings.add(FORMAT, 4);
    settings.save(&book.settings_file())
}

/// The header and the rows of one of our spreadsheets, if it can still be read.
fn sheet(book: &Gradebook, name: &str, heading: &str) -> Option<(Row, Vec<Row>)> {
    csv::read(&read_file(&book.folder.join(name), MOST_MIB).ok()?, heading).ok()
}

fn note_people(book: &Gradebook, work: &[Submission]) -> Result<()> {
    let Some((header, rows)) = sheet(book, GRADES, "student") else { return Ok(()) };
    let (Some(student), Some(id)) = (header.column("student"), header.column("id")) else {
        return Ok(());
    };
    for row in rows {
        let (name, id) = (row.cell(student), row.cell(id));
        let plain = name.strip_prefix('\'').unwrap_or(name);
        let was_absent = row.cells.iter().any(|cell| cell == "nothing was handed in");
        let absent = format!("absent_{id}");
        let folders = [format!("{plain}_{id}"), plain.to_string(), absent.clone()];
        let has_notes = |it: &String| !it.contains('/') && book.students_notes().join(it).exists();
        let folder = if was_absent { Some(absent) } else { folders.into_iter().find(has_notes) };
        // Blackboard gives no ID, and a name could be any end of what we now go by.
        let mut keys = work.iter().filter(|it| it.key.ends_with(&format!("_{plain}")));
        let key = match (keys.next(), keys.next()) {
            (Some(only), None) if id.is_empty() => only.key.clone(),
            _ => id.to_string(),
        };
        let Some(folder) = folder.filter(|_| !key.is_empty() && !id.contains('/')) else {
            continue;
        };
        if was_absent {
            let file = book.students_notes().join(&folder).join(DECISION_NOTE);
            let mut notes = Notes::load(&file);
            notes.remove("shown");
            notes.add("shown", NOTHING_HANDED_IN);
            notes.save(&file)?;
        }
        PersonRecord { key, folder, names: vec![name.to_string()], decided_as: None }.save(book)?;
    }
    Ok(())
}

/// If the upload was edited, its scores may be the instructor's own, and those must stay on the site.
fn note_uploads(book: &Gradebook) -> Result<()> {
    let canvas = sheet(book, UPLOAD, "ID")
        .and_then(|(header, rows)| Some((header.column("ID")?, header.cells.len() - 1, rows)));
    let moodle = || sheet(book, UPLOAD, "Identifier").map(|(_, rows)| (0, 1, rows));
    let upload = canvas.or_else(moodle).filter(|_| book.sheets().is_as_we_wrote_it(UPLOAD));
    let Some((id, score, rows)) = upload else { return Ok(()) };
    let mut notes = Notes::default();
    for row in rows.iter().filter(|row| !row.cell(id).is_empty()) {
        notes.add(row.cell(id).trim_start_matches("Participant "), row.cell(score));
    }
    notes.save(&book.uploads_file())
}

/// With the default rubric, the findings give the very score that the mark had.
pub fn convert_mark(book: &Gradebook, submission: &Submission) -> Result<()> {
    let notes = Notes::load(&book.note(submission, "mark.txt"));
    let checks = notes.list("check");
    let Some(mut mark) = Mark::from_notes(&notes).filter(|_| !checks.is_empty()) else {
        return Ok(());
    };
    for line in &checks {
        let (word, check) = first_word(line);
        let finding = match word {
            "skip" => why_skipped(check, &mark.details),
            _ => Finding::from_note(word).unwrap_or(Finding::Skipped),
        };
        mark.checks.push((check.to_string(), finding));
    }
    if let Some((details, for_the_marker)) = mark.details.split_once("\n--- For the marker ---\n") {
        (mark.details, mark.for_the_marker) = (details.to_string(), for_the_marker.to_string());
    }
    mark.parts.clear();
    mark.checks_version.get_or_insert("0.2.0".to_string());
    mark.flags.retain(|flag| !flag.contains("% of our example"));
    book.note_mark(submission, &mark)
}

/// Only the feedback tells a check that was hidden from one that was left out.
fn why_skipped(check: &str, details: &str) -> Finding {
    let start = format!("skip {check} ");
    let why = details.lines().find_map(|line| line.strip_prefix(&start)).unwrap_or_default().trim();
    match why.strip_prefix("mend ").and_then(|rest| rest.strip_suffix(" first")) {
        Some(failure) => Finding::Hidden(failure.to_string()),
        None if why == "the game cannot be followed" => Finding::Open(why.to_string()),
        None => Finding::Skipped,
    }
}

pub fn convert_decision(book: &Gradebook, student: &Student) -> Result<()> {
    let file = book.note(&student.submission, DECISION_NOTE);
    let old = Notes::load(&file);
    let old_score: Option<String> = old.get("score");
    if old_score.is_none() && !old.list("shown").is_empty() {
        return Ok(());
    }
    let registered = book.registered(&student.submission);
    let was_absent = registered.is_none() && !book.note(&student.submission, "mark.txt").exists();
    let no_work = if was_absent { NOTHING_HANDED_IN } else { UNREADABLE };
    let mut notes = Notes::default();
    notes.add_all("shown", registered.or(old_score.is_some().then_some(no_work)));
    if let Some(amount) = old_score.as_deref().and_then(Amount::parse)
        && let Some(decision) = student.decision.as_ref().filter(|it| it.score == Some(amount))
        && let Some(out_of) = old.get("out-of")
    {
        notes.add("row", decision.fingerprint());
        notes.add("decided-for", old.get("fingerprint").unwrap_or(no_work));
        notes.add("entry", entry_note(&EnteredAmount { column: "score", amount, out_of }));
    }
    notes.save(&file)
}
