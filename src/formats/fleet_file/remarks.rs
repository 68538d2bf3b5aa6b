//! Lines that say something about the fleet, such as a count. What they say must be true.

use super::fields::plain_number;
use super::labels::{GRID, SHIPS, TOTAL, is_in, is_label, words_of};
use super::split::Line;
use crate::game::{Error, MAX_SHIPS, MAX_SIZE};
use crate::support::{plural, whole_number};

pub enum Claim {
    Ships(usize),
    /// The numbers given for its width and height.
    Grid(Vec<usize>),
    /// Each is the number of the ships, or of their squares.
    Total(Vec<usize>),
}

impl Claim {
    /// Numbers with no words around them count only if `at_the_top`.
    pub fn parse(line: &Line, at_the_top: bool) -> Option<Claim> {
        // Quotes make a name, unless a spreadsheet has put them around everything.
        if line.words.iter().any(|word| word.quoted != line.words[0].quoted) {
            return None;
        }
        let plain: Vec<String> = line.words.iter().map(|word| plain_number(&word.text)).collect();
        let text = plain.join(" ");
        let words = words_of(&text);
        let numbers: Vec<usize> = words.iter().filter_map(|word| whole_number(word)).collect();
        let has = |list| words.iter().any(|word| is_in(list, word));
        let is_bare = |c: char| c.is_ascii_digit() || " xX×*".contains(c);
        match numbers[..] {
            [count @ 0..=MAX_SHIPS] if at_the_top && text == words[0] => Some(Claim::Ships(count)),
            [2..=MAX_SIZE, 2..=MAX_SIZE]
                if at_the_top
                    && text.chars().all(is_bare)
                    && text.starts_with(char::is_numeric) =>
            {
                let is_a_grid = numbers[0] == numbers[1] || text.contains(['x', 'X', '×', '*']);
                is_a_grid.then_some(Claim::Grid(numbers))
            }
            _ if !is_label(&text) || has("player team game level round week lab part") => None,
            [_] | [_, _] if has(TOTAL) => Some(Claim::Total(numbers)),
            [count] if has(SHIPS) && !has(GRID) => Some(Claim::Ships(count)),
            [count] if has("fleet") && has("size") => Some(Claim::Ships(count)),
            [_] | [_, _]
                if has(GRID) && !has("ship ships") && (at_the_top || has("board grid")) =>
            {
                Some(Claim::Grid(numbers))
            }
            _ => None,
        }
    }

    pub fn check_grid(&self, size: usize) -> Result<(), String> {
        let Claim::Grid(sides) = self else { return Ok(()) };
        let (width, height) = (sides[0], sides[sides.len() - 1]);
        let grid = format!("the file is for a grid of {width}x{height}");
        match width {
            _ if width != height => Err(format!("{grid}, but grids are square")),
            _ if width == size => Ok(()),
            2..=MAX_SIZE => Err(format!("{grid}, not {size}x{size}: use --size {width}")),
            _ => Err(format!("{grid}, but {}", Error::GridSize(width))),
        }
    }

    pub fn check_fleet(&self, sizes: &[usize]) -> Result<(), String> {
        let (ships, squares) = (sizes.len(), sizes.iter().sum());
        let there_are = format!("there {} {ships}", if ships == 1 { "is" } else { "are" });
        match self {
            Claim::Ships(count) if *count != ships => {
                Err(format!("it says {}, and {there_are}", plural(*count, "ship")))
            }
            Claim::Total(totals)
                if totals.iter().any(|total| ![ships, squares].contains(total)) =>
            {
                let (ships, squares) = (plural(ships, "ship"), plural(squares, "square"));
                Err(format!("the total is neither the fleet's {ships} nor its {squares}"))
            }
            _ => Ok(()),
        }
    }
}
