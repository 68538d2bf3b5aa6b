//! Lets in whoever knows the code. One thread looks at every caller in turn and waits for none.

use std::io::{ErrorKind, Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::{Code, HELLO, REFUSED, REPLY, VERSION};
use crate::support::first_word;

const MOST_CALLERS: usize = 64;
const LONGEST_HELLO: usize = 100;
const TIME_FOR_HELLO: Duration = Duration::from_secs(5);
const ROUND: Duration = Duration::from_millis(10);

/// After a wrong code, no code is looked at for this long, however many callers there are.
const PAUSE: Duration = Duration::from_millis(100);

/// And whoever gave it is not told for this long.
const PENALTY: Duration = Duration::from_secs(1);

struct Caller {
    stream: TcpStream,
    address: IpAddr,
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
    last_wrong_code: Option<(Instant, IpAddr)>,
}

impl Door {
    pub fn new(listener: TcpListener, code: Code) -> std::io::Result<Door> {
        listener.set_nonblocking(true)?;
        Ok(Door { listener, code, callers: Vec::new(), last_wrong_code: None })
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
                self.last_wrong_code = Some((Instant::now(), caller.address));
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

    fn accept(&mut self) {
        for _ in 0..MOST_CALLERS {
            let Ok((stream, address)) = self.listener.accept() else { return };
            let mut caller = Caller {
                stream,
                address: address.ip(),
                stage: Stage::Speaking(Vec::new()),
                since: Instant::now(),
            };
            if caller.stream.set_nonblocking(true).is_ok() && caller.stays() {
                self.callers.push(caller);
            }
            // Turning newcomers away would let silent callers keep the guest out.
            if self.callers.len() > MOST_CALLERS {
                let least = (0..self.callers.len()).min_by_key(|&index| self.standing(index));
                self.callers.remove(least.unwrap_or(0));
            }
        }
    }

    fn next_to_check(&mut self) -> Option<(Caller, String)> {
        if self.last_wrong_code.is_some_and(|(time, _)| time.elapsed() < PAUSE) {
            return None;
        }
        let first = (0..self.callers.len()).rev().max_by_key(|&index| self.standing(index))?;
        let Stage::Waiting(hello) = &self.callers[first].stage else { return None };
        let hello = hello.clone();
        Some((self.callers.remove(first), hello))
    }

    /// Highest for a caller with a code to check, from an address that has not just guessed wrong.
    fn standing(&self, index: usize) -> (bool, bool) {
        let Caller { address, stage, .. } = &self.callers[index];
        let has_guessed = self.last_wrong_code.is_some_and(|(_, guesser)| guesser == *address);
        (matches!(stage, Stage::Waiting(_)), !has_guessed)
    }
}

impl Caller {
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
