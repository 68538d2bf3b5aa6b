//! Lets in whoever knows the code. One thread looks at every caller in turn and waits for none.

use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::{Code, HELLO, REFUSED, REPLY, VERSION};
use crate::support::first_word;

const MOST_CALLERS: usize = 64;
const LONGEST_HELLO: usize = 100;
const TIME_FOR_HELLO: Duration = Duration::from_secs(5);

/// One code is looked at in each round, however many callers there are.
const ROUND: Duration = Duration::from_millis(10);

/// Whoever gave a wrong one is not told for this long.
const PENALTY: Duration = Duration::from_secs(1);

struct Caller {
    stream: TcpStream,

    stage: Stage,
    since: Instant,
}

enum Stage {
    /// With the bytes so far.
    Speaking(Vec<u8>),
    /// With what followed [`HELLO`].
    Waiting(String),
    Refused,
}

pub struct Door {
    listener: TcpListener,
    code: Code,
    /// Oldest first.
    callers: Vec<Caller>,
}

impl Door {
    pub fn new(listener: TcpListener, code: Code) -> std::io::Result<Door> {
        listener.set_nonblocking(true)?;
        Ok(Door { listener, code, callers: Vec::new() })
    }

    /// The next caller with the right code, or `None` if that one has another version.
    pub fn next_guest(&mut self) -> Option<TcpStream> {
        loop {
            thread::sleep(ROUND);
            self.accept();
            self.callers.retain_mut(Caller::stays);
            let Some((mut caller, hello)) = self.next_to_check() else { continue };
            let (version, code) = first_word(&hello);
            if code.parse() != Ok(self.code.clone()) {
                self.callers.push(Caller {
                    stage: Stage::Refused,
                    since: Instant::now(),
                    ..caller
                });
            } else if version == VERSION {
                return Some(caller.stream);
            } else {
                caller.refuse();
                return None;
            }
        }
    }

    /// Callers who are silent or refused make room for new ones, and so cannot keep the guest out.
    /// If everyone has a code to check, the new ones stay in the system's queue.
    fn accept(&mut self) {
        for _ in 0..MOST_CALLERS {
            let is_full = self.callers.len() == MOST_CALLERS;
            let spare = self.callers.iter().position(|caller| caller.hello().is_none());
            if is_full && spare.is_none() {
                return;
            }
            let Ok((stream, _)) = self.listener.accept() else { return };
            let mut caller =
                Caller { stream, stage: Stage::Speaking(Vec::new()), since: Instant::now() };
            if caller.stream.set_nonblocking(true).is_ok() && caller.stays() {
                if let Some(spare) = spare.filter(|_| is_full) {
                    self.callers.remove(spare);
                }
                self.callers.push(caller);
            }
        }
    }

    fn next_to_check(&mut self) -> Option<(Caller, String)> {
        let first = self.callers.iter().position(|caller| caller.hello().is_some())?;
        let hello = self.callers[first].hello()?.to_string();
        Some((self.callers.remove(first), hello))
    }
}

impl Caller {
    fn hello(&self) -> Option<&str> {
        if let Stage::Waiting(hello) = &self.stage { Some(hello) } else { None }
    }

    /// Takes in what it has said. False once it is to be hung up on.
    fn stays(&mut self) -> bool {
        match &mut self.stage {
            Stage::Speaking(bytes) => {
                let room = (LONGEST_HELLO - bytes.len()) as u64;
                let read = (&self.stream).take(room).read_to_end(bytes);
                let text = String::from_utf8_lossy(bytes).into_owned();
                let Some((line, _)) = text.split_once('\n') else {
                    let may_go_on = read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
                    return may_go_on && self.since.elapsed() < TIME_FOR_HELLO;
                };
                let Some(hello) = line.strip_prefix(HELLO) else { return false };
                self.stage = Stage::Waiting(hello.to_string());
                true
            }
            Stage::Refused if self.since.elapsed() >= PENALTY => {
                self.refuse();
                false
            }
            Stage::Waiting(_) | Stage::Refused => true,
        }
    }

    fn refuse(&mut self) {
        let _ = self.stream.write_all(format!("{REPLY}{VERSION} {REFUSED}\n").as_bytes());
    }
}
