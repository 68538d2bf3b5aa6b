//! The output folder: the feedback and spreadsheets so far, and what it takes to go on after a break.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Grading;
use super::mark::Mark;
use super::reports::Report;
use super::settings::{self, Settings};
use super::submission::Submission;
use super::work::hash;
use crate::storage::{make_folder, still_holds, write_file};
use crate::support::{read_text, shown, warn};

pub const GRADES: &str = "grades.csv";
pub const UPLOAD: &str = "upload.csv";
pub const FEEDBACK: &str = "feedback.txt";
pub const WORST_GAME: &str = "worst.txt";
const RESULTS: &str = "results.json";
/// The folder for our own notes. It is for the instructor alone, because it holds the seeds.
const PRIVATE: &str = ".grading";

pub struct Gradebook {
    /// An absolute path.
    pub folder: PathBuf,
    pub begun_with: Settings,
    /// The system lets go of this lock when we end, however we do.
    _lock: File,
}

impl Gradebook {
    pub fn open(folder: &Path, grading: &Grading) -> Result<Gradebook> {
        make_folder(&folder.join(PRIVATE))?;
        let lock = File::create(folder.join(PRIVATE).join("lock")).context(shown(folder))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("{}: it is in use by another grade; wait for that to end", shown(folder));
        }
        let file = folder.join(PRIVATE).join("settings");
        if !file.exists() {
            let is_new = !folder.join(GRADES).exists();
            ensure!(is_new, "{}: it holds other grades; choose another --out", shown(folder));
            write_file(&file, &settings::text(grading))?;
        }
        let begun_with = settings::check(&read_text(&file)?, grading).context(shown(folder))?;
        Ok(Gradebook { folder: fs::canonicalize(folder)?, begun_with, _lock: lock })
    }

    /// Where a student's work is built. Some tools fail on a path with unusual letters in it.
    pub fn workshop(&self, student: &str) -> PathBuf {
        self.folder.join(PRIVATE).join("build").join(format!("{:x}", hash([student.as_bytes()])))
    }

    /// One of our own notes about a student.
    pub fn note(&self, submission: &Submission, name: &str) -> PathBuf {
        self.folder.join(PRIVATE).join("done").join(&submission.folder).join(name)
    }

    /// Returns the seed for this work. Work that we have seen keeps its seed. Any other may have been
    /// written with feedback in hand, so it gets the `unseen` seed, and loses the old work's mark.
    pub fn register(&self, submission: &Submission, fingerprint: u64, unseen: u64) -> Result<u64> {
        let [seed_note, mark_note, older_note] =
            ["seed", "mark", "grade"].map(|name| self.note(submission, name));
        let known = read_text(&seed_note).unwrap_or_default();
        if let Some(Ok(seed)) = known.strip_prefix(&format!("{fingerprint} ")).map(str::parse) {
            return Ok(seed);
        }
        let older = read_text(&older_note).ok().and_then(|line| {
            Mark::parse_older(&line, &submission.parts[0].0, self.begun_with.max_score)
        });
        let seed = if older.is_some() { self.begun_with.seed } else { unseen };
        put(&mark_note, older.and_then(|mark| mark.text()))?;
        put(&seed_note, Some(format!("{fingerprint} {seed}")))?;
        put(&older_note, None).map(|()| seed)
    }

    /// The mark of the work that is registered, with its feedback brought to `max_score`. Work that
    /// finished no game has none, because what it lacked may have been installed since.
    pub fn recall(&self, submission: &Submission, max_score: f64) -> Option<Mark> {
        let mut mark = Mark::parse(&read_text(&self.note(submission, "mark")).ok()?)?;
        mark.figures.as_ref().filter(|figures| figures.forfeits < figures.games)?;
        let folder = Some(self.folder.join(&submission.folder)).filter(|it| it.is_dir())?;
        if mark.max_score != max_score {
            mark.max_score = max_score;
            let report = Report::from_feedback(&read_text(&folder.join(FEEDBACK)).ok()?)?;
            self.enter(submission, &mark, &report).ok()?;
        }
        Some(mark)
    }

    /// Writes a student's feedback, and only then notes the mark.
    pub fn enter(&self, submission: &Submission, mark: &Mark, report: &Report) -> Result<()> {
        if let Some(figures) = &mark.figures {
            let feedback = report.feedback(&submission.student, figures, mark.max_score);
            self.hand_out(submission, FEEDBACK, Some(feedback))?;
            self.hand_out(submission, RESULTS, Some(report.results(figures, mark.max_score)))?;
        }
        put(&self.note(submission, "mark"), mark.text())
    }

    /// Removes what was written for a student's earlier work, so that none of it outlives its mark.
    pub fn withdraw(&self, submission: &Submission) -> Result<()> {
        ["mark", "replay.sh"]
            .iter()
            .try_for_each(|name| put(&self.note(submission, name), None))?;
        [FEEDBACK, RESULTS, WORST_GAME]
            .iter()
            .try_for_each(|it| self.hand_out(submission, it, None))
    }

    pub fn hand_out(
        &self,
        submission: &Submission,
        name: &str,
        text: Option<String>,
    ) -> Result<()> {
        put(&self.folder.join(&submission.folder).join(name), text)
    }

    /// Replaces a spreadsheet. We keep a copy, to tell next time whether a person has edited it.
    pub fn write_sheet(&self, name: &str, text: &str) -> Result<()> {
        let (sheet, copy) = (self.folder.join(name), self.folder.join(PRIVATE).join(name));
        let is_ours = fs::read_to_string(&copy).is_ok_and(|ours| still_holds(&sheet, &ours));
        if sheet.exists() && !is_ours && !still_holds(&sheet, text) {
            let mut names =
                (1..).map(|number| sheet.with_extension(format!("edited-{number}.csv")));
            let kept = names.find(|name| !name.exists()).unwrap_or_default();
            fs::rename(&sheet, &kept)
                .with_context(|| format!("{}: cannot be kept", shown(&sheet)))?;
            warn(format_args!("{name} may have been edited, so it is kept as {}", shown(&kept)));
        }
        write_file(&sheet, text).and_then(|()| write_file(&copy, text))
    }
}

/// Writes a file, or removes it if there is no text.
pub fn put(file: &Path, text: Option<String>) -> Result<()> {
    let Some(text) = text else {
        let removed = if file.exists() { fs::remove_file(file) } else { Ok(()) };
        return removed.with_context(|| format!("{}: cannot be removed", shown(file)));
    };
    file.parent().into_iter().try_for_each(make_folder)?;
    write_file(file, &text)
}
