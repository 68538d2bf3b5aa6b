//! The rounds of a game at the console: the loop, the news, and whose turn it is to look.

use anyhow::{Context, Result};

use super::ending::list_fleets;
use super::matches::Earlier;
use super::placing::Undo;
use super::render::grid::wrapped_list;
use super::render::lines::news_lines;
use super::shot::{Auto, Gunner};
use super::{Console, Guest};
use crate::bot::{Limits, with_replay};
use crate::formats::record;
use crate::game::{Coord, Game, History, Move};
use crate::referee::{Referee, Step, bots_for};
use crate::setup::{Role, Setup};
use crate::storage::Recorder;
use crate::support::warn;

/// What the command line asks of a game, besides its [`Setup`].
pub struct Options {
    /// Show the ships of every player who is not a person.
    pub reveal: bool,
    pub recorders: Vec<Recorder>,
    pub limits: Limits,
    /// What to tell the author of a bot that forfeits.
    pub replay_command: String,
    /// The second player, if they are at another computer.
    pub guest: Option<Guest>,
}

/// Why the game loop ended.
pub enum Stop {
    GameOver,
    /// The person in this seat wants to go back to placing.
    Undo(usize, Undo),
}

pub struct Session<'a, 'io> {
    pub console: &'a mut Console<'io>,
    pub setup: Setup,
    pub earlier: Earlier,
    pub options: &'a mut Options,
    pub referee: Referee,
    /// The person at the keyboard.
    pub viewer: Option<usize>,
    pub moves_noted: usize,
    pub autos: Vec<Auto>,
}

impl<'a, 'io> Session<'a, 'io> {
    pub fn new(
        console: &'a mut Console<'io>,
        setup: &Setup,
        options: &'a mut Options,
    ) -> Result<Self> {
        if setup.rules.is_melee() {
            let names: Vec<String> =
                setup.entrants.iter().flat_map(|one| one.name.clone()).collect();
            console.say_all(&wrapped_list("Order of play:", &names, usize::MAX))?;
            console.say(
                "Every shot lands on every grid, yours too. Lose your 7-ship and you are out.",
            )?;
        }
        let mut referee =
            Referee::new(setup, bots_for(&setup.entrants, options.limits), options.limits);
        referee.begin()?;
        Ok(Session {
            console,
            setup: setup.clone(),
            earlier: Earlier::default(),
            options,
            referee,
            viewer: None,

            moves_noted: 0,
            autos: vec![Auto::default(); setup.entrants.len()],
        })
    }

    /// The game loop.
    pub fn take_turns(&mut self, game: &mut Game) -> Result<Stop> {
        list_fleets(self.console, &self.setup, game, &self.revealed())?;
        loop {
            self.save(game)?;
            self.note_moves(game.history())?;
            if let Some(guest) = &mut self.options.guest {
                guest.follow(&self.setup, game);
            }
            match self.referee.step(game)? {
                Step::Moved => {}
                Step::NeedsShot(seat) => match self.ask_shot(game, seat) {
                    Ok(squares) => self.referee.shoot(game, seat, &squares)?,
                    Err(error) => return Ok(Stop::Undo(seat, error.downcast()?)),
                },
                Step::Stopped => return Ok(Stop::GameOver),
            }
        }
    }

    /// The seats whose ships everyone may see.
    pub fn revealed(&self) -> Vec<usize> {
        self.setup.seats(|role| self.options.reveal && !role.is_person())
    }

    /// The people at this computer, in the order in which they began the match.
    pub fn at_keyboard(&self) -> Vec<usize> {
        let is_guest = |seat| self.options.guest.is_some() && seat == Guest::seat(&self.setup);
        let mut people = self.setup.first_order();
        people.retain(|&seat| self.setup.role(seat).is_person() && !is_guest(seat));
        people
    }

    /// Hides one person's ships before the next person looks.
    pub fn hand_over(&mut self, seat: usize) -> Result<()> {
        let shared = self.at_keyboard().len() > 1;
        if shared && self.viewer != Some(seat) && self.console.is_interactive() {
            self.console.clear()?;
            self.console.tell_news()?;
            let prompt = format!("{}, take the keyboard and press Enter.", self.setup.name(seat));
            let help = "Press Enter when the others are not looking, or type quit.";
            self.console.ask(&prompt, help)?;
        }
        self.viewer = Some(seat);
        Ok(())
    }

    fn ask_shot(&mut self, game: &Game, seat: usize) -> Result<Vec<Coord>> {
        if !self.at_keyboard().contains(&seat) {
            return self.await_guest(game, seat);
        }
        if !self.autos[seat].is_on(game.history(), seat) {
            self.hand_over(seat)?;
        }
        let revealed = self.revealed();
        let Session { console, setup, earlier, options, autos, .. } = self;
        let save = |console: &mut Console, file: &str| {
            let record = record::write(&earlier.text, setup, game);
            console.save_record_as(&mut options.recorders, file, &record)
        };
        Gunner::of(console, setup, game, seat, &revealed).ask_shot(&mut autos[seat], save)
    }

    fn await_guest(&mut self, game: &Game, seat: usize) -> Result<Vec<Coord>> {
        let host = 1 - seat;
        Gunner::of(self.console, &self.setup, game, host, &[]).show_change(self.autos[host])?;
        let guest = self.options.guest.as_mut().context("nobody is in that seat")?;
        guest.ask_shot(self.console, game.history(), seat)
    }

    fn note_moves(&mut self, history: &History) -> Result<()> {
        for played in &history.moves[self.moves_noted..] {
            if let Move::Forfeit { by } = *played
                && let Some(fault) = &self.referee.faults[by]
            {
                let headline = format!("{} forfeits", self.setup.name(by));
                warn(with_replay(&fault.report(&headline), &self.options.replay_command));
            }
            self.console.news.extend(news_lines(&self.setup, played, self.console.paint));
        }
        self.moves_noted = history.moves.len();
        // With nobody left to prompt, no screen will come.
        let people = self.setup.seats(Role::is_person);
        if history.in_play() && !people.iter().any(|&seat| history.alive[seat]) {
            self.console.tell_news()?;
            self.console.output.flush()?;
        }
        Ok(())
    }
}
