//! Converts the `--out` folders of earlier releases. Nothing else knows their formats. Each release's
//! file brings a folder up to the next release.

mod first_release;
mod second_release;

use anyhow::Result;

use super::gradebook::Gradebook;
use super::grader::Grader;
use super::student::Student;
use super::submission::Submission;

/// Converts what concerns the whole folder, if it is an old one.
pub fn convert_folder(book: &Gradebook, work: &[Submission]) -> Result<()> {
    first_release::convert_folder(book)?;
    second_release::convert_folder(book, work)
}

/// Converts one student's notes, if they are old ones. This needs their work and their decision.
pub fn convert_student(grader: &Grader, student: &Student) -> Result<()> {
    first_release::convert_student(grader, student)?;
    second_release::convert_mark(grader.book, &student.submission)?;
    second_release::convert_decision(grader.book, student)
}
