//! What the class was set. This is all that differs between grading a bot and grading a game.

use std::time::Duration;

use anyhow::Result;

use super::bot_task::BotTask;
use super::game_task;
use super::graded::Graded;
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
    pub fn limits(&self) -> String {
        match self {
            Task::Bot(bot) => bot.limits(),
            Task::Game => game_task::limits(),
        }
    }

    pub fn build<'a>(
        &'a self,
        plan: &Plan,
        workshop: &'a Workshop<'a>,
        time: Duration,
    ) -> Result<BuiltWork<'a>, Problem> {
        Ok(match self {
            Task::Bot(bot) => {
                BuiltWork::Bot(bot, Program::build(plan, workshop, time, Build::Plain)?.built)
            }
            Task::Game => BuiltWork::Game(Box::new(Subject::build(plan, workshop, time, true)?)),
        })
    }
}

/// One student's work, built as its task needs it.
pub enum BuiltWork<'a> {
    Bot(&'a BotTask, Built),
    Game(Box<Subject<'a>>),
}

impl BuiltWork<'_> {
    pub fn description(&self) -> &str {
        match self {
            BuiltWork::Bot(_, built) => &built.description,
            BuiltWork::Game(subject) => &subject.program.built.description,
        }
    }

    /// Runs it, and marks it. If it is `tried_again` after a time-out, we may stop at the first.
    pub fn mark(
        &self,
        plan: &Plan,
        workshop: &Workshop,
        seed: u64,
        tried_again: bool,
    ) -> Result<Graded> {
        match self {
            BuiltWork::Bot(bot, built) => bot.play(built.launch(workshop, ""), seed, tried_again),
            BuiltWork::Game(subject) => game_task::mark(plan, subject),
        }
    }
}
