//! Takes one student's work from its files to its mark.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use anyhow::{Result, anyhow};

use super::Grading;
use super::gradebook::Gradebook;
use super::graded::Graded;
use super::mark::Mark;
use super::rubric::Rubric;
use super::student::Job;
use crate::classroom::student::{Machine, Plan, Problem, ProblemKind, Workshop};
use crate::support::{fresh_seed, printable, warn};

pub struct Grader<'a> {
    pub grading: &'a Grading,
    pub rubric: &'a Rubric,
    pub book: &'a Gradebook,
    pub machine: &'a Machine,
    /// The seed that the folder was begun with.
    pub first_seed: u64,
}

impl Grader<'_> {
    /// If the work is `tried_again` after a time-out, we stop at the first. Whatever goes wrong with
    /// one student's work, even a fault of our own, holds that work and no other.
    pub fn grade(&self, job: &Job, tried_again: bool) -> Graded {
        let started = Instant::now();
        let tried = catch_unwind(AssertUnwindSafe(|| self.try_to_grade(job, tried_again)));
        let tried = tried.unwrap_or_else(|_| Err(anyhow!("a job failed")));
        let mut graded = tried.unwrap_or_else(|error| {
            warn(format_args!("{}: {error:#}", printable(&job.submission.student)));
            Graded { mark: Mark::held("the grader itself failed on it"), ..Graded::default() }
        });
        graded.mark.decided_run = job.decided_run.clone();
        graded.mark.confined = Some(self.machine.is_sandboxed());
        graded.mark.seconds = started.elapsed().as_secs() + 1;
        graded
    }

    fn try_to_grade(&self, job: &Job, tried_again: bool) -> Result<Graded> {
        let mut workshop = self.workshop(job)?;
        let mut graded = match self.plan(job, &workshop) {
            Ok((plan, seed)) => self.build_and_run(&plan, &workshop, seed, tried_again)?,
            Err(problem) => held_for(problem),
        };
        if self.machine.runs_as_named_user() {
            graded.replay = None;
        }
        if graded.replay.is_some() {
            workshop.keep();
        }
        Ok(graded)
    }

    /// Another user cannot reach our private folder, and so gets a workshop outside it.
    fn workshop(&self, job: &Job) -> Result<Workshop<'_>> {
        if self.machine.runs_as_named_user() {
            return Workshop::temporary(self.machine);
        }
        Ok(Workshop::new(self.machine, self.book.workshop(&job.submission)))
    }

    /// Reads the work, and returns how to build it and the seed that it is to meet.
    fn plan(&self, job: &Job, workshop: &Workshop) -> Result<(Plan, u64), Problem> {
        let work = job.submission.read()?;
        // If the work has changed since this run began, it too may have met some feedback.
        let unseen = if self.grading.seed_was_given { self.grading.seed } else { fresh_seed()? };
        let seed = self.book.register(&job.submission, work.fingerprint(), unseen)?;
        let plan = Plan::new(work, job.decided_run.as_deref(), workshop, self.grading.build_time)?;
        Ok((plan, seed))
    }

    fn build_and_run(
        &self,
        plan: &Plan,
        workshop: &Workshop,
        seed: u64,
        tried_again: bool,
    ) -> Result<Graded> {
        let Grading { task, build_time, .. } = self.grading;
        let built = match task.build(plan, workshop, *build_time) {
            Ok(built) => built,
            Err(problem) => return Ok(held_for(problem)),
        };
        let mut graded = built.mark(plan, workshop, seed, tried_again)?;
        let limits = format!("Limits: {} s to build, {}", build_time.as_secs_f64(), task.limits());
        graded.mark.details.insert_str(0, &format!("{}{limits}\n\n", built.description()));
        note_the_code(&mut graded.mark, plan);
        Ok(graded)
    }
}

/// Adds to a mark what can be told from the code without running it.
pub fn note_the_code(mark: &mut Mark, plan: &Plan) {
    mark.ran.get_or_insert(plan.start.clone());
    if plan.is_starter {
        mark.flags.insert(0, "an untouched starter".to_string());
    }
}

fn held_for(problem: Problem) -> Graded {
    let timed_out = problem.kind == ProblemKind::TimedOut;
    Graded { mark: Mark::for_problem(problem), timed_out, ..Graded::default() }
}
