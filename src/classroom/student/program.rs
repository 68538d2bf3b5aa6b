//! Chooses the file to start from: the one that we were told to run, or the only one that could be
//! meant. We never pick among several, because grading the wrong file would go unnoticed.

use super::problem::Problem;
use super::source::{Kind, Origin, Source, extension, file_name, folder_of, sources_in};
use super::words::Words;
use super::work::Work;
use crate::support::plural;

/// How many files are named when we say why we cannot choose.
const MOST_NAMED: usize = 12;

pub struct Program<'a> {
    /// The file to start from. It may be a build file, such as a Makefile.
    pub start: &'a Source<'a>,
    /// The files that could be a part of it, `start` included.
    pub sources: Vec<&'a Source<'a>>,
    /// The name of the program to run, if the build file makes several and a person has chosen.
    pub product: Option<String>,
}

impl<'a> Program<'a> {
    /// `decided` is the file that a person has told us to start from.
    pub fn choose(
        work: &Work,
        all: &'a [Source<'a>],
        decided: Option<&str>,
    ) -> Result<Program<'a>, Problem> {
        let sources = candidates(all);
        if let Some(name) = decided {
            return decided_program(name, all, sources);
        }
        if let Some(ambiguity) = &work.ambiguity {
            return Err(Problem::unclear(ambiguity));
        }
        let start = if let Some(script) = run_script(all, &sources) {
            script
        } else if let Some(build_file) = build_file(&sources)? {
            build_file
        } else {
            only_start(work, &sources)?
        };
        Ok(Program { start, sources, product: None })
    }

    /// True if the student has written none of its code.
    pub fn is_starter(&self) -> bool {
        let code: Vec<_> = self.sources.iter().filter(|it| !it.kind.is_build_file()).collect();
        self.start.origin == Origin::Starter
            || (self.start.kind.is_build_file()
                && code.iter().all(|it| it.origin == Origin::Starter))
    }

    /// The sources that each could be the whole program. A build file follows only one of them, and
    /// may well have been left pointing at an older version.
    pub fn mains(&self) -> Vec<String> {
        let is_cargo_s = |name: &str| {
            let name = name.strip_prefix(folder_of(self.start.name)).unwrap_or(name);
            name == "build.rs" || name.starts_with("examples/") || name.starts_with("benches/")
        };
        let mut mains = self.sources.clone();
        mains.retain(|source| {
            matches!(source.kind, Kind::C | Kind::Rust) && source.always_has_main()
        });
        mains.retain(|source| self.start.kind != Kind::Cargo || !is_cargo_s(source.name));
        mains.iter().map(|source| source.name.to_string()).collect()
    }
}

/// The words of each source that counts, whether or not it is clear which is the program.
pub fn code_in(work: &Work) -> Vec<Words> {
    let all = sources_in(work);
    let code = candidates(&all).into_iter().filter(|source| source.kind.is_source());
    code.map(|source| source.words.clone()).collect()
}

/// The files that count. Starters count only if the student wrote no code, and tests and the like
/// only if there is nothing else at all.
fn candidates<'a>(all: &'a [Source<'a>]) -> Vec<&'a Source<'a>> {
    let has_code = |origin| all.iter().any(|it| it.origin == origin && !it.kind.is_build_file());
    let origin = if has_code(Origin::Own) {
        Origin::Own
    } else if has_code(Origin::Starter) {
        Origin::Starter
    } else {
        Origin::SetAside
    };
    let mut sources: Vec<&Source> =
        all.iter().filter(|it| it.origin == origin || it.origin == Origin::Own).collect();
    // Beside its sources, a built program is only what was left from the last build.
    if sources.iter().any(|source| source.kind.is_compiled()) {
        sources.retain(|source| !matches!(source.kind, Kind::Executable | Kind::OtherBuilt));
    }
    sources
}

fn decided_program<'a>(
    name: &str,
    all: &'a [Source<'a>],
    mut sources: Vec<&'a Source<'a>>,
) -> Result<Program<'a>, Problem> {
    if let Some(start) = all.iter().find(|source| source.name == name) {
        if !sources.iter().any(|source| source.name == name) {
            sources.push(start);
        }
        return Ok(Program { start, sources, product: None });
    }
    if let Ok(Some(start)) = build_file(&sources) {
        return Ok(Program { start, sources, product: Some(name.to_string()) });
    }
    let names = name_list(all.iter().map(|source| source.name.to_string()).collect());
    Err(Problem::unclear(&format!("it has no program called {name} to run. It has: {names}")))
}

/// The script called `run`, if the rest of the code lies in its folder.
fn run_script<'a>(all: &'a [Source<'a>], sources: &[&Source]) -> Option<&'a Source<'a>> {
    let scripts = all.iter().filter(|source| file_name(source.name) == "run");
    scripts.filter(|script| governs(script, sources)).min_by_key(|script| script.name.len())
}

/// True if all the `sources` lie in the folder of `file`, or below it.
fn governs(file: &Source, sources: &[&Source]) -> bool {
    sources.iter().all(|source| source.name.starts_with(folder_of(file.name)))
}

/// The build file that has all the code in its folder, if there is any code that it could turn into
/// a program. Java, Python and JavaScript need none.
fn build_file<'a>(sources: &[&'a Source<'a>]) -> Result<Option<&'a Source<'a>>, Problem> {
    if !sources.iter().any(|source| builds_to_a_program(source)) {
        return Ok(None);
    }
    let mut found = sources.to_vec();
    found.retain(|source| source.kind.is_build_file() && governs(source, sources));
    match found[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        _ => {
            let names = name_list(found.iter().map(|source| source.name.to_string()).collect());
            Err(Problem::unclear(&format!("there are several ways to build it: {names}")))
        }
    }
}

fn builds_to_a_program(source: &Source) -> bool {
    matches!(source.kind, Kind::C | Kind::Rust | Kind::Foreign)
}

fn only_start<'a>(work: &Work, sources: &[&'a Source<'a>]) -> Result<&'a Source<'a>, Problem> {
    let mut starts = sources.to_vec();
    starts.retain(|source| could_be_the_program(source, sources));
    if starts.is_empty() {
        // A lone source with no `main` is built all the same, so that the compiler can say so.
        starts.extend(sources.iter().filter(|it| it.kind.is_source() && it.kind != Kind::Header));
    }
    let mut rivals = work.rivals.clone();
    if starts.first().is_some_and(|start| start.origin == Origin::Starter) {
        starts.truncate(1); // The starters all play alike.
        rivals.extend(files_beside_the_starter(work, sources));
    }
    if let [start] = starts[..] {
        rivals.extend(other_way_to_start(work, start));
        if rivals.is_empty() {
            return Ok(start);
        }
    }
    let names: Vec<String> = starts.iter().map(|it| it.name.to_string()).chain(rivals).collect();
    Err(Problem::unclear(&match &names[..] {
        [] => "it holds no program".to_string(),
        [only] => format!("it holds nothing that we can run, only {only}"),
        _ => format!("it is unclear which of these is the program: {}", name_list(names)),
    }))
}

fn could_be_the_program(source: &Source, sources: &[&Source]) -> bool {
    match source.kind {
        Kind::Header | Kind::Archive | Kind::NotCode => false,
        Kind::C | Kind::Rust | Kind::Java => source.has_main(),
        Kind::Python | Kind::JavaScript => {
            let is_a_module = file_name(source.name) == "__init__.py"
                || sources.iter().any(|other| other.imports(source));
            source.has_main() || !is_a_module
        }
        Kind::Script | Kind::Executable | Kind::OtherBuilt | Kind::Foreign => true,
        Kind::Makefile | Kind::CMake | Kind::Cargo => has_instructions(source, sources),
    }
}

/// True if a build file that we are not going to follow may say how to build or start the code.
fn has_instructions(build_file: &Source, sources: &[&Source]) -> bool {
    let mut beside = sources.to_vec();
    beside.retain(|source| source.name.starts_with(folder_of(build_file.name)));
    beside.retain(|source| !source.kind.is_build_file());
    let text = String::from_utf8_lossy(build_file.bytes);
    let starts_something = text.split([' ', '\t', '\r', '\n', '=', '@']).any(|word| {
        word.starts_with("python") || word.starts_with("./") || ["java", "node"].contains(&word)
    });
    beside.iter().any(|source| starts_something || builds_to_a_program(source))
}

/// An untouched starter is seldom all that a student meant to hand in, so their code may be in any
/// other file, even a document.
fn files_beside_the_starter(work: &Work, sources: &[&Source]) -> Vec<String> {
    let is_plainly_not_code = |name: &str| {
        let upper_case = file_name(name).to_uppercase();
        extension(name) == "md" || ["README", "LICEN"].iter().any(|it| upper_case.starts_with(it))
    };
    let mut others: Vec<String> = work.files.keys().cloned().collect();
    others.retain(|name| !is_plainly_not_code(name) && sources.iter().all(|it| it.name != name));
    others.retain(|name| Kind::of(name, b"") != Kind::Archive);
    others
}

/// Node's `package.json`, if it starts the program in some other way than we would.
fn other_way_to_start(work: &Work, start: &Source) -> Option<String> {
    let text = String::from_utf8_lossy(work.files.get("package.json")?).replace("./", "");
    let is_plain =
        !text.contains("\"start\"") || text.contains(&format!("\"node {}\"", start.name));
    if is_plain { None } else { Some("package.json".to_string()) }
}

pub fn name_list(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED {
        let more = format!("and {}", plural(names.len() - MOST_NAMED, "other"));
        names.truncate(MOST_NAMED);
        names.push(more);
    }
    names.join(", ")
}
