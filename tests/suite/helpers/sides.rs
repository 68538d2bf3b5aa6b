//! Hosts and guests for the tests, all on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Instant;

use crate::helpers::support::*;

/// A running program, which is killed if it is dropped.
pub struct Side {
    child: Child,
    output: Output,
}

impl Side {
    pub fn start(options: &str) -> Side {
        let mut child = command(options, &[]).spawn().unwrap();
        let output = Output::of(child.stdout.take().unwrap());
        Side { child, output }
    }

    /// Types answers written as `A1 E|A3`.
    pub fn types(&mut self, text: &str) -> &mut Side {
        self.child.stdin.as_mut().unwrap().write_all(answers(text).as_bytes()).unwrap();
        self
    }

    /// Reads on until `text`, and returns what came before it.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        self.output.until(text)
    }

    /// Waits for it to end by itself, with its input still open.
    #[track_caller]
    pub fn end(mut self) -> Run {
        let stdout = self.output.until_closed();
        let stderr = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        Run { status: self.child.wait().unwrap().code().unwrap(), stdout, stderr }
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub struct Invitation {
    pub address: String,
    pub code: String,
}

impl Invitation {
    pub fn join(&self) -> Side {
        Side::start(&format!("join {} {}", self.address, self.code))
    }

    /// A bare connection that has said `text`.
    pub fn call(&self, text: &str) -> Raw {
        let mut raw = Raw::new(TcpStream::connect(&self.address).unwrap());
        raw.says(text);
        raw
    }

    pub fn join_raw(&self) -> Raw {
        self.call(&format!("battleship join 1 {}\n", self.code))
    }
}

pub struct Raw(BufReader<TcpStream>);

impl Raw {
    pub fn new(stream: TcpStream) -> Raw {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Raw(BufReader::new(stream))
    }

    /// The other end may rightly have hung up.
    pub fn says(&mut self, text: &str) {
        let _ = self.0.get_mut().write_all(text.as_bytes());
    }

    pub fn stop_talking(&self) {
        let _ = self.0.get_ref().shutdown(std::net::Shutdown::Write);
    }

    /// The lines up to one that begins with `start`.
    pub fn until(&mut self, start: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        let mut text = String::new();
        while !text.lines().last().is_some_and(|line| line.starts_with(start)) {
            let is_open = self.0.read_line(&mut text).unwrap() > 0;
            assert!(is_open && Instant::now() < deadline, "no {start:?} in\n{text}");
        }
        text.replace("\n\n", "\n")
    }

    /// All that comes before the other end hangs up.
    pub fn rest(self) -> String {
        // A read that timed out would pass for the end, so the deadline is left to `Output`.
        self.0.get_ref().set_read_timeout(None).unwrap();
        Output::of(self.0).until_closed()
    }
}

/// Starts `host` or `resume` on a free port.
pub fn listen(options: &str) -> (Side, Invitation) {
    let mut host = Side::start(&format!("{options} --listen 127.0.0.1:0"));
    assert_eq!(host.until("Listening on "), "");
    let (address, code) = (host.until(" with code "), host.until("\n"));
    assert_eq!(host.until("\n"), format!("battleship join {address} {code}"));
    (host, Invitation { address, code })
}

/// A game on 4x4 with a Tug of 2 squares and a Raft of 1.
pub fn small_game(scratch: &Scratch, options: &str) -> String {
    format!(
        "--size 4 --ships {} {options}",
        scratch.file("fleet.txt", "Tug, 2, , , , Z\nRaft, 1\n")
    )
}

pub fn host_small(scratch: &Scratch, options: &str) -> (Side, Invitation) {
    listen(&format!("host {}", small_game(scratch, options)))
}
