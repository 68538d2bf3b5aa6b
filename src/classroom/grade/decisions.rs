//! Reads `decisions.csv`, in which the instructor settles what we could not. We never change it.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::amount::Amount;
use super::decision::Decision;
use super::mark::Finding;
use super::people::People;
use super::rubric::{FIXED_COLUMNS, Item, RUBRIC, Rubric};
use super::student::Student;
use crate::classroom::checks::CHECKS;
use crate::formats::csv::{self, Row, decimal};
use crate::support::{printable, quoted, read_file, shown, whole_number};

pub const DECISIONS: &str = "decisions.csv";

#[derive(Clone, Copy)]
enum Column<'a> {
    Student,
    Score,
    Run,
    Note,
    Adjust,
    Comment,
    Check(&'static str),
    ByHand(&'a Item),
    /// A spreadsheet may save empty columns.
    NoHeading,
}

/// Gives each student their decision. If the file is not there, it is made, with only its header.
pub fn read(
    file: &Path,
    class: &mut [Student],
    people: &People,
    rubric: &Rubric,
    has_checks: bool,
) -> Result<()> {
    let name = shown(file);
    match File::create_new(file) {
        // The byte-order mark in front makes a spreadsheet keep the file as UTF-8.
        Ok(mut new) => writeln!(new, "\u{feff}{}", FIXED_COLUMNS.join(","))?,
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        Err(error) => bail!("{name}: cannot be written: {error}"),
    }
    let (header, rows) = csv::read(&read_file(file, 1)?, "student").context(name.clone())?;
    let columns =
        columns_of(&header, rubric, has_checks).context(format!("{name}:{}", header.line))?;
    for row in rows {
        let place = format!("{name}:{}", row.line);
        let (called, decision) = read_row(&row, &columns, rubric).context(place.clone())?;
        let student = people.find(called, class).context(place.clone())?;
        if let Some(Decision { line, .. }) = student.decision {
            bail!("{place}: {} is already decided on line {line}", student.name());
        }
        student.decision = Some(decision);
        student.decided_as = Some(called.to_string());
    }
    Ok(())
}

fn columns_of<'a>(header: &Row, rubric: &'a Rubric, has_checks: bool) -> Result<Vec<Column<'a>>> {
    let headings: Vec<String> = header.cells.iter().map(|cell| cell.to_lowercase()).collect();
    let mut columns = Vec::new();
    for (index, heading) in headings.iter().enumerate() {
        let as_written = quoted(header.cell(index));
        let is_first = heading.is_empty() || !headings[..index].contains(heading);
        ensure!(is_first, "there are two columns called {as_written}");
        let check = CHECKS.iter().find(|check| has_checks && check.name == heading);
        let item = rubric.by_hand.iter().find(|item| item.name.to_lowercase() == *heading);
        columns.push(match (heading.as_str(), check, item) {
            ("student", ..) => Column::Student,
            ("score", ..) => Column::Score,
            ("run", ..) => Column::Run,
            ("note", ..) => Column::Note,
            ("adjust", ..) => Column::Adjust,
            ("comment", ..) => Column::Comment,
            ("", ..) => Column::NoHeading,
            (_, Some(check), _) => Column::Check(check.name),
            (_, _, Some(item)) => Column::ByHand(item),
            _ => {
                let mut known = FIXED_COLUMNS.join(", ");
                if has_checks {
                    known += &format!(", a check's name, and any by-hand item of {RUBRIC}");
                }
                bail!("the column {as_written} is not one of these: {known}");
            }
        });
    }
    Ok(columns)
}

/// Returns what the row calls its student, and the decision.
fn read_row<'a>(row: &'a Row, columns: &[Column], rubric: &Rubric) -> Result<(&'a str, Decision)> {
    let mut student = "";
    let mut decision = Decision { line: row.line, ..Decision::default() };
    for (index, &column) in columns.iter().enumerate() {
        let text = row.cell(index);
        if text.is_empty() {
            continue;
        }
        check_for_a_decimal_comma(row, columns, index)?;
        match column {
            Column::Student => student = text,
            Column::Score => decision.score = Some(amount("the score", text, rubric.full_marks)?),
            Column::Run => decision.run = Some(text.trim_start_matches("./").to_string()),
            Column::Note => decision.note = printable(text),
            Column::Adjust => decision.adjust = Some(adjustment(text, rubric.full_marks)?),
            Column::Comment => {
                decision.comment = text.lines().map(printable).collect::<Vec<_>>().join("\n");
            }
            Column::Check(check) => decision.verdicts.push((check, verdict(check, text)?)),
            // The rubric has left this item out.
            Column::ByHand(Item { points: 0.0, .. }) => {}
            Column::ByHand(Item { name, points }) => {
                decision.by_hand.push((name.clone(), amount(name, text, *points)?));
            }
            Column::NoHeading => bail!("{} stands in a column with no heading", quoted(text)),
        }
    }
    ensure!(!student.is_empty(), "the row names no student");
    Ok((student, decision))
}

/// If commas also separate the cells, `17,5` is a number and then a cell that holds only digits.
fn check_for_a_decimal_comma(row: &Row, columns: &[Column], index: usize) -> Result<()> {
    let Some(before) = index.checked_sub(1) else { return Ok(()) };
    let (whole, fraction) = (row.cell(before), row.cell(index));
    let is_split = matches!(columns[before], Column::Score | Column::Adjust | Column::ByHand(_))
        && matches!(columns[index], Column::Run | Column::Note | Column::Comment)
        && whole_number(whole.trim_start_matches(['+', '-'])).is_some()
        && decimal(fraction.trim_end_matches('%')).is_some();
    ensure!(
        !is_split,
        "{whole},{fraction} is split over two cells: write it as {whole}.{fraction}"
    );
    Ok(())
}

fn amount(what: &str, text: &str, most: f64) -> Result<Amount> {
    Amount::parse(text).filter(|amount| amount.out_of(most) <= most).with_context(|| {
        format!("{what} must be 0 to {most}, or a share such as 75%, not {}", quoted(text))
    })
}

fn adjustment(text: &str, most: f64) -> Result<Amount> {
    Amount::parse_signed(text).filter(|amount| amount.out_of(most).abs() <= most).with_context(
        || {
            format!(
                "adjust must be -{most} to +{most}, or a share such as -10%, not {}",
                quoted(text)
            )
        },
    )
}

fn verdict(check: &str, text: &str) -> Result<Finding> {
    match text.to_lowercase().as_str() {
        "ok" => Ok(Finding::Passed),
        "fail" => Ok(Finding::Failed),
        _ => bail!("{check} must be ok or FAIL, not {}", quoted(text)),
    }
}
