//! Splits source code into words, so that a comment or a change of spacing means nothing to us.

use crate::support::hash;

/// The signs that open and close a comment.
pub type Comments = &'static [(&'static str, &'static str)];
pub const C_COMMENTS: Comments = &[("//", "\n"), ("/*", "*/")];
pub const SCRIPT_COMMENTS: Comments = &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")];

/// The names, numbers, strings and signs of a file. Each has a newline before and after it.
#[derive(Clone, Default)]
pub struct Words(String);

impl Words {
    pub fn of(bytes: &[u8], comments: Comments) -> Words {
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        let mut words = "\n".to_string();
        let mut rest = text.trim_start_matches('\u{feff}').trim_start();
        while let Some(first) = rest.chars().next() {
            if let Some((open, close)) = comments.iter().find(|(open, _)| rest.starts_with(open)) {
                rest = rest[open.len()..].split_once(close).map_or("", |(_, after)| after);
            } else {
                let (word, after) = rest.split_at(word_length(first, rest).unwrap_or(rest.len()));
                words.extend([word, "\n"]);
                rest = after;
            }
            rest = rest.trim_start();
        }
        Words(words)
    }

    pub fn list(&self) -> Vec<&str> {
        self.0.lines().skip(1).collect()
    }

    /// True if these words, given with spaces between them, follow one another somewhere.
    pub fn have(&self, phrase: &str) -> bool {
        self.0.contains(&format!("\n{}\n", phrase.replace(' ', "\n")))
    }

    /// True if all the words of some other code follow one another somewhere.
    pub fn contain(&self, other: &Words) -> bool {
        self.0.contains(&other.0)
    }

    /// This stays the same when only comments and spacing change.
    pub fn hash(&self) -> u64 {
        hash([self.0.as_bytes()])
    }
}

/// A word is a name or number, a string in quotes, or one sign. `None` if it runs to the end.
fn word_length(first: char, text: &str) -> Option<usize> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    if is_in_name(first) {
        return text.find(|c| !is_in_name(c));
    }
    if first != '"' && first != '\'' {
        return Some(first.len_utf8());
    }
    let mut is_escaped = false;
    for (index, c) in text.char_indices().skip(1) {
        if c == '\n' || (c == first && !is_escaped) {
            return Some(index + 1);
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}
