//! The guest's end.

use std::io::{self, BufReader, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::wire::whole_line;
use super::{Code, Event, HELLO, QUIT, REPLACED, REPLY, VERSION, WELCOME, Wire};
use crate::support::{first_word, printable, quoted};

const TIME_TO_ANSWER: Duration = Duration::from_secs(15);

/// A host that sends more than this ahead is made to wait.
const MOST_LINES_AHEAD: usize = 64;

/// Joins the game at `address`, or says why not.
pub fn call(address: &str, code: &Code) -> Result<(Wire, Receiver<Event>)> {
    let shown = printable(address);
    let stream = connect(address).with_context(|| format!("cannot connect to {shown}"))?;
    stream.set_read_timeout(Some(TIME_TO_ANSWER))?;
    let said = (&stream).write_all(format!("{HELLO}{VERSION} {code}\n").as_bytes());
    let mut input = BufReader::new(stream);
    let reply = said.ok().and_then(|()| whole_line(&mut input));
    let reply = reply.with_context(|| {
        format!("{shown} gave no answer: it is busy, or is not a battleship host")
    })?;
    match reply.strip_prefix(REPLY).map(first_word) {
        Some((VERSION, WELCOME)) => {}
        Some((VERSION, _)) => bail!("the code is wrong: ask the host for the one on their screen"),
        Some((other, _)) => bail!(
            "the host has version {} of the network game, and this program has version {VERSION}: install the same release on both",
            quoted(other)
        ),
        None => bail!("{shown} is not a battleship host: it said {}", quoted(&reply)),
    }
    let (events, receiver) = mpsc::sync_channel(MOST_LINES_AHEAD);
    let wire = Wire::open(input, move |line| {
        let _ = events.send(match line {
            Some(line) if line == QUIT => Event::Quit,
            Some(line) if line == REPLACED => Event::Replaced,
            Some(line) => Event::Line(line),
            None => Event::HostGone,
        });
    })?;
    Ok((wire, receiver))
}

/// A name may stand for several addresses.
fn connect(address: &str) -> io::Result<TcpStream> {
    let mut connected = Err(io::Error::other("the name has no address"));
    for address in address.to_socket_addrs()? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, TIME_TO_ANSWER));
    }
    connected
}
