//! Runs the student's program for the checks, and keeps the games that they have played.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::contract;
use super::run::Run;
use super::trial::{FILE_NAME, Shots, TIME_FOR_A_GAME, Trial};
use super::verdict::{Failure, Stop};
use crate::classroom::evidence::{Program, Settings};
use crate::classroom::student::{Ending, Workshop, capture};

const TIME_FOR_ALL: Duration = Duration::from_secs(120);

pub struct Examiner<'a> {
    workshop: &'a Workshop<'a>,
    pub program: &'a Program,
    /// Every game so far, with the time at which it ended.
    runs: Vec<(Rc<Run>, Instant)>,
    passed: Vec<&'static str>,
    started: Instant,
    has_timed_out: Cell<bool>,
}

impl<'a> Examiner<'a> {
    pub fn new(program: &'a Program, workshop: &'a Workshop) -> Examiner<'a> {
        Examiner {
            workshop,
            program,
            runs: Vec::new(),
            passed: Vec::new(),
            started: Instant::now(),
            has_timed_out: Cell::new(false),
        }
    }

    pub fn has_probe(&self) -> bool {
        self.program.built.has_probe
    }

    pub fn note_passed(&mut self, check: &'static str) {
        self.passed.push(check);
    }

    pub fn has_passed(&self, check: &str) -> bool {
        self.passed.contains(&check)
    }

    /// True if the program has run into a limit on time, which a busy machine may have caused.
    pub fn has_timed_out(&self) -> bool {
        self.has_timed_out.get()
    }

    /// Plays a trial, and stops all checks if the program cannot be followed. Each game has another
    /// seed. It begins in another corner too, so that both sides get to win some even if the computer
    /// plays alike in all.
    pub fn play(&mut self, mut trial: Trial) -> Result<Rc<Run>, Stop> {
        trial.seed = self.runs.len() as u64 + 1;
        if trial.shots == Shots::FromCorner(0) {
            trial.shots = Shots::FromCorner(self.runs.len() % 4);
        }
        let run = self.run_aside(trial)?;
        self.runs.push((Rc::clone(&run), Instant::now()));
        if let Some(fault) = run.fault().filter(|_| run.is_endless_in_play()) {
            return Err(Stop::Endless(Failure::of_fault(&run, fault)));
        }
        let is_overdue = self.started.elapsed() > TIME_FOR_ALL;
        self.has_timed_out.set(self.has_timed_out() || is_overdue);
        contract::check(&run, is_overdue).map_err(Stop::Breach)?;
        Ok(run)
    }

    /// Plays a trial that no other check will look at.
    pub fn run_aside(&self, trial: Trial) -> Result<Rc<Run>, Stop> {
        self.run(trial, forgiving())
    }

    /// The same, with the heap reported before the first shot, and when the program ends.
    pub fn watch(&self, trial: Trial) -> Result<Rc<Run>, Stop> {
        let watched_answer = Some(trial.answers.len() + 1);
        self.run(trial, Settings { watched_answer, finds_places: true, ..forgiving() })
    }

    /// Plays a trial for all the evidence that it can give of a fault.
    pub fn look_closely(&self, trial: Trial, is_strict: bool) -> Result<Rc<Run>, Stop> {
        let watched_answer = Some(trial.answers.len());
        self.run(
            trial,
            Settings { is_strict, watched_answer, finds_places: true, ..Settings::default() },
        )
    }

    pub fn run(&self, trial: Trial, settings: Settings) -> Result<Rc<Run>, Stop> {
        // Python would otherwise lose the output in its buffer if we had to stop it.
        let mut before = "export PYTHONUNBUFFERED=1\n".to_string();
        if self.has_probe() {
            before += &Settings { seed: trial.seed, ..settings }.commands();
        }
        before += &trial.file_command(FILE_NAME).unwrap_or_default();
        let launch = self.program.built.launch(self.workshop, &before);
        let captured = capture(&launch, &trial.input(), TIME_FOR_A_GAME);
        let captured = captured.map_err(|error| Stop::Error(error.into()))?;
        self.has_timed_out.set(self.has_timed_out() || captured.ending == Ending::TimedOut);
        Ok(Rc::new(Run::new(trial, captured, &self.program.code)))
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

/// What a program does when its input has ended is for one check alone to judge.
pub fn forgiving() -> Settings {
    Settings { stops_after_input: true, ..Settings::default() }
}
