//! Waiting for a running program. Every wait has a deadline, so that a program which hangs fails
//! its own test and does not hold up the rest.

use std::io::{BufReader, Read};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::run::Run;

/// Only a test that has already failed waits this long for a line.
pub const PATIENCE: Duration = Duration::from_secs(40);

/// A whole run has longer, because grading a class may compile several projects.
const LONGEST_RUN: Duration = Duration::from_secs(300);

/// Asks again and again until `has_happened` says yes.
#[track_caller]
pub fn wait_until(event: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !has_happened() {
        assert!(Instant::now() < deadline, "gave up waiting until {event}");
        thread::sleep(Duration::from_micros(200));
    }
}

/// Closes the program's input and waits for it to end. A pipe that the test has taken gives no text.
#[track_caller]
pub fn wait_for_the_end(mut child: Child) -> Run {
    child.stdin = None;
    let stdout = read_in_the_background(child.stdout.take());
    let stderr = read_in_the_background(child.stderr.take());
    let Ok(stderr) = stderr.recv_timeout(LONGEST_RUN) else {
        child.kill().unwrap();
        panic!("the program did not end");
    };
    let stdout = stdout.recv_timeout(PATIENCE).expect("the program's output closes");
    let status = child.wait().unwrap().code().expect("no signal ended the program");
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    Run { status, stdout: text(stdout), stderr: text(stderr) }
}

/// Runs a `job` that may block on a thread of its own, so that the wait for it can have a deadline.
pub fn in_the_background<T: Send + 'static>(
    job: impl FnOnce() -> T + Send + 'static,
) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(job()));
    receiver
}

fn read_in_the_background(pipe: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    in_the_background(move || {
        let mut bytes = Vec::new();
        if let Some(mut pipe) = pipe {
            pipe.read_to_end(&mut bytes).unwrap();
        }
        bytes
    })
}

/// What a running program prints, read as it comes.
pub struct Output {
    bytes: Receiver<u8>,
    seen: Vec<u8>,
}

impl Output {
    pub fn of(source: impl Read + Send + 'static) -> Output {
        let (sender, bytes) = mpsc::channel();
        let mut source = BufReader::new(source).bytes().map_while(Result::ok);
        thread::spawn(move || source.try_for_each(|byte| sender.send(byte)));
        Output { bytes, seen: Vec::new() }
    }

    /// Reads on until `text`, and returns what came before it.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        self.until_any(&[text]).0
    }

    /// Reads on until one of the `texts`, and returns what came before it and which it was.
    #[track_caller]
    pub fn until_any<'a>(&mut self, texts: &[&'a str]) -> (String, &'a str) {
        let deadline = Instant::now() + PATIENCE;
        let start = self.seen.len();
        loop {
            for text in texts {
                if let Some(before) = self.seen[start..].strip_suffix(text.as_bytes()) {
                    return (String::from_utf8_lossy(before).into_owned(), text);
                }
            }
            if self.read_a_byte(deadline).is_err() {
                panic!("no {texts:?} in\n{}", String::from_utf8_lossy(&self.seen));
            }
        }
    }

    /// Waits for the output to close, and returns all of it from the very start.
    #[track_caller]
    pub fn until_closed(&mut self) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read_a_byte(deadline) {
                Ok(()) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return String::from_utf8(std::mem::take(&mut self.seen)).unwrap();
                }
                Err(RecvTimeoutError::Timeout) => {
                    panic!("no end to\n{}", String::from_utf8_lossy(&self.seen))
                }
            }
        }
    }

    /// The deadline holds even if the program prints without end.
    fn read_a_byte(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let Some(time_left) = deadline.checked_duration_since(Instant::now()) else {
            return Err(RecvTimeoutError::Timeout);
        };
        self.seen.push(self.bytes.recv_timeout(time_left)?);
        Ok(())
    }
}
