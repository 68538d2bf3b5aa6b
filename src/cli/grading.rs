//! `battleship grade`: its options, and the checks that they make sense together.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Command, ValueEnum};

use super::args::{Timing, positive, seconds};
use super::run_args::RunArgs;
use super::usage;
use crate::classroom::grade::{self, BotTask, Grading, Site, SiteSheet, Task};
use crate::classroom::student::Confinement;
use crate::game::Mode;
use crate::setup::{Entrant, Role};
use crate::support::{own_arguments, shown};

const USUAL_MAX_SCORE: f64 = 100.0;

#[derive(Args)]
pub struct GradeArgs {
    /// A file or sub-folder for each student, or a download --from a site
    folder: PathBuf,
    /// Where the grades and the feedback go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// bot, or game: the whole assignment
    #[arg(long, default_value = "bot", hide_possible_values = true)]
    task: TaskName,
    /// canvas, moodle, blackboard or brightspace
    #[arg(long, value_name = "SITE", hide_possible_values = true)]
    from: Option<Site>,
    /// Canvas's or Moodle's own export, to get upload.csv
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// The assignment's column in Canvas's export
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Confine the students' code [default]
    #[arg(long, overrides_with = "no_sandbox")]
    sandbox: bool,
    /// Run the students' code as yourself
    #[arg(long)]
    no_sandbox: bool,
    /// With --no-sandbox, for root: run it as this user
    #[arg(long, value_name = "NAME", requires = "no_sandbox")]
    user: Option<String>,
    /// Full marks [default: the sheet's, or 100]
    #[arg(long, value_name = "N", value_parser = positive)]
    max_score: Option<f64>,
    /// The time for building one program
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    build_time: Duration,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
enum TaskName {
    Bot,
    Game,
}

pub fn grade(args: &GradeArgs, quiet: bool, output: &mut dyn Write) -> Result<()> {
    if args.task == TaskName::Game {
        refuse_options_for_bots()?;
    }
    let sheet = site_sheet(args)?;
    let max_score = sheet.as_ref().map(|sheet| sheet.max_score).or(args.max_score);
    let student = Entrant { name: Some("Your bot".into()), role: Role::Bot, command: None };
    let arena = args.run.arena(Mode::Solo, vec![student], &args.timing)?;
    let grading = Grading {
        seed: arena.seed,
        seed_was_given: args.run.options.seed.is_some(),
        jobs: arena.jobs,
        task: match args.task {
            TaskName::Bot => Task::Bot(Box::new(BotTask::new(arena, args.run.total_time, !quiet))),
            TaskName::Game => Task::Game,
        },
        max_score: max_score.unwrap_or(USUAL_MAX_SCORE),
        build_time: args.build_time,
        site: args.from,
        sheet,
        confinement: confinement(args),
        quiet,
    };
    args.run.warn_of_a_short_seed();
    let grades = grade::run(&grading, &args.folder, &args.out)?;
    Ok(writeln!(output, "The grades are in {}.", shown(&grades))?)
}

/// The checks of a game are fixed, and an instructor must not think that they have changed them.
fn refuse_options_for_bots() -> Result<()> {
    let for_bots = Timing::augment_args(RunArgs::augment_args(Command::new("grade")));
    for argument in own_arguments() {
        let Some(name) = argument.strip_prefix("--").and_then(|it| it.split('=').next()) else {
            continue;
        };
        if name != "jobs" && for_bots.get_arguments().any(|option| option.get_long() == Some(name))
        {
            return Err(usage(format!("--{name} is for bots, and means nothing with --task game")));
        }
    }
    Ok(())
}

fn site_sheet(args: &GradeArgs) -> Result<Option<SiteSheet>> {
    let Some(file) = &args.sheet else { return Ok(None) };
    let Some(site @ (Site::Canvas | Site::Moodle)) = args.from else {
        return Err(usage("--sheet needs --from canvas or --from moodle"));
    };
    let sheet = SiteSheet::load(file, site, args.title.as_deref())?;
    match args.max_score {
        Some(given) if given != sheet.max_score => Err(usage(format!(
            "--max-score is {given}, but the assignment is out of {} in {}",
            sheet.max_score,
            shown(file)
        ))),
        _ => Ok(Some(sheet)),
    }
}

fn confinement(args: &GradeArgs) -> Confinement {
    if !args.no_sandbox {
        return Confinement::Sandbox;
    }
    match &args.user {
        Some(name) => Confinement::User(name.clone()),
        None => Confinement::None,
    }
}
