//! Finds a student's node in their source, in any language, for a marker to read. It goes by the look
//! of the lines, which is good enough because none of it changes a score.

use crate::classroom::student::{C_COMMENTS, Plan, Words};
use crate::support::{SCREEN_WIDTH, printable, printable_line};

const MOST_LINES: usize = 30;
const MOST_TYPES: usize = 3;
const MOST_USES: usize = 12;
/// The assignment's own node calls its link `pt`.
const USUAL_LINKS: [&str; 5] = ["next", "pt", "link", "nxt", "_next"];

/// The definition of a struct or a class.
struct Definition<'a> {
    file: &'a str,
    /// Counted from 1.
    first_line: usize,
    /// In C a struct may have a tag, a name from `typedef`, or both.
    names: Vec<&'a str>,
    lines: Vec<&'a str>,
    words: Words,
}

/// The node, any struct that it wraps, and the lines that follow or set its link.
pub fn describe_the_node(plan: &Plan) -> String {
    let files: Vec<(&str, String)> = (plan.code().into_iter())
        .map(|(file, bytes)| (file, String::from_utf8_lossy(bytes).into_owned()))
        .collect();
    let all: Vec<Definition> =
        files.iter().flat_map(|(file, text)| definitions_in(file, text)).collect();
    let node = all.iter().enumerate().find_map(|(index, it)| Some((index, it, it.link()?)));
    let Some((index, node, link)) = node else {
        let ships = all.iter().filter(|definition| definition.is_a_ship()).take(1);
        let shown: String = ships.map(|ship| ship.text("The ship")).collect();
        return format!(
            "No struct or class with a link to another of its kind was found.\n{shown}"
        );
    };
    let mut text = node.text("The node");
    let is_wrapped = |other: &Definition| {
        other.is_a_ship() || other.names.iter().any(|name| node.words.have(name))
    };
    let wrapped = all.iter().enumerate().filter(|(other, it)| *other != index && is_wrapped(it));
    for (_, definition) in wrapped.take(MOST_TYPES - 1) {
        text += &definition.text("With it");
    }
    text + &uses_of(&link, &files)
}

/// A node that is defined but never linked is no list, and only these lines can show that.
fn uses_of(link: &str, files: &[(&str, String)]) -> String {
    let mut uses = Vec::new();
    for (file, text) in files {
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| line.contains(link)) {
            let words = Words::of(line.as_bytes(), C_COMMENTS);
            let is_used = words.have(&format!(". {link}")) || words.have(&format!("- > {link}"));
            // An iterator and a `Scanner` have a method called `next`.
            if is_used && !words.have(&format!(". {link} (")) {
                uses.push(format!("{file}:{number}: {}", line.trim()));
            }
        }
    }
    let heading = format!("Lines that use {}: {}\n", printable(link), uses.len());
    heading + &indented(uses.iter().map(String::as_str).take(MOST_USES))
}

fn definitions_in<'a>(file: &'a str, text: &'a str) -> Vec<Definition<'a>> {
    let all_lines: Vec<&str> = text.lines().collect();
    let mut definitions = Vec::new();
    for (index, line) in all_lines.iter().enumerate() {
        let Some(mut names) = names_in_heading(line) else { continue };
        let lines = block_from(&all_lines[index..]);
        // This is the name at the end of `typedef struct { ... } Ship;`.
        let after_brace = lines[lines.len() - 1].rsplit_once('}').map_or("", |(_, after)| after);
        names.extend(after_brace.split([' ', ';', ',', '*']).find(|name| !name.is_empty()));
        let words = Words::of(lines.join("\n").as_bytes(), C_COMMENTS);
        definitions.push(Definition { file, first_line: index + 1, names, lines, words });
    }
    definitions
}

/// `None` unless the line begins a definition, as `typedef struct ship {` and `class Node:` do.
fn names_in_heading(line: &str) -> Option<Vec<&str>> {
    let heading = line.split(['{', ':']).next()?;
    let words: Vec<&str> = heading.split_whitespace().collect();
    let keyword = words.iter().position(|word| ["struct", "class"].contains(word))?;
    let is_comment = words[0].starts_with(['/', '*', '#']);
    let is_declaration = words[keyword] == "struct" && heading.contains(['*', '=', '(']);
    if is_comment || is_declaration || heading.contains(';') {
        return None;
    }
    Some(
        words.get(keyword + 1).and_then(|name| name.split(['(', '<']).next()).into_iter().collect(),
    )
}

/// The first line, the indented lines under it, and the brace that closes them.
fn block_from<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_filler = |line: &str| ["", "{", "public:", "private:"].contains(&line.trim());
    let mut block = vec![lines[0]];
    for &line in lines[1..].iter().take(MOST_LINES) {
        let is_inside = indent(line) > indent(lines[0]) || is_filler(line);
        if (is_inside && !line.trim().is_empty()) || line.trim_start().starts_with('}') {
            block.push(line);
        }
        if !is_inside {
            break;
        }
    }
    block
}

impl Definition<'_> {
    /// The name of the member that leads to another of the same type.
    fn link(&self) -> Option<String> {
        let words = self.words.list();
        let is_own = |word: &str| self.names.contains(&word);
        // The program's own class may hold the node's, and all the code that uses it.
        if words.iter().filter(|&&word| word == "class").count() > 1 {
            return None;
        }
        let declared = words.windows(4).find_map(|four| match *four {
            [kind, "*", name, ";" | "," | "="] | [_, kind, name, ";" | "="] if is_own(kind) => {
                Some(name).filter(|name| name.starts_with(char::is_alphabetic))
            }
            _ => None,
        });
        let usual = words.windows(3).find_map(|three| match *three {
            ["self" | "this", ".", name] if USUAL_LINKS.contains(&name) => Some(name),
            [before, name, ":" | ";" | "="] if before != "." && before != ">" => {
                Some(name).filter(|name| USUAL_LINKS.contains(name))
            }
            [">", name, ";"] if USUAL_LINKS.contains(&name) => Some(name),
            _ => None,
        });
        usual.or(declared).map(str::to_string)
    }

    fn is_a_ship(&self) -> bool {
        let is_ship =
            |name: &str| ["ship", "ship_t", "boat"].contains(&name.to_lowercase().as_str());
        self.names.iter().any(|name| is_ship(name))
    }

    fn text(&self, title: &str) -> String {
        let lines = indented(self.lines.iter().copied());
        format!("{title}, at {}:{}:\n{lines}", printable(self.file), self.first_line)
    }
}

fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("  {}\n", printable_line(line, SCREEN_WIDTH - 2))).collect()
}
