//! Tells which blocks are the nodes of a list, and where in each its link is.
//!
//! A block is a node if its line of the source allocates a struct that links to its own kind. If we
//! cannot read the line, it is a node if blocks from that line point to others of their size.

use std::collections::BTreeSet;

use super::allocation::{Contents, contents_of};
use super::code::{Code, Place};
use super::heap::{Block, Heap};
use super::structs::{Member, Struct, WORD};

/// The blocks that one line of the source has allocated.
struct Site<'a> {
    calls: &'a [Place],
    size: usize,
    contents: Contents<'a>,
    blocks: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub declared: Option<&'a Struct>,
    /// The offset of its link, if that is known.
    pub link: Option<usize>,
}

pub struct Nodes<'a> {
    /// For each block of the heap, freed or not.
    pub of_blocks: Vec<Option<Node<'a>>>,
    /// Why there seems to be a list that we cannot follow, if there does.
    pub obstacle: Option<&'static str>,
}

const SEVERAL_LINKS: &str = "it has several links, and none is called next";
const INNER_LINKS: &str = "its links lead into the middle of a block";

pub fn find_nodes<'a>(heap: &'a Heap, code: &'a Code) -> Nodes<'a> {
    let mut nodes = Nodes { of_blocks: vec![None; heap.blocks.len()], obstacle: None };
    let mut sites = sites_in(heap, code);
    sites.retain(could_allocate_nodes);
    let sizes: BTreeSet<usize> = sites.iter().map(|site| site.size).collect();
    for size in sizes {
        let alike: Vec<&Site> = sites.iter().filter(|site| site.size == size).collect();
        let blocks: Vec<usize> = alike.iter().flat_map(|site| site.blocks.clone()).collect();
        let links = links_among(&blocks, heap);
        let offsets: BTreeSet<usize> = links.iter().map(|link| link.offset).collect();
        for site in &alike {
            let is_linked = links
                .iter()
                .any(|link| site.blocks.contains(&link.from) || site.blocks.contains(&link.to));
            let declared = match site.contents {
                Contents::Struct(declared) => Some(declared),
                _ if is_linked => only_node_type(code, size),
                _ => continue,
            };
            match link_offset(declared, &offsets, size) {
                Ok(link) => {
                    for &block in &site.blocks {
                        nodes.of_blocks[block] = Some(Node { declared, link });
                    }
                }
                Err(obstacle) => nodes.obstacle = Some(obstacle),
            }
        }
    }
    let has_nodes = nodes.of_blocks.iter().any(Option::is_some);
    if !has_nodes && heap.blocks.iter().any(|block| has_inner_link(block, heap)) {
        nodes.obstacle = Some(INNER_LINKS);
    }
    nodes
}

fn sites_in<'a>(heap: &'a Heap, code: &'a Code) -> Vec<Site<'a>> {
    let mut sites: Vec<Site> = Vec::new();
    for (index, block) in heap.blocks.iter().enumerate() {
        let calls = &block.allocated_at[..];
        match sites.iter_mut().find(|site| site.calls == calls && site.size == block.size) {
            Some(site) => site.blocks.push(index),
            None => {
                let contents = contents_of(block, code);
                sites.push(Site { calls, size: block.size, contents, blocks: vec![index] });
            }
        }
    }
    sites
}

fn could_allocate_nodes(site: &Site) -> bool {
    match site.contents {
        // A list's header has a pointer to a node, but not to another header.
        Contents::Struct(declared) => !declared.links().is_empty(),
        Contents::NoStruct => false,
        Contents::Unknown => !site.calls.is_empty() && site.size > WORD,
    }
}

struct Link {
    from: usize,
    offset: usize,
    to: usize,
}

fn links_among(blocks: &[usize], heap: &Heap) -> Vec<Link> {
    let mut links = Vec::new();
    for &from in blocks {
        for (offset, word) in heap.blocks[from].words() {
            let to = heap.block_starting_at(word).filter(|to| *to != from && blocks.contains(to));
            links.extend(to.map(|to| Link { from, offset, to }));
        }
    }
    links
}

/// The one struct of the source that is a node, and could have this size.
fn only_node_type(code: &Code, size: usize) -> Option<&Struct> {
    let mut types = code.structs.all.iter().filter(|it| !it.links().is_empty());
    let only = types.next().filter(|_| types.next().is_none())?;
    only.layout.is_none_or(|layout| layout.size == size).then_some(only)
}

/// `seen` are the offsets at which such nodes have been seen to point to one another.
fn link_offset(
    declared: Option<&Struct>,
    seen: &BTreeSet<usize>,
    size: usize,
) -> Result<Option<usize>, &'static str> {
    let links = declared.map(Struct::links).unwrap_or_default();
    if links.len() <= 1 {
        return match seen.len() {
            0 => Ok(declared.and_then(|it| offset_of(links.first().copied()?, it, size))),
            1 => Ok(seen.first().copied()),
            _ => Err(SEVERAL_LINKS),
        };
    }
    let is_next = |link: &&Member| link.name.to_lowercase().contains("next");
    let next = links.iter().position(is_next).ok_or(SEVERAL_LINKS)?;
    if seen.len() == links.len() {
        return Ok(seen.iter().nth(next).copied());
    }
    Ok(declared.and_then(|it| offset_of(links[next], it, size)))
}

/// A link's offset is known from the members before it, or else if only links follow it.
fn offset_of(link: &Member, declared: &Struct, size: usize) -> Option<usize> {
    if declared.layout.is_some_and(|layout| layout.size != size) {
        return None;
    }
    let mut last_links = declared.members.iter().rev().take_while(|it| it.kind == link.kind);
    let from_the_end = last_links.position(|it| it.name == link.name);
    link.offset.or(from_the_end.and_then(|later| size.checked_sub((later + 1) * WORD)))
}

/// True if a block points into the middle of itself or of one like it, and not at some text there.
fn has_inner_link(block: &Block, heap: &Heap) -> bool {
    let is_inner_link = |(offset, word): (usize, usize)| {
        let Some(target) = heap.block_holding(word).map(|index| &heap.blocks[index]) else {
            return false;
        };
        // A `std::string` keeps a short text just after its pointer to it.
        let is_own_text = word == block.address.wrapping_add(offset + 2 * WORD);
        target.allocated_at == block.allocated_at && word != target.address && !is_own_text
    };
    block.is_own_and_live() && block.words().any(is_inner_link)
}
