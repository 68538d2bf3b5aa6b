//! A game or a match as text: the set-up and the moves. See `docs/records.md`.

mod reader;

pub use reader::{Problem, read};

use super::Rule;
use super::protocol::{self, Message};
use crate::game::{Game, Mode, Move, Rules, ShipType};
use crate::paper::PaperGame;
use crate::setup::{GameNumber, LONGEST_MATCH, Setup};

/// How every record begins. The version follows.
const SIGNATURE: &str = "battleship record ";
/// The closing line of a game or a match that can go on.
pub const UNFINISHED: &str = "end unfinished";

/// In the record of a game on paper, this line stands where the players would.
const ASSIST: &str = "assist";

/// What a record file holds.
pub enum Saved {
    Games(Box<Record>),
    Paper(PaperGame),
}

impl Saved {
    pub fn can_go_on(&self) -> bool {
        match self {
            Saved::Games(record) => record.can_go_on(),
            Saved::Paper(paper) => !paper.is_over(),
        }
    }

    /// True once anyone has fired.
    pub fn has_shots(&self) -> bool {
        match self {
            Saved::Games(record) => {
                let Played { setup, game } = &record.last;
                has_shots(setup, game)
            }
            Saved::Paper(paper) => !paper.list().is_empty(),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Saved::Games(record) => record.text(),
            Saved::Paper(paper) => write_paper(paper),
        }
    }
}

/// One game, up to its last move.
pub struct Played {
    pub setup: Setup,
    pub game: Game,
}

/// A game or a match. Its finished games stay as text, which takes far less memory, until
/// [`Record::earlier`] reads them again one at a time.
pub struct Record {
    /// The first game's set-up.
    pub first: Setup,
    /// The text from the first game's layouts to the end, all of which has been checked.
    games: String,
    pub last: Played,
}

impl Record {
    pub fn can_go_on(&self) -> bool {
        self.last.game.history().in_play() || self.last.setup.has_next_game()
    }

    /// The first game's set-up in a match that is one game longer, or why there can be none.
    pub fn rematch(&self) -> Result<Setup, String> {
        let games = self.first.game_number.map_or(1, |game_number| game_number.of);
        if self.first.rules.mode() != Mode::Duel {
            Err("only a game between two players has a rematch".to_string())
        } else if self.can_go_on() {
            Err("it is not finished, so go on with it first, with resume".to_string())
        } else if games == LONGEST_MATCH {
            Err(format!("a match has at most {LONGEST_MATCH} games"))
        } else {
            Ok(Setup { game_number: Some(GameNumber::first(games + 1)), ..self.first.clone() })
        }
    }

    pub fn text(&self) -> String {
        let earlier = self.earlier().map(|played| game_text(&played.setup, &played.game));
        earlier.collect::<String>() + &closing_text(&self.last.setup, &self.last.game)
    }
}

/// True if anyone has fired in this game, or if its match has had an earlier one.
pub fn has_shots(setup: &Setup, game: &Game) -> bool {
    setup.game_number.is_some_and(|it| it.number > 1) || game.history().shots().next().is_some()
}

/// How a record ends if this is its latest game. The [`game_text`] of each earlier game goes before.
pub fn closing_text(setup: &Setup, game: &Game) -> String {
    let between_games = !game.history().in_play() && setup.has_next_game();
    if between_games { game_text(setup, game) + UNFINISHED + "\n" } else { game_text(setup, game) }
}

/// The record of a game on paper.
pub fn write_paper(paper: &PaperGame) -> String {
    let mut lines = head(paper.rules, paper.seed, &paper.fleet);
    lines.push(ASSIST.to_string());
    lines.extend(paper.list().iter().map(|note| format!("note {note}")));
    lines.push(end_of_paper(paper));
    lines.join("\n") + "\n"
}

/// The line of a record on which a note stands. Notes count from 0, and lines from 1.
pub fn line_of_note(record: &[u8], note: usize) -> usize {
    let text = String::from_utf8_lossy(record);
    let mut notes =
        (1..).zip(text.lines()).filter(|(_, line)| line.trim_start().starts_with("note"));
    notes.nth(note).map_or(1, |(number, _)| number)
}

fn end_of_paper(paper: &PaperGame) -> String {
    if paper.is_over() { Message::End(Some(0)).to_string() } else { UNFINISHED.to_string() }
}

fn head(rules: Rules, seed: u64, fleet: &[ShipType]) -> Vec<String> {
    let mut lines = vec![format!("{SIGNATURE}2")];
    lines.extend(Rule::list(rules).iter().map(Rule::to_string));
    lines.push(Message::Seed(seed).to_string());
    lines.extend(
        fleet.iter().map(|ship| format!("ship {} {} {}", ship.symbol, ship.size, ship.name)),
    );
    lines
}

/// The layouts, the moves and the result of one game. Before a first game comes the set-up.
pub fn game_text(setup: &Setup, game: &Game) -> String {
    let mut lines = Vec::new();
    if setup.game_number.is_none_or(|game_number| game_number.number == 1) {
        lines = head(setup.rules, setup.seeds.seed, &setup.fleet);
        let players = game.history().seats().map(|seat| (setup.role(seat), setup.name(seat)));
        lines.extend(players.map(|(role, name)| format!("player {role} {name}")));
    }
    lines.extend(setup.game_number.map(|game_number| Message::Match(game_number).to_string()));
    lines.extend(game.history().seats().map(|seat| protocol::fleet(game, seat).to_string()));
    lines.extend(game.history().moves.iter().flat_map(|played| move_lines(played, setup.rules)));
    lines.push(closing_line(game));
    lines.join("\n") + "\n"
}

fn move_lines(played: &Move, rules: Rules) -> Vec<String> {
    match played {
        Move::Forfeit { by } => vec![format!("forfeit {}", by + 1)],
        Move::Shot { .. } => {
            protocol::report(played, rules).iter().map(Message::to_string).collect()
        }
    }
}

fn closing_line(game: &Game) -> String {
    protocol::ending(game).map_or(UNFINISHED.to_string(), |end| end.to_string())
}
