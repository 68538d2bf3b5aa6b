//! `battleship test` and `battleship debug`, which build a student's own work and run it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Args;

use super::args::seconds;
use crate::classroom::checks::{Detail, Rerun, Subject, examine};
use crate::classroom::debug::{self, add_files_beside};
use crate::classroom::evidence::{Build, Program};
use crate::classroom::student::{
    Confinement, Machine, Plan, Problem, ProblemKind, Work, Workshop, name_of_file,
    require_sanitizer, start_machine,
};
use crate::console::render::Paint;
use crate::support::{shown, warn, wrap};

#[derive(Args)]
pub struct TestArgs {
    #[command(flatten)]
    work: WorkArgs,
    /// Explain every failure, not only the first to mend
    #[arg(long)]
    all: bool,
}

#[derive(Args)]
pub struct DebugArgs {
    #[command(flatten)]
    work: WorkArgs,
    /// Fix the time and process ID that C or C++ is given
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Args)]
struct WorkArgs {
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
    let work = args.work.read()?;
    let machine = args.work.machine()?;
    let workshop = Workshop::temporary(&machine)?;
    let plan = args.work.plan(work, &workshop)?;
    let use_sanitizer = can_use_sanitizer(&plan, &machine);
    let subject = Subject::build(&plan, &workshop, args.work.build_time, use_sanitizer)
        .map_err(|problem| args.work.explain(problem, &machine))?;
    let report = examine(&subject)?;
    let detail = if args.all { Detail::All } else { Detail::First };
    // A failure stays a failure, even if nobody is reading.
    let written = write!(output, "{}", report.text(&args.work.rerun(&plan), detail));
    if report.is_clean() { Ok(written.map(|()| true)?) } else { Ok(false) }
}

/// Returns true if the program ended well.
pub fn debug(args: &DebugArgs, paint: Paint) -> Result<bool> {
    let work = args.work.read()?;
    let machine = args.work.machine()?;
    let workshop = Workshop::temporary(&machine)?;
    let mut plan = args.work.plan(work, &workshop)?;
    if !args.work.path.is_dir() {
        add_files_beside(&args.work.path, &mut plan);
    }
    let build = match args.seed {
        _ if !can_use_sanitizer(&plan, &machine) => Build::Plain,
        Some(_) => Build::Strict,
        None => Build::StrictWithRealClock,
    };
    let program = Program::build(&plan, &workshop, args.work.build_time, build)
        .map_err(|problem| args.work.explain(problem, &machine))?;
    debug::run(&program, &workshop, args.seed.unwrap_or(0), paint)
}

/// A student's laptop may lack the sanitizer. Most of the checks need none, so we go on without it.
fn can_use_sanitizer(plan: &Plan, machine: &Machine) -> bool {
    if !plan.can_have_probe() {
        return false;
    }
    let tried = require_sanitizer(machine);
    if let Err(problem) = &tried {
        warn(format_args!("Your lists and your memory cannot be watched, as {}.", problem.cause));
    }
    tried.is_ok()
}

impl WorkArgs {
    fn read(&self) -> Result<Work> {
        self.path.metadata().with_context(|| format!("{}: cannot be read", shown(&self.path)))?;
        let mut work = Work::default();
        work.add(&self.path, &name_of_file(&self.path))?;
        Ok(work)
    }

    /// A student's laptop may have no sandbox. It is their own code, so we go on without one.
    fn machine(&self) -> Result<Machine> {
        if !self.no_sandbox {
            match start_machine(&Confinement::Sandbox, &[]) {
                Ok(machine) => return Ok(machine),
                Err(_) => warn("No sandbox can start here, so the program runs unconfined."),
            }
        }
        start_machine(&Confinement::OwnWork, &[])
            .context("this needs Linux, macOS, or WSL on Windows")
    }

    fn plan(&self, work: Work, workshop: &Workshop) -> Result<Plan> {
        Plan::new(work, self.run.as_deref(), workshop, self.build_time)
            .map_err(|problem| self.explain(problem, workshop.machine))
    }

    fn explain(&self, problem: Problem, machine: &Machine) -> anyhow::Error {
        let advice = match problem.kind {
            ProblemKind::Unclear => {
                "Name the file to start from with --run, and tell your instructor.".to_string()
            }
            ProblemKind::MissingTool if machine.is_sandboxed() => {
                "If it is in your home folder, add --no-sandbox.".to_string()
            }
            _ => wrap(&problem.advice),
        };
        let path = shown(&self.path);
        let message = format!("{}{path}: {}\n{advice}", problem.details, problem.cause);
        anyhow!("{}", message.trim_end())
    }

    /// How to run the same work in the same way with `debug`.
    fn rerun(&self, plan: &Plan) -> Rerun {
        let mut arguments = vec![Rerun::path_argument(&self.path.to_string_lossy())];
        arguments.extend(self.run.iter().map(|file| format!("--run={file}")));
        if self.no_sandbox {
            arguments.push("--no-sandbox".to_string());
        }
        let folder = if self.path.is_dir() {
            self.path.join(plan.folder())
        } else {
            self.path.parent().unwrap_or(Path::new("")).to_path_buf()
        };
        Rerun { arguments, folder }
    }
}
