//! Puts a report of AddressSanitizer into plain words, at the student's own lines.

use super::allocation::allocating_call;
use super::code::{Code, Place};
use super::structs::WORD;
use crate::support::{plural, printable};

/// A piece of each kind of report, and what that means. The first that is found counts.
const MEANINGS: [(&str, &str); 19] = [
    ("out-of-bounds-index", "It used an index that is out of range."),
    ("divide-by-zero", "It divided by zero, with / or %."),
    ("double-free", "It freed the same memory twice."),
    ("attempting free", "It freed something that did not come from malloc."),
    ("alloc-dealloc-mismatch", "It mixed up free, delete and delete[]."),
    ("freed by thread", "It used memory that it had already freed."),
    ("stack-use-after-return", "It used a local variable after its function had returned."),
    ("stack-use-after-scope", "It used a local variable after its block had ended."),
    ("param-overlap", "It copied a text or an array onto itself."),
    ("-byte region", "It went outside a block that it had allocated."),
    ("stack-overflow", "The stack ran out, as it does when a function calls itself without end."),
    ("buffer-", "It went outside an array or a variable."),
    ("the zero page", "It followed a pointer that was NULL."),
    ("high value address", "It followed a pointer that was never set, or was overwritten."),
    ("Sanitizer: SEGV", "It followed a pointer that leads to no memory of its own."),
    ("Sanitizer: FPE", "It divided by zero, with / or %."),
    ("Sanitizer: ABRT", "It stopped itself, as a failed assert or an uncaught exception does."),
    ("Sanitizer: ILL", "It ran into something that C or C++ leaves undefined."),
    ("allocator_may_return_null", "It asked for more memory than there is."),
];

pub struct SanitizerReport<'a> {
    text: &'a str,
    code: &'a Code,
}

impl<'a> SanitizerReport<'a> {
    pub fn new(text: &'a str, code: &'a Code) -> SanitizerReport<'a> {
        SanitizerReport { text, code }
    }

    pub fn meaning(&self) -> &'static str {
        let known = MEANINGS.iter().find(|(piece, _)| self.text.contains(piece));
        known.map_or("It used memory that is not its own.", |(_, meaning)| meaning)
    }

    /// The sanitizer's own words on an index, as in `Index 10 out of bounds for type 'char [10]'`.
    pub fn index(&self) -> Option<&'a str> {
        self.text.lines().find_map(|line| line.strip_prefix("ERROR: out-of-bounds-index: "))
    }

    /// The student's calls at the moment of the fault, the latest first.
    pub fn calls(&self) -> Vec<Place> {
        let mut calls = self.calls_after("ERROR: ");
        // Where in the last call the stack ran out is mere chance. The call itself is what matters.
        if self.text.contains("stack-overflow") && calls.len() > 2 && calls[1] == calls[2] {
            calls.remove(0);
        }
        calls
    }

    /// The line that freed the memory, or allocated it, or declared the variable. Each comes with the
    /// words that lead up to its place.
    pub fn origin(&self) -> Option<(String, Place)> {
        if let Some(place) = self.calls_after("freed by thread").into_iter().next() {
            return Some(("It was freed".to_string(), place));
        }
        if let Some(place) = self.allocated_at() {
            let size = plural(self.block_size()?, "byte");
            let how = if self.is_a_wrong_free() {
                String::new()
            } else {
                format!("That block has only {size}. ")
            };
            return Some((format!("{how}It was allocated"), place));
        }
        let (name, size, place) = self.local_variable().or_else(|| self.global_variable())?;
        let size =
            if self.text.contains("buffer-") { format!(", of {size} bytes") } else { "".into() };
        Some((format!("That is {}{size}, declared", printable(name)), place))
    }

    /// A cause, if the size of the block or the kind of fault leaves little doubt of it.
    pub fn cause(&self) -> Option<&'static str> {
        if self.text.contains("stack-use-after") {
            return Some(
                "Its address was kept, but only memory from malloc or new lasts that long.",
            );
        }
        let allocated_at = self.allocated_at()?;
        let line = self.code.words_at(&allocated_at);
        if self.text.contains("freed by thread") {
            None
        } else if line.have("sizeof") && self.block_size() == Some(WORD) {
            Some("That is the size of a pointer. Ask for what it points to, as in sizeof *node.")
        } else if line.have("strlen") && !line.have("+") {
            Some("A text needs one byte more than strlen gives, for its closing zero.")
        } else {
            None
        }
    }

    pub fn concerns_freeing(&self) -> bool {
        self.text.contains("freed by thread") || self.is_a_wrong_free()
    }

    fn is_a_wrong_free(&self) -> bool {
        self.text.contains("attempting free") || self.text.contains("-mismatch")
    }

    fn allocated_at(&self) -> Option<Place> {
        allocating_call(&self.calls_after("allocated by thread"), self.code).cloned()
    }

    /// The student's own calls in the stack that follows a heading.
    fn calls_after(&self, heading: &str) -> Vec<Place> {
        let section = self.text.lines().skip_while(|line| !line.contains(heading));
        let stack = section.skip_while(|line| !line.starts_with("frame "));
        let calls = stack.map_while(|line| line.strip_prefix("frame "));
        calls.filter_map(|call| self.code.place_of_call(call)).collect()
    }

    /// The number in `is located 0 bytes after 8-byte region`.
    fn block_size(&self) -> Option<usize> {
        self.text.split_once("-byte region")?.0.rsplit(' ').next()?.parse().ok()
    }

    /// Reads `[32, 52) 'name' (line 12) <== Memory access at offset 52 overflows this variable`.
    fn local_variable(&self) -> Option<(&'a str, usize, Place)> {
        let line = self.text.lines().find(|line| line.contains("<== Memory access"))?;
        let start: usize = between(line, "[", ",")?.parse().ok()?;
        let end: usize = between(line, ", ", ")")?.parse().ok()?;
        let mut place = self.calls_after("is located in stack").into_iter().next()?;
        let declared = between(line, "(line ", ")")?.parse().ok()?;
        place.line =
            Some(declared).filter(|it| (1..=self.code.lines(&place).count()).contains(it))?;
        Some((between(line, "'", "'")?, end.checked_sub(start)?, place))
    }

    /// Reads `after global variable 'grid' defined in 'game.c:12:5' (0x55d0) of size 400`.
    fn global_variable(&self) -> Option<(&'a str, usize, Place)> {
        // The address may lie between two, and an overflow is likelier than an underflow.
        let nearby = self.text.lines().filter(|line| line.contains(" global variable '"));
        let line =
            nearby.min_by_key(|line| line.contains(" left of ") || line.contains(" before "))?;
        let mut defined_in = between(line, "defined in '", "'")?.split(':');
        let place = self.code.place(defined_in.next()?, defined_in.next()?.parse().ok()?, "")?;
        Some((between(line, "'", "'")?, line.rsplit(' ').next()?.parse().ok()?, place))
    }
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}
