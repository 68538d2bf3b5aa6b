//! Compares names that different systems have stored.

/// True if two texts are the same, but for how their accents are stored. macOS keeps `é` as an `e`
/// and an accent, and most other systems as one character. With no table of those characters, we let
/// a letter with accents stand for any one character outside ASCII.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let (one, other) = (letters(one), letters(other));
    one.len() == other.len() && ends_alike(&one, &other)
}

/// True if `text` ends with `name`, whatever their letter case, spacing and punctuation.
pub fn ends_with_name(text: &str, name: &str) -> bool {
    let [text, name] = [text, name].map(|it| {
        let mut letters = letters(&it.to_lowercase());
        letters.retain(|letter| letter.starts_with(char::is_alphanumeric));
        letters
    });
    text.len() >= name.len() && ends_alike(&text, &name)
}

fn ends_alike(one: &[String], other: &[String]) -> bool {
    let stands_for = |whole: &String, in_pieces: &String| {
        !whole.is_ascii() && whole.chars().count() == 1 && in_pieces.chars().count() > 1
    };
    let mut pairs = one.iter().rev().zip(other.iter().rev());
    pairs.all(|(one, other)| one == other || stands_for(one, other) || stands_for(other, one))
}

/// Each character, with the accents that follow it. Korean vowels and endings, and the Japanese marks
/// for voicing, are stored in the same way.
fn letters(text: &str) -> Vec<String> {
    let mut letters: Vec<String> = Vec::new();
    for c in text.chars() {
        match (c, letters.last_mut()) {
            (
                '\u{300}'..='\u{36f}' | '\u{1160}'..='\u{11ff}' | '\u{3099}' | '\u{309a}',
                Some(last),
            ) => {
                last.push(c);
            }
            _ => letters.push(c.to_string()),
        }
    }
    letters
}
