//! Passes a program's output on to our stdout, and puts our pictures on stderr.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use crate::classroom::student::MOST_OUTPUT_MIB;
use crate::console::render::{Ink, Paint};
use crate::support::printable;

/// After each answer this much output is shown at once. The rest waits until we know that it has an
/// end, so that a loop cannot push all that came before it off the screen.
const BYTES_SHOWN_AT_ONCE: usize = 1024;
const LONGEST_PROMPT: usize = 500;
const ERASE_THE_LINE: &str = "\r\x1b[K";

pub struct Screen {
    /// True if stdout and stderr are both a terminal.
    is_one_screen: bool,
    paint: Paint,
    bytes_since_answer: usize,
    waiting_output: Vec<u8>,
    /// The last line of the output, if it is unfinished.
    prompt: Vec<u8>,
    last_picture: Vec<String>,
}

impl Screen {
    pub fn new(is_one_screen: bool, paint: Paint) -> Screen {
        Screen {
            is_one_screen,
            paint: Paint { colour: paint.colour && is_one_screen },
            bytes_since_answer: 0,
            waiting_output: Vec::new(),
            prompt: Vec::new(),
            last_picture: Vec::new(),
        }
    }

    pub fn is_flooded(&self) -> bool {
        self.bytes_since_answer >= MOST_OUTPUT_MIB << 20
    }

    pub fn print(&mut self, text: &[u8]) -> Result<()> {
        let room = BYTES_SHOWN_AT_ONCE.saturating_sub(self.bytes_since_answer);
        let (now, later) = text.split_at(text.len().min(room));
        self.bytes_since_answer += text.len();
        self.waiting_output.extend(later);
        self.write(now)
    }

    pub fn flush(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.waiting_output);
        self.write(&text)
    }

    fn write(&mut self, text: &[u8]) -> Result<()> {
        if let Some(end) = text.iter().rposition(|&byte| byte == b'\n') {
            self.prompt = text[end + 1..].to_vec();
        } else if self.prompt.len() <= LONGEST_PROMPT {
            self.prompt.extend(text);
        }
        let mut stdout = io::stdout();
        Ok(stdout.write_all(text).and_then(|()| stdout.flush())?)
    }

    /// Draws the lists if they have changed. On a terminal they go above the prompt.
    pub fn draw(&mut self, picture: Vec<String>) -> Result<()> {
        self.flush()?;
        if picture == self.last_picture {
            return Ok(());
        }
        let lines =
            if picture.is_empty() { "No nodes are left.".into() } else { picture.join("\n") };
        let lines = self.paint.ink(Ink::Latest, &lines);
        self.last_picture = picture;
        if self.prompt.is_empty() {
            add(format!("{lines}\n").as_bytes());
        } else if self.is_one_screen && self.prompt.len() <= LONGEST_PROMPT {
            add(&[format!("{ERASE_THE_LINE}{lines}\n").as_bytes(), &self.prompt].concat());
        } else {
            add(format!("\n{lines}\n").as_bytes());
        }
        Ok(())
    }

    /// Shows an answer that came from a pipe, as the terminal would have if it had been typed.
    pub fn note_answer(&mut self, answer: &[u8]) -> Result<()> {
        self.flush()?;
        self.bytes_since_answer = 0;
        if !self.is_one_screen || answer.is_empty() {
            return Ok(());
        }
        if !io::stdin().is_terminal() {
            let answer = printable(String::from_utf8_lossy(answer).trim_end());
            add(format!("{answer}\n").as_bytes());
        }
        self.prompt.clear();
        Ok(())
    }

    /// Leaves the cursor at the start of a line.
    pub fn finish(mut self) -> Result<()> {
        if !self.is_flooded() {
            self.flush()?;
        }
        if !self.prompt.is_empty() {
            add(b"\n");
        }
        Ok(())
    }
}

/// If stderr is closed there is nobody left to show it to.
fn add(bytes: &[u8]) {
    let _ = io::stderr().write_all(bytes);
}
