//! `battleship test`: what it takes, what it prints, and the games that must pass it.

use battleship::internal::{Random, width};

use crate::helpers::classes::Class;
use crate::helpers::student_games::*;
use crate::helpers::support::*;

const NOT_C: [&str; 5] =
    ["2.linked-list", "2.computers-list", "safety.memory", "safety.values", "safety.leaks"];

/// Tests the game in Rust, with its output passed through a shell command.
fn test_filtered(filter: &str) -> Run {
    let scratch = Scratch::new();
    let script = scratch.file("game.sh", format!("'{}' | {filter}", rust_game()));
    run_with("test --no-sandbox", &[&script], "")
}

#[test]
fn the_main_game_and_the_game_in_rust_pass() {
    for program in [PROGRAM, &rust_game()] {
        let run = run_with("test", &[program], "").exits(0);
        assert_eq!(
            (checks(&run, "ok").len(), checks(&run, "skip")),
            (ALL_CHECKS - NOT_C.len(), NOT_C.to_vec())
        );
        assert!(run.stdout.lines().all(|line| width(line) <= 80), "{}", run.stdout);
    }
}

#[test]
fn case_colour_spacing_and_prompts_do_not_matter() {
    let colour = "s/fire/\x1b[1;31m&\x1b[0m/; s/: / :\t/; s/^/What now (1): /";
    test_filtered(&format!("sed '{colour}' | tr a-z A-Z")).exits(0);
}

#[test]
fn a_failure_says_what_was_tried_and_its_command_brings_it_about() {
    let scratch = Scratch::new();
    // The game in Rust reads the file, and the filter spoils one line of its listing.
    let filter = "sed 's/^P Patrol Boat (2): H10 I9/P Boat\x1b (2): H10 I9/'";
    scratch.file("-my game.sh", format!("'{}' | {filter}", rust_game()));
    let mut test = command("test --no-sandbox --", &["-my game.sh"]);
    let run = finish(test.current_dir(scratch.path("")), b"").exits(1);
    assert_eq!(checks(&run, "FAIL"), ["4.file"]);
    let run = run.says("Tried: the name of a file").has_line("    Patrol Boat (2): H10 I9");
    assert!(!run.stdout.contains('\x1b'));
    let shown = in_bash(printed_command(&run), &scratch).has_line("P Boat\x1b (2): H10 I9");
    assert!(!shown.stdout.contains("You fire"));
}

#[test]
fn endless_output_is_cut_short_and_no_output_can_forge_a_verdict() {
    let scratch = Scratch::new();
    let forger = scratch.file("game.sh", "yes 'ok   2.linked-list'");
    let run = run_with("test --no-sandbox", &[&forger], "").exits(1).says("limit of 8 MiB");
    assert_eq!(checks(&run, "ok"), [""; 0]);
}

#[test]
fn a_game_with_characters_lost_or_changed_always_gets_every_verdict() {
    let mut random = Random::new(1);
    for _ in 0..6 {
        let from = random.pick(&["1", "0", "A", "J", "(", ")", ":", "T", "in"]).unwrap();
        let to = random.pick(&["", "-", "é", "99999999999999999999", "0", "):"]).unwrap();
        let run = test_filtered(&format!("sed 's/{from}/{to}/g'")).exits(1);
        let verdicts = ["ok", "FAIL", "skip"].map(|word| checks(&run, word).len());
        assert_eq!(verdicts.iter().sum::<usize>(), ALL_CHECKS, "{from} {to}\n{}", run.stderr);
    }
}

#[test]
fn work_that_cannot_be_run_says_why_and_is_left_as_it_was() {
    run("test nowhere.c", "").exits(1).warns("nowhere.c: cannot be read");
    let scratch = Scratch::new();
    scratch.file("old.sh", "touch made");
    let broken = scratch.file("new.rs", "fn main() { let ships: u8 = \"five\"; }");
    run_with("test", &[&scratch.path("")], "").exits(1).warns("new.rs, old.sh").warns("--run");
    run_with("test --run old.sh", &[&scratch.path("")], "").exits(1).says("It printed nothing.");
    run_with("test", &[&broken], "").exits(1).warns("mismatched types");
    assert_eq!(scratch.names(), ["new.rs", "old.sh"]);
}

#[test]
fn with_no_sandbox_to_be_had_it_says_so_in_one_line_and_goes_on() {
    let class = Class::new(&[]);
    let mut test = command("test", &[&rust_game()]);
    let run =
        finish(test.env("PATH", class.path_with("sh chmod env find touch mkdir cp")), b"").exits(0);
    assert_eq!(run.stderr, "No sandbox can start here, so the program runs unconfined.\n");
}

#[test]
#[ignore = "needs bubblewrap, cc, java, make and python3"]
fn other_languages_and_a_project_with_a_makefile_pass_in_the_sandbox() {
    for game in ["tests/mocks/game.py", "tests/mocks/Game.java"] {
        let run = run_with("test", &[game], "").exits(0);
        assert_eq!((checks(&run, "skip"), &*run.stderr), (NOT_C.to_vec(), ""));
    }
    let project = Scratch::new();
    project.file("game.c", whole_game());
    project.file("Makefile", "game: game.o\n\tgcc -o $@ $^\ngame.o: game.c\n\tgcc -O2 -c $<\n");
    run_with("test", &[&project.path("")], "").exits(0).says("38 ok");
}

#[test]
#[ignore = "needs java and python3"]
fn an_exception_is_shown_and_a_scanner_for_each_question_is_named() {
    let python = edited(&read("tests/mocks/game.py"), &[("plan.pop()", "plan.pop(50)")]);
    let run = test_source("game.py", &python).exits(1).says("IndexError");
    assert_eq!(checks(&run, "FAIL"), ["safety.crashes"]);
    let java = [("return IN.nextLine()", "return new Scanner(System.in).nextLine()")];
    let java = edited(&read("tests/mocks/Game.java"), &java)
        .replace("NoSuchElementException end", "OutOfMemoryError end");
    test_source("Game.java", &java).exits(1).says("one Scanner");
}

#[test]
#[ignore = "needs rand 0.10, fetched as docs/grading.md says"]
fn the_game_in_rust_builds_in_a_student_s_own_project() {
    let class = Class::new(&[]);
    class
        .shell("cargo new --quiet --vcs none mine && cd mine && cargo add --offline rand")
        .exits(0);
    class.0.file("mine/src/main.rs", read("docs/examples/whole_game.rs"));
    class.shell("battleship test mine --build-time 600").exits(0).says("33 ok");
}
