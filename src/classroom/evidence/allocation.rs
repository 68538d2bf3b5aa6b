//! Tells from the line that allocated a block what the student meant it to hold.

use super::code::{Code, Place};
use super::heap::Block;
use super::structs::Struct;
use crate::classroom::student::{C_COMMENTS, Words};

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Struct(&'a Struct),
    /// Text, numbers or an array.
    NoStruct,
    Unknown,
}

/// The call may be to a helper of the student's own, and then its caller names the type.
pub fn contents_of<'a>(block: &Block, code: &'a Code) -> Contents<'a> {
    for place in &block.allocated_at {
        let words = code.words_at(place);
        let words = words.list();
        if words.iter().any(|word| ["strdup", "strndup", "strlen"].contains(word)) {
            return Contents::NoStruct;
        }
        let Some(name) = type_allocated(&words, place, code) else { continue };
        return match code.structs.called(&name) {
            Some(known) if !code.structs.meaning_of(&name).1 => Contents::Struct(known),
            None if !["char", "int"].contains(&name.as_str()) => Contents::Unknown,
            _ => Contents::NoStruct,
        };
    }
    Contents::Unknown
}

/// Of the calls that allocated a block, the one that says how large it is to be.
pub fn allocating_call<'a>(calls: &'a [Place], code: &Code) -> Option<&'a Place> {
    let gives_a_size = |place: &&Place| {
        let words = code.words_at(place);
        ["sizeof", "new", "strlen", "strdup"].iter().any(|word| words.have(word))
    };
    calls.iter().take(2).find(gives_a_size).or(calls.first())
}

/// The type of which a line allocates exactly one.
fn type_allocated(words: &[&str], place: &Place, code: &Code) -> Option<String> {
    let mut words = words.to_vec();
    words.retain(|&word| word != "struct");
    for start in 0..words.len() {
        let size_of = match words[start..] {
            ["new", _, "[", ..] => return None,
            ["new", name, ..] | ["make_unique", "<", name, ..] => return Some(name.to_string()),
            ["(", "sizeof", ref rest @ ..] | ["(", "1", ",", "sizeof", ref rest @ ..] => rest,
            _ => continue,
        };
        return match *size_of {
            ["(", name, ")", ")", ..] | ["(", name, ")", ",", "1", ")", ..] => Some(name.into()),
            ["*", pointer, ")", ..] | ["(", "*", pointer, ")", ")", ..] => {
                type_pointed_to(pointer, place, code)
            }
            _ => None,
        };
    }
    None
}

/// The type in the last declaration of a pointer, such as `struct ship *node`, at or above a place.
fn type_pointed_to(pointer: &str, place: &Place, code: &Code) -> Option<String> {
    let above: Vec<&str> = code.lines(place).take(place.line).collect();
    let words = Words::of(above.join("\n").as_bytes(), C_COMMENTS);
    words.list().windows(3).rev().find_map(|three| match *three {
        [name, "*", declared] | [_, name, declared] if declared == pointer => {
            code.structs.called(name).map(|_| code.structs.meaning_of(name).0.to_string())
        }
        _ => None,
    })
}
