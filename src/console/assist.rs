//! `battleship assist`: the admiral advises someone who plays on paper.

use anyhow::Result;

use super::Console;
use super::render::grid::wrapped_list;
use super::render::heat::{hint_line, hint_lines};
use super::render::lines::{UNFINISHED, shot_line, win_line};
use super::render::screen::paper_screen;
use crate::ai::{Computer, Hint, Level};
use crate::formats::record::write_notes;
use crate::formats::{Note, Notes, Told, parse_note};
use crate::game::Coord;
use crate::storage::Recorder;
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

pub fn assist(
    console: &mut Console,
    mut notes: Notes,
    recorders: &mut Vec<Recorder>,
) -> Result<()> {
    console.say("Fire where the hint says, and type the answer. Type help to see how.")?;
    console.explain(notes.rules)?;
    let admiral = Computer::new(Level::Admiral, Seeds { seed: notes.seed, game: 0 }.player(0));
    let mut news = Vec::new();
    while !notes.is_over() {
        let hint = admiral.advise(&notes.view_before_turn(), notes.turn().shots);
        // The rest of a winning salvo counts, and can only have missed.
        if let Some(square) = next_square(&notes, &hint).filter(|_| notes.view().has_lost()) {
            news.extend(
                add(&mut notes, Note::Shot(square, Told::Miss)).map_err(anyhow::Error::msg)?,
            );
            continue;
        }
        console.save_record(recorders, &write_notes(&notes))?;
        show(console, &notes, &news, console.quiet)?;
        console.say(hint_line(&hint, notes.rules))?;
        news = ask(console, &mut notes, &hint, recorders)?;
    }
    console.save_record(recorders, &write_notes(&notes))?;
    show_ending(console, &notes, &news)
}

/// Shows recorded notes.
pub fn replay_notes(console: &mut Console, notes: &Notes) -> Result<()> {
    show_ending(console, notes, &shot_lines(notes))
}

/// Asks until the notes change, and returns the news of that.
fn ask(
    console: &mut Console,
    notes: &mut Notes,
    hint: &Hint,
    recorders: &mut Vec<Recorder>,
) -> Result<Vec<String>> {
    let hinted = next_square(notes, hint);
    let place = hinted.map(|square| format!(" at {square}")).unwrap_or_default();
    let lost = if notes.rules.salvo() { ", lost" } else { "" };
    let prompt = format!("What happened{place}? (miss, hit, sank SHIP, C4 miss{lost} or undo):");
    loop {
        let answer = console.ask(&prompt, HELP)?;
        let (word, rest) = first_word(&answer);
        match (word.to_lowercase().as_str(), rest) {
            ("board", "") => show(console, notes, &[], false)?,
            ("hint", "") => {
                console.say_all(&hint_lines(hint, &[&notes.view_before_turn()], console.paint))?
            }
            ("shots", "") => console.say_all(&steps_back(notes))?,
            ("save", file) => console.save_record_as(recorders, file, &write_notes(notes))?,
            (word, _) => {
                let changed = match word {
                    "undo" => undo(notes, rest),
                    _ => parse_note(&answer, hinted, notes).and_then(|note| add(notes, note)),
                };
                match changed {
                    Ok(news) => return Ok(news),
                    Err(reason) => console.refuse(reason)?,
                }
            }
        }
    }
}

/// The hinted square whose answer is due. A shot elsewhere has taken the place of one.
fn next_square(notes: &Notes, hint: &Hint) -> Option<Coord> {
    let (passed, due) = hint.squares.split_at(notes.turn().answered);
    let view = notes.view();
    due.iter().chain(passed).copied().find(|&square| view.is_open(square))
}

fn add(notes: &mut Notes, note: Note) -> Result<Vec<String>, String> {
    let is_shot = note != Note::ShipLost;
    notes.add(note)?;
    Ok(Vec::from_iter(shot_lines(notes).pop().filter(|_| is_shot)))
}

fn undo(notes: &mut Notes, steps: &str) -> Result<Vec<String>, String> {
    let steps = match notes.list().len() {
        0 => return Err("there is no answer to take back".to_string()),
        _ if steps.is_empty() => 1,
        most => number_within(steps, "the number of answers to take back", 1, most)?,
    };
    let undone: Vec<String> =
        (0..steps).filter_map(|_| notes.undo()).map(|note| note.to_string()).collect();
    Ok(wrapped_list("Taken back:", &undone, 2))
}

/// The answers, newest first, each with the number that `undo` needs to reach it.
fn steps_back(notes: &Notes) -> Vec<String> {
    let steps: Vec<String> = (1..)
        .zip(notes.list().iter().rev())
        .map(|(steps, note)| format!("({steps}) {note}"))
        .collect();
    wrapped_list("Newest first:", &steps, usize::MAX)
}

fn shot_lines(notes: &Notes) -> Vec<String> {
    notes
        .view()
        .shots()
        .iter()
        .map(|shot| shot_line("You fire", shot.square, &shot.answer.to_string()))
        .collect()
}

fn show(console: &mut Console, notes: &Notes, news: &[String], quiet: bool) -> Result<()> {
    if !quiet {
        console.draw(&paper_screen(&notes.view(), console.paint))?;
    }
    console.say_all(news)
}

fn show_ending(console: &mut Console, notes: &Notes, news: &[String]) -> Result<()> {
    show(console, notes, news, console.quiet)?;
    match notes.is_over() {
        true => console.say(win_line("You win", notes.view().shots().len())),
        false => console.say(UNFINISHED),
    }
}
