//! The output folder: the feedback and spreadsheets so far, and what it takes to go on after a break.
//!
//! Our own notes are in `.grading`. It has `settings.txt`, and in `done` a folder for each student:
//!
//! | File | Holds |
//! |---|---|
//! | `work.txt` | The fingerprint of the work, and the seed that it meets |
//! | `mark.txt` | Our mark for that work |
//! | `decision.txt` | The instructor's score as we first saw it, and the scale and work it was for |
//! | `written.txt` | The hash of each file that we last handed out |

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::decisions::DECISIONS;
use super::mark::Mark;
use super::notes::Notes;
use super::outcome::Outcome;
use super::output::{Output, remove};
use super::reports;
use super::student::Student;
use super::submission::Submission;
use crate::storage::{make_private_folder, write_file};
use crate::support::{hash, shell_word, shown, warn};

pub const GRADES: &str = "grades.csv";
pub const CHECKS: &str = "checks.csv";
pub const UPLOAD: &str = "upload.csv";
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
        self.private.join("done").join(&submission.folder).join(name)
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
        self.withdraw(submission)?;
        self.note_work(submission, fingerprint, unseen)?;
        Ok(unseen)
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

    /// Removes a student's mark and all that was written from it, so that none of it outlives the work.
    pub fn withdraw(&self, submission: &Submission) -> Result<()> {
        remove(&self.note(submission, "mark.txt"))?;
        remove(&self.note(submission, "replay.sh"))?;
        let handouts = self.handouts(submission);
        [FEEDBACK, RESULTS, WORST_GAME].iter().try_for_each(|name| handouts.replace(name, None))
    }

    /// Keeps the outcome of grading a student's work, and gives them its mark.
    pub fn enter(&self, student: &mut Student, outcome: Outcome, max_score: f64) -> Result<()> {
        let submission = &student.submission;
        self.handouts(submission).update(WORST_GAME, outcome.worst_game.as_deref())?;
        self.note_mark(submission, &outcome.mark)?;
        let script = self.note(submission, "replay.sh");
        match outcome.replay {
            Some(replay) => {
                write_file(&script, &replay)?;
                warn(format_args!("Replay: sh {}", shell_word(&script.to_string_lossy())));
            }
            None => remove(&script)?,
        }
        student.mark = Some(outcome.mark);
        self.hand_out(student, max_score)
    }

    /// Brings a student's feedback up to date with their mark.
    pub fn hand_out(&self, student: &Student, max_score: f64) -> Result<()> {
        let Some(mark) = &student.mark else { return Ok(()) };
        let handouts = self.handouts(&student.submission);
        handouts.update(FEEDBACK, Some(&reports::feedback(student, mark, max_score)))?;
        handouts.update(RESULTS, reports::results(student, mark, max_score).as_deref())
    }

    /// A score was given for one piece of work, on one scale. If the scale has changed since, we
    /// cannot know what the instructor meant, and if the work has, they ought to look again.
    pub fn check_decision(
        &self,
        student: &mut Student,
        fingerprint: Option<u64>,
        max_score: f64,
    ) -> Result<()> {
        let file = self.note(&student.submission, "decision.txt");
        let Some(decision) = student.decision.as_ref().filter(|it| it.score.is_some()) else {
            return remove(&file);
        };
        let text = &decision.score_text;
        let first_seen = Notes::load(&file);
        if first_seen.get("score").as_ref() != Some(text) {
            let mut notes = Notes::default();
            notes.add("score", text);
            notes.add("out-of", max_score);
            notes.add_all("fingerprint", fingerprint);
            return notes.save(&file);
        }
        let out_of: f64 = first_seen.get("out-of").unwrap_or(max_score);
        ensure!(
            out_of == max_score || text.ends_with('%') || decision.score == Some(0.0),
            "{DECISIONS}:{}: the score {text} was given out of {out_of}, but full marks are now \
             {max_score}. Write it for the new scale, or as a share such as 75%",
            decision.line
        );
        if first_seen.get("fingerprint") != fingerprint {
            student.flags.push("the work has changed since its score was decided".to_string());
        }
        Ok(())
    }
}
