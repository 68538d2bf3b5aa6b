//! Commands that can be pasted into a shell.

use super::is_control;

/// One line that runs `battleship` with exactly these arguments in any POSIX shell.
pub fn shell_command(arguments: &[String]) -> String {
    let words: Vec<String> = arguments.iter().map(|argument| shell_word(argument)).collect();
    format!("battleship {}", words.join(" "))
}

fn shell_word(word: &str) -> String {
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
