//! Runs the student's program for the checks, and keeps the games that they have played.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::contract;
use super::run::Run;
use super::subject::Subject;
use super::trial::{FILE_NAME, Shots, TIME_FOR_A_GAME, Trial};
use super::verdict::{Failure, Stop};
use crate::classroom::evidence::{FaultKind, Program, Settings};
use crate::classroom::student::{Ending, Workshop, capture};

const TIME_FOR_ALL: Duration = Duration::from_secs(120);
const UNTIL_A_NEW_SEED: Duration = Duration::from_millis(1_100);

/// The game in which the probe changed the ships' names, and how many lists held those.
pub struct Renamed {
    pub run: Rc<Run>,
    pub lists: usize,
}

/// A game, and the same game as the strict build played it.
pub struct PlayedTwice {
    pub run: Rc<Run>,
    pub strict: Rc<Run>,
}

pub struct Examiner<'a> {
    subject: &'a Subject<'a>,
    pub program: &'a Program,
    /// Every game so far, with the time at which it ended.
    runs: Vec<(Rc<Run>, Instant)>,
    pub played_twice: Vec<PlayedTwice>,
    pub renamed: Option<Renamed>,
    passed: Vec<&'static str>,
    started: Instant,
    has_timed_out: Cell<bool>,
}

impl<'a> Examiner<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Examiner<'a> {
        Examiner {
            subject,
            program: &subject.program,
            runs: Vec::new(),
            played_twice: Vec::new(),
            renamed: None,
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
            let check =
                if fault.kind == FaultKind::Memory { "safety.memory" } else { "safety.ends" };
            return Err(Stop::Spoilt(check, Failure::of_fault(&run, fault)));
        }
        let is_overdue = self.started.elapsed() > TIME_FOR_ALL;
        self.has_timed_out.set(self.has_timed_out() || is_overdue);
        match contract::check(&run, is_overdue) {
            Ok(()) => Ok(run),
            Err(breach) => Err(self.blame_memory(&run).unwrap_or(Stop::Breach(breach))),
        }
    }

    /// What looks like a breach of the contract may only follow from a fault with memory. We play the
    /// game strictly, since a pointer that was never set is a quiet NULL in all other games.
    pub fn blame_memory(&self, run: &Run) -> Option<Stop> {
        if !self.has_probe() || run.ending == Ending::TimedOut && run.fault().is_none() {
            return None;
        }
        let strict = self.run_strictly(run.trial.clone(), forgiving()).ok()?;
        let fault = strict.fault().filter(|fault| fault.kind == FaultKind::Memory)?;
        Some(Stop::Spoilt("safety.memory", Failure::of_fault(&strict, fault)))
    }

    /// Plays a trial that no other check will look at.
    pub fn run_aside(&self, trial: Trial) -> Result<Rc<Run>, Stop> {
        self.run(trial, forgiving())
    }

    /// The same, with the heap reported before the first shot, and when the program ends.
    pub fn watch(&self, trial: Trial) -> Result<Rc<Run>, Stop> {
        let lines = trial.answers.len();
        self.watch_after(trial, lines)
    }

    /// The same, with the heap reported once the program has dealt with this many lines of input.
    pub fn watch_after(&self, trial: Trial, lines: usize) -> Result<Rc<Run>, Stop> {
        self.run(
            trial,
            Settings { watched_answer: Some(lines + 1), finds_places: true, ..forgiving() },
        )
    }

    /// Plays a trial for all the evidence that it can give of a fault.
    pub fn look_closely(&self, trial: Trial, is_strict: bool) -> Result<Rc<Run>, Stop> {
        let watched_answer = Some(trial.answers.len() + 1);
        let settings = Settings { watched_answer, finds_places: true, ..Settings::default() };
        if is_strict { self.run_strictly(trial, settings) } else { self.run(trial, settings) }
    }

    pub fn run(&self, trial: Trial, settings: Settings) -> Result<Rc<Run>, Stop> {
        self.run_build(self.program, self.subject.workshop, trial, settings)
    }

    pub fn run_strictly(&self, trial: Trial, settings: Settings) -> Result<Rc<Run>, Stop> {
        match &self.subject.strict {
            Some((program, workshop)) => self.run_build(program, workshop, trial, settings),
            None => self.run(trial, settings),
        }
    }

    fn run_build(
        &self,
        program: &Program,
        workshop: &Workshop,
        trial: Trial,
        settings: Settings,
    ) -> Result<Rc<Run>, Stop> {
        // Python would otherwise lose the output in its buffer if we had to stop it.
        let mut before = "export PYTHONUNBUFFERED=1\n".to_string();
        let mut ids_to_skip = trial.seed as usize;
        if self.has_probe() {
            before += &Settings { seed: trial.seed, ..settings }.commands(program);
            ids_to_skip = 0;
        }
        before += &trial.file_command(FILE_NAME).unwrap_or_default();
        let launch = program.built.launch_afresh(workshop, &before, ids_to_skip);
        let play = || {
            capture(&launch, &trial.input(), TIME_FOR_A_GAME).map_err(|it| Stop::Error(it.into()))
        };
        let mut captured = play()?;
        // The machine may have stalled. If it happens twice, `grade` also tries the work alone.
        if captured.ending == Ending::TimedOut && !self.has_timed_out() {
            captured = play()?;
        }
        self.has_timed_out.set(self.has_timed_out() || captured.ending == Ending::TimedOut);
        Ok(Rc::new(Run::new(trial, captured, &program.code)))
    }

    pub fn runs(&self) -> Vec<Rc<Run>> {
        self.runs.iter().map(|(run, _)| Rc::clone(run)).collect()
    }

    /// The runs whose rounds can be judged.
    pub fn plain_games(&self) -> Vec<Rc<Run>> {
        self.runs().into_iter().filter(|run| run.is_plain_game()).collect()
    }

    /// Most programs take their seed from the clock, in whole seconds. The probe sets that clock, but
    /// for any other program we must wait until it has moved on from an earlier game.
    pub fn wait_for_a_new_seed(&self, earlier: &Rc<Run>) {
        let ended = self.runs.iter().find(|(run, _)| Rc::ptr_eq(run, earlier));
        if let Some((_, ended)) = ended.filter(|_| !self.has_probe()) {
            std::thread::sleep(UNTIL_A_NEW_SEED.saturating_sub(ended.elapsed()));
        }
    }
}

/// What a program does when its input has ended is for one check alone to judge.
pub fn forgiving() -> Settings {
    Settings { stops_after_input: true, ..Settings::default() }
}
