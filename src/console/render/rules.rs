//! The rules of one game in a few lines.

use crate::game::{Coord, Rules};

pub fn rules_lines(rules: Rules) -> Vec<String> {
    let (size, last) = (rules.size(), Coord::new(rules.size() - 1, rules.size() - 1));
    let lines =
        if rules.diagonals() { "a row, a column or a diagonal" } else { "a row or a column" };
    let touching = match rules.touching() {
        true => "Ships may touch, but not overlap.",
        false => "No two ships touch, even at a corner.",
    };
    let turn = match rules.salvo() {
        true => "A turn is a salvo: one square for each of your ships afloat, all on one line.",
        false => "In turn, each player fires at one square. No square is fired at twice.",
    };
    let mut text = vec![
        format!("Everyone hides the same ships on a {size}x{size} grid, from A1 to {last}."),
        format!("A ship lies along {lines}. {touching}"),
        turn.to_string(),
        "The answer is MISS, HIT, or SANK with the ship's name but not its squares.".to_string(),
    ];
    text.extend(rules.again().then(|| "A hit earns another shot.".to_string()));
    text.extend(match rules.is_melee() {
        true => vec![
            "Every shot lands on every grid, yours too, and everyone hears every answer.".into(),
            "You are out when your 7-ship sinks. The last player left wins.".into(),
        ],
        false => vec!["The first to sink the whole enemy fleet wins.".to_string()],
    });
    text
}

/// `House rules: a hit earns another shot; ships may not touch.`, if there are any.
pub fn house_line(rules: Rules) -> Option<String> {
    let all = [
        (rules.again(), "a hit earns another shot"),
        (rules.salvo(), "one shot a turn for each ship afloat"),
        (!rules.touching(), "ships may not touch"),
    ];
    let in_force: Vec<&str> = all.into_iter().filter(|(on, _)| *on).map(|(_, rule)| rule).collect();
    rules.has_house_rules().then(|| format!("House rules: {}.", in_force.join("; ")))
}
