//! What fits on an 80x24 screen.

use battleship::support::{shorten, width, wrap};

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
