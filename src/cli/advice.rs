//! Shows the right command to someone who has typed a natural but wrong one, such as
//! `battleship play` or `battleship data/fleet.txt`.

use std::path::Path;

use clap::Parser;
use clap::error::{ContextKind, ContextValue};

use super::commands::Cli;
use crate::storage::load_record;
use crate::support::{quoted, shell_command};

const WORDS_FOR_PLAY: [&str; 5] = ["play", "start", "new", "run", "game"];

/// A message to show in place of the `error`, if we know a command that would be accepted.
pub fn advice(arguments: &[String], error: &clap::Error) -> Option<String> {
    let stray = stray_word(error)?;
    let right = mend(arguments, stray)?;
    let command = shell_command(&right);
    Some(format!("error: {} does not belong there. You may want:\n\n  {}", quoted(stray), command))
}

/// The word that clap could do nothing with.
fn stray_word(error: &clap::Error) -> Option<&str> {
    match error.get(ContextKind::InvalidSubcommand).or(error.get(ContextKind::InvalidArg))? {
        ContextValue::String(word) if !word.starts_with('-') => Some(word),
        _ => None,
    }
}

fn mend(arguments: &[String], stray: &str) -> Option<Vec<String>> {
    let index = arguments.iter().position(|word| word == stray)?;
    let mut mended = arguments.to_vec();
    if WORDS_FOR_PLAY.contains(&stray.to_lowercase().as_str()) {
        mended.remove(index);
    } else {
        mended.insert(index, word_before_file(Path::new(stray))?.to_string());
    }
    match Cli::try_parse_from([&["battleship".to_string()], &mended[..]].concat()) {
        Ok(_) => Some(mended),
        // `battleship play data/fleet.txt` has two things to mend.
        Err(error) => mend(&mended, stray_word(&error).filter(|&next| next != stray)?),
    }
}

/// The command or option that takes this kind of file. `None` if it is not one that we know.
fn word_before_file(path: &Path) -> Option<&'static str> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        _ if path.is_file() && load_record(path).is_ok() => Some("resume"),
        "c" | "cpp" | "rs" | "py" | "java" | "js" | "zip" => Some("test"),
        "txt" | "csv" => Some("--ships"),
        _ if path.is_file() => Some("--ships"),
        _ => None,
    }
}
