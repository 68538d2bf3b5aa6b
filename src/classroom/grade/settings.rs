//! The options that must stay the same for the marks in one folder to be compared fairly. Each is
//! stored under its own name, as in `games 1000`. One that was not given has no line.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::Grading;
use super::gradebook::{GRADES, Gradebook};
use super::notes::Notes;
use crate::game::sizes;
use crate::support::{name_of, printable};

const OPTIONS: &str = "task size diagonals again salvo no-touch ships layout first games match \
    move-time start-time build-time total-time fresh";
/// The key for the kind of folder that this is. The first three kinds did not say.
pub const FORMAT: &str = "format";
/// The value of an option that takes none.
pub const GIVEN: &str = "given";

fn of(grading: &Grading) -> Notes {
    let seconds = |time: Duration| time.as_secs_f64();
    let mut notes = Notes::default();
    notes.add("seed", grading.seed);
    notes.add("build-time", seconds(grading.build_time));
    notes.add(FORMAT, 4);
    let Some(bot) = grading.task.as_bot() else {
        notes.add("task", "game");
        return notes;
    };
    let arena = &bot.arena;
    notes.add("task", "bot");
    notes.add("size", arena.rules.size());
    let switches = [
        ("diagonals", arena.rules.diagonals()),
        ("again", arena.rules.again()),
        ("salvo", arena.rules.salvo()),
        ("no-touch", !arena.rules.touching()),
        ("fresh", arena.fresh),
    ];
    for (option, is_given) in switches {
        notes.add_all(option, is_given.then_some(GIVEN));
    }
    let ships: Vec<String> = sizes(&arena.fleet).iter().map(usize::to_string).collect();
    notes.add("ships", ships.join(", "));
    notes.add_all("layout", arena.layout.map(name_of));
    notes.add("first", arena.first);
    notes.add("games", arena.games);
    notes.add_all("match", arena.match_length);
    notes.add("move-time", seconds(arena.limits.move_time));
    notes.add("start-time", seconds(arena.limits.start_time));
    notes.add_all("total-time", bot.total_time.map(seconds));
    notes
}

/// Stores these options, unless the folder already has some.
pub fn begin(book: &Gradebook, grading: &Grading) -> Result<()> {
    let file = book.settings_file();
    if file.exists() { Ok(()) } else { of(grading).save(&file) }
}

/// Returns the seed that the folder was begun with, or names the options that clash with it.
pub fn check(book: &Gradebook, grading: &Grading) -> Result<u64> {
    let file = book.settings_file();
    if !file.exists() {
        ensure!(!book.folder.join(GRADES).exists(), "it holds other grades; choose another --out");
        return Ok(grading.seed);
    }
    let stored = Notes::load(&file);
    let seed: u64 = stored.get("seed").context("its .grading/settings.txt is damaged")?;
    let now = of(grading);
    let mut clashes: Vec<String> = Vec::new();
    for option in OPTIONS.split_whitespace() {
        let before: Option<String> = stored.get(option);
        if before != now.get(option) {
            clashes.push(format!("--{option} was {}", before.as_deref().unwrap_or("not given")));
            if option == "task" {
                break; // The other options all differ too, but only because of this one.
            }
        }
    }
    if grading.seed_was_given && seed != grading.seed {
        clashes.push(format!("--seed was {seed}"));
    }
    if clashes.is_empty() {
        return Ok(seed);
    }
    let clashes = printable(&clashes.join("; "));
    bail!("it was graded with other options: {clashes}. Give the same, or choose another --out")
}
