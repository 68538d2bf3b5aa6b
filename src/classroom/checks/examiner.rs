//! Runs the student's program for the checks, and keeps the games that they have played.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::contract;
use super::run::Run;
use super::trial::{Shots, TIME_FOR_A_GAME, Trial};
use super::verdict::Stop;
use crate::classroom::student::{Built, Workshop, capture};

const TIME_FOR_ALL: Duration = Duration::from_secs(120);

/// The sanitizer lets the program go on after a fault, and leaves new memory as it finds it. So the
/// program behaves much as it does for its author, and a slip with memory fails only its own check.
const FORGIVING: &str =
    "ASAN_OPTIONS=$ASAN_OPTIONS:halt_on_error=0:max_malloc_fill_size=0:detect_leaks=0";

pub struct Examiner<'a> {
    workshop: &'a Workshop<'a>,
    pub built: &'a Built,
    /// Every run so far, with the time at which it ended.
    runs: Vec<(Rc<Run>, Instant)>,
    passed: Vec<&'static str>,
    started: Instant,
}

impl<'a> Examiner<'a> {
    pub fn new(built: &'a Built, workshop: &'a Workshop) -> Examiner<'a> {
        Examiner { workshop, built, runs: Vec::new(), passed: Vec::new(), started: Instant::now() }
    }

    pub fn note_passed(&mut self, check: &'static str) {
        self.passed.push(check);
    }

    pub fn has_passed(&self, check: &str) -> bool {
        self.passed.contains(&check)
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
