//! Loading and saving files. This file opens fleet files and records, and words what is wrong
//! with them. `saves.rs` decides where and when a game is saved, `recorder.rs` keeps one file up to
//! date, and `recent.rs` has the latest games.

mod fleet_files;
mod recent;
mod recorder;
mod replace;
mod saves;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
pub use fleet_files::{FleetFiles, how_to_go_on_with_fleet};
pub use recent::{Wanted, last_fleet, last_game};
pub use replace::{make_folder, make_private_folder, write_file};
pub use saves::{Saves, Snapshot, as_argument, progress, progress_on_paper};

use crate::formats::fleet_file::{
    self, CORRECT_LINE, Entry, FleetFile, Purpose, Refusal, fleet_in, placed_ships,
};
use crate::formats::record::{self, Problem, Saved};
use crate::game::{Rules, check_fleet, sizes};
use crate::layout::{covered, no_layout, random_layout};
use crate::paper::first_impossible;
use crate::support::{Random, plural, read_file, shown, warn};

const BEFORE_A_CORRECT_LINE: &str = "Write one ship a line. A correct line is:";
const MOST_PROBLEMS_SHOWN: usize = 20;

const FLEET_FILE_MIB: u64 = 1;
/// Enough for the longest match, with the largest grid and fleet.
const RECORD_MIB: u64 = 64;

/// Reads a fleet file, tells its notices on stderr, and checks that its fleet can be played under
/// these rules. If only the types are wanted, any positions are returned without being checked.
pub fn load_fleet(path: &Path, rules: Rules, purpose: Purpose) -> Result<FleetFile> {
    let name = shown(path);
    let file = fleet_file::read(&read_file(path, FLEET_FILE_MIB)?, rules, purpose)
        .map_err(|refusal| anyhow!(complaints(&name, &refusal)))?;
    for (line, notice) in &file.notices {
        warn(format_args!("{name}:{line}: {notice}"));
    }
    ensure!(
        !file.entries.is_empty(),
        "{name}: the file has no ships\n{BEFORE_A_CORRECT_LINE} {CORRECT_LINE}"
    );
    check_playable(&file.entries, rules, purpose).map_err(|cause| anyhow!("{name}: {cause}"))?;
    Ok(file)
}

fn complaints(name: &str, refusal: &Refusal) -> String {
    let Refusal { problems, correct_line } = refusal;
    let mut lines = Vec::new();
    for (line, cause) in problems.iter().take(MOST_PROBLEMS_SHOWN) {
        lines.push(format!("{name}:{line}: {cause}"));
    }
    if problems.len() > lines.len() {
        lines
            .push(format!("{name}: and {}", plural(problems.len() - lines.len(), "more bad line")));
    }
    lines.extend(correct_line.iter().map(|line| format!("{BEFORE_A_CORRECT_LINE} {line}")));
    lines.join("\n")
}

/// Refuses a fleet for which no layout can be found, before anyone starts to place it.
pub fn check_playable(entries: &[Entry], rules: Rules, purpose: Purpose) -> Result<(), String> {
    check_fleet(&fleet_in(entries), rules)?;
    let (placed, unplaced): (Vec<Entry>, Vec<Entry>) = entries
        .iter()
        .cloned()
        .partition(|entry| purpose == Purpose::Layout && entry.position().is_some());
    let blocked = covered(&placed_ships(&placed, rules)?);
    // A fixed seed, so that a file is accepted always or never.
    match random_layout(rules, &sizes(&fleet_in(&unplaced)), &blocked, &mut Random::new(0)) {
        Some(_) => Ok(()),
        None => Err(no_layout(rules)),
    }
}

/// A record, with the file and the very bytes that it came from.
pub struct Loaded {
    pub path: PathBuf,
    bytes: Vec<u8>,
    pub saved: Saved,
}

pub fn load_record(path: &Path) -> Result<Loaded> {
    let name = shown(path);
    let bytes = read_file(path, RECORD_MIB)?;
    let saved = record::read(&bytes)
        .map_err(|Problem { line, cause }| anyhow!("{name}:{line}: {cause}"))?;
    if let Saved::Paper(paper) = &saved
        && let Some((note, cause)) = first_impossible(paper)
    {
        bail!("{name}:{}: {cause}", record::line_of_note(&bytes, note));
    }
    Ok(Loaded { path: path.to_path_buf(), bytes, saved })
}

/// True if the file holds exactly this.
fn still_holds(path: &Path, contents: impl AsRef<[u8]>) -> bool {
    path.is_file() && read_file(path, RECORD_MIB).is_ok_and(|bytes| bytes == contents.as_ref())
}
