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
