//! The languages that we can build and run, and which program a submission holds.

use std::path::{Path, PathBuf};

use super::submission::Submission;
use crate::support::{read_file, read_text};

/// How a language is built and run. In its shell scripts, `$out` is a folder for what is built,
/// `$main` the file to start from, `$class` its Java class, and `$@` every source file.
pub struct Language {
    pub suffixes: &'static [&'static str],
    /// What the instructor must have installed.
    pub tool: &'static str,
    pub build: &'static str,
    pub run: &'static str,
}

const BUILT: &str = r#"exec "$out/bot""#;

#[rustfmt::skip]
const LANGUAGES: [Language; 7] = [
    Language { suffixes: &["cpp", "cc", "cxx"], tool: "c++", build: r#"c++ -O2 -o "$out/bot" "$@""#, run: BUILT },
    Language { suffixes: &["c"], tool: "cc", build: r#"cc -O2 -o "$out/bot" -x c "$@" -lm"#, run: BUILT },
    Language { suffixes: &["rs"], tool: "rustc", build: r#"rustc -O --edition 2021 --crate-name bot -o "$out/bot" "$main""#, run: BUILT },
    Language { suffixes: &["java"], tool: "javac", build: r#"javac -encoding UTF-8 -d "$out" "$@""#, run: r#"exec java -cp "$out" "$class""# },
    Language { suffixes: &["py"], tool: "python3", build: "", run: r#"exec python3 -B "$main""# },
    Language { suffixes: &["js", "mjs"], tool: "node", build: "", run: r#"exec node "$main""# },
    Language { suffixes: &["sh"], tool: "sh", build: "", run: EXECUTABLE.run },
];

/// A program or a script. Course sites drop the permission to run it, so then a copy is run.
const EXECUTABLE: Language = Language {
    suffixes: &[],
    tool: "sh",
    build: "",
    run: r#"[ -x "$main" ] && exec "$main"; cp "$main" "$out/bot" && chmod u+x "$out/bot" && exec "$out/bot""#,
};

/// The class that a Java file is named for, with its package.
fn java_class(source: &str) -> Option<String> {
    // Nested classes are indented, so a line that is not says which one counts.
    let declared = |start: &str| {
        let line =
            source.lines().find(|line| line.starts_with(start) && line.contains("class "))?;
        let mut words =
            line.split_once("class ")?.1.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.find(|word| !word.is_empty())
    };
    let class = ["public ", "class ", "final "].into_iter().find_map(declared)?;
    let package =
        source.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    Some(package.map_or(class.to_string(), |package| format!("{}.{class}", package.trim())))
}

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
    /// Finds the program to run. A doubtful case is refused, because grading the wrong file would
    /// go unnoticed.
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
