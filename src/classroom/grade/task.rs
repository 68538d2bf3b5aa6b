//! What the class was set. This is all that differs between grading a bot and grading a game.

use std::time::Duration;

use anyhow::Result;

use super::bot_task::BotTask;
use super::game_task;
use super::outcome::Outcome;
use crate::classroom::checks::Subject;
use crate::classroom::evidence::{Build, Program};
use crate::classroom::student::{Built, Plan, Problem, Workshop};

pub enum Task {
    Bot(Box<BotTask>),
    /// The whole first assignment.
    Game,
}

impl Task {
    pub fn as_bot(&self) -> Option<&BotTask> {
        match self {
            Task::Bot(bot) => Some(bot),
            Task::Game => None,
        }
    }

    /// The limits on a program's time, as a student is told them.
    fn limits(&self) -> String {
        match self {
            Task::Bot(bot) => bot.limits(),
            Task::Game => game_task::limits(),
        }
    }

    /// Builds the work, and marks it. If it is `tried_again` after a time-out, we may stop at the
    /// first. The outer error is trouble of our own.
    pub fn mark(
        &self,
        plan: &Plan,
        workshop: &Workshop,
        build_time: Duration,
        seed: u64,
        tried_again: bool,
    ) -> Result<Result<Outcome, Problem>> {
        let with_heading = |built: &Built, mut outcome: Outcome| {
            let limits =
                format!("Limits: {} s to build, {}", build_time.as_secs_f64(), self.limits());
            outcome.mark.details.insert_str(0, &format!("{}{limits}\n\n", built.description));
            outcome
        };
        Ok(match self {
            Task::Bot(bot) => match Program::build(plan, workshop, build_time, Build::Plain) {
                Ok(Program { built, .. }) => Ok(with_heading(
                    &built,
                    bot.play(built.launch(workshop, ""), seed, tried_again)?,
                )),
                Err(problem) => Err(problem),
            },
            Task::Game => match Subject::build(plan, workshop, build_time, true) {
                Ok(subject) => {
                    Ok(with_heading(&subject.program.built, game_task::mark(plan, &subject)?))
                }
                Err(problem) => Err(problem),
            },
        })
    }
}
