//! The other words that people type at a prompt.

use crate::helpers::support::*;

fn play(options: &str, text: &str) -> Run {
    run(&format!("--quiet --seed 1 {options}"), &answers(text)).exits(0)
}

#[test]
fn exit_and_q_quit_except_as_a_name_or_a_column() {
    for word in ["q", "Q", "exit"] {
        for so_far in ["", "1|Tug|", "1|Tug|2|", "1|Tug|2|A|", "1|Tug|2|A1|", "1|Tug|2|A1 E|"] {
            let game = play("", &format!("{so_far}{word}|J10"));
            assert!(game.stdout.ends_with(&format!(" {word}\nGame unfinished.\n")), "{game:?}");
        }
        assert!(!play("assist", &format!("{word}|miss")).stdout.contains("You fire"));
    }
    play("--size 17", "2|q|1|q|1|exit|1|A1|fleet")
        .has_line("Q q (1): Q1")
        .has_line("E exit (1): A1");
    let scratch = Scratch::new();
    scratch.file("q", "Tug, 2");
    finish(command("", &[]).current_dir(scratch.path("")), b"q\n").says("Read 1 ship");
}

#[test]
fn fire_may_stand_before_a_shot_or_a_salvo() {
    let shots =
        |options: &str, text: &str| play(options, text).lines_with("You fire at ").join("/");
    let options = "--ships data/fleet.txt";
    let plain = shots(options, "B7|C3|D4");
    assert_eq!(plain.matches("You fire").count(), 3);
    assert_eq!(shots(options, "fire B7|fire|fire at|at C4|FIRE AT c 3|Fire D4"), plain);
    assert_eq!(shots("--preset salvo", "auto|fire A1 B2 C3 D4 E5").matches("You fire").count(), 5);
}

#[test]
fn shots_lists_every_shot_and_repeats_no_fixed_line() {
    let game = play("duel --size 6", "A1 E|auto|A2 E|auto|shots|A2|A1|B2|shots");
    assert_eq!(game.lines_with(" fires at ").len(), 3);
    let listed = "1. Player 1 at A2: HIT\n2. Player 2 at A1: HIT\n3. Player 1 at B2: HIT\n";
    game.has_line("Nobody has fired yet.").says(listed);
    let people = "melee --player Ann=human --player Bob=human";
    let game = play(people, "A1 E|auto|A1 S|auto|A1|shots");
    let listed = game.lines_with("1. ")[0];
    assert!(listed.contains("Ann HIT") && listed.contains("Bob HIT"), "{listed}");
    play("assist", "A1 miss|B2 hit|shots").says("(1) B2 hit\n(2) A1 miss\n");
}

#[test]
fn row_and_column_say_what_the_grids_show() {
    let scratch = Scratch::new();
    let duel = format!("duel --size 5 --ships {}", scratch.file("fleet", "Tug, 2\nYawl, 3"));
    let game = play(&duel, "A1 E|row 1|C1 E|A2 E|C2 E|A2|A1|B2|D1|C2|A2|row 1|ROW 2|column a");
    game.has_line("Your ships, row 1: A1 to B1 Tug; C1 to E1 water.")
        .has_line("Your ships, row 1: A1 Tug hit; B1 Tug; C1 Yawl; D1 Yawl hit; E1 Yawl.")
        .has_line("Your shots, row 1: A1 to E1 no shot yet.")
        .has_line("Your shots, row 2: A2 to B2 sunk; C2 hit; D2 to E2 no shot yet.")
        .has_line("Your ships, column A: A1 Tug hit; A2 miss; A3 to A5 water.");
    let game = play("--ships data/fleet.txt", "row|row 11|row B|column K|column");
    assert_eq!(game.lines_with("Refused").len(), 5);
    assert_eq!(play("melee", "auto|row 3").lines_with(", row 3: ").len(), 4);
    play("assist", "B1 miss|col B")
        .has_line("Your shots, column B: B1 miss; B2 to B10 no shot yet.");
    play("", "1|Row 3|1|A1|fleet").has_line("R Row 3 (1): A1");
}

#[test]
fn a_character_from_another_keyboard_is_named() {
    let cyrillic = "Refused: \"В\" (U+0412) is a Cyrillic letter: change your keyboard to English.";
    let wide =
        "Refused: \"７\" (U+FF17) is a full-width character: change your keyboard to English.";
    let game = play("", "７|1|Буксир|７|2|В|В7|B|７|7|В|E|В7|B７|Ｂ７|fleet");
    let refusals = game.lines_with("Refused");
    assert_eq!(refusals[..8], [wide, wide, cyrillic, cyrillic, wide, cyrillic, cyrillic, wide]);
    game.says("\"Ｂ\" (U+FF22) is a full-width").has_line("A Буксир (2): B7 C7");
    play("--preset salvo", "auto|A1 В7 A2 A3 A4").has_line(cyrillic);
    play("assist", "В7 miss").has_line(cyrillic);
}
