//! Saves fleets, and keeps a session's records up to date. A failure is reported, and the game goes on.

use anyhow::Result;

use super::prompt::typed_path;
use super::{Console, Session};
use crate::formats::fleet_file::Entry;
use crate::formats::record;
use crate::game::Game;
use crate::setup::Role;
use crate::storage::Recorder;
use crate::support::{plural, shown, warn};

impl Console<'_> {
    /// `word` is what the player typed before the file's name.
    pub fn save_fleet(&mut self, word: &str, file: &str, entries: &[Entry]) -> Result<()> {
        if file.is_empty() {
            return self.refuse(format_args!("{word} needs a file name: {word} fleet.txt"));
        }
        if entries.is_empty() {
            return self.refuse("there is no ship to save yet");
        }
        let (path, ships) = (typed_path(file), plural(entries.len(), "ship"));
        match self.fleet_files.save(&path, entries) {
            Ok(again) => {
                let how = if again { "in place of your last save" } else { "for --ships" };
                self.say(format_args!("Saved {ships} in {}, {how}.", shown(&path)))
            }
            Err(error) => self.say(format_args!("The fleet was not saved: {error:#}")),
        }
    }

    /// Writes the record to every file that keeps it.
    pub fn save_record(&mut self, recorders: &mut [Recorder], record: &str) -> Result<()> {
        for recorder in recorders {
            match recorder.save(record) {
                Ok(notice) => self.say_all(notice.as_slice())?,
                Err(error) => warn(format_args!("The game was not saved: {error:#}")),
            }
        }
        Ok(())
    }

    /// Makes `file` one more of those.
    pub fn save_record_as(
        &mut self,
        recorders: &mut Vec<Recorder>,
        file: &str,
        record: &str,
    ) -> Result<()> {
        if file.is_empty() {
            return self.refuse("save needs a file name: save game.txt");
        }
        let path = typed_path(file);
        match Recorder::new(&path).and_then(|mut recorder| Ok((recorder.save(record)?, recorder))) {
            Ok((notice, recorder)) => {
                recorders.retain(|other| !other.writes_to(&path));
                recorders.push(recorder);
                self.say_all(notice.as_slice())?;
                self.say(format_args!("Saved in {}, and again after every move.", shown(&path)))
            }
            Err(error) => self.say(format_args!("The game was not saved: {error:#}")),
        }
    }
}

impl Session<'_, '_> {
    pub fn save(&mut self, game: &Game) -> Result<()> {
        // Programs would play the game the same again, so a long match is not rewritten for each move.
        let unattended =
            self.setup.game_number.is_some() && self.setup.seats(Role::is_person).is_empty();
        let under_way = game.history().in_play() && !game.history().moves.is_empty();
        if self.options.recorders.is_empty() || (unattended && under_way) {
            return Ok(());
        }
        let record = record::write(&self.earlier.text, &self.setup, game);
        self.console.save_record(&mut self.options.recorders, &record)
    }
}
