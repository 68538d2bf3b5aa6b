//! A bot's process, held so that it cannot block the referee.
//!
//! A pipe blocks when it is full or empty, so each of the three has a thread of its own,
//! and the referee only ever waits on channels, with a deadline.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use super::TimeBudget;
use crate::support::{Input, Launch, ProcessGroup, read_line, wait_briefly};

const STDERR_BYTES_KEPT: usize = 64 << 10;

pub struct Process {
    group: ProcessGroup,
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
        let (group, pipes) = ProcessGroup::start(launch)?;
        let (to_bot, texts) = mpsc::channel();
        let (deliveries, delivered) = mpsc::channel();
        // A short queue, so that a bot which prints without end is made to wait.
        let (lines, from_bot) = mpsc::sync_channel(4);
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        let shared = Arc::clone(&kept);
        thread::Builder::new().spawn(move || feed(pipes.stdin, &texts, &deliveries))?;
        thread::Builder::new().spawn(move || listen(pipes.stdout, &lines))?;
        let stderr_thread =
            thread::Builder::new().spawn(move || keep_the_end(pipes.stderr, &shared))?;
        Ok(Process {
            group,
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
        wait_briefly(|| self.group.exit_status())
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
        self.group.kill();
        wait_briefly(|| self.stderr_thread.is_finished().then_some(()));
        self.take_stderr()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.close();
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

fn keep_the_end(mut stderr: impl Read, kept: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        let Ok(mut kept) = kept.lock() else { return };
        kept.extend(&buffer[..count]);
        let excess = kept.len().saturating_sub(STDERR_BYTES_KEPT);
        kept.drain(..excess);
    }
}
