//! What a task hands back to the grader.

use super::mark::Mark;

/// What came of one try at a student's work.
#[derive(Default)]
pub struct Graded {
    pub mark: Mark,
    /// True if it ran into a limit on time, which a busy machine may have caused.
    pub timed_out: bool,
    /// The record of a bot's worst game.
    pub worst_game: Option<String>,
    /// A script with which the instructor can see a bot's forfeits again.
    pub replay: Option<String>,
}
