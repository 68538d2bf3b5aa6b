//! Packs the feedback as Canvas or Moodle takes it back in one upload, with the system's `zip`.
//!
//! The names follow `infer_comment_context_from_filename` in Canvas's source, and `importziplib.php`
//! in Moodle's.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::gradebook::{FEEDBACK, FEEDBACK_ZIP};
use super::grader::Grader;
use super::reports;
use super::sites::Site;
use super::student::{Owner, Student};
use crate::classroom::student::{Kind, extension};
use crate::storage::make_folder;
use crate::support::{read_file, warn};

const MOST_MIB: u64 = 1024;
const LONGEST_NAME: usize = 40;

/// The grades are of use without it, so if it cannot be made we only say so.
pub fn write(grader: &Grader, class: &[Student]) -> Result<()> {
    let Some(sheet) = &grader.grading.sheet else { return Ok(()) };
    match pack(grader, class, sheet.site) {
        Ok(zip) => grader.book.sheets().replace_bytes(FEEDBACK_ZIP, zip.as_deref()),
        Err(error) => {
            warn(format_args!("There is no {FEEDBACK_ZIP}: {error:#}"));
            Ok(())
        }
    }
}

/// Feedback goes only to those for whom its score is the one that the site will show.
pub fn recipients(student: &Student) -> Vec<&Owner> {
    let Some(score) = student.score.total() else { return Vec::new() };
    let gets_it = |owner: &&Owner| {
        student.has_decided_score() || owner.mark_that_differs(Some(score)).is_none()
    };
    student.owners.iter().filter(gets_it).collect()
}

fn pack(grader: &Grader, class: &[Student], site: Site) -> Result<Option<Vec<u8>>> {
    let scratch = grader.book.scratch_folder()?;
    let folder = scratch.join("files");
    for student in class {
        for owner in recipients(student) {
            let text = feedback_of(grader, student)?;
            match site {
                Site::Canvas => add_for_canvas(&folder, student, owner, &text)?,
                _ => {
                    let own = format!("{}_{}_assignsubmission_file_", plain(&owner.name), owner.id);
                    make_folder(&folder.join(&own))?;
                    fs::write(folder.join(own).join(FEEDBACK), text)?;
                }
            }
        }
    }
    if !folder.exists() {
        return Ok(None);
    }
    zip(&folder, &scratch.join(FEEDBACK_ZIP))?;
    Ok(Some(read_file(&scratch.join(FEEDBACK_ZIP), MOST_MIB)?))
}

/// The file may hold the instructor's own additions. Whoever handed in nothing has no file.
fn feedback_of(grader: &Grader, student: &Student) -> Result<Vec<u8>> {
    match &student.mark {
        Some(mark) if student.submission.is_absent() => {
            Ok(reports::feedback(student, mark, grader.rubric).into_bytes())
        }
        _ => read_file(&grader.book.handouts(&student.submission).folder.join(FEEDBACK), MOST_MIB),
    }
}

/// Canvas shows the feedback under the name of one of the student's own files. So we choose one that
/// opens as text, and if all they sent was a zip, their feedback is in a zip too.
fn add_for_canvas(folder: &Path, student: &Student, owner: &Owner, text: &[u8]) -> Result<()> {
    let preference = |(_, name): &&(u64, String)| match extension(name).as_str() {
        "txt" | "md" => 0,
        _ if Kind::of(name, b"").is_source() => 1,
        "zip" => 2,
        _ => 3,
    };
    let Some((number, name)) = student.submission.file_numbers.iter().min_by_key(preference) else {
        return Ok(());
    };
    make_folder(folder)?;
    let start = format!("{}_{}_{number}_feedback", plain(&student.name()), owner.id);
    if extension(name) != "zip" {
        return Ok(fs::write(folder.join(start + ".txt"), text)?);
    }
    let inner = folder.with_file_name("inner");
    make_folder(&inner)?;
    fs::write(inner.join(FEEDBACK), text)?;
    zip(&inner, &folder.join(start + ".zip"))
}

/// Both sites find the numbers by the `_` between them, so a name may have neither.
fn plain(name: &str) -> String {
    let letters = name.chars().filter(|&c| c.is_alphabetic() || c == ' ').take(LONGEST_NAME);
    let name = letters.collect::<String>().trim().to_string();
    if name.is_empty() { "student".to_string() } else { name }
}

/// Packs what a folder holds. `archive` must be an absolute path.
fn zip(folder: &Path, archive: &Path) -> Result<()> {
    let mut zip = Command::new("zip");
    zip.args(["-q", "-r", "-D", "-X"]).arg(archive).arg(".").current_dir(folder);
    let ran = zip.env_remove("ZIPOPT").env_remove("ZIP").env("LC_ALL", "C.UTF-8").output();
    let ran = ran.ok().context("zip is not installed. Install it, and run this again")?;
    ensure!(ran.status.success(), "zip has failed");
    Ok(())
}
