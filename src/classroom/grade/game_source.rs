//! What a marker would like to know from the source of a student's game. None of it changes a score.

use std::collections::HashSet;

use crate::classroom::checks::STARTER;
use crate::classroom::student::{C_COMMENTS, Plan, Words};
use crate::support::{SCREEN_WIDTH, printable, printable_line};

const MOST_LINES: usize = 30;
const EXAMPLES: [(&str, &[u8]); 2] = [
    ("whole_game.c", include_bytes!("../../../docs/examples/whole_game.c")),
    ("whole_game.rs", include_bytes!("../../../docs/examples/whole_game.rs")),
];
/// Two people seldom write this many words and signs in a row alike, unless one has copied.
const PHRASE_LENGTH: usize = 8;
const COPIED_PERCENT: usize = 70;

/// A flag, if the work holds most of one of our examples. What the starter gives does not count.
pub fn copied_example(plan: &Plan) -> Option<String> {
    let phrases = |bytes: &[u8]| -> HashSet<String> {
        Words::of(bytes, C_COMMENTS).list().windows(PHRASE_LENGTH).map(|it| it.join(" ")).collect()
    };
    let own: HashSet<String> =
        plan.code().into_iter().flat_map(|(_, bytes)| phrases(bytes)).collect();
    let given = phrases(STARTER.as_bytes());
    for (name, example) in EXAMPLES {
        let ours = &phrases(example) - &given;
        let percent = 100 * ours.intersection(&own).count() / ours.len();
        if percent >= COPIED_PERCENT {
            return Some(format!("it holds {percent}% of our example {name}"));
        }
    }
    None
}

/// The file and the lines of the first struct or class that seems to link to another of its kind.
pub fn node_definition(plan: &Plan) -> Option<(String, Vec<String>)> {
    for (file, bytes) in plan.code() {
        let text = String::from_utf8_lossy(bytes);
        let lines: Vec<&str> = text.lines().collect();
        for start in 0..lines.len() {
            let Some(name) = type_defined_by(lines[start]) else { continue };
            let block = block_from(&lines[start..]);
            if has_a_link(&block.join("\n"), name) {
                let safe = |line: &&str| printable_line(line, SCREEN_WIDTH);
                return Some((printable(file), block.iter().map(safe).collect()));
            }
        }
    }
    None
}

/// The name in a line such as `typedef struct ship {` or `class Node:`.
fn type_defined_by(line: &str) -> Option<&str> {
    let heading = line.split(['{', ':']).next()?;
    let words: Vec<&str> = heading.split_whitespace().collect();
    let keyword = words.iter().position(|word| ["struct", "class"].contains(word))?;
    let name = words.get(keyword + 1)?;
    let is_declaration = heading.contains([';', '*', '=', '(']) && words[keyword] == "struct";
    if is_declaration { None } else { name.split(['(', '<']).next() }
}

/// The first line, the indented lines under it, and the brace that closes them.
fn block_from<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut block = vec![lines[0]];
    for &line in lines[1..].iter().take(MOST_LINES) {
        let is_inside = indent(line) > indent(lines[0]) || ["", "{"].contains(&line.trim());
        if is_inside || line.trim_start().starts_with('}') {
            block.push(line);
        }
        if !is_inside {
            break;
        }
    }
    block
}

fn has_a_link(block: &str, name: &str) -> bool {
    let words = Words::of(block.as_bytes(), C_COMMENTS);
    let holds_another_type =
        words.list().iter().filter(|it| ["struct", "class"].contains(it)).count() > 1
            && !words.have(&format!("struct {name} *"));
    !holds_another_type
        && (words.have(&format!("{name} *")) || words.have("next") || words.have("pt"))
}
