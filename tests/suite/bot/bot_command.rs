//! `battleship bot`.

use battleship::internal::parse_message;

use crate::helpers::support::*;

const OPENING: &str =
    "game duel|size 4|diagonals no|players 2|you 1|seed 7|ship 3 Big Ketch|ship 2 Tug";

#[test]
fn it_answers_only_place_and_fire() {
    let game = answers(&format!(
        "{OPENING}|weather fine||place|fire|shot 1 A1 2 hit|shot 2 A1 1 miss|fire|end 2"
    ));
    let bot = run("bot expert", &game.repeat(2)).exits(0);
    let lines: Vec<&str> = bot.stdout.lines().collect();
    assert_eq!((lines.len(), lines[0].split(' ').count()), (6, 4));
    assert!(["A2", "B1"].contains(&lines[2]));
    assert_eq!(lines[..3], lines[3..]);
}

#[test]
fn impossible_answers_get_a_clear_error() {
    let stories = [
        "shot 1 A1 2 hit|shot 1 A2 2 miss|shot 1 B1 2 miss",
        "shot 1 A1 2 sank 2 Tug",
        "shot 1 A1 2 hit|shot 1 A2 2 sank 2 Yawl",
        "shot 1 A1 2 hit|shot 1 D4 2 hit|shot 1 A4 2 hit",
    ];
    for (story, level) in
        stories.iter().flat_map(|story| ["easy", "medium", "expert"].map(|level| (story, level)))
    {
        run(&format!("bot {level}"), &answers(&format!("{OPENING}|{story}|fire")))
            .exits(1)
            .warns("no layout could produce");
    }
}

#[test]
fn a_malformed_line_is_named() {
    let cases = [
        ("shot 1 E5 2 miss", "off the grid"),
        ("shot 1 A1 3 miss", "no player 3"),
        ("size 99", "2 to 26"),
        ("shot 1 A1 2 wet", "\"wet\""),
    ];
    for (line, cause) in cases {
        run("bot easy", &answers(&format!("{OPENING}|{line}")))
            .exits(1)
            .warns("line 9: ")
            .warns(cause);
    }
    run("bot easy", "fire\n").exits(1).warns("no ships");
}

#[test]
fn every_message_survives_parsing_and_printing() {
    let rest = "game melee|place|fire|shot 1 C3 2 miss|shot 16 Z26 1 sank 2 Patrol Boat|out 3|fleet 2 A1 E B2 SW|end 1|end draw";
    for line in OPENING.split('|').chain(rest.split('|')) {
        assert_eq!(parse_message(line).unwrap().unwrap().to_string(), line);
    }
}
