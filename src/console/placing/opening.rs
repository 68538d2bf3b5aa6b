//! The opening question of the main game: how many ships, or which file?

use anyhow::Result;

use super::Roster;
use crate::console::render::lines::ships_read;
use crate::console::render::list::list_lines;
use crate::console::{Session, typed_path};
use crate::formats::fleet_file::{Entry, Purpose};
use crate::game::{Board, MAX_SHIPS, Rules, STANDARD_SEVEN, check_area, fleet_of};
use crate::storage::{check_playable, load_fleet};
use crate::support::{check_keyboard, quoted, whole_number};

/// The prompt is short, so that a file's name fits on its line.
const INVITATION: &str = "Press Enter for the standard seven ships, or invent your own.";
const PROMPT: &str = "How many ships? (a number or a file name):";

const HELP: &str = "\
Both sides get the same ships. You can answer with:
  a number      to invent that many ships, one at a time
  a file name   to read them from a fleet file, such as data/fleet.txt
  nothing       for the standard seven, from Aircraft Carrier to Row boat
  rules         to see the rules of this game
  quit          to stop";

pub fn ask_fleet(session: &mut Session, rules: Rules) -> Result<Roster> {
    let most =
        (1..=MAX_SHIPS).rfind(|&ships| check_area(&vec![1; ships], rules).is_ok()).unwrap_or(1);
    session.say(INVITATION)?;
    loop {
        let answer =
            session.ask_allowing(PROMPT, HELP, rules, |answer| typed_path(answer).is_file())?;
        if answer.eq_ignore_ascii_case("list") {
            session.say_all(&list_lines(&Board::new(rules)))?;
        } else if answer.is_empty() {
            let entries: Vec<Entry> =
                fleet_of(STANDARD_SEVEN).iter().map(Entry::unplaced).collect();
            match check_playable(&entries, rules, Purpose::Layout) {
                Ok(()) => return Ok(Roster::listed(entries)),
                Err(cause) => session.refuse(cause)?,
            }
        } else if whole_number(answer.trim_start_matches('-')).is_some() {
            match whole_number(&answer).filter(|count| (1..=most).contains(count)) {
                Some(count) => return Ok(Roster::invented(count)),
                None => session.refuse(format_args!("each side gets 1 to {most} ships"))?,
            }
        } else if answer.chars().all(char::is_numeric)
            && let Err(reason) = check_keyboard(&answer)
        {
            session.refuse(reason)?;
        } else if typed_path(&answer).try_exists().is_ok_and(|exists| !exists) {
            let advice = "type the number in digits, such as 5, or the name of a fleet file";
            let reason = format!("there is no file called {}; {advice}", quoted(&answer));
            session.refuse_answer(&answer, reason)?;
        } else {
            match load_fleet(&typed_path(&answer), rules, Purpose::Layout) {
                Ok(file) => return listed_fleet(session, file.entries),
                Err(error) => session.say(format_args!("{error:#}"))?,
            }
        }
    }
}

/// The ships of a file. Saying how many there were lets the player see that none was lost.
pub fn listed_fleet(session: &mut Session, entries: Vec<Entry>) -> Result<Roster> {
    let unplaced = entries.iter().filter(|entry| entry.position().is_none()).count();
    session.say(ships_read(entries.len(), unplaced))?;
    Ok(Roster::listed(entries))
}
