//! What a node is called in a picture: its name if it has one, or else its first number.

use super::allocation::{Contents, contents_of};
use super::code::Code;
use super::heap::{Block, Heap, is_junk};
use super::structs::{Kind, Member, Struct};
use crate::support::{printable, shorten};

const LONGEST_LABEL: usize = 24;
/// A shorter run of letters may well be a number.
const SHORTEST_STRAY_TEXT: usize = 3;

/// `None` if nothing in it is surely a name or a number.
pub fn label(block: &Block, declared: Option<&Struct>, heap: &Heap, code: &Code) -> Option<String> {
    let text = own_label(block, declared, heap).or_else(|| {
        // A node may only point to a ship, which has the name.
        let mut held =
            blocks_pointed_to(block, heap).into_iter().filter(|it| it.size != block.size);
        held.find_map(|other| match contents_of(other, code) {
            Contents::Struct(declared) => own_label(other, Some(declared), heap),
            _ => None,
        })
    })?;
    Some(shorten(&printable(&text), LONGEST_LABEL))
}

fn own_label(block: &Block, declared: Option<&Struct>, heap: &Heap) -> Option<String> {
    let is_as_declared = |it: &&Struct| it.layout.is_none_or(|layout| layout.size == block.size);
    let Some(declared) = declared.filter(is_as_declared) else { return stray_text(block, heap) };
    let mut texts = declared.members.clone();
    texts.retain(|it| matches!(it.kind, Kind::Text | Kind::TextPointer) && it.offset.is_some());
    let is_a_name = |member: &&Member| {
        ["name", "type"].iter().any(|word| member.name.to_lowercase().contains(word))
    };
    if let Some(member) = texts.iter().find(is_a_name).or(texts.first()) {
        return Some(value_of(member, block, heap).unwrap_or("no name".to_string()));
    }
    // A member that we do not understand, such as a `std::string`, may hold the name.
    if declared.layout.is_none()
        && let Some(text) = stray_text(block, heap)
    {
        return Some(text);
    }
    let first = declared.members.iter().find(|member| member.kind != Kind::Link)?;
    value_of(first, block, heap)
}

pub fn value_of(member: &Member, block: &Block, heap: &Heap) -> Option<String> {
    let offset = member.offset?;
    let number = |length, show: fn(&[u8]) -> Option<String>| {
        let bytes = block.bytes_at(offset, length)?;
        if is_junk(bytes) { Some("no value".to_string()) } else { show(bytes) }
    };
    match member.kind {
        Kind::Text => text_in(block.bytes.get(offset..)?),
        Kind::TextPointer => text_in(heap.bytes_from(block.word_at(offset)?)?),
        Kind::Letter => number(1, |it| Some(char::from(it[0]).to_string())),
        Kind::Int => number(4, |it| Some(i32::from_ne_bytes(it.try_into().ok()?).to_string())),
        Kind::Float => number(4, |it| Some(f32::from_ne_bytes(it.try_into().ok()?).to_string())),
        Kind::Double => number(8, |it| Some(f64::from_ne_bytes(it.try_into().ok()?).to_string())),
        Kind::Link | Kind::Other => None,
    }
}

/// The text at the start of some bytes, up to its closing zero or to bytes that were never set.
fn text_in(bytes: &[u8]) -> Option<String> {
    let text = bytes.utf8_chunks().next()?.valid().split('\0').next()?;
    (!text.is_empty()).then(|| text.to_string())
}

/// The first thing that looks like a name, behind one of a block's pointers or else in the block.
fn stray_text(block: &Block, heap: &Heap) -> Option<String> {
    let name_in = |bytes: &[u8]| {
        let text = text_in(bytes)?;
        let is_plain = |c: char| c.is_alphanumeric() || " -'.\n".contains(c);
        let is_closed = bytes.get(text.len()) == Some(&0);
        (is_closed && text.chars().all(is_plain)).then_some(text)
    };
    let mut pointers = Vec::new();
    for (offset, word) in block.words() {
        let is_link =
            heap.block_starting_at(word).is_some_and(|it| heap.blocks[it].size == block.size);
        let Some(bytes) = heap.bytes_from(word) else { continue };
        pointers.push(offset);
        if let Some(text) = name_in(bytes).filter(|_| !is_link) {
            return Some(text);
        }
    }
    let starts = block.words().map(|(offset, _)| offset).filter(|it| !pointers.contains(it));
    let mut texts = starts.filter_map(|offset| name_in(&block.bytes[offset..]));
    texts.find(|text| text.len() >= SHORTEST_STRAY_TEXT)
}

fn blocks_pointed_to<'a>(block: &Block, heap: &'a Heap) -> Vec<&'a Block> {
    let indexes = block.words().filter_map(|(_, word)| heap.block_starting_at(word));
    indexes.map(|index| &heap.blocks[index]).collect()
}

/// Where a node keeps a text that we know, in any letter case: the number of a block, and an offset.
/// The node may hold the text, point to it, or point to a ship that points to it.
pub fn find_text(text: &str, node: &Block, heap: &Heap) -> Option<(u64, usize)> {
    let mut blocks = vec![node];
    for _ in 0..3 {
        for block in &blocks {
            let is_the_text = |bytes: &[u8]| bytes.eq_ignore_ascii_case(text.as_bytes());
            if let Some(offset) = block.bytes.windows(text.len()).position(is_the_text) {
                return Some((block.number, offset));
            }
        }
        blocks = blocks.iter().flat_map(|block| blocks_pointed_to(block, heap)).collect();
        blocks.retain(|block| block.allocated_at != node.allocated_at);
        blocks.truncate(MOST_BLOCKS_SEARCHED);
    }
    None
}

const MOST_BLOCKS_SEARCHED: usize = 100;
