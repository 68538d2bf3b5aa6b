//! The shell commands that build and run a program in each language. They run at the top of the
//! student's files, and what they build goes in `../out`.

use std::collections::BTreeSet;

use super::problem::Problem;
use super::program::Program;
use super::source::{Kind, Source, extension, file_name, folder_of, stem};
use crate::support::shell_word;

/// Where a compiler puts the program, when we call it ourselves.
pub const PROGRAM: &str = "../out/program";
/// Compilers differ in the C that they take by default, and newer ones refuse what older ones only
/// warn of. With these options they all take the same.
pub const C_DIALECT: &str = "-std=gnu17 -fsigned-char -Wno-error=implicit-function-declaration \
    -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types \
    -Wno-error=return-type";
const SHELL: &str = "/bin/sh";
const CARGO_BUILD: &str = "cargo build --quiet --release --offline";
/// Java would otherwise size its heap by the machine's memory, and not by what the sandbox allows.
const JAVA_HEAP: &str = "-Xmx1g";

pub struct Commands {
    /// What must be installed.
    pub tool: &'static str,
    /// The ways to build it, to be tried in turn. A script has none.
    pub builds: Vec<String>,
    /// The folder that it is built and run in, within the work.
    pub folder: String,
    /// `None` if that is whichever program the build makes.
    pub run: Option<String>,
}

impl Commands {
    pub fn of(program: &Program) -> Result<Commands, Problem> {
        let start = program.start;
        let path = path(start.name);
        Ok(match start.kind {
            Kind::C => c_commands(program),
            Kind::Java => java_commands(program),
            Kind::Rust => rust_commands(start),
            Kind::Python => Commands::script("python3", format!("python3 -B {path}")),
            Kind::JavaScript => Commands::script("node", format!("node {path}")),
            Kind::Script if file_name(start.name) == "run" => Commands {
                folder: folder_of(start.name).to_string(),
                ..Commands::script(SHELL, "./run".to_string())
            },
            Kind::Script | Kind::Executable => Commands::script(SHELL, path),
            Kind::Makefile | Kind::CMake | Kind::Cargo => build_file_commands(start)?,
            Kind::Header | Kind::OtherBuilt | Kind::Foreign | Kind::Archive | Kind::NotCode => {
                let name = start.name;
                let cause = format!("{name} is not a kind of file that we can build or run");
                return Err(Problem::unclear(&cause));
            }
        })
    }

    fn script(tool: &'static str, run: String) -> Commands {
        Commands { tool, builds: Vec::new(), folder: String::new(), run: Some(run) }
    }

    fn compiled(tool: &'static str, builds: Vec<String>) -> Commands {
        Commands { builds, ..Commands::script(tool, PROGRAM.to_string()) }
    }
}

/// The tool that runs or compiles a source, whose version a student may need to know.
pub fn tool_for(source: &Source) -> Option<&'static str> {
    match source.kind {
        Kind::C if is_plain_c(source.name) => Some("cc"),
        Kind::C => Some("c++"),
        Kind::Rust => Some("rustc"),
        Kind::Java => Some("javac"),
        Kind::Python => Some("python3"),
        Kind::JavaScript => Some("node"),
        _ => None,
    }
}

fn build_file_commands(file: &Source) -> Result<Commands, Problem> {
    let (tool, builds) = match file.kind {
        Kind::Makefile if run_target_has_arguments(file) => {
            let cause = format!("the run target of {} gives the program arguments", file.name);
            return Err(Problem::unclear(&cause));
        }
        // `-B` builds everything afresh, whatever was left from the student's own machine.
        Kind::Makefile => {
            ("make", vec![format!("make -s -B -f {}", shell_word(file_name(file.name)))])
        }
        Kind::CMake => {
            let configure = "CFLAGS=-O2 CXXFLAGS=-O2 cmake --log-level=ERROR -S . -B .cmake";
            ("cmake", vec![format!("{configure} && cmake --build .cmake")])
        }
        // A lock file may ask for other patch releases of its packages than were fetched.
        _ => ("cargo", vec![CARGO_BUILD.to_string(), format!("rm Cargo.lock && {CARGO_BUILD}")]),
    };
    Ok(Commands { tool, builds, folder: folder_of(file.name).to_string(), run: None })
}

/// True for a rule such as `run: bot` with the recipe `./bot --smart`. We start a program with no
/// arguments, so we would not be running what its author runs.
fn run_target_has_arguments(makefile: &Source) -> bool {
    let text = String::from_utf8_lossy(makefile.bytes);
    let rule = text.lines().skip_while(|line| line.split(':').next().map(str::trim) != Some("run"));
    for line in rule.skip(1).take_while(|line| line.starts_with('\t')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        if let [command, argument, ..] = words[..]
            && (command.contains("./") || command.contains("$("))
            && !argument.starts_with(['<', '>', '$', '|', '#'])
        {
            return true;
        }
    }
    false
}

/// The sources are built together, but for any other program among them. If that fails, the first is
/// built alone, since it may `#include` the others.
fn c_commands(program: &Program) -> Commands {
    let start = program.start;
    let mut together = program.sources.clone();
    together.retain(|source| source.kind == Kind::C);
    together.retain(|source| source.name == start.name || !source.always_has_main());

    let options = format!("-O2 -w -pthread{} -o {PROGRAM}", header_options(&program.sources));
    let mut builds = c_builds(&together, &options);
    if together.len() > 1 {
        builds.extend(c_builds(&[start], &options));
    }
    Commands::compiled(if builds[0].starts_with("cc ") { "cc" } else { "c++" }, builds)
}

fn c_builds(files: &[&Source], options: &str) -> Vec<String> {
    let list = |language_of_c: &str| {
        let mut list = String::new();
        for file in files {
            let language = if is_plain_c(file.name) { language_of_c } else { "c++" };
            list += &format!(" -x {language} {}", path(file.name));
        }
        list
    };
    if files.iter().all(|file| is_plain_c(file.name)) {
        return vec![format!("cc {C_DIALECT} {options}{} -lm", list("c"))];
    }
    // Some code needs C++20 and some is broken by it. Some needs its C files compiled as C++.
    vec![
        format!("c++ -std=gnu++20 {options}{}", list("c")),
        format!("c++ {options}{}", list("c++")),
    ]
}

fn is_plain_c(name: &str) -> bool {
    extension(name) == "c"
}

/// Lets the compiler look in each folder on the way to a header. With a plain `-I`, a student's
/// `time.h` would hide the system's.
fn header_options(sources: &[&Source]) -> String {
    let mut folders = BTreeSet::new();
    for header in sources.iter().filter(|source| source.kind == Kind::Header) {
        folders.insert("");
        folders.extend(header.name.match_indices('/').map(|(end, _)| &header.name[..end]));
    }
    folders.into_iter().map(|folder| format!(" -iquote {0} -idirafter {0}", path(folder))).collect()
}

fn rust_commands(start: &Source) -> Commands {
    let path = path(start.name);
    let mut builds = Vec::new();
    for edition in [2024, 2021] {
        builds.push(if start.words.have("rand : :") {
            // This is the project that `cargo new` and `cargo add rand` would have made around it.
            let manifest = shell_word(&format!(
                "package = {{ name = \"program\", edition = \"{edition}\" }}\n\
                 bin = [{{ name = \"program\", path = {:?} }}]\n\
                 dependencies = {{ rand = \"*\" }}\n\
                 workspace = {{}}",
                start.name
            ));
            format!(
                "echo {manifest} >Cargo.toml && {CARGO_BUILD} && cp target/release/program ../out"
            )
        } else {
            format!(
                "rustc -O -A warnings --edition {edition} --crate-name program -o {PROGRAM} {path}"
            )
        });
    }
    Commands::compiled("rustc", builds)
}

fn java_commands(program: &Program) -> Commands {
    let start = program.start;
    let (wanted_name, class) = java_names(start);
    // Java insists on a file that is named for its class, but files get renamed on their way to us.
    let mut copy = String::new();
    let mut main = path(start.name);
    if file_name(start.name) != wanted_name {
        let renamed = shell_word(&format!("../out/{wanted_name}"));
        copy = format!("cp {main} {renamed} && ");
        main = renamed;
    }
    let mut all = program.sources.clone();
    all.retain(|source| source.kind == Kind::Java && source.name != start.name);
    let others: String = all.iter().map(|source| format!(" {}", path(source.name))).collect();
    let is_utf8 = all.iter().chain([&start]).all(|it| str::from_utf8(it.bytes).is_ok());
    let encoding = if is_utf8 { "UTF-8" } else { "ISO-8859-1" };
    let javac = format!("{copy}javac -J{JAVA_HEAP} -nowarn -encoding {encoding} -d ../out");
    let mut builds = vec![format!("{javac} {main}{others}")];
    if !others.is_empty() {
        // Another version of the program may define the same classes, so now javac finds its own.
        builds.push(format!("{javac} -sourcepath {} {main}", path(folder_of(start.name))));
    }
    let run = format!("java {JAVA_HEAP} -cp ../out {}", shell_word(&class));
    Commands { builds, ..Commands::script("javac", run) }
}

/// The name that Java wants for a file, and the full name of its class that has `main`.
fn java_names(source: &Source) -> (String, String) {
    let words = source.words.list();
    let mut depth = 0;
    let mut is_public = false;
    let mut public_class = None;
    let mut current_class = None;
    let mut main_class = None;
    for pair in words.windows(2) {
        match *pair {
            ["{", _] => depth += 1,
            ["}", _] => depth -= 1,
            ["public", _] if depth == 0 => is_public = true,
            ["class" | "interface" | "enum" | "record", name] if depth == 0 => {
                current_class = Some(name);
                if is_public && public_class.is_none() {
                    public_class = Some(name);
                }
            }
            ["main", "("] if main_class.is_none() => main_class = current_class,
            _ => {}
        }
    }
    let after_package = words.iter().skip_while(|&&word| word != "package").skip(1);
    let package: String = after_package.take_while(|&&word| word != ";").copied().collect();
    let main = main_class.unwrap_or(stem(source.name));
    let class = if package.is_empty() { main.to_string() } else { format!("{package}.{main}") };
    (format!("{}.java", public_class.unwrap_or(main)), class)
}

/// A student's file name as one word, which neither the shell nor a tool can take for anything else.
pub fn path(name: &str) -> String {
    shell_word(&format!("./{name}"))
}
