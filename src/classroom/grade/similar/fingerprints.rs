//! A fingerprint is the hash of a run of words in a program. All names count as one word, and all
//! strings as another, so renaming things and rewording the prompts change none of them.

use std::collections::BTreeSet;

use crate::classroom::student::Words;
use crate::support::hash;

pub type Fingerprints = BTreeSet<u32>;

pub const EXAMPLES: [&str; 2] = ["whole_game.c", "whole_game.rs"];
/// The fingerprints of our starters and examples. The examples themselves are solutions, and so must
/// not be in a program that students have. The test below says how to bring this file up to date.
const PUBLISHED: &str = include_str!("published.txt");

const WORDS_IN_A_RUN: usize = 12;
/// This is ten times a whole game. It keeps one huge file from slowing down the class.
const MOST_FINGERPRINTS: usize = 50_000;
/// The words of our students' languages that nobody can rename.
const KEYWORDS: &str = "and as bool break case catch char class const continue def do done double \
    elif else enum esac except fi float fn for function if impl import in int let long loop match \
    mut new not or return sizeof static struct switch then throw try typedef var void while";

pub fn fingerprints(files: &[Words]) -> Fingerprints {
    let keywords: BTreeSet<&str> = KEYWORDS.split(' ').collect();
    let mut all = Fingerprints::new();
    for file in files {
        let words: Vec<&str> = file.list().into_iter().map(|it| plain(it, &keywords)).collect();
        for run in words.windows(WORDS_IN_A_RUN) {
            if all.len() == MOST_FINGERPRINTS {
                return all;
            }
            all.insert((hash(run.iter().map(|word| word.as_bytes())) >> 32) as u32);
        }
    }
    all
}

fn plain<'a>(word: &'a str, keywords: &BTreeSet<&str>) -> &'a str {
    match word {
        _ if keywords.contains(word) => word,
        _ if word.starts_with(['"', '\'']) => "string",
        _ if word.starts_with(|c: char| c.is_alphabetic() || c == '_') => "name",
        _ => word,
    }
}

/// The fingerprints of the `starters`, or of one of the [`EXAMPLES`] without those.
pub fn published(name: &str) -> Fingerprints {
    let lines = PUBLISHED.lines().skip_while(|line| *line != name).skip(1);
    let numbers = lines.take_while(|line| !line.is_empty()).flat_map(|line| line.split(' '));
    numbers.filter_map(|number| u32::from_str_radix(number, 16).ok()).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::classroom::student::{Work, code_in, name_of_file};

    fn of_file(file: &str) -> Fingerprints {
        let mut work = Work::default();
        work.add(Path::new(file), &name_of_file(Path::new(file))).unwrap();
        fingerprints(&code_in(&work))
    }

    fn section(name: &str, prints: &Fingerprints) -> String {
        let numbers: Vec<String> = prints.iter().map(|print| format!("{print:08x}")).collect();
        let lines: Vec<String> = numbers.chunks(11).map(|line| line.join(" ") + "\n").collect();
        format!("{name}\n{}", lines.concat())
    }

    #[test]
    fn the_published_fingerprints_are_those_of_today_s_files() {
        let files = ["data/assignment/starter.c", "data/bots/starter.c", "data/bots/starter.py"];
        let starters: Fingerprints = files.into_iter().flat_map(of_file).collect();
        let mut sections = vec![section("starters", &starters)];
        for name in EXAMPLES {
            sections.push(section(name, &(&of_file(&format!("docs/examples/{name}")) - &starters)));
        }
        let fresh = std::env::temp_dir().join("published.txt");
        if sections.join("\n") != PUBLISHED {
            std::fs::write(&fresh, sections.join("\n")).unwrap();
            panic!("copy {} to the folder of {}", fresh.display(), file!());
        }
        assert_eq!(published("starters"), starters);
    }
}
