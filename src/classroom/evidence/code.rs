//! The student's source, so that we can point at a line of it.

use super::structs::Structs;
use crate::classroom::student::{C_COMMENTS, Words, file_name};
use crate::support::{SCREEN_WIDTH, fill_lines_within, printable, shorten};

/// A line of the student's own source.
#[derive(Clone, PartialEq)]
pub struct Place {
    /// An index among the files of the [`Code`].
    file: usize,
    /// Counted from 1.
    pub line: usize,
    /// It is empty if we do not know it.
    pub function: String,
}

pub struct Code {
    /// The name and the text of each file.
    files: Vec<(String, String)>,
    /// The words of all the files, without their comments.
    pub words: Words,
    pub(super) structs: Structs,
}

impl Code {
    pub fn new(files: Vec<(&str, &[u8])>) -> Code {
        // A compiler counts a lone carriage return as the end of a line too.
        let text_of =
            |bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let mut files: Vec<(String, String)> =
            files.into_iter().map(|(name, bytes)| (name.to_string(), text_of(bytes))).collect();
        // Headers come first, as they define what the other files use.
        files.sort_by_key(|(name, _)| !name.contains(".h"));
        let texts: Vec<&str> = files.iter().map(|(_, text)| text.as_str()).collect();
        let words = Words::of(texts.join("\n").as_bytes(), C_COMMENTS);
        Code { structs: Structs::declared_in(&words.list()), words, files }
    }

    /// The place that a tool means by a path and a line, if that is in the student's own files.
    pub fn place(&self, path: &str, line: usize, function: &str) -> Option<Place> {
        // A student's header may have the name of one of the system's.
        if path.starts_with('/') && !path.contains("/source/") {
            return None;
        }
        let names = || self.files.iter().map(|(name, _)| name);
        let with_folders = names().position(|name| path.ends_with(&format!("/{name}")));
        let file = with_folders.or(names().position(|name| file_name(name) == file_name(path)))?;
        let function = function.split(['(', '[']).next().unwrap_or_default().to_string();
        let exists = (1..=self.files[file].1.lines().count()).contains(&line);
        exists.then_some(Place { file, line, function })
    }

    /// Reads a call as the probe writes one: its line, function and file, with tabs between them.
    pub fn place_of_call(&self, call: &str) -> Option<Place> {
        let (line, rest) = call.split_once('\t')?;
        let (function, path) = rest.split_once('\t')?;
        self.place(path, line.parse().ok()?, function)
    }

    /// The first line that has these words, given with spaces between them.
    pub fn find(&self, phrase: &str) -> Option<Place> {
        for (file, (_, text)) in self.files.iter().enumerate() {
            if !Words::of(text.as_bytes(), C_COMMENTS).have(phrase) {
                continue;
            }
            let has_phrase = |line: &str| Words::of(line.as_bytes(), C_COMMENTS).have(phrase);
            if let Some(index) = text.lines().position(has_phrase) {
                return Some(Place { file, line: index + 1, function: String::new() });
            }
        }
        None
    }

    fn line(&self, place: &Place) -> &str {
        self.lines(place).nth(place.line - 1).unwrap_or_default()
    }

    pub fn words_at(&self, place: &Place) -> Words {
        Words::of(self.line(place).as_bytes(), C_COMMENTS)
    }

    /// The lines of the file that a place is in.
    pub fn lines(&self, place: &Place) -> std::str::Lines<'_> {
        self.files[place.file].1.lines()
    }

    /// `game.c:41, in append`
    pub fn name_of(&self, place: &Place) -> String {
        let name = format!("{}:{}", self.files[place.file].0, place.line);
        if place.function.is_empty() {
            return printable(&name);
        }
        printable(&format!("{name}, in {}", place.function))
    }

    /// The place's own line, as a new line of a message.
    pub fn quote(&self, place: &Place) -> String {
        self.quote_lines(place, place.line, place.line)
    }

    /// Some lines around a place, each with its number. If there are several, its own has an arrow.
    pub fn quote_lines(&self, place: &Place, first: usize, last: usize) -> String {
        let numbered = (1..).zip(self.lines(place)).take(last).skip(first.saturating_sub(1));
        let lines: Vec<(usize, String)> = numbered
            .filter(|(_, line)| !line.trim().is_empty())
            .map(|(number, line)| (number, line.replace('\t', "    ")))
            .collect();
        let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let least_indent = lines.iter().map(|(_, line)| indent(line)).min().unwrap_or(0);
        let mut text = String::new();
        for (number, line) in &lines {
            let arrow = if *number == place.line && lines.len() > 1 { '>' } else { ' ' };
            let line = printable(line[least_indent..].trim_end());
            let room = SCREEN_WIDTH - "  > 1000 | ".len();
            // The line that matters is worth a second row.
            let mut rows = fill_lines_within(room, line.split(' '));
            let rest = rows.split_off(1).join(" ");
            if *number == place.line && !rest.is_empty() {
                let [first, second] = [&rows[0], &rest].map(|row| shorten(row, room));
                text += &format!("\n  {arrow} {number:>3} | {first}\n        | {second}");
            } else {
                text += &format!("\n  {arrow} {number:>3} | {}", shorten(&line, room));
            }
        }
        text
    }
}
