//! The folder in which the latest games are recorded without being asked for. Each game has a file
//! of its own there, so starting one never harms another.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::make_folder;
use crate::support::shown;

const GAMES_KEPT: usize = 10;

fn folder() -> Result<PathBuf> {
    // The XDG specification says that an empty or relative value is to be ignored.
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
    let usual = match cfg!(windows) {
        true => variable("LOCALAPPDATA"),
        false => variable("HOME").map(|home| home.join(".local/state")),
    };
    let state = variable("XDG_STATE_HOME").or(usual).context("there is no home folder")?;
    Ok(state.join("battleship"))
}

/// Our files, with the one that was written last at the end. Each comes with its number, as in
/// `game-7.txt`.
fn games() -> Result<Vec<(u32, PathBuf)>> {
    let entries = fs::read_dir(folder()?).into_iter().flatten().flatten();
    let numbered = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        Some((name.strip_prefix("game-")?.split_once(".txt")?.0.parse().ok()?, entry.path()))
    });
    let mut games: Vec<(u32, PathBuf)> = numbered.collect();
    games.sort_by_cached_key(|(number, path)| {
        (path.metadata().and_then(|it| it.modified()).ok(), *number)
    });
    Ok(games)
}

/// The record of the game that was played last.
pub fn last_game() -> Result<PathBuf> {
    // A kill can leave an empty file, or a save that was only half written.
    let is_record = |path: &PathBuf| {
        path.metadata().is_ok_and(|it| it.len() > 0)
            && path.extension().is_some_and(|it| !it.to_string_lossy().starts_with("battleship"))
    };
    let last = games()?.into_iter().map(|(_, path)| path).rfind(is_record);
    last.context("no game has been kept yet: play one on a terminal, or name a FILE")
}

/// Makes an empty file for a new game, and removes the oldest games to make room.
pub fn file_for_new_game() -> Result<PathBuf> {
    let (folder, games) = (folder()?, games()?);
    make_folder(&folder)?;
    let mut number = games.iter().map(|(number, _)| *number).max().unwrap_or(0);
    loop {
        number = number.wrapping_add(1);
        let path = folder.join(format!("game-{number}.txt"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            made => made.with_context(|| format!("{}: cannot be written", shown(&path)))?,
        };
        games.iter().rev().skip(GAMES_KEPT - 1).for_each(|(_, old)| drop(fs::remove_file(old)));
        return Ok(path);
    }
}
