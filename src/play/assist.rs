//! `battleship assist`: the admiral advises someone who plays on paper.

use anyhow::Result;

use crate::ai::{Computer, Hint, Level};
use crate::console::render::grid::wrapped_list;
use crate::console::render::lines::{UNFINISHED, shot_line, win_line};
use crate::console::render::screen::{hint_line, hint_lines, paper_screen};
use crate::console::{Console, Saves};
use crate::formats::parse_note;
use crate::formats::record::write_paper;
use crate::game::Coord;
use crate::paper::{Note, PaperGame, ReportedAnswer};
use crate::support::{Seeds, first_word, number_within};

const HELP: &str = "\
Fire at the hinted square, and type what your opponent said:
  miss, hit    or m, h
  sank SHIP    or s; with the ship's name or size, as in sank cruiser or s 3
  C4 miss      any of those after a square, if you fired elsewhere
  lost         under --salvo: one of your own ships has sunk
  undo         take back the last answer; undo 5 takes back five
  shots        list your answers so far
  hint         show each square's chance of a hit
  board        draw the grid again
  rules        show the rules of this game
  save FILE    keep the game in FILE from now on (battleship resume FILE)
  quit         stop";

pub fn assist(console: &mut Console, mut paper: PaperGame, saves: &mut Saves) -> Result<()> {
    console.say("Fire where the hint says, and type the answer. Type help to see how.")?;
    console.explain(paper.rules)?;
    let admiral = Computer::new(Level::Admiral, Seeds { seed: paper.seed, game: 0 }.player(0));
    let mut news = Vec::new();
    while !paper.is_over() {
        let hint = admiral.advise(&paper.view_before_salvo(), paper.salvo().shots);
        // Once the last ship has sunk, the rest of the salvo can only have missed. It still counts
        // towards the number of shots.
        if let Some(square) = next_square(&paper, &hint).filter(|_| paper.view().has_lost()) {
            news.extend(
                add(&mut paper, Note::Shot(square, ReportedAnswer::Miss))
                    .map_err(anyhow::Error::msg)?,
            );
            continue;
        }
        saves.save_record(console, &write_paper(&paper))?;
        show(console, &paper, &news, console.quiet)?;
        console.say(hint_line(&hint, paper.rules))?;
        news = ask(console, &mut paper, &hint, saves)?;
    }
    saves.save_record(console, &write_paper(&paper))?;
    show_ending(console, &paper, &news)
}

/// Shows recorded notes.
pub fn replay_paper(console: &mut Console, paper: &PaperGame) -> Result<()> {
    show_ending(console, paper, &shot_lines(paper))
}

/// Asks until the notes change, and returns the news of that.
fn ask(
    console: &mut Console,
    paper: &mut PaperGame,
    hint: &Hint,
    saves: &mut Saves,
) -> Result<Vec<String>> {
    let hinted = next_square(paper, hint);
    let place = hinted.map(|square| format!(" at {square}")).unwrap_or_default();
    let lost = if paper.rules.salvo() { ", lost" } else { "" };
    let prompt = format!("What happened{place}? (miss, hit, sank SHIP, C4 miss{lost} or undo):");
    loop {
        let answer = console.ask(&prompt, HELP)?;
        let (word, rest) = first_word(&answer);
        match (word.to_lowercase().as_str(), rest) {
            ("board", "") => show(console, paper, &[], false)?,
            ("hint", "") => {
                console.say_all(&hint_lines(hint, &[&paper.view_before_salvo()], console.paint))?
            }
            ("shots", "") => console.say_all(&steps_back(paper))?,
            ("save", file) => saves.save_record_as(console, file, &write_paper(paper))?,
            (word, _) => {
                let changed = match word {
                    "undo" => undo(paper, rest),
                    _ => parse_note(&answer, hinted, paper).and_then(|note| add(paper, note)),
                };
                match changed {
                    Ok(news) => return Ok(news),
                    Err(reason) => console.refuse(reason)?,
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

fn add(paper: &mut PaperGame, note: Note) -> Result<Vec<String>, String> {
    let is_shot = note != Note::ShipLost;
    paper.add(note)?;
    Ok(Vec::from_iter(shot_lines(paper).pop().filter(|_| is_shot)))
}

fn undo(paper: &mut PaperGame, steps: &str) -> Result<Vec<String>, String> {
    let steps = match paper.list().len() {
        0 => return Err("there is no answer to take back".to_string()),
        _ if steps.is_empty() => 1,
        most => number_within(steps, "the number of answers to take back", 1, most)?,
    };
    let undone: Vec<String> =
        (0..steps).filter_map(|_| paper.undo()).map(|note| note.to_string()).collect();
    Ok(wrapped_list("Taken back:", &undone, 2))
}

/// The answers, newest first, each with the number that `undo` needs to reach it.
fn steps_back(paper: &PaperGame) -> Vec<String> {
    let steps: Vec<String> = (1..)
        .zip(paper.list().iter().rev())
        .map(|(steps, note)| format!("({steps}) {note}"))
        .collect();
    wrapped_list("Newest first:", &steps, usize::MAX)
}

fn shot_lines(paper: &PaperGame) -> Vec<String> {
    paper
        .view()
        .shots()
        .iter()
        .map(|shot| shot_line("You fire", shot.square, &shot.answer.to_string()))
        .collect()
}

fn show(console: &mut Console, paper: &PaperGame, news: &[String], quiet: bool) -> Result<()> {
    if !quiet {
        console.draw(&paper_screen(&paper.view(), &paper.fleet, console.paint))?;
    }
    console.say_all(news)
}

fn show_ending(console: &mut Console, paper: &PaperGame, news: &[String]) -> Result<()> {
    show(console, paper, news, console.quiet)?;
    match paper.is_over() {
        true => console.say(win_line("You win", paper.view().shots().len())),
        false => console.say(UNFINISHED),
    }
}
