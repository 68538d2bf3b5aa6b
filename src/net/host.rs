//! The host's end. It keeps all that the guest has been told, and the question that is open, so a
//! guest can come and go while the host is busy at a prompt.

use std::io::{self, BufReader};
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use super::acceptor::Acceptor;
use super::verify::read_draft;
use super::{CAUGHT_UP, Code, Connection, DRAFT, PLACE, QUIT, REPLACED, REPLY, VERSION, WELCOME};
use crate::console::Incoming;
use crate::formats::protocol::layout_text;
use crate::setup::Setup;
use crate::support::{first_word, lock};

const GAME_WAITS: &str = "The game will wait for them to join again with the same command.";
const SAME_RELEASE: &str = "Install the same release of battleship on both computers.";

/// A handle on the host's state, which the acceptor's and the connection's threads share.
#[derive(Clone)]
pub struct Host(Arc<Mutex<HostState>>);

struct HostState {
    connection: Option<Connection>,
    /// How often a guest has joined. A line from any but the latest is ignored.
    joins: u64,
    /// Every line of the match so far.
    told: Vec<String>,
    question: Option<String>,
    /// The present game, against which a draft is checked.
    setup: Option<Setup>,
    events: Sender<Incoming>,
    guest_name: String,
}

impl Host {
    /// Starts to accept callers. Each [`Incoming::Line`] on the channel is the one answer to a
    /// question.
    pub fn open(
        listener: TcpListener,
        code: Code,
        guest_name: &str,
    ) -> io::Result<(Host, Receiver<Incoming>)> {
        let (events, receiver) = mpsc::channel();
        let state = HostState {
            connection: None,
            joins: 0,
            told: Vec::new(),
            question: None,
            setup: None,
            events,
            guest_name: guest_name.to_string(),
        };
        let host = Host(Arc::new(Mutex::new(state)));
        let mut acceptor = Acceptor::new(listener, code)?;
        let shared = host.clone();
        thread::Builder::new().spawn(move || {
            loop {
                match acceptor.next_guest() {
                    Some(stream) => shared.admit(stream),
                    None => shared
                        .state()
                        .notify(|name| format!("{name} has another version. {SAME_RELEASE}")),
                }
            }
        })?;
        Ok((host, receiver))
    }

    pub fn begin_game(&self, setup: &Setup) {
        self.state().setup = Some(setup.clone());
    }

    /// Sends a line now, and again to whoever joins later.
    pub fn tell(&self, text: String) {
        let mut state = self.state();
        state.connection.iter().for_each(|connection| connection.send(&text));
        state.told.push(text);
    }

    /// The question is put to whoever joins, until it is answered.
    pub fn ask(&self, question: String) {
        let mut state = self.state();
        state.connection.iter().for_each(|connection| connection.send(&question));
        state.question = Some(question);
    }

    pub fn has_guest(&self) -> bool {
        self.state().connection.is_some()
    }

    pub fn hang_up(&self) {
        self.state().drop_guest();
    }

    pub fn quit(&self) {
        let connection = self.state().connection.take();
        connection.into_iter().for_each(|connection| connection.close(QUIT));
    }

    /// Gives the seat to a caller who knew the code. They take it even if it is occupied, because a
    /// dead connection can look alive for a while.
    fn admit(&self, stream: TcpStream) {
        let mut state = self.state();
        let host = self.clone();
        let join = state.joins + 1;
        let hear = move |text| host.state().hear(join, text);
        let Ok(connection) = Connection::open(BufReader::new(stream), hear) else { return };
        connection.send(&format!("{REPLY}{VERSION} {WELCOME}"));
        state.told.iter().chain(&state.question).for_each(|text| connection.send(text));
        connection.send(CAUGHT_UP);
        state.connection.replace(connection).iter().for_each(|old| old.send(REPLACED));
        state.joins = join;
        state.notify(|name| format!("{name} has joined."));
    }

    fn state(&self) -> MutexGuard<'_, HostState> {
        lock(&self.0)
    }
}

impl HostState {
    fn hear(&mut self, join: u64, text: Option<String>) {
        if join != self.joins || self.connection.is_none() {
            return;
        }
        let Some(text) = text else { return self.drop_guest() };
        match (first_word(&text), &mut self.question) {
            ((QUIT, ""), _) => {
                self.connection = None;
                self.report(Incoming::Quit);
            }
            ((DRAFT, draft), Some(question)) => {
                if question.starts_with(PLACE)
                    && let Some(setup) = &self.setup
                {
                    *question = place_question(setup, draft).unwrap_or(question.clone());
                }
            }
            (_, Some(_)) => {
                self.question = None;
                self.report(Incoming::Line(text));
            }
            (_, None) => {}
        }
    }

    fn drop_guest(&mut self) {
        if self.connection.take().is_some() {
            self.notify(|name| format!("The line to {name} has dropped. {GAME_WAITS}"));
        }
    }

    /// Sends the host's player a notice, which `text` makes from the guest's name.
    fn notify(&self, text: impl Fn(&str) -> String) {
        self.report(Incoming::Notice(text(&self.guest_name)));
    }

    fn report(&self, event: Incoming) {
        let _ = self.events.send(event);
    }
}

/// The question that asks for the rest of a layout. `None` if the `draft` is not a legal start,
/// because the next guest to join would refuse to play.
pub fn place_question(setup: &Setup, draft: &str) -> Option<String> {
    Some(format!("{PLACE} {}", layout_text(&read_draft(setup, draft).ok()?.layout())))
}

/// The address for the guest to join. If we listen on every interface, this finds the one that
/// faces the network.
pub fn address_for_guest(listening: SocketAddr) -> Option<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Some(listening);
    }
    // Connecting a UDP socket only picks a route. Nothing is sent, and these addresses are nobody's.
    // We keep to the listener's own family, as on Windows an IPv6 listener takes no IPv4 callers.
    let socket = UdpSocket::bind((listening.ip(), 0)).ok()?;
    socket.connect(if listening.is_ipv4() { "192.0.2.1:9" } else { "[2001:db8::1]:9" }).ok()?;
    Some(SocketAddr::new(socket.local_addr().ok()?.ip(), listening.port()))
}
