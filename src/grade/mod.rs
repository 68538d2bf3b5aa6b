//! Grades a folder of submissions. The students are shared among jobs, and each job builds a
//! submission, plays its games, and writes its files.

mod build;
mod gradebook;
mod program;
mod reports;
mod score;
mod submission;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use self::build::{Built, build};
use self::gradebook::{GRADES, Grade, GradeRow, Gradebook};
use self::reports::{Attempt, feedback, results};
use self::score::{Score, Yardsticks};
use self::submission::{Submission, submissions};
use crate::ai::Level;
use crate::arena::{self, Arena, FailureCount, Runner, record_text};
use crate::bot::{Bot, Launch, Limits};
use crate::formats::Rule;
use crate::game::sizes;
use crate::setup::{Entrant, Role};
use crate::support::{in_parallel, lock, name_of, plural, printable, shown, warn};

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
    pub quiet: bool,
}

/// Returns where the grades are, and how many students have none for want of a tool.
pub fn run(mut grading: Grading, folder: &Path, out: &Path) -> Result<(PathBuf, usize)> {
    ensure!(folder.is_dir(), "{}: it is not a folder", shown(folder));
    ensure!(
        out.canonicalize().ok() != folder.canonicalize().ok(),
        "--out must be another folder than the submissions"
    );
    let book =
        Gradebook::open(out, &grading.settings(), grading.arena.seed, grading.seed_was_given)?;
    grading.arena.seed = book.seed;
    warn(format_args!("Seed: {} (keep it from the students)", book.seed));
    let class = submissions(folder, &book.folder, GRADES)?;
    ensure!(!class.is_empty(), "{}: it holds no submissions", shown(folder));

    let recall = |submission| book.recall(submission).ok_or("not graded yet".to_string());
    let rows: Vec<GradeRow> = class.iter().map(recall).collect();
    let waiting: Vec<usize> = (0..class.len()).filter(|&index| rows[index].is_err()).collect();
    book.write_grades(&class, &rows, grading.max_score)?;
    grading.say(format!("{} to grade, of {}.", plural(waiting.len(), "submission"), class.len()));
    if waiting.is_empty() {
        return Ok((out.join(GRADES), 0));
    }
    let levels = grading.yardsticks()?;
    let (rows, graded) = (Mutex::new(rows), AtomicUsize::new(0));
    in_parallel(waiting.len() as u64, grading.arena.jobs.min(MOST_JOBS), |job, tasks| {
        for index in tasks.map(|task| waiting[task as usize]) {
            let row = grading.grade(&class[index], job, &book, &levels)?;
            let news = match &row {
                Ok(grade) if grade.note.is_empty() => grade.score.to_string(),
                Ok(grade) => format!("{}, {}", grade.score, grade.note),
                Err(why) => why.clone(),
            };
            let mut rows = lock(&rows);
            rows[index] = row;
            book.write_grades(&class, &rows, grading.max_score)?;
            let count = 1 + graded.fetch_add(1, Ordering::Relaxed);
            let student = printable(&class[index].student.to_string_lossy());
            grading.say(format!("[{count}/{}] {student}: {news}", waiting.len()));
        }
        Ok(())
    })?;
    Ok((out.join(GRADES), lock(&rows).iter().filter(|row| row.is_err()).count()))
}

impl Grading {
    /// The options that must be the same for the grades of two runs to be compared fairly.
    fn settings(&self) -> String {
        let Arena { rules, fleet, layout, first, games, match_length, fresh, limits, .. } =
            &self.arena;
        let rules = Rule::list(*rules).into_iter().map(Rule::option).collect::<Vec<_>>();
        let game = (rules, sizes(fleet), layout.map(name_of), first, games, match_length);
        let times = (limits.move_time, limits.start_time, self.build_time, self.total_time);
        format!("{game:?} {times:?} {fresh} {}\n", self.max_score)
    }

    fn say(&self, progress: String) {
        if !self.quiet {
            warn(progress);
        }
    }

    fn yardsticks(&self) -> Result<Yardsticks> {
        let entrants =
            [Level::Easy, Level::Expert].map(Role::Computer).map(Entrant::unnamed).into();
        let mut standings =
            arena::run(&Arena { entrants, ..self.arena.clone() }, None, !self.quiet)?.standings;
        Ok(Yardsticks { easy: standings.remove(0), expert: standings.remove(0) })
    }

    fn grade(
        &self,
        submission: &Submission,
        job: u64,
        book: &Gradebook,
        levels: &Yardsticks,
    ) -> Result<GradeRow> {
        let started = Instant::now();
        let mut attempt = match build(submission, &book.workshop(job)?, self.build_time)? {
            Built::Ready(launch) => self.play(launch)?,
            Built::Broken { reason: note, compiler_errors } => {
                Attempt { note, compiler_errors, ..Attempt::default() }
            }
            Built::MissingTool(tool) => {
                return Ok(Err(format!("not graded: {tool} is not installed here")));
            }
        };
        attempt.standing =
            attempt.standing.with_unplayed(self.arena.games, self.arena.rules.area());
        attempt.time = started.elapsed();
        let (own, score) =
            (&attempt.standing, Score::new(&attempt.standing, levels, self.max_score));
        let (games, forfeits, note) = (own.games, own.forfeits, attempt.note.clone());
        let grade = Grade {
            score: score.total(),
            mean_shots: own.mean_shots(),
            ci95: own.ci95(),
            games,
            forfeits,
            note,
        };
        let student = submission.student.to_string_lossy();
        let files = [
            ("feedback.txt", Some(feedback(&student, &attempt, &score, levels))),
            ("results.json", Some(results(&attempt, &score, levels))),
            ("worst.txt", attempt.worst_game),
        ];
        book.enter(submission, &grade, &files).map(|()| Ok(grade))
    }

    /// Plays until the games or the time run out, or the bot is given up on.
    fn play(&self, launch: Launch) -> Result<Attempt> {
        let stop_at = self.total_time.map(|time| Instant::now() + time);
        let arena = Arena { limits: Limits { stop_at, ..self.arena.limits }, ..self.arena.clone() };
        let (mut attempt, mut failures, mut worst) =
            (Attempt::default(), FailureCount::default(), None);
        let mut runner = Runner::new(&arena);
        runner.bots[0] = Some(Box::new(Bot::new(launch, arena.limits)));
        for number in arena.first..arena.first + arena.games {
            let Some(mut finished) = runner.play(number, &[0], &[])? else { break };
            finished.setup.seeds.seed = 0; // The student will see this record.
            let outcome = &finished.outcomes[0];
            attempt.standing.add(outcome);
            outcome.fault.iter().for_each(|fault| attempt.note_forfeit(number, fault));
            let badness = Some((outcome.fault.is_some(), outcome.shots));
            if badness > worst {
                (worst, attempt.worst_game) = (badness, Some(record_text(&arena, &finished)));
            }
            if failures.note(outcome) {
                break;
            }
        }
        runner.abandon_match();
        if attempt.standing.games < arena.games && attempt.note.is_empty() {
            attempt.note = format!(
                "the total time ran out after {}",
                plural(attempt.standing.games as usize, "game")
            );
        }
        if let Some(bot) = &mut runner.bots[0] {
            bot.retire();
            attempt.stderr = bot.take_stderr();
        }
        Ok(attempt)
    }
}
