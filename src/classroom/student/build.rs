//! Turns a student's work into something that runs: it is unpacked, copied and compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use super::archives::Unpacker;
use super::built::Built;
use super::capture::Ending;
use super::commands::{C_DIALECT, Commands, PROGRAM, path, tool_for};
use super::problem::{Problem, ProblemKind, error_line, excerpt};
use super::program::{Program, name_list};
use super::sanitizer::{self, Probe};
use super::source::{
    Kind, Origin, file_name, has_shebang, is_set_aside, sources_in, without_byte_order_mark,
    without_txt,
};
use super::tools::{require, require_sanitizer, version_of};
use super::work::Work;
use super::workshop::Workshop;
use crate::support::printable;

/// What is to be built, and how. None of the student's code has run yet.
pub struct Plan {
    /// The file to start from, safe to print.
    pub start: String,
    /// The file that a person told us to start from, if they did.
    pub decided: Option<String>,
    pub is_starter: bool,
    kind: Kind,
    files: BTreeMap<String, Vec<u8>>,
    code_names: Vec<String>,
    commands: Commands,
    /// See [`Program::product`].
    product: Option<String>,
    /// See [`Program::mains`].
    mains: Vec<String>,
    /// The compilers and interpreters for the languages that it is written in.
    tools: BTreeSet<&'static str>,
}

impl Plan {
    /// `decided` is the file that a person has told us to start from.
    pub fn new(
        work: Work,
        decided: Option<&str>,
        workshop: &Workshop,
        time: Duration,
    ) -> Result<Plan, Problem> {
        let (mut work, decided) = Unpacker::new(workshop, time).unpack_as_decided(work, decided)?;
        let mut start = decided;
        // A compiler goes by the extension, so `game.c.txt` needs its right name before it can be built.
        if let Some((name, right_name)) = decided.zip(decided.and_then(without_txt))
            && let Some(bytes) = work.files.remove(name)
        {
            work.files.insert(right_name.to_string(), bytes);
            start = Some(right_name);
        }
        let sources = sources_in(&work);
        let program = Program::choose(&work, &sources, start)?;
        let mut files: BTreeMap<String, Vec<u8>> =
            work.files.iter().map(|(name, bytes)| (name.clone(), mended(name, bytes))).collect();
        if program.start.kind.is_build_file() && !program.is_starter() {
            // A Makefile that came with the starter may still build that, and not the student's code.
            for starter in sources.iter().filter(|source| source.origin == Origin::Starter) {
                files.remove(starter.name);
            }
        }
        let code = program.sources.iter().filter(|source| source.kind.is_source());
        Ok(Plan {
            start: printable(program.start.name),
            decided: decided.map(str::to_string),
            is_starter: program.is_starter(),
            mains: program.mains(),
            kind: program.start.kind,
            files,
            code_names: code.map(|source| source.name.to_string()).collect(),
            commands: Commands::of(&program)?,
            tools: program.sources.iter().filter_map(|source| tool_for(source)).collect(),
            product: program.product,
        })
    }

    /// The name and the contents of each file of the student's own code.
    pub fn code(&self) -> Vec<(&str, &[u8])> {
        let files = self.code_names.iter().filter_map(|name| self.files.get_key_value(name));
        files.map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect()
    }

    /// The folder of the work in which the program runs. It is empty, or ends with a slash.
    pub fn folder(&self) -> &str {
        &self.commands.folder
    }

    /// True if the work is this one file.
    pub fn is_one_file(&self) -> bool {
        self.files.len() == 1
    }

    /// True if it is built from C or C++, in a way that lets us add a probe.
    pub fn can_have_probe(&self) -> bool {
        self.uses_c_compiler() && matches!(self.kind, Kind::C | Kind::Makefile | Kind::CMake)
    }

    fn uses_c_compiler(&self) -> bool {
        self.tools.contains("cc") || self.tools.contains("c++")
    }

    /// Puts a file where the program runs, unless the work has something of that name.
    pub fn add_data(&mut self, name: &str, bytes: Vec<u8>) {
        let name = format!("{}{name}", self.commands.folder);
        let is_inside = |inner: &str, outer: &str| inner.starts_with(&format!("{outer}/"));
        if !self.files.keys().any(|own| is_inside(own, &name) || is_inside(&name, own)) {
            self.files.entry(name).or_insert(bytes);
        }
    }

    /// If there is a `probe`, C and C++ get the sanitizer and have that linked in, where they can.
    pub fn build(
        &self,
        workshop: &Workshop,
        time: Duration,
        probe: Option<Probe>,
    ) -> Result<Built, Problem> {
        if probe.is_some() && self.can_have_probe() {
            require_sanitizer(workshop.machine)?;
            match self.build_once(workshop, time, probe) {
                Err(problem) if problem.kind == ProblemKind::Failed => {}
                other => return other,
            }
        }
        self.build_once(workshop, time, None)
    }

    fn build_once(
        &self,
        workshop: &Workshop,
        time: Duration,
        probe: Option<Probe>,
    ) -> Result<Built, Problem> {
        let mut description = format!("Started from: {}\n", self.start);
        let (made, output) =
            self.make(workshop, time, probe, &mut description).map_err(|problem| Problem {
                ran: Some(self.start.clone()),
                details: format!("{description}\n{}", problem.details),
                ..problem
            })?;
        let top = "../".repeat(self.commands.folder.matches('/').count());
        let program = workshop.read(&made);
        let may_start_c =
            matches!(self.kind, Kind::C | Kind::Makefile | Kind::CMake | Kind::Script);
        Ok(Built {
            go_to_folder: self.go_to_folder(),
            command: self.commands.run.clone().unwrap_or(path(&format!("{top}{made}"))),
            is_sanitized: sanitizer::is_in(&program),
            description,
            output,
            is_c_or_cpp: may_start_c && self.uses_c_compiler(),
            has_probe: probe.is_some() && sanitizer::has_probe(&program),
        })
    }

    /// Fills the workshop and builds there. Returns the file that holds the program, if it is one,
    /// and what the build printed.
    fn make(
        &self,
        workshop: &Workshop,
        time: Duration,
        probe: Option<Probe>,
        description: &mut String,
    ) -> Result<(String, String), Problem> {
        require(workshop.machine, self.commands.tool)?;
        for tool in &self.tools {
            if let Some(version) = version_of(workshop.machine, tool)? {
                *description += &format!("Language: {version}\n");
            }
        }
        let ours = probe.map(sanitizer::files).unwrap_or_default();
        let theirs = self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
        workshop.fill(theirs.chain(ours.iter().map(|(name, bytes)| (name.as_str(), *bytes))))?;
        let handed_in = workshop.programs();
        let output = self.compile(workshop, time, probe, description)?;
        if self.kind == Kind::Executable {
            return Ok((self.start.clone(), output));
        }
        if !self.kind.is_build_file() {
            return Ok((PROGRAM.to_string(), output));
        }
        let made = workshop.programs().into_iter().filter(|it| !handed_in.contains(it));
        let program = self.only_product(made.map(|(name, _)| name).collect())?;
        *description += &format!("Program: {}\n", printable(&program));
        Ok((program, output))
    }

    /// Tries the commands until one works, and returns what it printed. If none does, the first one's
    /// errors are reported.
    fn compile(
        &self,
        workshop: &Workshop,
        time: Duration,
        probe: Option<Probe>,
        description: &mut String,
    ) -> Result<String, Problem> {
        let prepare = probe.map(sanitizer::prepare).unwrap_or_default();
        let added =
            if probe.is_some() { ", and -g -O0 -Wall -fsanitize=address,bounds" } else { "" };
        let started = Instant::now();
        let mut first_failure = None;
        for command in &self.commands.builds {
            let time_left = time.saturating_sub(started.elapsed());
            let result = workshop
                .run_tool(&format!("{prepare}{}{command}", self.go_to_folder()), time_left)?;
            if result.succeeded() {
                *description += &format!("Built with: {}{added}\n", shown_command(command));
                return Ok(result.stdout);
            }
            if result.ending == Ending::TimedOut {
                let cause = format!("it did not build within {} s", time.as_secs_f64());
                return Err(Problem::new(ProblemKind::TimedOut, &cause));
            }
            first_failure.get_or_insert((command, result.stdout));
        }
        let Some((command, errors)) = first_failure else { return Ok(String::new()) };
        *description += &format!("Built with: {}\n", shown_command(command));
        let error = error_line(&errors).unwrap_or("no reason was given".to_string());
        Err(Problem {
            details: excerpt("The build said", &errors),
            ..Problem::new(ProblemKind::Failed, &format!("it does not build: {error}"))
        })
    }

    /// The one program that a build file has `made`, apart from tests.
    fn only_product(&self, mut made: Vec<String>) -> Result<String, Problem> {
        let start = &self.start;
        if let Some(wanted) = &self.product {
            let found = made.iter().find(|name| *name == wanted || file_name(name) == wanted);
            return found.cloned().ok_or_else(|| {
                let made = name_list(made);
                Problem::unclear(&format!(
                    "it has no program called {wanted}. {start} builds: {made}"
                ))
            });
        }
        if made.len() > 1 {
            made.retain(|name| !is_set_aside(file_name(name)));
        }
        match made.len() {
            0 => Err(Problem::unclear(&format!("{start} builds no program that we can find"))),
            1 if self.mains.len() > 1 && self.decided.is_none() => Err(Problem::unclear(&format!(
                "{start} builds one program, but each of these has a main: {}",
                name_list(self.mains.clone())
            ))),
            1 => Ok(made.remove(0)),
            _ => Err(Problem::unclear(&format!(
                "{start} builds several programs: {}",
                name_list(made)
            ))),
        }
    }

    fn go_to_folder(&self) -> String {
        if self.commands.folder.is_empty() {
            return String::new();
        }
        format!("cd {} || exit\n", path(&self.commands.folder))
    }
}

/// A build command for a student to read, without the long tail of the dialect's options.
fn shown_command(command: &str) -> String {
    printable(&command.replace(C_DIALECT, C_DIALECT.split(' ').next().unwrap_or_default()))
}

/// A file as the tools here need it. A shell and `make` choke on Windows line ends, and they and
/// `javac` on a byte-order mark. Every other file is left exactly as it was handed in.
fn mended(name: &str, bytes: &[u8]) -> Vec<u8> {
    let kind = Kind::of(name, bytes);
    if kind == Kind::Java {
        return without_byte_order_mark(bytes).to_vec();
    }
    if kind != Kind::Script && kind != Kind::Makefile && !has_shebang(bytes) {
        return bytes.to_vec();
    }
    let mut script = Vec::new();
    for &byte in without_byte_order_mark(bytes) {
        if byte == b'\n' && script.last() == Some(&b'\r') {
            script.pop();
        }
        script.push(byte);
    }
    script
}
