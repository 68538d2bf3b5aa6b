//! The folder in which the latest games are recorded without being asked for. Each game has a file
//! of its own there, so starting one never harms another.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::load_record;
use super::replace::{TEMPORARY_SUFFIX, make_private_folder, with_suffix};
use crate::support::{shown, whole_number};

const GAMES_KEPT: usize = 10;

/// What the last game is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    ToGoOn,
    /// For a replay or a rematch.
    Played,
}

/// How much would be lost with a game, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    NoShot,
    Finished,
    Unfinished,
}

/// `None` if the file cannot be read as a record.
fn worth_of(file: &Path) -> Option<Worth> {
    let saved = load_record(file).ok()?.saved;
    if !saved.has_shots() {
        return Some(Worth::NoShot);
    }
    Some(if saved.can_go_on() { Worth::Unfinished } else { Worth::Finished })
}

fn folder() -> Result<PathBuf> {
    // The XDG specification says that an empty or relative value is to be ignored.
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
    let usual = if cfg!(windows) {
        variable("LOCALAPPDATA")
    } else {
        variable("HOME").map(|home| home.join(".local/state"))
    };
    let state = variable("XDG_STATE_HOME").or(usual).context("there is no home folder")?;
    Ok(state.join("battleship"))
}

/// The number in one of our own names: `game-7.txt`, or `game-7.txt.old1` if two lines of play
/// have come from one game.
fn number_in(name: &str, prefix: &str) -> Option<usize> {
    let (number, suffix) = name.strip_prefix(prefix)?.split_once(".txt")?;
    let is_ours = suffix.is_empty() || suffix.strip_prefix(".old").and_then(whole_number).is_some();
    if is_ours { whole_number(number) } else { None }
}

/// Our files whose names begin with `prefix`, each with its number.
fn numbered_files(prefix: &str) -> Result<Vec<(usize, PathBuf)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder()?).into_iter().flatten().flatten() {
        if let Some(number) = number_in(&entry.file_name().to_string_lossy(), prefix) {
            files.push((number, entry.path()));
        }
    }
    Ok(files)
}

/// Our records, with the one that was written last in front. A kill or a full disk can leave an
/// empty file, and that is no game.
fn games() -> Result<Vec<PathBuf>> {
    let mut games = numbered_files("game-")?;
    games.retain(|(_, path)| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0));
    games.sort_by_cached_key(|(number, path)| {
        (path.metadata().and_then(|it| it.modified()).ok(), *number)
    });
    Ok(games.into_iter().rev().map(|(_, path)| path).collect())
}

/// The record of the game that was played last. One with no shot is chosen only if it hides no other
/// that could be wanted.
pub fn last_game(wanted: Wanted) -> Result<PathBuf> {
    let games = games()?;
    let Some(newest) = games.first() else {
        bail!("no game has been kept yet: play one on a terminal, or name a FILE");
    };
    for game in &games {
        match worth_of(game) {
            Some(Worth::NoShot) => {}
            Some(Worth::Finished) if wanted == Wanted::ToGoOn => break,
            _ => return Ok(game.clone()),
        }
    }
    Ok(newest.clone())
}

/// The fleet that was being invented, if that is the last thing that the player did.
pub fn last_fleet() -> Option<PathBuf> {
    let written = |path: &PathBuf| path.metadata().and_then(|it| it.modified()).ok();
    let fleets = numbered_files("fleet-").ok()?.into_iter().map(|(_, path)| path);
    let last_played = games().ok()?.first().and_then(written);
    fleets.max_by_key(written).filter(|fleet| written(fleet) > last_played)
}

/// Makes an empty file for a new game.
pub fn reserve_game() -> Result<PathBuf> {
    reserve("game-")
}

/// Makes an empty file for a fleet that is being invented.
pub fn reserve_fleet() -> Result<PathBuf> {
    reserve("fleet-")
}

fn reserve(prefix: &str) -> Result<PathBuf> {
    // The records hold secret layouts.
    let folder = folder()?;
    make_private_folder(&folder)?;
    let mut number = numbered_files(prefix)?.iter().map(|(number, _)| *number).max().unwrap_or(0);
    loop {
        number = number.wrapping_add(1);
        let path = folder.join(format!("{prefix}{number}.txt"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => bail!("{}: cannot be written: {error}", shown(&path)),
        }
    }
}

/// Removes old games, now that a `new` one has been saved with a shot in it. Those with no shot go
/// first and unfinished ones last, and of each kind the oldest. What we cannot read is left alone.
pub fn make_room_for(new: &Path) {
    let mut others = games().unwrap_or_default();
    others.retain(|game| game != new);
    if others.len() < GAMES_KEPT {
        return;
    }
    let mut others: Vec<(Worth, PathBuf)> =
        others.into_iter().rev().filter_map(|game| Some((worth_of(&game)?, game))).collect();
    others.sort_by_key(|(worth, _)| *worth);
    let too_many = (others.len() + 1).saturating_sub(GAMES_KEPT);
    for (_, game) in &others[..too_many] {
        let _ = fs::remove_file(game);
        let _ = fs::remove_file(with_suffix(game, TEMPORARY_SUFFIX));
    }
}
