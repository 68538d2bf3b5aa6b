//! Explains the errors that most often keep a beginner's C from building.

use super::code::Code;
use super::warnings::read_message;
use crate::support::printable;

const NOT_PORTABLE: &str = "That header exists only on Windows. Remove it, and what you use of it, \
    such as Sleep, getch and the console's colours.";
const NO_SUCH_MEMBER: &str =
    "The struct has no member of that name. Add it there, or spell it as it is there.";
const NOT_DECLARED: &str = "That name is not known here. Check its spelling, and that it is declared above this line, in this block or outside all functions.";
const NEEDS_STRUCT: &str = "In C the type is called struct and then its name, unless a typedef has already ended. So within a node, write its link as struct ship *next;";
const ARROW_OR_DOT: &str = "Use -> after a pointer, and a dot after a struct itself. With a pointer to a pointer, write (*head)->next.";
const ASSIGNED_ARRAY: &str = "An array cannot be set with =. Copy a text into it with strcpy.";
const OPEN_BRACE: &str = "A { somewhere above this line is never closed.";

/// A piece of an error from GCC or Clang, and what it means. The first that is found counts.
#[rustfmt::skip]
const MEANINGS: [(&str, &str); 23] = [
    ("windows.h", NOT_PORTABLE),
    ("conio.h", NOT_PORTABLE),
    ("no such file", MISSING_FILE),
    ("file not found", MISSING_FILE),
    ("field has incomplete type", WHOLE_NODE),
    ("did you mean to use '->'", ARROW_OR_DOT),
    ("invalid type argument of '->'", ARROW_OR_DOT),
    ("member reference", ARROW_OR_DOT),
    ("request for member", ARROW_OR_DOT),
    ("no member named", NO_SUCH_MEMBER),
    ("unknown type name 'bool'", "bool needs #include <stdbool.h>."),
    ("use 'struct'", NEEDS_STRUCT),
    ("unknown type name", "That type is not known yet. A typedef's name can be used only after its closing semicolon, so within a node write its link as struct ship *next;"),
    ("undeclared", NOT_DECLARED),
    ("was not declared", NOT_DECLARED),
    ("with array type", ASSIGNED_ARRAY),
    ("is not assignable", ASSIGNED_ARRAY),
    ("conflicting types", "This function is declared in two ways, or is called above the place where it is defined. Put its prototype at the top of the file."),
    ("at end of input", OPEN_BRACE),
    ("expected '}'", OPEN_BRACE),
    ("function definition is not allowed", OPEN_BRACE),
    ("too few arguments", "The call does not give the function all the arguments that it takes."),
    ("';'", "A semicolon is missing, on this line or at the end of the one before it."),
];
const WHOLE_NODE: &str = "A struct cannot hold a whole struct of its own kind, as that would hold another, without end. Hold its address, with a star: struct ship *pt;";
const MISSING_FILE: &str =
    "That file is not among those that were built. If it is your own, name the whole folder.";

/// The first error, at its line and with its meaning. It is empty if we cannot add to the compiler's
/// own words.
pub fn explain_build_error(output: &str, code: &Code) -> String {
    let mut errors = output.lines().filter_map(|line| {
        read_message(line, "error", code).or_else(|| read_message(line, "fatal error", code))
    });
    let Some(error) = errors.next() else { return missing_function(output).unwrap_or_default() };
    let mut text = error.text.to_lowercase();
    // GCC names the field in the middle of the sentence, and Clang does not.
    if text.starts_with("field ") && text.contains("has incomplete type") {
        text = "field has incomplete type".to_string();
    }
    let Some((_, meaning)) = MEANINGS.iter().find(|(piece, _)| text.contains(piece)) else {
        return String::new();
    };
    let place = &error.place;
    let lines = code.quote_lines(place, place.line - 1, place.line);
    format!("At {}:{lines}\n{meaning}\n", code.name_of(place))
}

fn missing_function(output: &str) -> Option<String> {
    let (_, rest) = output.split_once("undefined reference to `")?;
    let name = printable(rest.split_once('\'')?.0);
    Some(if name == "main" {
        "There is no function called main.\n".to_string()
    } else {
        format!(
            "{name} is used, but is defined in none of the files that were built. Check its \
             spelling. If it is in another file of yours, name the whole folder.\n"
        )
    })
}
