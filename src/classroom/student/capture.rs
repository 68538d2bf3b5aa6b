//! Runs a script to its end, with all its input given beforehand and limits on time and output.

use std::io::{self, Read, Write};
use std::process::ExitStatus;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::support::{Launch, ProcessGroup, lock};

pub const MOST_OUTPUT_MIB: usize = 8;
const MOST_OUTPUT_BYTES: usize = MOST_OUTPUT_MIB << 20;
const POLL_EVERY: Duration = Duration::from_millis(1);
/// How long we wait for the last of the output, which a process that escaped could hold open.
const DRAIN_TIME: Duration = Duration::from_secs(2);
/// How long a program has, once we have closed its stdout, to say on stderr where it was.
const TIME_FOR_LAST_WORDS: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It printed more than we keep on stdout.
    Flooded,
}

pub struct Captured {
    pub ending: Ending,
    pub stdout: String,
    /// The start of its stderr.
    pub stderr: String,
}

impl Captured {
    pub fn exit_code(&self) -> Option<i32> {
        match self.ending {
            Ending::Exited(status) => status.code(),
            Ending::TimedOut | Ending::Flooded => None,
        }
    }

    pub fn succeeded(&self) -> bool {
        self.exit_code() == Some(0)
    }
}

pub fn capture(launch: &Launch, input: &str, time: Duration) -> io::Result<Captured> {
    let (mut group, mut pipes) = ProcessGroup::start(launch)?;
    let input = input.to_string();
    // The program may rightly stop reading early, so an error in writing means nothing.
    thread::Builder::new().spawn(move || pipes.stdin.write_all(input.as_bytes()))?;
    let stdout = Collector::start(pipes.stdout, WhenFull::Close)?;
    let stderr = Collector::start(pipes.stderr, WhenFull::Discard)?;
    let mut deadline = Instant::now() + time;
    let status = loop {
        if stdout.is_full() {
            deadline = deadline.min(Instant::now() + TIME_FOR_LAST_WORDS);
        }
        let status = group.exit_status();
        if status.is_some() || Instant::now() > deadline {
            break status;
        }
        thread::sleep(POLL_EVERY);
    };
    let ending = match status {
        _ if stdout.is_full() => Ending::Flooded,
        Some(status) => Ending::Exited(status),
        None => Ending::TimedOut,
    };
    group.kill();
    let [stdout, stderr] = [stdout, stderr].map(|it| launch.without_own_paths(&it.finish()));
    Ok(Captured { ending, stdout, stderr })
}

#[derive(PartialEq)]
enum WhenFull {
    Close,
    Discard,
}

/// Reads a pipe on a thread of its own, so that the program never has to wait for us.
struct Collector {
    bytes: Arc<Mutex<Vec<u8>>>,
    thread: JoinHandle<()>,
}

impl Collector {
    fn start(mut pipe: impl Read + Send + 'static, when_full: WhenFull) -> io::Result<Collector> {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let thread = thread::Builder::new().spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut kept = lock(&shared);
                let room = MOST_OUTPUT_BYTES - kept.len();
                kept.extend(&buffer[..count.min(room)]);
                if count >= room && when_full == WhenFull::Close {
                    break;
                }
            }
        })?;
        Ok(Collector { bytes, thread })
    }

    fn is_full(&self) -> bool {
        lock(&self.bytes).len() == MOST_OUTPUT_BYTES
    }

    fn finish(self) -> String {
        let deadline = Instant::now() + DRAIN_TIME;
        while !self.thread.is_finished() && Instant::now() < deadline {
            thread::sleep(POLL_EVERY);
        }
        String::from_utf8_lossy(&lock(&self.bytes)).into_owned()
    }
}
