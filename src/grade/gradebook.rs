//! The output folder: the grades so far, and what it takes to go on after a break.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::submission::Submission;
use crate::arena::csv::cell;
use crate::storage::{make_folder, write_file};
use crate::support::{read_text, shown};

pub const GRADES: &str = "grades.csv";
/// The byte-order mark in front makes spreadsheets read the file as UTF-8.
const HEADER: &str = "\u{feff}student,score,max_score,rank,mean_shots,ci95,games,forfeits,note\n";
/// The folder for our own notes. It is for the instructor alone, because it holds the seed.
const PRIVATE: &str = ".grading";

pub struct Grade {
    pub score: f64,
    pub mean_shots: f64,
    pub ci95: f64,
    pub games: u64,
    pub forfeits: u64,
    pub note: String,
}

/// A student's grade, or why there is none yet.
pub type GradeRow = Result<Grade, String>;

pub struct Gradebook {
    pub folder: PathBuf,
    pub seed: u64,
}

impl Gradebook {
    /// A folder that was begun with the same `settings` keeps its seed, unless another is `given`.
    pub fn open(folder: &Path, settings: &str, seed: u64, given: bool) -> Result<Gradebook> {
        make_folder(&folder.join(PRIVATE).join("done"))?;
        let absolute = fs::canonicalize(folder).context(shown(folder))?;
        let file = absolute.join(PRIVATE).join("settings");
        if !file.exists() {
            ensure!(
                !folder.join(GRADES).exists(),
                "{}: it holds other grades; choose another --out",
                shown(folder)
            );
            write_file(&file, &format!("{seed}\n{settings}"))?;
        }
        let text = read_text(&file)?;
        let kept = text.split_once('\n').filter(|&(_, before)| before == settings);
        let kept =
            kept.and_then(|(kept, _)| kept.parse().ok()).filter(|&kept| !given || kept == seed);
        let seed = kept.with_context(|| {
            format!(
                "{}: it was graded with other options; give the same, or choose another --out",
                shown(folder)
            )
        })?;
        Ok(Gradebook { folder: absolute, seed })
    }

    /// An empty folder for one job to build in.
    pub fn workshop(&self, job: u64) -> Result<PathBuf> {
        let folder = self.folder.join(PRIVATE).join("build").join(job.to_string());
        let _ = fs::remove_dir_all(&folder);
        make_folder(&folder).map(|()| folder)
    }

    /// The grade from before a break, unless the work has changed since.
    pub fn recall(&self, submission: &Submission) -> Option<Grade> {
        let text = read_text(&self.done_file(&submission.student)).ok()?;
        let fields: Vec<&str> = text.splitn(7, ' ').collect();
        let [fingerprint, score, mean_shots, ci95, games, forfeits, note] = fields[..] else {
            return None;
        };
        let has_files = self.folder.join(&submission.student).is_dir();
        (has_files && fingerprint.parse() == Ok(submission.fingerprint())).then_some(Grade {
            score: score.parse().ok()?,
            mean_shots: mean_shots.parse().ok()?,
            ci95: ci95.parse().ok()?,
            games: games.parse().ok()?,
            forfeits: forfeits.parse().ok()?,
            note: note.to_string(),
        })
    }

    /// Writes the student's files, or removes those that are `None`, and only then notes the grade.
    pub fn enter(
        &self,
        submission: &Submission,
        grade: &Grade,
        files: &[(&str, Option<String>)],
    ) -> Result<()> {
        let folder = self.folder.join(&submission.student);
        make_folder(&folder)?;
        for (name, text) in files {
            match text {
                Some(text) => write_file(&folder.join(name), text)?,
                None => drop(fs::remove_file(folder.join(name))),
            }
        }
        let Grade { score, mean_shots, ci95, games, forfeits, note } = grade;
        let line = format!(
            "{} {score} {mean_shots} {ci95} {games} {forfeits} {note}",
            submission.fingerprint()
        );
        let file = self.done_file(&submission.student);
        file.parent().into_iter().try_for_each(make_folder)?;
        write_file(&file, &line)
    }

    pub fn write_grades(
        &self,
        submissions: &[Submission],
        rows: &[GradeRow],
        max_score: f64,
    ) -> Result<()> {
        let mut text = HEADER.to_string();
        for (submission, row) in submissions.iter().zip(rows) {
            let student = cell(&submission.student.to_string_lossy());
            text += &match row {
                Ok(grade @ Grade { score, mean_shots, ci95, games, forfeits, note }) => {
                    let is_ahead = |other: &&Grade| {
                        (other.score, -other.mean_shots) > (grade.score, -mean_shots)
                    };
                    let (rank, note) =
                        (1 + rows.iter().flatten().filter(is_ahead).count(), cell(note));
                    format!(
                        "{student},{score},{max_score},{rank},{mean_shots:.2},{ci95:.2},{games},{forfeits},{note}\n"
                    )
                }
                Err(why) => format!("{student},,{max_score},,,,,,{}\n", cell(why)),
            };
        }
        write_file(&self.folder.join(GRADES), &text)
    }

    /// Where a student's grade is noted. It has a folder of its own, because a student's name may
    /// be so long that a temporary suffix would not fit after it.
    fn done_file(&self, student: &OsStr) -> PathBuf {
        self.folder.join(PRIVATE).join("done").join(student).join("grade")
    }
}
