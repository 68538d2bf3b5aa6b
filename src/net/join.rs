//! `battleship join`: the guest's side of the game. The prompts run here, and only their answers
//! cross the line.

use anyhow::{Context, Result, anyhow};

use super::connection::call;
use super::{CAUGHT_UP, Connection, DRAFT, NAMES, PLACE, QUIT, RESIGN, SYMBOLS, UNDO, verify};
use crate::bot::Listener;
use crate::console::ending::{show_ending, show_score};
use crate::console::placing::{Placer, save_fleet};
use crate::console::render::lines::{game_number_line, waiting_for_ships, waiting_for_shot};
use crate::console::{Choice, People, Quit, Request, Session, ShotPrompt};
use crate::formats::fleet_file::entries_on;
use crate::formats::protocol::{Message, layout_text, parse_message};
use crate::formats::record::Played;
use crate::game::{Board, Mode, Move, Position, State, square_list};
use crate::referee::MatchScore;
use crate::storage::FleetFiles;
use crate::support::{Seeds, first_word};

const NONSENSE: &str = "the host sent something that cannot be right";

/// Plays until the match is over. `seed` is for the ships that the guest places at random.
pub fn join(session: &mut Session, address: &str, code: &str, seed: u64) -> Result<()> {
    // The host shows an IPv6 address in quotes, which not every shell on Windows removes.
    let (connection, incoming) =
        call(address.trim_matches('\''), &code.parse().map_err(anyhow::Error::msg)?)?;
    session.open_inbox("The host", incoming);
    let mut follower = Follower {
        session,
        connection,
        seed,
        listener: Listener::new(Mode::Duel),
        host_layout: Vec::new(),
        answers: verify::Answers::default(),
        live: false,
        introduced: false,
        open_question: None,
        waiting: None,
        placer: None,
        fleet_files: FleetFiles::new(false),
        last: None,
        score: MatchScore::default(),
    };
    let played = follower.play();
    // After any other failure we say nothing. The host then sees a dropped line, and waits.
    if played.as_ref().err().is_none_or(|error| error.is::<Quit>()) {
        follower.connection.close(QUIT);
    }
    follower.session.console.accept_quit(played)
}

enum Question {
    /// The board has the ships that are placed already.
    Place(Board),
    Fire,
}

/// Follows the host's lines, and puts its questions to the person in the session.
struct Follower<'a> {
    session: &'a mut Session,
    connection: Connection,
    seed: u64,
    /// What we know of the present game.
    listener: Listener,
    /// The host's ships, which are shown at the end of a game.
    host_layout: Vec<Position>,
    answers: verify::Answers,
    /// False while the host is still telling us what happened before we joined.
    live: bool,
    /// True once the player has been told who they are, and the rules.
    introduced: bool,
    /// A question that came before we were live, and is answered as soon as we are.
    open_question: Option<Question>,
    /// What to say if the host's next line is slow to come.
    waiting: Option<String>,
    /// This game's set-up, once it has begun here.
    placer: Option<Placer>,
    fleet_files: FleetFiles,
    /// The game before this one.
    last: Option<Played>,
    score: MatchScore,
}

impl Follower<'_> {
    fn play(&mut self) -> Result<()> {
        while !self.is_over() {
            let line = self.session.await_line(self.waiting.take())?;
            let describing = self.listener.is_describing();
            let setup = &mut self.listener.setup;
            match first_word(&line) {
                (CAUGHT_UP, "") => self.go_live()?,
                (SYMBOLS, symbols) if describing => checked(verify::read_symbols(setup, symbols))?,
                (NAMES, names) if describing => self.begin_game(names)?,
                (RESIGN, "") => self.hear_resignation()?,
                (PLACE, draft) if !describing => {
                    let draft = checked(verify::read_draft(setup, draft))?;
                    checked(self.answers.check_draft(&self.listener, &draft))?;
                    self.answer(Question::Place(draft))?
                }
                _ => checked(parse_message(&line))?.map_or(Ok(()), |message| self.hear(message))?,
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.last.as_ref().is_some_and(|last| !last.setup.has_next_game())
    }

    /// Acts on a line of the bot protocol.
    fn hear(&mut self, message: Message) -> Result<()> {
        checked(verify::check_order(&self.listener, &message))?;
        checked(self.answers.check(self.listener.seat, &message))?;
        match message {
            Message::Fire | Message::FireSalvo(_) => self.answer(Question::Fire)?,
            Message::End(Some(winner)) => self.end_game(winner)?,
            Message::Seed(seed) => self.listener.setup.seeds.seed = seed,
            Message::Fleet { player, layout } if player != self.listener.seat => {
                self.host_layout = layout
            }
            // Our ships have been accepted, or a shot has landed.
            Message::Fleet { .. } | Message::Shot { .. } if self.live => {
                checked(self.listener.hear(message))?;
                let moves = &self.listener.history.moves;
                self.session
                    .add_news(&self.listener.setup, &moves[moves.len().saturating_sub(1)..]);
                self.wait_for_host(false)?;
            }
            _ => checked(self.listener.hear(message))?,
        }
        Ok(())
    }

    /// The player whose turn it is has resigned.
    fn hear_resignation(&mut self) -> Result<()> {
        let seat = checked(self.answers.check_resignation(&self.listener))?;
        self.listener.history.forfeit(seat);
        if self.live {
            self.session.add_news(&self.listener.setup, &[Move::Forfeit { by: seat }]);
        }
        Ok(())
    }

    /// The `names` line comes last in a game's description.
    fn begin_game(&mut self, names: &str) -> Result<()> {
        let entrants = checked(verify::read_names(names))?;
        checked(self.listener.begin())?;
        let setup = &mut self.listener.setup;
        let game = setup.game_number.map_or(0, |game| game.number as u64 - 1);
        setup.entrants = entrants;
        setup.seeds = Seeds { seed: self.seed, game };
        let seat = self.listener.seat;
        self.session.people = People::new(&[seat], Some(seat));
        self.host_layout.clear();
        if self.live { self.introduce() } else { Ok(()) }
    }

    fn end_game(&mut self, winner: usize) -> Result<()> {
        let listener = std::mem::replace(&mut self.listener, Listener::new(Mode::Duel));
        let played = checked(verify::replay(listener, &self.host_layout, winner))?;
        self.score.add(&played.setup, &played.game);
        self.last = Some(played);
        self.placer = None;
        if self.live || self.is_over() { self.show_last_game(true) } else { Ok(()) }
    }

    /// Shows a player who has just joined where the match stands.
    fn go_live(&mut self) -> Result<()> {
        self.live = true;
        self.show_last_game(self.listener.history.moves.is_empty())?;
        if self.listener.is_describing() {
            return Ok(());
        }
        self.introduce()?;
        let Listener { setup, history, seat, .. } = &self.listener;
        self.session.add_news(setup, history.round_of(*seat));
        match self.open_question.take() {
            Some(question) => self.answer(question),
            None if self.listener.own.is_none() => self.session.say(waiting_for_ships(self.host())),
            None => self.wait_for_host(true),
        }
    }

    fn introduce(&mut self) -> Result<()> {
        let setup = &self.listener.setup;
        let host = self.host().to_string();
        self.session.rename_sender(&host);
        if !self.introduced {
            let own = setup.name(self.listener.seat);
            self.session.say(format!("You are {own}, against {host}. Type help at any prompt."))?;
            self.session.explain(setup.rules)?;
            self.introduced = true;
        }
        if self.last.is_some() {
            self.session.say(game_number_line(setup))?;
        }
        Ok(())
    }

    fn answer(&mut self, question: Question) -> Result<()> {
        match question {
            _ if !self.live => self.open_question = Some(question),
            Question::Place(draft) => self.place(draft)?,
            Question::Fire => self.fire()?,
        }
        Ok(())
    }

    fn place(&mut self, draft: Board) -> Result<()> {
        let setup = &self.listener.setup;
        let seat = self.listener.seat;
        let is_new = self.placer.is_none();
        let placer = self.placer.get_or_insert_with(|| Placer::for_seat(setup, seat));
        placer.go_on_from(draft);
        if is_new {
            let last_layout =
                self.last.as_ref().map(|last| last.game.board(guest_seat(last)).layout());
            placer.invite(self.session, setup, seat, last_layout)?;
        }
        let send_draft = |board: &Board| {
            self.connection.send(&format!("{DRAFT} {}", layout_text(&board.layout())))
        };
        let board = placer.place_fleet_with(self.session, &mut self.fleet_files, send_draft)?;
        self.connection.send(&layout_text(&board.layout()));
        self.answers.note_layout(board.layout());
        self.waiting = Some(waiting_for_ships(self.host()));
        Ok(())
    }

    fn fire(&mut self) -> Result<()> {
        match self.ask_turn()? {
            Choice::Fire(squares) => {
                self.connection.send(&square_list(squares.iter().copied()));
                self.answers.note_shots(squares);
            }
            Choice::Resign => {
                self.connection.send(RESIGN);
                self.answers.note_resignation();
            }
            Choice::Undo(undo) => {
                let Listener { setup, seat, own, .. } = &self.listener;
                let placer = self.placer.get_or_insert_with(|| Placer::for_seat(setup, *seat));
                placer.reopen(self.session, own.as_ref().context(NONSENSE)?, undo)?;
                self.connection.send(&format!("{UNDO} {}", layout_text(&placer.board().layout())));
                self.answers.note_layout(placer.board().layout());
            }
        }
        Ok(())
    }

    fn ask_turn(&mut self) -> Result<Choice> {
        let Listener { setup, history, seat, own, .. } = &self.listener;
        let own = own.as_ref().context(NONSENSE)?;
        let mut prompt = ShotPrompt::for_guest(self.session, setup, history, *seat, own);
        loop {
            match prompt.ask()? {
                Request::Turn(choice) => return Ok(choice),
                Request::Save(_) => prompt.session.refuse("only the host can save this game")?,
                Request::Export(file) => {
                    let files = &mut self.fleet_files;
                    save_fleet(prompt.session, files, "export", &file, &entries_on(own))?;
                }
            }
        }
    }

    /// If the host fires next, shows the game and says so.
    fn wait_for_host(&mut self, just_joined: bool) -> Result<()> {
        let Listener { history, seat, .. } = &self.listener;
        if history.state != State::Turn(1 - seat) || history.is_mid_salvo() {
            return Ok(());
        }
        let mut prompt = self.shot_prompt()?;
        if just_joined {
            prompt.show_state()?
        } else {
            prompt.show_change()?
        }
        self.session.say(waiting_for_shot(self.host()))
    }

    fn show_last_game(&mut self, in_full: bool) -> Result<()> {
        let Some(last) = &self.last else { return Ok(()) };
        if in_full {
            let news = self.session.take_news();
            let viewer = Some(guest_seat(last));
            show_ending(&mut self.session.console, &last.setup, &last.game, viewer, &news)?;
        }
        show_score(&mut self.session.console, &last.setup, self.score)
    }

    /// The name of the host's player.
    fn host(&self) -> &str {
        self.listener.setup.name(1 - self.listener.seat)
    }

    /// This fails until the host has accepted our ships.
    fn shot_prompt(&mut self) -> Result<ShotPrompt<'_>> {
        let Listener { setup, history, seat, own, .. } = &self.listener;
        let own = own.as_ref().context(NONSENSE)?;
        Ok(ShotPrompt::for_guest(self.session, setup, history, *seat, own))
    }
}

/// The guest is always the second player of a match.
fn guest_seat(played: &Played) -> usize {
    played.setup.first_order()[1]
}

/// Puts "the host sent something that cannot be right" before a check's error.
fn checked<T>(result: Result<T, String>) -> Result<T> {
    result.map_err(|cause| anyhow!("{NONSENSE}: {cause}"))
}
