//! The end of a game, when nothing is secret any more.

use anyhow::Result;

use super::Console;
use super::render::Ink;
use super::render::lines::{accuracy, fate, fleet_lines, owner, place_line, result_line, verdict};
use super::render::round::round_summary;
use super::render::screen::grids;
use crate::ai::Level;
use crate::game::{Game, Knowledge};
use crate::referee::MatchScore;
use crate::setup::{Role, Setup};
use crate::support::name_of;

/// Shows the last `news`, the result, the hidden fleets, the grids and everyone's accuracy. The
/// fleets come before the grids, because they are long and would push the grids off the screen.
pub fn show_ending(
    console: &mut Console,
    setup: &Setup,
    game: &Game,
    viewer: Option<usize>,
    news: &[String],
) -> Result<()> {
    let history = game.history();
    let paint = console.paint();
    let everyone: Vec<usize> = history.seats().collect();
    let mut hidden = everyone.clone();
    hidden.retain(|&seat| !setup.is_you(seat) && !setup.rules.only_fires(seat));
    let grids = || grids(setup, &Knowledge::showing(game, viewer, &everyone), paint);
    let viewer_lost = viewer.is_some_and(|seat| !history.winners().contains(&seat));
    let ink = if viewer_lost { Ink::Hit } else { Ink::Victory };
    let result = paint.ink(ink, &result_line(setup, history));
    console.note_result();
    console.say_all(news)?;
    if setup.rules.is_melee() {
        list_fleets(console, setup, game, &hidden)?;
        if !console.is_quiet() {
            console.draw(&grids())?;
        }
        // On a terminal, the people who lost find their own lines last, with their places.
        let mut losers = setup.seats(Role::is_person);
        losers.retain(|seat| console.is_interactive() && !history.winners().contains(seat));
        for seat in history.seats().filter(|seat| !losers.contains(seat)) {
            let fate = fate(setup, history, seat, setup.name(seat));
            console.say(accuracy(setup, history, seat) + &fate)?;
        }
        console.say(result)?;
        for seat in losers {
            let who = if viewer == Some(seat) { "You" } else { setup.name(seat) };
            console.say(place_line(setup, history, seat, who))?;
        }
    } else {
        console.say(result)?;
        list_fleets(console, setup, game, &hidden)?;
        if !console.is_quiet() {
            console.draw(&grids())?;
        }
        if !console.is_quiet() && setup.rules.takes_turns() {
            // On a terminal the fleets and the grids have pushed the deciding shot off the top.
            if let [winner] = history.winners()[..]
                && console.output_is_terminal()
                && history.views[1 - winner].has_lost()
            {
                console.say_all(&round_summary(setup, history.round_of(winner), winner, paint))?;
            }
            console.say(paint.ink(ink, &verdict(setup, history)))?;
        }
        let shooters = setup.seats(|role| role != Role::Nobody);
        let figures: Vec<String> =
            shooters.into_iter().map(|seat| accuracy(setup, history, seat)).collect();
        console.say(format_args!("Accuracy: {}", figures.join("; ")))?;
    }
    Ok(())
}

/// Tells a `viewer` who has won their last game against the computer which level comes next.
pub fn show_next_level(
    console: &mut Console,
    setup: &Setup,
    game: &Game,
    viewer: Option<usize>,
) -> Result<()> {
    let has_won = viewer.is_some_and(|seat| game.history().winners() == [seat]);
    if !has_won || setup.has_next_game() {
        return Ok(());
    }
    let level_of = |seat: usize| match setup.role(seat) {
        Role::Computer(level) => Some(level),
        _ => None,
    };
    let Some(beaten) = game.history().seats().filter_map(level_of).max() else { return Ok(()) };
    match beaten.stronger() {
        Some(Level::Admiral) if !setup.rules.is_melee() => console
            .say("You beat the expert! Try --level admiral --match 5: it hides, and it learns."),
        Some(next) if console.is_interactive() => console.say(format_args!(
            "You beat {}! Next, try --level {}.",
            name_of(beaten),
            name_of(next)
        )),
        _ => Ok(()),
    }
}

/// Shows the score of a match, and after its last game the seed. The seed waits until then because
/// it would give away the games to come.
pub fn show_score(console: &mut Console, setup: &Setup, score: MatchScore) -> Result<()> {
    if setup.game_number.is_some() {
        console.say(format_args!("Score: {}", score.text(setup)))?;
    }
    if setup.has_next_game() {
        return Ok(());
    }
    if setup.game_number.is_some() {
        console.say(format_args!("Match: {}", score.text(setup)))?;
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
