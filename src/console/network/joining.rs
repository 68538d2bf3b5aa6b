//! The guest's side of the game. The prompts run here, and only their answers cross the line.

use anyhow::{Context, Result, anyhow};

use super::follower::{Follower, Heard, Question};
use super::{Guest, UNDO, Watch};
use crate::console::ending::{Score, show_ending, show_score};
use crate::console::placing::Placer;
use crate::console::render::lines::{
    game_number_line, news_lines, waiting_for_ships, waiting_for_shot,
};
use crate::console::shot::{Auto, Gunner};
use crate::console::{Console, Quit};
use crate::formats::protocol::layout_text;
use crate::formats::record::Played;
use crate::game::{Board, History, Move, State, square_list};
use crate::net::{Code, DRAFT, QUIT, Wire, call};

const NONSENSE: &str = "the host sent something that cannot be right";

/// Plays until the match is over. `seed` is for the ships that are placed at random.
pub fn join(console: &mut Console, address: &str, code: &Code, seed: u64) -> Result<()> {
    let (wire, events) = call(address, code)?;
    console.watch = Some(Watch::new("The host", events)?);
    let mut visit = Visit {
        console,
        wire,
        follower: Follower::new(seed),
        live: false,
        waiting: None,
        placer: None,
        auto: Auto::default(),
        last: None,
        score: Score::default(),
    };
    let played = visit.play();
    // Any other failure must look like a dropped line, so that the host waits.
    if played.as_ref().err().is_none_or(|error| error.is::<Quit>()) {
        visit.wire.close(QUIT);
    }
    played
}

struct Visit<'a, 'io> {
    console: &'a mut Console<'io>,
    wire: Wire,
    follower: Follower,
    /// False while the host tells what happened before we joined.
    live: bool,
    /// What to say if the host's next line is slow to come.
    waiting: Option<String>,
    /// This game's set-up, once it has begun here.
    placer: Option<Placer>,
    auto: Auto,
    /// The game before this one.
    last: Option<Played>,
    score: Score,
}

impl Visit<'_, '_> {
    fn play(&mut self) -> Result<()> {
        let mut open_question = None;
        while !self.is_over() {
            let line = self.console.await_line(self.waiting.take())?;
            match self.follower.hear(&line).map_err(|cause| anyhow!("{NONSENSE}: {cause}"))? {
                Heard::CaughtUp => self.take_stock(open_question.take())?,
                Heard::NewGame if self.live => self.introduce()?,
                Heard::Progress if self.live => self.report_progress()?,
                Heard::Question(question) if self.live => self.answer(question)?,
                Heard::Question(question) => open_question = Some(question),
                Heard::End(played) => self.end_game(*played)?,
                Heard::NewGame | Heard::Progress | Heard::Nothing => {}
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.last.as_ref().is_some_and(|last| last.setup.next_game().is_none())
    }

    fn end_game(&mut self, played: Played) -> Result<()> {
        self.score.add(&played.setup, &played.game);
        (self.last, self.placer, self.auto) = (Some(played), None, Auto::default());
        if self.live || self.is_over() { self.show_last_game(true) } else { Ok(()) }
    }

    fn answer(&mut self, question: Question) -> Result<()> {
        match question {
            Question::Place(draft) => self.place(draft),
            Question::Fire => self.fire(),
        }
    }

    fn introduce(&mut self) -> Result<()> {
        let Some(setup) = self.follower.setup() else { return Ok(()) };
        let (own, host) = (setup.name(self.follower.seat()), setup.name(self.follower.rival()));
        self.console.watch.iter_mut().for_each(|watch| watch.other = host.to_string());
        if self.console.rules.is_empty() {
            self.console
                .say(format_args!("You are {own}, against {host}. Type help at any prompt."))?;
            self.console.explain(setup.rules)?;
        }
        if self.last.is_some() {
            self.console.say(game_number_line(setup))?;
        }
        Ok(())
    }

    /// Shows where the game stands, to one who has just joined.
    fn take_stock(&mut self, open_question: Option<Question>) -> Result<()> {
        self.live = true;
        self.show_last_game(self.follower.history().moves.is_empty())?;
        self.introduce()?;
        self.note(|history, seat| history.round_of(seat));
        match (open_question, self.follower.setup(), self.follower.own()) {
            (Some(question), ..) => self.answer(question),
            (None, Some(setup), None) => {
                self.console.say(waiting_for_ships(setup.name(self.follower.rival())))
            }
            _ => self.wait_for_host(true),
        }
    }

    fn report_progress(&mut self) -> Result<()> {
        self.note(|history, _| &history.moves[history.moves.len().saturating_sub(1)..]);
        self.wait_for_host(false)
    }

    /// Adds some of the moves to the news.
    fn note(&mut self, moves: impl Fn(&History, usize) -> &[Move]) {
        let Some(setup) = self.follower.setup() else { return };
        for played in moves(self.follower.history(), self.follower.seat()) {
            self.console.news.extend(news_lines(setup, played, self.console.paint));
        }
    }

    /// Says so if the host fires next.
    fn wait_for_host(&mut self, just_joined: bool) -> Result<()> {
        let (history, host, auto) = (self.follower.history(), self.follower.rival(), self.auto);
        if history.state != State::Turn(host) || history.is_mid_salvo() {
            return Ok(());
        }
        let Some(mut gunner) = gunner(self.console, &self.follower) else { return Ok(()) };
        if just_joined {
            gunner.show_state()?
        } else {
            gunner.show_change(auto)?
        }
        gunner.console.say(waiting_for_shot(gunner.setup.name(host)))
    }

    fn place(&mut self, draft: Board) -> Result<()> {
        let (setup, seat) = (self.follower.setup().context(NONSENSE)?, self.follower.seat());
        let is_new = self.placer.is_none();
        let placer = self.placer.get_or_insert_with(|| Placer::for_seat(setup, seat));
        placer.go_on_from(draft);
        if is_new {
            placer.invite(self.console, setup, seat, self.last.as_ref().map(|last| &last.game))?;
        }
        let keep =
            |board: &Board| self.wire.send(&format!("{DRAFT} {}", layout_text(&board.layout())));
        let board = placer.place_fleet_with(self.console, keep)?;
        self.wire.send(&layout_text(&board.layout()));
        self.waiting = Some(waiting_for_ships(setup.name(self.follower.rival())));
        Ok(())
    }

    fn fire(&mut self) -> Result<()> {
        let mut gunner = gunner(self.console, &self.follower).context(NONSENSE)?;
        let Gunner { setup, seat, own, .. } = gunner;
        let save =
            |console: &mut Console, _: &str| console.refuse("only the host can save this game");
        match gunner.ask_shot(&mut self.auto, save) {
            Ok(squares) => self.wire.send(&square_list(squares)),
            Err(error) => {
                let placer = self.placer.get_or_insert_with(|| Placer::for_seat(setup, seat));
                placer.reopen(gunner.console, own, error.downcast()?)?;
                self.wire.send(&format!("{UNDO} {}", layout_text(&placer.board().layout())));
            }
        }
        Ok(())
    }

    fn show_last_game(&mut self, in_full: bool) -> Result<()> {
        let Some(Played { setup, game }) = &self.last else { return Ok(()) };
        if in_full {
            let news = std::mem::take(&mut self.console.news);
            show_ending(self.console, setup, game, Some(Guest::seat(setup)), &news)?;
        }
        show_score(self.console, setup, self.score)
    }
}

/// `None` until our ships have been accepted.
fn gunner<'a, 'io>(
    console: &'a mut Console<'io>,
    follower: &'a Follower,
) -> Option<Gunner<'a, 'io>> {
    let (setup, own) = (follower.setup()?, follower.own()?);
    Some(Gunner {
        console,
        setup,
        history: follower.history(),
        seat: follower.seat(),
        own,
        revealed: Vec::new(),
    })
}
