//! Sorts a folder into one submission for each student.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::sites::{Label, Site};
use super::work::{Work, entries, is_litter, name_of_file};
use crate::support::{name_of, read_text, shown, warn, whole_number};

#[derive(Default)]
pub struct Submission {
    pub student: String,
    /// The name of their folder of feedback, which no other student has.
    pub folder: String,
    pub id: String,
    pub late: bool,
    /// The files and folders that they handed in, each with the name that they gave it.
    pub parts: Vec<(PathBuf, String)>,
}

impl Submission {
    pub fn read(&self) -> Result<Work> {
        let mut work = Work::default();
        self.parts.iter().try_for_each(|(path, name)| work.add(path, name)).map(|()| work)
    }
}

/// The students in `folder`, which is a download from `site` or else has an entry for each.
pub fn submissions(folder: &Path, out: &Path, site: Option<Site>) -> Result<Vec<Submission>> {
    let mut paths = entries(&fs::canonicalize(folder).context(shown(folder))?)?;
    let is_nobody_s = |path: &mut PathBuf| {
        name_of_file(path).starts_with('.') || is_litter(path) || out.starts_with(path)
    };
    paths.extract_if(.., is_nobody_s).for_each(|path| skip(&path));
    ensure!(!paths.is_empty(), "{}: it holds no submissions", shown(folder));
    let names: Vec<String> = paths.iter().map(|path| name_of_file(path)).collect();
    let fits = |other: &&Site| 2 * other.labels(&names).iter().flatten().count() >= names.len();
    if let Some(&other) = Site::value_variants().iter().find(fits).filter(|&&it| Some(it) != site) {
        warn(format_args!("These names look like a course site's: try --from {}", name_of(other)));
    }
    let mut class = match site {
        Some(site) => from_download(site, paths, site.labels(&names)),
        None => paths.into_iter().map(from_entry).collect(),
    };
    ensure!(!class.is_empty(), "{}: nothing in it is named as that site would", shown(folder));
    name_folders(&mut class);
    if site.is_none() {
        class.iter_mut().for_each(|submission| submission.student = submission.folder.clone());
    }
    Ok(class)
}

fn skip(path: &Path) {
    warn(format_args!("{}: skipped, as it is no student's", shown(path)));
}

fn from_entry(path: PathBuf) -> Submission {
    let name = name_of_file(&path);
    let student = name.rsplit_once('.').filter(|_| !path.is_dir()).map_or(&*name, |(stem, _)| stem);
    let (student, folder) = (student.to_string(), name.clone());
    Submission { student, folder, parts: vec![(path, name)], ..Submission::default() }
}

fn from_download(site: Site, paths: Vec<PathBuf>, labels: Vec<Option<Label>>) -> Vec<Submission> {
    let mut people: BTreeMap<String, Vec<(Label, PathBuf)>> = BTreeMap::new();
    for (label, path) in labels.into_iter().zip(paths) {
        let Some(label) = label.filter(|label| !label.student.is_empty()) else {
            skip(&path);
            continue;
        };
        let person = if label.id.is_empty() { &label.student } else { &label.id };
        people.entry(person.clone()).or_default().push((label, path));
    }
    let mut class = Vec::new();
    for mut files in people.into_values() {
        let latest = files.iter().map(|(label, _)| label.attempt).max();
        files.retain(|(label, _)| Some(label.attempt) == latest);
        files.sort_by_key(|(label, _)| label.file_number);
        let (student, id) = (files[0].0.student.clone(), files[0].0.id.clone());
        let late = files.iter().any(|(label, _)| label.late);
        let mut parts: Vec<_> = files.into_iter().map(|(label, path)| (path, label.file)).collect();
        if site == Site::Canvas {
            remove_copy_numbers(&mut parts);
        }
        let folder = if id.is_empty() { student.clone() } else { format!("{student}_{id}") };
        class.push(Submission { student, folder, id, late, parts });
    }
    class.sort_by(|one, other| one.student.cmp(&other.student));
    class
}

/// Canvas turns `board.h` into `board-1.h` when it is sent again. The number is the student's own
/// only if one of their files mentions the numbered name.
fn remove_copy_numbers(parts: &mut [(PathBuf, String)]) {
    let files = parts.iter().filter(|(path, _)| path.is_file());
    let texts: Vec<String> = files.filter_map(|(path, _)| read_text(path).ok()).collect();
    for (_, name) in parts {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        if let Some((plain, number)) = stem.rsplit_once('-')
            && whole_number(number).is_some()
            && !texts.iter().any(|text| text.contains(stem))
        {
            *name = format!("{plain}{extension}");
        }
    }
}

/// A folder is named for its student alone, unless two students would then share one.
fn name_folders(class: &mut [Submission]) {
    // Some file systems cannot tell `Ann` from `ann`.
    let students: Vec<String> = class.iter().map(|one| one.student.to_lowercase()).collect();
    let mut taken: Vec<String> = Vec::new();
    for (submission, student) in class.iter_mut().zip(&students) {
        let folder = &mut submission.folder;
        if students.iter().filter(|&other| other == student).count() == 1 {
            folder.clone_from(&submission.student);
        }
        // Names such as `..`, `.grading` and `grades.csv` are not a student's to take.
        if folder.starts_with('.') {
            folder.insert(0, '+');
        }
        while folder.to_lowercase().ends_with(".csv") || taken.contains(&folder.to_lowercase()) {
            folder.push('+');
        }
        taken.push(folder.to_lowercase());
    }
}
