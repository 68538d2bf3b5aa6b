//! The files that a player saves games and fleets in. A save that fails is reported, and the game
//! goes on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Console, typed_path};
use crate::formats::fleet_file::{self, Entry};
use crate::formats::record;
use crate::game::Game;
use crate::setup::{Role, Setup};
use crate::storage::{Recorder, still_holds, write_file};
use crate::support::{plural, shown, warn};

#[derive(Default)]
pub struct Saves {
    /// One for each file that is rewritten after every move.
    recorders: Vec<Recorder>,
    /// The finished games of the match, as they stand in its record.
    earlier_games: String,
    /// Each fleet file that we have written, with its text. Only these may be written again.
    fleet_files: Vec<(PathBuf, String)>,
}

impl Saves {
    /// Records the game in `file`, if there is one. Fails at once if it could not be written.
    pub fn recording_in(file: Option<&Path>) -> Result<Saves> {
        let recorders = file.into_iter().map(Recorder::new).collect::<Result<_>>()?;
        Ok(Saves { recorders, ..Saves::default() })
    }

    /// Keeps a finished game in the record when the match moves on to the next.
    pub fn add_finished_game(&mut self, setup: &Setup, game: &Game) {
        self.earlier_games += &record::game_text(setup, game);
    }

    /// Brings every record file up to date with the game.
    pub fn save_game(&mut self, console: &mut Console, setup: &Setup, game: &Game) -> Result<()> {
        // Programs would make the same moves again, so their matches are saved once a game.
        let unattended = setup.game_number.is_some() && setup.seats(Role::is_person).is_empty();
        let under_way = game.history().in_play() && !game.history().moves.is_empty();
        if self.recorders.is_empty() || (unattended && under_way) {
            return Ok(());
        }
        self.save_record(console, &record::closing_text(setup, game))
    }

    /// Writes the record to every file that keeps it. The `closing` text follows any earlier games.
    pub fn save_record(&mut self, console: &mut Console, closing: &str) -> Result<()> {
        for recorder in &mut self.recorders {
            match recorder.save(&self.earlier_games, closing) {
                Ok(notice) => console.say_all(notice.as_slice())?,
                Err(error) => warn(format_args!("The game was not saved: {error:#}")),
            }
        }
        Ok(())
    }

    /// `save FILE`: writes the record there now, and after every later move.
    pub fn save_record_as(
        &mut self,
        console: &mut Console,
        file: &str,
        closing: &str,
    ) -> Result<()> {
        if file.is_empty() {
            return console.refuse("save needs a file name: save game.txt");
        }
        let path = typed_path(file);
        let save = |mut new: Recorder| Ok((new.save(&self.earlier_games, closing)?, new));
        match Recorder::new(&path).and_then(save) {
            Ok((notice, recorder)) => {
                self.recorders.retain(|other| !other.writes_to(&path));
                self.recorders.push(recorder);
                console.say_all(notice.as_slice())?;
                console.say(format_args!("Saved in {}, and again after every move.", shown(&path)))
            }
            Err(error) => console.say(format_args!("The game was not saved: {error:#}")),
        }
    }

    /// Writes a fleet file. `word` is what the player typed before the file's name.
    pub fn save_fleet(
        &mut self,
        console: &mut Console,
        word: &str,
        file: &str,
        entries: &[Entry],
    ) -> Result<()> {
        if file.is_empty() {
            return console.refuse(format_args!("{word} needs a file name: {word} fleet.txt"));
        }
        if entries.is_empty() {
            return console.refuse("there is no ship to save yet");
        }
        let (path, text) = (typed_path(file), fleet_file::write(entries));
        let (name, exists) = (shown(&path), fs::symlink_metadata(&path).is_ok());
        let is_ours = |(file, text): &(PathBuf, String)| *file == path && still_holds(file, text);
        if exists && !self.fleet_files.iter().any(is_ours) {
            let cause = "already exists; choose another name";
            return console.say(format_args!("The fleet was not saved: {name} {cause}"));
        }
        if let Err(error) = write_file(&path, &text) {
            return console.say(format_args!("The fleet was not saved: {error:#}"));
        }
        self.fleet_files.push((path, text));
        let how = if exists { "in place of your last save" } else { "for --ships" };
        console.say(format_args!("Saved {} in {name}, {how}.", plural(entries.len(), "ship")))
    }
}
