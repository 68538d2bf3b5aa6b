//! Shows a recorded game move by move.

use anyhow::Result;

use super::ending::{list_fleets, show_ending};
use super::prompt::Quit;
use super::render::lines::{UNFINISHED, news_lines};
use super::render::rules::rules_lines;
use super::render::screen::screen;
use crate::console::Console;
use crate::formats::Setup;
use crate::game::{Game, Knowledge};

/// An unfinished game keeps its ships hidden, unless `reveal`: it may yet be resumed.
pub fn replay(console: &mut Console, setup: &Setup, recorded: &Game, reveal: bool) -> Result<()> {
    console.rules = rules_lines(setup.rules);
    let finished = !recorded.history().in_play();
    let everyone: Vec<usize> = (0..setup.entrants.len()).collect();
    let revealed = if finished || reveal { &everyone[..] } else { &[] };
    let mut game = recorded.rewound();
    if reveal {
        list_fleets(console, setup, &game, &everyone)?;
    }
    let mut pausing = console.is_interactive() && !console.quiet;
    for (index, played) in recorded.history().moves.iter().enumerate() {
        game.repeat(played)?;
        if finished && index + 1 == recorded.history().moves.len() {
            return show_ending(
                console,
                setup,
                &game,
                None,
                &news_lines(setup, played, console.paint),
            );
        }
        if !console.quiet {
            console.draw(&screen(
                setup,
                &Knowledge::showing(&game, None, revealed),
                console.paint,
            ))?;
        }
        console.say_all(&news_lines(setup, played, console.paint))?;
        if pausing && index + 1 < recorded.history().moves.len() {
            let prompt = format!(
                "Move {} of {}. Enter for the next, all, or quit:",
                index + 1,
                recorded.history().moves.len()
            );
            match console.ask(&prompt, "Enter shows one more move, and all shows the rest.") {
                Err(error) if error.is::<Quit>() => return Ok(()),
                answer => pausing = !answer?.eq_ignore_ascii_case("all"),
            }
        }
    }
    console.say(UNFINISHED)
}
