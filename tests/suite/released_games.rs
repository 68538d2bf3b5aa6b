//! Seeded games as the first release played them. Graders compare these lines, so the files in
//! `tests/released/` are never edited: if a test here fails, the program is wrong.

use crate::support::*;

/// The lines that `docs/playing.md` calls fixed, and the fleets.
fn is_fixed(line: &str) -> bool {
    let parts = [" fire at ", " fires at ", " win in ", " wins in "];
    let starts = ["Hint: ", "Seed: ", "Game unfinished."];
    let has_size = (1..=5).any(|size| line.contains(&format!(" ({size}): ")));
    let is_ship = has_size && line.find(' ') == Some(1);
    is_ship
        || line.ends_with(" fleet:")
        || parts.iter().any(|part| line.contains(part))
        || starts.iter().any(|start| line.starts_with(start))
}

#[track_caller]
fn assert_game(name: &str, options: &str, input: &str) {
    let game = run(options, input).exits(0);
    let lines = game.stdout.lines().filter(|line| is_fixed(line));
    assert_released(name, &lines.map(|line| format!("{line}\n")).collect::<String>());
}

#[track_caller]
fn assert_released(name: &str, text: &str) {
    assert_eq!(text, read(&format!("tests/released/{name}")), "{name}");
}

/// Every square in a scattered order, `times` over, with a hint now and then.
fn shots_and_hints(times: usize) -> String {
    let all: Vec<_> = squares(10).collect();
    let mut input = String::new();
    for turn in 0..100 {
        input += if turn % 12 == 11 { "hint\n" } else { "" };
        input += &format!("{}\n", all[turn * 37 % 100]).repeat(times);
    }
    input
}

#[test]
fn the_main_game_at_each_level() {
    for level in ["easy", "medium", "expert"] {
        let options = format!("--ships data/fleet.txt --seed 11 --level {level}");
        assert_game(&format!("main-{level}.txt"), &options, &shots_and_hints(1));
    }
}

#[test]
fn a_typed_set_up() {
    let set_up = "5|Tug|2|A|1|SE|Yawl|3|J1|E|J1|S|undo|Dhow|4|random|Raft|1|E|5|Junk|3|auto|Punt|2";
    let input = answers(&format!("{set_up}|fleet")) + &shots_and_hints(1);
    assert_game("typed.txt", "--seed 12", &input);
}

#[test]
fn a_duel() {
    let input = answers("A1|E|J|2|down|random|auto|auto") + &shots_and_hints(2);
    assert_game("duel.txt", "duel --seed 13", &input);
}

#[test]
fn two_arena_runs() {
    let runs = [
        ("arena-solo.csv", "--player easy --player medium --player expert --layout edge"),
        ("arena-duel.csv", "--mode duel --player medium --player expert"),
    ];
    for (name, options) in runs {
        let options = format!("arena --seed 14 --games 40 --format csv {options}");
        assert_released(name, &run(&options, "").exits(0).stdout);
    }
}
