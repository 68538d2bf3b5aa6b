//! A bot's process, held so that it can neither block the referee nor outlive it.
//!
//! A pipe blocks when it is full or empty, so each of the three has a thread of its own,
//! and the referee only ever waits on channels, with a deadline.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::TimeBudget;
use crate::support::{Input, read_line};

const STDERR_BYTES_KEPT: usize = 64 << 10;
/// How long a bot has to exit by itself, once its input is closed.
const GRACE: Duration = Duration::from_millis(200);

/// Waits for its input to close, which happens however the referee ends, and then kills its
/// own process group. The bot and its children are in that group.
const WATCHDOG: &str = "trap '' HUP INT TERM; read _; kill -s KILL 0";

/// A shell script to run.
#[derive(Clone, Default)]
pub struct Launch {
    pub script: String,
    pub folder: Option<PathBuf>,
    /// Of a long stderr we keep the end, unless this is set: a compiler's first errors matter most.
    pub keeps_first_errors: bool,
}

pub struct Process {
    child: Child,
    watchdog: Child,
    /// `None` once the bot's input is closed.
    to_bot: Option<Sender<String>>,
    /// One signal for each text that has gone into the pipe.
    delivered: Receiver<()>,
    undelivered: usize,
    from_bot: Receiver<Input>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    stderr_thread: JoinHandle<()>,
}

impl Process {
    pub fn start(launch: &Launch) -> io::Result<Process> {
        let watchdog = shell(WATCHDOG, 0).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut command = shell(&launch.script, watchdog.id());
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let mut child = command.spawn()?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::Error::other("the bot has no pipes"));
        };
        let (to_bot, texts) = mpsc::channel();
        let (deliveries, delivered) = mpsc::channel();
        // A short queue, so that a bot which prints without end is made to wait.
        let (lines, from_bot) = mpsc::sync_channel(4);
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        let (shared, keeps_first) = (Arc::clone(&kept), launch.keeps_first_errors);
        thread::Builder::new().spawn(move || feed(stdin, &texts, &deliveries))?;
        thread::Builder::new().spawn(move || listen(stdout, &lines))?;
        let stderr_thread =
            thread::Builder::new().spawn(move || keep_some(stderr, &shared, keeps_first))?;
        Ok(Process {
            child,
            watchdog,
            to_bot: Some(to_bot),
            delivered,
            undelivered: 0,
            from_bot,
            stderr: kept,
            stderr_thread,
        })
    }

    /// Queues text for the bot, without waiting.
    pub fn send(&mut self, text: String) {
        if let Some(to_bot) = &self.to_bot {
            // If the bot has gone, the next wait says so.
            let _ = to_bot.send(text);
            self.undelivered += 1;
        }
    }

    /// The bot's next line, or `None` when the time is up.
    pub fn receive(&self, time: &mut TimeBudget) -> Option<Input> {
        match time.receive(&self.from_bot) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => Some(Input::End),
            Err(RecvTimeoutError::Timeout) => None,
        }
    }

    /// Waits until everything sent is in the bot's pipe.
    pub fn await_delivery(&mut self, time: &mut TimeBudget) -> Result<(), RecvTimeoutError> {
        while self.undelivered > 0 {
            time.receive(&self.delivered)?;
            self.undelivered -= 1;
        }
        Ok(())
    }

    /// How the bot ended, if it has or does so very soon.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        wait_briefly(|| self.child.try_wait().ok().flatten())
    }

    /// The end of what it has written to stderr since the last call.
    pub fn take_stderr(&self) -> String {
        let take = |mut tail: MutexGuard<VecDeque<u8>>| Vec::from(std::mem::take(&mut *tail));
        String::from_utf8_lossy(&self.stderr.lock().map(take).unwrap_or_default()).into_owned()
    }

    /// Closes the bot's input, and gives it a moment to exit by itself.
    pub fn close(&mut self) {
        self.to_bot = None;
        self.exit_status();
    }

    /// Kills the bot, and returns the end of its stderr.
    pub fn kill(mut self) -> String {
        self.kill_group();
        wait_briefly(|| self.stderr_thread.is_finished().then_some(()));
        self.take_stderr()
    }

    fn kill_group(&mut self) {
        // Closing the watchdog's input sets it off, unless the bot has stopped the whole group.
        self.watchdog.stdin = None;
        if wait_briefly(|| self.watchdog.try_wait().ok().flatten()).is_none() {
            let _ = shell(&format!("kill -s KILL -- -{}", self.watchdog.id()), 0).output();
        }
        for process in [&mut self.watchdog, &mut self.child] {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.close();
        self.kill_group();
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

fn wait_briefly<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + GRACE;
    loop {
        let found = poll();
        if found.is_some() || Instant::now() > deadline {
            return found;
        }
        thread::sleep(Duration::from_micros(500));
    }
}

fn feed(mut stdin: impl Write, texts: &Receiver<String>, deliveries: &Sender<()>) {
    for text in texts {
        if stdin.write_all(text.as_bytes()).is_err() || deliveries.send(()).is_err() {
            return;
        }
    }
}

fn listen(stdout: impl Read, lines: &mpsc::SyncSender<Input>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let line = read_line(&mut stdout);
        let last = !matches!(line, Input::Line(_));
        if lines.send(line).is_err() || last {
            return;
        }
    }
}

fn keep_some(mut stderr: impl Read, kept: &Mutex<VecDeque<u8>>, keeps_first: bool) {
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        let Ok(mut kept) = kept.lock() else { return };
        kept.extend(&buffer[..count]);
        if keeps_first {
            kept.truncate(STDERR_BYTES_KEPT);
        }
        let excess = kept.len().saturating_sub(STDERR_BYTES_KEPT);
        kept.drain(..excess);
    }
}
