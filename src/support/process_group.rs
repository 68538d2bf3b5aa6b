//! Starts someone else's program so that neither it nor its children can outlive ours.

use std::io;
use std::path::PathBuf;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// How long we wait for something that ought to happen at once.
const GRACE: Duration = Duration::from_millis(200);

/// Waits for its input to close, which happens however we end, and then kills its own process
/// group. The program and its children are in that group.
const WATCHDOG: &str = "trap '' HUP INT TERM; read _; kill -s KILL 0";

/// A shell script to run, and where.
#[derive(Clone)]
pub struct Launch {
    pub script: String,
    pub folder: Option<PathBuf>,
}

impl Launch {
    /// What the script has printed, with its folder called `/work`, as it is in the sandbox. Whoever
    /// reads the text has no business to know where our own files are.
    pub fn without_own_paths(&self, printed: &str) -> String {
        let mut text = printed.to_string();
        for (path, stand_in) in [(self.folder.clone(), "/work"), (std::env::home_dir(), "~")] {
            if let Some(path) = path.filter(|path| path.parent().is_some()) {
                text = text.replace(&format!("{}/", path.display()), &format!("{stand_in}/"));
            }
        }
        text
    }
}

pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

/// A running script and all that it has started. They are killed when this is dropped.
pub struct ProcessGroup {
    child: Child,
    watchdog: Child,
}

impl ProcessGroup {
    pub fn start(launch: &Launch) -> io::Result<(ProcessGroup, Pipes)> {
        let watchdog = shell(WATCHDOG, 0).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut command = shell(&launch.script, watchdog.id());
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let mut child = command.spawn()?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::Error::other("the process has no pipes"));
        };
        Ok((ProcessGroup { child, watchdog }, Pipes { stdin, stdout, stderr }))
    }

    /// How the script ended, or `None` if it is still running.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    pub fn kill(&mut self) {
        // Closing the watchdog's input sets it off, unless the program has stopped the whole group.
        self.watchdog.stdin = None;
        if wait_briefly(|| self.watchdog.try_wait().ok().flatten()).is_none() {
            let _ = shell(&format!("kill -s KILL -- -{}", self.watchdog.id()), 0).output();
        }
        for process in [&mut self.watchdog, &mut self.child] {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

/// `sh -c script`, in the process group that `leader` leads, or a new one for 0.
fn shell(script: &str, leader: u32) -> Command {
    let mut command = Command::new("sh");
    command
        .arg("-c")
        .arg(script)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, leader as i32);
    #[cfg(not(unix))]
    let _ = leader;
    command
}

/// Calls `poll` until it finds something, for a fifth of a second at most.
pub fn wait_briefly<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + GRACE;
    loop {
        let found = poll();
        if found.is_some() || Instant::now() > deadline {
            return found;
        }
        thread::sleep(Duration::from_micros(500));
    }
}
