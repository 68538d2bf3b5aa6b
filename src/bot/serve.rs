//! `battleship bot`: a built-in level on the bot's end of the protocol.

use std::io::{BufRead, Write};

use anyhow::{Result, anyhow, bail};

use super::listener::{IMPOSSIBLE, Listener};
use crate::ai::{CHECK_BUDGET, Computer, Level, is_impossible};
use crate::formats::protocol::{Message, layout_text, parse_message};
use crate::game::{Mode, Rules, ShipType, sizes, square_list};
use crate::layout::no_layout;
use crate::setup::Setup;
use crate::support::{Input, Seeds, read_line};

/// Plays until the input ends.
pub fn serve(level: Level, input: &mut dyn BufRead, output: &mut dyn Write) -> Result<()> {
    let mut server = Server {
        listener: Listener::new(Mode::Duel),
        computer: Computer::new(level, 0),
        last_game: None,
    };
    for number in 1u64.. {
        let line = match read_line(input) {
            Input::Line(line) => line,
            Input::TooLong => bail!("line {number}: the line is longer than 4 KiB"),
            Input::End => break,
        };
        let reply = parse_message(&line)
            .and_then(|message| message.map_or(Ok(None), |message| server.reply(message)));
        if let Some(reply) = reply.map_err(|cause| anyhow!("line {number}: {cause}"))? {
            writeln!(output, "{reply}")?;
            output.flush()?;
        }
    }
    Ok(())
}

struct Server {
    listener: Listener,
    computer: Computer,
    /// The rules and the fleet that the computer's memories are of.
    last_game: Option<(Rules, Vec<ShipType>)>,
}

impl Server {
    /// Takes in one message, and returns the reply if it asks for one.
    fn reply(&mut self, message: Message) -> Result<Option<String>, String> {
        let was_describing = self.listener.is_describing();
        self.listener.hear(message.clone())?;
        if self.listener.is_describing() {
            return Ok(None);
        } else if was_describing {
            self.begin_game();
        }
        let Setup { rules, fleet, entrants, game_number, .. } = &self.listener.setup;
        let seat = self.listener.seat;
        match message {
            Message::Place => {
                let layout = self.computer.choose_layout(*rules, &sizes(fleet), entrants.len());
                let layout = layout.ok_or_else(|| no_layout(*rules))?;
                let text = layout_text(&layout);
                self.listener.hear(Message::Fleet { player: seat, layout }).map(|()| Some(text))
            }
            Message::Fire => self.fire(1).map(Some),
            Message::FireSalvo(shots) => self.fire(shots).map(Some),
            Message::End(_) if game_number.is_some() => {
                self.computer.learn(&self.listener.knowledge());
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn fire(&self, shots: usize) -> Result<String, String> {
        let knowledge = self.listener.knowledge();
        if let Some((rival, _)) =
            knowledge.rivals().find(|(_, view)| is_impossible(view, CHECK_BUDGET))
        {
            return Err(format!("{IMPOSSIBLE} on player {}'s grid", rival + 1));
        }
        match self.computer.choose_salvo(&knowledge, shots) {
            squares if squares.len() == shots => Ok(square_list(squares)),
            _ => Err("there is nothing to fire at".to_string()),
        }
    }

    /// Forgets everything, unless this is a later game of the same match.
    fn begin_game(&mut self) {
        let Setup { rules, ref fleet, seeds: Seeds { seed, .. }, game_number, .. } =
            self.listener.setup;
        let this_game = game_number.map(|_| (rules, fleet.clone()));
        if game_number.is_none_or(|game_number| game_number.number == 1)
            || this_game != self.last_game
        {
            self.computer = Computer::new(self.computer.level, seed);
        }
        self.computer.seed = seed;
        self.last_game = this_game;
    }
}
