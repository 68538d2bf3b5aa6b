//! Reads lines and files with a limit, so that no input can fill the memory.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::printable;

pub const MAX_LINE_BYTES: usize = 4096;
/// A line that runs on past this is taken to be endless.
const MOST_SKIPPED_BYTES: u64 = 1 << 28;

pub enum Input {
    Line(String),
    /// Over 4 KiB. The rest of it has not been read.
    TooLong,
    End,
}

/// The next line, trimmed. Input that cannot be read counts as ended.
pub fn read_line(input: &mut dyn BufRead) -> Input {
    let mut bytes = Vec::new();
    let count = input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
    match count {
        Ok(0) | Err(_) => Input::End,
        Ok(count) if count > MAX_LINE_BYTES && !bytes.ends_with(b"\n") => Input::TooLong,
        Ok(_) => Input::Line(
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_string(),
        ),
    }
}

/// Discards the rest of a line that was too long. Returns false if it never ends.
pub fn skip_line(input: &mut dyn BufRead) -> bool {
    let skipped = input.take(MOST_SKIPPED_BYTES).skip_until(b'\n');
    skipped.is_ok_and(|count| (count as u64) < MOST_SKIPPED_BYTES)
}

/// A file of at most `mebibytes`.
pub fn read_file(path: &Path, mebibytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = mebibytes << 20;
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{}: cannot be read", shown(path)))?;
    ensure!(bytes.len() as u64 <= most, "{}: the file is larger than {mebibytes} MiB", shown(path));
    Ok(bytes)
}

/// A text file of at most 1 MiB.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_file(path, 1)?).into_owned())
}

/// A file's text, with plain line ends and no byte-order mark. `None` if it is not UTF-8.
pub fn plain_text(bytes: &[u8]) -> Option<String> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}');
    Some(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A path as it may be printed.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
