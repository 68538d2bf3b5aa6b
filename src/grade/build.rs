//! Turns a submission into something that runs.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::program::{Program, suffix_of};
use super::submission::Submission;
use crate::bot::{Launch, Process};
use crate::storage::make_folder;

/// This goes in front of each of a language's shell scripts, to give the arguments their names.
const NAME_THE_ARGUMENTS: &str = "out=$1 main=$2 class=$3; shift 3; ";
const TIME_TO_FIND_A_TOOL: Duration = Duration::from_secs(10);

pub enum Built {
    Ready(Launch),
    /// It cannot be run, through a fault in the submission.
    Broken {
        reason: String,
        compiler_errors: String,
    },
    MissingTool(&'static str),
}

/// Builds in `out`, an empty folder. An `Err` is our fault, and not the student's.
pub fn build(submission: &Submission, out: &Path, time: Duration) -> Result<Built> {
    let broken = |reason, compiler_errors| Ok(Built::Broken { reason, compiler_errors });
    let program = match Program::find(submission) {
        Ok(program) => program,
        Err(reason) => return broken(reason.to_string(), String::new()),
    };
    let class = program.java_class();
    let Program { language, mut main, mut sources } = program;
    let search = Launch { script: format!("command -v {}", language.tool), ..Launch::default() };
    if run_to_end(&search, TIME_TO_FIND_A_TOOL)?.0 != Some(true) {
        return Ok(Built::MissingTool(language.tool));
    }
    let mut folder = submission.path.clone();
    if !folder.is_dir() {
        // A lone file gets a folder of its own, and a name that its compiler accepts.
        let stem = class.as_ref().and_then(|class| class.rsplit('.').next()).unwrap_or("bot");
        folder = out.join("source");
        main = folder.join(stem).with_extension(suffix_of(&main));
        sources = vec![main.clone()];
        make_folder(&folder)?;
        if let Err(error) = fs::copy(&submission.path, &main) {
            return broken(format!("it cannot be read: {error}"), String::new());
        }
    }
    let mut arguments: Vec<OsString> =
        vec![out.into(), main.into(), class.unwrap_or_default().into()];
    arguments.extend(sources.into_iter().map(OsString::from));
    let launch = |script: &str, folder: &Path| Launch {
        script: format!("{NAME_THE_ARGUMENTS}{script}"),
        arguments: arguments.clone(),
        folder: Some(folder.into()),
    };
    let (built, errors) = run_to_end(&launch(language.build, out), time)?;
    let errors = errors.replace(&format!("{}/", folder.display()), "");
    match built {
        Some(true) => Ok(Built::Ready(launch(language.run, &folder))),
        Some(false) => broken("it does not compile".to_string(), errors),
        None => broken(format!("it did not build within {} s", time.as_secs_f64()), errors),
    }
}

/// Runs a script. Returns whether it succeeded, or `None` if it ran out of time, and the end of its
/// stderr.
fn run_to_end(launch: &Launch, time: Duration) -> Result<(Option<bool>, String)> {
    let (started, mut status) = (Instant::now(), None);
    let mut process = Process::start(launch).context("cannot start sh")?;
    while status.is_none() && started.elapsed() < time {
        status = process.exit_status();
    }
    Ok((status.map(|status| status.success()), process.kill()))
}
