//! A folder of files that we write for people. They may edit any of them, so we note a hash of each
//! as we write it, and never destroy one that has changed since.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::notes::Notes;
use crate::storage::{make_folder, write_file};
use crate::support::{hash, read_file, shown, warn};

const MOST_MIB: u64 = 64;

pub struct Output {
    pub folder: PathBuf,
    /// The file in which the hashes are noted.
    pub hashes: PathBuf,
}

impl Output {
    /// Makes a file hold this text, or removes it if there is none.
    pub fn replace(&self, name: &str, text: Option<&str>) -> Result<()> {
        self.replace_bytes(name, text.map(str::as_bytes))
    }

    pub fn replace_bytes(&self, name: &str, contents: Option<&[u8]>) -> Result<()> {
        let file = self.folder.join(name);
        let wanted = contents.map(|bytes| hash([bytes]));
        if file.exists() {
            let present = self.present(name);
            if present.is_some() && present == wanted {
                return self.note_hash(name, wanted);
            }
            if !self.is_as_we_wrote_it(name) {
                let kept = keep_aside(&file, "edited")?;
                warn(format_args!(
                    "A file may have been edited, so it is kept as {}",
                    shown(&kept)
                ));
            } else if contents.is_none() {
                remove(&file)?;
            }
        }
        if let Some(contents) = contents {
            make_folder(&self.folder)?;
            write_file(&file, contents)?;
        }
        self.note_hash(name, wanted)
    }

    /// Like [`Output::replace`], but an edited file stays in place while we have nothing new to say.
    pub fn update(&self, name: &str, text: Option<&str>) -> Result<()> {
        let is_news = hash_of(text) != self.last_written(name);
        if is_news || !self.folder.join(name).exists() { self.replace(name, text) } else { Ok(()) }
    }

    /// Notes that this is what we last wrote to a file.
    pub fn note(&self, name: &str, text: Option<&str>) -> Result<()> {
        self.note_hash(name, hash_of(text))
    }

    pub fn is_as_we_wrote_it(&self, name: &str) -> bool {
        self.present(name).is_some_and(|present| Some(present) == self.last_written(name))
    }

    fn present(&self, name: &str) -> Option<u64> {
        read_file(&self.folder.join(name), MOST_MIB).ok().map(|bytes| hash([&bytes[..]]))
    }

    fn note_hash(&self, name: &str, hash: Option<u64>) -> Result<()> {
        if hash == self.last_written(name) {
            return Ok(());
        }
        let mut hashes = Notes::load(&self.hashes);
        hashes.remove(name);
        hashes.add_all(name, hash);
        hashes.save(&self.hashes)
    }

    fn last_written(&self, name: &str) -> Option<u64> {
        Notes::load(&self.hashes).get(name)
    }
}

fn hash_of(text: Option<&str>) -> Option<u64> {
    text.map(|text| hash([text.as_bytes()]))
}

/// Removes a file, if it is there.
pub fn remove(file: &Path) -> Result<()> {
    let removed = if file.exists() { fs::remove_file(file) } else { Ok(()) };
    removed.with_context(|| format!("{}: cannot be removed", shown(file)))
}

/// Renames `grades.csv` to `grades.WHY-1.csv`, or the next free number, and returns that.
pub fn keep_aside(path: &Path, why: &str) -> Result<PathBuf> {
    let extension = path.extension().map(|it| format!(".{}", it.to_string_lossy()));
    let extension = extension.unwrap_or_default();
    let mut names = (1..).map(|number| path.with_extension(format!("{why}-{number}{extension}")));
    let kept = names.find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &kept).with_context(|| format!("{}: cannot be kept", shown(path)))?;
    Ok(kept)
}
