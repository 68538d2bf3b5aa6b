//! A folder in which one student's work is unpacked, built and run, so that the submission itself
//! is never changed.
//!
//! It holds `source`, the copy of the work; `out`, for what is built; and `tmp`, which is the
//! program's home. The student's code can change all that lies in those three, so once it has run
//! we write nothing there and follow no link.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};

use super::capture::{Captured, capture};
use super::machine::Machine;
use super::source::is_executable;
use super::work::{MOST_FILES, MOST_MIB, entries, name_of_file};
use crate::storage::{make_folder, make_private_folder};
use crate::support::{Launch, printable, read_file, system_random};

const STUDENTS_FOLDERS: [&str; 3] = ["source", "out", "tmp"];

/// Ctrl-C ends us with no chance to tidy up. This waits for its input to close, which happens however
/// we end, and then removes the folder.
const JANITOR: &str = r#"trap '' HUP INT TERM; read _; chmod -R u+rwx "$0"; rm -rf "$0""#;

pub struct Workshop<'a> {
    pub machine: &'a Machine,
    /// An absolute path.
    folder: PathBuf,
    is_kept: bool,
    janitor: Option<Child>,
}

impl<'a> Workshop<'a> {
    /// A workshop in `folder`, which is removed when this is dropped.
    pub fn new(machine: &'a Machine, folder: PathBuf) -> Workshop<'a> {
        Workshop { machine, folder, is_kept: false, janitor: None }
    }

    /// A workshop among the system's temporary files.
    pub fn temporary(machine: &'a Machine) -> Result<Workshop<'a>> {
        let name = format!("battleship-{:016x}", system_random()?);
        Ok(Workshop::with_janitor(machine, std::path::absolute(std::env::temp_dir().join(name))?))
    }

    /// Another beside this one, for a second build of the same work.
    pub fn twin(&self) -> Workshop<'a> {
        Workshop::with_janitor(self.machine, self.folder.with_extension("twin"))
    }

    fn with_janitor(machine: &'a Machine, folder: PathBuf) -> Workshop<'a> {
        let mut janitor = Command::new("sh");
        janitor.args(["-c", JANITOR]).arg(&folder);
        janitor.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Workshop { machine, folder, is_kept: false, janitor: janitor.spawn().ok() }
    }

    /// Leaves the folder in place, so that its program can be run again later.
    pub fn keep(&mut self) {
        self.is_kept = true;
    }

    /// Empties the workshop, and puts these files in its folder of sources.
    pub fn fill<'b>(&self, files: impl IntoIterator<Item = (&'b str, &'b [u8])>) -> Result<()> {
        self.remove();
        ensure!(!self.folder.exists(), "what was left of its last build cannot be removed");
        make_private_folder(&self.folder)?;
        for name in STUDENTS_FOLDERS {
            make_folder(&self.folder.join(name))?;
        }
        for (name, bytes) in files {
            let path = self.folder.join("source").join(name);
            let made = path.parent().into_iter().try_for_each(fs::create_dir_all);
            made.and_then(|()| fs::write(&path, bytes))
                .with_context(|| format!("{}: cannot be copied", printable(name)))?;
        }
        self.machine.add_system_files(&self.folder)?;
        // Course sites drop the permission to run a script.
        allow_everything(&self.folder);
        if let Some(owner) = self.machine.owner(&self.folder) {
            let mut chown = Command::new("chown");
            let done = chown.args(["-R", "-h", &owner]).arg(&self.folder).output();
            ensure!(
                done.is_ok_and(|it| it.status.success()),
                "cannot give a folder to user {owner}"
            );
        }
        Ok(())
    }

    pub fn out(&self) -> PathBuf {
        self.folder.join("out")
    }

    /// How to start a shell script in the folder of sources.
    pub(super) fn launch(&self, script: &str, limits_memory: bool) -> Launch {
        let script = self.machine.confined(script, &self.folder, limits_memory);
        Launch { script, folder: Some(self.folder.clone()) }
    }

    /// Runs a compiler or the like. All that it prints is taken as its stdout.
    pub(super) fn run_tool(&self, script: &str, time: Duration) -> Result<Captured> {
        let launch = self.launch(&format!("exec 2>&1\n{script}"), true);
        capture(&launch, "", time).context("cannot start sh")
    }

    /// A file's contents, named from the folder of sources. It is empty unless it is a plain file.
    pub(super) fn read(&self, name: &str) -> Vec<u8> {
        let path = self.folder.join("source").join(name);
        if !path.symlink_metadata().is_ok_and(|details| details.is_file()) {
            return Vec::new();
        }
        read_file(&path, MOST_MIB).unwrap_or_default()
    }

    /// The name and date of each built program among the sources.
    pub fn programs(&self) -> Vec<(String, Option<SystemTime>)> {
        let mut programs = Vec::new();
        let mut folders = vec![(self.folder.join("source"), String::new())];
        for _ in 0..MOST_FILES {
            let Some((folder, prefix)) = folders.pop() else { break };
            for path in entries(&folder).unwrap_or_default() {
                let name = format!("{prefix}{}", name_of_file(&path));
                let Ok(details) = path.symlink_metadata() else { continue };
                if details.is_dir() && !holds_a_tool_s_own_programs(&name) {
                    folders.push((path, format!("{name}/")));
                } else if details.is_file() && is_executable(&name, &first_bytes(&path)) {
                    programs.push((name, details.modified().ok()));
                }
            }
        }
        programs.sort();
        programs
    }

    fn remove(&self) {
        if self.folder.exists() {
            // A program or an archive may have left a folder that we are not allowed to empty.
            allow_everything(&self.folder);
            // The standard library's own way would overflow our stack on folders nested deeply enough.
            let _ = Command::new("rm").arg("-rf").arg(&self.folder).output();
        }
    }
}

impl Drop for Workshop<'_> {
    fn drop(&mut self) {
        if !self.is_kept {
            self.remove();
        }
        if let Some(janitor) = &mut self.janitor {
            let _ = janitor.kill().and_then(|()| janitor.wait());
        }
    }
}

/// CMake and Cargo build small programs for their own use, and keep second copies of the real one.
fn holds_a_tool_s_own_programs(folder: &str) -> bool {
    let ends = ["CMakeFiles", "release/build", "release/deps", "debug/build", "debug/deps"];
    ends.iter().any(|end| folder.ends_with(end))
}

fn first_bytes(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(20).read_to_end(&mut bytes));
    bytes
}

fn allow_everything(folder: &Path) {
    let _ = Command::new("chmod").args(["-R", "u+rwx"]).arg(folder).output();
}
