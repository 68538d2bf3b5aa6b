//! `review.txt`, the marker's one page: each student's open lines, node, and one whole turn.

use super::decisions::DECISIONS;
use super::gradebook::SOURCES;
use super::mark::Finding;
use super::sheets::flags;
use super::student::Student;
use crate::support::{SCREEN_WIDTH, plural, printable, wrap};

/// More open lines than this are settled by a score, and not one by one.
const MOST_NAMED: usize = 8;

pub fn page(class: &[Student], full_marks: f64) -> String {
    let mut students: Vec<&Student> = class.iter().collect();
    students.retain(|student| student.mark.is_some() && !student.submission.is_absent());
    students.sort_by_key(|student| student.score.held.is_none());
    let held = students.iter().filter(|student| student.score.held.is_some()).count();
    let mut text = wrap(&format!(
        "For the marker alone. Held work comes first: {held} of {}. To settle an open line, fill in the \
         column of that name in the student's row of {DECISIONS}, with ok or FAIL for a check. \
         A verdict on 2.linked-list settles both lists, and a score settles everything.",
        plural(students.len(), "submission")
    )) + "\n";
    for student in students {
        text += &section(student, full_marks);
    }
    text
}

fn section(student: &Student, full_marks: f64) -> String {
    let score = &student.score;
    let standing = match (score.proven(), &score.held) {
        (Some(points), None) => format!("{points} of {full_marks}"),
        (Some(points), Some(_)) => format!("held, with {points} of {full_marks} so far"),
        (None, _) => "held".to_string(),
    };
    let late = if student.submission.late { " (late)" } else { "" };
    let mut lines = vec![format!("{}{late}: {standing}", student.name())];
    lines.push(format!("Sources: {}/{SOURCES}", printable(&student.submission.folder)));
    lines.extend(open_lines(student));
    if let Some(mark) = &student.mark {
        let failed = mark.checks.iter().filter(|(_, finding)| *finding == Finding::Failed);
        let failed: Vec<&str> = failed.map(|(check, _)| check.as_str()).collect();
        if !failed.is_empty() {
            lines.push(format!("Failed: {}", failed.join(", ")));
        }
    }
    lines.extend(flags(student).iter().map(|flag| format!("Flag: {flag}")));
    let evidence = student.mark.as_ref().map_or("", |mark| mark.for_the_marker.trim_end());
    let text = format!("\n{}\n{}\n\n{evidence}", "=".repeat(SCREEN_WIDTH), wrap(&lines.join("\n")));
    text.trim_end().to_string() + "\n"
}

/// One line for each cause, with the columns that it has left open.
fn open_lines(student: &Student) -> Vec<String> {
    // What breaks the contract is the cause of every line that follows.
    let breach = student.mark.as_ref().and_then(|mark| mark.held.as_deref());
    let mut causes: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in &student.score.open {
        let cause = breach.filter(|_| line.column != "score").unwrap_or(&line.cause);
        match causes.iter_mut().find(|(other, _)| *other == cause) {
            Some((_, columns)) => columns.push(&line.column),
            None => causes.push((cause, vec![&line.column])),
        }
    }
    let line = |(cause, columns): (&str, Vec<&str>)| match columns[..] {
        [only] if cause.starts_with(only) => format!("Open: {cause}"),
        _ if columns.len() > MOST_NAMED => format!("Open: {cause} ({} lines)", columns.len()),
        _ => format!("Open: {cause} ({})", columns.join(", ")),
    };
    causes.into_iter().map(line).collect()
}
