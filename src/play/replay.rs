//! Shows a recorded game or match move by move.

use anyhow::Result;

use super::assist::replay_paper;
use crate::console::ending::{list_fleets, show_ending, show_score};
use crate::console::render::lines::{UNFINISHED, game_number_line, news_lines};
use crate::console::render::screen::screen;
use crate::console::{Quit, Session};
use crate::formats::record::{Played, Record, Saved};
use crate::game::{Game, Knowledge, Rules};
use crate::referee::MatchScore;
use crate::setup::Setup;
use crate::support::whole_number;

const HELP: &str = "\
You can answer with:
  Enter       show the next move
  back, b     show the move before this one
  a number    jump to that move
  all         show the rest without stopping
  quit        stop";

/// An unfinished game keeps its ships hidden, unless `reveal`: it may yet be resumed.
pub fn replay(session: &mut Session, saved: &Saved, reveal: bool) -> Result<()> {
    let record = match saved {
        Saved::Games(record) => record,
        Saved::Paper(paper) => return replay_paper(&mut session.console, paper),
    };
    match show_games(session, record, reveal) {
        Err(error) if error.is::<Quit>() => Ok(()),
        Ok(()) if record.can_go_on() => session.say(UNFINISHED),
        other => other,
    }
}

fn show_games(session: &mut Session, record: &Record, reveal: bool) -> Result<()> {
    let mut pausing = session.console.is_interactive() && !session.console.is_quiet();
    let mut score = MatchScore::default();
    let mut show = |Played { setup, game }: &Played| {
        if setup.game_number.is_some_and(|game_number| game_number.number > 1) {
            let prompt = "Enter for the next game, all, or quit:";
            pausing =
                pausing && !session.ask(prompt, HELP, setup.rules)?.eq_ignore_ascii_case("all");
            session.say(game_number_line(setup))?;
        }
        show_moves(session, setup, game, reveal, &mut pausing)?;
        if game.history().in_play() {
            return Ok(());
        }
        score.add(setup, game);
        show_score(&mut session.console, setup, score)
    };
    for played in record.earlier() {
        show(&played)?;
    }
    show(&record.last)
}

fn show_moves(
    session: &mut Session,
    setup: &Setup,
    recorded: &Game,
    reveal: bool,
    pausing: &mut bool,
) -> Result<()> {
    let moves = &recorded.history().moves;
    let finished = !recorded.history().in_play();
    let everyone: Vec<usize> = recorded.history().seats().collect();
    let revealed = if finished || reveal { &everyone[..] } else { &[] };
    let mut game = recorded.rewound();
    if reveal {
        list_fleets(&mut session.console, setup, &game, &everyone)?;
    }
    let mut number = 1;
    while number <= moves.len() {
        if number <= game.history().moves.len() {
            game = recorded.rewound();
        }
        for played in &moves[game.history().moves.len()..number] {
            game.repeat(played)?;
        }
        let news = news_lines(setup, &moves[number - 1], session.console.paint());
        if finished && number == moves.len() {
            return show_ending(&mut session.console, setup, &game, None, &news);
        }
        if !session.console.is_quiet() {
            let knowledge = Knowledge::showing(&game, None, revealed);
            let grids = screen(setup, &knowledge, session.console.paint());
            session.console.draw(&grids)?;
        }
        session.say_all(&news)?;
        let mut wanted = Some(number + 1);
        if *pausing && number < moves.len() {
            wanted = ask_move(session, setup.rules, number, moves.len())?;
        }
        if wanted.is_none() {
            *pausing = false;
        }
        number = wanted.unwrap_or(number + 1);
    }
    Ok(())
}

/// The number of the move to show next, or `None` for all the rest.
fn ask_move(
    session: &mut Session,
    rules: Rules,
    shown: usize,
    last: usize,
) -> Result<Option<usize>> {
    let prompt =
        format!("Move {shown} of {last}. Enter for the next, back, a number, all, or quit:");
    loop {
        let answer = session.ask(&prompt, HELP, rules)?.to_lowercase();
        match (answer.as_str(), whole_number(&answer)) {
            ("all", _) => return Ok(None),
            ("b" | "back", _) if shown > 1 => return Ok(Some(shown - 1)),
            ("b" | "back", _) => session.refuse("this is the first move")?,
            (_, Some(number)) if (1..=last).contains(&number) => return Ok(Some(number)),
            (_, Some(_)) => session.refuse(format_args!("the moves run from 1 to {last}"))?,
            (_, None) => return Ok(Some(shown + 1)),
        }
    }
}
