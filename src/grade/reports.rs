//! What a student is given. None of it holds the run's seed.

use std::time::Duration;

use super::attempt::Attempt;
use super::build::Build;
use super::score::{Figures, Yardsticks};
use crate::arena::gradescope::{column, results_json, test};
use crate::support::{printable, shorten};

/// How many lines of output are shown: the first from a compiler, whose later errors mostly follow
/// from those, and the last from a bot.
const LINES_SHOWN: usize = 40;
const TITLES: [&str; 2] = ["Legal play", "Skill"];

/// The words of a student's feedback, without the points.
pub struct Report {
    /// How each part of the score came about.
    reasons: [String; 2],
    details: String,
    time: Duration,
}

impl Report {
    pub fn new(attempt: &Attempt, levels: &Yardsticks, details: String, time: Duration) -> Report {
        let own = &attempt.standing;
        let mut legality =
            format!("{} of {} games were played legally.", own.games - own.forfeits, own.games);
        if !attempt.note.is_empty() {
            legality += &format!("\nWhat went wrong first: {}", attempt.note);
        }
        let [mean, easy, expert] = [own, &levels.easy, &levels.expert].map(|it| it.mean_shots());
        let skill = format!(
            "Your mean is {mean:.2} shots. A forfeit, or a game not played, counts as every square.\n\
             The points rise evenly from easy's {easy:.2} to expert's {expert:.2}, on the same layouts.\n\
             Within {:.2} of expert, which luck could explain, they are full.",
            levels.margin()
        );
        Report { reasons: [legality, skill], details, time }
    }

    /// Reads back what [`Report::feedback`] wrote, so that it can be written with other points.
    pub fn from_feedback(text: &str) -> Option<Report> {
        let mut paragraphs = text.splitn(4, "\n\n").skip(1);
        let mut reason = || Some(paragraphs.next()?.split_once('\n')?.1.to_string());
        let reasons = [reason()?, reason()?];
        Some(Report { reasons, details: paragraphs.next()?.to_string(), time: Duration::ZERO })
    }

    pub fn feedback(&self, student: &str, figures: &Figures, max_score: f64) -> String {
        let score = figures.score(max_score);
        let mut text = format!("{}\nScore: {score} of {max_score}\n\n", printable(student));
        for ((title, part), why) in TITLES.iter().zip(figures.parts(max_score)).zip(&self.reasons) {
            text += &format!("{title}: {} of {}\n{why}\n\n", part.points, part.most);
        }
        text + &self.details
    }

    /// The feedback in Gradescope's format.
    pub fn results(&self, figures: &Figures, max_score: f64) -> String {
        let parts = figures.parts(max_score);
        let tests =
            [0, 1].map(|i| test(TITLES[i], parts[i].points, parts[i].most, &self.reasons[i]));
        let leaderboard = [column("Mean shots", figures.mean_shots, "asc")];
        results_json(figures.score(max_score), self.time, &self.details, &tests, &leaderboard)
            + "\n"
    }
}

/// What was built and run, within what `limits`, and what it said.
pub fn details(build: &Build, attempt: &Attempt, limits: &str) -> String {
    let mut text = format!("Started from: {}\n", build.main);
    if !build.command.is_empty() {
        text += &format!("Built with: {}\n", build.command);
    }
    text += &format!("{limits}\n\n");
    let errors: Vec<&str> = build.compiler_errors.lines().collect();
    // One error in a C++ template can come after many lines that only say how it was reached.
    let first_error = errors.iter().position(|line| line.contains("error")).unwrap_or(0);
    let stderr: Vec<&str> = attempt.stderr.lines().collect();
    for (title, lines) in [
        ("The compiler said", &errors[first_error.saturating_sub(LINES_SHOWN / 4)..]),
        ("The end of your stderr", &stderr[stderr.len().saturating_sub(LINES_SHOWN)..]),
    ] {
        if !lines.is_empty() {
            let safe = |line: &&str| {
                format!("  {}\n", shorten(&printable(&line.replace('\t', "    ")), 1_000))
            };
            let lines: String = lines.iter().take(LINES_SHOWN).map(safe).collect();
            text += &format!("{title}:\n{lines}\n");
        }
    }
    text.extend(attempt.forfeit_reports.iter().map(|report| format!("{report}\n\n")));
    if attempt.worst_game.is_some() {
        text += "To watch your worst game: battleship replay worst.txt\n";
    }
    text
}
