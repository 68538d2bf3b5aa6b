//! Reads the files of cases in `tests/games/`. Each case is one of the games there with some edits, and
//! the top of its file describes the form.

use std::path::Path;

use crate::helpers::student_games::*;
use crate::helpers::support::*;

pub struct Case {
    pub title: String,
    lines: Vec<String>,
}

pub fn cases_in(file: &str) -> Vec<Case> {
    let text = read(&format!("tests/games/{file}"));
    let case = |text: &str| {
        let mut lines = text.lines().map(str::to_string);
        Case { title: lines.next().unwrap(), lines: lines.collect() }
    };
    text.split("\n== ").skip(1).map(case).collect()
}

impl Case {
    /// The rest of each line that begins with this word.
    pub fn values(&self, key: &str) -> Vec<&str> {
        self.lines.iter().filter_map(|line| line.strip_prefix(key)?.strip_prefix(' ')).collect()
    }

    /// Writes the edited game into a folder, and returns that with the game's path in it.
    pub fn plant(&self) -> (Scratch, String) {
        let mut files = files_of(self.values("in")[0]);
        for edit in
            self.lines.split(|line| !line.starts_with(['-', '+'])).filter(|it| !it.is_empty())
        {
            let side = |sign| {
                edit.iter().filter_map(|it| it.strip_prefix(sign)).collect::<Vec<_>>().join("\n")
            };
            let (old, new) = (side('-'), side('+'));
            let count: usize = files.iter().map(|(_, text)| text.matches(&old).count()).sum();
            assert_eq!(count, 1, "{}: {old}", self.title);
            files.iter_mut().for_each(|(_, text)| *text = text.replace(&old, &new));
        }
        let folder = Scratch::new();
        for (name, text) in &files {
            folder.file(name, text);
        }
        (folder, if files.len() == 1 { files.remove(0).0 } else { ".".to_string() })
    }

    /// Checks the `says` lines against a run of `test`, and the `shows` lines against its command.
    pub fn assert_says_and_shows(&self, run: &Run, folder: &Scratch) {
        let (title, (_, explanation)) = (&self.title, run.stdout.split_once("\n\n").unwrap());
        for text in self.values("says") {
            assert!(flat(explanation).contains(text), "no {text:?} for {title}\n{explanation}");
        }
        let shows = self.values("shows");
        if !shows.is_empty() {
            let shown = in_bash(printed_command(run), folder).stdout;
            for text in shows {
                assert!(flat(&shown).contains(text), "no {text:?} for {title}\n{shown}");
            }
        }
    }

    pub fn test(&self) -> (Run, Scratch) {
        let (folder, path) = self.plant();
        (finish(command("test", &[&path]).current_dir(folder.path("")), b""), folder)
    }
}

fn files_of(game: &str) -> Vec<(String, String)> {
    if let Some(step) = game.strip_prefix("step ") {
        return vec![("game.c".to_string(), stages().remove(step.parse().unwrap()).0)];
    }
    let path = format!("tests/games/{game}");
    if !Path::new(&path).is_dir() {
        return vec![(game.to_string(), read(&path))];
    }
    let names = names_of_files(Path::new(&path)).into_iter();
    names.map(|name| (name.clone(), read(&format!("{path}/{name}")))).collect()
}
