//! Keeps the arena's games as records, for their players' authors to replay.

use std::path::Path;

use anyhow::Result;

use super::Arena;
use super::runner::Finished;
use crate::formats::record;
use crate::setup::{Role, Setup};
use crate::storage::write_file;
use crate::support::printable;

/// Short enough for a record's names, with room for a number.
const NAME_CHARS: usize = 34;

/// `game7-player2.txt`, and beside it each bot's stderr as `game7-player2.stderr2.txt`.
pub fn keep(folder: &Path, arena: &Arena, finished: &Finished) -> Result<()> {
    let mut stem = format!("game{}", finished.setup.seeds.game);
    if !arena.rules.is_melee() {
        for outcome in &finished.outcomes {
            stem += &format!("-player{}", outcome.player + 1);
        }
    }
    write_file(&folder.join(format!("{stem}.txt")), record_text(arena, finished))?;
    for (player, stderr) in &finished.stderr {
        let text: String = stderr.lines().map(|line| printable(line) + "\n").collect();
        write_file(&folder.join(format!("{stem}.stderr{}.txt", player + 1)), &text)?;
    }
    Ok(())
}

/// The game as one that stands alone, under names that a record can hold.
pub fn record_text(arena: &Arena, finished: &Finished) -> String {
    let mut setup = Setup { game_number: None, ..finished.setup.clone() };
    let names = arena.shown_names();
    for entrant in &mut setup.entrants {
        entrant.name = (entrant.role == Role::Nobody).then(|| "Target".to_string());
    }
    for outcome in &finished.outcomes {
        let plain = names[outcome.player].replace([',', ':'], " ");
        let mut name = plain.split_whitespace().collect::<Vec<_>>().join(" ");
        name = name.chars().take(NAME_CHARS).collect::<String>().trim().to_string();
        while name.is_empty()
            || setup.entrants.iter().any(|other| other.name.as_ref() == Some(&name))
        {
            name = format!("{name} {}", outcome.seat + 1).trim().to_string();
        }
        setup.entrants[outcome.seat].name = Some(name);
    }
    record::closing_text(&setup, &finished.game)
}
