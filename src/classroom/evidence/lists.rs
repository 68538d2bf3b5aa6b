//! Follows the links from node to node. Nodes are named by their index among the blocks of the heap.

use super::code::Code;
use super::heap::{Heap, is_junk};
use super::labels::{label, value_of};
use super::nodes::{Node, find_nodes};
use super::structs::{Kind, Member};

/// What a link holds.
#[derive(Clone, PartialEq)]
pub enum Target {
    Node(usize),
    Null,
    NeverSet,
    Freed,
    /// A dummy head may be a variable, which has this name.
    Variable(String),
    NotANode,
    /// We do not know yet where in the node its link is.
    Unknown,
}

pub struct List {
    /// The variables that point to its first node.
    pub names: Vec<String>,
    pub nodes: Vec<usize>,
    /// What the last of those links to. If that is a node, it is in this list or an earlier one.
    pub(super) end: Target,
    /// True if the program has no way to its first node.
    pub is_lost: bool,
    /// True if a variable leads to its first node, and not just some other node's backward link.
    pub is_held: bool,
}

pub struct Lists<'a> {
    pub heap: &'a Heap,
    pub(super) code: &'a Code,
    nodes: Vec<Option<Node<'a>>>,
    /// Each node that a variable leads to, by itself or through a list's header, with its name.
    pub(super) holders: Vec<(&'a str, usize)>,
    /// Those that the program can reach come first. Every live node is in exactly one.
    pub all: Vec<List>,
    /// Why there seems to be a list that we cannot follow, if there does.
    pub(super) obstacle: Option<&'static str>,
}

impl<'a> Lists<'a> {
    pub fn on(heap: &'a Heap, code: &'a Code) -> Lists<'a> {
        let found = find_nodes(heap, code);
        let mut lists = Lists {
            heap,
            code,
            nodes: found.of_blocks,
            holders: Vec::new(),
            all: Vec::new(),
            obstacle: found.obstacle,
        };
        lists.holders = lists.find_holders();
        let is_reachable = heap.reachable();
        let mut is_in_a_list = vec![false; heap.blocks.len()];
        for is_lost in [false, true] {
            let mut nodes: Vec<usize> = (0..heap.blocks.len()).collect();
            nodes.retain(|&it| lists.is_live_node(it) && is_reachable[it] != is_lost);
            for first in lists.in_order_of_starting(&nodes) {
                if !is_in_a_list[first] {
                    let list = lists.follow(first, is_lost, &mut is_in_a_list);
                    lists.all.push(list);
                }
            }
        }
        lists
    }

    pub fn is_node(&self, block: usize) -> bool {
        self.nodes[block].is_some()
    }

    fn is_live_node(&self, block: usize) -> bool {
        self.is_node(block) && !self.heap.blocks[block].is_freed
    }

    /// The name of a node in a picture, without its brackets.
    pub fn label(&self, node: usize) -> String {
        let declared = self.nodes[node].and_then(|it| it.declared);
        label(&self.heap.blocks[node], declared, self.heap, self.code).unwrap_or_else(|| {
            format!("node {}", (0..=node).filter(|&it| self.is_node(it)).count())
        })
    }

    /// There are none if we do not know the node's struct.
    fn members(&self, node: usize) -> &'a [Member] {
        self.nodes[node].and_then(|it| it.declared).map_or(&[], |declared| &declared.members)
    }

    /// The whole numbers in a node, each after its name.
    pub(super) fn numbers(&self, node: usize) -> Vec<String> {
        let block = &self.heap.blocks[node];
        let members = self.members(node).iter();
        let numbers = members.filter(|member| member.kind == Kind::Int);
        numbers
            .filter_map(|it| Some(format!("{} {}", it.name, value_of(it, block, self.heap)?)))
            .collect()
    }

    /// Each variable that points to a later node of a list which is not its own.
    pub(super) fn fingers(&self) -> Vec<(&'a str, usize)> {
        let mut holders = self.holders.clone();
        holders.retain(|&(name, node)| {
            let is_later_in = |list: &List| {
                list.nodes[1..].contains(&node) && !list.names.iter().any(|it| it == name)
            };
            !name.is_empty() && self.all.iter().any(is_later_in)
        });
        holders
    }

    /// The members of a node that the program has never set, apart from its texts.
    pub(super) fn unset_members(&self, node: usize) -> Vec<&'a str> {
        let block = &self.heap.blocks[node];
        let members = self.members(node).iter();
        let is_unset = |member: &&Member| {
            let bytes =
                member.offset.zip(member.size).and_then(|(at, size)| block.bytes_at(at, size));
            member.kind != Kind::Text && bytes.is_some_and(is_junk)
        };
        members.filter(is_unset).map(|member| member.name.as_str()).collect()
    }

    /// A list starts at a node that no other links to. A ring has none, so it starts at one that the
    /// program holds.
    fn in_order_of_starting(&self, nodes: &[usize]) -> Vec<usize> {
        let targets: Vec<Target> = nodes.iter().map(|&node| self.target_of(node)).collect();
        let mut starts = nodes.to_vec();
        starts.retain(|&node| !targets.contains(&Target::Node(node)));
        starts.extend(self.holders.iter().map(|&(_, node)| node));
        starts.retain(|start| nodes.contains(start));
        [&starts, nodes].concat()
    }

    fn follow(&self, first: usize, is_lost: bool, is_in_a_list: &mut [bool]) -> List {
        let mut nodes = Vec::new();
        let mut end = Target::Node(first);
        while let Target::Node(node) = end
            && !is_in_a_list[node]
        {
            is_in_a_list[node] = true;
            nodes.push(node);
            end = self.target_of(node);
        }
        let is_held = self.holders.iter().any(|&(_, node)| node == first);
        List { names: self.names_of(first), nodes, end, is_lost, is_held }
    }

    fn target_of(&self, node: usize) -> Target {
        let link = self.nodes[node].and_then(|it| it.link);
        let Some(word) = link.and_then(|offset| self.heap.blocks[node].word_at(offset)) else {
            return Target::Unknown;
        };
        match self.heap.block_starting_at(word) {
            Some(block) if self.heap.blocks[block].is_freed => Target::Freed,
            Some(block) if self.is_node(block) => Target::Node(block),
            _ if word == 0 => Target::Null,
            _ if is_junk(&word.to_ne_bytes()) => Target::NeverSet,
            _ => match self.heap.variable_at(word).filter(|it| !it.name.is_empty()) {
                Some(variable) => Target::Variable(variable.name.clone()),
                None => Target::NotANode,
            },
        }
    }

    fn find_holders(&self) -> Vec<(&'a str, usize)> {
        let mut holders = Vec::new();
        for pointer in &self.heap.pointers {
            let Some(block) = self.heap.block_starting_at(pointer.value) else { continue };
            let in_header = self.heap.blocks[block].words().map(|(_, word)| word);
            let held = if self.is_node(block) {
                vec![block]
            } else {
                in_header.filter_map(|word| self.heap.block_starting_at(word)).collect()
            };
            for holder in held.into_iter().map(|node| (pointer.name.as_str(), node)) {
                if self.is_node(holder.1) && !holders.contains(&holder) {
                    holders.push(holder);
                }
            }
        }
        holders
    }

    fn names_of(&self, node: usize) -> Vec<String> {
        let holders = self.holders.iter().copied();
        holders
            .filter(|&(name, held)| held == node && !name.is_empty())
            .map(|it| it.0.into())
            .collect()
    }
}
