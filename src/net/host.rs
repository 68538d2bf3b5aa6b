//! The host's end. It keeps all that the guest has been told, and the question that is open, so a
//! guest can come and go while the host is busy at a prompt.

use std::io::{self, BufReader};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::door::Door;
use super::{CAUGHT_UP, Code, DRAFT, Event, QUIT, REPLACED, REPLY, VERSION, WELCOME, Wire};
use crate::support::first_word;

/// Shared with the threads of the door and the wire.
#[derive(Clone)]
pub struct Host(Arc<Mutex<Line>>);

struct Line {
    wire: Option<Wire>,
    /// Counts the connections, so that an old one is not listened to.
    connection: u64,
    told: Vec<String>,
    question: Option<String>,
    events: Sender<Event>,
}

impl Host {
    /// Each [`Event::Line`] is the one answer to a question.
    pub fn open(listener: TcpListener, code: Code) -> io::Result<(Host, Receiver<Event>)> {
        let (events, receiver) = mpsc::channel();
        let line = Line { wire: None, connection: 0, told: Vec::new(), question: None, events };
        let host = Host(Arc::new(Mutex::new(line)));
        let (mut door, doorman) = (Door::new(listener, code)?, host.clone());
        thread::Builder::new().spawn(move || {
            loop {
                match door.next_guest() {
                    Some(stream) => doorman.admit(stream),
                    None => doorman.line().report(Event::GuestOfOtherVersion),
                }
            }
        })?;
        Ok((host, receiver))
    }

    pub fn tell(&self, text: String) {
        let mut line = self.line();
        line.wire.iter().for_each(|wire| wire.send(&text));
        line.told.push(text);
    }

    /// The question is put to whoever joins, until it is answered.
    pub fn ask(&self, question: String) {
        let mut line = self.line();
        line.wire.iter().for_each(|wire| wire.send(&question));
        line.question = Some(question);
    }

    pub fn has_guest(&self) -> bool {
        self.line().wire.is_some()
    }

    pub fn hang_up(&self) {
        self.line().drop_guest();
    }

    pub fn quit(&self) {
        let wire = self.line().wire.take();
        wire.into_iter().for_each(|wire| wire.close(QUIT));
    }

    /// The newcomer takes the seat even if it is taken, as a dead line can look alive for a while.
    fn admit(&self, stream: TcpStream) {
        let mut line = self.line();
        let (host, connection) = (self.clone(), line.connection + 1);
        let hear = move |text| host.line().hear(connection, text);
        let Ok(wire) = Wire::open(BufReader::new(stream), hear) else { return };
        wire.send(&format!("{REPLY}{VERSION} {WELCOME}"));
        line.told.iter().chain(&line.question).for_each(|text| wire.send(text));
        wire.send(CAUGHT_UP);
        line.wire.replace(wire).iter().for_each(|old| old.send(REPLACED));
        line.connection = connection;
        line.report(Event::GuestJoined);
    }

    fn line(&self) -> MutexGuard<'_, Line> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Line {
    fn hear(&mut self, connection: u64, text: Option<String>) {
        if connection != self.connection || self.wire.is_none() {
            return;
        }
        let Some(text) = text else { return self.drop_guest() };
        match (first_word(&text), &mut self.question) {
            ((QUIT, ""), _) => {
                self.wire = None;
                self.report(Event::Quit);
            }
            ((DRAFT, draft), Some(question)) => {
                *question = format!("{} {draft}", first_word(question).0)
            }
            (_, Some(_)) => {
                self.question = None;
                self.report(Event::Line(text));
            }
            (_, None) => {}
        }
    }

    fn drop_guest(&mut self) {
        if self.wire.take().is_some() {
            self.report(Event::GuestDropped);
        }
    }

    fn report(&self, event: Event) {
        let _ = self.events.send(event);
    }
}

/// "Every interface" is no address to give a guest, so this asks which one faces the network.
pub fn address_for_guest(listening: SocketAddr) -> Option<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Some(listening);
    }
    // Connecting a UDP socket only picks a route. Nothing is sent, and this address is nobody's.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect("192.0.2.1:9").ok()?;
    Some(SocketAddr::new(socket.local_addr().ok()?.ip(), listening.port()))
}
