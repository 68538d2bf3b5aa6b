//! Keeps a record file up to date, without ever losing what else the file held.
//!
//! A file is only ever replaced whole, so that a kill cannot damage it. To write all of a long match
//! at each move would be slow, so then the file that a save replaces is kept as a spare. The next
//! save rewrites only the end of that spare, and the two change places again.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::load_record;
use super::replace::{Replacement, lock_folder, with_suffix};
use crate::formats::record::UNFINISHED;
use crate::support::shown;

/// A match is long once its finished games take this many bytes.
const LONG: usize = 64 << 10;

pub struct Recorder {
    path: PathBuf,
    /// What we last wrote there: the length of the earlier games, and the text after them.
    written: Option<(usize, String)>,
    /// How many bytes at the start of the spare are right, if we have made one.
    right_in_spare: Option<usize>,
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
        let recorder =
            Recorder { path: target.unwrap_or(path.into()), written: None, right_in_spare: None };
        let _lock = lock_folder(&recorder.path);
        recorder.holds("", "")?;
        Replacement::write(&recorder.path, "").with_context(|| recorder.cannot_write())?;
        Ok(recorder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn writes_to(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(&self.path).ok() == Some(path))
    }

    /// Replaces the file with the `earlier` games, which may only grow from one save to the next, and
    /// the `closing` text. Returns what to tell the player, if a game had to move.
    pub fn save(&mut self, earlier: &str, closing: &str) -> Result<Option<String>> {
        let _lock = lock_folder(&self.path);
        let (name, mut kept, mut notice) = (shown(&self.path), None, None);
        match (self.holds(earlier, closing), &self.written) {
            (Ok(Holds::NothingToLose), _) | (Ok(Holds::FinishedGame), None) => {}
            (Err(error), None) => return Err(error),
            (Ok(Holds::OtherGame), None) => {
                let copy = shown(kept.insert(self.free_name()));
                notice = Some(format!("{name} held an unfinished game, which is now in {copy}."));
            }
            // Another program has written to the file since we did. If we took it back, the two
            // would go on overwriting each other, so we move to a new file.
            (_, Some(_)) => {
                (self.path, self.right_in_spare) = (self.free_name(), None);
                let moved = shown(&self.path);
                notice = Some(format!("{name} was changed, so this game is now in {moved}."));
            }
        }
        self.replace(earlier, closing, kept.as_deref()).context(self.cannot_write())?;
        self.written = Some((earlier.len(), closing.to_string()));
        Ok(notice)
    }

    /// What the file holds now is first moved to `kept`, if that is given.
    fn replace(&mut self, earlier: &str, closing: &str, kept: Option<&Path>) -> io::Result<()> {
        let (spare, text_from) =
            (self.spare(), |start: usize| [&earlier[start..], closing].concat());
        let reuse = |right| Replacement::reuse(&self.path, &spare, right as u64, &text_from(right));
        let new = match self.right_in_spare.take().map(reuse) {
            Some(Ok(new)) => new,
            _ => Replacement::write(&self.path, &text_from(0))?,
        };
        kept.iter().try_for_each(|copy| fs::rename(&self.path, copy))?;
        let _ = fs::remove_file(&spare);
        // Not every file system has hard links. Without them, each save is written in full.
        let has_spare = earlier.len() > LONG
            && self.has_our_game(&self.path)
            && fs::hard_link(&self.path, &spare).is_ok();
        new.finish()?;
        self.right_in_spare =
            self.written.as_ref().filter(|_| has_spare).map(|(length, _)| *length);
        Ok(())
    }

    /// What would be lost if the file were replaced by this record. Fails if it holds anything but a
    /// record that we can read.
    fn holds(&self, earlier: &str, closing: &str) -> Result<Holds> {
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
            Some(so_far) if [earlier, closing].concat().starts_with(so_far) => Holds::NothingToLose,
            Some(_) => Holds::OtherGame,
            None => Holds::FinishedGame,
        })
    }

    /// True if the file is as long as our last save, and ends in the same game.
    fn has_our_game(&self, path: &Path) -> bool {
        let read_from = |start: usize| {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(start as u64))?;
            io::read_to_string(file)
        };
        let is_there =
            |(start, closing): &(usize, String)| read_from(*start).is_ok_and(|it| it == *closing);
        path.is_file() && self.written.as_ref().is_some_and(is_there)
    }

    fn spare(&self) -> PathBuf {
        with_suffix(&self.path, ".battleship-spare")
    }

    /// The first of `FILE.old1`, `FILE.old2` and so on that is free, or has our own last save.
    fn free_name(&self) -> PathBuf {
        let mut names = (1..).map(|number| with_suffix(&self.path, &format!(".old{number}")));
        let usable = |name: &PathBuf| name.symlink_metadata().is_err() || self.has_our_game(name);
        names.find(usable).unwrap_or_default()
    }

    fn cannot_write(&self) -> String {
        format!("{}: cannot be written", shown(&self.path))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if self.right_in_spare.is_some() {
            let _ = fs::remove_file(self.spare());
        }
    }
}
