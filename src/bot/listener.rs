//! Builds up what a player knows from the lines of the protocol.

use crate::formats::Rule;
use crate::formats::protocol::Message;
use crate::game::{
    Answer, Board, Coord, Error, History, Knowledge, MAX_SHIPS, Mode, Rules, ShipType, State, View,
    check_fleet, next_type,
};
use crate::setup::GameNumber;

pub const IMPOSSIBLE: &str = "no layout could produce these answers";

pub struct Listener {
    pub seat: usize,
    pub seed: u64,
    pub fleet: Vec<ShipType>,
    pub game_number: Option<GameNumber>,
    players: usize,
    pub own: Option<Board>,
    /// The rival's ships, which are shown when the game ends.
    shown: Option<Board>,
    /// In set-up while the game is still being described.
    pub history: History,
}

impl Listener {
    pub fn new(mode: Mode) -> Listener {
        let history = History::new(Rules::CLASSIC.in_mode(mode), Vec::new(), State::SetUp);
        Listener {
            seat: 0,
            seed: 0,
            fleet: Vec::new(),
            game_number: None,
            players: 2,
            own: None,
            shown: None,
            history,
        }
    }

    pub fn knowledge(&self) -> Knowledge<'_> {
        let board = |seat| if seat == self.seat { self.own.as_ref() } else { self.shown.as_ref() };
        let boards = self.history.seats().map(board);
        Knowledge { history: &self.history, seat: Some(self.seat), boards: boards.collect() }
    }

    /// Takes in one message, or says why it cannot be true.
    pub fn hear(&mut self, message: Message) -> Result<(), String> {
        let describing = self.history.state == State::SetUp;
        match message {
            Message::Rule(Rule::Game(mode)) => *self = Listener::new(mode),
            Message::Rule(rule) if describing => {
                self.history.rules = rule.apply(self.history.rules)?
            }
            Message::Match(game_number) if describing => self.game_number = Some(game_number),
            Message::Players(players) if describing => self.players = players,
            Message::You(seat) if describing => self.seat = seat,
            Message::Seed(seed) if describing => self.seed = seed,
            Message::Ship { size, name } if describing && self.fleet.len() < MAX_SHIPS => {
                self.fleet.push(next_type(&self.fleet, &name, size))
            }
            Message::Ship { .. } if describing => return Err(Error::TooManyShips.to_string()),
            Message::End(_) => {}
            _ if describing => return self.begin().and_then(|()| self.hear(message)),
            Message::Shot { by, square, grid, answer } => {
                self.hear_shot(by, square, grid, answer)?
            }
            Message::Fleet { player, layout }
                if player == self.seat && self.history.views[player].shots().is_empty() =>
            {
                self.own = Some(Board::with_layout(self.history.rules, &self.fleet, &layout)?)
            }
            Message::Fleet { player, layout }
                if player != self.seat && self.game_number.is_some() =>
            {
                self.shown = Some(Board::with_layout(self.history.rules, &self.fleet, &layout)?)
            }
            Message::Out(seat) if self.history.alive.get(seat) == Some(&true) => {
                self.history.forfeit(seat)
            }
            Message::Place
            | Message::Fire
            | Message::FireSalvo(_)
            | Message::Fleet { .. }
            | Message::Out(_) => {}
            _ => return Err("the rules cannot change during a game: send \"game\" first".into()),
        }
        Ok(())
    }

    /// Ends the description of the game.
    pub fn begin(&mut self) -> Result<(), String> {
        let rules = self.history.rules;
        check_fleet(&self.fleet, rules)?;
        self.check_seat(self.seat)?;
        if self.players > 2 && !rules.is_melee() {
            return Err(format!("a duel has 2 players, not {}", self.players));
        }
        let views = vec![View::new(rules, &self.fleet); self.players];
        self.history = History::new(rules, views, State::Turn(0));
        Ok(())
    }

    fn hear_shot(
        &mut self,
        by: usize,
        at: Coord,
        grid: usize,
        answer: Answer,
    ) -> Result<(), String> {
        self.check_seat(by.max(grid))?;
        let view = &self.history.views[grid];
        view.check_target(at).map_err(|error| error.to_string())?;
        if let Answer::Sank { name, size } = &answer
            && view.find_afloat(name, *size).is_none()
        {
            return Err(format!("{IMPOSSIBLE}: no {name} of size {size} is afloat"));
        }
        self.history.record(by, at, grid, answer);
        if let Some(own) = self.own.as_mut().filter(|_| grid == self.seat) {
            own.receive(at).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn check_seat(&self, seat: usize) -> Result<(), String> {
        if seat >= self.players {
            return Err(format!("there is no player {} among {}", seat + 1, self.players));
        }
        Ok(())
    }
}
