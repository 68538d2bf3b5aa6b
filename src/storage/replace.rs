//! Replaces a file all at once, so that a kill or a full disk leaves the old one whole.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::support::shown;

pub const TEMPORARY_SUFFIX: &str = ".battleship-tmp";

/// New contents, on the disk but not yet under the file's name.
pub struct Replacement {
    temporary: PathBuf,
    target: PathBuf,
}

impl Replacement {
    /// Writes the contents beside `target`. The temporary name is always the same, so the next save
    /// clears away whatever a killed program has left.
    pub fn write(target: &Path, contents: impl AsRef<[u8]>) -> io::Result<Replacement> {
        let new =
            Replacement { temporary: with_suffix(target, TEMPORARY_SUFFIX), target: target.into() };
        let _ = fs::remove_file(&new.temporary);
        let mut file = File::create_new(&new.temporary)?;
        // A record holds the players' secrets, so it stays as private as it was.
        if let Ok(old) = fs::metadata(target) {
            let _ = file.set_permissions(old.permissions());
        }
        file.write_all(contents.as_ref())?;
        file.sync_all()?;
        Ok(new)
    }

    pub fn finish(self) -> io::Result<()> {
        fs::rename(&self.temporary, &self.target)?;
        // The new name survives a power cut only once the folder is synced. Not every system can.
        let _ = open_folder(&self.target).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.temporary);
    }
}

/// Replaces a file's contents all at once, whatever it held.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = Replacement::write(path, contents).and_then(Replacement::finish);
    written.with_context(|| format!("{}: cannot be written", shown(path)))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("{}: cannot be made", shown(path)))
}

/// Makes a folder that other users cannot look into, or closes one that is already there.
pub fn make_private_folder(path: &Path) -> Result<()> {
    make_folder(path)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .with_context(|| format!("{}: cannot be made private", shown(path)))?;
    Ok(())
}

/// Keeps other games from saving in the folder of `file`, until the result is dropped. It waits a
/// second at most, because saving matters more than the lock.
pub fn lock_folder(file: &Path) -> Option<File> {
    let started = Instant::now();
    loop {
        match try_to_lock_folder(file) {
            Ok(lock) => return Some(lock),
            Err(TryLockError::WouldBlock) if started.elapsed().as_secs() < 1 => {
                std::thread::sleep(Duration::from_micros(200))
            }
            Err(_) => return None,
        }
    }
}

#[cfg(not(windows))]
fn try_to_lock_folder(file: &Path) -> Result<File, TryLockError> {
    let folder = open_folder(file).map_err(TryLockError::Error)?;
    folder.try_lock()?;
    Ok(folder)
}

/// Windows cannot lock a folder. So the lock is a file in it which only one program can have open,
/// and which Windows removes when it is closed, even by a crash.
#[cfg(windows)]
fn try_to_lock_folder(file: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    // Windows reports this while the last holder's file is being removed.
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(file.with_file_name(".battleship-lock")).map_err(|error| {
        match error.raw_os_error() {
            Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
            _ => TryLockError::Error(error),
        }
    })
}

fn open_folder(file: &Path) -> io::Result<File> {
    File::open(file.with_file_name("."))
}

pub fn with_suffix(file: &Path, suffix: &str) -> PathBuf {
    OsString::from_iter([file.as_os_str(), suffix.as_ref()]).into()
}
