//! `battleship test`: builds a student's own game, and prints what the checks find.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Args;

use super::args::seconds;
use crate::classroom::checks::{PROBE, examine};
use crate::classroom::student::{
    Confinement, Machine, Plan, Problem, ProblemKind, Work, Workshop, name_of_file, start_machine,
};
use crate::support::{shown, warn};

#[derive(Args)]
pub struct TestArgs {
    /// A source file, a folder, a zip or a built program
    path: PathBuf,
    /// The file to start from, if there are several
    #[arg(long, value_name = "FILE")]
    run: Option<String>,
    /// Run it as yourself, with the tools on your PATH
    #[arg(long)]
    no_sandbox: bool,
    /// The time for building it
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    build_time: Duration,
}

/// Returns true if the game could be followed, and no check failed.
pub fn test(args: &TestArgs, output: &mut dyn Write) -> Result<bool> {
    let mut work = Work::default();
    work.add(&args.path, &name_of_file(&args.path))?;
    let machine = machine(args)?;
    let workshop = Workshop::temporary(&machine)?;
    let explain = |problem| explain(problem, args, &machine);
    let plan = Plan::new(work, args.run.as_deref(), &workshop, args.build_time).map_err(explain)?;
    let built = plan.build(&workshop, args.build_time, Some(PROBE)).map_err(explain)?;
    let report = examine(&built, &workshop)?;
    // A failure stays a failure, even if nobody is reading.
    let written = write!(output, "{}", report.text());
    if report.is_clean() { Ok(written.map(|()| true)?) } else { Ok(false) }
}

/// A student's laptop may have no sandbox. It is their own code, so we go on without one.
fn machine(args: &TestArgs) -> Result<Machine> {
    if !args.no_sandbox {
        match start_machine(&Confinement::Sandbox, &[]) {
            Ok(machine) => return Ok(machine),
            Err(_) => warn("No sandbox can start here, so the program runs unconfined."),
        }
    }
    start_machine(&Confinement::OwnWork, &[]).context("this needs Linux, macOS, or WSL on Windows")
}

fn explain(problem: Problem, args: &TestArgs, machine: &Machine) -> anyhow::Error {
    let advice = match problem.kind {
        ProblemKind::Unclear => {
            "\nName the file to start from with --run, and tell your instructor."
        }
        ProblemKind::MissingTool if machine.is_sandboxed() => {
            "\nIf it is in your home folder, add --no-sandbox."
        }
        ProblemKind::Failed if args.path.is_file() => {
            "\nOnly this one file was built. If it needs others, name their folder."
        }
        _ => "",
    };
    anyhow!("{}{}: {}{advice}", problem.details, shown(&args.path), problem.cause)
}
