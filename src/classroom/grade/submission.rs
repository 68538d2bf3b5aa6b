//! Sorts a folder into one submission for each student.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::sites::{Label, Site};
use crate::classroom::student::{Work, entries, is_litter, name_of_file};
use crate::support::{name_of, read_text, shown, warn, whole_number};

/// Most systems allow a name of 255 bytes, and we may have to add a sign or two.
const LONGEST_FOLDER: usize = 250;

#[derive(Clone, Default)]
pub struct Submission {
    pub student: String,
    /// The name of their folder of feedback, which no other student has.
    pub folder: String,
    pub id: String,
    /// What tells the person from all others, whatever their name becomes. It is their ID if the site
    /// gives one, and is empty if we have only the name.
    pub key: String,
    pub late: bool,
    /// On Canvas, the number and the name of each of their files.
    pub file_numbers: Vec<(u64, String)>,
    /// The files and folders that they handed in, each with the name that they gave it.
    pub parts: Vec<(PathBuf, String)>,
    /// Why those may be a mixture of two attempts, if they may.
    ambiguity: Option<String>,
}

impl Submission {
    pub fn read(&self) -> Result<Work> {
        let mut work = Work::default();
        for (path, name) in &self.parts {
            work.add(path, name)?;
        }
        work.ambiguity.clone_from(&self.ambiguity);
        Ok(work)
    }

    /// Someone who is in the site's sheet, but not in its download.
    pub fn absent(student: &str, id: &str) -> Submission {
        // The name comes from a file, so it may hold what no folder's name can.
        let folder = format!("absent_{id}");
        let (id, key) = (id.to_string(), id.to_string());
        Submission { student: student.into(), folder, id, key, ..Submission::default() }
    }

    pub fn is_absent(&self) -> bool {
        self.parts.is_empty()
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
    let student = match name.rsplit_once('.') {
        Some((stem, _)) if !path.is_dir() => stem,
        _ => &name,
    };
    let student = student.to_string();
    let folder = name.clone();
    Submission { student, folder, parts: vec![(path, name)], ..Submission::default() }
}

fn from_download(site: Site, paths: Vec<PathBuf>, labels: Vec<Option<Label>>) -> Vec<Submission> {
    let mut people: BTreeMap<String, Vec<(Label, PathBuf)>> = BTreeMap::new();
    for (label, path) in labels.into_iter().zip(paths) {
        let Some(label) = label.filter(|label| !label.student.is_empty()) else {
            skip(&path);
            continue;
        };
        let person = if label.key.is_empty() { &label.student } else { &label.key };
        people.entry(person.clone()).or_default().push((label, path));
    }
    let mut class = Vec::new();
    for mut files in people.into_values() {
        let latest = files.iter().map(|(label, _)| label.attempt).max();
        files.retain(|(label, _)| Some(label.attempt) == latest);
        files.sort_by_key(|(label, _)| label.file_number);
        let student = files[0].0.student.clone();
        let id = files[0].0.id.clone();
        let key = files[0].0.key.clone();
        let numbered = files.iter().filter(|(label, _)| label.file_number > 0);
        let file_numbers = numbered.map(|(it, _)| (it.file_number, it.file.clone())).collect();
        let late = files.iter().any(|(label, _)| label.late);
        let mut parts: Vec<_> = files.into_iter().map(|(label, path)| (path, label.file)).collect();
        let ambiguity = if site == Site::Canvas { remove_copy_numbers(&mut parts) } else { None };
        let folder = if id.is_empty() { student.clone() } else { format!("{student}_{id}") };
        class.push(Submission { student, folder, id, key, late, file_numbers, parts, ambiguity });
    }
    class.sort_by(|one, other| one.student.cmp(&other.student));
    class
}

/// Gives files their own names back. If two would then share a name, they may be two attempts from
/// two downloads, or two files of one attempt. Both keep their numbers, and the ambiguity is returned.
fn remove_copy_numbers(parts: &mut [(PathBuf, String)]) -> Option<String> {
    let files = parts.iter().filter(|(path, _)| path.is_file());
    let texts: Vec<String> = files.filter_map(|(path, _)| read_text(path).ok()).collect();
    let names: Vec<String> = parts.iter().map(|(_, name)| name.clone()).collect();
    let plain_names: Vec<String> = names.iter().map(|it| without_copy_number(it, &texts)).collect();
    let mut ambiguity = None;
    for (index, (_, name)) in parts.iter_mut().enumerate() {
        let is_twin =
            |&other: &usize| plain_names[other] == plain_names[index] && names[other] != *name;
        match (0..names.len()).find(is_twin) {
            Some(twin) => {
                let twin = &names[twin];
                ambiguity
                    .get_or_insert(format!("{name} and {twin} may be two versions of one file"));
            }
            None => name.clone_from(&plain_names[index]),
        }
    }
    ambiguity
}

/// Canvas turns `board.h` into `board-1.h` when it is sent again, and from the ninth time on it
/// adds a UUID. The number is the student's own if one of their `texts` mentions the numbered name.
fn without_copy_number(name: &str, texts: &[String]) -> String {
    let extension = if name.ends_with(".tar.gz") { name.rfind(".tar.") } else { name.rfind('.') };
    let (stem, extension) = name.split_at(extension.unwrap_or(name.len()));
    let mut words: Vec<&str> = stem.split('-').collect();
    let lengths: Vec<usize> = words.iter().map(|word| word.len()).collect();
    let suffix_words = match words[..] {
        _ if matches!(lengths[..], [_, .., 8, 4, 4, 4, 12]) => 5,
        [_, .., number] if whole_number(number).is_some() => 1,
        _ => 0,
    };
    if !texts.iter().any(|text| text.contains(stem)) {
        words.truncate(words.len() - suffix_words);
    }
    words.join("-") + extension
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
        while folder.len() > LONGEST_FOLDER {
            folder.pop();
        }
        while is_like_one_of_our_files(folder) || taken.contains(&folder.to_lowercase()) {
            folder.push('+');
        }
        taken.push(folder.to_lowercase());
    }
}

/// This also covers the copies that we keep of them, such as `review.edited-1.txt`.
fn is_like_one_of_our_files(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_like = |(stem, end): &(&str, &str)| name.starts_with(stem) && name.ends_with(end);
    [("", ".csv"), ("rubric.", ".txt"), ("review.", ".txt"), ("feedback.", ".zip")]
        .iter()
        .any(is_like)
}
