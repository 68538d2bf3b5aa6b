//! `docs/tutorial.md`: its steps lead from the starter to the whole game, and do what they promise.

use std::collections::BTreeSet;

use crate::helpers::student_games::*;
use crate::helpers::support::*;

#[test]
fn the_steps_end_at_the_whole_game() {
    let code = |source: &str| source[source.find("#include").unwrap()..].to_string();
    assert_eq!(code(&stages()[6].0), code(&whole_game()));
}

#[test]
#[ignore = "needs cc"]
fn each_step_compiles_without_warnings_and_passes_exactly_the_checks_that_it_promises() {
    let stages = stages();
    let mut promised = BTreeSet::new();
    for (number, (source, step)) in stages.iter().enumerate() {
        let options =
            ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc", "-"];
        finish(piped("cc").args(options), source.as_bytes()).exits(0);
        let promise = step.split("**Now `ok`:**").nth(1).unwrap().split("\n\n").next().unwrap();
        promised.extend(promise.split('`').skip(1).step_by(2));
        let run = test_source("game.c", source).exits(if number == 6 { 0 } else { 1 });
        assert_eq!(BTreeSet::from_iter(checks(&run, "ok")), promised, "step {number}");
        // The fifth step ends with a stand-in for the sixth, which has therefore been begun.
        let next = if number < 5 { "It is right so far. Next is step" } else { "in step" };
        let next = format!("{next} {} of the tutorial", number + 1);
        assert!(number == 6 || flat(&run.stdout).contains(&next), "{}", run.stdout);
    }
}

#[test]
#[ignore = "needs cc"]
fn each_usual_mistake_gets_the_words_that_the_page_quotes() {
    for (source, step) in &stages()[1..] {
        let side = |sign: char| -> String {
            let lines = blocks(step, "diff")[0].lines().filter(|it| it.starts_with([' ', sign]));
            lines.map(|line| format!("{}\n", &line[1..])).collect()
        };
        let mut run = test_source("game.c", &edited(source, &[(&side('-'), &side('+'))]));
        for line in blocks(step, "console")[0].lines().filter(|&line| line != "...") {
            run = run.has_line(line);
        }
    }
}

#[test]
#[ignore = "needs cc"]
fn each_step_s_debug_command_prints_the_lines_that_the_page_shows_in_that_order() {
    in_two_threads(&stages()[1..], |(source, step)| {
        let (command, lines) = blocks(step, "shell-session")[0].split_once('\n').unwrap();
        let folder = Scratch::new();
        folder.file("game.c", source);
        let shown = in_bash(command.strip_prefix("$ ").unwrap(), &folder).stdout;
        let mut rest = &shown[..];
        for line in lines.lines() {
            rest = rest.split_once(line).unwrap_or_else(|| panic!("no {line} in {shown}")).1;
        }
    });
}
