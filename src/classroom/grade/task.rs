//! What the class was set. This is all that differs between grading a bot and grading a game.

use anyhow::Result;

use super::bot_task::BotTask;
use super::game_task;
use super::outcome::Outcome;
use crate::classroom::checks::PROBE;
use crate::classroom::student::{Built, Plan, Workshop};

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

    /// What is to be linked into a program in C.
    pub fn probe(&self) -> Option<&'static str> {
        match self {
            Task::Bot(_) => None,
            Task::Game => Some(PROBE),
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
        built: &Built,
        workshop: &Workshop,
        seed: u64,
        tried_again: bool,
    ) -> Result<Outcome> {
        match self {
            Task::Bot(bot) => bot.play(built.launch(workshop, ""), seed, tried_again),
            Task::Game => game_task::mark(plan, built, workshop),
        }
    }
}
