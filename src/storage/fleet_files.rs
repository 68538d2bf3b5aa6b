//! The fleet files that a player's ships are written to.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{recent, still_holds, write_file};
use crate::formats::fleet_file::{self, Entry};
use crate::support::{own_arguments, plural, printable, read_text, shell_command, shown};

const GO_ON: &str = "To go on with it:";

pub struct FleetFiles {
    /// Each file that the player has had us write, with its text. Only these may be written again.
    written: Vec<(PathBuf, String)>,
    /// The file that keeps the ships invented so far.
    invented: Option<PathBuf>,
    keeps_invented: bool,
}

impl FleetFiles {
    pub fn new(keeps_invented: bool) -> FleetFiles {
        FleetFiles { written: Vec::new(), invented: None, keeps_invented }
    }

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
        if entries.is_empty() || !self.keeps_invented {
            return self.drop_invented();
        }
        if self.invented.is_none() {
            self.invented = recent::reserve_fleet().ok();
        }
        if let Some(file) = &self.invented {
            let _ = write_file(file, with_command(file, entries));
        }
    }

    /// Removes the file of invented ships, once they are in a record or have all been taken back.
    pub fn drop_invented(&mut self) {
        if let Some(file) = self.invented.take() {
            let _ = fs::remove_file(file);
        }
    }

    /// The file that holds the ships that have been invented, if there are any.
    pub fn invented(&self) -> Option<&Path> {
        self.invented.as_deref()
    }
}

/// The file's first line has the command that goes on with it, under the same rules.
fn with_command(file: &Path, entries: &[Entry]) -> String {
    let mut arguments = own_arguments();
    arguments.extend(["--ships".to_string(), file.to_string_lossy().into_owned()]);
    format!("# {GO_ON} {}\n{}", shell_command(&arguments), fleet_file::write(entries))
}

/// What to tell a person whose invented ships are in this file: how many there are, and the command
/// that goes on with them. `None` if it holds none.
pub fn how_to_go_on_with_fleet(file: &Path) -> Option<[String; 2]> {
    let text = read_text(file).ok()?;
    let count = text.lines().filter(|line| !line.starts_with('#') && !line.is_empty()).count();
    let plain = shell_command(&["--ships".to_string(), file.to_string_lossy().into_owned()]);
    let command = text.lines().find_map(|line| line.strip_prefix("# ")?.strip_prefix(GO_ON));
    let kept = format!("{} in {}", plural(count, "ship"), shown(file));
    (count > 0).then_some([
        format!("Your fleet so far is kept: {kept}. Add any others there."),
        format!("{GO_ON} {}", printable(command.unwrap_or(&plain).trim())),
    ])
}
