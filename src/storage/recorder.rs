//! Keeps one record file up to date. There is one rule: we never delete or replace a game that we
//! did not just write, and a reader always sees a whole record.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::replace::{Replacement, lock_folder, with_suffix};
use super::{Loaded, load_record, still_holds};
use crate::formats::record::UNFINISHED;
use crate::support::shown;

pub struct Recorder {
    path: PathBuf,
    /// What we last wrote there, or else the record that our game has gone on from.
    ours: Option<Vec<u8>>,
}

/// What would be lost if the file were replaced.
enum Holds {
    NothingToLose,
    /// With the words for it, such as "a finished game".
    OtherGame(&'static str),
}

impl Recorder {
    /// Checks now that the file can be written, so that a mistake shows before the game.
    pub fn new(path: &Path) -> Result<Recorder> {
        Recorder::checked(path, None)
    }

    pub fn going_on_with(loaded: &Loaded) -> Result<Recorder> {
        Recorder::checked(&loaded.path, Some(loaded.bytes.clone()))
    }

    fn checked(path: &Path, ours: Option<Vec<u8>>) -> Result<Recorder> {
        // We save by renaming, which would replace a link and not the file that it points to.
        let target = if path.is_symlink() { fs::canonicalize(path).ok() } else { None };
        let recorder = Recorder { path: target.unwrap_or(path.into()), ours };
        let _lock = lock_folder(&recorder.path);
        recorder.holds("")?;
        Replacement::write(&recorder.path, "").with_context(|| recorder.cannot_write())?;
        Ok(recorder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn writes_to(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(&self.path).ok() == Some(path))
    }

    /// Makes the file hold this record. Returns what to tell the player, if a game had to move.
    pub fn save(&mut self, text: &str) -> Result<Option<String>> {
        let _lock = lock_folder(&self.path);
        let name = shown(&self.path);
        let mut keep_as = None;
        let mut notice = None;
        match self.holds(text) {
            Ok(Holds::NothingToLose) => {}
            // Another program has written to the file since we did. If we took it back, the two
            // would go on moving each other aside, so we move to a new file.
            _ if self.ours.is_some() => {
                self.path = self.free_name();
                let moved = shown(&self.path);
                notice = Some(format!(
                    "{name} was changed, so this game is now in {moved}. Both are kept."
                ));
            }
            Ok(Holds::OtherGame(game)) => {
                let copy = self.free_name();
                notice = Some(format!("{name} held {game}, which is now in {}.", shown(&copy)));
                keep_as = Some(copy);
            }
            Err(error) => return Err(error),
        }
        self.replace(text, keep_as.as_deref()).context(self.cannot_write())?;
        self.ours = Some(text.as_bytes().to_vec());
        Ok(notice)
    }

    /// What the file holds now is kept under another name, if one is given.
    fn replace(&self, text: &str, keep_as: Option<&Path>) -> io::Result<()> {
        let new = Replacement::write(&self.path, text)?;
        if let Some(copy) = keep_as {
            // With a second name, the first is never missing. Not every file system can give one.
            fs::hard_link(&self.path, copy).or_else(|_| fs::rename(&self.path, copy))?;
        }
        new.finish()
    }

    /// Fails if the file holds anything but a record that we can read.
    fn holds(&self, text: &str) -> Result<Holds> {
        let Ok(metadata) = fs::symlink_metadata(&self.path) else {
            return Ok(Holds::NothingToLose);
        };
        let name = shown(&self.path);
        ensure!(metadata.is_file(), "{name}: it is not a record, so it is left alone");
        ensure!(!metadata.permissions().readonly(), "{name}: it is read-only");
        if metadata.len() == 0 || self.has_ours(&self.path) {
            return Ok(Holds::NothingToLose);
        }
        let held = load_record(&self.path)
            .map_err(|error| anyhow!("{error:#}; the file is left alone"))?;
        Ok(match held.saved.text().trim_end().strip_suffix(UNFINISHED) {
            Some(so_far) if text.starts_with(so_far) => Holds::NothingToLose,
            Some(_) => Holds::OtherGame("an unfinished game"),
            None => Holds::OtherGame("a finished game"),
        })
    }

    fn has_ours(&self, path: &Path) -> bool {
        self.ours.as_ref().is_some_and(|ours| still_holds(path, ours))
    }

    /// The first of `FILE.old1`, `FILE.old2` and so on that is free, or that our own last save has
    /// been moved to.
    fn free_name(&self) -> PathBuf {
        let mut names = (1..).map(|number| with_suffix(&self.path, &format!(".old{number}")));
        let usable = |name: &PathBuf| name.symlink_metadata().is_err() || self.has_ours(name);
        names.find(usable).unwrap_or_default()
    }

    fn cannot_write(&self) -> String {
        format!("{}: cannot be written", shown(&self.path))
    }
}
