//! The output folder: the feedback and spreadsheets so far, and what it takes to go on after a break.
//!
//! Our own notes are in `.grading`. It has `settings.txt`, `uploads.txt`, and in `done` a folder for
//! each student:
//!
//! | File | Holds |
//! |---|---|
//! | `work.txt` | The fingerprint of the work, and the seed that it meets |
//! | `mark.txt` | Our mark for that work |
//! | `earlier.txt` | The score of each earlier version |
//! | `decision.txt` | The work and the scale that the instructor's decision was for |
//! | `person.txt` | Their ID, and every name that they have had |
//! | `written.txt` | The hash of each file that we last handed out |

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::graded::Graded;
use super::mark::Mark;
use super::notes::Notes;
use super::output::{Output, keep_aside, remove};
use super::reports;
use super::rubric::Rubric;
use super::student::Student;
use super::submission::Submission;
use crate::storage::{make_folder, make_private_folder, write_file};
use crate::support::{hash, shell_word, shown, warn};

pub const GRADES: &str = "grades.csv";
pub const CHECKS: &str = "checks.csv";
pub const UPLOAD: &str = "upload.csv";
pub const REVIEW: &str = "review.txt";
pub const SIMILAR: &str = "similar.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const SOURCES: &str = "source";
pub const FEEDBACK: &str = "feedback.txt";
pub const RESULTS: &str = "results.json";
pub const WORST_GAME: &str = "worst.txt";

pub struct Gradebook {
    /// An absolute path.
    pub folder: PathBuf,
    /// The folder for our own notes. It is for the instructor alone, because it holds the seeds.
    private: PathBuf,
    /// The system lets go of this lock when we end, however we do.
    _lock: File,
}

impl Gradebook {
    pub fn open(path: &Path) -> Result<Gradebook> {
        make_private_folder(&path.join(".grading"))?;
        let folder = fs::canonicalize(path)?;
        let private = folder.join(".grading");
        let lock = File::create(private.join("lock")).context(shown(path))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("{}: it is in use by another grade; wait for that to end", shown(path));
        }
        Ok(Gradebook { folder, private, _lock: lock })
    }

    pub fn settings_file(&self) -> PathBuf {
        self.private.join("settings.txt")
    }

    pub fn uploads_file(&self) -> PathBuf {
        self.private.join("uploads.txt")
    }

    /// The folder that holds a folder of notes for each student.
    pub fn students_notes(&self) -> PathBuf {
        self.private.join("done")
    }

    /// Where files are laid out before they are packed or moved into place. It is empty.
    pub fn scratch_folder(&self) -> Result<PathBuf> {
        let folder = self.private.join("scratch");
        if folder.exists() {
            fs::remove_dir_all(&folder).context(shown(&folder))?;
        }
        make_folder(&folder)?;
        Ok(folder)
    }

    /// Moves a student's feedback and notes to another name. The notes go last, as they are what
    /// tells the next run where to look.
    pub fn rename_student(&self, old: &str, new: &str) -> Result<()> {
        for parent in [self.folder.clone(), self.students_notes()] {
            let (from, to) = (parent.join(old), parent.join(new));
            if old == new || !from.exists() {
                continue;
            }
            if to.exists() && old.to_lowercase() != new.to_lowercase() {
                keep_aside(&to, "earlier")?;
            }
            fs::rename(&from, &to).with_context(|| format!("{}: cannot be moved", shown(&from)))?;
        }
        Ok(())
    }

    pub fn sheets(&self) -> Output {
        Output { folder: self.folder.clone(), hashes: self.private.join("written.txt") }
    }

    /// The student's own folder of feedback.
    pub fn handouts(&self, submission: &Submission) -> Output {
        let hashes = self.note(submission, "written.txt");
        Output { folder: self.folder.join(&submission.folder), hashes }
    }

    /// Where a student's work is built. Some tools fail on a path with unusual letters in it.
    pub fn workshop(&self, submission: &Submission) -> PathBuf {
        self.private.join("build").join(format!("{:x}", hash([submission.folder.as_bytes()])))
    }

    /// The file for one of our own notes about a student.
    pub fn note(&self, submission: &Submission, name: &str) -> PathBuf {
        self.students_notes().join(&submission.folder).join(name)
    }

    /// Returns the seed for this work. Work that we have seen keeps its seed. Any other may have been
    /// written with feedback in hand, so it gets the `unseen` seed, and loses the old work's mark.
    pub fn register(&self, submission: &Submission, fingerprint: u64, unseen: u64) -> Result<u64> {
        let known = Notes::load(&self.note(submission, "work.txt"));
        if let Some(seed) = known.get("seed")
            && known.get("fingerprint") == Some(fingerprint)
        {
            return Ok(seed);
        }
        if known.get::<u64>("fingerprint").is_some() {
            self.keep_the_earlier_files(submission)?;
        }
        self.withdraw(submission)?;
        self.note_work(submission, fingerprint, unseen)?;
        Ok(unseen)
    }

    /// The fingerprint of the work that was last registered.
    pub fn registered(&self, submission: &Submission) -> Option<u64> {
        Notes::load(&self.note(submission, "work.txt")).get("fingerprint")
    }

    fn keep_the_earlier_files(&self, submission: &Submission) -> Result<()> {
        let handouts = self.handouts(submission);
        if handouts.is_as_we_wrote_it(FEEDBACK) {
            keep_aside(&handouts.folder.join(FEEDBACK), "earlier")?;
        }
        if handouts.folder.join(SOURCES).exists() {
            keep_aside(&handouts.folder.join(SOURCES), "earlier")?;
        }
        Ok(())
    }

    pub fn earlier_scores(&self, submission: &Submission) -> Vec<String> {
        Notes::load(&self.note(submission, "earlier.txt")).list("score")
    }

    pub fn note_earlier_scores(&self, student: &Student) -> Result<()> {
        let mut notes = Notes::default();
        notes.add_all("score", &student.earlier_scores);
        notes.save(&self.note(&student.submission, "earlier.txt"))
    }

    pub fn note_work(&self, submission: &Submission, fingerprint: u64, seed: u64) -> Result<()> {
        let mut notes = Notes::default();
        notes.add("fingerprint", fingerprint);
        notes.add("seed", seed);
        notes.save(&self.note(submission, "work.txt"))
    }

    pub fn note_mark(&self, submission: &Submission, mark: &Mark) -> Result<()> {
        mark.to_notes().save(&self.note(submission, "mark.txt"))
    }

    /// The mark of the work that is registered. Deleting a student's folder asks for a new one.
    pub fn recall(&self, submission: &Submission) -> Option<Mark> {
        if !self.handouts(submission).folder.is_dir() {
            return None;
        }
        Mark::from_notes(&Notes::load(&self.note(submission, "mark.txt")))
    }

    pub fn forget_mark(&self, submission: &Submission) -> Result<()> {
        remove(&self.note(submission, "mark.txt"))
    }

    /// Removes a student's mark and all that was written from it, so that none of it outlives the work.
    pub fn withdraw(&self, submission: &Submission) -> Result<()> {
        self.forget_mark(submission)?;
        remove(&self.note(submission, "replay.sh"))?;
        let handouts = self.handouts(submission);
        [FEEDBACK, RESULTS, WORST_GAME].iter().try_for_each(|name| handouts.replace(name, None))
    }

    /// Keeps what came of grading a student's work, and gives them its mark.
    pub fn enter(&self, student: &mut Student, graded: Graded, rubric: &Rubric) -> Result<()> {
        let submission = &student.submission;
        self.handouts(submission).update(WORST_GAME, graded.worst_game.as_deref())?;
        self.note_mark(submission, &graded.mark)?;
        let script = self.note(submission, "replay.sh");
        match graded.replay {
            Some(replay) => {
                write_file(&script, &replay)?;
                warn(format_args!("Replay: sh {}", shell_word(&script.to_string_lossy())));
            }
            None => remove(&script)?,
        }
        student.set_mark(graded.mark, rubric);
        self.hand_out(student, rubric)
    }

    /// Brings a student's feedback up to date with their mark.
    pub fn hand_out(&self, student: &Student, rubric: &Rubric) -> Result<()> {
        let Some(mark) = &student.mark else { return Ok(()) };
        let handouts = self.handouts(&student.submission);
        handouts.update(FEEDBACK, Some(&reports::feedback(student, mark, rubric)))?;
        handouts.update(RESULTS, reports::results(student, mark, rubric).as_deref())
    }
}
