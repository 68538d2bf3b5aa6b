//! Takes one student's work from its files to its mark.

use std::time::Instant;

use anyhow::Result;

use super::Grading;
use super::gradebook::Gradebook;
use super::mark::Mark;
use super::outcome::Outcome;
use super::student::Job;
use crate::classroom::student::{Machine, Plan, Problem, ProblemKind, Workshop};
use crate::support::fresh_seed;

pub struct Grader<'a> {
    pub grading: &'a Grading,
    pub book: &'a Gradebook,
    pub machine: &'a Machine,
    /// The seed that the folder was begun with.
    pub first_seed: u64,
}

impl Grader<'_> {
    /// If the work is `tried_again` after a time-out, we stop at the first. An `Err` is trouble of
    /// our own, which ends the run.
    pub fn grade(&self, job: &Job, tried_again: bool) -> Result<Outcome> {
        let started = Instant::now();
        let mut workshop = self.workshop(job)?;
        let mut outcome = match self.plan(job, &workshop) {
            Ok((plan, seed)) => self.build_and_run(&plan, &workshop, seed, tried_again)?,
            Err(problem) => outcome_of(problem),
        };
        outcome.mark.decided_run = job.decided_run.clone();
        outcome.mark.confined = Some(self.machine.is_sandboxed());
        outcome.mark.seconds = started.elapsed().as_secs() + 1;
        if self.machine.runs_as_named_user() {
            outcome.replay = None;
        }
        if outcome.replay.is_some() {
            workshop.keep();
        }
        Ok(outcome)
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
    ) -> Result<Outcome> {
        let Grading { task, build_time, .. } = self.grading;
        let built = match task.build(plan, workshop, *build_time) {
            Ok(built) => built,
            Err(problem) => return Ok(outcome_of(problem)),
        };
        let mut outcome = built.mark(plan, workshop, seed, tried_again)?;
        let limits = format!("Limits: {} s to build, {}", build_time.as_secs_f64(), task.limits());
        outcome.mark.details.insert_str(0, &format!("{}{limits}\n\n", built.description()));
        note_the_code(&mut outcome.mark, plan);
        Ok(outcome)
    }
}

/// Adds to a mark what can be told from the code without running it.
pub fn note_the_code(mark: &mut Mark, plan: &Plan) {
    mark.ran.get_or_insert(plan.start.clone());
    // Untouched starters are all alike, so they are not also flagged as identical.
    if plan.is_starter {
        mark.flags.insert(0, "an untouched starter".to_string());
    } else {
        mark.code_hash = Some(plan.code_hash);
    }
}

fn outcome_of(problem: Problem) -> Outcome {
    let timed_out = problem.kind == ProblemKind::TimedOut;
    Outcome { mark: Mark::for_problem(problem), timed_out, ..Outcome::default() }
}
