//! Takes one student's work from its files to its mark and feedback.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;

use super::Grading;
use super::attempt::Attempt;
use super::build::{Build, MissingTool, build};
use super::gradebook::{FEEDBACK, Gradebook, WORST_GAME, put};
use super::mark::Mark;
use super::reports::{Report, details};
use super::score::{Figures, Yardsticks};
use super::submission::Submission;
use super::workshop::Workshop;
use crate::ai::Level;
use crate::arena::{self, Arena};
use crate::bot::Launch;
use crate::setup::{Entrant, Role};
use crate::support::{fresh_seed, lock, printable, shell_word, warn};

const HOW_TO_SETTLE: &str = "A script called run, at the top of the work, settles what to start.";

pub struct Grader<'a> {
    pub grading: &'a Grading,
    pub book: &'a Gradebook,
    pub sandbox: Option<String>,
    /// The yardsticks for each seed that has been needed so far.
    pub measured: Mutex<HashMap<u64, Yardsticks>>,
}

impl Grader<'_> {
    pub fn workshop(&self, student: &str) -> Workshop<'_> {
        Workshop { folder: self.book.workshop(student), sandbox: self.sandbox.as_deref() }
    }

    pub fn yardsticks(&self, seed: u64) -> Result<Yardsticks> {
        let mut measured = lock(&self.measured);
        if let Some(levels) = measured.get(&seed) {
            return Ok(levels.clone());
        }
        let entrants =
            [Level::Easy, Level::Expert].map(Role::Computer).map(Entrant::unnamed).into();
        let arena = Arena { entrants, seed, ..self.grading.arena.clone() };
        let mut standings = arena::run(&arena, None, !self.grading.quiet)?.standings;
        let levels = Yardsticks { easy: standings.remove(0), expert: standings.remove(0) };
        Ok(measured.entry(seed).or_insert(levels).clone())
    }

    pub fn grade(&self, submission: &Submission) -> Result<Mark> {
        let Grading { arena, seed_was_given, build_time, .. } = self.grading;
        let (workshop, started) = (self.workshop(&submission.folder), Instant::now());
        self.book.withdraw(submission)?;
        let built = submission.read().and_then(|work| {
            // If the work has changed since this run began, it too may have met some feedback.
            let unseen = if *seed_was_given { arena.seed } else { fresh_seed()? };
            let seed = self.book.register(submission, work.fingerprint(), unseen)?;
            Ok((build(work, &workshop, *build_time)?, Arena { seed, ..arena.clone() }))
        });
        let mark = match built {
            Ok((build, arena)) => self.play(submission, &build, &arena, started)?,
            Err(error) if error.is::<MissingTool>() => {
                Mark { note: error.to_string(), ..Mark::default() }
            }
            Err(error) => self.hold(submission, printable(&format!("{error:#}")), "")?,
        };
        if !self.book.note(submission, "replay.sh").exists() {
            workshop.remove();
        }
        Ok(mark)
    }

    fn play(
        &self,
        submission: &Submission,
        build: &Build,
        arena: &Arena,
        started: Instant,
    ) -> Result<Mark> {
        let mut attempt = match &build.launch {
            Some(launch) => Attempt::play(launch.clone(), arena, self.grading.total_time)?,
            None => Attempt { note: build.failure.clone(), ..Attempt::default() },
        };
        if let Some(launch) = build.launch.as_ref().filter(|_| attempt.standing.forfeits > 0) {
            self.offer_replay(submission, launch, arena)?;
        }
        attempt.standing = attempt.standing.with_unplayed(arena.games, arena.rules.area());
        let (own, note, ran) = (&attempt.standing, attempt.note.clone(), build.main.clone());
        let details = details(build, &attempt, &self.grading.limits());
        self.book.hand_out(submission, WORST_GAME, attempt.worst_game.clone())?;
        if !attempt.has_fired && !build.is_the_only_way {
            let why =
                format!("{ran} did not get going, but there may be another way to build or run it");
            let held =
                self.hold(submission, why, &format!("What went wrong: {note}\n\n{details}"))?;
            return Ok(Mark { note, ran, ..held });
        }
        let levels = self.yardsticks(arena.seed)?;
        let (skill, mean_shots, ci95) = (levels.skill_of(own), own.mean_shots(), own.ci95());
        let figures =
            Some(Figures { skill, mean_shots, ci95, games: own.games, forfeits: own.forfeits });
        // Untouched starters are all alike, so they are not also flagged as identical.
        let (review, code_hash) = match build.is_starter {
            true => ("an untouched starter", 0),
            false if levels.is_too_good(own) => ("too good for honest play", build.code_hash),
            false => ("", build.code_hash),
        };
        let max_score = self.grading.max_score;
        let mark = Mark { figures, max_score, code_hash, note, ran, review: review.to_string() };
        let report = Report::new(&attempt, &levels, details, started.elapsed());
        self.book.enter(submission, &mark, &report).map(|()| mark)
    }

    /// Gives no score, and leaves the decision to a person.
    fn hold(&self, submission: &Submission, why: String, details: &str) -> Result<Mark> {
        let student = printable(&submission.student);
        let feedback = format!("{student}\nHeld for review: {why}.\n{HOW_TO_SETTLE}\n\n{details}");
        self.book.hand_out(submission, FEEDBACK, Some(feedback))?;
        Ok(Mark { review: why, ..Mark::default() })
    }

    /// Writes a script that plays the student's games again in the arena, with the very same build.
    fn offer_replay(&self, submission: &Submission, launch: &Launch, arena: &Arena) -> Result<()> {
        let folder = launch.folder.as_ref().map(|folder| folder.to_string_lossy());
        let mut arena = arena.clone();
        let command =
            format!("cd {} && {}", shell_word(&folder.unwrap_or_default()), launch.script);
        arena.entrants[0] =
            Entrant { name: Some("bot".into()), role: Role::Bot, command: Some(command) };
        let script = self.book.note(submission, "replay.sh");
        put(&script, Some(format!("{} \"$@\"\n", arena.command(arena.first, arena.games, &[0]))))?;
        warn(format_args!("Replay: sh {}", shell_word(&script.to_string_lossy())));
        Ok(())
    }
}
