//! Finds out what a machine can run, by trying it just as a student's program would.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::capture::{Captured, capture};
use super::machine::{Confinement, Machine};
use super::problem::{Problem, ProblemKind, error_line};
use super::sandbox;
use super::sanitizer::{self, Filling, Probe};
use super::workshop::Workshop;
use crate::support::{lock, printable};

/// The time for a command that does next to nothing.
const A_MOMENT: Duration = Duration::from_secs(30);
const SANITIZER: &str = "the compiler's sanitizers (libasan and libubsan)";

/// Fails, and says how to mend that, if no program can be started in the way that is asked for.
/// Every student's program would otherwise seem to have crashed.
pub fn start_machine(confinement: &Confinement, private: &[&Path]) -> Result<Machine> {
    let machine = Machine::new(confinement, private)?;
    match start_something(&machine) {
        Ok(()) => Ok(machine),
        Err(error) if machine.is_sandboxed() => bail!(sandbox::how_to_mend(&error.to_string())),
        Err(error) => Err(error.context("a student's program cannot be started here")),
    }
}

fn start_something(machine: &Machine) -> Result<()> {
    // The parentheses need a second process, so this tries the limit on processes too.
    let result = try_script(machine, "(true) && true")?;
    let said = result.stdout.clone() + &result.stderr;
    ensure!(result.succeeded(), error_line(&said).unwrap_or_default());
    Ok(())
}

/// Fails if a tool that some work cannot do without is not installed.
pub fn require(machine: &Machine, tool: &'static str) -> Result<(), Problem> {
    if version_of(machine, tool)?.is_some() {
        return Ok(());
    }
    lock(&machine.missing).insert(tool);
    let cause = format!("{tool} is not installed for the whole system");
    Err(Problem::new(ProblemKind::MissingTool, &cause))
}

/// Fails if even an empty program cannot be built and run with the sanitizer. Every student's program
/// would otherwise seem to be at fault.
pub fn require_sanitizer(machine: &Machine) -> Result<(), Problem> {
    require(machine, "cc")?;
    let mut versions = lock(&machine.versions);
    if !versions.contains_key(SANITIZER) {
        versions.insert(SANITIZER, sanitizer_works(machine)?.then(String::new));
    }
    if versions[SANITIZER].is_some() {
        return Ok(());
    }
    lock(&machine.missing).insert(SANITIZER);
    let cause = format!("even an empty program does not run here with {SANITIZER}");
    Err(Problem::new(ProblemKind::MissingTool, &cause))
}

fn sanitizer_works(machine: &Machine) -> Result<bool> {
    let probe =
        Probe { files: &[("probe.c", "int main(void) { return 0; }")], filling: Filling::Zeros };
    let workshop = Workshop::temporary(machine)?;
    let files = sanitizer::files(probe);
    workshop.fill(files.iter().map(|(name, bytes)| (name.as_str(), *bytes)))?;
    // Where it clashes with the kernel's random addresses, it fails only in some runs.
    let script = format!(
        "{}cc -o empty && export ASAN_OPTIONS=detect_leaks=0 && ./empty && ./empty && ./empty",
        sanitizer::prepare(probe)
    );
    Ok(capture(&workshop.launch(&script, false), "", A_MOMENT)?.succeeded())
}

/// The first line that a tool prints about itself, if it is installed.
pub fn version_of(machine: &Machine, tool: &'static str) -> Result<Option<String>> {
    let mut versions = lock(&machine.versions);
    if !versions.contains_key(tool) {
        let script = format!("command -v {tool} >/dev/null && {{ {tool} --version; true; }}");
        let result = try_script(machine, &script)?;
        let version = printable(result.stdout.lines().next().unwrap_or(tool));
        let version = if version.contains(' ') { version } else { format!("{tool} {version}") };
        versions.insert(tool, result.succeeded().then_some(version));
    }
    Ok(versions[tool].clone())
}

fn try_script(machine: &Machine, script: &str) -> Result<Captured> {
    let workshop = Workshop::temporary(machine)?;
    workshop.fill([])?;
    workshop.run_tool(script, A_MOMENT)
}
