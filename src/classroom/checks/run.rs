//! One trial, with all that came of it.

use super::dialogue::Dialogue;
use super::transcript::{Listed, Side, Transcript};
use super::trial::{Shots, Trial};
use crate::classroom::evidence::{Code, Fault, Findings, MARK, quote};
use crate::classroom::student::{Captured, Ending};

/// This is room for a whole game, and reading all of an endless output would only take time.
const MOST_READ_OF_A_FLOOD: usize = 1 << 20;

pub struct Run {
    pub trial: Trial,
    pub ending: Ending,
    pub transcript: Transcript,
    pub dialogue: Dialogue,
    pub findings: Findings,
}

impl Run {
    pub fn new(trial: Trial, captured: Captured, code: &Code) -> Run {
        let mut output = captured.stdout.replace(MARK, "");
        if captured.ending == Ending::Flooded {
            output = output.chars().take(MOST_READ_OF_A_FLOOD).collect();
        }
        Run {
            ending: captured.ending,
            transcript: Transcript::read(&output),
            dialogue: Dialogue::new(&captured.stdout, &trial),
            findings: Findings::read(&captured.stderr, captured.ending, code),
            trial,
        }
    }

    /// The run's first fault, unless the program had already taken our answers for something else
    /// than they were. What it does with such answers is no second fault.
    pub fn fault(&self) -> Option<&Fault> {
        let is_out_of_step =
            self.transcript.own_fleet().is_none() && self.dialogue.slip().is_some();
        self.findings.fault.as_ref().filter(|_| !is_out_of_step)
    }

    /// True if it asked for a ship's place again, where it should have gone on.
    pub fn has_refused_a_ship(&self) -> bool {
        self.dialogue.slip().is_some_and(|slip| slip.is_refusal())
    }

    /// True if it crashed or had to be stopped, through a fault of its own.
    pub fn has_crashed(&self) -> bool {
        self.findings.is_cut_short && self.fault().is_some()
    }

    /// True if it had to be stopped although there were answers left for it. Without the probe we
    /// know that only if it never came as far as a shot.
    pub fn is_endless_in_play(&self) -> bool {
        let has_answers_left = match self.dialogue.answers_asked_for() {
            Some(count) => count <= self.trial.lines().len(),
            None => self.transcript.moves().is_empty(),
        };
        self.findings.is_endless && has_answers_left
    }

    /// How many lines of its input it took, as near as we can tell.
    pub fn lines_read(&self) -> usize {
        let has_its_place = self.findings.fault.as_ref().is_some_and(|it| !it.functions.is_empty());
        if has_its_place && self.transcript.fixed.is_empty() {
            return self.dialogue.answers_asked_for().unwrap_or(0);
        }
        let shots = self.transcript.shots_by(Side::Player).len();
        let is_over = self.transcript.winner().is_some();
        let guess = self.trial.lines_until(if is_over { shots } else { shots + 1 });
        self.dialogue.answers_asked_for().unwrap_or(guess)
    }

    /// The player's ships as the program listed them.
    pub fn listed(&self) -> &[Listed] {
        self.transcript.own_fleet().unwrap_or_default()
    }

    /// True if it listed each ship that went in, by name, and no other.
    pub fn has_every_ship(&self) -> bool {
        let is_listed = |name| self.listed().iter().any(|listed| listed.is_called(name));
        let ships = &self.trial.ships;
        self.listed().len() == ships.len() && ships.iter().all(|ship| is_listed(ship.name))
    }

    /// True if whatever it listed lies where it was put.
    pub fn has_no_wrong_ship(&self) -> bool {
        self.listed().iter().all(|listed| self.trial.ships.iter().any(|ship| listed.is(ship)))
    }

    pub fn has_listed_exactly(&self) -> bool {
        self.has_every_ship() && self.has_no_wrong_ship()
    }

    /// True if the rounds can be judged: they began with ships that we know, and had plain shots.
    pub fn is_plain_game(&self) -> bool {
        matches!(self.trial.shots, Shots::FromCorner(_) | Shots::Scattered(_))
            && self.has_listed_exactly()
    }

    pub fn last_words(&self) -> String {
        let ending = self.transcript.ending();
        if ending.is_empty() {
            return "It printed nothing.".to_string();
        }
        format!("The output ends:{}", quote(ending))
    }
}

/// The first few of some lines, so that a large fleet does not fill the screen.
pub fn quote_some(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST_SHOWN: usize = 4;
    let mut lines: Vec<String> = lines.into_iter().map(|line| line.as_ref().to_string()).collect();
    if lines.len() > MOST_SHOWN {
        let more = format!("and {} more", lines.len() - (MOST_SHOWN - 1));
        lines.splice(MOST_SHOWN - 1.., [more]);
    }
    quote(lines)
}

pub fn quote_ships(ships: &[Listed]) -> String {
    quote_some(ships.iter().map(|ship| &ship.line))
}
