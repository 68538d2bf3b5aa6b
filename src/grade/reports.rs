//! What a student is given. None of it holds the run's seed.

use std::time::Duration;

use super::score::{Score, Yardsticks};
use crate::arena::Standing;
use crate::arena::gradescope::{column, results_json, test};
use crate::bot::Fault;
use crate::support::{printable, shorten};

/// How many lines of output are shown: the first from a compiler, whose later errors mostly follow
/// from those, and the last from a bot.
const LINES_SHOWN: usize = 40;
const FORFEITS_REPORTED: usize = 3;

/// Everything that happened to one submission.
#[derive(Default)]
pub struct Attempt {
    /// Its totals, in which games that were not played count as forfeits.
    pub standing: Standing,
    /// The first thing that went wrong, in one line.
    pub note: String,
    pub compiler_errors: String,
    pub forfeit_reports: Vec<String>,
    pub stderr: String,
    /// The record of its worst game.
    pub worst_game: Option<String>,
    pub time: Duration,
}

impl Attempt {
    pub fn note_forfeit(&mut self, game: u64, fault: &Fault) {
        if self.note.is_empty() {
            self.note = printable(&fault.reason());
        }
        if self.forfeit_reports.len() < FORFEITS_REPORTED {
            self.forfeit_reports.push(fault.report(&format!("Game {game} was forfeited")));
        }
    }
}

pub fn feedback(student: &str, attempt: &Attempt, score: &Score, levels: &Yardsticks) -> String {
    let [legality, skill] = explanations(attempt, levels);
    let (total, most) = (score.total(), score.legality.most + score.skill.most);
    let mut text = format!("{}\nScore: {total} of {most}\n\n", printable(student));
    for (title, part, why) in
        [("Legal play", score.legality, legality), ("Skill", score.skill, skill)]
    {
        text += &format!("{title}: {} of {}\n{why}\n\n", part.points, part.most);
    }
    text + &details(attempt)
}

pub fn results(attempt: &Attempt, score: &Score, levels: &Yardsticks) -> String {
    let [legality, skill] = explanations(attempt, levels);
    let tests = [
        test("Legal play", score.legality.points, score.legality.most, &legality),
        test("Skill", score.skill.points, score.skill.most, &skill),
    ];
    let leaderboard = [column("Mean shots", attempt.standing.mean_shots(), "asc")];
    results_json(score.total(), attempt.time, &details(attempt), &tests, &leaderboard) + "\n"
}

fn explanations(attempt: &Attempt, levels: &Yardsticks) -> [String; 2] {
    let own = &attempt.standing;
    let mut legality =
        format!("{} of {} games were played legally.", own.games - own.forfeits, own.games);
    if !attempt.note.is_empty() {
        legality += &format!("\nWhat went wrong first: {}", attempt.note);
    }
    let skill = format!(
        "Your mean is {:.2} shots. A forfeit, or a game not played, counts as every square.\n\
         The points rise evenly from easy's {:.2} to expert's {:.2}, on the same layouts.\n\
         Within {:.2} of expert, which luck could explain, they are full.",
        own.mean_shots(),
        levels.easy.mean_shots(),
        levels.expert.mean_shots(),
        own.margin_against(&levels.expert)
    );
    [legality, skill]
}

fn details(attempt: &Attempt) -> String {
    let errors: Vec<&str> = attempt.compiler_errors.lines().take(LINES_SHOWN).collect();
    let stderr: Vec<&str> = attempt.stderr.lines().collect();
    let stderr = &stderr[stderr.len().saturating_sub(LINES_SHOWN)..];
    let mut text = String::new();
    for (title, lines) in [("The compiler said", &errors[..]), ("The end of your stderr", stderr)] {
        if !lines.is_empty() {
            let safe = |line: &&str| {
                format!("  {}\n", shorten(&printable(&line.replace('\t', "    ")), 1_000))
            };
            text += &format!("{title}:\n{}\n", lines.iter().map(safe).collect::<String>());
        }
    }
    text.extend(attempt.forfeit_reports.iter().map(|report| format!("{report}\n\n")));
    if attempt.worst_game.is_some() {
        text += "To watch your worst game: battleship replay worst.txt\n";
    }
    text
}
