//! `decisions.csv`, in which the instructor settles what we could not. We only ever read it.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::mark::hundredths;
use super::student::{Decision, Student};
use crate::formats::csv::{self, Row, decimal, defused};
use crate::support::{printable, quoted, read_file, shown, whole_number};

pub const DECISIONS: &str = "decisions.csv";
const COLUMNS: [&str; 4] = ["student", "score", "run", "note"];

/// Gives each student their decision. If the file is not there, it is made, with only its header.
pub fn read(file: &Path, class: &mut [Student], max_score: f64) -> Result<()> {
    match File::create_new(file) {
        // The byte-order mark in front makes a spreadsheet keep the file as UTF-8.
        Ok(mut new) => writeln!(new, "\u{feff}{}", COLUMNS.join(","))?,
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        Err(error) => bail!("{}: cannot be written: {error}", shown(file)),
    }
    let (header, rows) = csv::read(&read_file(file, 1)?, COLUMNS[0]).context(shown(file))?;
    let [Some(student), Some(score), Some(run), Some(note)] = COLUMNS.map(|it| header.column(it))
    else {
        bail!("{}: its header must have the columns {}", shown(file), COLUMNS.join(","));
    };
    for row in rows {
        let place = format!("{}:{}", shown(file), row.line);
        let decision = decision_in(&row, [score, run, note], max_score).context(place.clone())?;
        let student = find(row.cell(student), class).context(place.clone())?;
        if let Some(Decision { line, .. }) = student.decision {
            bail!("{place}: {} is already decided on line {line}", student.name());
        }
        student.decision = Some(decision);
    }
    Ok(())
}

fn decision_in(row: &Row, columns: [usize; 3], max_score: f64) -> Result<Decision> {
    let [score_text, run, note] = columns.map(|column| row.cell(column));
    // This is how `17,5` looks when commas also separate the cells.
    ensure!(whole_number(run).is_none(), "run must name a file, not {run}: write a score as 17.5");
    let score = if score_text.is_empty() { None } else { Some(points(score_text, max_score)?) };
    let run = run.trim_start_matches("./");
    Ok(Decision {
        line: row.line,
        score,
        score_text: score_text.to_string(),
        run: if run.is_empty() { None } else { Some(run.to_string()) },
        note: printable(note),
    })
}

fn points(text: &str, max_score: f64) -> Result<f64> {
    let points = match text.strip_suffix('%') {
        Some(percent) => decimal(percent.trim_end()).map(|percent| percent / 100.0 * max_score),
        None => decimal(text),
    };
    points.filter(|&points| points <= max_score).map(hundredths).with_context(|| {
        format!("the score must be 0 to {max_score}, or a share such as 75%, not {}", quoted(text))
    })
}

/// The student who has this name in `grades.csv`. Namesakes go by the names of their folders.
fn find<'a>(name: &str, class: &'a mut [Student]) -> Result<&'a mut Student> {
    let is_called = |own: &str| own.trim() == name || defused(own).trim() == name;
    let mut found: Vec<&mut Student> = class
        .iter_mut()
        .filter(|it| is_called(&it.submission.student) || is_called(&it.submission.folder))
        .collect();
    match found.len() {
        0 => bail!("there is no student {} in grades.csv", quoted(name)),
        1 => Ok(found.remove(0)),
        _ => {
            let folders: Vec<String> =
                found.iter().map(|it| printable(&it.submission.folder)).collect();
            bail!("several students are called {}: write {}", quoted(name), folders.join(" or "))
        }
    }
}
