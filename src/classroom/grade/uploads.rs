//! Remembers every score that we have put in an upload, by the person's ID. That is how we tell our own
//! mark on the course site, which we may replace, from a colleague's.

use anyhow::Result;

use super::gradebook::Gradebook;
use super::notes::Notes;
use super::student::Student;
use crate::formats::csv::decimal;

/// Forgets each mark on the site that is our own. Once the site shows one of our scores, those that we
/// gave before it are gone, and only a person could bring one back.
pub fn recognise_own_marks(book: &Gradebook, class: &mut [Student]) -> Result<()> {
    let mut notes = Notes::load(&book.uploads_file());
    for owner in class.iter_mut().flat_map(|student| &mut student.owners) {
        let Some(on_the_site) = owner.other_mark.as_deref().and_then(decimal) else { continue };
        let ours = notes.list(&owner.id);
        if let Some(index) = ours.iter().position(|score| score.parse() == Ok(on_the_site)) {
            owner.other_mark = None;
            notes.remove(&owner.id);
            notes.add_all(&owner.id, &ours[index..]);
        }
    }
    notes.save(&book.uploads_file())
}

/// Call this before the upload is written, so that no score can reach the site unnoted.
pub fn note(book: &Gradebook, class: &[Student]) -> Result<()> {
    let mut notes = Notes::load(&book.uploads_file());
    for (owner, score) in class.iter().flat_map(Student::uploads) {
        if notes.list(&owner.id).last() != Some(&score.to_string()) {
            notes.add(&owner.id, score);
        }
    }
    notes.save(&book.uploads_file())
}
