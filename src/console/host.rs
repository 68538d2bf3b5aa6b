//! The people's side of a game: what they see, the shot prompt, and their secrets.

use std::path::Path;

use anyhow::Result;

use super::ending::{list_fleets, show_ending};
use super::prompt::typed_path;
use super::render::heat::hint_lines;
use super::render::lines::{fleet_lines, move_lines, owner};
use super::render::screen::screen;
use crate::ai;
use crate::bot::Fault;
use crate::console::Console;
use crate::formats::{Setup, record};
use crate::game::{Coord, Game, Knowledge, Move, parse_square};
use crate::storage::Recorder;
use crate::support::{first_word, shown, warn};

const SHOT_HELP: &str = "\
Type a square, such as B7: the letter is the column and the number is the row.
  board       draw the grids again
  fleet       list your ships and their damage
  hint        show each square's chance of a hit, and the best one
  save FILE   keep the game in FILE from now on (battleship resume FILE)
  quit        stop";

pub struct Host<'a, 'io> {
    pub console: &'a mut Console<'io>,
    setup: &'a Setup,
    /// The seats whose ships everyone may see.
    revealed: Vec<usize>,
    recorders: Vec<Recorder>,
    /// What to tell the author of a bot that forfeits.
    replay_command: &'a str,
    /// Results that wait for the next screen, so that they stand just above its prompt.
    news: Vec<String>,
    /// The person at the keyboard.
    viewer: Option<usize>,
}

impl<'a, 'io> Host<'a, 'io> {
    pub fn new(
        console: &'a mut Console<'io>,
        setup: &'a Setup,
        reveal: bool,
        recorders: Vec<Recorder>,
        replay_command: &'a str,
    ) -> Self {
        let revealed =
            (0..setup.players.len()).filter(|&seat| reveal && !setup.is_human(seat)).collect();
        Host { console, setup, revealed, recorders, replay_command, news: Vec::new(), viewer: None }
    }

    /// Hides one person's ships before the next person looks.
    pub fn hand_over(&mut self, seat: usize) -> Result<()> {
        if self.viewer != Some(seat)
            && self.console.is_interactive()
            && self.setup.people().len() > 1
        {
            self.console.clear()?;
            self.tell_news()?;
            let prompt = format!("{}, take the keyboard and press Enter.", self.setup.name(seat));
            self.console
                .ask(&prompt, "Press Enter when the others are not looking, or type quit.")?;
        }
        self.viewer = Some(seat);
        Ok(())
    }

    /// Seats the first person to place ships, who has nothing to be kept from yet.
    pub fn begin_with(&mut self, seat: Option<usize>) {
        self.viewer = seat;
    }

    pub fn list_revealed(&mut self, game: &Game) -> Result<()> {
        list_fleets(self.console, self.setup, game, &self.revealed)
    }

    pub fn ask_shot(&mut self, game: &Game, seat: usize) -> Result<Coord> {
        self.hand_over(seat)?;
        if self.console.quiet {
            self.tell_news()?;
        } else {
            self.show_screen(game, seat)?;
        }
        let prompt = format!("{}:", owner(self.setup, seat, "shot"));
        loop {
            let answer = self.console.ask(&prompt, SHOT_HELP)?;
            let (word, rest) = first_word(&answer);
            match (word.to_lowercase().as_str(), rest) {
                ("board", "") => self.show_screen(game, seat)?,
                ("fleet", "") => {
                    self.console.say_all(&fleet_lines("Your fleet", game.board(seat)))?;
                    self.list_revealed(game)?;
                }
                ("hint", "") => self.show_hint(game, seat)?,
                ("save", "") => {
                    self.console.refuse("save needs a file name, as in: save game.txt")?
                }
                ("save", file) => self.save_as(game, &typed_path(file))?,
                ("undo", "") => {
                    self.console.refuse("undo works only while ships are being placed")?
                }
                _ => match legal_shot(game, seat, &answer) {
                    Ok(square) => return Ok(square),
                    Err(reason) => self.console.refuse(reason)?,
                },
            }
        }
    }

    fn show_screen(&mut self, game: &Game, seat: usize) -> Result<()> {
        let knowledge = Knowledge::showing(game, Some(seat), &self.revealed);
        self.console.draw(&screen(self.setup, &knowledge, self.console.paint))?;
        // A person wants the last round in view again. A transcript has each line once.
        if self.console.is_interactive() {
            self.news = last_round(self.setup, game, seat);
        }
        self.tell_news()
    }

    fn show_hint(&mut self, game: &Game, seat: usize) -> Result<()> {
        let knowledge = Knowledge::of(game, seat);
        let view = game.history().spent_squares(seat);
        match ai::hint(&knowledge) {
            Some(hint) => self.console.say_all(&hint_lines(&hint, view, self.console.paint)),
            None => self.console.refuse("there is nothing to fire at"),
        }
    }

    pub fn note_move(&mut self, game: &Game, played: &Move, fault: Option<&Fault>) -> Result<()> {
        if let (Move::Forfeit { by }, Some(fault)) = (played, fault) {
            warn(fault.report(&format!("{} forfeits", self.setup.name(*by)), self.replay_command));
        }
        self.news.extend(move_lines(self.setup, played));
        let watching = self.setup.people().iter().any(|&seat| game.history().alive[seat]);
        if !watching && game.history().in_play() {
            self.tell_news()?;
            self.console.output.flush()?;
        }
        Ok(())
    }

    pub fn tell_news(&mut self) -> Result<()> {
        self.console.say_all(&std::mem::take(&mut self.news))
    }

    /// Rewrites every record. A failure is reported, and the game goes on.
    pub fn save(&mut self, game: &Game) -> Result<()> {
        if self.recorders.is_empty() {
            return Ok(());
        }
        let text = record::write(self.setup, game);
        for recorder in &mut self.recorders {
            match recorder.save(&text) {
                Ok(kept) => say_kept(self.console, recorder.path(), kept.as_deref())?,
                Err(error) => warn(format_args!("The game was not saved: {error:#}")),
            }
        }
        Ok(())
    }

    fn save_as(&mut self, game: &Game, path: &Path) -> Result<()> {
        let text = record::write(self.setup, game);
        match Recorder::new(path).and_then(|mut recorder| Ok((recorder.save(&text)?, recorder))) {
            Ok((kept, recorder)) => {
                self.recorders.retain(|other| !other.writes_to(path));
                self.recorders.push(recorder);
                say_kept(self.console, path, kept.as_deref())?;
                self.console
                    .say(format_args!("Saved in {}, and again after every move.", shown(path)))
            }
            Err(error) => self.console.say(format_args!("The game was not saved: {error:#}")),
        }
    }

    pub fn show_ending(&mut self, game: &Game) -> Result<()> {
        let viewer = self.viewer.filter(|_| self.setup.people().len() == 1);
        show_ending(self.console, self.setup, game, viewer, &std::mem::take(&mut self.news))
    }
}

/// The square that a person or a bot named, if it may be fired at.
pub fn legal_shot(game: &Game, seat: usize, answer: &str) -> Result<Coord, String> {
    let square = parse_square(answer, game.history().rules.size())?;
    game.history().check_shot(seat, square).map_err(|error| error.to_string())?;
    Ok(square)
}

/// The results from this player's last shot on.
fn last_round(setup: &Setup, game: &Game, seat: usize) -> Vec<String> {
    let own_shot = |played: &Move| matches!(played, Move::Shot { by, .. } if *by == seat);
    let start = game.history().moves.iter().rposition(own_shot).unwrap_or(0);
    game.history().moves[start..].iter().flat_map(|played| move_lines(setup, played)).collect()
}

fn say_kept(console: &mut Console, path: &Path, kept: Option<&Path>) -> Result<()> {
    let Some(kept) = kept else { return Ok(()) };
    console.say(format_args!(
        "{} held an unfinished game, which is now in {}.",
        shown(path),
        shown(kept)
    ))
}
