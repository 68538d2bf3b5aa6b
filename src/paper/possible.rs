//! Whether any layout could have given the answers of a game on paper. This takes a search, so it is
//! kept apart from the notes themselves.

use anyhow::{Result, bail};

use super::{Note, PaperGame, ReportedAnswer};
use crate::ai::{CHECK_BUDGET, groups, is_impossible};
use crate::game::Coord;

/// How many berths we may look at to prove a typed answer impossible. That takes well under a
/// second.
const THOROUGH: usize = 2_000_000;

/// Adds a note that has been typed, or says why it cannot be true.
pub fn believe(paper: &mut PaperGame, note: Note) -> Result<()> {
    believe_within(paper, note, THOROUGH)
}

/// The number, from 0, of the first note of a record that cannot be true, and why. Each was checked
/// when it was typed, and a record has many, so a quicker check will do.
pub fn first_impossible(paper: &PaperGame) -> Option<(usize, anyhow::Error)> {
    let mut so_far = PaperGame::new(paper.rules, paper.fleet.clone(), paper.seed);
    for (number, note) in paper.list().iter().enumerate() {
        if let Err(cause) = believe_within(&mut so_far, note.clone(), CHECK_BUDGET) {
            return Some((number, cause));
        }
    }
    None
}

/// What a bare `sank` means, if only one size of ship could have sunk at this square.
pub fn only_sinking(paper: &PaperGame, square: Coord) -> Result<ReportedAnswer> {
    paper.view().check_target(square)?;
    let mut sinkings = possible_answers(paper, square);
    sinkings.retain(|answer| matches!(answer, ReportedAnswer::Sank { .. }));
    match &sinkings[..] {
        [only] => Ok(only.clone()),
        [] => bail!("no layout could have a ship sink at {square}"),
        [first, ..] => bail!("say which ship, by name or size, as in {first}"),
    }
}

fn believe_within(paper: &mut PaperGame, note: Note, budget: usize) -> Result<()> {
    paper.check(&note)?;
    if let Note::Shot(square, answer) = &note
        && is_impossible(&paper.view_after(*square, answer), budget)
    {
        let possible: Vec<String> =
            possible_answers(paper, *square).iter().map(ReportedAnswer::to_string).collect();
        let possible = possible.join(" or ");
        bail!("no layout could give {square} {answer}; the earlier answers allow only {possible}");
    }
    paper.add(note)
}

/// Every answer that an open square could give, with sinkings by size alone.
fn possible_answers(paper: &PaperGame, square: Coord) -> Vec<ReportedAnswer> {
    let mut answers = vec![ReportedAnswer::Miss, ReportedAnswer::Hit];
    for group in groups(&paper.view()) {
        answers.push(ReportedAnswer::Sank { size: group.size, name: None });
    }
    answers.retain(|answer| !is_impossible(&paper.view_after(square, answer), THOROUGH));
    answers
}
