//! `battleship check`.

use std::path::PathBuf;

use anyhow::Result;

use crate::console::Console;
use crate::console::render::lines::entry_line;
use crate::console::render::screen::own_grid;
use crate::formats::fleet_file::{Entry, Purpose, placed_ships};
use crate::game::Rules;
use crate::storage::load_fleet;
use crate::support::{shown, warn};

/// Shows each file, or says what is wrong with it. Returns true if all were right.
pub fn check(console: &mut Console, files: &[PathBuf], rules: Rules) -> Result<bool> {
    let (mut all_right, mut written) = (true, Ok(()));
    for path in files {
        match load_fleet(path, rules, Purpose::Layout) {
            // If the output closes, the later files still decide the exit status.
            Ok(entries) => {
                written = written.and_then(|()| show(console, &shown(path), &entries, rules))
            }
            Err(error) => {
                warn(format_args!("{error:#}"));
                all_right = false;
            }
        }
    }
    if all_right { written.map(|()| true) } else { Ok(false) }
}

fn show(console: &mut Console, name: &str, entries: &[Entry], rules: Rules) -> Result<()> {
    console.say(name)?;
    entries.iter().try_for_each(|entry| console.say(entry_line(entry)))?;
    let board = placed_ships(entries, rules)?;
    if !console.quiet && board.has_ships() {
        console.say_all(&own_grid("", &board, console.paint))?;
        console.say("")?;
    }
    Ok(console.output.flush()?)
}
