//! What the host tells the guest, and asks. Nothing here reads a board but the guest's own until
//! the game is over.

use std::net::TcpListener;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{NAMES, PLACE, SYMBOLS, UNDO, Watch};
use crate::console::Console;
use crate::console::placing::Undo;
use crate::console::render::lines::{waiting_for_ships, waiting_for_shot};
use crate::formats::protocol::{self, Message, layout_text, parse_layout};
use crate::game::{Board, Coord, Game, History};
use crate::net::{Code, Host, address_for_guest};
use crate::referee::{legal_board, legal_shots};
use crate::setup::Setup;
use crate::support::{first_word, printable, shell_command};

/// How long a finished game stays open for a guest who has not seen the result.
const LINGER: Duration = Duration::from_secs(60);
const MOMENT: Duration = Duration::from_secs(1);

/// The second player, as the host sees them.
pub struct Guest {
    line: Host,
    name: String,
    /// What they type to join.
    command: String,
    moves_told: usize,
}

impl Guest {
    /// Opens the door, and says how to get in.
    pub fn invite(console: &mut Console, address: &str, name: &str) -> Result<Guest> {
        let listener = TcpListener::bind(address).with_context(|| {
            format!(
                "cannot listen on {} (--listen chooses another ADDRESS:PORT)",
                printable(address)
            )
        })?;
        let (address, code) = (listener.local_addr()?, Code::fresh()?);
        let reachable = address_for_guest(address)
            .map_or(format!("THIS-COMPUTER:{}", address.port()), |address| address.to_string());
        let command = shell_command(&["join".to_string(), reachable, code.to_string()]);
        console.say(format_args!("Listening on {address} with code {code}\n{command}"))?;
        console
            .say(format_args!("That is the command for {name}, on a network that you trust."))?;
        console.output.flush()?;
        let (line, events) = Host::open(listener, code)?;
        console.watch = Some(Watch::new(name, events)?);
        Ok(Guest { line, name: name.to_string(), command, moves_told: 0 })
    }

    pub fn seat(setup: &Setup) -> usize {
        setup.first_order()[1]
    }

    /// Describes a new game, and lets them begin to place their ships.
    pub fn begin_game(&mut self, setup: &Setup) {
        self.describe(setup);
        self.line.ask(PLACE.to_string());
    }

    /// Tells of a game from a record.
    pub fn retell(&mut self, setup: &Setup, game: &Game) {
        self.describe(setup);
        self.tell(&protocol::fleet(game, Guest::seat(setup)));
        self.follow(setup, game);
    }

    /// Tells of the moves that are new, and of the end if they have brought it.
    pub fn follow(&mut self, setup: &Setup, game: &Game) {
        let new = &game.history().moves[self.moves_told..];
        self.moves_told += new.len();
        new.iter()
            .flat_map(|played| protocol::report(played, setup.rules))
            .for_each(|line| self.tell(&line));
        if let Some(ending) = protocol::ending(game).filter(|_| !new.is_empty()) {
            self.tell(&protocol::fleet(game, 1 - Guest::seat(setup)));
            if setup.next_game().is_none() {
                self.tell(&Message::Seed(setup.seeds.seed));
            }
            self.tell(&ending);
        }
    }

    /// Waits for their ships.
    pub fn board(&mut self, console: &mut Console, setup: &Setup) -> Result<Board> {
        loop {
            let answer = self.await_answer(console, Some(waiting_for_ships(&self.name)))?;
            match legal_board(setup, &answer) {
                Ok(board) => {
                    self.tell(&Message::Fleet {
                        player: Guest::seat(setup),
                        layout: board.layout(),
                    });
                    return Ok(board);
                }
                Err(reason) => self.turn_out(console, &reason)?,
            }
            self.line.ask(PLACE.to_string());
        }
    }

    /// Waits for their squares. Before the first shot, it may fail with an [`Undo`].
    pub fn ask_shot(
        &mut self,
        console: &mut Console,
        history: &History,
        seat: usize,
    ) -> Result<Vec<Coord>> {
        loop {
            self.line.ask(protocol::fire(history.rules, history.shots_due(seat)).to_string());
            console.say(waiting_for_shot(&self.name))?;
            let answer = self.await_answer(console, None)?;
            if let (UNDO, kept) = first_word(&answer)
                && history.moves.is_empty()
            {
                self.line.ask(format!(
                    "{PLACE} {}",
                    layout_text(&parse_layout(kept, history.rules.size()).unwrap_or_default())
                ));
                return Err(Undo::LastShip.into());
            }
            match legal_shots(history, seat, &answer) {
                Ok(squares) => return Ok(squares),
                Err(reason) => self.turn_out(console, &reason)?,
            }
        }
    }

    /// After the last game. The guest quits once it has shown the result.
    pub fn see_off(&self, console: &mut Console) -> Result<()> {
        console.output.flush()?;
        if !console.sees_quit_within(MOMENT) {
            console
                .say(format_args!("Waiting up to a minute for {} to see the result.", self.name))?;
            console.output.flush()?;
            console.sees_quit_within(LINGER);
        }
        Ok(())
    }

    pub fn announce_quit(&self) {
        self.line.quit();
    }

    fn describe(&mut self, setup: &Setup) {
        self.moves_told = 0;
        // A short seed can be worked out from a bot's own, and the host's layout from that.
        let opening = protocol::opening(setup, Guest::seat(setup));
        opening
            .iter()
            .filter(|line| !matches!(line, Message::Seed(_)))
            .for_each(|line| self.tell(line));
        let symbols: String = setup.fleet.iter().map(|ship| ship.symbol).collect();
        self.line.tell(format!("{SYMBOLS} {symbols}"));
        self.line.tell(format!("{NAMES} {},{}", setup.name(0), setup.name(1)));
    }

    fn tell(&self, message: &Message) {
        self.line.tell(message.to_string());
    }

    /// The command may have scrolled away by now, so it is repeated for a guest who is not here.
    fn await_answer(&self, console: &mut Console, waiting: Option<String>) -> Result<String> {
        let absent = || format!("Waiting for {} to join:\n  {}", self.name, self.command);
        console.await_line(if self.line.has_guest() { waiting } else { Some(absent()) })
    }

    /// Our own program never sends such an answer.
    fn turn_out(&self, console: &mut Console, reason: &str) -> Result<()> {
        self.line.hang_up();
        console.say(format_args!("{} sent an answer that breaks the rules: {reason}.", self.name))
    }
}
