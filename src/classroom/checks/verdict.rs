//! What a check can find.

use std::rc::Rc;

use super::run::Run;
use crate::classroom::evidence::Fault;

pub enum Verdict {
    Passed,
    Failed(Failure),
    /// It could not be judged, because the check with this name has failed.
    Hidden(&'static str),
    /// We looked, and could not tell, for this reason. A person must decide.
    Open(&'static str),
    /// It does not apply to this program, for this reason.
    Skipped(String),
    /// The program had already broken the contract.
    NotFollowed,
}

impl Verdict {
    /// The word that its line begins with.
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Passed => "ok",
            Verdict::Failed(_) => "FAIL",
            _ => "skip",
        }
    }
}

/// Why a check did not pass. A check leaves with one of these through `?`.
pub enum Stop {
    Verdict(Verdict),
    /// The program cannot be followed, so no more checks are made.
    Breach(Breach),
    /// A fault has spoilt a game so badly that we cannot follow it. It would probably do so in every
    /// game, so it fails the check with this name, and no more are played.
    Spoilt(&'static str, Failure),
    /// Trouble of our own.
    Error(anyhow::Error),
}

pub type Judgement = Result<(), Stop>;

pub fn hidden_by(check: &'static str) -> Stop {
    Stop::Verdict(Verdict::Hidden(check))
}

/// Stands for the failure that kept a game from its end, until all the checks have been made.
pub const UNFINISHED_GAME: &str = "an unfinished game";

/// The verdict for a check that needed a game to get further than any did.
pub fn no_game_got_that_far() -> Stop {
    hidden_by(UNFINISHED_GAME)
}

pub fn for_a_person(reason: &'static str) -> Stop {
    Stop::Verdict(Verdict::Open(reason))
}

pub fn skipped(reason: &str) -> Stop {
    Stop::Verdict(Verdict::Skipped(reason.to_string()))
}

/// All that a student needs to understand one failure, and to bring it about again.
pub struct Failure {
    pub run: Rc<Run>,
    /// What we saw. It may hold the program's own words, as `quote` gives them.
    pub evidence: String,
    /// The fault, if that is the whole of the evidence.
    pub fault: Option<Box<Fault>>,
    /// How many lines of the input it takes to see it.
    pub lines_needed: usize,
}

impl Failure {
    /// A crash explains whatever else went wrong, so it takes the place of the other evidence.
    pub fn new(run: &Rc<Run>, expected: &str, came: &str) -> Failure {
        match run.fault() {
            Some(fault) if run.has_crashed() => Failure::of_fault(run, fault),
            _ => Failure::plain(run, format!("Expected: {expected}\nCame: {came}")),
        }
    }

    pub fn plain(run: &Rc<Run>, evidence: String) -> Failure {
        Failure { run: Rc::clone(run), evidence, fault: None, lines_needed: run.lines_read() }
    }

    pub fn of_fault(run: &Rc<Run>, fault: &Fault) -> Failure {
        Failure { fault: Some(Box::new(fault.clone())), ..Failure::plain(run, String::new()) }
    }

    /// Adds a cause. Give one only if the evidence supports it.
    pub fn because(mut self, cause: Option<impl AsRef<str>>) -> Failure {
        if let Some(cause) = cause {
            self.evidence += &format!("\nLikely cause: {}", cause.as_ref());
        }
        self
    }

    pub fn seen_after(mut self, lines: usize) -> Failure {
        if self.fault.is_none() {
            self.lines_needed = lines;
        }
        self
    }

    pub fn text(&self) -> &str {
        self.fault.as_ref().map_or(&self.evidence, |fault| &fault.text)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        Stop::Verdict(Verdict::Failed(failure))
    }
}

/// A way in which the program departs from the contract.
pub struct Breach {
    /// The point of the contract, in a few words.
    pub point: &'static str,
    pub failure: Failure,
}
