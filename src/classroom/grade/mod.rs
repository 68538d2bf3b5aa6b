//! Grades a folder of submissions. Start with `run` below.
//!
//! 1. `submission.rs` and `sites.rs` find each student's files, and `site_sheet.rs` their row on the
//!    course site. With the instructor's `decisions.rs`, that makes a `student.rs`.
//! 2. `class.rs` shares the students among jobs, and `grader.rs` builds and runs the work of each.
//! 3. The `task.rs`, which is `bot_task.rs` or `game_task.rs`, turns that into a `mark.rs`.
//! 4. `gradebook.rs` keeps the marks, and writes the `reports.rs` and the `sheets.rs` from them.

mod attempt;
mod bot_score;
mod bot_task;
mod class;
mod decisions;
mod game_source;
mod game_task;
mod gradebook;
mod grader;
mod mark;
mod notes;
mod old_folders;
mod outcome;
mod output;
mod reports;
mod settings;
mod sheets;
mod site_sheet;
mod sites;
mod student;
mod submission;
mod task;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
pub use bot_task::BotTask;
pub use site_sheet::SiteSheet;
pub use sites::Site;
pub use task::Task;

use self::decisions::DECISIONS;
use self::gradebook::{GRADES, Gradebook, UPLOAD};
use self::grader::Grader;
use self::student::Student;
use self::submission::submissions;
use crate::classroom::student::{Confinement, start_machine};
use crate::support::{plural, printable, shown, warn};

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
    old_folders::convert_folder(&book).context(shown(out))?;
    let first_seed = settings::check(&book, grading).context(shown(out))?;
    let machine = start_machine(&grading.confinement, &[folder, out])?;
    if grading.task.as_bot().is_some() {
        warn(format_args!("Seed: {first_seed} (keep it from the students)"));
    }
    let work = submissions(folder, &book.folder, grading.site)?;
    let mut class: Vec<Student> = work.into_iter().map(Student::new).collect();
    if let Some(sheet) = &grading.sheet {
        sheet.enrol(&mut class);
    }
    decisions::read(&out.join(DECISIONS), &mut class, grading.max_score)?;
    class::grade_class(
        &Grader { grading, book: &book, machine: &machine, first_seed },
        &mut class,
    )?;

    say_what_is_left_to_do(grading, &class, out);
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

fn say_what_is_left_to_do(grading: &Grading, class: &[Student], out: &Path) {
    let (absent, present): (Vec<&Student>, Vec<&Student>) =
        class.iter().partition(|student| student.submission.is_absent());
    say_names("Nothing was handed in by", &absent);
    if grading.sheet.is_some() {
        let mut unmatched = present.clone();
        unmatched.retain(|student| student.people.is_empty());
        say_names(
            "Not uploaded, as it matches no one row of the sheet, is the work of",
            &unmatched,
        );
    } else if matches!(grading.site, Some(Site::Canvas | Site::Moodle)) {
        warn(format_args!("To get {UPLOAD}, give the site's own export with --sheet."));
    }
    say_if_the_checks_differ(&present);
    let held = present.iter().filter(|it| it.score(grading.max_score).is_none()).count();
    let to_review =
        present.iter().filter(|it| !sheets::review(it, class, grading.max_score).is_empty());
    if let count @ 1.. = to_review.count() {
        let count = plural(count, "submission");
        warn(format_args!("See the review column for {count}, of which {held} got no score."));
    }
    if held > 0 {
        let decisions = shown(&out.join(DECISIONS));
        warn(format_args!("To settle one, add a row to {decisions}, and run this again."));
    }
}

/// Marks that an earlier release made stand, but its checks may have asked for less.
fn say_if_the_checks_differ(class: &[&Student]) {
    let mut by_version: BTreeMap<&str, Vec<&Student>> = BTreeMap::new();
    for &student in class.iter().filter(|student| student.decided_score().is_none()) {
        if let Some(mark) = student.mark.as_ref().filter(|mark| !mark.checks.is_empty()) {
            let version = mark.checks_version.as_deref().unwrap_or("0.2.0");
            by_version.entry(version).or_default().push(student);
        }
    }
    if by_version.len() < 2 {
        return;
    }
    warn("This class has been marked by different versions of the checks.");
    for (version, students) in by_version {
        say_names(&format!("By those of {}", printable(version)), &students);
    }
    warn(format_args!(
        "To mark everyone again by today's, copy {DECISIONS} into a new folder, and give that as --out."
    ));
}

fn say_names(heading: &str, students: &[&Student]) {
    if !students.is_empty() {
        let names: Vec<String> = students.iter().map(|student| student.name()).collect();
        warn(format_args!("{heading}: {}", names.join("; ")));
    }
}
