//! Loading and saving files. This file opens fleet files and records, and words what is wrong
//! with them. `recorder.rs` keeps a record up to date.

mod recorder;
mod replace;

use std::path::Path;

use anyhow::{Result, anyhow, bail};
pub use recorder::Recorder;
pub use replace::{make_folder, write_file};

use crate::formats::fleet_file::{self, EXAMPLE, Entry, Problem, Purpose, fleet_in, placed_ships};
use crate::formats::record::{self, Saved};
use crate::game::{Rules, check_fleet, sizes};
use crate::layout::{covered, no_layout, random_layout};
use crate::support::{Random, plural, quoted, read_file, shown, warn};

const FLEET_FILE_MIB: u64 = 1;
/// Enough for the longest match, with the largest grid and fleet.
const RECORD_MIB: u64 = 64;

/// Reads a fleet file, and checks that its fleet can be played under these rules. If only the types
/// are wanted, any positions are returned without being checked.
pub fn load_fleet(path: &Path, rules: Rules, purpose: Purpose) -> Result<Vec<Entry>> {
    let file = fleet_file::read(&read_file(path, FLEET_FILE_MIB)?, rules, purpose).map_err(
        |problems| {
            let mut lines: Vec<String> =
                problems.first.iter().map(|one| located(path, one)).collect();
            if problems.more > 0 {
                lines.push(format!(
                    "{}: and {}",
                    shown(path),
                    plural(problems.more, "more bad line")
                ));
            }
            anyhow!("{}\nA correct line is: {EXAMPLE}", lines.join("\n"))
        },
    )?;
    for (line, text) in &file.titles {
        warn(format_args!("{}:{line}: skipped as a title: {}", shown(path), quoted(text)));
    }
    let entries = file.entries;
    if entries.is_empty() {
        bail!("{}: the file has no ships\nA correct line is: {EXAMPLE}", shown(path));
    }
    check_playable(&entries, rules, purpose)
        .map_err(|cause| anyhow!("{}: {cause}", shown(path)))?;
    Ok(entries)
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

pub fn load_record(path: &Path) -> Result<Saved> {
    record::read(&read_file(path, RECORD_MIB)?).map_err(|problem| anyhow!(located(path, &problem)))
}

/// True if the file holds exactly this text.
pub fn still_holds(path: &Path, text: &str) -> bool {
    path.is_file() && read_file(path, RECORD_MIB).is_ok_and(|bytes| bytes == text.as_bytes())
}

fn located(path: &Path, problem: &Problem) -> String {
    format!("{}:{}: {}", shown(path), problem.line, problem.cause)
}
