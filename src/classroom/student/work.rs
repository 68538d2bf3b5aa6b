//! The files that a student handed in. They are read into memory once, so the files that we
//! fingerprint are the very ones that we grade.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::tool_folders::is_made_by_a_tool;
use crate::support::{hash, read_file, shown};

pub const MOST_MIB: u64 = 100;
pub const MOST_FILES: usize = 10_000;
const MOST_DEPTH: usize = 100;
const LITTER: [&str; 4] = [".git", ".DS_Store", "__MACOSX", "__pycache__"];

#[derive(Default)]
pub struct Work {
    /// The contents of each file, under a name such as `src/bot.c`.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Why the files may be a mixture of two pieces of work, if they may.
    pub ambiguity: Option<String>,
    /// What else could be the program, although it is not among the files: the code in an archive
    /// that lies beside them, say.
    pub rivals: Vec<String>,
    /// The files of those archives, under names such as `old.zip/bot.c`, for a marker to read.
    pub packed_rivals: BTreeMap<String, Vec<u8>>,
    entries_seen: usize,
    bytes_read: u64,
}

impl Work {
    /// Adds a file under `name`, or the contents of a folder under their own names. An error may end
    /// up in a student's feedback, so it holds no path from outside the work.
    pub fn add(&mut self, path: &Path, name: &str) -> Result<()> {
        let root = fs::canonicalize(path).with_context(|| cannot_read(Path::new(name)))?;
        if root.is_dir() {
            self.add_folder(&root, &root, "", false)
        } else {
            self.add_file(&root, &root, name)
        }
    }

    /// Changes whenever a file's name or contents do.
    pub fn fingerprint(&self) -> u64 {
        hash(self.files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]))
    }

    /// A `run` script may use anything that lies beside it, so from there on we `keep_all`.
    fn add_folder(
        &mut self,
        root: &Path,
        folder: &Path,
        prefix: &str,
        keep_all: bool,
    ) -> Result<()> {
        let keep_all = keep_all || folder.join("run").is_file();
        ensure!(prefix.matches('/').count() < MOST_DEPTH, "it nests over {MOST_DEPTH} folders");
        let inside =
            entries(folder).ok().with_context(|| cannot_read(&Path::new(".").join(prefix)))?;
        for path in inside.into_iter().filter(|path| !is_litter(path)) {
            let own_name = name_of_file(&path);
            self.entries_seen += 1;
            ensure!(self.entries_seen <= MOST_FILES, "it holds over {MOST_FILES} files");
            if !keep_all
                && (own_name.starts_with('.') || is_made_by_a_tool(&path, prefix.is_empty()))
            {
                continue;
            }
            if path.is_dir() && !path.is_symlink() {
                self.add_folder(root, &path, &format!("{prefix}{own_name}/"), keep_all)?;
            } else {
                self.add_file(root, &path, &format!("{prefix}{own_name}"))?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, root: &Path, path: &Path, name: &str) -> Result<()> {
        // A link could lead to another student's work, and a pipe would block whoever read it.
        if !path.is_file() || !fs::canonicalize(path)?.starts_with(root) {
            self.rivals.push(format!("{name} (a link or a device, which is not read)"));
            return Ok(());
        }
        self.bytes_read += path.metadata()?.len();
        ensure!(self.bytes_read <= MOST_MIB << 20, "it holds over {MOST_MIB} MiB");
        let bytes = read_file(path, MOST_MIB).ok().with_context(|| cannot_read(Path::new(name)))?;
        self.files.insert(name.to_string(), bytes);
        Ok(())
    }
}

/// What a folder holds, in order.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.with_context(|| cannot_read(folder))?;
    paths.sort();
    Ok(paths)
}

pub fn is_litter(path: &Path) -> bool {
    LITTER.iter().any(|name| path.ends_with(name))
}

pub fn name_of_file(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn cannot_read(path: &Path) -> String {
    format!("{}: cannot be read", shown(path))
}
