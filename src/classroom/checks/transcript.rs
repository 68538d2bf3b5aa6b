//! Finds the contract's fixed lines in a program's output. Colour, letter case and spacing do not
//! matter, and anything may stand before a fixed line.

use super::fleets::TestShip;
use super::trial::GRID;
use crate::game::{Coord, parse_square};

/// No fixed line is this long, even with many prompts before it.
const LONGEST_LINE: usize = 20_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Player,
    Computer,
}

impl Side {
    pub fn other(self) -> Side {
        if self == Side::Player { Side::Computer } else { Side::Player }
    }
}

#[derive(PartialEq)]
pub enum Event {
    Listing(Vec<Listed>),
    /// The square is `None` if it is off the grid.
    Shot(Option<Coord>, Said),
    /// With the number of shots that it says were fired.
    Win(usize),
}

/// The answer to a shot.
#[derive(PartialEq)]
pub enum Said {
    Miss,
    Hit,
    /// With the rest of the line, squeezed.
    Sank(String),
    /// The usual slip for `SANK`.
    Sunk,
}

pub struct FixedLine {
    pub side: Side,
    pub event: Event,
    /// Its index among the transcript's lines.
    pub number: usize,
}

/// One ship of a listing.
pub struct Listed {
    /// All that stands before its size, squeezed. It ends with the ship's type.
    label: String,
    pub size: usize,
    /// `None` stands for a square that is off the grid.
    pub squares: Vec<Option<Coord>>,
    pub line: String,
}

/// A program's own additions to the line, such as a symbol, do not count.
impl PartialEq for Listed {
    fn eq(&self, other: &Listed) -> bool {
        (self.size, &self.squares) == (other.size, &other.squares)
    }
}

impl Listed {
    pub fn is_called(&self, name: &str) -> bool {
        self.label.ends_with(&squeezed(name))
    }

    /// True if it has the ship's name and size, and its squares in any order.
    pub fn is(&self, ship: &TestShip) -> bool {
        let mut wanted: Vec<Option<Coord>> = ship.squares().into_iter().map(Some).collect();
        wanted.sort();
        self.is_called(ship.name) && self.size == ship.size && self.sorted_squares() == wanted
    }

    pub fn sorted_squares(&self) -> Vec<Option<Coord>> {
        let mut squares = self.squares.clone();
        squares.sort();
        squares
    }
}

pub struct Transcript {
    /// The output, without its colours.
    pub lines: Vec<String>,
    /// The same lines, as they were printed.
    pub coloured_lines: Vec<String>,
    pub fixed: Vec<FixedLine>,
}

/// Reads what follows the opening words of a fixed line.
type Reader = fn(&str) -> Option<Event>;

/// How each fixed line begins, once it is squeezed.
const OPENINGS: [(&str, Side, Reader); 6] = [
    ("yourfleet:", Side::Player, read_heading),
    ("computersfleet:", Side::Computer, read_heading),
    ("youfireat", Side::Player, read_shot),
    ("computerfiresat", Side::Computer, read_shot),
    ("youwinin", Side::Player, read_win),
    ("computerwinsin", Side::Computer, read_win),
];

impl Transcript {
    pub fn read(output: &str) -> Transcript {
        let lines: Vec<String> = output.lines().map(without_colour).collect();
        let mut fixed: Vec<FixedLine> = Vec::new();
        for (number, line) in lines.iter().enumerate().filter(|(_, it)| it.len() < LONGEST_LINE) {
            let text = squeezed(line);
            let mut openings = Vec::new();
            for (opening, side, read) in OPENINGS {
                let starts = text.match_indices(opening).map(|(start, _)| start);
                openings.extend(starts.map(|start| (start, start + opening.len(), side, read)));
            }
            openings.sort_by_key(|&(start, ..)| start);
            for (index, &(_, end, side, read)) in openings.iter().enumerate() {
                // Several fixed lines may share one line, and each ends where the next begins.
                let next =
                    openings.get(index + 1).map_or(text.len(), |&(start, ..)| start.max(end));
                fixed.extend(read(&text[end..next]).map(|event| FixedLine { side, event, number }));
            }
            if let Some(FixedLine { event: Event::Listing(ships), .. }) = fixed.last_mut() {
                ships.extend(read_listed(&text, line));
            }
        }
        Transcript { lines, coloured_lines: output.lines().map(str::to_string).collect(), fixed }
    }

    /// The player's ships as they were last listed before any shot. `None` if there was no heading.
    pub fn own_fleet(&self) -> Option<&[Listed]> {
        let listings = listings(self.fixed_before_the_shots(), Side::Player);
        // The heading may also stand over a grid, with no ships under it.
        listings.iter().rfind(|ships| !ships.is_empty()).or(listings.last()).copied()
    }

    fn fixed_before_the_shots(&self) -> impl Iterator<Item = &FixedLine> {
        self.fixed.iter().take_while(|it| !matches!(it.event, Event::Shot(..)))
    }

    pub fn before_the_shots(&self) -> &[String] {
        &self.lines[..self.moves().first().map_or(self.lines.len(), |line| line.number)]
    }

    /// The first lines under the player's last heading before any shot, if they may be ships.
    pub fn under_own_heading(&self) -> Vec<&String> {
        let heading = self.fixed_before_the_shots().filter(|line| line.side == Side::Player).last();
        let start = heading.map_or(self.lines.len(), |it| it.number + 1);
        let next_fixed = self.fixed.iter().map(|it| it.number).find(|&number| number >= start);
        let lines = self.lines[start..next_fixed.unwrap_or(self.lines.len())].iter();
        lines.take(2).filter(|line| line.contains('(') || squeezed(line).contains("tug")).collect()
    }

    /// The computer's ships as they were listed after the winner.
    pub fn computers_fleet(&self) -> Option<&[Listed]> {
        let from_win = self.fixed.iter().skip_while(|it| !matches!(it.event, Event::Win(_)));
        let listings = listings(from_win, Side::Computer);
        listings.iter().find(|ships| !ships.is_empty()).or(listings.first()).copied()
    }

    /// The shots of the first game, and its winner if it has one.
    pub fn moves(&self) -> Vec<&FixedLine> {
        let mut moves = Vec::new();
        for line in self.fixed.iter().filter(|it| !matches!(it.event, Event::Listing(_))) {
            moves.push(line);
            if matches!(line.event, Event::Win(_)) {
                break;
            }
        }
        moves
    }

    /// The squares that one side fired at, in order.
    pub fn shots_by(&self, side: Side) -> Vec<Option<Coord>> {
        let mut squares = Vec::new();
        for line in self.moves().into_iter().filter(|line| line.side == side) {
            if let Event::Shot(square, _) = line.event {
                squares.push(square);
            }
        }
        squares
    }

    pub fn winner(&self) -> Option<Side> {
        self.fixed.iter().find(|line| matches!(line.event, Event::Win(_))).map(|line| line.side)
    }

    /// The last few lines that are not blank.
    pub fn ending(&self) -> Vec<&String> {
        let filled = self.lines.iter().rev().filter(|line| !line.trim().is_empty());
        let mut last: Vec<&String> = filled.take(4).collect();
        last.reverse();
        last
    }
}

fn listings<'a>(lines: impl Iterator<Item = &'a FixedLine>, side: Side) -> Vec<&'a [Listed]> {
    let mut found = Vec::new();
    for line in lines.filter(|line| line.side == side) {
        if let Event::Listing(ships) = &line.event {
            found.push(ships.as_slice());
        }
    }
    found
}

/// The text in small letters, without spaces or apostrophes.
pub fn squeezed(text: &str) -> String {
    text.to_lowercase().replace(|c: char| c.is_whitespace() || "'’`".contains(c), "")
}

/// Removes the codes that set colours or move the cursor, such as `ESC [ 1 ; 3 1 m`.
pub fn without_colour(line: &str) -> String {
    let mut pieces = line.split('\x1b');
    let mut text = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        text += piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest);
    }
    text
}

fn read_heading(_: &str) -> Option<Event> {
    Some(Event::Listing(Vec::new()))
}

/// Reads `b7:sankcruiser`.
fn read_shot(text: &str) -> Option<Event> {
    let (square, rest) = read_square(text)?;
    let answer = rest.strip_prefix(':')?;
    let said = if let Some((_, name)) = answer.split_once("sank") {
        Said::Sank(name.to_string())
    } else if answer.starts_with("sunk") {
        Said::Sunk
    } else if answer.starts_with("hit") {
        Said::Hit
    } else if answer.starts_with("miss") {
        Said::Miss
    } else {
        return None;
    };
    Some(Event::Shot(square, said))
}

/// Reads `41shots`.
fn read_win(text: &str) -> Option<Event> {
    Some(Event::Win(text.split_once("shot")?.0.parse().ok()?))
}

/// Reads `ccruiser(3):b9c8d7-1hit`. A prompt before it may have brackets of its own.
fn read_listed(text: &str, line: &str) -> Option<Listed> {
    for (end, _) in text.rmatch_indices("):") {
        let Some((label, size)) = text[..end].rsplit_once('(') else { continue };
        let Ok(size) = size.parse() else { continue };
        let mut squares = Vec::new();
        let mut rest = &text[end + 2..];
        while let Some((square, after)) = read_square(rest) {
            squares.push(square);
            rest = after.trim_start_matches(',');
        }
        if !squares.is_empty() {
            return Some(Listed { label: label.into(), size, squares, line: line.trim().into() });
        }
    }
    None
}

/// Reads the square at the start of a text, and returns the rest too. A faulty program may print
/// `k3`, `@3` or `a-1`, and those are squares off the grid.
fn read_square(text: &str) -> Option<(Option<Coord>, &str)> {
    let column = text.chars().next().filter(|&c| c != '-')?;
    let after_column = &text[column.len_utf8()..];
    let row = after_column.strip_prefix('-').unwrap_or(after_column);
    let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == row.len() {
        return None;
    }
    let name = &text[..text.len() - rest.len()];
    let is_plain = column.is_ascii_alphabetic() && !name.contains('-');
    Some((if is_plain { parse_square(name, GRID).ok() } else { None }, rest))
}
