//! Confines builds and programs with bubblewrap, whose command is `bwrap`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::work::{entries, name_of_file};
use crate::support::{hash, shell_word};

/// Where the program finds its home, Rust, and the packages that Cargo has fetched.
pub const HOME: &str = "/tmp";
pub const RUST: &str = "/rust";
pub const REGISTRY: &str = "/registry";

/// The program gets namespaces of its own. So it has no network, it sees no other process, and all
/// that it starts dies with it.
const NAMESPACES: &str = "--unshare-ipc --unshare-pid --unshare-net --unshare-uts \
    --unshare-cgroup-try --as-pid-1 --die-with-parent --new-session --cap-drop ALL";
/// Bubblewrap does not wait for the first process that it would start itself. In a container nobody
/// else does either, so each run would leave a zombie. It does wait for this shell. The program cannot
/// be the first process, as the system would keep signals from it. The shell's own words, such as
/// "Killed", are thrown away.
const FIRST_PROCESS: &str =
    r#"/bin/sh -c 'exec 3>&2 2>/dev/null; (exec "$@" 2>&3 3>&-); exit $?' sh"#;
/// It can write only in its workshop. Each folder is mounted by itself, so that the program cannot
/// swap one for a link that we would follow the next time we start it.
const OWN_FILES: &str = "--proc /proc --dev /dev --dir /work --dir /etc --dir /rust \
    --bind source /work/source --bind out /work/out --bind tmp /tmp --bind tmp /dev/shm \
    --ro-bind passwd /etc/passwd --ro-bind group /etc/group --chdir /";
const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/opt/homebrew"];
const DEBUGGING_SYMBOLS: &str = "/usr/lib/debug";
/// Most of `/etc` is private. Tools need the entries that begin like these.
const IN_ETC: [&str; 5] = ["alternatives", "ld.so", "java", "python", "crypto-policies"];

/// The limits on a process and on a file, and on the number of processes and threads. An honest Java
/// program needs about a quarter of the first, and a tenth of the last.
pub const MOST_MEMORY_GIB: u64 = 2;
pub const MOST_FILE_MIB: u64 = 256;
const MOST_PROCESSES: u64 = 512;

/// The user that an ordinary user appears as in the sandbox.
const STUDENT_ID: u64 = 1000;
/// The numbers that Linux systems keep free for short-lived users.
const SPARE_IDS: std::ops::Range<u64> = 61_184..65_520;

pub struct Sandbox {
    /// The options that show the system's tools.
    mounts: String,
    is_root: bool,
}

impl Sandbox {
    pub fn new(
        private: &[PathBuf],
        rust: Option<&Path>,
        registry: Option<&Path>,
        is_root: bool,
    ) -> Sandbox {
        let mut mounts = String::new();
        for folder in SYSTEM {
            mounts += &match fs::read_link(folder) {
                Ok(target) => format!(" --symlink {} {folder}", word(&target)),
                Err(_) => format!(" --ro-bind-try {folder} {folder}"),
            };
        }
        for path in entries(Path::new("/etc")).unwrap_or_default() {
            if IN_ETC.iter().any(|start| name_of_file(&path).starts_with(start)) {
                mounts += &format!(" --ro-bind-try {0} {0}", word(&path));
            }
        }
        for copy in installed_copies() {
            mounts += &format!(" --ro-bind /dev/null {}", word(&copy));
        }
        // The sanitizer would read all of this each time that it names a line of the student's own.
        let private = [private, &[PathBuf::from(DEBUGGING_SYMBOLS)]].concat();
        for folder in private.iter().flat_map(|it| it.canonicalize()).filter(|it| shows(it)) {
            mounts += &format!(" --tmpfs {}", word(&folder));
        }
        if let Some(rust) = rust.map(word) {
            mounts += &format!(" --ro-bind {rust}/bin {RUST}/bin --ro-bind {rust}/lib {RUST}/lib");
        }
        if let Some(registry) = registry {
            mounts += &format!(" --ro-bind {} {REGISTRY}", word(registry));
        }
        Sandbox { mounts, is_root }
    }

    /// The start of a shell command that runs the rest of it in the sandbox. It is run in the folder
    /// of a workshop.
    pub fn command(&self, workshop: &Path, limits_memory: bool) -> String {
        let files = format!("{OWN_FILES}{} --remount-ro /dev --remount-ro /", self.mounts);
        let user = match self.spare_user(workshop).map(|id| id.to_string()) {
            Some(id) => format!(
                "--cap-add CAP_SETUID --cap-add CAP_SETGID {FIRST_PROCESS} {}",
                as_user(&id, &id)
            ),
            None => format!("--unshare-user --uid {STUDENT_ID} --gid {STUDENT_ID} {FIRST_PROCESS}"),
        };
        // If the machine still runs short of memory, `choom` tells it to kill these programs first.
        let mut limits = format!(
            "choom -n 1000 -- prlimit --core=0 --fsize={} --nproc={MOST_PROCESSES}",
            MOST_FILE_MIB << 20
        );
        if limits_memory {
            limits += &format!(" --data={}", MOST_MEMORY_GIB << 30);
        }
        // We empty the environment before bwrap starts, as a program can read that of bwrap itself.
        format!(
            "env -i PATH=\"$PATH\" bwrap {NAMESPACES} {files} {user} {limits} env -C /work/source"
        )
    }

    /// Root is exempt from the limit on processes, so under root each workshop runs as a user of its
    /// own.
    pub fn spare_user(&self, workshop: &Path) -> Option<u64> {
        let number = hash([workshop.as_os_str().as_encoded_bytes()]);
        self.is_root.then_some(SPARE_IDS.start + number % (SPARE_IDS.end - SPARE_IDS.start))
    }

    /// Writes the lists of users and groups that the program will see. Some libraries crash if
    /// they cannot find the name of their user.
    pub fn write_users(&self, workshop: &Path) -> Result<()> {
        let id = self.spare_user(workshop).unwrap_or(STUDENT_ID);
        fs::write(workshop.join("passwd"), format!("student:x:{id}:{id}::{HOME}:/bin/sh\n"))?;
        fs::write(workshop.join("group"), format!("student:x:{id}:\n"))?;
        Ok(())
    }
}

/// True if the sandbox shows this path, unless it is private.
pub fn shows(path: &Path) -> bool {
    SYSTEM.iter().any(|folder| path.starts_with(folder))
}

/// The start of a command with which root runs the rest of it as another user.
pub fn as_user(user: &str, group: &str) -> String {
    format!("setpriv --reuid {user} --regid {group} --clear-groups --no-new-privs")
}

/// The copies of our own program that the sandbox would show. A bot could let one play for it.
fn installed_copies() -> BTreeSet<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let usual = ["/usr/local/bin", "/usr/bin", "/usr/local/games", "/usr/games"].map(PathBuf::from);
    let named = std::env::split_paths(&path).chain(usual).map(|folder| folder.join("battleship"));
    let copies = named.chain(std::env::current_exe()).flat_map(|copy| copy.canonicalize());
    copies.filter(|copy| copy.is_file() && shows(copy)).collect()
}

/// Says why the sandbox did not start, and what to do about it.
pub fn how_to_mend(cause: &str) -> String {
    format!(
        "The sandbox cannot start, so no student's code has been run: {cause}

It needs Linux and bubblewrap:
  sudo apt install bubblewrap
On Ubuntu 24.04 and later, AppArmor must also allow it:
  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) {{ userns, }}' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser -r /etc/apparmor.d/bwrap
On macOS or in a container, --no-sandbox runs the code as you, with all your files in its reach. \
Use a spare account for that."
    )
}

fn word(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}
