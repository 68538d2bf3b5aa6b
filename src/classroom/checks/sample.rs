//! One whole turn of a student's game, for a person to judge its grids and prompts by.

use std::ops::Range;
use std::rc::Rc;

use super::grids::lines_of_turn;
use super::rerun::Rerun;
use super::run::Run;
use crate::support::{SCREEN_HEIGHT, printable_line};

/// By then each grid is likely to have hits and misses on it. A short game has only the others.
const TURNS_TRIED: [usize; 3] = [21, 10, 1];
/// These leave room for two boxed grids, one above the other or side by side.
const MOST_LINES: usize = 120;
const MOST_COLUMNS: usize = 160;

pub struct Sample {
    run: Rc<Run>,
    /// How many shots the player had fired. `None` if no game got as far as a turn.
    shots: Option<usize>,
    lines: Range<usize>,
}

impl Sample {
    pub fn from(mut runs: Vec<Rc<Run>>) -> Option<Sample> {
        runs.retain(|run| run.trial.ships.len() <= 7);
        runs.sort_by_key(|run| run.listed().len());
        for shots in TURNS_TRIED {
            for run in runs.iter().rev() {
                if let Some(lines) = lines_of_turn(run, shots) {
                    return Some(Sample { run: Rc::clone(run), shots: Some(shots), lines });
                }
            }
        }
        let run = runs.pop()?;
        let lines = 0..run.transcript.lines.len().min(SCREEN_HEIGHT);
        Some(Sample { run, shots: None, lines })
    }

    pub fn text(&self, rerun: &Rerun, has_probe: bool) -> String {
        let mut text = match self.shots {
            Some(shots) => format!("One whole turn, from the player's shot number {shots}:\n"),
            None => "It played no turn. Its first lines:\n".to_string(),
        };
        for line in self.run.transcript.lines[self.lines.clone()].iter().take(MOST_LINES) {
            text += format!("  {}", printable_line(line, MOST_COLUMNS)).trim_end();
            text += "\n";
        }
        // Whatever is drawn with colours, or on stderr, cannot be judged from the lines above.
        let trial = &self.run.trial;
        let answers = trial.lines_until(self.shots.unwrap_or(0));
        let command = rerun.command(trial, answers, has_probe);
        format!("{text}\nTo see it with any colours, in the folder of sources:\n{command}\n")
    }
}
