//! The rules of one game in a few lines.

use crate::game::{Coord, Rules};

pub fn rules_lines(rules: Rules) -> Vec<String> {
    let (size, last) = (rules.size(), Coord::new(rules.size() - 1, rules.size() - 1));
    let lines =
        if rules.diagonals() { "a row, a column or a diagonal" } else { "a row or a column" };
    let mut text = vec![
        format!("Everyone hides the same ships on a {size}x{size} grid, from A1 to {last}."),
        format!("A ship lies along {lines}. Ships may touch, but not overlap."),
        "In turn, each player fires at one square. No square is fired at twice.".to_string(),
        "The answer is MISS, HIT, or SANK with the ship's name but not its squares.".to_string(),
    ];
    text.extend(match rules.vital_size() {
        Some(vital) => vec![
            "Every shot lands on every grid, yours too, and everyone hears every answer.".into(),
            format!("You are out when your {vital}-ship sinks. The last player left wins."),
        ],
        None => vec!["The first to sink the whole enemy fleet wins.".to_string()],
    });
    text
}
