//! The shell commands that build and run a program in each language. They run in the folder of
//! its sources, and what they build goes in the folder above.

use std::collections::BTreeSet;

use super::program::Program;
use super::source::{Language, Source, extension};
use crate::support::shell_word;

pub struct Commands {
    /// What the instructor must have installed.
    pub tool: &'static str,
    /// The ways to build it, to be tried in turn. A script has none.
    pub builds: Vec<String>,
    pub run: String,
}

impl Commands {
    pub fn of(program: &Program) -> Commands {
        let main = path(&program.main.name);
        let (tool, builds, run) = match program.main.language {
            Language::C | Language::Header => return c_commands(program),
            Language::Java => return java_commands(program),
            Language::Rust => {
                let options = "-O -A warnings --edition 2021 --crate-name bot -o ../bot";
                ("rustc", vec![format!("rustc {options} {main}")], "../bot".to_string())
            }
            Language::Python => ("python3", Vec::new(), format!("python3 -B {main}")),
            Language::JavaScript => ("node", Vec::new(), format!("node {main}")),
            Language::Script | Language::Binary => ("sh", Vec::new(), main),
        };
        Commands { tool, builds, run }
    }
}

fn c_commands(program: &Program) -> Commands {
    let Program { main, sources, imported } = program;
    let is_needed = |source: &&&Source| {
        let is_helper = source.language == Language::C && !source.looks_like_a_bot();
        source.name == main.name || (is_helper && !imported.contains(source.import_name()))
    };
    let files: Vec<&str> = sources.iter().filter(is_needed).map(|source| &*source.name).collect();
    let is_c = |name: &&str| extension(name) == "c";
    let list = |c_is: &str| -> String {
        let language = |name| if is_c(name) { c_is } else { "c++" };
        files.iter().map(|name| format!(" -x {} {}", language(name), path(name))).collect()
    };
    let options = format!("-O2 -w -pthread{} -o ../bot", header_options(sources));
    let run = "../bot".to_string();
    if files.iter().all(is_c) {
        return Commands {
            tool: "cc",
            builds: vec![format!("cc {options}{} -lm", list("c"))],
            run,
        };
    }
    // Some code needs C++20 and some is broken by it. Some needs its C files compiled as C++.
    let builds = vec![
        format!("c++ -std=gnu++20 {options}{}", list("c")),
        format!("c++ {options}{}", list("c++")),
    ];
    Commands { tool: "c++", builds, run }
}

/// Lets the compiler look in each folder on the way to a header. With a plain `-I`, a student's
/// `time.h` would hide the system's.
fn header_options(sources: &[&Source]) -> String {
    let mut folders = BTreeSet::new();
    for header in sources.iter().filter(|source| source.language == Language::Header) {
        folders.insert("");
        folders.extend(header.name.match_indices('/').map(|(end, _)| &header.name[..end]));
    }
    folders.into_iter().map(|folder| format!(" -iquote {0} -idirafter {0}", path(folder))).collect()
}

fn java_commands(program: &Program) -> Commands {
    let (name, (file, class)) = (&program.main.name, program.main.java_names());
    // Java insists on a file that is named for its class, but files get renamed on their way to us.
    let (copy, main) = match program.main.file_name() == file {
        true => (String::new(), path(name)),
        false => (
            format!("cp {} {} && ", path(name), path(&format!("../{file}"))),
            path(&format!("../{file}")),
        ),
    };
    let is_other = |source: &&&Source| source.language == Language::Java && source.name != *name;
    let others = program.sources.iter().filter(is_other);
    let others: String = others.map(|source| format!(" {}", path(&source.name))).collect();
    let build = format!("{copy}javac -nowarn -encoding UTF-8 -d ../classes {main}{others}");
    Commands {
        tool: "javac",
        builds: vec![build],
        run: format!("java -cp ../classes {}", shell_word(&class)),
    }
}

/// A student's file name as one word, which neither the shell nor a tool can take for anything else.
fn path(name: &str) -> String {
    shell_word(&format!("./{name}"))
}
