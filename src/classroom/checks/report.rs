//! The verdicts, as `battleship test` prints them.

use super::catalogue::{Check, GROUPS, group_of};
use super::examiner::Examiner;
use super::rerun::Rerun;
use super::sample::Sample;
use super::steps::{STEPS, Step, step_with};
use super::trial::Shots;
use super::verdict::{Breach, Failure, Verdict};
use crate::support::{plural, shell_command, wrap};

const UNSEEN: &str = "No check can see whether the prompts are clear, whether the node has every field, or how the code reads.";
const MOST_WARNINGS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Only the failure to mend first is explained.
    First,
    All,
}

pub struct Report {
    /// In the order in which they were judged, so that a failure comes before those that it causes.
    pub verdicts: Vec<(&'static Check, Verdict)>,
    breach: Option<Breach>,
    warnings: Vec<String>,
    /// For each step of the tutorial, its functions that are still as the starter has them.
    not_yet_written: Vec<Vec<&'static str>>,
    has_probe: bool,
    /// True if the program ran into a limit on time, which a busy machine may have caused.
    pub timed_out: bool,
    sample: Option<Sample>,
}

impl Report {
    pub fn new(
        verdicts: Vec<(&'static Check, Verdict)>,
        breach: Option<Breach>,
        examiner: &Examiner,
    ) -> Report {
        let program = examiner.program;
        Report {
            verdicts,
            breach,
            warnings: program.warnings.clone(),
            not_yet_written: STEPS.iter().map(|step| step.not_yet_written(&program.code)).collect(),
            has_probe: examiner.has_probe(),
            timed_out: examiner.has_timed_out(),
            sample: Sample::from(examiner.runs()),
        }
    }

    /// The point of the contract that the program breaks, if it breaks one.
    pub fn broken_point(&self) -> Option<&str> {
        self.breach.as_ref().map(|breach| breach.point)
    }

    /// In the order in which to mend them. A crash, a loop or a fault with memory can cause any other
    /// failure, so those come first, and the rest follow the tutorial.
    pub fn failures(&self) -> Vec<(&'static Check, &Failure)> {
        let mut failures = Vec::new();
        for (check, verdict) in &self.verdicts {
            if let Verdict::Failed(failure) = verdict {
                failures.push((*check, failure));
            }
        }
        failures.sort_by_key(|(check, failure)| {
            let is_a_fault_in_play =
                failure.fault.as_ref().is_some_and(|it| !it.is_after_the_input)
                    && failure.run.trial.shots != Shots::None;
            match check.step {
                None if is_a_fault_in_play => 0,
                None => STEPS.len() + 1,
                Some(step) => step,
            }
        });
        failures
    }

    /// True if we could follow the game, and nothing failed.
    pub fn is_clean(&self) -> bool {
        let is_bad = |verdict: &Verdict| matches!(verdict, Verdict::Failed(_) | Verdict::Hidden(_));
        self.breach.is_none() && !self.verdicts.iter().any(|(_, verdict)| is_bad(verdict))
    }

    /// A line for each check, then the warnings and the explanations, and last what to do next.
    pub fn text(&self, rerun: &Rerun, detail: Detail) -> String {
        let mut sections = self.warnings.clone();
        if detail == Detail::First && sections.len() > MOST_WARNINGS {
            let more = plural(sections.len() - MOST_WARNINGS, "more warning");
            sections.splice(MOST_WARNINGS.., [format!("--all shows {more}.")]);
        }
        let mut explanations = self.explanations(rerun);
        if detail == Detail::First {
            explanations.truncate(if self.step_not_begun().is_some() { 0 } else { 1 });
        }
        // The first is the one to mend first, so it comes last and stays on the screen.
        sections.extend(explanations.into_iter().rev());
        sections.push(self.conclusion(rerun, detail));
        format!(
            "{}\n{}\n",
            self.lines_of_verdicts(),
            wrap(&sections.join("\n\n")).replace(": \n", ":\n")
        )
    }

    /// Some of the program's own output, for a person who marks it.
    pub fn sample_of_play(&self, rerun: &Rerun) -> String {
        let text = self.sample.as_ref().map(|sample| sample.text(rerun, self.has_probe));
        text.unwrap_or_default()
    }

    fn lines_of_verdicts(&self) -> String {
        let mut text = String::new();
        for group in &GROUPS {
            for (check, verdict) in
                self.verdicts.iter().filter(|(it, _)| group_of(it.name) == group.name)
            {
                let words = match verdict {
                    Verdict::Passed | Verdict::Failed(_) => check.claim.to_string(),
                    Verdict::Hidden(by) => format!("mend {by} first"),
                    Verdict::Open(reason) => format!("{reason}; a person will look"),
                    Verdict::Skipped(reason) => reason.clone(),
                    Verdict::NotFollowed => "the game cannot be followed".to_string(),
                };
                text += &format!("{}\n", verdict_line(verdict.word(), check.name, &words));
            }
        }
        text
    }

    /// The one to mend first comes first.
    fn explanations(&self, rerun: &Rerun) -> Vec<String> {
        let breach = self.breach.iter().map(|breach| ("The contract", &breach.failure));
        let failures = self.failures().into_iter().map(|(check, failure)| (check.name, failure));
        let all: Vec<(&str, &Failure)> = breach.chain(failures).collect();
        let mut explanations = Vec::new();
        for (index, (name, failure)) in all.iter().enumerate() {
            let trial = &failure.run.trial;
            let is_the_same = |(_, other): &&(_, &Failure)| other.text() == failure.text();
            explanations.push(match all[..index].iter().find(is_the_same) {
                Some((first, _)) => format!("--- {name} ---\nIt fails in the same way as {first}."),
                None => format!(
                    "--- {name} ---\nTried: {}\n{}\nTo see it yourself, in bash or zsh:\n{}",
                    trial.what,
                    failure.text(),
                    rerun.command(trial, failure.lines_needed, self.has_probe)
                ),
            });
        }
        explanations
    }

    /// The step that the failure to mend first belongs to.
    fn first_step(&self) -> Option<usize> {
        let failures = self.failures();
        let (check, failure) = failures.first()?;
        let run = &failure.run;
        let Some(fault) = &failure.fault else {
            return if run.has_refused_a_ship() { step_with("fits") } else { check.step };
        };
        // If the student's functions are not the starter's, we go by what the program was doing.
        let like_the_starters = match failure.lines_needed <= run.trial.answers.len() {
            _ if fault.is_after_the_input => return None,
            _ if fault.concerns_freeing => "free_list",
            _ if !run.trial.file.is_empty() && run.listed().is_empty() => "read_fleet",
            true => "append",
            false => "play",
        };
        fault.functions.first().and_then(|it| step_with(it)).or(step_with(like_the_starters))
    }

    /// The step that comes next, if all that fails is work that has not been begun.
    fn step_not_begun(&self) -> Option<usize> {
        let step = self.failures().first()?.0.step.filter(|_| self.breach.is_none())?;
        self.is_untouched(step).then_some(step)
    }

    fn is_untouched(&self, step: usize) -> bool {
        self.not_yet_written[step - 1] == STEPS[step - 1].functions
    }

    fn conclusion(&self, rerun: &Rerun, detail: Detail) -> String {
        let passed = self.verdicts.iter().filter(|(_, it)| matches!(it, Verdict::Passed)).count();
        let failures = self.failures();
        let skipped = self.verdicts.len() - passed - failures.len();
        let counts = format!("{passed} ok, {} failed, {skipped} skipped.", failures.len());
        if let Some(point) = self.broken_point() {
            let debug = shell_command(&[&["debug".to_string()], &rerun.arguments[..]].concat());
            return format!(
                "{counts} The program breaks the contract: {point}. To play it yourself and see \
                 your lists, with no contract:\n    {debug}"
            );
        }
        let Some((first, _)) = failures.first() else { return format!("{counts} {UNSEEN}") };
        if let Some(number) = self.step_not_begun() {
            let Step { title, functions, .. } = STEPS[number - 1];
            let is_not_begun =
                |(check, _): &(&Check, _)| check.step.is_some_and(|it| self.is_untouched(it));
            let praise =
                if failures.iter().all(is_not_begun) { " It is right so far." } else { "" };
            return format!(
                "{counts}{praise} Next is step {number} of the tutorial, \"{title}\": write {}.",
                functions.join(", ")
            );
        }
        let mut text = format!("{counts} Start with {}", first.name);
        if let Some(number) = self.first_step() {
            text += &format!(", in step {number} of the tutorial, \"{}\"", STEPS[number - 1].title);
            let not_yet_written = &self.not_yet_written[number - 1];
            if !not_yet_written.is_empty() {
                text += &format!(". Still as in the starter: {}", not_yet_written.join(", "));
            }
        }
        let has_more = detail == Detail::First && failures.len() > 1;
        text + if has_more { ". --all explains the others too." } else { "." }
    }
}

/// One line of the table of verdicts.
pub fn verdict_line(word: &str, check: &str, meaning: &str) -> String {
    format!("{word:<4} {check:<17} {meaning}")
}
