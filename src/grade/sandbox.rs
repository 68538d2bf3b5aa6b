//! Confines builds and bots with bubblewrap, whose command is `bwrap`.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::work::{entries, name_of_file};
use crate::support::shell_word;

/// The program gets namespaces of its own. So it has no network, it sees no other process, and all
/// that it starts dies with it. Of the files, it sees only what is mounted here or added below.
const OPTIONS: &str = "--unshare-all --die-with-parent --new-session --cap-drop ALL \
    --proc /proc --dev /dev --tmpfs /tmp --bind .. /work --chdir /work/source \
    --setenv HOME /tmp --setenv LANG C.UTF-8 --setenv PATH /tools:/usr/local/bin:/usr/bin:/bin";
const SYSTEM: [&str; 6] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/// Most of `/etc` is private. Tools need the entries that begin like these.
const IN_ETC: [&str; 5] = ["alternatives", "ld.so", "java", "python", "crypto-policies"];

/// The start of a shell command that runs the rest of it in a sandbox. It is run in the folder of a
/// student's sources. The `private` folders stay hidden, even if they lie among the system's.
pub fn sandbox_command(private: &[PathBuf]) -> String {
    let word = |path: &Path| shell_word(&path.to_string_lossy());
    // We empty the environment before bwrap starts, as a bot can read that of bwrap itself.
    let mut command = format!("env -i PATH=\"$PATH\" bwrap {OPTIONS}");
    let mut visible = entries(Path::new("/etc")).unwrap_or_default();
    visible.retain(|path| IN_ETC.iter().any(|start| name_of_file(path).starts_with(start)));
    for path in visible.into_iter().chain(SYSTEM.map(PathBuf::from)) {
        command += &format!(" --ro-bind-try {0} {0}", word(&path));
    }
    for folder in private.iter().filter(|folder| SYSTEM.iter().any(|top| folder.starts_with(top))) {
        command += &format!(" --tmpfs {}", word(folder));
    }
    // Rust is usually installed in the home folder, so we show its compiler in another place.
    if let Ok(output) = Command::new("rustc").args(["--print", "sysroot"]).output()
        && output.status.success()
    {
        let rust = shell_word(String::from_utf8_lossy(&output.stdout).trim());
        command += &format!(" --ro-bind {rust}/bin /rust/bin --ro-bind {rust}/lib /rust/lib");
        command += " --symlink /rust/bin/rustc /tools/rustc";
    }
    command
}
