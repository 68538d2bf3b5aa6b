//! Keeps other people's text harmless, and reads and writes small pieces of it.

use std::fmt::Display;
use std::io::{IsTerminal, Write};

use clap::ValueEnum;

use super::{shorten, wrap};

/// True for characters that move the cursor, break a line or reorder text.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with every control character spelled out, as in `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        if is_control(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A line of someone's code or output, safe to print and cut to `columns`. Tabs become spaces.
pub fn printable_line(line: &str, columns: usize) -> String {
    shorten(&printable(&line.replace('\t', "    ")), columns)
}

/// The text in quotes, safe and short enough for an error message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shorten(&printable(text), 50))
}

/// `1 ship`, `2 ships`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Digits and nothing else. A huge number saturates, so that it is reported as too large.
pub fn whole_number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

/// Splits off the first word: `"ship 5 Big Boat"` gives `("ship", "5 Big Boat")`.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Writes to stderr. If that is closed there is nobody left to tell.
pub fn warn(message: impl Display) {
    let mut stderr = std::io::stderr();
    let message = message.to_string();
    let message = if stderr.is_terminal() { wrap(&message) } else { message };
    let _ = writeln!(stderr, "{message}");
}

/// What a choice, such as a level, is called on the command line and in files.
pub fn name_of(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_string()).unwrap_or_default()
}

/// A whole number, or a complaint about `what`.
pub fn number_within(text: &str, what: &str, least: usize, most: usize) -> Result<usize, String> {
    let number = whole_number(text).filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("{what} must be {least} to {most}, not {}", quoted(text)))
}

/// The arguments that the program was started with.
pub fn own_arguments() -> Vec<String> {
    std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect()
}

/// One line that runs `battleship` with exactly these arguments in any POSIX shell.
pub fn shell_command(arguments: &[String]) -> String {
    let mut words = vec!["battleship".to_string()];
    words.extend(arguments.iter().map(|argument| shell_word(argument)));
    words.join(" ")
}

/// The text as one word of a shell command, whatever it holds.
pub fn shell_word(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=,+".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(plain) {
        return word.to_string();
    }
    if !word.contains(is_control) {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    // Control characters must not reach the terminal, so the shell rebuilds them from octal.
    let mut format = String::new();
    for byte in word.bytes() {
        if byte.is_ascii_alphanumeric() || byte == b' ' {
            format.push(char::from(byte));
        } else {
            format += &format!("\\{byte:03o}");
        }
    }
    format!("\"$(printf '{format}')\"")
}

/// Refuses a letter or digit that is not ASCII, and names it. Cyrillic `В` and full-width `Ｂ` look
/// just like `B`, so nobody could guess what is wrong from a plainer message.
pub fn check_keyboard(text: &str) -> Result<(), String> {
    let Some(c) = text.chars().find(|c| !c.is_ascii() && c.is_alphanumeric()) else {
        return Ok(());
    };
    let kind = match c {
        '\u{370}'..='\u{3ff}' => "a Greek letter",
        '\u{400}'..='\u{52f}' => "a Cyrillic letter",
        '\u{ff01}'..='\u{ff5e}' => "a full-width character",
        _ => "not an English letter or digit",
    };
    Err(format!("\"{c}\" (U+{:04X}) is {kind}: change your keyboard to English", u32::from(c)))
}
