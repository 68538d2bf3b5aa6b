//! Grades a folder of submissions. Start with `run` below.
//!
//! 1. Who: `submission.rs` and `sites.rs` find each student's files, `site_sheet.rs` their row on the
//!    course site, and `people.rs` what they were called before. That makes a `student.rs`.
//! 2. What the instructor says: the `rubric.rs`, and a `decision.rs` for each row of `decisions.rs`.
//! 3. What the work does: `recall.rs` finds the marks that still stand. `class.rs` shares the rest among
//!    jobs, and `grader.rs` builds and runs each. The `task.rs` turns that into a `mark.rs`.
//! 4. What it is worth: `score.rs`, with a game's lines from `game_lines.rs`.
//! 5. What is written: the `gradebook.rs` has the students' `reports.rs`, and the instructor's
//!    `sheets.rs`, `review.rs`, `similar/` and `feedback_zip.rs`.

mod amount;
mod attempt;
mod bot_score;
mod bot_task;
mod class;
mod decided_for;
mod decision;
mod decisions;
mod feedback_zip;
mod game_lines;
mod game_task;
mod gradebook;
mod graded;
mod grader;
mod mark;
mod names;
mod node_source;
mod notes;
mod old_folders;
mod output;
mod people;
mod recall;
mod reports;
mod review;
mod rubric;
mod score;
mod settings;
mod sheets;
mod similar;
mod site_sheet;
mod sites;
mod sources;
mod student;
mod submission;
mod task;
mod to_do;
mod uploads;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
pub use bot_task::BotTask;
pub use site_sheet::SiteSheet;
pub use sites::Site;
pub use task::Task;

use self::decisions::DECISIONS;
use self::gradebook::{GRADES, Gradebook};
use self::grader::Grader;
use self::people::People;
use self::rubric::{RUBRIC, Rubric};
use self::student::Student;
use self::submission::submissions;
use crate::classroom::student::{Confinement, start_machine};
use crate::support::{shown, warn};

pub struct Grading {
    pub task: Task,
    /// The seed for work that the folder has not seen before.
    pub seed: u64,
    pub seed_was_given: bool,
    pub max_score: f64,
    pub build_time: Duration,
    pub jobs: usize,
    pub site: Option<Site>,
    pub sheet: Option<SiteSheet>,
    pub confinement: Confinement,
    pub quiet: bool,
}

impl Grading {
    fn say(&self, progress: String) {
        if !self.quiet {
            warn(progress);
        }
    }
}

/// Grades the work in `folder` into `out`, and returns where the grades are.
pub fn run(grading: &Grading, folder: &Path, out: &Path) -> Result<PathBuf> {
    ensure!(folder.is_dir(), "{}: it is not a folder", shown(folder));
    ensure!(
        out.canonicalize().ok() != folder.canonicalize().ok(),
        "--out must be another folder than the submissions"
    );
    let book = Gradebook::open(out)?;
    let work = submissions(folder, &book.folder, grading.site)?;
    old_folders::convert_folder(&book, &work).context(shown(out))?;
    let first_seed = settings::check(&book, grading).context(shown(out))?;
    let machine = start_machine(&grading.confinement, &[folder, out])?;
    let is_game = grading.task.as_bot().is_none();
    let rubric = if is_game {
        Rubric::load(&out.join(RUBRIC), grading.max_score)?
    } else {
        Rubric::new(grading.max_score)
    };

    let mut class: Vec<Student> = work.into_iter().map(Student::new).collect();
    if let Some(sheet) = &grading.sheet {
        sheet.enrol(&mut class);
        uploads::recognise_own_marks(&book, &mut class)?;
    }
    let people = People::follow(&book, &mut class)?;
    decisions::read(&out.join(DECISIONS), &mut class, &people, &rubric, is_game)?;
    // Only now is the folder begun, so that a command which was refused can simply be corrected.
    settings::begin(&book, grading)?;
    People::save(&book, &class)?;

    if !is_game {
        warn(format_args!("Seed: {first_seed} (keep it from the students)"));
    }
    let grader = Grader { grading, rubric: &rubric, book: &book, machine: &machine, first_seed };
    class::grade_class(&grader, &mut class)?;
    to_do::say_what_is_left_to_do(&grader, &class, out);
    let missing = machine.missing_tools();
    if !missing.is_empty() {
        let grades = shown(&out.join(GRADES));
        let missing = missing.join(", ");
        bail!(
            "{grades}: some work is held for want of {missing}. Install that, and run this again."
        );
    }
    Ok(out.join(GRADES))
}
