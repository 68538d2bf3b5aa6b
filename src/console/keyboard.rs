//! Reads stdin, if need be with a limit on the wait. Safe std has no such read, so from the first
//! time that one is needed, a thread does the reading and we wait on a channel.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use crate::support::{Input, read_line, skip_line};

#[derive(Default)]
pub struct Keyboard {
    from_thread: Option<Receiver<Input>>,
    /// A line that has been typed, but not yet asked for.
    held: Option<Input>,
}

impl Keyboard {
    /// Waits for the next line.
    pub fn read(&mut self) -> Input {
        match (self.held.take(), &self.from_thread) {
            (Some(input), _) => input,
            (None, Some(lines)) => lines.recv().unwrap_or(Input::End),
            (None, None) => read_whole_line(),
        }
    }

    /// Waits for a line for `patience` at most. If one comes, it is left for [`Keyboard::read`].
    pub fn has_line_within(&mut self, patience: Duration) -> bool {
        let lines = self.from_thread.get_or_insert_with(|| {
            let (sender, lines) = mpsc::sync_channel(0);
            // If the thread cannot start, the channel closes, and that counts as the input's end.
            let _ = thread::Builder::new()
                .spawn(move || while sender.send(read_whole_line()).is_ok() {});
            lines
        });
        if self.held.is_none() {
            self.held = match lines.recv_timeout(patience) {
                Ok(input) => Some(input),
                Err(RecvTimeoutError::Disconnected) => Some(Input::End),
                Err(RecvTimeoutError::Timeout) => None,
            };
        }
        self.held.is_some()
    }
}

/// The rest of a line that is too long is thrown away. If it never ends, the input has.
fn read_whole_line() -> Input {
    let mut stdin = io::stdin().lock();
    match read_line(&mut stdin) {
        Input::TooLong if !skip_line(&mut stdin) => Input::End,
        input => input,
    }
}
