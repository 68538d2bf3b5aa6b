//! Picks the definitions of structs, and their members, out of the words of a source.

/// This keeps a brace that is never closed from costing much time.
const LONGEST_DEFINITION: usize = 20_000;

/// The name and the body of the struct whose definition begins here, if one does.
pub fn definition<'a>(words: &'a [&'a str]) -> Option<(&'a str, &'a [&'a str])> {
    match words {
        ["struct" | "class", name, "{", ..] => Some((name, within_braces(&words[2..]))),
        ["struct", "{", ..] => Some((after_braces(words).first()?, within_braces(&words[1..]))),
        _ => None,
    }
}

/// The words up to the brace that closes the one with which they begin.
fn within_braces<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let mut depth = 0;
    for (index, &word) in words.iter().enumerate().take(LONGEST_DEFINITION) {
        depth += i32::from(word == "{") - i32::from(word == "}");
        if depth == 0 {
            return words.get(1..index).unwrap_or_default();
        }
    }
    &[]
}

/// The words after the first pair of braces.
pub fn after_braces<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let Some(open) = words.iter().position(|&word| word == "{") else { return &[] };
    words.get(open + within_braces(&words[open..]).len() + 2..).unwrap_or_default()
}

/// The statements of a body that declare data, without its functions and its inner types.
pub fn statements<'a>(mut body: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let mut found = Vec::new();
    while let Some(end) = body.iter().position(|word| [";", "{"].contains(word)) {
        let mut statement = &body[..end];
        body = if body[end] == "{" { after_braces(body) } else { &body[end + 1..] };
        while let ["public" | "private" | "protected", ":", rest @ ..] = statement {
            statement = rest;
        }
        let is_data = match statement {
            [] | ["struct" | "class" | "enum", _] => false,
            ["static" | "using" | "typedef" | "friend", ..] => false,
            _ => !statement.iter().take_while(|&&word| word != "=").any(|&word| word == "("),
        };
        if is_data {
            found.push(statement);
        }
    }
    found
}

/// One member, as it is written.
pub struct Declared<'a> {
    pub type_words: &'a [&'a str],
    pub stars: usize,
    pub name: &'a str,
    /// The words within each pair of square brackets.
    pub lengths: Vec<&'a [&'a str]>,
}

/// The members of a statement such as `struct node *previous, *next`.
pub fn declarations<'a>(statement: &'a [&'a str]) -> Vec<Declared<'a>> {
    let mut found: Vec<Declared> = Vec::new();
    for part in statement.split(|&word| word == ",") {
        let part = part.split(|&word| word == "=").next().unwrap_or_default();
        let mut pieces = part.split(|&word| word == "[");
        let Some((name, before)) = pieces.next().and_then(<[_]>::split_last) else { continue };
        let own_type = before.split(|&word| word == "*").next().unwrap_or_default();
        found.push(Declared {
            type_words: found.first().map_or(own_type, |first| first.type_words),
            stars: before.iter().filter(|&&word| word == "*").count(),
            name,
            lengths: pieces.map(|it| it.strip_suffix(&["]"]).unwrap_or(it)).collect(),
        });
    }
    found
}
