//! Keeps a record file up to date, in a way that survives being killed at any moment.

use std::fs::{
    File, {self},
};
use std::io::{
    Write, {self},
};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::formats::record::{SIGNATURE, UNFINISHED};
use crate::support::{read_file, shown};

pub struct Recorder {
    path: PathBuf,
    /// What we last wrote there.
    written: Option<String>,
}

impl Recorder {
    /// Checks now that the file can be written, so that a mistake shows before the game.
    pub fn new(path: &Path) -> Result<Recorder> {
        let recorder = Recorder { path: path.to_path_buf(), written: None };
        recorder.old_record()?;
        let (temporary, _) =
            recorder.create_temporary().with_context(|| recorder.cannot_write())?;
        fs::remove_file(temporary).with_context(|| recorder.cannot_write())?;
        Ok(recorder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// True if `path` leads to this recorder's file.
    pub fn writes_to(&self, path: &Path) -> bool {
        real_path(path) == real_path(&self.path)
    }

    /// Replaces the file with `record`. If it held another game that was still unfinished,
    /// that game is kept under a new name, which is returned.
    pub fn save(&mut self, record: &str) -> Result<Option<PathBuf>> {
        let old = self.old_record()?.filter(|old| Some(old) != self.written.as_ref());
        let kept = match old {
            Some(old) if is_other_unfinished_game(&old, record) => {
                Some(self.keep_copy(&old).with_context(|| self.cannot_write())?)
            }
            _ => None,
        };
        self.replace(record).with_context(|| self.cannot_write())?;
        self.written = Some(record.to_string());
        Ok(kept)
    }

    /// What the file holds now. It is an error for that to be anything but a record.
    fn old_record(&self) -> Result<Option<String>> {
        let Ok(metadata) = fs::metadata(&self.path) else {
            return Ok(None);
        };
        let refusal =
            || anyhow!("{}: it exists and is not a record, so it is left alone", shown(&self.path));
        ensure!(metadata.is_file(), refusal());
        ensure!(!metadata.permissions().readonly(), "{}: it is read-only", shown(&self.path));
        let text = String::from_utf8_lossy(&read_file(&self.path)?).replace('\r', "");
        let text = text.trim_start_matches('\u{feff}');
        ensure!(text.is_empty() || text.starts_with(SIGNATURE), refusal());
        Ok(Some(text.to_string()))
    }

    /// A rename is all or nothing, so the file is never half written.
    fn replace(&self, record: &str) -> io::Result<()> {
        let (temporary, mut file) = self.create_temporary()?;
        let target = real_path(&self.path);
        // The record holds the players' secrets, so it stays as private as it was.
        if let Ok(old) = fs::metadata(&target) {
            let _ = file.set_permissions(old.permissions());
        }
        let written = file.write_all(record.as_bytes()).and_then(|()| file.sync_all());
        written.and_then(|()| fs::rename(&temporary, target)).inspect_err(|_| {
            let _ = fs::remove_file(&temporary);
        })
    }

    fn create_temporary(&self) -> io::Result<(PathBuf, File)> {
        create_beside(&real_path(&self.path), "tmp")
    }

    fn keep_copy(&self, old: &str) -> io::Result<PathBuf> {
        let (path, mut file) = create_beside(&self.path, "old")?;
        file.write_all(old.as_bytes())?;
        file.sync_all()?;
        Ok(path)
    }

    fn cannot_write(&self) -> String {
        format!("{}: cannot be written", shown(&self.path))
    }
}

fn is_other_unfinished_game(old: &str, new: &str) -> bool {
    old.trim_end().strip_suffix(UNFINISHED).is_some_and(|moves| !new.starts_with(moves))
}

/// Follows links, so that a rename replaces the file and not the link to it.
fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_path_buf())
}

/// A new file named like `game.txt.old1`. It never overwrites anything.
fn create_beside(path: &Path, suffix: &str) -> io::Result<(PathBuf, File)> {
    let mut number = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{suffix}{number}"));
        match File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return Ok((name.into(), created?)),
        }
    }
}
