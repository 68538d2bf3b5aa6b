//! The course site's own export, which says what full marks are and who is in the class. Only with
//! that can we write a sheet that is safe to upload.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::names::{ends_with_name, is_same_name};
use super::sites::Site;
use super::student::{Owner, Student};
use super::submission::Submission;
use crate::formats::csv::{self, Row, cell, decimal};
use crate::support::{printable, quoted, read_file, shown, whole_number};

const MOST_MIB: u64 = 64;
const CANVAS_MAXIMUMS: &str = "Points Possible";
/// The assignment that is meant if no `--title` is given and Canvas has several.
const USUAL_TITLE: &str = "Battleship";

pub struct SiteSheet {
    pub site: Site,
    pub max_score: f64,
    people: Vec<SheetRow>,
    /// The lines that an upload begins with.
    upload_header: String,
}

struct SheetRow {
    id: String,
    /// It is empty in anonymous marking.
    name: String,
    team: Option<String>,
    /// The start of their line in an upload, up to the score.
    upload_cells: String,
    /// What the site has for this assignment so far, such as `85.00` or `EX`.
    mark: String,
}

impl SheetRow {
    fn owner(&self) -> Owner {
        let anonymous = format!("Participant {}", self.id);
        let has_a_mark = !["", "-"].contains(&self.mark.as_str());
        Owner {
            id: self.id.clone(),
            name: printable(if self.name.is_empty() { &anonymous } else { &self.name }),
            upload_cells: self.upload_cells.clone(),
            other_mark: has_a_mark.then(|| printable(&self.mark)),
        }
    }
}

impl SiteSheet {
    /// `title` picks one of Canvas's assignments.
    pub fn load(file: &Path, site: Site, title: Option<&str>) -> Result<SiteSheet> {
        let bytes = read_file(file, MOST_MIB)?;
        let sheet = if site == Site::Canvas { canvas(&bytes, title) } else { moodle(&bytes) };
        sheet.context(shown(file))
    }

    /// Finds the people whom each piece of work belongs to, and adds those who handed in nothing.
    pub fn enrol(&self, class: &mut Vec<Student>) {
        let owners: Vec<Vec<usize>> = class.iter().map(|it| self.owners(&it.submission)).collect();
        let pieces_of = |person: &usize| owners.iter().filter(|it| it.contains(person)).count();
        for (student, people) in class.iter_mut().zip(&owners) {
            if people.is_empty() {
                student.flags.push("it matches no row of the sheet, so it is not uploaded".into());
            } else if people.iter().any(|person| pieces_of(person) > 1) {
                student.flags.push("other work matches the same row, so it is not uploaded".into());
            } else {
                student.owners = people.iter().map(|&it| self.people[it].owner()).collect();
            }
            match people[..] {
                [person] if self.is_own_work(&self.people[person], &student.submission) => {
                    student.other_names.push(self.people[person].owner().name);
                }
                // The number of a team may also be that of some person.
                _ if self.site == Site::Moodle => student.submission.key.clear(),
                _ => {}
            }
        }
        for (index, person) in self.people.iter().enumerate() {
            if pieces_of(&index) == 0 {
                let owner = person.owner();
                let absent = Student::new(Submission::absent(&owner.name, &owner.id));
                class.push(Student { owners: vec![owner], ..absent });
            }
        }
    }

    fn owners(&self, work: &Submission) -> Vec<usize> {
        let everyone = 0..self.people.len();
        let is_in_team = |&index: &usize| {
            let team = self.people[index].team.as_deref();
            team.is_some_and(|team| is_same_name(&as_in_a_file_name(team), work.student.trim()))
        };
        let team: Vec<usize> = everyone.clone().filter(is_in_team).collect();
        if let Some(&first) = team.first() {
            // Two teams' names may differ only in what a file's name cannot hold.
            let is_one_team =
                team.iter().all(|&it| self.people[it].team == self.people[first].team);
            return if is_one_team { team } else { Vec::new() };
        }
        everyone.filter(|&index| self.is_own_work(&self.people[index], work)).collect()
    }

    /// In Moodle the number on a folder may be a team's, so the name must agree too.
    fn is_own_work(&self, person: &SheetRow, work: &Submission) -> bool {
        let name = if person.name.is_empty() { "Participant" } else { &person.name };
        person.id == work.id && (self.site == Site::Canvas || ends_with_name(&work.student, name))
    }

    /// The sheet to upload. It has our own column alone, and only those who have a score, so that it
    /// cannot undo any other mark on the site.
    pub fn upload(&self, class: &[Student]) -> String {
        let end = if self.site == Site::Moodle { ",-" } else { "" };
        let mut text = self.upload_header.clone();
        for (owner, score) in class.iter().flat_map(Student::uploads) {
            text += &format!("{},{score}{end}\n", owner.upload_cells);
        }
        text
    }
}

/// A team's name as Moodle writes it in a download.
fn as_in_a_file_name(team: &str) -> String {
    let kept = team.chars().filter(|&c| !"&<>\"`|':\\/".contains(c));
    kept.collect::<String>().replace('_', " ").trim().to_string()
}

/// The gradebook's export. Its first columns, up to `Section`, say who each person is.
fn canvas(bytes: &[u8], title: Option<&str>) -> Result<SiteSheet> {
    let (header, rows) = csv::read(bytes, "Section").context("it is not Canvas's export")?;
    let id = header.column("ID").context("it has no column called ID")?;
    let section = header.column("Section").unwrap_or(id);
    let column = assignment_column(&header, title)?;
    let maximums = rows.iter().find(|row| row.cell(0) == CANVAS_MAXIMUMS);
    let max_score = maximum(maximums.context("it has no row called Points Possible")?, column)?;

    let who = |row: &Row| (0..=section).map(|it| cell(row.cell(it))).collect::<Vec<_>>().join(",");
    let mut people = Vec::new();
    for row in rows.iter().filter(|row| !row.cell(id).is_empty()) {
        let name = (0..id).map(|it| row.cell(it)).collect::<Vec<_>>().join(", ");
        let id = checked_id(row.cell(id), row, &people)?;
        let mark = row.cell(column).to_string();
        people.push(SheetRow { id, name, team: None, upload_cells: who(row), mark });
    }
    let upload_header = format!(
        "{},{}\n    {CANVAS_MAXIMUMS}{}{max_score}\n",
        who(&header),
        cell(header.cell(column)),
        ",".repeat(section + 1)
    );
    Ok(SiteSheet { site: Site::Canvas, max_score, people, upload_header })
}

/// Canvas heads each assignment's column with its title and its number, as in `Lab 4 (123)`.
fn assignment_column(header: &Row, title: Option<&str>) -> Result<usize> {
    let title_of = |column: usize| {
        let (title, number) = header.cell(column).strip_suffix(')')?.rsplit_once(" (")?;
        whole_number(number).and(Some(title))
    };
    let all: Vec<usize> = (0..header.cells.len()).filter(|&it| title_of(it).is_some()).collect();
    ensure!(!all.is_empty(), "it has no column for an assignment, such as \"Lab 4 (123)\"");
    if let ([only], None) = (&all[..], title) {
        return Ok(*only);
    }
    let wanted = title.unwrap_or(USUAL_TITLE).trim();
    let mut found = all.clone();
    found.retain(|&it| header.cell(it) == wanted || title_of(it) == Some(wanted));
    if let [column] = found[..] {
        return Ok(column);
    }
    let titles: Vec<String> = all.iter().map(|&it| printable(header.cell(it))).collect();
    bail!("--title must name one of its assignments:\n  {}", titles.join("\n  "))
}

/// The grading worksheet of one assignment.
fn moodle(bytes: &[u8]) -> Result<SiteSheet> {
    let (header, rows) =
        csv::read(bytes, "Identifier").context("it is not Moodle's worksheet, in English")?;
    let most = header.column("Maximum Grade");
    let most = most.context("it has no Maximum Grade: the assignment must be marked in points")?;
    let max_score = maximum(rows.first().context("it lists nobody")?, most)?;
    let mut people = Vec::new();
    for row in &rows {
        ensure!(maximum(row, most)? == max_score, "line {} has another Maximum Grade", row.line);
        let under = |heading| header.column(heading).map(|column| row.cell(column).to_string());
        let identifier = under("Identifier").unwrap_or_default();
        let id = checked_id(identifier.trim_start_matches("Participant").trim(), row, &people)?;
        people.push(SheetRow {
            upload_cells: format!("Participant {id}"),
            id,
            name: under("Full name").unwrap_or_default(),
            team: under("Group"),
            mark: under("Grade").context("it has no column called Grade")?,
        });
    }
    let upload_header = "Identifier,Grade,Last modified (grade)\n".to_string();
    Ok(SiteSheet { site: Site::Moodle, max_score, people, upload_header })
}

fn maximum(row: &Row, column: usize) -> Result<f64> {
    let text = row.cell(column);
    let points = decimal(text).filter(|&points| points > 0.0 && points <= 1e9);
    points.with_context(|| format!("line {}: {} cannot be full marks", row.line, quoted(text)))
}

fn checked_id(id: &str, row: &Row, earlier: &[SheetRow]) -> Result<String> {
    let line = row.line;
    ensure!(whole_number(id).is_some(), "line {line}: {} is not a person's number", quoted(id));
    ensure!(
        earlier.iter().all(|person| person.id != id),
        "line {line}: person {id} is listed twice"
    );
    Ok(id.to_string())
}
