//! Keeps a record file up to date, without ever losing what else the file held.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::replace::{Replacement, lock_folder, with_suffix};
use super::{load_record, still_holds};
use crate::formats::record::UNFINISHED;
use crate::support::shown;

pub struct Recorder {
    path: PathBuf,
    /// What we last wrote there.
    written: Option<String>,
}

enum Holds {
    NothingToLose,
    FinishedGame,
    OtherGame,
}

impl Recorder {
    /// Checks now that the file can be written, so that a mistake shows before the game.
    pub fn new(path: &Path) -> Result<Recorder> {
        // We save by renaming, which would replace a link and not the file that it points to.
        let target = fs::canonicalize(path).ok().filter(|_| path.is_symlink());
        let recorder = Recorder { path: target.unwrap_or(path.into()), written: None };
        let _lock = lock_folder(&recorder.path);
        recorder.holds("")?;
        Replacement::write(&recorder.path, "").with_context(|| recorder.cannot_write())?;
        Ok(recorder)
    }

    pub fn writes_to(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(&self.path).ok() == Some(path))
    }

    /// Replaces the file with `record`. Returns what to tell the player, if a game had to move.
    pub fn save(&mut self, record: &str) -> Result<Option<String>> {
        let _lock = lock_folder(&self.path);
        let (name, mut kept, mut notice) = (shown(&self.path), None, None);
        match (self.holds(record), &self.written) {
            (Ok(Holds::NothingToLose), _) | (Ok(Holds::FinishedGame), None) => {}
            (Err(error), None) => return Err(error),
            (Ok(Holds::OtherGame), None) => {
                let copy = shown(kept.insert(self.spare_name()));
                notice = Some(format!("{name} held an unfinished game, which is now in {copy}."));
            }
            // Another program has written to the file since we did. If we took it back, the two
            // would go on overwriting each other, so we move to a new file.
            (_, Some(_)) => {
                self.path = self.spare_name();
                let spare = shown(&self.path);
                notice = Some(format!("{name} was changed, so this game is now in {spare}."));
            }
        }
        let replace = |new: Replacement| {
            kept.iter().try_for_each(|copy| fs::rename(&self.path, copy))?;
            new.finish()
        };
        Replacement::write(&self.path, record).and_then(replace).context(self.cannot_write())?;
        self.written = Some(record.to_string());
        Ok(notice)
    }

    /// What would be lost if the file were replaced by `record`. Fails if it holds anything but a
    /// record that we can read.
    fn holds(&self, record: &str) -> Result<Holds> {
        let Ok(metadata) = fs::symlink_metadata(&self.path) else {
            return Ok(Holds::NothingToLose);
        };
        ensure!(
            metadata.is_file(),
            "{}: it is not a record, so it is left alone",
            shown(&self.path)
        );
        ensure!(!metadata.permissions().readonly(), "{}: it is read-only", shown(&self.path));
        if metadata.len() == 0 || self.has_our_game(&self.path) {
            return Ok(Holds::NothingToLose);
        }
        let held = load_record(&self.path)
            .map_err(|error| anyhow!("{error:#}; the file is left alone"))?;
        Ok(match held.text().trim_end().strip_suffix(UNFINISHED) {
            Some(so_far) if record.starts_with(so_far) => Holds::NothingToLose,
            Some(_) => Holds::OtherGame,
            None => Holds::FinishedGame,
        })
    }

    fn has_our_game(&self, path: &Path) -> bool {
        self.written.as_ref().is_some_and(|text| still_holds(path, text))
    }

    /// The first of `FILE.old1`, `FILE.old2` and so on that is free, or has our own last save.
    fn spare_name(&self) -> PathBuf {
        let mut names = (1..).map(|number| with_suffix(&self.path, &format!(".old{number}")));
        let usable = |name: &PathBuf| name.symlink_metadata().is_err() || self.has_our_game(name);
        names.find(usable).unwrap_or_default()
    }

    fn cannot_write(&self) -> String {
        format!("{}: cannot be written", shown(&self.path))
    }
}
