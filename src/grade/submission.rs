//! Finds each student's work.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::support::{shown, warn};

const DEEPEST_FOLDER: usize = 6;
/// What tools leave inside a student's work, besides hidden files.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "node_modules", "target"];

pub struct Submission {
    pub student: OsString,
    /// A file or a folder, as an absolute path.
    pub path: PathBuf,
}

/// One for each file or sub-folder but `out`. No student is given the `reserved` name.
pub fn submissions(folder: &Path, out: &Path, reserved: &str) -> Result<Vec<Submission>> {
    let listed = fs::canonicalize(folder).and_then(|folder| entries(&folder));
    let mut paths = listed.with_context(|| format!("{}: cannot be read", shown(folder)))?;
    let is_litter =
        |path: &Path| is_hidden(path) || path.ends_with("__MACOSX") || out.starts_with(path);
    for litter in paths.extract_if(.., |path| is_litter(path)) {
        warn(format_args!("{}: skipped, as it is no student's", shown(&litter)));
    }
    let names: Vec<&OsStr> = paths.iter().map(|path| short_name(path)).collect();
    let mut found: Vec<Submission> = Vec::new();
    for (path, &name) in paths.iter().zip(&names) {
        let clashes = names.iter().filter(|other| clash(other, name)).count() > 1;
        let mut student = path.file_name().filter(|_| clashes).unwrap_or(name).to_owned();
        while clash(&student, reserved.as_ref())
            || found.iter().any(|other| clash(&other.student, &student))
        {
            student.push("+");
        }
        found.push(Submission { student, path: path.clone() });
    }
    Ok(found)
}

impl Submission {
    pub fn files(&self) -> Vec<PathBuf> {
        files(&self.path, DEEPEST_FOLDER)
    }

    /// Changes when the student hands in something else.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for file in self.files() {
            let details =
                file.metadata().ok().map(|details| (details.len(), details.modified().ok()));
            (file.file_name(), details).hash(&mut hasher);
        }
        hasher.finish()
    }
}

fn short_name(path: &Path) -> &OsStr {
    if path.is_dir() { path.file_name() } else { path.file_stem() }.unwrap_or_default()
}

/// Some file systems cannot tell `Ann` from `ann`.
fn clash(one: &OsStr, other: &OsStr) -> bool {
    one.to_string_lossy().to_lowercase() == other.to_string_lossy().to_lowercase()
}

/// The plain files at or under `path`. A pipe or a device would block whoever read it.
fn files(path: &Path, depth: usize) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    let is_work = |path: &PathBuf| {
        depth > 0
            && !path.is_symlink()
            && !is_hidden(path)
            && !LITTER.iter().any(|name| path.ends_with(name))
    };
    let inside = entries(path).unwrap_or_default().into_iter().filter(is_work);
    inside.flat_map(|path| files(&path, depth - 1)).collect()
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths: Vec<PathBuf> = paths.collect::<Result<_, _>>()?;
    paths.sort();
    Ok(paths)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
