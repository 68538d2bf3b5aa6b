//! Turns the game into lines of text. Nothing here reads or writes. Start with `screen.rs`.
//!
//! This file has the colours, for terminals that want them. Everything reads the same without.

pub mod fleets;
pub mod grid;
pub mod lines;
pub mod list;
pub mod melee;
pub mod player_grid;
pub mod round;
pub mod screen;
pub mod words;

/// What a piece of text stands for, which decides its colour.
#[derive(Clone, Copy)]
pub enum Ink {
    Faint,
    Bold,
    Ship,
    Miss,
    Hit,
    Sunk,
    Latest,
    Victory,
    /// A background from cold (0) to hot (5).
    Heat(usize),
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub colour: bool,
}

impl Paint {
    /// The text with the terminal's colour codes around it, if colour is on.
    pub fn ink(self, ink: Ink, text: &str) -> String {
        let code = match ink {
            Ink::Faint => "2",
            Ink::Bold => "1",
            Ink::Ship => "1;32",
            Ink::Miss => "36",
            Ink::Hit => "1;31",
            Ink::Sunk => "1;35",
            Ink::Latest => "1;33",
            Ink::Victory => "1;32",
            Ink::Heat(heat) => [
                "97;48;5;17",
                "97;48;5;25",
                "30;48;5;37",
                "30;48;5;185",
                "30;48;5;214",
                "97;48;5;160",
            ][heat],
        };
        if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_string() }
    }
}
