//! Picks out the compiler's warnings that nearly always mean a fault, and puts them in plain words.

use super::code::{Code, Place};
use super::quote::quote;

/// The option that GCC or Clang names after a warning, a piece of the warning, and what it means.
#[rustfmt::skip]
const MEANINGS: [(&str, &str, &str); 33] = [
    ("implicit-function-declaration", "", "This function is not declared above this line. It needs an #include, or a prototype."),
    ("return-type", "returning void", ""),
    ("return-type", "", "This function can end without returning its value."),
    ("empty-body", "", "The semicolon here is the whole body, so what follows always runs."),
    ("misleading-indentation", "", "Only one statement belongs to this, whatever the indentation. Look for a stray semicolon, or missing braces."),
    ("parentheses", "assignment", "This = sets a value. To compare, write ==."),
    ("format", "*', but", "scanf needs an address of the right type, such as &size, and printf's %s needs a text."),
    ("format", "expects", "The format and its arguments do not match."),
    ("format", "specifies", "The format and its arguments do not match."),
    ("format-insufficient-args", "", "The format and its arguments do not match."),
    ("uninitialized", "", "A variable is used before it has been given a value."),
    ("sometimes-uninitialized", "", "A variable can be used before it has been given a value."),
    ("return-local-addr", "", LOCAL_ADDRESS),
    ("return-stack-address", "", LOCAL_ADDRESS),
    ("dangling-pointer", "", LOCAL_ADDRESS),
    ("use-after-free", "", "Memory is used after it has been freed."),
    ("free-nonheap-object", "", "Only what came from malloc can be freed."),
    ("sizeof-pointer-memaccess", "", SIZE_OF_A_POINTER),
    ("sizeof-array-argument", "", SIZE_OF_A_POINTER),
    ("address", "string literal", COMPARED_TEXTS),
    ("string-compare", "string literal", COMPARED_TEXTS),
    ("array-compare", "", COMPARED_TEXTS),
    ("tautological-compare", "array comparison", COMPARED_TEXTS),
    ("tautological-compare", "self-comparison", "This compares a value with itself."),
    ("bool-compare", "", "This comparison always gives the same answer. Write 1 <= x && x <= 10, not 1 <= x <= 10."),
    ("unused-value", "statement", NO_EFFECT),
    ("unused-value", "expression result", NO_EFFECT),
    ("unused-comparison", "", NO_EFFECT),
    ("int-conversion", "", "A number is used as a pointer, or a pointer as a number."),
    ("incompatible-pointer-types", "", "This pointer is of another type than is needed. Look for a missing or a needless & or *."),
    ("div-by-zero", "", "This divides by zero."),
    ("division-by-zero", "", "This divides by zero."),
    ("infinite-recursion", "", "This function always calls itself, and so never returns."),
];
const LOCAL_ADDRESS: &str =
    "This keeps the address of a local variable, which is gone once its function returns.";
const SIZE_OF_A_POINTER: &str =
    "This sizeof gives the size of a pointer, not of what it points to.";
const COMPARED_TEXTS: &str = "This compares addresses. To compare texts, use strcmp.";
const NO_EFFECT: &str = "This statement changes nothing. Only a single = sets a value.";

/// An error or a warning of the compiler's.
pub struct Message {
    pub place: Place,
    /// With plain quotes, whichever the compiler used.
    pub text: String,
}

/// Reads `./game.c:12:5: warning: text`, where `kind` is `warning`.
pub fn read_message(line: &str, kind: &str, code: &Code) -> Option<Message> {
    let (place, text) = line.trim().split_once(&format!(": {kind}: "))?;
    let (place, _column) = place.rsplit_once(':')?;
    let (path, number) = place.rsplit_once(':')?;
    let place = code.place(path, number.parse().ok()?, "")?;
    Some(Message { place, text: text.replace(['‘', '’'], "'") })
}

/// One explanation for each line that has such a warning.
pub fn warnings(output: &str, code: &Code) -> Vec<String> {
    let mut places = Vec::new();
    let mut warnings = Vec::new();
    let mut function = "";
    for line in output.lines() {
        if line.contains(": At top level") || line.contains(": In member function ") {
            function = "";
        }
        // GCC names each function once, above its warnings.
        if let Some((_, name)) = line.split_once(": In function ") {
            function =
                name.trim_matches(['‘', '’', '\'', ':']).split('(').next().unwrap_or_default();
        }
        let Some(Message { mut place, text }) = read_message(line, "warning", code) else {
            continue;
        };
        place.function = function.to_string();
        let Some((words, option)) = text.rsplit_once(" [-W") else { continue };
        let option = option.trim_end_matches([']', '=']);
        let known =
            MEANINGS.iter().find(|(name, piece, _)| *name == option && words.contains(piece));
        let Some((_, _, meaning)) = known else { continue };
        if meaning.is_empty() || places.contains(&place) {
            continue;
        }
        let name = code.name_of(&place);
        let line = code.quote(&place);
        warnings.push(format!("Warning, at {name}: {meaning}{line}{}", quote([words])));
        places.push(place);
    }
    warnings
}
