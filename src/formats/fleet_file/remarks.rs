//! Lines that say something about the fleet, such as a count, and the words that they use.

use super::fields::plain_number;
use super::split::Line;
use crate::game::{Error, MAX_SHIPS, MAX_SIZE};
use crate::support::{plural, whole_number};

pub const SHIPS: &str = "ships boats vessels count number num";
pub const GRID: &str = "board grid size rows columns cols width height dimension dimensions";
pub const TOTAL: &str = "total totals sum";
const TITLE: &str = "fleet fleets player players team game level round turns shots seed week lab \
    assignment homework hw project exercise part version sheet table page scenario mission \
    setup layout config configuration settings positions placements list file data";
/// These mean nothing alone, and so may also be names.
const GLUE: &str = "ship my our your the of no a is are x by n max squares cells computer enemy";

/// The words of a text, in lower case: `shipCount=5` has `ship`, `count` and `5`.
pub fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in text.chars() {
        let begins_word = |last: char| {
            (c.is_uppercase() && last.is_lowercase()) || c.is_numeric() != last.is_numeric()
        };
        spaced.extend(spaced.ends_with(begins_word).then_some(' '));
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// True for a word such as `ships`, `total`, `board` or `player`.
pub fn is_label_word(word: &str) -> bool {
    [SHIPS, GRID, TOTAL, TITLE].iter().any(|list| is_in(list, word))
}

/// True for `Number of ships: 5` or `Player 1`, but not for `Ship 1` or `Fleet Tender`.
pub fn is_label(text: &str) -> bool {
    let words = words_of(text);
    let adds_nothing = |word: &String| is_in(GLUE, word) || whole_number(word).is_some();
    words.iter().any(|word| is_label_word(word))
        && words.iter().all(|word| is_label_word(word) || adds_nothing(word))
}

pub enum Statement {
    Ships(usize),
    /// The numbers given for its width and height.
    Grid(Vec<usize>),
    /// Each is the number of the ships, or of their squares.
    Total(Vec<usize>),
}

impl Statement {
    /// Numbers with no words around them count only if `at_the_top`.
    pub fn parse(line: &Line, at_the_top: bool) -> Option<Statement> {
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
            [count @ 0..=MAX_SHIPS] if at_the_top && text == words[0] => {
                Some(Statement::Ships(count))
            }
            [2..=MAX_SIZE, 2..=MAX_SIZE]
                if at_the_top
                    && text.chars().all(is_bare)
                    && text.starts_with(char::is_numeric) =>
            {
                let is_a_grid = numbers[0] == numbers[1] || text.contains(['x', 'X', '×', '*']);
                is_a_grid.then_some(Statement::Grid(numbers))
            }
            _ if !is_label(&text) || has("player team game level round week lab part") => None,
            [_] | [_, _] if has(TOTAL) => Some(Statement::Total(numbers)),
            [count] if has(SHIPS) && !has(GRID) => Some(Statement::Ships(count)),
            [count] if has("fleet") && has("size") => Some(Statement::Ships(count)),
            [_] | [_, _]
                if has(GRID) && !has("ship ships") && (at_the_top || has("board grid")) =>
            {
                Some(Statement::Grid(numbers))
            }
            _ => None,
        }
    }

    pub fn check_grid(&self, size: usize) -> Result<(), String> {
        let Statement::Grid(sides) = self else { return Ok(()) };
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
            Statement::Ships(count) if *count != ships => {
                Err(format!("it says {}, and {there_are}", plural(*count, "ship")))
            }
            Statement::Total(totals)
                if totals.iter().any(|total| ![ships, squares].contains(total)) =>
            {
                let (ships, squares) = (plural(ships, "ship"), plural(squares, "square"));
                Err(format!("the total is neither the fleet's {ships} nor its {squares}"))
            }
            _ => Ok(()),
        }
    }
}
