//! The fleet files that a player's ships are written to.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{recent, still_holds, write_file};
use crate::formats::fleet_file::{self, Entry};
use crate::support::{plural, shown};

#[derive(Default)]
pub struct FleetFiles {
    /// Each file that the player has had us write, with its text. Only these may be written again.
    written: Vec<(PathBuf, String)>,
    /// The file that keeps the ships invented so far, and how many it holds.
    invented: Option<(PathBuf, usize)>,
}

impl FleetFiles {
    /// Writes a file that the player has named. Returns what to tell them.
    pub fn save(&mut self, path: &Path, entries: &[Entry]) -> Result<String> {
        let name = shown(path);
        let exists = fs::symlink_metadata(path).is_ok();
        let is_ours =
            self.written.iter().any(|(file, text)| file == path && still_holds(file, text));
        ensure!(is_ours || !exists, "{name} already exists; choose another name");
        let text = fleet_file::write(entries);
        write_file(path, &text)?;
        self.written.push((path.to_path_buf(), text));
        let how = if exists { "in place of your last save" } else { "for --ships" };
        Ok(format!("Saved {} in {name}, {how}.", plural(entries.len(), "ship")))
    }

    /// Keeps the ships among the latest games. They are written at once, because after Ctrl-C it is
    /// too late. If that fails we say nothing, as the game's own first save will.
    pub fn keep_invented(&mut self, entries: &[Entry]) {
        if entries.is_empty() {
            return self.drop_invented();
        }
        if self.invented.is_none() {
            self.invented = recent::reserve_fleet().ok().map(|file| (file, 0));
        }
        if let Some((file, count)) = &mut self.invented
            && write_file(file, fleet_file::write(entries)).is_ok()
        {
            *count = entries.len();
        }
    }

    /// Removes the file of invented ships, once they are in a record or have all been taken back.
    pub fn drop_invented(&mut self) {
        if let Some((file, _)) = self.invented.take() {
            let _ = fs::remove_file(file);
        }
    }

    pub fn invented(&self) -> Option<(&Path, usize)> {
        let (file, count) = self.invented.as_ref()?;
        if *count > 0 { Some((file, *count)) } else { None }
    }
}
