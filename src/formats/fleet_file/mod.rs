//! Reads fleet files: decode, split each line, match its shape, then check the fleet.

mod decode;
mod fields;
mod header;
mod shapes;
mod split;

use fields::Draft;
use split::Line;

use crate::game::{
    Board, Coord, Direction, Error, MAX_SHIPS, MAX_SIZE, Position, Rules, ShipType, check_size,
    free_symbol, refusal,
};

/// A line that is right on any grid, to show beside an error.
pub const EXAMPLE: &str = "Patrol Boat, 2, A, 1, E";

const MAX_LINE_BYTES: usize = 4096;

/// One ship of a fleet, with as much of its position as is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: ShipType,
    pub bow: Option<Coord>,
    pub direction: Option<Direction>,
}

impl Entry {
    pub fn unplaced(kind: &ShipType) -> Entry {
        Entry { kind: kind.clone(), bow: None, direction: None }
    }

    /// The whole position, if nothing is left to ask.
    pub fn position(&self) -> Option<Position> {
        let direction = self.direction.or((self.kind.size == 1).then_some(Direction::East))?;
        Some(Position { bow: self.bow?, direction })
    }
}

/// The types of the ships, without their positions.
pub fn fleet_in(entries: &[Entry]) -> Vec<ShipType> {
    entries.iter().map(|entry| entry.kind.clone()).collect()
}

/// A board with those ships that have a whole position. They must not clash.
pub fn placed_ships(entries: &[Entry], rules: Rules) -> Result<Board, String> {
    let placed = entries.iter().filter_map(|entry| Some((entry.kind.clone(), entry.position()?)));
    let (fleet, layout): (Vec<ShipType>, Vec<Position>) = placed.unzip();
    Board::with_layout(rules, &fleet, &layout)
}

/// What is wrong with one line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// From 1.
    pub line: usize,
    pub cause: String,
}

/// What a file is read for. Positions have to be legal only if they will be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Layout,
    TypesOnly,
}

/// The ships in a file, or every bad line in it.
pub fn read(bytes: &[u8], rules: Rules, purpose: Purpose) -> Result<Vec<Entry>, Vec<Problem>> {
    let grid = if purpose == Purpose::Layout { rules.size() } else { MAX_SIZE };
    let (drafts, mut problems) = read_lines(&decode::decode(bytes), grid);
    let mut taken: Vec<char> = drafts.iter().filter_map(|(_, draft)| draft.symbol).collect();
    let mut board = Board::new(rules);
    let mut entries = Vec::new();
    for (line, draft) in drafts {
        let symbol = draft.symbol.unwrap_or_else(|| free_symbol(&draft.name, &taken));
        taken.push(symbol);
        let (bow, direction) = (draft.bow(), draft.direction);
        let entry =
            Entry { kind: ShipType { name: draft.name, size: draft.size, symbol }, bow, direction };
        if let Err(cause) = check_entry(&entry, &mut board, purpose) {
            problems.push(Problem { line, cause });
        }
        entries.push(entry);
    }
    problems.sort_by_key(|problem| problem.line);
    if problems.is_empty() { Ok(entries) } else { Err(problems) }
}

fn check_entry(entry: &Entry, board: &mut Board, purpose: Purpose) -> Result<(), String> {
    let kind = &entry.kind;
    check_size(kind.size, board.rules())
        .map_err(|error| format!("{} is too long: {error}", kind.name))?;
    match entry.position() {
        Some(position) if purpose == Purpose::Layout => {
            board.add(kind, position).map_err(|error| refusal(kind, position, &error))
        }
        _ => Ok(()),
    }
}

fn read_lines(text: &str, grid: usize) -> (Vec<(usize, Draft)>, Vec<Problem>) {
    let (mut drafts, mut problems) = (Vec::new(), Vec::new());
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        if text.len() > MAX_LINE_BYTES && !text.trim_start().starts_with('#') {
            problems
                .push(Problem { line: number, cause: "the line is longer than 4 KiB".to_string() });
        } else {
            lines
                .extend(Some((number, Line::new(text))).filter(|(_, line)| !line.words.is_empty()));
        }
    }
    let first_header = lines
        .iter()
        .position(|(_, line)| header::parse_header(line).is_some_and(|header| header.is_ok()));
    let (title, rest) = lines.split_at(first_header.unwrap_or(0));
    if let Some((_, header)) = rest.first() {
        let cause = "a ship stands above the header: move it down, or start a title with #";
        let misplaced = ships_in_title(title, header, grid).into_iter();
        problems.extend(misplaced.map(|line| Problem { line, cause: cause.to_string() }));
    }
    let mut columns = None;
    for (number, line) in rest {
        let mut refuse = |cause| problems.push(Problem { line: *number, cause });
        match header::parse_header(line) {
            Some(Ok(named)) => columns = Some(named),
            Some(Err(cause)) => refuse(cause),
            None => match shapes::read_ship(line, columns.as_deref(), grid) {
                Ok(_) if drafts.len() == MAX_SHIPS => {
                    refuse(Error::TooManyShips.to_string());
                    break;
                }
                Ok(draft) => drafts.push((*number, draft)),
                Err(cause) => refuse(cause),
            },
        }
    }
    (drafts, problems)
}

/// The lines above a header that must not be skipped. One line such as `Fleet 3` is a title.
/// Several are ships, and so is one that has a position or is laid out like a row.
fn ships_in_title(title: &[(usize, Line)], header: &Line, grid: usize) -> Vec<usize> {
    let mut suspects = Vec::new();
    let mut certain = false;
    for (number, line) in title {
        if let Ok(draft) = shapes::read_ship(line, None, MAX_SIZE)
            && draft.size <= grid
        {
            let like_a_row = line.separator().is_some() && line.separator() == header.separator();
            certain |= like_a_row || draft.bow().is_some() || !suspects.is_empty();
            suspects.push(*number);
        }
    }
    if certain { suspects } else { Vec::new() }
}
