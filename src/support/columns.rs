//! Measures text in terminal columns, and fits it to the screen.

/// Safe Rust cannot ask the terminal for its size, so screens are made for the classic one.
pub const SCREEN_WIDTH: usize = 80;
pub const SCREEN_HEIGHT: usize = 24;

const JOINER: char = '\u{200d}';
/// Asks for the character before it to be drawn as an emoji.
const AS_EMOJI: char = '\u{fe0f}';
/// The emoji that lie among narrow symbols.
const WIDE_SYMBOLS: &str = "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽\
                            ✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕🀄🃏🆎";

/// Terminal columns that the text takes. Our own colour codes take none.
pub fn width(text: &str) -> usize {
    let mut columns = 0;
    let mut in_colour_code = false;
    let mut follows_joiner = false;
    // True if the last character took one column, and would take two if it were drawn as an emoji.
    let mut can_widen = true;
    for c in text.chars() {
        if in_colour_code || c == '\x1b' {
            in_colour_code = c != 'm';
            continue;
        }
        // A joined symbol is part of an emoji that has its two columns already.
        let is_joined = follows_joiner && c >= '\u{2600}';
        if c == AS_EMOJI && can_widen {
            columns += 1;
        } else if !is_joined {
            columns += char_width(c);
        }
        can_widen = !follows_joiner && char_width(c) == 1;
        follows_joiner = c == JOINER && !follows_joiner;
    }
    columns
}

/// The columns that one character takes, near enough: none for accents and skin tones, two for East
/// Asian text and emoji, and otherwise one.
fn char_width(c: char) -> usize {
    match u32::from(c) {
        0..0x300 => 1,
        0x300..=0x36f | 0x200b..=0x200f | 0x20e3 | 0xfe00..=0xfe0f | 0x1f3fb..=0x1f3ff => 0,
        0x1100..=0x115f | 0x2e80..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff => 2,
        0xff00..=0xff60 | 0x1f191..=0x1f19a | 0x1f200..=0x1faff | 0x20000..=0x3fffd => 2,
        _ => 1 + usize::from(WIDE_SYMBOLS.contains(c)),
    }
}

/// Cuts the text to `columns`, ending in `...` if anything was lost.
pub fn shorten(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_string();
    }
    let starts = text.char_indices().map(|(end, _)| &text[..end]);
    let fitting = starts.take_while(|start| width(start) + 3 <= columns).last();
    format!("{}...", fitting.unwrap_or_default().trim_end_matches(JOINER))
}

/// The text with spaces added on the right, up to `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    text.to_string() + &" ".repeat(columns.saturating_sub(width(text)))
}

/// Joins the pieces with spaces, and starts a new line where the next one would not fit.
pub fn fill_lines(pieces: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    fill_lines_within(SCREEN_WIDTH, pieces)
}

pub fn fill_lines_within(
    columns: usize,
    pieces: impl IntoIterator<Item = impl AsRef<str>>,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        let piece = piece.as_ref();
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(piece) <= columns => {
                line.push(' ');
                line.push_str(piece);
            }
            _ => lines.push(piece.to_string()),
        }
    }
    lines
}

/// Breaks long lines between words. Indented lines, such as commands to paste, stay whole.
pub fn wrap(text: &str) -> String {
    let wrap_line = |line: &str| {
        if line.starts_with(' ') {
            line.to_string()
        } else {
            fill_lines(line.split(' ')).join("\n")
        }
    };
    text.split('\n').map(wrap_line).collect::<Vec<_>>().join("\n")
}
