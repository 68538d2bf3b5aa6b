//! A folder in which one student's work is unpacked, built and run, so that the submission itself
//! is never changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::bot::{Launch, Process};
use crate::storage::make_folder;
use crate::support::{shell_word, shown};

/// The time for a command that does next to nothing.
const A_MOMENT: Duration = Duration::from_secs(10);

pub struct Workshop<'a> {
    pub folder: PathBuf,
    /// What goes in front of a command to confine it, if the instructor asked for that.
    pub sandbox: Option<&'a str>,
}

/// How a command ended.
pub struct Ending {
    /// `None` if it ran out of time.
    pub status: Option<i32>,
    /// The start of its stderr.
    pub errors: String,
}

impl Workshop<'_> {
    /// Empties the workshop, and puts these files in its folder of sources.
    pub fn fill<'a>(&self, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<()> {
        self.remove();
        make_folder(&self.sources())?;
        for (name, bytes) in files {
            let path = self.sources().join(name);
            path.parent().into_iter().try_for_each(make_folder)?;
            fs::write(&path, bytes)
                .with_context(|| format!("{}: cannot be written", shown(&path)))?;
        }
        // Course sites drop the permission to run a script.
        allow_everything(&self.folder);
        Ok(())
    }

    pub fn remove(&self) {
        // A bot or a zip may have left a folder that we are not allowed to empty.
        allow_everything(&self.folder);
        let _ = fs::remove_dir_all(&self.folder);
    }

    pub fn sources(&self) -> PathBuf {
        self.folder.join("source")
    }

    /// How to start a shell script here.
    pub fn launch(&self, script: &str) -> Launch {
        let script = match self.sandbox {
            Some(sandbox) => format!("exec {sandbox} sh -c {}", shell_word(script)),
            None => script.to_string(),
        };
        Launch { script, folder: Some(self.sources()), keeps_first_errors: false }
    }

    pub fn run(&self, script: &str, time: Duration) -> Result<Ending> {
        let launch = Launch { keeps_first_errors: true, ..self.launch(script) };
        let mut process = Process::start(&launch).context("cannot start sh")?;
        let (started, mut status) = (Instant::now(), None);
        while status.is_none() && started.elapsed() < time {
            status = process.exit_status();
        }
        Ok(Ending { status: status.map(|it| it.code().unwrap_or(-1)), errors: process.kill() })
    }

    /// Looks for a tool. The status is 0 if it is installed.
    pub fn look_for(&self, tool: &str) -> Result<Ending> {
        self.run(&format!("command -v {tool}"), A_MOMENT)
    }
}

fn allow_everything(folder: &Path) {
    let _ = Command::new("chmod").args(["-R", "u+rwx"]).arg(folder).output();
}
