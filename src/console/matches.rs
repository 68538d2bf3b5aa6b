//! Leads from one game to the next. A game that stands alone is a match with no next game.

use anyhow::Result;

use super::ending::{Score, show_ending, show_score};
use super::group_game::{play_game, resume_game};
use super::render::lines::game_number_line;
use super::shot::Auto;
use super::{Console, Options, Session};
use crate::ai::Level;
use crate::formats::record::{self, Record};
use crate::game::Game;
use crate::setup::Setup;

const CHALLENGE: &str =
    "You beat the expert! Try --level admiral --match 5: it hides, and it learns.";

/// What the finished games of a match have left behind.
#[derive(Default)]
pub struct Earlier {
    /// Their part of the record.
    pub text: String,
    score: Score,
}

/// A new duel or melee.
pub fn play_group(console: &mut Console, setup: &Setup, options: &mut Options) -> Result<()> {
    console.explain(setup.rules)?;
    let mut session = Session::new(console, setup, options)?;
    let game = play_game(&mut session, None)?;
    finish(&mut session, game)
}

/// Takes the programs through the recorded games, so that they know what they knew, and goes on.
pub fn resume(console: &mut Console, options: &mut Options, record: Record) -> Result<()> {
    let setup = record.first_setup();
    console.explain(setup.rules)?;
    let mut session = Session::new(console, setup, options)?;
    let can_go_on = record.can_go_on();
    for played in &record.earlier {
        if can_go_on {
            session.referee.catch_up(&played.game)?;
        }
        if let Some(guest) = &mut session.options.guest {
            guest.retell(&session.setup, &played.game);
        }
        review(&mut session, &played.game);
        begin_next_game(&mut session, &played.game)?;
    }
    if can_go_on {
        session.referee.catch_up(&record.last.game)?;
    }
    let game = resume_game(&mut session, record.last.game)?;
    finish(&mut session, game)
}

/// Shows how a game ended, and plays whatever is left of the match.
pub fn finish(session: &mut Session, mut game: Game) -> Result<()> {
    loop {
        review(session, &game);
        let (setup, news) = (&session.setup, std::mem::take(&mut session.console.news));
        let people = session.at_keyboard();
        let viewer = people.first().copied().filter(|_| people.len() == 1);
        show_ending(session.console, setup, &game, viewer, &news)?;
        session.console.say_all(&remarks(session, &game))?;
        show_score(session.console, setup, session.earlier.score)?;
        if !begin_next_game(session, &game)? {
            return Ok(());
        }
        session.console.say(game_number_line(&session.setup))?;
        game = play_game(session, Some(&game))?;
    }
}

fn review(session: &mut Session, game: &Game) {
    session.referee.review(game);
    session.earlier.score.add(&session.setup, game);
}

/// Returns false if the match is over.
fn begin_next_game(session: &mut Session, last: &Game) -> Result<bool> {
    if !session.referee.next_game() {
        return Ok(false);
    }
    session.earlier.text += &record::game_text(&session.setup, last);
    session.setup = session.referee.setup().clone();
    session.moves_noted = 0;
    session.autos.fill(Auto::default());
    session.referee.begin().map(|()| true)
}

/// What the admiral has noticed, or the challenge to one who has beaten the expert.
fn remarks(session: &Session, game: &Game) -> Vec<String> {
    let (setup, mut lines) = (&session.setup, Vec::new());
    for (seat, computer) in session.referee.computers.iter().enumerate() {
        let Some(computer) = computer.as_ref().filter(|_| !setup.rules.is_melee()) else {
            continue;
        };
        lines
            .extend(computer.remark().map(|remark| format!("{} says: {remark}", setup.name(seat))));
        let beaten = game.history().winners() == [1 - seat] && session.at_keyboard() == [1 - seat];
        if beaten && computer.level == Level::Expert {
            lines.push(CHALLENGE.to_string());
        }
    }
    lines
}
