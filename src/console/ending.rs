//! The end of a game, when nothing is secret any more.

use anyhow::Result;

use super::render::lines::{accuracy, fate, fleet_lines, owner, result_line};
use super::render::screen::grids;
use crate::console::Console;
use crate::formats::{Role, Setup};
use crate::game::{Game, Knowledge};

/// The grids, the last `news`, the result, the hidden fleets, everyone's accuracy and the seed.
pub fn show_ending(
    console: &mut Console,
    setup: &Setup,
    game: &Game,
    viewer: Option<usize>,
    news: &[String],
) -> Result<()> {
    let everyone: Vec<usize> = (0..setup.entrants.len()).collect();
    let hidden: Vec<usize> = setup.seats(|role| role != Role::You);
    let draw_grids = |console: &mut Console| match console.quiet {
        true => Ok(()),
        false => {
            console.draw(&grids(setup, &Knowledge::showing(game, viewer, &everyone), console.paint))
        }
    };
    if setup.rules.most_players() > 2 {
        // So many fleets would push everything before them off the screen, so they come first.
        console.say_all(news)?;
        list_fleets(console, setup, game, &hidden)?;
        draw_grids(console)?;
        for &seat in &everyone {
            console
                .say(accuracy(setup, game.history(), seat) + &fate(setup, game.history(), seat))?;
        }
        console.say(result_line(setup, game.history()))?;
    } else {
        draw_grids(console)?;
        console.say_all(news)?;
        console.say(result_line(setup, game.history()))?;
        list_fleets(console, setup, game, &hidden)?;
        let [first, second] = [0, 1].map(|seat| accuracy(setup, game.history(), seat));
        console.say(format_args!("Accuracy: {first}; {second}"))?;
    }
    console.say(format_args!("Seed: {}", setup.seeds.seed))
}

pub fn list_fleets(
    console: &mut Console,
    setup: &Setup,
    game: &Game,
    seats: &[usize],
) -> Result<()> {
    for &seat in seats {
        console.say_all(&fleet_lines(&owner(setup, seat, "fleet"), game.board(seat)))?;
    }
    Ok(())
}
