//! The guest believes nothing that the host says without checking it. Each function here returns
//! what is wrong, if anything is.

use crate::bot::Listener;
use crate::formats::Rule;
use crate::formats::protocol::{Message, parse_layout};
use crate::formats::record::Played;
use crate::game::{Board, Coord, Game, Mode, Position, State, parse_symbol};
use crate::setup::{Entrant, Role, Setup};

const OUT_OF_ORDER: &str = "its lines are out of order";
const CHANGED_SHIPS: &str = "it has changed your ships";
const CHANGED_SHOT: &str = "it has changed your shot";

/// Checks that an honest host could send this message now.
pub fn check_order(listener: &Listener, message: &Message) -> Result<(), String> {
    let state = listener.history.state;
    let is_in_order = match *message {
        Message::Rule(Rule::Game(Mode::Duel)) => true,
        Message::Rule(Rule::Game(_)) => return Err("it is not a game for two".to_string()),
        Message::Rule(_)
        | Message::Match(_)
        | Message::Players(_)
        | Message::You(_)
        | Message::Ship { .. } => listener.is_describing(),
        Message::Fleet { .. } | Message::Seed(_) | Message::End(Some(_)) => {
            !listener.is_describing()
        }
        Message::Shot { by, grid, .. } => {
            listener.own.is_some() && state == State::Turn(by) && grid != by
        }
        Message::Fire | Message::FireSalvo(_) => state == State::Turn(listener.seat),
        Message::Place | Message::Out(_) | Message::End(None) => false,
    };
    if is_in_order { Ok(()) } else { Err(OUT_OF_ORDER.to_string()) }
}

/// What the guest has answered, and the host has yet to repeat. Until the first answer, the host may
/// be telling us what we did before we joined, so there is nothing to hold it to.
#[derive(Default)]
pub struct Answers {
    any_given: bool,
    layout: Option<Vec<Position>>,
    shots: Vec<Coord>,
    has_resigned: bool,
}

impl Answers {
    /// Notes our ships, which are all of them or those that are left after an undo.
    pub fn note_layout(&mut self, layout: Vec<Position>) {
        self.any_given = true;
        self.layout = Some(layout);
    }

    pub fn note_shots(&mut self, shots: Vec<Coord>) {
        self.any_given = true;
        self.shots = shots;
    }

    pub fn note_resignation(&mut self) {
        self.any_given = true;
        self.has_resigned = true;
    }

    /// Checks that the player in turn can have resigned, and returns their seat.
    pub fn check_resignation(&mut self, listener: &Listener) -> Result<usize, String> {
        let State::Turn(seat) = listener.history.state else {
            return Err(OUT_OF_ORDER.to_string());
        };
        if seat == listener.seat && self.any_given && !self.has_resigned {
            return Err("it says that you resigned".to_string());
        }
        self.has_resigned = false;
        Ok(seat)
    }

    /// Checks that a message says nothing of the player in `seat` but what they answered.
    pub fn check(&mut self, seat: usize, message: &Message) -> Result<(), String> {
        if !self.any_given {
            return Ok(());
        }
        match message {
            Message::Fleet { player, layout } if *player == seat => {
                let ours = self.layout.take();
                if ours.as_ref() != Some(layout) {
                    return Err(CHANGED_SHIPS.to_string());
                }
            }
            Message::Shot { by, square, .. } if *by == seat => {
                let index = self.shots.iter().position(|shot| shot == square);
                self.shots.remove(index.ok_or(CHANGED_SHOT)?);
            }
            Message::Fire | Message::FireSalvo(_) if !self.shots.is_empty() => {
                return Err(CHANGED_SHOT.to_string());
            }
            // A game can end before all our shots have landed.
            Message::End(_) => {
                self.layout = None;
                self.shots.clear();
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks the ships that a `place` says we have placed already.
    pub fn check_draft(&mut self, listener: &Listener, draft: &Board) -> Result<(), String> {
        let ours = self.layout.take().or(listener.own.is_none().then(Vec::new));
        if self.any_given && ours != Some(draft.layout()) {
            Err(CHANGED_SHIPS.to_string())
        } else {
            Ok(())
        }
    }
}

/// Gives the ships the symbols of a `symbols` line.
pub fn read_symbols(setup: &mut Setup, symbols: &str) -> Result<(), String> {
    for (ship, symbol) in setup.fleet.iter_mut().zip(symbols.chars()) {
        ship.symbol =
            parse_symbol(&symbol.to_string()).ok_or("a symbol is not a letter or digit")?;
    }
    Ok(())
}

/// The two players of a `names` line.
pub fn read_names(names: &str) -> Result<Vec<Entrant>, String> {
    let (first, second) = names.split_once(',').ok_or("it names one player")?;
    [first, second].into_iter().map(|name| Entrant::named(name, Role::Human)).collect()
}

/// The ships of a `place`, `draft` or `undo` line, if they are a legal start on the fleet.
pub fn read_draft(setup: &Setup, draft: &str) -> Result<Board, String> {
    let layout = parse_layout(draft, setup.rules.size())?;
    let placed = &setup.fleet[..layout.len().min(setup.fleet.len())];
    Ok(Board::with_layout(setup.rules, placed, &layout)?)
}

/// Plays a finished game again on both boards, which shows whether the host's answers were true.
pub fn replay(
    listener: Listener,
    host_layout: &[Position],
    winner: usize,
) -> Result<Played, String> {
    let Listener { setup, seat, own, history, .. } = listener;
    // A bot in the host's seat may have forfeited, and even before it placed any ships.
    let host_fleet = if host_layout.is_empty() { &[][..] } else { &setup.fleet };
    let mut boards = vec![Board::with_layout(setup.rules, host_fleet, host_layout)?];
    boards.insert(seat, own.ok_or(OUT_OF_ORDER)?.repaired());
    let mut game = Game::started(setup.rules, boards);
    let is_true = history.moves.iter().all(|played| game.repeat(played).is_ok())
        && game.history().moves == history.moves;
    if game.history().in_play() {
        game.forfeit(1 - seat).map_err(|error| error.to_string())?;
    }
    if !is_true || game.state() != State::Won(winner) {
        return Err("its answers do not fit the ships that it shows".to_string());
    }
    Ok(Played { setup, game })
}
