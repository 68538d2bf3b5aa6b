//! Seeded games as the releases played them. Graders compare these lines, so the files in
//! `tests/released/` are never edited: if a test here fails, the program is wrong.
//!
//! The admiral alone may get stronger. A change to its play replaces the files whose names begin
//! with `admiral`, and no others.

use crate::helpers::support::*;

/// The lines that `docs/playing.md` calls fixed, and the fleets.
fn is_fixed(line: &str) -> bool {
    let parts = [" fire at ", " fires at ", " win in ", " wins in ", " is out.", " wins."];
    let starts = ["Hint: ", "Seed: ", "Game unfinished.", "Score: ", "Match: ", "Draw between "];
    let has_size = (1..=7).any(|size| line.contains(&format!(" ({size}): ")));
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

fn auto_then_shots() -> String {
    format!("auto\n{}", shots_and_hints(1))
}

#[test]
fn the_main_game_at_each_level() {
    for level in ["easy", "casual", "medium", "expert"] {
        let options = format!("--ships data/fleet.txt --seed 11 --level {level}");
        assert_game(&format!("main-{level}.txt"), &options, &shots_and_hints(1));
    }
}

#[test]
fn a_resigned_game() {
    let options = "--ships data/fleet.txt --seed 31 --level casual";
    assert_game("resigned.txt", options, &answers("A1|A2|B5|resign"));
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

#[test]
fn house_rules_at_each_level() {
    let rules = [
        ("again", "--again --ships data/fleet.txt", shots_and_hints(1)),
        ("salvo", "--preset salvo", "auto\nhint\n".repeat(30)),
        ("no-touch", "--no-touch --diagonals --preset classic", auto_then_shots()),
        ("sea-battle", "--preset sea-battle", auto_then_shots()),
    ];
    for (name, rules, input) in rules {
        for level in ["easy", "medium", "expert"] {
            let options = format!("{rules} --seed 21 --level {level}");
            assert_game(&format!("{name}-{level}.txt"), &options, &input);
        }
    }
}

#[test]
fn matches() {
    let input = "same\nauto\n".repeat(70); // `same` is refused everywhere but in set-up.
    assert_game("match-main.txt", "--preset classic --match 3 --seed 22 --level medium", &input);
    let programs = "duel --match 3 --seed 23 --player medium --player Ann=expert --again";
    assert_game("match-duel.txt", programs, "");
}

#[test]
fn melees() {
    assert_game("melee-person.txt", "melee --seed 24", &auto_then_shots());
    let programs = "melee --seed 25 --player easy --player medium --player Cy=expert --diagonals";
    assert_game("melee-programs.txt", programs, "");
}

#[test]
fn arena_runs_with_matches_house_rules_and_melee() {
    let runs = [
        ("arena-match.csv", "--mode duel --match 4 --preset sea-battle"),
        ("arena-salvo.csv", "--salvo --layout people"),
        ("arena-melee.csv", "--mode melee"),
    ];
    for (name, options) in runs {
        let players = "--player easy --player medium --player expert";
        let options = format!("arena --seed 26 --games 8 --format csv {players} {options}");
        assert_released(name, &run(&options, "").exits(0).stdout);
    }
}

#[test]
fn the_admiral() {
    let options = "--ships data/fleet.txt --seed 27 --level admiral";
    assert_game("admiral-main.txt", options, &shots_and_hints(1));
    let options = "duel --match 4 --seed 28 --player admiral --player expert";
    assert_game("admiral-match.txt", options, "");
}

/// `assist` gives the admiral's advice.
#[test]
fn games_on_paper() {
    let input = answers("m|m|h|m|A1 miss|undo|h|m|J10 hit|J9 sank destroyer|h|undo 3|m");
    assert_game("admiral-assist.txt", "assist --seed 29", &input);
    let input = answers("m|h|m|m|m|lost|m|m|h|m|m");
    assert_game("admiral-assist-salvo.txt", "assist --seed 29 --salvo", &input);
}
