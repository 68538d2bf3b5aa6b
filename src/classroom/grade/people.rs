//! Follows each person from one run to the next by their ID on the course site, because a name can
//! change. Someone who has handed in nothing goes by the sheet's name, and later by the download's.

use std::path::Path;

use anyhow::{Result, bail};

use super::gradebook::Gradebook;
use super::names::is_same_name;
use super::notes::Notes;
use super::student::Student;
use crate::classroom::student::{entries, name_of_file};
use crate::formats::csv::defused;
use crate::support::{printable, quoted};

const PERSON: &str = "person.txt";

/// Everyone whom earlier runs have met.
pub struct People(Vec<PersonRecord>);

pub struct PersonRecord {
    /// See [`Submission::key`](super::submission::Submission::key).
    pub key: String,
    pub folder: String,
    pub names: Vec<String>,
    /// What their row in `decisions.csv` called them.
    pub decided_as: Option<String>,
}

impl PersonRecord {
    fn load(folder: &Path) -> Option<PersonRecord> {
        let notes = Notes::load(&folder.join(PERSON));
        Some(PersonRecord {
            key: notes.get("key")?,
            folder: name_of_file(folder),
            names: notes.list("name"),
            decided_as: notes.get("decided-as"),
        })
    }

    pub fn save(&self, book: &Gradebook) -> Result<()> {
        let mut notes = Notes::default();
        notes.add("key", &self.key);
        notes.add_all("name", &self.names);
        notes.add_all("decided-as", &self.decided_as);
        notes.save(&book.students_notes().join(&self.folder).join(PERSON))
    }
}

impl People {
    /// Gives each student their earlier names, and moves their files to the name that they have now.
    pub fn follow(book: &Gradebook, class: &mut [Student]) -> Result<People> {
        let folders = entries(&book.students_notes()).unwrap_or_default();
        let mut records: Vec<PersonRecord> =
            folders.iter().filter_map(|it| PersonRecord::load(it)).collect();
        // The site's sheet may have shown since that a number was a team's, and no person's.
        let has_no_key = |folder: &str| {
            class.iter().any(|it| it.submission.key.is_empty() && it.submission.folder == folder)
        };
        records.retain(|record| !has_no_key(&record.folder));
        for index in 0..class.len() {
            let key = class[index].submission.key.clone();
            let own = records.iter().position(|record| record.key == key);
            let folder = match own {
                // Their earlier work stays in view, under the name that it had.
                Some(own) if class[index].submission.is_absent() => records[own].folder.clone(),
                _ => free_folder(index, class, &records),
            };
            if let Some(record) = own.map(|own| &mut records[own]) {
                book.rename_student(&record.folder, &folder)?;
                record.folder.clone_from(&folder);
                class[index].other_names.extend(record.names.clone());
            }
            class[index].submission.folder = folder;
        }
        Ok(People(records))
    }

    pub fn save(book: &Gradebook, class: &[Student]) -> Result<()> {
        for student in class.iter().filter(|student| !student.submission.key.is_empty()) {
            let (key, folder) = (student.submission.key.clone(), student.submission.folder.clone());
            let mut names = student.other_names.clone();
            names.extend([student.name(), printable(&folder)]);
            names.sort();
            names.dedup();
            PersonRecord { key, folder, names, decided_as: student.decided_as.clone() }
                .save(book)?;
        }
        Ok(())
    }

    /// The student whom a row of `decisions.csv` means. It goes on meaning whom it meant before.
    pub fn find<'a>(&self, name: &str, class: &'a mut [Student]) -> Result<&'a mut Student> {
        if let Some(PersonRecord { key, .. }) =
            self.0.iter().find(|record| record.decided_as.as_deref() == Some(name))
        {
            let Some(student) = class.iter_mut().find(|it| it.submission.key == *key) else {
                let (name, key) = (quoted(name), printable(key));
                bail!("there is no student {name} any more: the row was for ID {key}");
            };
            return Ok(student);
        }
        let is_called = |own: &String| {
            is_same_name(own.trim(), name) || is_same_name(defused(own).trim(), name)
        };
        let is_exactly = |own: &String| own.trim() == name || defused(own).trim() == name;
        let tests: [&dyn Fn(&Student) -> bool; 2] = [
            &|it| is_exactly(&it.submission.student) || is_exactly(&it.submission.folder),
            &|it| {
                let mut names = it.other_names.iter().chain([&it.submission.student]);
                it.submission.id == name || names.any(is_called)
            },
        ];
        let Some(test) = tests.into_iter().find(|test| class.iter().any(test)) else {
            bail!("there is no student {} in grades.csv", quoted(name));
        };
        let mut found: Vec<&mut Student> = class.iter_mut().filter(|it| test(it)).collect();
        if found.len() > 1 {
            let folders: Vec<String> =
                found.iter().map(|it| printable(&it.submission.folder)).collect();
            bail!("several students are called {}: write {}", quoted(name), folders.join(" or "));
        }
        Ok(found.remove(0))
    }
}

/// The folder that a student would have, unless that holds another person's marks.
fn free_folder(index: usize, class: &[Student], records: &[PersonRecord]) -> String {
    let submission = &class[index].submission;
    let is_taken = |folder: &str| {
        let is_it = |other: &str| other.to_lowercase() == folder.to_lowercase();
        let mut others = class.iter().enumerate().filter(|(other, _)| *other != index);
        records.iter().any(|record| record.key != submission.key && is_it(&record.folder))
            || others.any(|(_, other)| is_it(&other.submission.folder))
    };
    let mut folder = submission.folder.clone();
    if is_taken(&folder) && !submission.id.is_empty() {
        folder = format!("{folder}_{}", submission.id);
    }
    while is_taken(&folder) {
        folder.push('+');
    }
    folder
}
