//! Lays out some lines of output as rows of looks. A look is a number that stands for a character and
//! its colours, so two squares with the same look cannot be told apart by a player.

use crate::support::{hash, width};

pub type Look = u64;

/// No grid is wider, and a longer line would only take time.
const MOST_COLUMNS: usize = 400;
/// What stands in the second column of a wide character.
const FILLER: Look = 0;

pub struct Screen {
    pub rows: Vec<Vec<Look>>,
    /// True if each look stands for a whole word.
    pub is_of_words: bool,
}

/// The colours and other effects in force, as the numbers of the codes that set them.
#[derive(Default)]
struct Style {
    foreground: String,
    background: String,
    /// Bold, underlined and the like, each as the bit of its code.
    effects: u16,
}

impl Screen {
    /// Most grids have their cells evenly spaced in columns. Those whose cells differ in width have
    /// spaces between them, and so are evenly spaced in words.
    pub fn both_ways(lines: &[String]) -> [Screen; 2] {
        let mut by_columns = Screen { rows: Vec::new(), is_of_words: false };
        let mut by_words = Screen { rows: Vec::new(), is_of_words: true };
        let mut style = Style::default();
        for line in lines {
            let characters = characters_of(line, &mut style);
            by_columns.rows.push(in_columns(&characters));
            let words = characters.split(|(c, _)| c.is_whitespace()).filter(|it| !it.is_empty());
            by_words
                .rows
                .push(words.map(|word| joined(word.iter().map(|(_, look)| *look))).collect());
        }
        [by_columns, by_words]
    }
}

/// One look for several in a row.
pub fn joined(looks: impl Iterator<Item = Look>) -> Look {
    looks.fold(1, |all, look| all.wrapping_mul(0x0100_0000_01b3).wrapping_add(look))
}

/// True if a line has a code that moves the cursor, other than home to clear the screen.
pub fn moves_the_cursor(line: &str) -> bool {
    line.split("\x1b[").skip(1).filter_map(split_code).any(|(numbers, letter, _)| match letter {
        'H' | 'f' => !["", ";", "0;0", "1;1"].contains(&numbers),
        _ => ('A'..='G').contains(&letter),
    })
}

/// Splits `1;31mtext` into its numbers, its letter and the text.
fn split_code(piece: &str) -> Option<(&str, char, &str)> {
    let end = piece.find(|c: char| c.is_ascii_alphabetic())?;
    Some((&piece[..end], piece[end..].chars().next()?, &piece[end + 1..]))
}

fn characters_of(line: &str, style: &mut Style) -> Vec<(char, Look)> {
    let mut characters = Vec::new();
    for (index, piece) in line.split("\x1b[").enumerate() {
        let mut text = piece;
        if index > 0 {
            let Some((numbers, letter, rest)) = split_code(piece) else { continue };
            if letter == 'm' {
                style.change(numbers);
            }
            text = rest;
        }
        let room = MOST_COLUMNS - characters.len();
        characters.extend(text.chars().take(room).map(|c| (c, style.look_of(c))));
    }
    characters
}

fn in_columns(characters: &[(char, Look)]) -> Vec<Look> {
    let mut row = Vec::new();
    for &(c, look) in characters {
        match width(c.encode_utf8(&mut [0; 4])) {
            0 => {}
            1 => row.push(look),
            _ => row.extend([look, FILLER]),
        }
    }
    row
}

impl Style {
    fn change(&mut self, numbers: &str) {
        let mut numbers = numbers.split(';');
        while let Some(number) = numbers.next() {
            match number.parse().unwrap_or(0) {
                0 => *self = Style::default(),
                effect @ 1..=9 => self.effects |= 1 << effect,
                22 => self.effects &= !0b110,
                effect @ 23..=29 => self.effects &= !(1 << (effect - 20)),
                30..=37 | 90..=97 => self.foreground = number.to_string(),
                40..=47 | 100..=107 => self.background = number.to_string(),
                39 => self.foreground.clear(),
                49 => self.background.clear(),
                // These are followed by 5 and a colour's number, or by 2 and its red, green and blue.
                code @ (38 | 48) => {
                    let count = if numbers.next() == Some("2") { 3 } else { 1 };
                    let colour =
                        format!("x{}", numbers.by_ref().take(count).collect::<Vec<_>>().join(";"));
                    *(if code == 38 { &mut self.foreground } else { &mut self.background }) =
                        colour;
                }
                _ => {}
            }
        }
    }

    fn look_of(&self, c: char) -> Look {
        const UNDERLINED_OR_REVERSED: u16 = 1 << 4 | 1 << 7;
        let has_ink = !c.is_whitespace() || self.effects & UNDERLINED_OR_REVERSED != 0;
        let (foreground, effects) =
            if has_ink { (&self.foreground[..], self.effects) } else { ("", 0) };
        let character = u32::from(c).to_le_bytes();
        hash([
            &character[..],
            foreground.as_bytes(),
            self.background.as_bytes(),
            &effects.to_le_bytes(),
        ])
    }
}
