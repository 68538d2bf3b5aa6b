//! The guest as a player in the host's game: what they are told and asked. Nothing here reads any
//! board but the guest's own until the game is over.

use std::net::TcpListener;
use std::time::Duration;

use anyhow::{Context, Result};

use super::host::{Host, address_for_guest, place_question};
use super::{Code, NAMES, PLACE, RESIGN, SYMBOLS, UNDO};
use crate::console::placing::Undo;
use crate::console::render::lines::{waiting_for_ships, waiting_for_shot};
use crate::console::{Choice, Session};
use crate::formats::protocol::{self, Message, parse_board};
use crate::game::{Board, Game, History, Move};
use crate::setup::Setup;
use crate::support::{first_word, printable, shell_command};

/// How long a finished game stays open for a guest who has not seen the result.
const LINGER: Duration = Duration::from_secs(60);

/// The player at the other computer, as the host sees them.
#[derive(Clone)]
pub struct Guest {
    host: Host,
    name: String,
    /// What they type to join.
    command: String,
}

impl Guest {
    /// Starts to listen on `address`, and tells the host's player how the guest can join.
    pub fn invite(session: &mut Session, address: &str, name: &str) -> Result<Guest> {
        let listener = TcpListener::bind(address).with_context(|| {
            let address = printable(address);
            format!("cannot listen on {address} (--listen chooses another ADDRESS:PORT)")
        })?;
        let address = listener.local_addr()?;
        let code = Code::fresh()?;
        let reachable = address_for_guest(address)
            .map_or(format!("THIS-COMPUTER:{}", address.port()), |address| address.to_string());
        let command = shell_command(&["join".to_string(), reachable, code.to_string()]);
        session.say(format_args!("Listening on {address} with code {code}\n{command}"))?;
        session.say(format!("That is the command for {name}, on a network that you trust."))?;
        session.console.flush()?;
        let (host, incoming) = Host::open(listener, code, name)?;
        session.open_inbox(name, incoming);
        Ok(Guest { host, name: name.to_string(), command })
    }

    /// Describes a new game to the guest, who has `seat` in it.
    pub fn begin_game(&self, setup: &Setup, seat: usize) {
        self.host.begin_game(setup);
        // The guest gets no seed. A short one could be worked out from it, and so could the host's
        // layout from that.
        let mut opening = protocol::opening(setup, seat);
        opening.retain(|line| !matches!(line, Message::Seed(_)));
        opening.iter().for_each(|line| self.tell(line));
        let symbols: String = setup.fleet.iter().map(|ship| ship.symbol).collect();
        self.host.tell(format!("{SYMBOLS} {symbols}"));
        self.host.tell(format!("{NAMES} {},{}", setup.name(0), setup.name(1)));
    }

    /// Asks for their ships without waiting, so that both people can place at the same time.
    pub fn ask_to_place(&self) {
        self.host.ask(PLACE.to_string());
    }

    /// Waits for the ships that they have been asked for.
    pub fn await_board(&self, session: &mut Session, setup: &Setup, seat: usize) -> Result<Board> {
        loop {
            let answer = self.await_answer(session, Some(waiting_for_ships(&self.name)))?;
            match parse_board(&answer, setup) {
                Ok(board) => {
                    self.tell(&Message::Fleet { player: seat, layout: board.layout() });
                    return Ok(board);
                }
                Err(reason) => self.turn_out(session, &reason)?,
            }
            self.ask_to_place();
        }
    }

    /// Asks for their shot, and waits for it. If they go back to placing instead, they have been
    /// asked for their ships again when this returns.
    pub fn ask_shot(
        &self,
        session: &mut Session,
        setup: &Setup,
        history: &History,
        seat: usize,
    ) -> Result<Choice> {
        loop {
            self.host.ask(protocol::fire(history.rules, history.shots_due(seat)).to_string());
            session.say(waiting_for_shot(&self.name))?;
            let answer = self.await_answer(session, None)?;
            if let (UNDO, kept) = first_word(&answer)
                && history.moves.is_empty()
            {
                self.host.ask(place_question(setup, kept).unwrap_or(PLACE.to_string()));
                return Ok(Choice::Undo(Undo::LastShip));
            }
            if answer == RESIGN {
                return Ok(Choice::Resign);
            }
            match history.legal_shots(seat, &answer) {
                Ok(squares) => return Ok(Choice::Fire(squares)),
                Err(reason) => self.turn_out(session, &reason)?,
            }
        }
    }

    /// Tells them of the game's latest `moves`, and of the end if those have brought it.
    pub fn tell_moves(&self, setup: &Setup, game: &Game, seat: usize, moves: &[Move]) {
        protocol::reports(moves, setup.rules).for_each(|line| self.tell(&line));
        if moves.last().is_some_and(|last| setup.who_resigned(last).is_some()) {
            self.host.tell(RESIGN.to_string());
        }
        if let Some(ending) = protocol::ending(game) {
            self.tell(&protocol::fleet(game, 1 - seat));
            if !setup.has_next_game() {
                self.tell(&Message::Seed(setup.seeds.seed));
            }
            self.tell(&ending);
        }
    }

    /// Tells them all that has happened in a game that is being resumed.
    pub fn tell_game_so_far(&self, setup: &Setup, game: &Game, seat: usize) {
        self.tell(&protocol::fleet(game, seat));
        self.tell_moves(setup, game, seat, &game.history().moves);
    }

    /// Waits after the last game until the guest's program quits, which it does once it has shown
    /// the result.
    pub fn see_off(&self, session: &mut Session) -> Result<()> {
        session.console.flush()?;
        if !session.sees_quit_within(Duration::from_secs(1)) {
            session.say(format!("Waiting up to a minute for {} to see the result.", self.name))?;
            session.console.flush()?;
            session.sees_quit_within(LINGER);
        }
        Ok(())
    }

    pub fn announce_quit(&self) {
        self.host.quit();
    }

    fn tell(&self, message: &Message) {
        self.host.tell(message.to_string());
    }

    /// The command to join may have scrolled away by now, so we repeat it if the guest is not here.
    fn await_answer(&self, session: &mut Session, waiting: Option<String>) -> Result<String> {
        let absent = || format!("Waiting for {} to join:\n  {}", self.name, self.command);
        session.await_line(if self.host.has_guest() { waiting } else { Some(absent()) })
    }

    /// Hangs up on an answer that breaks the rules. Our own program never sends one.
    fn turn_out(&self, session: &mut Session, reason: &str) -> Result<()> {
        self.host.hang_up();
        session.say(format_args!("{} sent an answer that breaks the rules: {reason}.", self.name))
    }
}
