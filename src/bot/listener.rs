//! Builds up what a player knows from the lines of the protocol. `battleship bot` and the guest in
//! a game on two computers both follow the game this way.

use crate::formats::Rule;
use crate::formats::protocol::Message;
use crate::game::{
    Answer, Board, Coord, Error, History, Knowledge, MAX_SHIPS, Mode, Rules, State, View,
    check_fleet, next_type,
};
use crate::setup::{Entrant, Role, Setup};
use crate::support::Seeds;

pub const IMPOSSIBLE: &str = "no layout could produce these answers";

pub struct Listener {
    /// The game, as far as it has been described.
    pub setup: Setup,
    pub seat: usize,
    pub own: Option<Board>,
    /// The rival's ships, which are shown when a game of a match ends.
    shown: Option<Board>,
    pub history: History,
}

impl Listener {
    pub fn new(mode: Mode) -> Listener {
        let rules = Rules::CLASSIC.in_mode(mode);
        let seeds = Seeds { seed: 0, game: 0 };
        let entrants = vec![Entrant::unnamed(Role::Bot); 2];
        Listener {
            setup: Setup { rules, fleet: Vec::new(), seeds, entrants, game_number: None },
            seat: 0,
            own: None,
            shown: None,
            history: History::new(rules, Vec::new(), State::SetUp),
        }
    }

    /// True from a `game` line until the rules, the players and the fleet have all been heard.
    pub fn is_describing(&self) -> bool {
        self.history.state == State::SetUp
    }

    pub fn knowledge(&self) -> Knowledge<'_> {
        let board = |seat| if seat == self.seat { self.own.as_ref() } else { self.shown.as_ref() };
        let boards = self.history.seats().map(board);
        Knowledge { history: &self.history, seat: Some(self.seat), boards: boards.collect() }
    }

    /// Takes in one message, or says why it cannot be true.
    pub fn hear(&mut self, message: Message) -> Result<(), String> {
        let describing = self.is_describing();
        let setup = &mut self.setup;
        match message {
            Message::Rule(Rule::Game(mode)) => *self = Listener::new(mode),
            Message::Rule(rule) if describing => setup.rules = rule.apply(setup.rules)?,
            Message::Match(game_number) if describing => setup.game_number = Some(game_number),
            Message::Players(players) if describing => {
                setup.entrants.resize(players, Entrant::unnamed(Role::Bot))
            }
            Message::You(seat) if describing => self.seat = seat,
            Message::Seed(seed) if describing => setup.seeds.seed = seed,
            Message::Ship { size, name } if describing && setup.fleet.len() < MAX_SHIPS => {
                setup.fleet.push(next_type(&setup.fleet, &name, size))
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
                self.own = Some(Board::with_layout(setup.rules, &setup.fleet, &layout)?)
            }
            Message::Fleet { player, layout }
                if player != self.seat && setup.game_number.is_some() =>
            {
                self.shown = Some(Board::with_layout(setup.rules, &setup.fleet, &layout)?)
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
        let rules = self.setup.rules;
        let players = self.setup.entrants.len();
        check_fleet(&self.setup.fleet, rules)?;
        self.check_seat(self.seat)?;
        if players > 2 && !rules.is_melee() {
            return Err(format!("a duel has 2 players, not {players}"));
        }
        let views = vec![View::new(rules, &self.setup.fleet); players];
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
        if grid == self.seat
            && let Some(own) = &mut self.own
        {
            own.receive(at).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn check_seat(&self, seat: usize) -> Result<(), String> {
        let players = self.setup.entrants.len();
        if seat >= players {
            return Err(format!("there is no player {} among {players}", seat + 1));
        }
        Ok(())
    }
}
