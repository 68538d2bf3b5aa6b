//! `battleship grade`.

use std::io::Write;

use anyhow::{Result, ensure};

use super::run_args::GradeArgs;
use crate::game::Mode;
use crate::grade::{self, Grading};
use crate::setup::{Entrant, Role};
use crate::support::{plural, shown};

pub fn grade(args: &GradeArgs, quiet: bool, output: &mut dyn Write) -> Result<()> {
    let student = Entrant { name: Some("Your bot".into()), role: Role::Bot, command: None };
    let grading = Grading {
        arena: args.run.arena(Mode::Solo, vec![student], &args.timing)?,
        seed_was_given: args.run.options.seed.is_some(),
        max_score: args.max_score,
        build_time: args.build_time,
        total_time: args.run.total_time,
        quiet,
    };
    args.run.warn_of_a_short_seed();
    let (grades, ungraded) = grade::run(grading, &args.folder, &args.out)?;
    ensure!(
        ungraded == 0,
        "{}: a tool is missing for {}. Install what the notes there name, and run the same command again.",
        shown(&grades),
        plural(ungraded, "student")
    );
    Ok(writeln!(output, "The grades are in {}.", shown(&grades))?)
}
