//! The few lines that stand between the grids and the prompt: the last round of a game for two.

use super::grid::wrapped_list;
use super::lines::news_lines;
use super::{Ink, Paint};
use crate::game::{Answer, Move, Rules};
use crate::setup::Setup;
use crate::support::{pad, shorten, width};

const LINES_A_TURN: usize = 2;
const NAME_COLUMNS: usize = 20;

/// The most lines that a round between two players takes.
pub fn round_rows(rules: Rules) -> usize {
    if rules.salvo() || rules.again() { 2 * LINES_A_TURN } else { 2 }
}

/// True if a round has too many shots for their fixed lines to fit under the grids.
pub fn is_long(round: &[Move]) -> bool {
    round.len() > 2
}

/// The last round as a terminal shows it: its fixed lines if they are few, and otherwise a
/// summary.
pub fn round_summary(setup: &Setup, round: &[Move], viewer: usize, paint: Paint) -> Vec<String> {
    if !is_long(round) {
        return round.iter().flat_map(|played| news_lines(setup, played, paint)).collect();
    }
    let labels = [0, 1].map(|seat| shorten(setup.name(seat), NAME_COLUMNS) + ":");
    let columns = width(&labels[0]).max(width(&labels[1]));
    let turn = |seat: usize| {
        let shots: Vec<String> =
            round.iter().filter_map(|played| shot_by(seat, played, paint)).collect();
        if shots.is_empty() {
            Vec::new()
        } else {
            wrapped_list(&pad(&labels[seat], columns), &shots, LINES_A_TURN)
        }
    };
    [turn(viewer), turn(1 - viewer)].concat()
}

/// `B7 miss`, `B7 HIT` or `B7 SANK Tug`, if `seat` fired it.
fn shot_by(seat: usize, played: &Move, paint: Paint) -> Option<String> {
    let Move::Shot { by, square, answers, .. } = played else { return None };
    if *by != seat {
        return None;
    }
    let (_, answer) = answers.first()?;
    Some(match answer {
        Answer::Miss => format!("{square} miss"),
        Answer::Hit => paint.ink(Ink::Hit, &format!("{square} {answer}")),
        Answer::Sank { .. } => paint.ink(Ink::Sunk, &shorten(&format!("{square} {answer}"), 40)),
    })
}
