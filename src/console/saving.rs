//! Keeps a session's records up to date. A failure is reported, and the game goes on.

use std::path::Path;

use anyhow::Result;

use super::Session;
use crate::formats::record;
use crate::game::Game;
use crate::storage::Recorder;
use crate::support::{shown, warn};

impl Session<'_, '_> {
    pub fn save(&mut self, game: &Game) -> Result<()> {
        for recorder in &mut self.options.recorders {
            match recorder.save(&record::write(self.setup, game)) {
                Ok(notice) => self.console.say_all(notice.as_slice())?,
                Err(error) => warn(format_args!("The game was not saved: {error:#}")),
            }
        }
        Ok(())
    }

    pub fn save_as(&mut self, game: &Game, path: &Path) -> Result<()> {
        let text = record::write(self.setup, game);
        match Recorder::new(path).and_then(|mut recorder| Ok((recorder.save(&text)?, recorder))) {
            Ok((notice, recorder)) => {
                self.options.recorders.retain(|other| !other.writes_to(path));
                self.options.recorders.push(recorder);
                self.console.say_all(notice.as_slice())?;
                self.console
                    .say(format_args!("Saved in {}, and again after every move.", shown(path)))
            }
            Err(error) => self.console.say(format_args!("The game was not saved: {error:#}")),
        }
    }
}
