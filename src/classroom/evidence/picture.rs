//! Draws a program's lists as the game's own `list` draws one, and says what is wrong with them.

use super::allocation::allocating_call;
use super::code::{Code, Place};
use super::heap::Heap;
use super::lists::{List, Lists, Target};
use super::quote::{INDENT, indented};
use crate::support::{SCREEN_WIDTH, fill_lines_within, plural, printable};

const MOST_LISTS: usize = 4;
const MOST_NODES: usize = 24;

pub struct Picture<'a> {
    pub lists: Lists<'a>,
}

impl<'a> Picture<'a> {
    pub fn of(heap: &'a Heap, code: &'a Code) -> Picture<'a> {
        Picture { lists: Lists::on(heap, code) }
    }

    /// A line or more for each list. There are none if the program has no nodes.
    pub fn lines(&self) -> Vec<String> {
        self.lines_with("nothing points to:")
    }

    fn lines_with(&self, before_a_lost_list: &str) -> Vec<String> {
        let Lists { heap, all, obstacle, .. } = &self.lists;
        let mut lines = Vec::new();
        if let Some(most) = heap.too_many {
            lines.push(format!("The lists cannot be followed: there are over {most} blocks."));
        }
        if let Some(obstacle) = obstacle {
            lines.push(format!("A list cannot be followed: {obstacle}."));
        }
        for &(name, node) in &self.lists.holders {
            let has_a_list = all.iter().any(|list| list.names.iter().any(|it| it == name));
            if heap.blocks[node].is_freed && !name.is_empty() && !has_a_list {
                lines.push(format!("{name} -> freed"));
            }
        }
        lines.dedup();
        for list in all.iter().take(MOST_LISTS) {
            lines.extend(self.draw(list, if list.is_lost { before_a_lost_list } else { "" }));
        }
        if all.len() > MOST_LISTS {
            lines.push(format!("and {} more", all.len() - MOST_LISTS));
        }
        for (name, node) in self.lists.fingers().into_iter().take(MOST_LISTS) {
            lines.push(format!("{name} -> {} of {}", self.node(node), self.list_with(node)));
        }
        lines
    }

    /// The lists, and then what is wrong with them, as new lines of a message. A cycle is noted only
    /// for a program that `expects_null`.
    pub fn with_notes(&self, expects_null: bool) -> String {
        let note = self.first_note(expects_null).or_else(|| self.note_on_lost_nodes());
        self.without_notes() + &note.unwrap_or_default()
    }

    pub(super) fn without_notes(&self) -> String {
        let lines = self.lines();
        if lines.is_empty() { String::new() } else { format!("\nYour lists:{}", indented(&lines)) }
    }

    /// What a program that has ended should have freed, if there is any such thing: its nodes, and any
    /// other block that it has let go of.
    pub fn never_freed(&self) -> Option<String> {
        let Lists { heap, code, all, .. } = &self.lists;
        if let Some(most) = heap.too_many {
            return Some(format!(
                "It has had over {most} blocks at once, and some were never freed."
            ));
        }
        let is_reachable = heap.reachable();
        let nodes: Vec<usize> = all.iter().flat_map(|list| list.nodes.clone()).collect();
        let mut others: Vec<usize> = (0..heap.blocks.len()).collect();
        others.retain(|&it| heap.blocks[it].is_own_and_live() && !is_reachable[it]);
        let (left, noun) = if nodes.is_empty() { (others, "block") } else { (nodes, "node") };
        let place = self.place_of(*left.first()?)?;
        let (verb, which) = if left.len() == 1 { ("was", "It") } else { ("were", "The first") };
        let is_a_ring = |list: &List| list.end == Target::Node(list.nodes[0]);
        // Once `main` has returned nothing points to any list, and that is no news.
        let mut lines = self.lines_with("");
        lines.retain(|line| line.contains('[') || !line.ends_with("-> freed"));
        Some(format!(
            "{} {verb} never freed.{}\n{which} was allocated at {}:{}{}",
            plural(left.len(), noun),
            indented(&lines),
            code.name_of(place),
            code.quote(place),
            self.first_note(!all.iter().any(is_a_ring)).unwrap_or_default(),
        ))
    }

    /// The numbers in the first two nodes with a name, as new lines of a message.
    pub fn numbers_in(&self, name: &str) -> String {
        let nodes = self.lists.all.iter().flat_map(|list| &list.nodes);
        let mut text = String::new();
        for &node in nodes.filter(|&&it| self.lists.label(it).eq_ignore_ascii_case(name)).take(2) {
            let numbers = printable(&self.lists.numbers(node).join(", "));
            let list = self.lists.all.iter().find(|list| list.nodes.contains(&node));
            let owner = list.and_then(|list| list.names.first()).map(|it| format!(" of {it}"));
            if !numbers.is_empty() {
                text += &format!(
                    "\n{}{} then holds: {numbers}",
                    self.node(node),
                    owner.unwrap_or_default()
                );
            }
        }
        text
    }

    /// Names the numbers and flags that still hold junk, in the first node that has any.
    pub fn unset_members(&self) -> Option<String> {
        self.lists.all.iter().flat_map(|list| &list.nodes).find_map(|&node| {
            let names = self.lists.unset_members(node);
            let place = self.place_of(node).filter(|_| !names.is_empty())?;
            Some(format!(
                "\nAt the first shot, {} had no value yet in: {}. It was allocated at {}:{}",
                self.node(node),
                printable(&names.join(", ")),
                self.lists.code.name_of(place),
                self.lists.code.quote(place)
            ))
        })
    }

    /// The lists that have a node in common, or two variables at their head, if there are any.
    pub(super) fn shared_nodes(&self) -> Option<String> {
        let joins = |list: &List| matches!(list.end, Target::Node(it) if !list.nodes.contains(&it));
        let is_shared = |list: &List| list.names.len() > 1 || (joins(list) && !list.is_lost);
        (self.lists.all.iter().any(is_shared) || !self.lists.fingers().is_empty()).then(|| {
            format!("\nEarlier, there were two ways to the same nodes:{}", indented(&self.lines()))
        })
    }

    /// The function that allocated a node whose link is wrong, if there is one.
    pub(super) fn maker_of_bad_link(&self) -> Option<String> {
        let list = self.lists.all.iter().find(|list| self.note_on(list, true).is_some())?;
        Some(self.place_of(*list.nodes.last()?)?.function.clone())
    }

    fn place_of(&self, block: usize) -> Option<&Place> {
        allocating_call(&self.lists.heap.blocks[block].allocated_at, self.lists.code)
    }

    fn node(&self, node: usize) -> String {
        format!("[{}]", self.lists.label(node))
    }

    fn draw(&self, list: &List, before: &str) -> Vec<String> {
        let mut pieces: Vec<String> = Vec::new();
        if !list.names.is_empty() {
            pieces.push(list.names.join(", "));
        }
        let shown = list.nodes.len().min(MOST_NODES);
        pieces.extend(list.nodes[..shown - 1].iter().map(|&node| self.node(node)));
        if list.nodes.len() > shown {
            pieces.push(format!("{} more", list.nodes.len() - shown));
        }
        pieces.extend(list.nodes.last().map(|&node| self.node(node)));
        pieces.push(self.end_of(list));
        let first = format!("{before} {}", pieces[0]).trim_start().to_string();
        let links = pieces[1..].iter().map(|piece| format!("-> {piece}"));
        fill_lines_within(SCREEN_WIDTH - INDENT.len(), [first].into_iter().chain(links))
    }

    fn end_of(&self, list: &List) -> String {
        match &list.end {
            Target::Null => "NULL".to_string(),
            Target::NeverSet => "never set".to_string(),
            Target::Freed => "freed".to_string(),
            Target::Node(node) if list.nodes.contains(node) => {
                format!("back to {}", self.node(*node))
            }
            Target::Node(node) => format!("{} of {}", self.node(*node), self.list_with(*node)),
            Target::Variable(name) if list.names.contains(name) => format!("back to {name}"),
            Target::Variable(name) => format!("the variable {name}"),
            Target::NotANode => "not a node".to_string(),
            Target::Unknown => "(its link shows once there are two nodes)".to_string(),
        }
    }

    fn list_with(&self, node: usize) -> &str {
        let list = self.lists.all.iter().find(|list| list.nodes.contains(&node));
        list.and_then(|list| list.names.first()).map_or("a list above", String::as_str)
    }

    fn first_note(&self, expects_null: bool) -> Option<String> {
        self.lists.all.iter().find_map(|list| self.note_on(list, expects_null))
    }

    fn note_on(&self, list: &List, expects_null: bool) -> Option<String> {
        let last = *list.nodes.last()?;
        let name = self.node(last);
        let code = self.lists.code;
        Some(match list.end {
            Target::NeverSet => {
                let place = self.place_of(last)?;
                format!(
                    "\nThe link of {name} was never set, not even to NULL. That node was allocated \
                     at {}:{}",
                    code.name_of(place),
                    code.quote(place)
                )
            }
            Target::Freed => format!("\n{name} still links to a node that has been freed."),
            Target::NotANode => {
                format!("\nThe link of {name} is neither NULL nor a node from malloc.")
            }
            Target::Node(node) if list.nodes.contains(&node) && !expects_null => return None,
            Target::Node(node) if list.nodes.contains(&node) => format!(
                "\nThe link of {name} leads back to {}, so a walk never comes to NULL.",
                self.node(node)
            ),
            Target::Node(node) if !list.is_lost => {
                format!("\nTwo lists share {}, and every node after it.", self.node(node))
            }
            _ => return None,
        })
    }

    fn note_on_lost_nodes(&self) -> Option<String> {
        let list = self.lists.all.iter().find(|list| list.is_lost)?;
        let place = self.place_of(list.nodes[0])?;
        Some(format!(
            "\nNothing points to {}, so it cannot be found or freed. It was allocated at {}.",
            self.node(list.nodes[0]),
            self.lists.code.name_of(place)
        ))
    }
}
