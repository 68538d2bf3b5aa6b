//! Reads the probe's reports. Each stands between two marks in the program's stderr, and begins with
//! a line that names its [`Event`]. The program could print anything there, so a line that makes no
//! sense is passed over. Addresses and bytes are in hexadecimal.
//!
//! | Line | Means |
//! |---|---|
//! | `input-ended` | The program has been told that there is no more input |
//! | `text BYTES` | The answer that it was given |
//! | `call PLACE` | A call that has not returned, the latest first |
//! | `loop PLACE` | A place in the loop that it was stopped in |
//! | `block ADDRESS SIZE NUMBER BYTES` | A block, with `freed` for its bytes if it is freed |
//! | `from PLACE` | A call that allocated that block, the latest first |
//! | `variable ADDRESS BYTES NAME` | Something outside the heap that a block points to |
//! | `pointer VALUE NAME` | A pointer to a block, in a variable whose name may be unknown |
//! | `whole` | The heap has been reported to its end |
//! | `too-many-blocks MOST` | The heap cannot be reported |

use super::code::{Code, Place};
use super::heap::{Block, Heap, Pointer, Variable};

pub const MARK: &str = "\0battleship\0";

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// The program is waiting for an answer.
    Wait,
    /// It has been given one, or has found that there are no more.
    Answer,
    /// The sanitizer has found a fault. Its own report is among the lines.
    Sanitizer,
    /// The probe has stopped it.
    Limit(Limit),
    /// The sanitizer has ended it.
    Died,
    /// It has ended by itself.
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Time,
    Memory,
    Output,
    File,
}

pub struct Record {
    pub event: Event,
    pub has_input_ended: bool,
    pub answer: Vec<u8>,
    pub(super) calls: Vec<Place>,
    pub(super) loop_places: Vec<Place>,
    pub heap: Option<Heap>,
    /// The whole report.
    pub(super) text: String,
}

impl Record {
    pub fn read(text: &str, code: &Code) -> Option<Record> {
        let event = match text.lines().next()? {
            "wait" => Event::Wait,
            "answer" => Event::Answer,
            "sanitizer" => Event::Sanitizer,
            "limit time" => Event::Limit(Limit::Time),
            "limit memory" => Event::Limit(Limit::Memory),
            "limit output" => Event::Limit(Limit::Output),
            "limit file" => Event::Limit(Limit::File),
            "died" => Event::Died,
            "end" => Event::End,
            _ => return None,
        };
        let values = |key| text.lines().filter_map(move |line| line.strip_prefix(key));
        let places = |key| values(key).filter_map(|call| code.place_of_call(call)).collect();
        Some(Record {
            event,
            has_input_ended: values("input-ended").next().is_some(),
            answer: values("text ").next().and_then(bytes).unwrap_or_default(),
            calls: places("call "),
            loop_places: places("loop "),
            heap: read_heap(text, code),
            text: text.to_string(),
        })
    }
}

/// Half a heap would look like a broken list, so it is all or nothing.
fn read_heap(text: &str, code: &Code) -> Option<Heap> {
    let mut heap = Heap::default();
    let mut allocates_for_its_caller = false;
    for line in text.lines() {
        let (key, value) = line.split_once(' ').unwrap_or((line, ""));
        match key {
            "block" => {
                heap.blocks.push(read_block(value)?);
                allocates_for_its_caller = true;
            }
            "from" => {
                let calls = &mut heap.blocks.last_mut()?.allocated_at;
                match code.place_of_call(value) {
                    Some(place) if allocates_for_its_caller => calls.push(place),
                    // What `fopen` or a `std::vector` allocates is its own business.
                    _ => allocates_for_its_caller &= value.contains("make_unique<"),
                }
            }
            "variable" => heap.variables.extend(read_variable(value)),
            "pointer" => heap.pointers.extend(read_pointer(value)),
            "too-many-blocks" => return Some(Heap { too_many: value.parse().ok(), ..heap }),
            "whole" => return Some(heap),
            _ => {}
        }
    }
    None
}

fn read_block(text: &str) -> Option<Block> {
    let mut words = text.split(' ');
    let address = address(words.next()?)?;
    let size = words.next()?.parse().ok()?;
    let number = words.next()?.parse().ok()?;
    let contents = words.next()?;
    let is_freed = contents == "freed";
    let bytes = if is_freed { Vec::new() } else { bytes(contents)? };
    Some(Block { address, size, number, is_freed, bytes, allocated_at: Vec::new() })
}

fn read_variable(text: &str) -> Option<Variable> {
    let (start, rest) = text.split_once(' ')?;
    let (contents, name) = rest.split_once(' ')?;
    Some(Variable { address: address(start)?, bytes: bytes(contents)?, name: plain_name(name) })
}

fn read_pointer(text: &str) -> Option<Pointer> {
    let (value, name) = text.split_once(' ')?;
    Some(Pointer { value: address(value)?, name: plain_name(name) })
}

/// A compiler calls a static `head` something like `head.0`, and gives names such as `<unknown>` to
/// variables of its own.
fn plain_name(name: &str) -> String {
    let name = name.split('.').next().unwrap_or_default();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_') && !name.starts_with('_');
    if is_plain { name.to_string() } else { String::new() }
}

fn address(text: &str) -> Option<usize> {
    usize::from_str_radix(text, 16).ok()
}

fn bytes(text: &str) -> Option<Vec<u8>> {
    let starts = (0..text.len()).step_by(2);
    starts.map(|start| u8::from_str_radix(text.get(start..start + 2)?, 16).ok()).collect()
}
