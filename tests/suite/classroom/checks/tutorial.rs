//! `docs/tutorial.md`: its steps lead from the starter to the whole game, and do what they promise.

use std::collections::BTreeSet;

use crate::helpers::student_games::*;
use crate::helpers::support::*;

/// The text of each code block of one kind.
fn blocks<'a>(step: &'a str, kind: &str) -> Vec<&'a str> {
    let fence = format!("```{kind}\n");
    let starts: Vec<&str> = step.split(&fence).skip(1).collect();
    starts.iter().map(|rest| rest.split("```").next().unwrap()).collect()
}

/// Puts each definition of a step in the place of the one that has the same first line.
fn after_step(source: &str, step: &str) -> String {
    let mut source = source.to_string();
    for block in blocks(step, "c") {
        for definition in block.split_inclusive("\n}\n").map(str::trim) {
            let first_line = definition.lines().next().unwrap();
            let start = source.find(first_line).unwrap_or_else(|| panic!("no {first_line}"));
            let brace = start + source[start..].find("\n}").unwrap() + 1;
            let end = brace + source[brace..].find('\n').unwrap();
            source.replace_range(start..end, definition);
        }
    }
    source
}

/// The source before the first step and after each, with that part of the page.
fn stages(page: &str) -> Vec<(String, &str)> {
    let mut stages: Vec<(String, &str)> = Vec::new();
    for step in page.split("\n## Step ").skip(1) {
        let before = stages.last().map_or(read("data/assignment/starter.c"), |it| it.0.clone());
        stages.push((after_step(&before, step), step));
    }
    assert_eq!(stages.len(), 7);
    stages
}

#[test]
fn the_steps_end_at_the_whole_game() {
    let code = |source: &str| source[source.find("#include").unwrap()..].to_string();
    let page = read("docs/tutorial.md");
    assert_eq!(code(&stages(&page)[6].0), code(&whole_game()));
}

#[test]
#[ignore = "needs cc"]
fn each_step_compiles_without_warnings_and_passes_exactly_the_checks_that_it_promises() {
    let page = read("docs/tutorial.md");
    let mut promised = BTreeSet::new();
    for (number, (source, step)) in stages(&page).into_iter().enumerate() {
        let options =
            ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc", "-"];
        finish(piped("cc").args(options), source.as_bytes()).exits(0);
        let promise = step.split("**Now `ok`:**").nth(1).unwrap().split("\n\n").next().unwrap();
        promised.extend(promise.split('`').skip(1).step_by(2));
        let run = test_source("game.c", &source).exits(if number == 6 { 0 } else { 1 });
        assert_eq!(BTreeSet::from_iter(checks(&run, "ok")), promised, "step {number}");
    }
}

#[test]
#[ignore = "needs cc"]
fn each_usual_mistake_gets_the_words_that_the_page_quotes() {
    let page = read("docs/tutorial.md");
    for (source, step) in &stages(&page)[1..] {
        let side = |sign: char| -> String {
            let lines = blocks(step, "diff")[0].lines().filter(|it| it.starts_with([' ', sign]));
            lines.map(|line| format!("{}\n", &line[1..])).collect()
        };
        let mut run =
            test_source("game.c", &with_steady_seeds(&edited(source, &[(&side('-'), &side('+'))])));
        for line in blocks(step, "console")[0].lines().filter(|&line| line != "...") {
            run = run.has_line(line);
        }
    }
}
