//! The format of our own files in `.grading`: lines of a key, a space and a value. A value of
//! several lines has its key in front of each.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::Result;

use crate::storage::{make_folder, write_file};
use crate::support::read_text;

#[derive(Default)]
pub struct Notes {
    lines: Vec<(String, String)>,
}

impl Notes {
    /// A file that is missing or cannot be read has no notes.
    pub fn load(file: &Path) -> Notes {
        let text = read_text(file).unwrap_or_default();
        let pairs = text.lines().map(|line| line.split_once(' ').unwrap_or((line, "")));
        Notes { lines: pairs.map(|(key, value)| (key.to_string(), value.to_string())).collect() }
    }

    pub fn save(&self, file: &Path) -> Result<()> {
        let text: String =
            self.lines.iter().map(|(key, value)| format!("{key} {value}\n")).collect();
        // Each write waits for the disk, and most notes are the same from one run to the next.
        if read_text(file).is_ok_and(|present| present == text) {
            return Ok(());
        }
        file.parent().into_iter().try_for_each(make_folder)?;
        write_file(file, &text)
    }

    /// Adds a value, after any that the key already has.
    pub fn add(&mut self, key: &str, value: impl Display) {
        for line in value.to_string().split('\n') {
            self.lines.push((key.to_string(), line.to_string()));
        }
    }

    /// Adds each value, such as those of a list or an `Option`.
    pub fn add_all(&mut self, key: &str, values: impl IntoIterator<Item = impl Display>) {
        values.into_iter().for_each(|value| self.add(key, value));
    }

    pub fn remove(&mut self, key: &str) {
        self.lines.retain(|(other, _)| other != key);
    }

    pub fn list(&self, key: &str) -> Vec<String> {
        self.lines
            .iter()
            .filter(|(other, _)| other == key)
            .map(|(_, value)| value.clone())
            .collect()
    }

    /// The key's lines as one value. `None` if it has none, or if they are not of that type.
    pub fn get<T: FromStr>(&self, key: &str) -> Option<T> {
        let lines = self.list(key);
        if lines.is_empty() { None } else { lines.join("\n").parse().ok() }
    }
}
