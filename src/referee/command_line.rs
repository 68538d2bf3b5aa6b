//! Players as the command line names them, and commands that can be pasted into a shell.

use crate::ai::Level;
use crate::formats::{Role, check_player_name};
use crate::support::{is_control, quoted};

/// `[NAME=]human`, `[NAME=]LEVEL` or `[NAME=]run:COMMAND`.
#[derive(Clone, Debug)]
pub struct Spec {
    pub name: Option<String>,
    pub role: Role,
    /// Empty unless the role is a bot.
    pub command: String,
}

impl Spec {
    pub fn unnamed(role: Role) -> Spec {
        Spec { name: None, role, command: String::new() }
    }

    pub fn parse(text: &str) -> Result<Spec, String> {
        let (name, kind) = match text.split_once('=') {
            Some((name, kind)) if !text.starts_with("run:") => {
                (Some(name.trim()), kind.trim_start())
            }
            _ => (None, text),
        };
        name.map(check_player_name).transpose()?;
        let (role, command) = match kind.strip_prefix("run:") {
            Some(command) if command.trim().is_empty() => {
                return Err("run: needs a command after it".to_string());
            }
            Some(command) => (Role::Bot, command),
            None if kind.eq_ignore_ascii_case("human") => (Role::Human, ""),
            None => {
                let unknown = || {
                    format!("{} is not human, easy, medium, expert or run:COMMAND", quoted(kind))
                };
                (Role::Computer(Level::named(kind).ok_or_else(unknown)?), "")
            }
        };
        Ok(Spec { name: name.map(str::to_string), role, command: command.to_string() })
    }

    /// The part after the name.
    pub fn kind(&self) -> String {
        match self.role {
            Role::Bot => format!("run:{}", self.command),
            role => role.name().to_string(),
        }
    }

    /// As it was given.
    pub fn text(&self) -> String {
        self.name.as_ref().map_or_else(|| self.kind(), |name| format!("{name}={}", self.kind()))
    }
}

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
