//! Finds out what a machine can run, by trying it just as a student's program would.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::capture::Captured;
use super::machine::{Confinement, Machine};
use super::problem::{Problem, ProblemKind, telling_line};
use super::sandbox;
use super::workshop::Workshop;
use crate::support::{lock, printable};

/// The time for a command that does next to nothing.
const A_MOMENT: Duration = Duration::from_secs(30);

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
    ensure!(result.succeeded(), telling_line(&said).unwrap_or_default());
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
