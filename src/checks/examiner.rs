//! Runs the student's program for the checks, and collects their verdicts.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::catalogue::{CHECKS, Check};
use super::contract;
use super::report::Report;
use super::run::Run;
use super::trial::{Shots, Trial};
use super::verdict::{Judgement, Stop, Verdict, hidden_by};
use crate::student::{Built, Ending, Workshop, capture};

/// A whole game takes a program that never pauses well under a second.
pub const TIME_FOR_A_GAME: Duration = Duration::from_secs(8);
const TIME_FOR_ALL: Duration = Duration::from_secs(120);

/// The sanitizer lets the program go on after a fault, and leaves new memory as it finds it. So the
/// program behaves much as it does for its author, and a slip with memory fails only its own check.
const FORGIVING: &str =
    "ASAN_OPTIONS=$ASAN_OPTIONS:halt_on_error=0:max_malloc_fill_size=0:detect_leaks=0";

/// The failures that can keep a game from reaching its end.
const SUSPECTS: [&str; 7] = [
    "rules.turns",
    "rules.answers",
    "rules.sinkings",
    "rules.winner",
    "5.same-ships",
    "5.legal",
    "safety.crashes",
];

pub struct Examiner<'a> {
    workshop: &'a Workshop<'a>,
    pub built: &'a Built,
    /// Every run so far, with the time at which it ended.
    runs: Vec<(Rc<Run>, Instant)>,
    verdicts: Vec<(&'static Check, Verdict)>,
    started: Instant,
}

/// Makes every check of a program that has been built in this workshop.
pub fn examine(built: &Built, workshop: &Workshop) -> Result<Report> {
    let mut examiner = Examiner {
        workshop,
        built,
        runs: Vec::new(),
        verdicts: Vec::new(),
        started: Instant::now(),
    };
    let mut breach = None;
    for check in &CHECKS {
        let judgement = if breach.is_none() { examiner.judge(check) } else { Ok(()) };
        let verdict = match judgement {
            Ok(()) if breach.is_none() => Verdict::Passed,
            Ok(()) => not_followed(),
            Err(Stop::Verdict(verdict)) => verdict,
            Err(Stop::Breach(found)) => {
                breach = Some(found);
                not_followed()
            }
            Err(Stop::Error(error)) => return Err(error),
        };
        examiner.verdicts.push((check, verdict));
    }
    blame_unfinished_games(&mut examiner.verdicts);
    let runs = examiner.runs();
    let timed_out = runs.iter().any(|run| run.captured.ending == Ending::TimedOut)
        || breach.as_ref().is_some_and(|breach| breach.timed_out);
    Ok(Report::new(examiner.verdicts, breach, timed_out, &runs))
}

/// The verdict for a check that needed a game to get further than any did. The failure to blame for
/// that may be found only by a later check, so it is filled in at the end.
pub fn no_game_got_that_far() -> Stop {
    hidden_by(SUSPECTS[0])
}

fn blame_unfinished_games(verdicts: &mut [(&'static Check, Verdict)]) {
    let has_failed = |name: &&str| {
        verdicts.iter().any(|(check, it)| check.name == *name && matches!(it, Verdict::Failed(_)))
    };
    let culprit = SUSPECTS.into_iter().find(has_failed).unwrap_or(SUSPECTS[0]);
    for (_, verdict) in verdicts {
        if matches!(verdict, Verdict::Hidden(by) if *by == SUSPECTS[0]) {
            *verdict = Verdict::Hidden(culprit);
        }
    }
}

fn not_followed() -> Verdict {
    Verdict::Skipped("the game cannot be followed".to_string())
}

impl Examiner<'_> {
    fn judge(&mut self, check: &Check) -> Judgement {
        for &needed in check.needs {
            match self.verdict(needed) {
                Some(Verdict::Failed(_)) => return Err(hidden_by(needed)),
                Some(Verdict::Hidden(by)) => return Err(hidden_by(by)),
                _ => {}
            }
        }
        (check.judge)(self)
    }

    fn verdict(&self, name: &str) -> Option<&Verdict> {
        self.verdicts.iter().find(|(check, _)| check.name == name).map(|(_, verdict)| verdict)
    }

    pub fn has_passed(&self, name: &str) -> bool {
        matches!(self.verdict(name), Some(Verdict::Passed))
    }

    /// Plays a trial, and stops all checks if the program cannot be followed. Each game begins in
    /// another corner, so that both sides get to win some even if the computer's seed stays the same.
    pub fn play(&mut self, mut trial: Trial) -> Result<Rc<Run>, Stop> {
        if trial.shots == Shots::FromCorner(0) {
            trial.shots = Shots::FromCorner(self.runs.len() % 4);
        }
        let run = Rc::new(self.run_aside(trial, "")?);
        self.runs.push((Rc::clone(&run), Instant::now()));
        contract::check(&run, self.started.elapsed() > TIME_FOR_ALL).map_err(Stop::Breach)?;
        Ok(run)
    }

    /// Plays a trial that no other check will look at. `settings` are shell commands to run first.
    pub fn run_aside(&self, trial: Trial, settings: &str) -> Result<Run, Stop> {
        let file = trial.file_command().unwrap_or_default();
        // Python would otherwise lose the output in its buffer if we had to stop it.
        let before = format!("export PYTHONUNBUFFERED=1 {FORGIVING}\n{settings}\n{file}");
        let launch = self.built.launch(self.workshop, &before);
        let captured = capture(&launch, &trial.input(), TIME_FOR_A_GAME);
        let captured = captured.map_err(|error| Stop::Error(error.into()))?;
        Ok(Run::new(trial, captured, &self.built.file_names))
    }

    pub fn runs(&self) -> Vec<Rc<Run>> {
        self.runs.iter().map(|(run, _)| Rc::clone(run)).collect()
    }

    /// The runs whose rounds can be judged.
    pub fn plain_games(&self) -> Vec<Rc<Run>> {
        self.runs().into_iter().filter(|run| run.is_plain_game()).collect()
    }

    /// Waits until this much time has passed since an earlier run ended.
    pub fn wait_after(&self, earlier: &Rc<Run>, time: Duration) {
        for (_, ended) in self.runs.iter().filter(|(run, _)| Rc::ptr_eq(run, earlier)) {
            std::thread::sleep(time.saturating_sub(ended.elapsed()));
        }
    }
}
