//! Reads a running program's stdout and stderr, and takes the probe's marks and reports out of them.

use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::classroom::evidence::MARK;

/// The probe reports at once, so this is reached only if the program has interfered with it.
const TIME_FOR_A_REPORT: Duration = Duration::from_secs(10);
const MOST_REPORT_BYTES: usize = 32 << 20;
const MOST_STDERR_KEPT: usize = 64 << 10;

#[derive(Debug, PartialEq)]
pub enum Piece {
    Text(Vec<u8>),
    Mark,
}

pub struct Pipes {
    /// The program's stdout. Each mark in it has its report.
    pub output: Receiver<Piece>,
    reports: Receiver<String>,
    /// The start of the program's own stderr, which has been passed on to ours as it came.
    stderr: Receiver<Vec<u8>>,
}

impl Pipes {
    pub fn of(child: &mut Child) -> Result<Pipes> {
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (stdout_pipe, stderr_pipe) = pipes.context("the program has no pipes")?;
        let (output_sender, output) = mpsc::sync_channel(16);
        let (report_sender, reports) = mpsc::channel();
        let (stderr_sender, stderr) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            split_at_marks(stdout_pipe, |piece| output_sender.send(piece).is_ok())
        })?;
        thread::Builder::new().spawn(move || {
            let mut report: Option<Vec<u8>> = None;
            let mut bytes_kept = 0;
            split_at_marks(stderr_pipe, |piece| {
                match (piece, &mut report) {
                    (Piece::Mark, None) => report = Some(Vec::new()),
                    (Piece::Mark, Some(whole)) => {
                        let _ = report_sender.send(String::from_utf8_lossy(whole).into_owned());
                        report = None;
                    }
                    (Piece::Text(text), Some(begun)) if begun.len() < MOST_REPORT_BYTES => {
                        begun.extend(text);
                    }
                    (Piece::Text(_), Some(_)) => {}
                    (Piece::Text(text), None) => {
                        let _ = io::stderr().write_all(&text);
                        bytes_kept += text.len();
                        if bytes_kept <= MOST_STDERR_KEPT {
                            let _ = stderr_sender.send(text);
                        }
                    }
                }
                true
            });
            // A program whose heap is badly damaged may die in the middle of a report.
            let _ = report.map(|begun| report_sender.send(String::from_utf8_lossy(&begun).into()));
        })?;
        Ok(Pipes { output, reports, stderr })
    }

    pub fn next_report(&mut self) -> Option<String> {
        self.reports.recv_timeout(TIME_FOR_A_REPORT).ok()
    }

    /// Closes the program's stdout, which tells the probe of a flood. Returns the reports that are
    /// still to come, and the start of the program's own stderr.
    pub fn finish(self) -> (Vec<String>, String) {
        drop(self.output);
        let reports = std::iter::from_fn(|| self.reports.recv_timeout(TIME_FOR_A_REPORT).ok());
        let reports = reports.collect();
        let stderr: Vec<u8> = self.stderr.try_iter().flatten().collect();
        (reports, String::from_utf8_lossy(&stderr).into_owned())
    }
}

/// Hands on each piece as soon as it has come, until the pipe closes or `take` returns false.
fn split_at_marks(mut pipe: impl Read, mut take: impl FnMut(Piece) -> bool) {
    let mark = MARK.as_bytes();
    let mut pending = Vec::new();
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = pipe.read(&mut buffer) {
        pending.extend(&buffer[..count]);
        loop {
            // The end of what has come may be the first half of a mark.
            let could_be_a_mark = |rest: &[u8]| rest.starts_with(mark) || mark.starts_with(rest);
            let start = (0..pending.len()).find(|&start| could_be_a_mark(&pending[start..]));
            let piece = match start.unwrap_or(pending.len()) {
                0 if pending.starts_with(mark) => {
                    pending.drain(..mark.len());
                    Piece::Mark
                }
                0 => break,
                length => Piece::Text(pending.drain(..length).collect()),
            };
            if !take(piece) {
                return;
            }
        }
    }
    take(Piece::Text(pending));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_is_found_wherever_the_pipe_cuts_it_and_no_other_byte_is_lost() {
        let bytes = [b"a\0\0b\xff", MARK.as_bytes(), MARK.as_bytes(), b"c\0bat"].concat();
        for cut in 1..bytes.len() {
            let mut seen = Vec::new();
            split_at_marks(bytes[..cut].chain(&bytes[cut..]), |piece| {
                seen.extend(if let Piece::Text(text) = piece { text } else { b"|".to_vec() });
                true
            });
            assert_eq!(seen, b"a\0\0b\xff||c\0bat", "{cut}");
        }
    }
}
