//! Reads fleet files as people write them, and never guesses. See `docs/fleet-file.md`.
//!
//! `outline.rs` sorts the lines into ships, headers and remarks, `choose.rs` settles what each
//! ship's line means, and this file checks the fleet as a whole.

mod advice;
mod any_order;
mod choose;
mod decode;
mod draft;
mod entry;
mod fields;
mod header;
mod outline;
mod remarks;
mod shapes;
mod split;

use draft::Draft;
pub use entry::{Entry, entries_on, fleet_in, placed_ships, write};
use outline::Outline;

use crate::game::{
    Board, Error, LayoutError, MAX_SHIPS, MAX_SIZE, Rules, ShipType, check_size, free_symbol, sizes,
};

/// A line that is right on any grid, to show beside an error.
pub const EXAMPLE: &str = "Patrol Boat, 2, A, 1, E";

const MOST_PROBLEMS_SHOWN: usize = 20;

/// What is wrong with one line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// From 1.
    pub line: usize,
    pub cause: String,
}

/// The first bad lines of a file, and the number of the rest.
#[derive(Debug, Default)]
pub struct Problems {
    pub first: Vec<Problem>,
    pub more: usize,
}

#[derive(Debug)]
pub struct FleetFile {
    pub entries: Vec<Entry>,
    /// The number and text of each line that was skipped as a title.
    pub titles: Vec<(usize, String)>,
}

/// What a file is read for. Positions have to be legal only if they will be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Layout,
    TypesOnly,
}

pub fn read(bytes: &[u8], rules: Rules, purpose: Purpose) -> Result<FleetFile, Problems> {
    let grid = if purpose == Purpose::Layout { rules.size() } else { MAX_SIZE };
    let text = decode::decode(bytes);
    let Outline { ships, claims, titles, mut problems, unread } = Outline::new(&text, grid);
    let only = |line, cause| Err(Problems { first: vec![Problem { line, cause }], more: 0 });
    // On the wrong grid, or in the wrong format, the other complaints would only mislead.
    for (line, claim) in &claims {
        if let Err(cause) = claim.check_grid(rules.size()) {
            return only(*line, cause);
        }
    }
    if !problems.is_empty() && is_json(&text) {
        return only(1, "this is JSON, which is not read: write one ship a line".to_string());
    }
    let all_read = problems.is_empty() && unread == 0;
    let entries = entries(ships, rules, purpose, &mut problems);
    for (line, claim) in claims.into_iter().filter(|_| all_read) {
        let cause = claim.check_fleet(&sizes(&fleet_in(&entries))).err();
        problems.extend(cause.map(|cause| Problem { line, cause }));
    }
    if problems.is_empty() {
        return Ok(FleetFile { entries, titles });
    }
    problems.sort_by_key(|problem| problem.line);
    let more = unread + problems.len().saturating_sub(MOST_PROBLEMS_SHOWN);
    problems.truncate(MOST_PROBLEMS_SHOWN);
    Err(Problems { first: problems, more })
}

fn is_json(text: &str) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    start.starts_with('{') || ["[{", "[[", "[\""].contains(&start.as_str())
}

/// Gives each ship a name and a symbol if it has none, and checks that it fits.
fn entries(
    ships: Vec<(usize, Draft)>,
    rules: Rules,
    purpose: Purpose,
    problems: &mut Vec<Problem>,
) -> Vec<Entry> {
    let mut taken: Vec<char> = ships.iter().filter_map(|(_, draft)| draft.symbol).collect();
    let (mut entries, mut board, mut unnamed) = (Vec::new(), Board::new(rules), 0);
    for (line, draft) in ships {
        if entries.len() == MAX_SHIPS {
            problems.push(Problem { line, cause: Error::TooManyShips.to_string() });
            break;
        }
        let (bow, Draft { mut name, size, symbol, direction, .. }) = (draft.bow(), draft);
        let symbol = symbol.unwrap_or_else(|| free_symbol(&name, &taken));
        taken.push(symbol);
        if name.is_empty() {
            unnamed += 1;
            name = format!("Ship {unnamed}");
        }
        let entry = Entry { kind: ShipType { name, size, symbol }, bow, direction };
        let cause = check_entry(&entry, &mut board, purpose).err();
        problems.extend(cause.map(|cause| Problem { line, cause }));
        entries.push(entry);
    }
    entries
}

fn check_entry(entry: &Entry, board: &mut Board, purpose: Purpose) -> Result<(), String> {
    let kind = &entry.kind;
    check_size(kind.size, board.rules())
        .map_err(|error| format!("{} is too long: {error}", kind.name))?;
    match entry.position() {
        Some(position) if purpose == Purpose::Layout => board
            .add(kind, position)
            .map_err(|error| LayoutError::misfit(kind, position, error).into()),
        _ => Ok(()),
    }
}
