//! The verdicts, as `battleship test` prints them.

use std::rc::Rc;

use super::catalogue::{Check, GROUPS, group_of};
use super::run::Run;
use super::transcript::Event;
use super::verdict::{Breach, Verdict};
use crate::support::{SCREEN_HEIGHT, SCREEN_WIDTH, printable_line, wrap};

pub const UNSEEN: &str = "No check can see whether the grids are drawn well, whether the prompts are clear, \
                      whether the node has every field, or how the code reads.";

pub struct Report {
    /// In the order in which they were judged, so that a failure comes before those that it causes.
    pub verdicts: Vec<(&'static Check, Verdict)>,
    breach: Option<Breach>,
    /// True if the program ran into a limit on time, which a busy machine may have caused.
    pub timed_out: bool,
    /// One screen from the middle of a game, safe to print.
    pub screen: Vec<String>,
}

impl Report {
    pub fn new(
        verdicts: Vec<(&'static Check, Verdict)>,
        breach: Option<Breach>,
        timed_out: bool,
        runs: &[Rc<Run>],
    ) -> Report {
        let fullest = runs
            .iter()
            .filter(|run| run.trial.ships.len() <= 7)
            .max_by_key(|run| run.listed().len());
        Report {
            verdicts,
            breach,
            timed_out,
            screen: fullest.map(|run| screen_of(run)).unwrap_or_default(),
        }
    }

    /// The point of the contract that the program breaks, if it breaks one.
    pub fn broken_point(&self) -> Option<&str> {
        self.breach.as_ref().map(|breach| breach.point)
    }

    pub fn failures(&self) -> Vec<&'static str> {
        let failed = self.verdicts.iter().filter(|(_, it)| matches!(it, Verdict::Failed(_)));
        failed.map(|(check, _)| check.name).collect()
    }

    /// True if we could follow the game, and nothing failed.
    pub fn is_clean(&self) -> bool {
        let is_bad = |verdict: &Verdict| matches!(verdict, Verdict::Failed(_) | Verdict::Hidden(_));
        self.breach.is_none() && !self.verdicts.iter().any(|(_, verdict)| is_bad(verdict))
    }

    /// A line for each check, then each failure in full, and last what to do next.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for group in &GROUPS {
            for (check, verdict) in
                self.verdicts.iter().filter(|(it, _)| group_of(it.name) == group.name)
            {
                let words = match verdict {
                    Verdict::Passed | Verdict::Failed(_) => check.claim.to_string(),
                    Verdict::Hidden(by) => format!("mend {by} first"),
                    Verdict::Skipped(reason) => reason.clone(),
                };
                text += &format!("{:<4} {:<17} {words}\n", verdict.word(), check.name);
            }
        }
        // The first failure is the one to mend first, so it comes last and stays on the screen.
        for (check, verdict) in self.verdicts.iter().rev() {
            if let Verdict::Failed(failure) = verdict {
                text += &format!("\n--- {} ---\n{}\n", check.name, failure.text);
            }
        }
        if let Some(breach) = &self.breach {
            text += &format!("\n--- The contract ---\n{}\n", breach.failure.text);
        }
        format!("{text}\n{}\n", wrap(&self.conclusion()))
    }

    fn conclusion(&self) -> String {
        let passed = self.verdicts.iter().filter(|(_, it)| matches!(it, Verdict::Passed)).count();
        let failures = self.failures();
        let skipped = self.verdicts.len() - passed - failures.len();
        let counts = format!("{passed} ok, {} failed, {skipped} skipped.", failures.len());
        let how = "The commands are for bash or zsh, and ./game stands for your program.";
        match (self.broken_point(), failures.first()) {
            (Some(point), _) => format!("{counts} The program breaks the contract: {point}. {how}"),
            (None, Some(first)) => format!("{counts} Start with {first}. {how}"),
            (None, None) => format!("{counts} {UNSEEN}"),
        }
    }
}

/// What was on the screen after about ten turns.
fn screen_of(run: &Run) -> Vec<String> {
    let lines = &run.transcript.lines;
    let shots = run.transcript.moves().into_iter().filter(|it| matches!(it.event, Event::Shot(..)));
    let end =
        shots.take(20).last().map_or(lines.len().min(2 * SCREEN_HEIGHT), |shot| shot.number + 1);
    let screen = &lines[end.saturating_sub(SCREEN_HEIGHT)..end];
    screen.iter().map(|line| printable_line(line, SCREEN_WIDTH)).collect()
}
