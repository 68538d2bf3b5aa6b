//! What a check can find.

use super::run::Run;
use crate::support::wrap;

pub enum Verdict {
    Passed,
    Failed(Failure),
    /// It could not be judged, because the check with this name has failed.
    Hidden(&'static str),
    /// It is not ours to judge in this program, for this reason.
    Skipped(String),
}

impl Verdict {
    /// The word that its line begins with.
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Passed => "ok",
            Verdict::Failed(_) => "FAIL",
            Verdict::Hidden(_) | Verdict::Skipped(_) => "skip",
        }
    }
}

/// Why a check did not pass. A check leaves with one of these through `?`.
pub enum Stop {
    Verdict(Verdict),
    /// The program cannot be followed, so no more checks are made.
    Breach(Breach),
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

pub fn skipped(reason: &str) -> Stop {
    Stop::Verdict(Verdict::Skipped(reason.to_string()))
}

/// A failure in some run. `came` may hold the program's own words, as `quote.rs` gives them.
pub fn failed(run: &Run, expected: &str, came: &str, cause: &str) -> Stop {
    Stop::Verdict(Verdict::Failed(Failure::new(run, expected, came, cause)))
}

/// All that a student needs to understand one failure, and to bring it about again.
pub struct Failure {
    pub text: String,
}

impl Failure {
    pub fn new(run: &Run, expected: &str, came: &str, cause: &str) -> Failure {
        let mut came = came.to_string();
        let mut cause = cause;
        // A crash explains whatever else went wrong.
        if let Some(crash) = &run.crash {
            if !came.contains(&crash.description) {
                came += &format!("\nIt crashed: {}", crash.description);
            }
            cause = crash.cause;
        }
        let lines = [
            format!("Tried: {}", run.trial.what),
            format!("Expected: {expected}"),
            format!("Came: {came}"),
            format!("Likely cause: {cause}"),
            format!("To try it yourself:\n{}", run.trial.command()),
        ];
        Failure { text: wrap(&lines.join("\n")).replace(": \n", ":\n") }
    }
}

/// A way in which the program departs from the contract.
pub struct Breach {
    /// The point of the contract, in a few words.
    pub point: &'static str,
    pub failure: Failure,
    /// True if the sign of it was a time-out, which a busy machine may have caused.
    pub timed_out: bool,
}
