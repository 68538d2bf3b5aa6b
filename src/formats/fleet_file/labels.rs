//! The words that people use about a fleet, as opposed to the names of its ships.

use crate::support::whole_number;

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
