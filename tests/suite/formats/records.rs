//! `--record`, `save`, `resume` and `replay`.

use std::io::Write;
use std::time::Duration;

use battleship::internal::{Random, read_record};

use crate::helpers::support::*;

const MAIN: &str = "--ships data/fleet.txt --seed 4 --quiet";

fn twice_every_shot() -> String {
    every_shot(10).lines().map(|shot| format!("{shot}\n{shot}\n")).collect()
}

/// Plays a game whole, and again with a break after `before` answers. Both must end alike.
fn assert_resumes(options: &str, bots: &[&str], input: &str, before: usize) {
    let scratch = Scratch::new();
    let (whole, broken) = (scratch.path("whole"), scratch.path("broken"));
    let unbroken = run_with(&format!("{options} --record {whole}"), bots, input).exits(0);
    let lines: Vec<&str> = input.lines().collect();
    let first =
        run_with(&format!("{options} --record {broken}"), bots, &lines[..before].join("\n"))
            .has_line("Game unfinished.");
    assert!(read(&broken).ends_with("\nend unfinished\n"));
    let second =
        run_with(&format!("resume {broken} --quiet"), bots, &lines[before..].join("\n")).exits(0);
    assert_eq!(read(&broken), read(&whole));
    assert_eq!(
        [first.lines_with(" at "), second.lines_with(" at ")].concat(),
        unbroken.lines_with(" at ")
    );
}

#[test]
fn every_mode_resumes_as_if_unbroken() {
    for level in ["easy", "medium", "expert"] {
        assert_resumes(&format!("{MAIN} --level {level}"), &[], &every_shot(10), 17);
    }
    assert_resumes(MAIN, &[], &every_shot(10), 0);
    assert_resumes(
        "duel --seed 4 --quiet",
        &[],
        &format!("auto\nauto\n{}", twice_every_shot()),
        31,
    );
    for level in ["expert", "admiral"] {
        let options = format!("melee --seed 4 --quiet --level {level}");
        assert_resumes(&options, &[], &format!("auto\n{}", every_shot(10)), 4);
    }
}

#[cfg(unix)]
#[test]
fn an_outside_bot_must_be_named_again() {
    let bot = format!("--player=Bo=run:'{PROGRAM}' bot medium");
    let (options, input) = (
        "melee --seed 4 --quiet --player human --player easy",
        format!("auto\n{}", every_shot(10)),
    );
    assert_resumes(options, &[&bot, "--move-time=30"], &input, 5);

    let scratch = Scratch::new();
    let file = scratch.path("game");
    run_with(&format!("{options} --record {file}"), &[&bot], "auto\nA1\nA2\nA3\n");
    assert!(!read(&file).contains("bot medium"));
    run(&format!("resume {file}"), "").exits(2).warns("Bo is an outside bot");
    // A bot that would have played differently is told the game so far, and plays on.
    let other =
        run_with(&format!("resume {file}"), &[&bot.replace("medium", "expert")], &every_shot(10));
    assert_eq!(other.exits(0).says("Bo fires at").has_line("Seed: 4").stderr, "");
}

#[test]
fn save_starts_a_record_that_follows_the_game() {
    let scratch = Scratch::new();
    let file = scratch.path("my game.txt");
    run(MAIN, &format!("A1\nsave {file}\nA2\nsave {file}\nA3\n")).says("Saved in");
    assert_eq!(read(&file).matches("\nshot ").count(), 6);
    assert_eq!(scratch.names().len(), 1);
}

#[test]
fn a_record_that_can_no_longer_be_written_does_not_stop_the_game() {
    let scratch = Scratch::new();
    let mut child =
        command(&format!("{MAIN} --record {}", scratch.path("game")), &[]).spawn().unwrap();
    let mut screen = Output::of(child.stdout.take().unwrap());
    screen.until(":");
    drop(scratch);
    child.stdin.take().unwrap().write_all(b"A1\n").unwrap();
    screen.until("Computer fires at");
    wait_for_the_end(child).exits(0).warns("was not saved");
}

#[test]
fn replay_shows_the_same_moves_and_keeps_an_unfinished_game_secret() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    let game = run(&format!("{MAIN} --record {file}"), &every_shot(10));
    let replayed = run(&format!("replay {file}"), "").exits(0).has_line("Seed: 4");
    assert_eq!(replayed.lines_with(" fire"), game.lines_with(" fire"));
    run(&format!("{MAIN} --record {file}"), "A1\n");
    let replayed = run(&format!("replay {file}"), "").exits(0).has_line("Game unfinished.");
    assert!(
        replayed
            .stdout
            .lines()
            .filter(|line| line.contains(" . "))
            .all(|row| !row.contains(char::is_alphabetic))
    );
}

#[test]
fn replay_names_the_line_of_a_damaged_record() {
    let good = read("tests/records/v1-main.txt");
    let line_of = |text: &str| 1 + good[..good.find(text).unwrap()].lines().count();
    let scratch = Scratch::new();
    let cases = [
        ("battleship record 1", "battleship record 3", "version \"3\""),
        ("fleet 1 A1 SE", "fleet 1 A1 NW", "leaves the grid"),
        ("shot 1 A1 2 miss", "shot 1 A1 2 hit", "the rules give \"shot 1 A1 2 miss\""),
        ("shot 1 B1 2", "shot 1 A1 2", "already fired at"),
        ("shot 1 B1 2", "shot 2 B1 1", "another player's turn"),
        ("player expert", "player run:date", "not human, bot or a level"),
        ("end unfinished", "end 1", "the rules give"),
    ];
    for (old, new, cause) in cases {
        let file = scratch.file("game", good.replacen(old, new, 1));
        for command in ["replay", "resume"] {
            run(&format!("{command} {file}"), "")
                .exits(1)
                .warns(&format!("game:{}: ", line_of(old)))
                .warns(cause);
        }
    }
    run(&format!("replay {}", scratch.file("game", good.replace("end unfinished\n", ""))), "")
        .exits(1)
        .warns("cut short");
}

#[test]
fn a_record_cut_anywhere_is_refused() {
    let good = read("tests/records/v1-melee.txt");
    assert!(
        (0..good.trim_end().len()).all(|length| read_record(&good.as_bytes()[..length]).is_err())
    );
}

/// Users have files like these. Never edit them: add a new version beside them.
#[test]
fn version_1_records_open_whole() {
    for (mode, ending) in [
        ("main", "Game unfinished."),
        ("duel", "Player 1 wins in 17 shots."),
        ("melee", "Bo forfeits."),
    ] {
        let path = format!("tests/records/v1-{mode}.txt");
        let in_version_2 = read(&path).replacen("record 1", "record 2", 1);
        assert_eq!(read_record(read(&path).as_bytes()).unwrap().text(), in_version_2);
        run(&format!("replay {path}"), "").exits(0).has_line(ending);
        let scratch = Scratch::new();
        run(&format!("resume {}", scratch.file("game", read(&path))), &every_shot(10))
            .exits(0)
            .says("Seed: ");
    }
}

#[test]
fn a_game_killed_at_200_random_moments_always_resumes() {
    let mut random = Random::new(1);
    let mut in_play = 0;
    for _ in 0..200 {
        let scratch = Scratch::new();
        let file = scratch.path("game");
        let mut child =
            command(&format!("{MAIN} --level easy --record {file}"), &[]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(every_shot(6).as_bytes()).unwrap();
        // Wait for a random prompt, and then for a random part of a move.
        let mut screen = Output::of(child.stdout.take().unwrap());
        for _ in 0..1 + random.below(18) {
            screen.until("Your shot:");
        }
        std::thread::sleep(Duration::from_micros(random.below(1000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let shown = screen.until_closed();

        let saved = read(&file).matches("\nshot ").count();
        let moves_shown = shown.lines().filter(|line| line.contains(" fire")).count();
        assert!(saved >= moves_shown, "a move was shown but not saved");
        in_play += usize::from(saved > 0);
        run(&format!("resume {file} --quiet"), "").exits(0).has_line("Game unfinished.");
    }
    assert!(in_play > 100);
}

#[test]
fn a_version_2_record_with_house_rules_opens_whole() {
    let path = "tests/records/v2-house.txt";
    assert_eq!(read_record(read(path).as_bytes()).unwrap().text(), read(path));
    let scratch = Scratch::new();
    run(&format!("resume {}", scratch.file("game", read(path))), &"auto\n".repeat(20))
        .says("Seed: 1");
}
