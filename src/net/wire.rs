//! One connection. Threads do its reading and writing, so that neither can hold up the game.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::support::MAX_LINE_BYTES;

/// An idle side sends an empty line this often, so that a long silence means a dead line.
const PULSE: Duration = Duration::from_secs(10);
const LONGEST_SILENCE: Duration = Duration::from_secs(45);

/// Dropping it sends what is left, and hangs up.
pub struct Wire {
    outbox: Sender<String>,
    writer: JoinHandle<()>,
}

impl Wire {
    /// `hear` is given each line, and at last `None`.
    pub fn open(
        mut input: BufReader<TcpStream>,
        hear: impl Fn(Option<String>) + Send + 'static,
    ) -> io::Result<Wire> {
        let stream = input.get_ref().try_clone()?;
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(LONGEST_SILENCE))?;
        stream.set_write_timeout(Some(PULSE))?;
        let (outbox, texts) = mpsc::channel();
        let writer = thread::Builder::new().spawn(move || write_all(stream, &texts))?;
        thread::Builder::new().spawn(move || {
            while let Some(line) = whole_line(&mut input) {
                if !line.is_empty() {
                    hear(Some(line));
                }
            }
            hear(None);
        })?;
        Ok(Wire { outbox, writer })
    }

    /// Queues a line. If the other side has gone, `hear` is told.
    pub fn send(&self, line: &str) {
        let _ = self.outbox.send(format!("{line}\n"));
    }

    /// Sends a last line, and waits until it has gone.
    pub fn close(self, line: &str) {
        self.send(line);
        drop(self.outbox);
        let _ = self.writer.join();
    }
}

/// `None` unless the line is complete: `A10` that is cut short must not pass for `A1`.
pub fn whole_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = String::new();
    input.take(MAX_LINE_BYTES as u64).read_line(&mut line).ok()?;
    line.strip_suffix('\n').map(|line| line.trim().to_string())
}

fn write_all(mut stream: TcpStream, texts: &Receiver<String>) {
    loop {
        let text = match texts.recv_timeout(PULSE) {
            Ok(text) => text,
            Err(RecvTimeoutError::Timeout) => "\n".to_string(),
            Err(RecvTimeoutError::Disconnected) => break,
        };
        if stream.write_all(text.as_bytes()).is_err() {
            break;
        }
    }
    let _ = stream.shutdown(Shutdown::Both);
}
