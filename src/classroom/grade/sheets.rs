//! The instructor's spreadsheets: every mark with the reasons to look at it, and the class's checks.

use super::mark::Figures;
use super::student::Student;
use crate::classroom::checks::CHECKS;
use crate::formats::csv::cell;

/// The byte-order mark in front makes spreadsheets read the file as UTF-8.
const HEADER: &str = "\u{feff}student,score,max_score,rank,mean_shots,ci95,games,forfeits,note,id,\
    late,ran,review,proven,open\n";

pub fn grades(class: &[Student], max_score: f64) -> String {
    let merits: Vec<_> = class.iter().filter_map(merit).collect();
    let mut text = HEADER.to_string();
    for student in class {
        let mark = student.mark.as_ref();
        let points = match merit(student) {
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
        let review = reasons_to_look(student).join("; ");
        let proven = student.score.proven().map(|it| it.to_string()).unwrap_or_default();
        let open: Vec<&str> = student.score.open.iter().map(|line| line.column.as_str()).collect();
        let words = [&note(student), &submission.id, late, ran, &review, &proven, &open.join("; ")];
        let words = words.map(cell).join(",");
        text += &format!("{},{points},{figures},{words}\n", cell(&submission.student));
    }
    text
}

/// How many students' games passed and failed each check, with the most failed first.
pub fn checks(class: &[Student]) -> String {
    let mut rows = Vec::new();
    for check in &CHECKS {
        let marks = class.iter().flat_map(|student| &student.mark);
        let words: Vec<&str> =
            marks.filter_map(|it| Some(it.finding(check.name)?.word())).collect();
        let count = |word| words.iter().filter(|&&it| it == word).count();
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
fn merit(student: &Student) -> Option<(f64, f64)> {
    let figures = student.mark.as_ref().and_then(|mark| mark.figures.as_ref());
    let shots = figures.map_or(f64::INFINITY, |figures| figures.mean_shots);
    Some((student.score.total()?, -shots))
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

/// Why the work is held, if it is, and then its flags.
pub fn reasons_to_look(student: &Student) -> Vec<String> {
    student.score.held.iter().cloned().chain(flags(student)).collect()
}

/// The reasons for a person to look that change no score.
pub fn flags(student: &Student) -> Vec<String> {
    let mut flags: Vec<String> = student.mark.iter().flat_map(|it| it.flags.clone()).collect();
    flags.extend(student.flags.clone());
    if !student.earlier_scores.is_empty() {
        flags.push(format!("earlier work had {}", student.earlier_scores.join(", then ")));
    }
    if let Some(decision) = &student.decision {
        let was_for_the_student = decision.adjust.is_some() || !decision.comment.is_empty();
        if student.decision_judges_other_work() {
            flags.push("change its row in decisions.csv, or remove it".to_string());
        } else if student.is_decision_stale && was_for_the_student {
            flags.push("its adjustment or comment was written for other work".to_string());
        }
        if decision.score.is_some() && decision.verdicts.len() + decision.by_hand.len() > 0 {
            flags.push("its decided score replaces the other marks in its row".to_string());
        }
    }
    for owner in &student.owners {
        let Some(mark) = owner.mark_that_differs(student.score.total()) else { continue };
        let whose =
            if student.owners.len() > 1 { format!(" for {}", owner.name) } else { String::new() };
        let fate = if student.has_decided_score() { "is replaced" } else { "stays" };
        flags.push(format!("the site's mark of {mark}{whose} {fate}"));
    }
    flags
}
