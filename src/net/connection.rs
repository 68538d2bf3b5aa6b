//! One connection, and how the guest makes it. Threads do its reading and writing, so that neither
//! can hold up the game.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::{Code, HELLO, QUIT, REPLACED, REPLY, VERSION, WELCOME};
use crate::console::Incoming;
use crate::support::{MAX_LINE_BYTES, first_word, printable, quoted};

/// An idle side sends an empty line this often, so that a long silence means a dead line.
const PULSE: Duration = Duration::from_secs(10);
const LONGEST_SILENCE: Duration = Duration::from_secs(45);

const TIME_TO_ANSWER: Duration = Duration::from_secs(15);

/// A host that sends more than this ahead is made to wait.
const MOST_LINES_AHEAD: usize = 64;

const HOST_GONE: &str = "the host has gone away, or the line has dropped; \
                         if the game is still open, the same command joins it again";

/// Dropping it sends what is left, and hangs up.
pub struct Connection {
    outbox: Sender<String>,
    writer: JoinHandle<()>,
}

impl Connection {
    /// Starts the threads. `hear` is called with each line that comes, and with `None` when the
    /// connection ends.
    pub fn open(
        mut input: BufReader<TcpStream>,
        hear: impl Fn(Option<String>) + Send + 'static,
    ) -> io::Result<Connection> {
        // On Windows a socket and its clone do not share their time-outs, so each is set on the one
        // that uses it.
        let reading = input.get_ref();
        reading.set_nonblocking(false)?;
        reading.set_nodelay(true)?;
        reading.set_read_timeout(Some(LONGEST_SILENCE))?;
        let writing = reading.try_clone()?;
        writing.set_write_timeout(Some(PULSE))?;
        let (outbox, texts) = mpsc::channel();
        let writer = thread::Builder::new().spawn(move || write_all(writing, &texts))?;
        thread::Builder::new().spawn(move || {
            while let Some(line) = whole_line(&mut input) {
                if !line.is_empty() {
                    hear(Some(line));
                }
            }
            hear(None);
        })?;
        Ok(Connection { outbox, writer })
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

/// The next line, or `None` if it is incomplete: an `A10` that was cut short must not pass for
/// `A1`.
fn whole_line(input: &mut impl BufRead) -> Option<String> {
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

/// Joins the game at `address`, or says why not.
pub fn call(address: &str, code: &Code) -> Result<(Connection, Receiver<Incoming>)> {
    let shown = printable(address);
    let stream = connect(address).with_context(|| format!("cannot connect to {shown}"))?;
    stream.set_read_timeout(Some(TIME_TO_ANSWER))?;
    let said = (&stream).write_all(format!("{HELLO}{VERSION} {code}\n").as_bytes());
    let mut input = BufReader::new(stream);
    let reply = said.ok().and_then(|()| whole_line(&mut input));
    let reply = reply.with_context(|| {
        format!("{shown} gave no answer: it is busy, or is not a battleship host")
    })?;
    match reply.strip_prefix(REPLY).map(first_word) {
        Some((VERSION, WELCOME)) => {}
        Some((VERSION, _)) => bail!("the code is wrong: ask the host for the one on their screen"),
        Some((other, _)) => bail!(
            "the host has version {} of the network game, and this program has version {VERSION}: install the same release on both",
            quoted(other)
        ),
        None => bail!("{shown} is not a battleship host: it said {}", quoted(&reply)),
    }
    let (events, receiver) = mpsc::sync_channel(MOST_LINES_AHEAD);
    let connection = Connection::open(input, move |line| {
        let _ = events.send(match line {
            Some(line) if line == QUIT => Incoming::Quit,
            Some(line) if line == REPLACED => {
                Incoming::Failure("the game was joined again with the same code, and goes on there")
            }
            Some(line) => Incoming::Line(line),
            None => Incoming::Failure(HOST_GONE),
        });
    })?;
    Ok((connection, receiver))
}

/// A name may stand for several addresses.
fn connect(address: &str) -> io::Result<TcpStream> {
    let mut connected = Err(io::Error::other("the name has no address"));
    for address in address.to_socket_addrs()? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, TIME_TO_ANSWER));
    }
    connected
}
