//! Writes fleet files, without ever replacing one that the player may want.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::load::still_holds;
use super::write_file;
use crate::formats::fleet_file::{self, Entry};
use crate::support::shown;

/// Remembers what it wrote, so that a growing fleet can be saved under one name.
#[derive(Default)]
pub struct FleetFiles {
    written: Vec<(PathBuf, String)>,
}

impl FleetFiles {
    /// Returns true if it replaced an earlier save.
    pub fn save(&mut self, path: &Path, entries: &[Entry]) -> Result<bool> {
        let exists = fs::symlink_metadata(path).is_ok();
        let is_ours = |(file, text): &(PathBuf, String)| file == path && still_holds(path, text);
        ensure!(
            !exists || self.written.iter().any(is_ours),
            "{} already exists; choose another name",
            shown(path)
        );
        let text = fleet_file::write(entries);
        write_file(path, &text)?;
        self.written.push((path.into(), text));
        Ok(exists)
    }
}
