//! The files that a player saves games and fleets in. A save that fails is reported, and the game
//! goes on.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Console, typed_path};
use crate::formats::fleet_file::{self, Entry};
use crate::formats::record::{self, Saved};
use crate::game::Game;
use crate::setup::{Role, Setup};
use crate::storage::{
    Recorder, file_for_new_game, last_game, load_record, still_holds, write_file,
};
use crate::support::{plural, shell_command, shown, warn};

#[derive(Default)]
pub struct Saves {
    /// One for each file that is rewritten after every move.
    recorders: Vec<Recorder>,
    /// True if the game is to be kept among the latest games, and has no file there yet.
    needs_recent_file: bool,
    /// True if the last save failed. The player is told once, and we go on trying.
    is_failing: bool,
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

    /// Records a new game among the latest games, from its first save on.
    pub fn among_recent_games() -> Saves {
        Saves { needs_recent_file: true, ..Saves::default() }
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
        if (self.recorders.is_empty() && !self.needs_recent_file) || (unattended && under_way) {
            return Ok(());
        }
        self.save_record(console, &record::closing_text(setup, game))
    }

    /// Writes the record to every file that keeps it. The `closing` text follows any earlier games.
    pub fn save_record(&mut self, console: &mut Console, closing: &str) -> Result<()> {
        if std::mem::take(&mut self.needs_recent_file) {
            self.begin_recent_file(console)?;
        }
        console.saved_in = None;
        let was_failing = std::mem::take(&mut self.is_failing);
        for recorder in &mut self.recorders {
            let saved = recorder.save(&self.earlier_games, closing);
            self.is_failing |= saved.is_err();
            match saved {
                Ok(notice) => {
                    console.say_all(notice.as_slice())?;
                    console.saved_in = Some(recorder.path().into());
                }
                Err(_) if was_failing => {}
                Err(error) => warn(format_args!("The game was not saved: {error:#}")),
            }
        }
        Ok(())
    }

    fn begin_recent_file(&mut self, console: &mut Console) -> Result<()> {
        let is_unfinished = |file: &PathBuf| load_record(file).is_ok_and(|it| it.can_go_on());
        if let Some(before) = last_game().ok().filter(is_unfinished) {
            let command = shell_command(&["resume".into(), before.to_string_lossy().into()]);
            console.say(format_args!("Your unfinished game is still kept:\n  {command}"))?;
        }
        match file_for_new_game().and_then(|file| Recorder::new(&file)) {
            Ok(recorder) => self.recorders.push(recorder),
            Err(error) => console.say(format_args!("The game will not be saved: {error:#}"))?,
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
                console.saved_in = Some(path.clone());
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

impl Console {
    /// Tells a person how to go on from the record that was saved last, if there is a way. A game on
    /// two computers goes on with `host` instead.
    pub fn say_how_to_go_on(&mut self) -> Result<()> {
        let is_wanted = self.is_interactive() && self.inbox.is_none();
        let Some(file) = self.saved_in.take().filter(|_| is_wanted) else { return Ok(()) };
        let (lead, command) = match load_record(&file) {
            Ok(saved) if saved.can_go_on() => ("To go on with it", "resume"),
            Ok(Saved::Games(record)) if record.rematch().is_ok() => ("To play again", "rematch"),
            _ => return Ok(()),
        };
        let mut words = vec![command.to_string()];
        words.extend(
            (last_game().ok().as_ref() != Some(&file)).then(|| file.to_string_lossy().into()),
        );
        // It is not wrapped, so that it can be pasted.
        Ok(writeln!(self.output, "{lead}: {}", shell_command(&words))?)
    }
}
