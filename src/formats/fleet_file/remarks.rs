//! Lines that are not ships: titles, and statements such as a count, which must be true.

use super::field::{is_in, plain_number};
use super::line::Line;
use crate::game::{MAX_SHIPS, MAX_SIZE, Rules};
use crate::support::{plural, whole_number};

const SHIPS: &str = "ships boats vessels count number num";
const GRID: &str = "board grid size rows columns cols width height dimension dimensions";
const TOTAL: &str = "total totals sum";
const TITLE: &str = "fleet fleets player players team game level round turns shots seed week lab \
    assignment homework hw project exercise part version sheet table page scenario mission \
    setup layout config configuration settings positions placements list file data";
/// What a student writes at the top of their work, before a colon.
const BYLINE: &str = "name names full student author by id date course class section title email";
/// These words may stand in a label, but make none by themselves, because they may also be names.
const GLUE: &str = "ship my our your the of no a is are x by n max squares cells computer enemy";

/// The words of a text, in lower case: `shipCount=5` has `ship`, `count` and `5`.
pub fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in text.chars() {
        let begins_word = |last: char| {
            (c.is_uppercase() && last.is_lowercase()) || c.is_numeric() != last.is_numeric()
        };
        if spaced.ends_with(begins_word) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// True for a word such as `ships`, `total`, `board` or `player`.
fn is_label_word(word: &str) -> bool {
    [SHIPS, GRID, TOTAL, TITLE].iter().any(|list| is_in(list, word))
}

/// True for `Number of ships: 5` or `Player 1`, but not for `Ship 1` or `Fleet Tender`.
pub fn is_label(text: &str) -> bool {
    let words = words_of(text);
    let adds_nothing = |word: &String| is_in(GLUE, word) || whole_number(word).is_some();
    words.iter().any(|word| is_label_word(word))
        && words.iter().all(|word| is_label_word(word) || adds_nothing(word))
}

/// What a line such as `Ships: 5`, `10x10` or `Total 17` says about the fleet.
#[derive(PartialEq)]
pub enum Statement {
    Ships(usize),
    /// The numbers given for its width and height.
    Grid(Vec<usize>),
    /// Each is the number of the ships, or of their squares.
    Total(Vec<usize>),
}

impl Statement {
    /// `None` if the line is no statement.
    pub fn parse(line: &Line) -> Option<Statement> {
        if line.has_some_quotes() {
            return None;
        }
        let words = line.words.iter().filter(|word| !word.text.is_empty());
        let plain: Vec<String> = words.map(|word| plain_number(&word.text)).collect();
        let text = plain.join(" ");
        let words = words_of(&text);
        let numbers: Vec<usize> = words.iter().filter_map(|word| whole_number(word)).collect();
        let has = |list| words.iter().any(|word| is_in(list, word));
        let is_bare = |c: char| c.is_ascii_digit() || " xX×*".contains(c);
        match numbers[..] {
            [count @ 0..=MAX_SHIPS] if text == words[0] => Some(Statement::Ships(count)),
            [2..=MAX_SIZE, 2..=MAX_SIZE]
                if text.chars().all(is_bare) && text.starts_with(char::is_numeric) =>
            {
                let is_a_grid = numbers[0] == numbers[1] || text.contains(['x', 'X', '×', '*']);
                if is_a_grid { Some(Statement::Grid(numbers)) } else { None }
            }
            _ if !is_label(&text) || has("player team game level round week lab part") => None,
            [_] | [_, _] if has(TOTAL) => Some(Statement::Total(numbers)),
            [count] if has(SHIPS) && !has(GRID) => Some(Statement::Ships(count)),
            [count] if has("fleet") && has("size") => Some(Statement::Ships(count)),
            [_] | [_, _] if has(GRID) && !has("ship ships") => Some(Statement::Grid(numbers)),
            _ => None,
        }
    }

    pub fn check_grid(&self, rules: Rules) -> Result<(), String> {
        let Statement::Grid(sides) = self else { return Ok(()) };
        let (width, height) = (sides[0], sides[sides.len() - 1]);
        let grid = format!("the file is for a grid of {width}x{height}");
        match Rules::new(width, false) {
            _ if width != height => Err(format!("{grid}, but grids are square")),
            _ if width == rules.size() => Ok(()),
            Ok(_) => Err(format!("{grid}: use --size {width}")),
            Err(error) => Err(format!("{grid}, but {error}")),
        }
    }

    pub fn check_fleet(&self, sizes: &[usize]) -> Result<(), String> {
        let ships = sizes.len();
        let squares = sizes.iter().sum();
        match *self {
            Statement::Ships(stated) if stated != ships => {
                Err(format!("it says {}, and the file has {ships}", plural(stated, "ship")))
            }
            Statement::Total(ref totals)
                if totals.iter().any(|total| ![ships, squares].contains(total)) =>
            {
                let (ships, squares) = (plural(ships, "ship"), plural(squares, "square"));
                Err(format!("the total is neither the fleet's {ships} nor its {squares}"))
            }
            _ => Ok(()),
        }
    }
}

/// True for a line such as `Player 1` or `Ann's fleet`.
pub fn is_title(line: &Line) -> bool {
    let ends_in_label = words_of(&line.text).last().is_some_and(|word| is_label_word(word));
    let is_phrase = !line.has_digits() && line.separator().is_none();
    line.words.iter().all(|word| !word.is_quoted)
        && line.separator().is_none_or(|separator| separator == ':')
        && (is_label(&line.text) || (is_phrase && ends_in_label))
}

/// True for a line such as `Name: Jane Doe` or `Student ID: 12345`.
pub fn begins_like_a_byline(line: &Line) -> bool {
    let label = words_of(line.text.split_once(':').map_or("", |(label, _)| label));
    !label.is_empty() && label.iter().all(|word| is_in(BYLINE, word))
}
