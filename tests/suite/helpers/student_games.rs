//! Helpers for the tests of `battleship test`: games to edit, and the verdicts on them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::helpers::support::*;

pub const ALL_CHECKS: usize = 38;

pub fn whole_game() -> String {
    read("docs/examples/whole_game.c")
}

/// The source with each piece of text replaced. Each must stand in it exactly once.
#[track_caller]
pub fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    let mut source = source.to_string();
    for (old, new) in edits {
        assert_eq!(source.matches(old).count(), 1, "{old}");
        source = source.replace(old, new);
    }
    source
}

pub fn test_source(name: &str, source: &str) -> Run {
    let scratch = Scratch::new();
    run_with("test", &[&scratch.file(name, source)], "")
}

/// The names of the checks whose lines begin with this word.
pub fn checks<'a>(run: &'a Run, word: &str) -> Vec<&'a str> {
    let lines = run.stdout.lines().filter_map(|line| line.strip_prefix(&format!("{word} ")));
    lines.filter_map(|rest| rest.split_whitespace().next()).collect()
}

/// Runs each case, two at a time, and fails only when all have been tried.
pub fn in_two_threads<T: Sync>(cases: &[T], test: impl Fn(&T) + Sync) {
    let next = AtomicUsize::new(0);
    let take_cases = || {
        let cases = std::iter::from_fn(|| cases.get(next.fetch_add(1, Ordering::Relaxed)));
        cases.filter(|case| catch_unwind(AssertUnwindSafe(|| test(case))).is_err()).count()
    };
    let failures = std::thread::scope(|scope| {
        let other = scope.spawn(take_cases);
        take_cases() + other.join().unwrap()
    });
    assert_eq!(failures, 0);
}

/// The text with single spaces for all its spacing, so that it does not matter where lines break.
pub fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Runs commands as a student would, in their folder. Their stderr is mixed into their stdout.
pub fn in_bash(commands: &str, folder: &Scratch) -> Run {
    let programs = Path::new(PROGRAM).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    // A faulty program may print bytes that are not text.
    let script = format!("{{\n{commands}\n}} 2>&1 | iconv -c -f UTF-8 -t UTF-8");
    finish(piped("bash").args(["-c", &script]).env("PATH", path).current_dir(folder.path("")), b"")
}

/// The commands that are printed with the failure to mend first.
pub fn printed_command(run: &Run) -> &str {
    let (_, commands) = run.stdout.rsplit_once("in bash or zsh:\n").expect(&run.stdout);
    commands.split("\n\n").next().unwrap()
}

/// The text of each code block of one kind.
pub fn blocks<'a>(page: &'a str, kind: &str) -> Vec<&'a str> {
    let fence = format!("```{kind}\n");
    let starts: Vec<&str> = page.split(&fence).skip(1).collect();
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

/// The source before the tutorial's first step and after each, with that part of the page.
pub fn stages() -> Vec<(String, String)> {
    let mut stages: Vec<(String, String)> = Vec::new();
    for step in read("docs/tutorial.md").split("\n## Step ").skip(1) {
        let before = stages.last().map_or(read("data/assignment/starter.c"), |it| it.0.clone());
        stages.push((after_step(&before, step), step.to_string()));
    }
    assert_eq!(stages.len(), 7);
    stages
}
