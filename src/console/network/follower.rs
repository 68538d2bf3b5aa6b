//! Builds up the guest's picture of the game from the host's lines. It believes none unchecked.

use super::{NAMES, PLACE, SYMBOLS};
use crate::bot::Listener;
use crate::formats::Rule;
use crate::formats::protocol::{Message, parse_layout, parse_message};
use crate::formats::record::Played;
use crate::game::{Board, Game, History, Mode, Position, State, parse_symbol};
use crate::net::CAUGHT_UP;
use crate::setup::{Entrant, Role, Setup};
use crate::support::{Seeds, first_word};

const OUT_OF_ORDER: &str = "its lines are out of order";

/// What a line calls for.
pub enum Heard {
    Nothing,
    CaughtUp,
    NewGame,
    /// Our ships were accepted, or a shot has landed.
    Progress,
    Question(Question),
    End(Box<Played>),
}

pub enum Question {
    /// With the ships that are placed already.
    Place(Board),
    Fire,
}

pub struct Follower {
    listener: Listener,
    seed: u64,
    /// From the end of a game's description until the next begins.
    setup: Option<Setup>,
    /// The host's ships, which come at the end.
    shown: Vec<Position>,
}

impl Follower {
    pub fn new(seed: u64) -> Follower {
        Follower { listener: Listener::new(Mode::Duel), seed, setup: None, shown: Vec::new() }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_ref()
    }

    pub fn history(&self) -> &History {
        &self.listener.history
    }

    pub fn own(&self) -> Option<&Board> {
        self.listener.own.as_ref()
    }

    pub fn seat(&self) -> usize {
        self.listener.seat
    }

    pub fn rival(&self) -> usize {
        usize::from(self.seat() == 0)
    }

    pub fn hear(&mut self, line: &str) -> Result<Heard, String> {
        match (first_word(line), &self.setup) {
            ((CAUGHT_UP, ""), _) => Ok(Heard::CaughtUp),
            ((SYMBOLS, symbols), None) => {
                for (ship, symbol) in self.listener.fleet.iter_mut().zip(symbols.chars()) {
                    ship.symbol = parse_symbol(&symbol.to_string())
                        .ok_or("a symbol is not a letter or digit")?;
                }
                Ok(Heard::Nothing)
            }
            ((NAMES, names), None) => self.begin(names).map(|()| Heard::NewGame),
            ((PLACE, draft), Some(Setup { rules, fleet, .. })) => {
                let layout = parse_layout(draft, rules.size())?;
                let draft =
                    Board::with_layout(*rules, &fleet[..layout.len().min(fleet.len())], &layout)?;
                Ok(Heard::Question(Question::Place(draft)))
            }
            _ => parse_message(line)?
                .map_or(Ok(Heard::Nothing), |message| self.hear_message(message)),
        }
    }

    fn hear_message(&mut self, message: Message) -> Result<Heard, String> {
        let (state, seat, has_ships) = (self.history().state, self.seat(), self.own().is_some());
        match (message, &mut self.setup) {
            (Message::Rule(Rule::Game(Mode::Duel)), _) => *self = Follower::new(self.seed),
            (Message::Rule(Rule::Game(_)), _) => return Err("it is not a game for two".to_string()),
            (
                message @ (Message::Rule(_)
                | Message::Match(_)
                | Message::Players(_)
                | Message::You(_)
                | Message::Ship { .. }),
                None,
            ) => self.listener.hear(message)?,
            (Message::Fleet { player, layout }, Some(_)) if player != seat => self.shown = layout,
            (message @ Message::Fleet { .. }, Some(_)) => {
                return self.listener.hear(message).map(|()| Heard::Progress);
            }
            (message @ Message::Shot { by, grid, .. }, Some(_))
                if has_ships && state == State::Turn(by) && grid != by =>
            {
                return self.listener.hear(message).map(|()| Heard::Progress);
            }
            (Message::Fire | Message::FireSalvo(_), _) if state == State::Turn(seat) => {
                return Ok(Heard::Question(Question::Fire));
            }
            (Message::Seed(seed), Some(setup)) => setup.seeds.seed = seed,
            (Message::End(Some(winner)), _) => return self.finish(winner).map(Heard::End),
            _ => return Err(OUT_OF_ORDER.to_string()),
        }
        Ok(Heard::Nothing)
    }

    /// The names come last in a description.
    fn begin(&mut self, names: &str) -> Result<(), String> {
        let (first, second) = names.split_once(',').ok_or("it names one player")?;
        let entrants =
            vec![Entrant::named(first, Role::Human)?, Entrant::named(second, Role::Human)?];
        self.listener.begin()?;
        let Listener { game_number, ref fleet, ref history, .. } = self.listener;
        let seeds = Seeds {
            seed: self.seed,
            game: game_number.map_or(0, |game_number| game_number.number as u64 - 1),
        };
        self.setup = Some(Setup {
            rules: history.rules,
            fleet: fleet.clone(),
            seeds,
            entrants,
            game_number,
        });
        Ok(())
    }

    /// Plays the game again on both boards, which shows whether the host's answers were true.
    fn finish(&mut self, winner: usize) -> Result<Box<Played>, String> {
        let setup = self.setup.take().ok_or(OUT_OF_ORDER)?;
        // A bot in the host's seat may have forfeited, even instead of placing.
        let theirs = if self.shown.is_empty() { &[][..] } else { &setup.fleet };
        let mut boards = vec![Board::with_layout(setup.rules, theirs, &self.shown)?];
        boards.insert(self.seat(), self.own().ok_or(OUT_OF_ORDER)?.repaired());
        let mut game = Game::started(setup.rules, boards);
        let moves = &self.history().moves;
        let is_true = moves.iter().all(|played| game.repeat(played).is_ok())
            && game.history().moves == *moves;
        if game.history().in_play() {
            game.forfeit(self.rival()).map_err(|error| error.to_string())?;
        }
        if !is_true || game.state() != State::Won(winner) {
            return Err("its answers do not fit the ships that it shows".to_string());
        }
        Ok(Box::new(Played { setup, game }))
    }
}
