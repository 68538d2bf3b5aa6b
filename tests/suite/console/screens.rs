//! What fits on an 80x24 screen.

use battleship::internal::{shorten, width, wrap};

use crate::helpers::support::*;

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
            assert!(size > 20 || view.iter().any(|row| row.contains("K Kayak 1")), "{size}");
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
fn every_help_page_fits_the_width_and_the_short_ones_the_screen() {
    for command in [
        "", "duel", "host", "join", "melee", "assist", "check", "bot", "arena", "grade", "resume",
        "rematch", "replay", "test",
    ] {
        let help = run(&format!("{command} --help"), "").exits(0).stdout;
        assert!(help.lines().all(|line| width(line) <= 80), "{help}");
        let short = run(&format!("{command} -h"), "").exits(0).stdout;
        assert!(
            short.lines().count() < 24 && short.lines().all(|line| width(line) <= 80),
            "{short}"
        );
        assert!(help.contains("--quiet") && short.contains("--help has"), "{short}");
    }
}

#[test]
fn the_last_line_of_the_help_starts_a_game_in_any_folder() {
    for help in ["-h", "--help"].map(|option| run(option, "").stdout) {
        let (options, elsewhere) = (help.rsplit_once(": battleship ").unwrap().1, Scratch::new());
        finish(command(options, &[]).current_dir(elsewhere.path("")), b"auto\n")
            .exits(0)
            .says("Your shot:");
    }
}

#[test]
fn twins_share_a_row_that_explains_their_symbols_and_counts_them() {
    let game = run("--preset sea-battle --seed 1", &"auto\n".repeat(5));
    let last = |name| game.lines_with(name).pop().unwrap().split_at(52).1.to_string();
    assert_eq!(last("Boat 1 x4"), "OATF Boat 1 x4        4   3");
    assert_eq!(game.lines_with("SANK Boat"), ["You fire at H1: SANK Boat"]);
    let lost = run("--ships data/fleet.txt --seed 1", &every_shot(10));
    assert!(lost.lines_with("A Aircraft Carrier 5   #   1").len() > 1);
}

#[test]
fn no_fleet_or_grid_makes_a_screen_too_wide() {
    let (scratch, mut random) = (Scratch::new(), battleship::internal::Random::new(1));
    for size in 7..=26 {
        let names = ["Tug", "船船船船船船船船船船船船", "The long and famous ship of the line"];
        let mut ship = || format!("{}, {}\n", random.pick(&names).unwrap(), 1 + random.below(4));
        let fleet =
            scratch.file("fleet", (0..size * size / 12).map(|_| ship()).collect::<String>());
        let games = [
            format!("--level easy --ships {fleet}"),
            format!("assist --ships {fleet}"),
            format!("melee --level easy --players {}", size / 2 + 3),
        ];
        for options in games {
            let typed = if options.starts_with("assist") { "" } else { "auto\nA1\nB2\nC3\n" };
            let game = run(&format!("{options} --size {size} --seed 1"), typed).exits(0);
            let is_drawn = |line: &&str| !line.contains(" fires at ");
            assert!(
                game.stdout.lines().filter(is_drawn).all(|line| width(line) <= 80),
                "{}",
                game.stdout
            );
        }
    }
}
