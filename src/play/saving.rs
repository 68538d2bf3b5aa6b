//! Saves a game while it is played, and at the end tells the player how to go on with it. A save that
//! fails is reported, and the game goes on.

use anyhow::Result;

use crate::console::{Console, Session, typed_path};
use crate::storage::{FleetFiles, Saves, Snapshot, how_to_go_on_with_fleet};
use crate::support::shell_command;

/// The files of one game or match.
pub struct Saving {
    pub saves: Saves,
    pub fleet_files: FleetFiles,
}

impl Saving {
    pub fn new(console: &Console, saves: Saves) -> Saving {
        let keeps_invented = console.is_interactive() && saves.is_recording();
        Saving { saves, fleet_files: FleetFiles::new(keeps_invented) }
    }

    /// Brings the record up to date, if one is kept. `snapshot` is called only then.
    pub fn save(
        &mut self,
        console: &mut Console,
        snapshot: impl FnOnce() -> Snapshot,
    ) -> Result<()> {
        if !self.saves.is_recording() {
            return Ok(());
        }
        let notices = self.saves.save(snapshot());
        if self.saves.is_up_to_date() {
            self.fleet_files.drop_invented();
        }
        console.say_all(&notices)
    }

    /// `save FILE`: writes the record there now, and after every later move.
    pub fn save_as(&mut self, session: &mut Session, file: &str, snapshot: Snapshot) -> Result<()> {
        if file.is_empty() {
            return session.refuse("save needs a file name: save game.txt");
        }
        match self.saves.save_as(&typed_path(file), snapshot) {
            Ok(notices) => session.say_all(&notices),
            Err(error) => session.say(format_args!("The game was not saved: {error:#}")),
        }
    }

    /// Makes the last save, however the game was `played`, and tells a person what they can do next.
    /// `another_game` has the arguments that start one like it, for a game that has no rematch.
    pub fn finish(
        mut self,
        session: &mut Session,
        played: Result<()>,
        another_game: Option<Vec<String>>,
    ) -> Result<()> {
        let another_game = another_game.filter(|_| played.is_ok());
        let saved = session.say_all(&self.saves.finish());
        session.console.accept_quit(played.and(saved))?;
        // A game on two computers goes on with `host` instead.
        if !session.console.is_interactive() || session.has_inbox() {
            return Ok(());
        }
        let console = &mut session.console;
        if let Some([kept, command]) = self.fleet_files.invented().and_then(how_to_go_on_with_fleet)
        {
            console.say(kept)?;
            console.say_whole(command)?;
        }
        let play_again = another_game.map(|it| format!("To play again: {}", shell_command(&it)));
        match self.saves.how_to_go_on().or(play_again) {
            Some(advice) => console.say_whole(advice),
            None => Ok(()),
        }
    }
}
