//! Accepts connections, and lets in whoever knows the code. One thread looks at every caller in
//! turn and waits for none, so that no caller can hold up another.

use std::fmt;
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::str::FromStr;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{HELLO, REFUSED, REPLY, VERSION};
use crate::support::{first_word, quoted, system_random};

const MOST_CALLERS: usize = 64;
const LONGEST_HELLO: usize = 100;
const TIME_FOR_HELLO: Duration = Duration::from_secs(5);

/// Only one code is checked in each round, however many callers there are, which makes guessing
/// slow.
const ROUND: Duration = Duration::from_millis(10);

/// Whoever gives a wrong code is not told so for this long.
const PENALTY: Duration = Duration::from_secs(1);

struct Caller {
    stream: TcpStream,
    stage: Stage,
    since: Instant,
}

enum Stage {
    /// It has not finished its first line. These are the bytes so far.
    Speaking(Vec<u8>),
    /// It waits for its version and code, which are here, to be checked.
    Waiting(String),
    Refused,
}

pub struct Acceptor {
    listener: TcpListener,
    code: Code,
    /// Oldest first.
    callers: Vec<Caller>,
}

impl Acceptor {
    pub fn new(listener: TcpListener, code: Code) -> std::io::Result<Acceptor> {
        listener.set_nonblocking(true)?;
        Ok(Acceptor { listener, code, callers: Vec::new() })
    }

    /// Waits for a caller with the right code. Returns `None` if that caller has another version.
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
                if is_full && let Some(spare) = spare {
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

    /// Reads whatever the caller has sent. Returns false if we should hang up.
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

/// No 0, O, 1 or I, as the code is read out across a room.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 8;

/// What the guest must know to be let in, such as `K7F2-9QXM`.
#[derive(Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// Forty bits from the operating system.
    pub fn fresh() -> Result<Code> {
        let bytes =
            system_random().context("the system gave no randomness for a code")?.to_le_bytes();
        Ok(Code(bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()))
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Code, String> {
        let code = text.replace(['-', ' '], "").to_ascii_uppercase();
        if code.len() != CODE_LENGTH || !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(format!("the code {} is wrong: it has the form K7F2-9QXM", quoted(text)));
        }
        Ok(Code(code))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (first, second) = self.0.split_at(CODE_LENGTH / 2);
        write!(f, "{first}-{second}")
    }
}
