//! What fits on an 80x24 screen.

use battleship::internal::{shorten, width, wrap};

use crate::support::*;

#[test]
fn emoji_take_two_columns_however_they_are_built() {
    for emoji in [
        "🚢",
        "⚓",
        "⛵",
        "⛴\u{fe0f}",
        "👍🏽",
        "🏴\u{200d}☠\u{fe0f}",
        "👩\u{200d}✈\u{fe0f}",
        "🇳🇴",
        "船",
    ] {
        assert_eq!(width(emoji), 2, "{emoji}");
        assert_eq!(shorten(&emoji.repeat(9), 9), emoji.repeat(3) + "...");
    }
    assert_eq!(width("Zoe\u{308} \x1b[1;31m*\x1b[0m"), 5);
}

#[test]
fn wrapping_breaks_between_words_and_keeps_commands_whole() {
    let sentence = "a ship of the line".repeat(20);
    let wrapped = wrap(&sentence);
    assert!(wrapped.lines().all(|line| line.len() <= 80));
    assert_eq!(wrapped.replace('\n', " "), sentence);
    assert_eq!(wrap(&format!("  {sentence}")), format!("  {sentence}"));
    assert_eq!(wrap("a   b \n\nc"), "a   b \n\nc");
}

/// What a terminal of 24 rows would show at each shot prompt.
fn views_at_prompts(game: &Run) -> Vec<Vec<&str>> {
    let lines: Vec<&str> = game.stdout.lines().collect();
    assert!(lines.iter().all(|line| width(line) <= 80), "{}", game.stdout);
    let prompts = (0..lines.len()).filter(|&row| lines[row].starts_with("Your shot:"));
    prompts.map(|row| lines[row.saturating_sub(23)..=row].to_vec()).collect()
}

#[test]
fn the_grid_to_fire_at_is_in_view_with_its_letters_at_every_size() {
    for size in 10..=26 {
        let options = format!("--ships data/fleet.txt --level medium --seed 1 --size {size}");
        for view in views_at_prompts(&run(&options, &every_shot(6))) {
            let has_row = |start: &str| view.iter().any(|row| row.trim_start().starts_with(start));
            assert!(has_row("A B C") && has_row(&size.to_string()), "{}", view.join("\n"));
            assert!(size > 20 || (has_row("1 ") || has_row("1[")), "{}", view.join("\n"));
            assert!(size > 20 || view.iter().any(|row| row.contains("Enemy afloat:")), "{size}");
        }
    }
}

#[test]
fn the_end_screen_keeps_its_grids_in_view_however_many_ships_there_are() {
    let set_up = format!("20\nRaft\n1\nauto\n{}", "Raft\n1\n".repeat(19));
    let game = run("--level easy --seed 1", &(set_up + &every_shot(10))).says(" shots.");
    let last_rows: Vec<&str> = game.stdout.lines().rev().take(23).collect();
    assert!(last_rows.iter().any(|row| row.starts_with("Major grid")));
    assert!(last_rows.iter().any(|row| row.starts_with("Victory!") || row.starts_with("Defeat.")));
}

#[test]
fn every_help_page_fits_the_width() {
    for command in [
        "", "duel", "host", "join", "melee", "assist", "check", "bot", "arena", "grade", "resume",
        "replay",
    ] {
        let help = run(&format!("{command} --help"), "").exits(0).stdout;
        assert!(help.lines().all(|line| width(line) <= 80), "{help}");
    }
}
