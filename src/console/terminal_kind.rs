//! What the terminal can do, which decides whether we use colour and how we wipe the screen.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalKind {
    /// It knows escape codes.
    Usual,
    /// The classic Windows console. It prints escape codes as text until a program switches them
    /// on, and safe Rust cannot do that.
    WindowsConsole,
    Dumb,
}

/// On Windows, each terminal that knows escape codes sets one of these variables.
const SIGNS_OF_ESCAPE_CODES: [&str; 4] = ["WT_SESSION", "TERM_PROGRAM", "TERM", "ANSICON"];

impl TerminalKind {
    pub fn detect() -> TerminalKind {
        TerminalKind::of(cfg!(windows), |name| std::env::var(name).ok())
    }

    fn of(is_windows: bool, variable: impl Fn(&str) -> Option<String>) -> TerminalKind {
        if variable("TERM").as_deref() == Some("dumb") {
            return TerminalKind::Dumb;
        }
        if is_windows && SIGNS_OF_ESCAPE_CODES.iter().all(|name| variable(name).is_none()) {
            return TerminalKind::WindowsConsole;
        }
        TerminalKind::Usual
    }
}

#[cfg(test)]
mod tests {
    use super::TerminalKind::{self, *};

    #[test]
    fn windows_gets_escape_codes_only_in_a_terminal_that_announces_itself() {
        let cases = [
            (false, "", "", Usual),
            (false, "TERM", "dumb", Dumb),
            (true, "", "", WindowsConsole),
            (true, "WT_SESSION", "1", Usual),
            (true, "TERM_PROGRAM", "vscode", Usual),
            (true, "TERM", "dumb", Dumb),
        ];
        for (is_windows, name, value, kind) in cases {
            let variable = |asked: &str| if asked == name { Some(value.to_string()) } else { None };
            assert_eq!(TerminalKind::of(is_windows, variable), kind, "{name}={value}");
        }
    }
}
