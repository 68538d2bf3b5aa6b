//! Where a game's record is kept, and when it is written.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::recent::{self, Wanted};
use super::recorder::Recorder;
use super::{Loaded, load_record};
use crate::formats::record::{self, Saved};
use crate::game::{Game, Mode};
use crate::paper::PaperGame;
use crate::setup::{Entrant, GameNumber, LONGEST_MATCH, Role, Setup};
use crate::support::{plural, shell_command, shown, warn};

/// Every save writes the whole record. So once a match is this long, and if no person is waiting, a
/// save is put off until the record has grown by an eighth or this much time has passed.
const LONG_BYTES: usize = 64 << 10;
const LONGEST_DELAY: Duration = Duration::from_secs(5);

/// A game as it stands at one moment.
pub struct Snapshot {
    /// The end of the record, which follows any earlier games of the match.
    closing: String,
    has_shots: bool,
    /// How far it has got, as in `after 14 shots`.
    progress: String,
    next: Option<NextStep>,
}

/// The command that goes on from a record.
#[derive(Clone)]
struct NextStep {
    is_rematch: bool,
    /// A record holds no commands, so each bot must be named again.
    bots: Vec<Entrant>,
}

impl Snapshot {
    pub fn of_game(setup: &Setup, game: &Game) -> Snapshot {
        Snapshot {
            closing: record::closing_text(setup, game),
            has_shots: record::has_shots(setup, game),
            progress: progress(setup, game),
            next: NextStep::after(setup, game),
        }
    }

    pub fn of_paper(paper: &PaperGame) -> Snapshot {
        let resume = NextStep { is_rematch: false, bots: Vec::new() };
        Snapshot {
            closing: record::write_paper(paper),
            has_shots: !paper.list().is_empty(),
            progress: progress_on_paper(paper),
            next: if paper.is_over() { None } else { Some(resume) },
        }
    }
}

/// `after 14 shots`, or `game 2 of 5, after 14 shots`.
pub fn progress(setup: &Setup, game: &Game) -> String {
    let shots = plural(game.history().shots().count(), "shot");
    match setup.game_number {
        Some(GameNumber { number, of }) => format!("game {number} of {of}, after {shots}"),
        None => format!("after {shots}"),
    }
}

/// `after 14 answers`
pub fn progress_on_paper(paper: &PaperGame) -> String {
    format!("after {}", plural(paper.list().len(), "answer"))
}

impl NextStep {
    fn after(setup: &Setup, game: &Game) -> Option<NextStep> {
        let is_rematch = !game.history().in_play() && !setup.has_next_game();
        let is_longest = setup.game_number.is_some_and(|it| it.of == LONGEST_MATCH);
        if is_rematch && (setup.rules.mode() != Mode::Duel || is_longest) {
            return None;
        }
        let bots = setup.entrants.iter().filter(|entrant| entrant.role == Role::Bot);
        Some(NextStep { is_rematch, bots: bots.cloned().collect() })
    }

    /// `file` is left out if the command would open it anyway.
    fn command(&self, file: Option<&Path>) -> String {
        let mut words = vec![if self.is_rematch { "rematch" } else { "resume" }.to_string()];
        words.extend(file.map(as_argument));
        for bot in &self.bots {
            let command = bot.command.clone().unwrap_or("YOUR-COMMAND".to_string());
            words.push(format!("--player={}", Entrant { command: Some(command), ..bot.clone() }));
        }
        shell_command(&words)
    }
}

/// A file's name as it can be given to a command, which would take `-a` for an option.
pub fn as_argument(file: &Path) -> String {
    let name = file.to_string_lossy();
    if name.starts_with('-') { format!("./{name}") } else { name.into_owned() }
}

#[derive(Default)]
pub struct Saves {
    /// One for each file that is rewritten after every move.
    recorders: Vec<Recorder>,
    recent: Recent,
    /// True if no person is waiting on the moves, as when a script or only programs play.
    is_unattended: bool,
    /// The finished games of the match, as they stand in its record.
    earlier_games: String,
    /// A save that has been put off, or has failed: how much of `earlier_games` it follows, and the
    /// game.
    unsaved: Option<(usize, Snapshot)>,
    /// When the last save was made, and how long the earlier games were then.
    last_save: Option<(Instant, usize)>,
    /// Why the last save failed, if it did. The player is told once, and we go on trying.
    failure: Option<String>,
    /// The file that was last written, and how far the game had got then.
    last_written: Option<(PathBuf, String)>,
    /// The file that holds the game as it stands, and how to go on from it.
    next_step: Option<(PathBuf, NextStep)>,
}

/// How far a new game has got with its place among the latest games.
#[derive(Default, PartialEq)]
enum Recent {
    #[default]
    NothingToDo,
    NeedsAFile,
    /// It has a file. Older games make room for it only once it has been saved with a shot.
    NeedsRoom,
}

impl Saves {
    /// Records a game in `file`. Fails at once if that could not be written.
    pub fn in_file(file: &Path) -> Result<Saves> {
        Ok(Saves { recorders: vec![Recorder::new(file)?], ..Saves::default() })
    }

    /// Goes on in the file that a record came from, for as long as nobody else writes to it.
    pub fn going_on_with(loaded: &Loaded) -> Result<Saves> {
        let progress = match &loaded.saved {
            Saved::Games(record) => progress(&record.last.setup, &record.last.game),
            Saved::Paper(paper) => progress_on_paper(paper),
        };
        let recorders = vec![Recorder::going_on_with(loaded)?];
        Ok(Saves {
            recorders,
            last_written: Some((loaded.path.clone(), progress)),
            ..Saves::default()
        })
    }

    /// Records a new game among the latest games, from its first save on.
    pub fn among_recent_games() -> Saves {
        Saves { recent: Recent::NeedsAFile, ..Saves::default() }
    }

    /// Lets the saves of a long match be put off.
    pub fn set_unattended(&mut self) {
        self.is_unattended = true;
    }

    /// Notes a finished record that is only being shown again, so that we can offer its rematch.
    pub fn note_finished(&mut self, file: &Path, setup: &Setup, game: &Game) {
        self.next_step = NextStep::after(setup, game).map(|next| (file.to_path_buf(), next));
    }

    pub fn is_recording(&self) -> bool {
        !self.recorders.is_empty() || self.recent == Recent::NeedsAFile
    }

    /// True if the last save was made, and reached every file.
    pub fn is_up_to_date(&self) -> bool {
        !self.recorders.is_empty() && self.unsaved.is_none()
    }

    /// Keeps a finished game in the record when the match moves on to the next.
    pub fn add_finished_game(&mut self, setup: &Setup, game: &Game) {
        self.earlier_games += &record::game_text(setup, game);
    }

    /// Brings every record up to date. Returns what the player must be told.
    pub fn save(&mut self, snapshot: Snapshot) -> Vec<String> {
        let is_under_way = snapshot.next.as_ref().is_some_and(|next| !next.is_rematch);
        self.unsaved = Some((self.earlier_games.len(), snapshot));
        if is_under_way && self.can_wait() { Vec::new() } else { self.flush() }
    }

    fn can_wait(&self) -> bool {
        let Some((saved_at, saved_bytes)) = self.last_save else { return false };
        self.is_unattended
            && saved_bytes > LONG_BYTES
            && self.earlier_games.len() < saved_bytes + saved_bytes / 8
            && saved_at.elapsed() < LONGEST_DELAY
    }

    /// Has a last try at any save that was put off or has failed. Returns what the player must be told.
    pub fn finish(&mut self) -> Vec<String> {
        let had_failed = self.failure.is_some();
        let mut notices = self.flush();
        let Some(error) = &self.failure else {
            notices.extend(had_failed.then(|| "The game has now been saved.".to_string()));
            return notices;
        };
        if had_failed {
            warn(format_args!("A last try failed too: {error}"));
        }
        match &self.last_written {
            Some((file, progress)) if file.exists() => {
                warn(format_args!("{} holds this much of the game: {progress}.", shown(file)));
            }
            _ => warn("No file has this game."),
        }
        notices
    }

    fn flush(&mut self) -> Vec<String> {
        let Some((earlier, snapshot)) = self.unsaved.take() else { return Vec::new() };
        let mut notices = Vec::new();
        if self.recent == Recent::NeedsAFile {
            notices = self.begin_recent_file();
        }
        let text = [&self.earlier_games[..earlier], &snapshot.closing].concat();
        let had_failed = self.failure.take().is_some();
        self.next_step = None;
        for recorder in &mut self.recorders {
            match recorder.save(&text) {
                Ok(notice) => {
                    notices.extend(notice);
                    self.next_step =
                        snapshot.next.clone().map(|next| (recorder.path().into(), next));
                    self.last_written = Some((recorder.path().into(), snapshot.progress.clone()));
                }
                Err(error) => {
                    if !had_failed {
                        warn(format_args!("The game was not saved: {error:#}"));
                    }
                    self.failure = Some(format!("{error:#}"));
                }
            }
        }
        self.last_save = Some((Instant::now(), earlier));
        if self.failure.is_some() {
            self.unsaved = Some((earlier, snapshot));
        } else if self.recent == Recent::NeedsRoom && snapshot.has_shots {
            recent::make_room_for(self.recorders[0].path());
            self.recent = Recent::NothingToDo;
        }
        notices
    }

    fn begin_recent_file(&mut self) -> Vec<String> {
        let mut notices = Vec::from_iter(reminder_of_last_game());
        match recent::reserve_game().and_then(|file| Recorder::new(&file)) {
            Ok(recorder) => {
                self.recorders.insert(0, recorder);
                self.recent = Recent::NeedsRoom;
            }
            Err(error) => {
                notices.push(format!("The game will not be saved: {error:#}"));
                self.recent = Recent::NothingToDo;
            }
        }
        notices
    }

    /// `save FILE`: writes the record there now, and at every later save. Returns what to say.
    pub fn save_as(&mut self, file: &Path, snapshot: Snapshot) -> Result<Vec<String>> {
        let text = [self.earlier_games.as_str(), &snapshot.closing].concat();
        let known = self.recorders.iter().position(|recorder| recorder.writes_to(file));
        let (index, notice) = match known {
            Some(index) => (index, self.recorders[index].save(&text)?),
            None => {
                let mut recorder = Recorder::new(file)?;
                let notice = recorder.save(&text)?;
                self.recorders.push(recorder);
                (self.recorders.len() - 1, notice)
            }
        };
        let path = self.recorders[index].path();
        self.last_written = Some((path.to_path_buf(), snapshot.progress));
        self.next_step = snapshot.next.map(|next| (path.to_path_buf(), next));
        let mut notices = Vec::from_iter(notice);
        notices.push(format!("Saved in {}, and again after every move.", shown(path)));
        Ok(notices)
    }

    /// The line that tells a person how to go on from the last save, if there is a way.
    pub fn how_to_go_on(&self) -> Option<String> {
        let (file, next) = self.next_step.as_ref()?;
        let (lead, wanted) = if next.is_rematch {
            ("To play again", Wanted::Played)
        } else {
            ("To go on with it", Wanted::ToGoOn)
        };
        let is_last_game = recent::last_game(wanted).is_ok_and(|last| last == *file);
        Some(format!("{lead}: {}", next.command(if is_last_game { None } else { Some(file) })))
    }
}

/// If the last game is unfinished, says how to go back to it.
fn reminder_of_last_game() -> Option<String> {
    let file = recent::last_game(Wanted::ToGoOn).ok()?;
    let next = match load_record(&file).ok()?.saved {
        Saved::Games(record) => NextStep::after(&record.last.setup, &record.last.game),
        Saved::Paper(paper) => Snapshot::of_paper(&paper).next,
    };
    let resume = next.filter(|next| !next.is_rematch)?;
    Some(format!("Your unfinished game is still kept:\n  {}", resume.command(Some(&file))))
}
