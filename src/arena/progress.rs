//! A progress bar on stderr, when that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const WIDTH: u64 = 40;
const REDRAW_EVERY: Duration = Duration::from_millis(100);

pub struct Progress {
    total: u64,
    /// `None` if there is no bar.
    drawn_at: Option<Instant>,
}

impl Progress {
    pub fn new(total: u64, wanted: bool) -> Progress {
        Progress { total, drawn_at: (wanted && io::stderr().is_terminal()).then(Instant::now) }
    }

    pub fn show(&mut self, done: u64) {
        if self.drawn_at.is_some_and(|drawn_at| drawn_at.elapsed() > REDRAW_EVERY) {
            let bar = "#".repeat((done * WIDTH / self.total) as usize);
            let (width, total) = (WIDTH as usize, self.total);
            let _ = write!(io::stderr(), "\r[{bar:.<width$}] {done} of {total} games");
            self.drawn_at = Some(Instant::now());
        }
    }

    /// Makes way for other output.
    pub fn erase(&self) {
        if self.drawn_at.is_some() {
            let _ = write!(io::stderr(), "\r{:79}\r", "");
        }
    }
}
