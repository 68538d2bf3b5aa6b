//! `battleship assist`: the admiral advises someone who plays on paper.

use anyhow::{Error, Result, ensure};

use super::saving::Saving;
use crate::ai::{Computer, Hint, Level};
use crate::console::render::grid::wrapped_list;
use crate::console::render::lines::{UNFINISHED, shot_line, win_line};
use crate::console::render::screen::{hint_line, hint_lines, paper_screen};
use crate::console::render::words::GridLine;
use crate::console::{Console, Session};
use crate::formats::{Typed, parse_note};
use crate::game::Coord;
use crate::paper::{Note, PaperGame, ReportedAnswer, believe, only_sinking};
use crate::storage::Snapshot;
use crate::support::{Seeds, first_word, number_within};

const HELP: &str = "\
Fire at the hinted square, and type what your opponent said:
  miss, hit    or m, h
  sank SHIP    or s; with the ship's name or size, as in sank cruiser or s 3
  C4 miss      any of those after a square, if you fired elsewhere
  lost         one of your own ships has sunk
  undo         take back the last answer; undo 5 takes back five
  shots        list your answers so far
  row 3        say one row of the grid in words; column B says a column
  hint         show each square's chance of a hit
  board        draw the grid again
  rules        show the rules of this game
  save FILE    keep the game in FILE from now on (battleship resume FILE)
  quit         stop";

pub fn assist(session: &mut Session, saving: &mut Saving, mut paper: PaperGame) -> Result<()> {
    session
        .say("Fire where the hint says, and type the answer: C4 miss if you fired elsewhere.")?;
    session.say("Type undo to take one back, or help for more.")?;
    session.explain(paper.rules)?;
    let admiral = Computer::new(Level::Admiral, Seeds { seed: paper.seed, game: 0 }.player(0));
    let mut news = Vec::new();
    while !paper.is_over() {
        let hint = admiral.advise(&paper.view_before_salvo(), paper.salvo().shots);
        // Once the last ship has sunk, the rest of the salvo can only have missed. It still counts
        // towards the number of shots.
        if paper.view().has_lost()
            && let Some(square) = next_square(&paper, &hint)
        {
            news.extend(add(&mut paper, Note::Shot(square, ReportedAnswer::Miss))?);
            continue;
        }
        saving.save(&mut session.console, || Snapshot::of_paper(&paper))?;
        show(&mut session.console, &paper, &news)?;
        session.say(hint_line(&hint, paper.rules))?;
        news = ask(session, saving, &mut paper, &hint)?;
    }
    saving.save(&mut session.console, || Snapshot::of_paper(&paper))?;
    show_ending(&mut session.console, &paper, &news)
}

/// Shows recorded notes.
pub fn replay_paper(console: &mut Console, paper: &PaperGame) -> Result<()> {
    show_ending(console, paper, &shot_lines(paper))
}

/// Asks until the notes change, and returns the news of that.
fn ask(
    session: &mut Session,
    saving: &mut Saving,
    paper: &mut PaperGame,
    hint: &Hint,
) -> Result<Vec<String>> {
    let hinted = next_square(paper, hint);
    let place = hinted.map(|square| format!(" at {square}")).unwrap_or_default();
    let lost = if paper.rules.salvo() { ", lost" } else { "" };
    let prompt = format!("What happened{place}? (miss, hit, sank SHIP{lost}):");
    let applies = |line: &&str| paper.rules.salvo() || !line.starts_with("  lost");
    let help = HELP.lines().filter(applies).collect::<Vec<_>>().join("\n");
    loop {
        let answer = session.ask(&prompt, &help, paper.rules)?;
        if let Some(line) = GridLine::parse(&answer, paper.rules) {
            match line {
                Ok(line) => session.say(line.of_view("Your shots", &paper.view()))?,
                Err(reason) => session.refuse(reason)?,
            }
            continue;
        }
        let (word, rest) = first_word(&answer);
        match (word.to_lowercase().as_str(), rest) {
            ("board", "") => draw(&mut session.console, paper)?,
            ("hint", "") => session.say_all(&hint_lines(
                hint,
                &[&paper.view_before_salvo()],
                session.console.paint(),
            ))?,
            ("shots", "") => session.say_all(&steps_back(paper))?,
            ("save", file) => saving.save_as(session, file, Snapshot::of_paper(paper))?,
            (word, _) => {
                let changed = if word == "undo" {
                    undo(paper, rest)
                } else {
                    add_typed(paper, &answer, hinted)
                };
                match changed {
                    Ok(news) => return Ok(news),
                    Err(reason) => session.refuse(reason)?,
                }
            }
        }
    }
}

/// The hinted square that the next answer is about. If the player fired somewhere else earlier in
/// this salvo, that shot has taken the place of one hinted square.
fn next_square(paper: &PaperGame, hint: &Hint) -> Option<Coord> {
    let (passed, due) = hint.squares.split_at(paper.salvo().answered);
    let view = paper.view();
    due.iter().chain(passed).copied().find(|&square| view.is_open(square))
}

/// Adds an answer as it was typed, and returns the news of that.
pub fn add_typed(
    paper: &mut PaperGame,
    answer: &str,
    hinted: Option<Coord>,
) -> Result<Vec<String>> {
    let note = match parse_note(answer, hinted, paper).map_err(Error::msg)? {
        Typed::Note(note) => note,
        Typed::SomethingSank(square) => Note::Shot(square, only_sinking(paper, square)?),
    };
    add(paper, note)
}

fn add(paper: &mut PaperGame, note: Note) -> Result<Vec<String>> {
    let is_shot = note != Note::ShipLost;
    believe(paper, note)?;
    Ok(if is_shot { Vec::from_iter(shot_lines(paper).pop()) } else { Vec::new() })
}

fn undo(paper: &mut PaperGame, steps: &str) -> Result<Vec<String>> {
    let most = paper.list().len();
    ensure!(most > 0, "there is no answer to take back");
    let steps = if steps.is_empty() {
        1
    } else {
        number_within(steps, "the number of answers to take back", 1, most).map_err(Error::msg)?
    };
    let undone: Vec<String> =
        (0..steps).filter_map(|_| paper.undo()).map(|note| note.to_string()).collect();
    Ok(wrapped_list("Taken back:", &undone, 2))
}

/// The answers, newest first, each with the number that `undo` needs to reach it.
fn steps_back(paper: &PaperGame) -> Vec<String> {
    let mut lines = vec!["Newest first:".to_string()];
    for (steps, note) in (1..).zip(paper.list().iter().rev()) {
        lines.push(format!("({steps}) {note}"));
    }
    lines
}

fn shot_lines(paper: &PaperGame) -> Vec<String> {
    paper
        .view()
        .shots()
        .iter()
        .map(|shot| shot_line("You fire", shot.square, &shot.answer.to_string()))
        .collect()
}

fn draw(console: &mut Console, paper: &PaperGame) -> Result<()> {
    console.draw(&paper_screen(&paper.view(), &paper.fleet, console.paint()))
}

fn show(console: &mut Console, paper: &PaperGame, news: &[String]) -> Result<()> {
    if !console.is_quiet() {
        draw(console, paper)?;
    }
    console.say_all(news)
}

fn show_ending(console: &mut Console, paper: &PaperGame, news: &[String]) -> Result<()> {
    show(console, paper, news)?;
    if paper.is_over() {
        console.say(win_line("You win", paper.view().shots().len()))
    } else {
        console.say(UNFINISHED)
    }
}
