//! One row for each game and player. There are no timings, so a seed fixes every byte.

use super::runner::Outcome;
use crate::bot::Fault;
use crate::formats::csv::cell;
use crate::game::Mode;

pub const HEADER: &str = "game,player,seat,opponent,shots,win,forfeit";

pub fn rows(mode: Mode, names: &[String], game: u64, outcomes: &[Outcome]) -> String {
    let mut rows = String::new();
    for Outcome { player, seat, shots, win, fault, .. } in outcomes {
        let opponent = outcomes.iter().find(|other| mode == Mode::Duel && other.player != *player);
        let opponent = cell(opponent.map_or("", |other| &names[other.player]));
        let reason = cell(&fault.as_ref().map(Fault::reason).unwrap_or_default());
        let name = cell(&names[*player]);
        let seat = seat + 1;
        rows += &format!("{game},{name},{seat},{opponent},{shots},{win},{reason}\n");
    }
    rows
}
