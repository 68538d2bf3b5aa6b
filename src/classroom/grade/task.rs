//! What the class was set. This is all that differs between grading a bot and grading a game.

use std::time::Duration;

use anyhow::Result;

use super::bot_task::BotTask;
use super::game_task;
use super::outcome::Outcome;
use crate::classroom::evidence::{Clock, Program};
use crate::classroom::student::{Plan, Problem, Workshop};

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

    /// A game is built to be watched, and a bot to be fast.
    pub fn build(
        &self,
        plan: &Plan,
        workshop: &Workshop,
        time: Duration,
    ) -> Result<Program, Problem> {
        match self {
            Task::Bot(_) => Program::build_plainly(plan, workshop, time),
            Task::Game => Program::build(plan, workshop, time, Clock::Seeded),
        }
    }

    /// The limits on a program's time, as a student is told them.
    pub fn limits(&self) -> String {
        match self {
            Task::Bot(bot) => bot.limits(),
            Task::Game => game_task::limits(),
        }
    }

    /// Runs a program, and marks it. If it is `tried_again` after a time-out, we may stop at the first.
    pub fn mark(
        &self,
        plan: &Plan,
        program: &Program,
        workshop: &Workshop,
        seed: u64,
        tried_again: bool,
    ) -> Result<Outcome> {
        match self {
            Task::Bot(bot) => bot.play(program.built.launch(workshop, ""), seed, tried_again),
            Task::Game => game_task::mark(plan, program, workshop),
        }
    }
}
