//! Works out which program a submission holds.

use std::path::{Path, PathBuf};

use super::languages::{EXECUTABLE, LANGUAGES, Language, java_class};
use super::submission::Submission;
use crate::support::{read_file, read_text};

/// How a script begins, and a program for Linux or macOS.
const EXECUTABLE_STARTS: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];

pub struct Program {
    pub language: &'static Language,
    /// The file to start from.
    pub main: PathBuf,
    /// Every file in that language.
    pub sources: Vec<PathBuf>,
}

impl Program {
    /// Grading the wrong file would go unnoticed, so a doubtful case is refused.
    pub fn find(submission: &Submission) -> Result<Program, &'static str> {
        let script = submission.path.join("run");
        if script.is_file() {
            return Ok(Program { language: &EXECUTABLE, main: script, sources: Vec::new() });
        }
        let files = submission.files();
        // Beside real sources, scripts and programs are taken for a build's helpers and leftovers.
        let mut choices =
            matching(&files, |file| language_of(file).is_some_and(|it| it.tool != "sh"));
        if choices.is_empty() {
            choices = matching(&files, |file| language_of(file).is_some() || is_executable(file));
        }
        if choices.is_empty() {
            return Err("it holds no program in a known language, and no run script");
        }
        let main = main_among(&choices)
            .ok_or("it is unclear which file to run: call it main or bot, or add a run script")?;
        let language = language_of(&main).unwrap_or(&EXECUTABLE);
        let sources =
            matching(&files, |file| language.suffixes.contains(&suffix_of(file).as_str()));
        Ok(Program { language, main, sources })
    }

    pub fn java_class(&self) -> Option<String> {
        (suffix_of(&self.main) == "java").then(|| java_class(&read_text(&self.main).ok()?))?
    }
}

fn main_among(files: &[PathBuf]) -> Option<PathBuf> {
    let has_main = |file: &Path| {
        let text = read_text(file).unwrap_or_default();
        ["main(", "main (", "__main__"].iter().any(|sign| text.contains(sign))
    };
    // A script can start without a main, but what is compiled cannot.
    let is_script = |file: &Path| language_of(file).is_none_or(|it| it.build.is_empty());
    let starts = matching(files, |file| is_script(file) || has_main(file));
    let called = |name| {
        matching(&starts, |file| {
            file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
        })
    };
    let shortlists = [
        files.to_vec(),
        starts.clone(),
        called("main"),
        called("bot"),
        matching(&starts, has_main),
    ];
    shortlists.into_iter().find(|list| list.len() == 1)?.pop()
}

fn matching(files: &[PathBuf], test: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    files.iter().filter(|file| test(file)).cloned().collect()
}

fn language_of(file: &Path) -> Option<&'static Language> {
    LANGUAGES.iter().find(|language| language.suffixes.contains(&suffix_of(file).as_str()))
}

fn is_executable(file: &Path) -> bool {
    let bytes = read_file(file, 64).unwrap_or_default();
    EXECUTABLE_STARTS.iter().any(|start| bytes.starts_with(start))
}

pub fn suffix_of(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
