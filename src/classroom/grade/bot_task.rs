//! The task of writing a bot: plays a student's games, and marks them against our own levels.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::attempt::Attempt;
use super::bot_score::Yardsticks;
use super::graded::Graded;
use super::mark::{Figures, Mark};
use crate::ai::Level;
use crate::arena::{self, Arena};
use crate::classroom::student::{error_line, excerpt};
use crate::setup::{Entrant, Role};
use crate::support::{Launch, lock, plural, shell_word};

pub struct BotTask {
    /// A solo run with one bot, which stands for each student's in turn.
    pub arena: Arena,
    /// For each student's games.
    pub total_time: Option<Duration>,
    show_progress: bool,
    /// The yardsticks for each seed that has been needed so far.
    measured: Mutex<HashMap<u64, Yardsticks>>,
}

impl BotTask {
    pub fn new(arena: Arena, total_time: Option<Duration>, show_progress: bool) -> BotTask {
        BotTask { arena, total_time, show_progress, measured: Mutex::default() }
    }

    pub fn yardsticks(&self, seed: u64) -> Result<Yardsticks> {
        let mut measured = lock(&self.measured);
        if let Some(levels) = measured.get(&seed) {
            return Ok(levels.clone());
        }
        let entrants =
            [Level::Easy, Level::Expert].map(Role::Computer).map(Entrant::unnamed).into();
        let arena = Arena { entrants, seed, ..self.arena.clone() };
        let mut standings = arena::run(&arena, None, self.show_progress)?.standings;
        let levels = Yardsticks { easy: standings.remove(0), expert: standings.remove(0) };
        Ok(measured.entry(seed).or_insert(levels).clone())
    }

    /// If the bot `plays_again` after a time-out, its games stop at the first.
    pub fn play(&self, launch: Launch, seed: u64, plays_again: bool) -> Result<Graded> {
        let arena = Arena { seed, ..self.arena.clone() };
        let attempt = Attempt::play(launch.clone(), &arena, self.total_time, plays_again)?;
        let figures = Figures::of(&attempt.standing.with_unplayed(arena.games, arena.rules.area()));
        let replay = (figures.forfeits > 0).then(|| replay_script(&launch, arena));
        let mut mark =
            Mark { note: attempt.note.clone(), details: details(&attempt), ..Mark::default() };
        if figures.forfeits == figures.games {
            let mut cause = format!("it finished no game: {}", attempt.note.unwrap_or_default());
            if let Some(line) = error_line(&attempt.stderr) {
                cause += &format!("; its stderr says: {line}");
            }
            mark.held = Some(cause);
        } else {
            let levels = self.yardsticks(seed)?;
            mark.parts = vec![figures.legality(mark.note.as_deref()), levels.skill(&figures)];
            mark.flags = levels.flags(&figures);
            mark.figures = Some(figures);
        }
        Ok(Graded { mark, timed_out: attempt.timed_out, worst_game: attempt.worst_game, replay })
    }

    /// The limits on a bot's time, as a student is told them.
    pub fn limits(&self) -> String {
        let answer = self.arena.limits.move_time.as_secs_f64();
        let start = self.arena.limits.start_time.as_secs_f64();
        let mut limits = format!("{answer} s an answer, {start} s more for the first");
        if let Some(total) = self.total_time {
            let games = plural(self.arena.games as usize, "game");
            limits += &format!(", {} s for {games}", total.as_secs_f64());
        }
        limits
    }
}

/// What the bot said, and how it failed. None of it holds the run's seed.
fn details(attempt: &Attempt) -> String {
    let mut text = excerpt("From your stderr", &attempt.stderr);
    for report in &attempt.forfeit_reports {
        text += &format!("{report}\n\n");
    }
    if attempt.worst_game.is_some() {
        text += "To watch your worst game: battleship replay worst.txt\n";
    }
    text
}

/// A script that plays the student's games again in the arena, with the very same build.
fn replay_script(launch: &Launch, mut arena: Arena) -> String {
    let folder = launch.folder.clone().unwrap_or_default();
    let command = format!("cd {} && {}", shell_word(&folder.to_string_lossy()), launch.script);
    arena.entrants[0] =
        Entrant { name: Some("bot".into()), role: Role::Bot, command: Some(command) };
    format!("{} \"$@\"\n", arena.command(arena.first, arena.games, &[0]))
}
