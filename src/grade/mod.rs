//! Grades a folder of submissions. This file shares the students among jobs, and `grader.rs` takes
//! each of them through these steps:
//!
//! 1. `submission.rs` and `sites.rs` find a student's files, and `work.rs` reads them.
//! 2. `source.rs` and `program.rs` choose the program among them.
//! 3. `build.rs` builds it with `commands.rs`, in a `workshop.rs` and perhaps a `sandbox.rs`.
//! 4. `attempt.rs` plays its games, and `score.rs` turns them into a `mark.rs`.
//! 5. `gradebook.rs` keeps the mark, the `reports.rs`, the `sheets.rs` and the `settings.rs`.

mod attempt;
mod build;
mod commands;
mod gradebook;
mod grader;
mod mark;
mod program;
mod reports;
mod sandbox;
mod score;
mod settings;
mod sheets;
mod sites;
mod source;
mod submission;
mod work;
mod workshop;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};
pub use sites::Site;

use self::gradebook::{GRADES, Gradebook, UPLOAD};
use self::grader::Grader;
use self::mark::Mark;
use self::sandbox::sandbox_command;
use self::submission::{Submission, submissions};
use crate::arena::Arena;
use crate::support::{in_parallel, lock, plural, printable, shown, warn};

/// Each job holds a handful of open files, and many systems allow only 256.
const MOST_JOBS: usize = 24;

pub struct Grading {
    /// A solo run with one bot, which stands for each student's in turn.
    pub arena: Arena,
    pub seed_was_given: bool,
    pub max_score: f64,
    pub build_time: Duration,
    /// For each student's games.
    pub total_time: Option<Duration>,
    pub site: Option<Site>,
    /// The assignment's name on the site.
    pub title: String,
    pub sandbox: bool,
    pub quiet: bool,
}

/// Returns where the grades are, and how many students have none for want of a tool.
pub fn run(grading: &Grading, folder: &Path, out: &Path) -> Result<(PathBuf, usize)> {
    ensure!(folder.is_dir(), "{}: it is not a folder", shown(folder));
    ensure!(
        out.canonicalize().ok() != folder.canonicalize().ok(),
        "--out must be another folder than the submissions"
    );
    let book = Gradebook::open(out, grading)?;
    let private = [Some(folder.into()), Some(out.into()), std::env::home_dir()];
    let private: Vec<_> =
        private.iter().flatten().flat_map(|it: &PathBuf| it.canonicalize()).collect();
    let sandbox = grading.sandbox.then(|| sandbox_command(&private));
    let grader = Grader { grading, book: &book, sandbox, measured: Mutex::default() };
    check_sandbox(&grader)?;
    warn(format_args!("Seed: {} (keep it from the students)", book.begun_with.seed));
    let class = submissions(folder, &book.folder, grading.site)?;
    let marks = grade_class(&grader, &class)?;

    let is_held = |mark: &&Mark| mark.figures.is_none() && !mark.review.is_empty();
    let held = marks.iter().filter(is_held).count();
    let to_review = (0..class.len()).filter(|&it| !sheets::review(it, &class, &marks).is_empty());
    if let count @ 1.. = to_review.count() {
        let count = plural(count, "submission");
        warn(format_args!("See the review column for {count}, of which {held} got no score."));
    }
    if grading.site == Some(Site::Canvas) && class.iter().any(|student| student.id.is_empty()) {
        warn(format_args!("Anonymous work has no ID, so it is not in {UPLOAD}."));
    }
    Ok((out.join(GRADES), marks.iter().filter(|mark| mark.figures.is_none()).count() - held))
}

/// If the sandbox could not start, every bot would seem to have crashed.
fn check_sandbox(grader: &Grader) -> Result<()> {
    if grader.sandbox.is_some() {
        let workshop = grader.workshop("");
        workshop.fill([])?;
        let ending = workshop.look_for("sh")?;
        let cause = printable(ending.errors.trim());
        ensure!(
            ending.status == Some(0),
            "--sandbox needs bubblewrap, which is missing or cannot start: {cause}"
        );
    }
    Ok(())
}

/// Grades all the work that has no mark yet, and keeps the spreadsheets up to date as it goes.
fn grade_class(grader: &Grader, class: &[Submission]) -> Result<Vec<Mark>> {
    let Grader { grading, book, .. } = grader;
    let (mut marks, mut waiting, mut seeds) = (Vec::new(), Vec::new(), Vec::new());
    // All the work gets its seed before any feedback is written, so that a break changes nothing.
    for (index, submission) in class.iter().enumerate() {
        let work = submission.read().ok();
        let seed =
            work.map(|work| book.register(submission, work.fingerprint(), grading.arena.seed));
        let seed = seed.transpose()?;
        let mark = seed.and_then(|_| book.recall(submission, grading.max_score));
        if mark.is_none() {
            waiting.push(index);
            seeds.extend(seed);
        }
        marks.push(mark.unwrap_or(Mark { note: "not graded yet".into(), ..Mark::default() }));
    }
    grading.write_sheets(book, class, &marks)?;
    grading.say(format!("{} to grade, of {}.", plural(waiting.len(), "submission"), class.len()));
    if grading.arena.seed != book.begun_with.seed && seeds.contains(&grading.arena.seed) {
        warn(format_args!(
            "New or changed work meets new layouts, from seed {}.",
            grading.arena.seed
        ));
    }
    // The yardsticks use every core, so they are measured before any bot's clock runs.
    seeds.into_iter().try_for_each(|seed| grader.yardsticks(seed).map(drop))?;
    let progress = Mutex::new((0, &mut marks));
    in_parallel(waiting.len() as u64, grading.arena.jobs.min(MOST_JOBS), |_, tasks| {
        for index in tasks.map(|task| waiting[task as usize]) {
            let mark = grader.grade(&class[index])?;
            let (news, student) = (mark.summary(), printable(&class[index].student));
            let (count, marks) = &mut *lock(&progress);
            (*count, marks[index]) = (*count + 1, mark);
            grading.write_sheets(book, class, marks)?;
            grading.say(format!("[{count}/{}] {student}: {news}", waiting.len()));
        }
        Ok(())
    })?;
    Ok(marks)
}

impl Grading {
    fn write_sheets(&self, book: &Gradebook, class: &[Submission], marks: &[Mark]) -> Result<()> {
        book.write_sheet(GRADES, &sheets::grades(class, marks, self.max_score))?;
        let upload = |site| sheets::upload(site, &self.title, class, marks, self.max_score);
        self.site.and_then(upload).map_or(Ok(()), |text| book.write_sheet(UPLOAD, &text))
    }

    /// Every limit on time, as a student is told them.
    fn limits(&self) -> String {
        let (limits, games) = (self.arena.limits, plural(self.arena.games as usize, "game"));
        let [answer, start, build] =
            [limits.move_time, limits.start_time, self.build_time].map(|time| time.as_secs_f64());
        let total = |time: Duration| format!(", {} s for {games}", time.as_secs_f64());
        let total = self.total_time.map(total).unwrap_or_default();
        format!(
            "Limits: {build} s to build, {answer} s an answer, {start} s more for the first{total}"
        )
    }

    fn say(&self, progress: String) {
        if !self.quiet {
            warn(progress);
        }
    }
}
