//! A student's program once it is built, and how to start it.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::sanitizer;
use super::workshop::Workshop;
use crate::support::Launch;

/// Dates every file long ago, and then copies them all. Whatever has a later date after that has been
/// changed by the program.
const KEEP_A_COPY: &str = "find . -exec touch -h -t 200001010000 {} +
    touch -t 200101010000 ../out/stamp && mkdir ../out/clean && cp -Rp . ../out/clean";
const RESTORE: &str = r#"if [ -n "$(find . -newer ../out/stamp 2>&1)" ]; then
    chmod -R u+rwx . && find . -mindepth 1 -delete && cp -Rp ../out/clean/. .
fi 2>/dev/null"#;
const TIME_FOR_A_COPY: Duration = Duration::from_secs(60);

pub struct Built {
    /// The shell command that goes to the program's folder, and the one that starts it there.
    pub(super) go_to_folder: String,
    pub(super) command: String,
    pub(super) is_sanitized: bool,
    /// Some lines for the student on what was built, and with what.
    pub description: String,
    /// All that the compiler printed.
    pub output: String,
    pub is_c_or_cpp: bool,
    /// True if it has both the sanitizer and the probe in it.
    pub has_probe: bool,
}

impl Built {
    /// How to start the program, after the shell commands in `before`.
    pub fn launch(&self, workshop: &Workshop, before: &str) -> Launch {
        self.launch_with(workshop, "", before, &format!("exec {}", self.command))
    }

    /// Call this once, before [`Built::launch_afresh`].
    pub fn keep_a_clean_copy(&self, workshop: &Workshop) -> Result<()> {
        let copied = workshop.run_tool(KEEP_A_COPY, TIME_FOR_A_COPY)?;
        ensure!(copied.succeeded(), "its files cannot be copied");
        Ok(())
    }

    /// Starts the program among its files as they were after the build, whatever it has done to them
    /// in earlier runs. Some programs take their seed from their process ID, which is always the same
    /// in a new sandbox, so we first use up `ids_to_skip` of those.
    pub fn launch_afresh(&self, workshop: &Workshop, before: &str, ids_to_skip: usize) -> Launch {
        let start = match ids_to_skip {
            0 => format!("exec {}", self.command),
            _ => format!("{}{}\nexit $?", "(:)\n".repeat(ids_to_skip), self.command),
        };
        self.launch_with(workshop, RESTORE, before, &start)
    }

    fn launch_with(&self, workshop: &Workshop, first: &str, before: &str, start: &str) -> Launch {
        let limit = if self.is_sanitized { sanitizer::MEMORY_LIMIT } else { "" };
        let script = format!("{first}\n{}{limit}{before}\n{start}", self.go_to_folder);
        workshop.launch(script.trim_start(), !self.is_sanitized)
    }
}
