//! The mock bot in `tests/mocks/`, and an arena for it to play in.

use crate::helpers::support::*;

/// Limits for a mock that never answers, so that the test need not wait out the real ones.
pub const SHORT_LIMITS: &str = "--move-time 0.05 --start-time 0.05";

pub fn mock(fault: &str) -> String {
    format!("--player=Mock=run:exec sh tests/mocks/bot.sh {fault}")
}

pub fn arena(options: &str, player: &str) -> Run {
    run_with(&format!("arena --seed 1 {options}"), &[player], "").exits(0)
}
