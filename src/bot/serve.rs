//! `battleship bot`: a built-in level on the bot's end of the protocol.

use std::io::{BufRead, Write};

use anyhow::{Result, anyhow, bail};

use super::listener::{IMPOSSIBLE, Listener};
use crate::ai::{self, Computer, Level};
use crate::formats::protocol::{Message, layout_text, parse_message};
use crate::game::{Mode, sizes};
use crate::layout::NO_LAYOUT;
use crate::support::{Input, read_line};

/// Plays until the input ends.
pub fn serve(level: Level, input: &mut dyn BufRead, output: &mut dyn Write) -> Result<()> {
    let mut listener = Listener::new(Mode::Duel);
    for number in 1u64.. {
        let line = match read_line(input) {
            Input::Line(line) => line,
            Input::TooLong => bail!("line {number}: the line is longer than 4 KiB"),
            Input::End => break,
        };
        let reply = parse_message(&line).and_then(|message| {
            message.map_or(Ok(None), |message| reply(level, &mut listener, message))
        });
        if let Some(reply) = reply.map_err(|cause| anyhow!("line {number}: {cause}"))? {
            writeln!(output, "{reply}")?;
            output.flush()?;
        }
    }
    Ok(())
}

/// Takes in one message, and returns the reply if it asks for one.
fn reply(
    level: Level,
    listener: &mut Listener,
    message: Message,
) -> Result<Option<String>, String> {
    listener.hear(message.clone())?;
    let Listener { seat, seed, ref fleet, ref history, .. } = *listener;
    match message {
        Message::Place => {
            let layout = Computer::new(level, seed).choose_layout(
                history.rules,
                &sizes(fleet),
                history.views.len(),
            );
            let layout = layout.ok_or(NO_LAYOUT)?;
            let text = layout_text(&layout);
            listener.hear(Message::Fleet { player: seat, layout }).map(|()| Some(text))
        }
        Message::Fire => {
            let knowledge = listener.knowledge();
            if let Some((rival, _)) = knowledge.rivals().find(|(_, view)| ai::is_impossible(view)) {
                return Err(format!("{IMPOSSIBLE} on player {}'s grid", rival + 1));
            }
            let square = Computer::new(level, seed).choose_shot(&knowledge);
            Ok(Some(square.ok_or("there is nothing to fire at")?.to_string()))
        }
        _ => Ok(None),
    }
}
