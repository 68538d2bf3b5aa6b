//! The instructor's spreadsheets: every mark with the reasons to look at it, and the class's checks.

use super::mark::Figures;
use super::student::Student;
use crate::classroom::checks::CHECKS;
use crate::formats::csv::cell;

/// The byte-order mark in front makes spreadsheets read the file as UTF-8.
const HEADER: &str =
    "\u{feff}student,score,max_score,rank,mean_shots,ci95,games,forfeits,note,id,late,ran,review\n";

pub fn grades(class: &[Student], max_score: f64) -> String {
    let merits: Vec<_> = class.iter().filter_map(|student| merit(student, max_score)).collect();
    let mut text = HEADER.to_string();
    for student in class {
        let mark = student.mark.as_ref();
        let points = match merit(student, max_score) {
            Some(own) => {
                let rank = 1 + merits.iter().filter(|&&other| other > own).count();
                format!("{},{max_score},{rank}", own.0)
            }
            None => format!(",{max_score},"),
        };
        let figures = match mark.and_then(|mark| mark.figures.as_ref()) {
            Some(Figures { mean_shots, ci95, games, forfeits }) => {
                format!("{mean_shots:.2},{ci95:.2},{games},{forfeits}")
            }
            None => ",,,".to_string(),
        };
        let submission = &student.submission;
        let late = if submission.late { "yes" } else { "" };
        let ran = mark.and_then(|mark| mark.ran.as_deref()).unwrap_or_default();
        let review = review(student, class, max_score);
        let words = [&note(student), &submission.id, late, ran, &review].map(cell).join(",");
        text += &format!("{},{points},{figures},{words}\n", cell(&submission.student));
    }
    text
}

/// How many students' games passed and failed each check, with the most failed first.
pub fn checks(class: &[Student]) -> String {
    let marks = class.iter().flat_map(|student| &student.mark);
    let verdicts: Vec<&String> = marks.flat_map(|mark| &mark.checks).collect();
    let mut rows = Vec::new();
    for check in &CHECKS {
        let count =
            |word| verdicts.iter().filter(|it| ***it == format!("{word} {}", check.name)).count();
        rows.push((check, ["FAIL", "skip", "ok"].map(count)));
    }
    rows.sort_by_key(|(_, [failed, ..])| std::cmp::Reverse(*failed));
    let mut text = "check,failed,skipped,passed,meaning\n".to_string();
    for (check, [failed, skipped, passed]) in rows {
        text += &format!("{},{failed},{skipped},{passed},{}\n", check.name, cell(check.claim));
    }
    text
}

/// What the rank goes by: the score, and then the fewest shots.
fn merit(student: &Student, max_score: f64) -> Option<(f64, f64)> {
    let figures = student.mark.as_ref().and_then(|mark| mark.figures.as_ref());
    let shots = figures.map_or(f64::INFINITY, |figures| figures.mean_shots);
    Some((student.score(max_score)?, -shots))
}

fn note(student: &Student) -> String {
    let mut notes: Vec<String> = Vec::new();
    if let Some(decision) = &student.decision {
        notes.push(format!("decided: {}", decision.note).trim_end_matches([':', ' ']).to_string());
    }
    match &student.mark {
        Some(mark) => notes.extend(mark.note.clone()),
        None => notes.push("not graded yet".to_string()),
    }
    notes.join("; ")
}

/// Every reason for a person to look at one student's work.
pub fn review(student: &Student, class: &[Student], max_score: f64) -> String {
    let mut reasons: Vec<String> = Vec::new();
    reasons.extend(student.why_held(max_score).map(str::to_string));
    reasons.extend(student.mark.iter().flat_map(|mark| mark.flags.clone()));
    reasons.extend(student.flags.clone());
    let twins = twins(student, class);
    match twins.len() {
        0 => {}
        1..=3 => reasons.push(format!("identical to {}", twins.join(" and "))),
        count => reasons.push(format!("identical to {} and {} others", twins[0], count - 1)),
    }
    reasons.join("; ")
}

/// The folders of the others who handed in the same code.
fn twins<'a>(student: &Student, class: &'a [Student]) -> Vec<&'a str> {
    let code_hash = |student: &Student| student.mark.as_ref().and_then(|mark| mark.code_hash);
    let Some(own) = code_hash(student) else { return Vec::new() };
    let same = class.iter().filter(|other| code_hash(other) == Some(own));
    let folders = same.map(|other| other.submission.folder.as_str());
    folders.filter(|&folder| folder != student.submission.folder).collect()
}
