//! Helpers for the tests of `battleship test`: games to edit, and the verdicts on them.

use crate::helpers::support::*;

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

/// The game in C, counting its own runs for a seed. Some faults show only in some games, and with a
/// seed from the clock a test of them would fail now and then.
pub fn with_steady_seeds(source: &str) -> String {
    let count_runs = "FILE *runs = fopen(\"runs\", \"a\"); fputc(0, runs); \
                      unsigned seed = (unsigned)ftell(runs); fclose(runs);";
    edited(source, &[("unsigned seed = (unsigned)time(NULL);", count_runs)])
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

/// Much of a test's time is the wait for a new seed, so two at once are nearly twice as fast.
pub fn in_two_threads<T: Sync>(cases: &[T], test: impl Fn(&T) + Sync) {
    let (first, second) = cases.split_at(cases.len() / 2);
    std::thread::scope(|scope| {
        scope.spawn(|| first.iter().for_each(&test));
        second.iter().for_each(&test);
    });
}
