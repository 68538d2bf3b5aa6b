//! What a student is given. None of it holds a seed, the instructor's note, or the marker's page.

use std::time::Duration;

use super::game_lines::verdict_of_a_person;
use super::mark::Mark;
use super::rubric::Rubric;
use super::score::Score;
use super::student::Student;
use crate::arena::gradescope::{column, results_json, test};
use crate::classroom::checks::verdict_line;
use crate::support::wrap;

/// The recipes for Gradescope and GitHub read the points so far from its second line.
pub fn feedback(student: &Student, mark: &Mark, rubric: &Rubric) -> String {
    let (score, full_marks) = (&student.score, rubric.full_marks);
    let mut text = format!("{}\n", student.name());
    if let Some(points) = score.proven() {
        let heading = if score.held.is_some() { "Points so far" } else { "Score" };
        text += &format!("{heading}: {points} of {full_marks}\n");
    }
    if let Some(cause) = &score.held {
        text += &format!("Held for review: {cause}\n");
    }
    format!("{text}\n{}{}{}", comment(student), lines(score), details(student, mark, rubric))
}

pub fn lines(score: &Score) -> String {
    let mut text = String::new();
    for line in &score.lines {
        let points = match line.most {
            Some(most) => format!("{} of {most}", line.earned),
            None => format!("{:+}", line.earned),
        };
        text += &format!("{}: {points}\n{}\n\n", line.title, line.reason);
    }
    text
}

fn comment(student: &Student) -> String {
    match student.standing_decision().filter(|decision| !decision.comment.is_empty()) {
        Some(decision) => format!("From your instructor:\n{}\n\n", wrap(&decision.comment)),
        None => String::new(),
    }
}

/// What the checks found, with a person's verdict in the place of each that it overrules.
fn details(student: &Student, mark: &Mark, rubric: &Rubric) -> String {
    let Some(decision) = student.standing_decision() else { return mark.details.clone() };
    // Work that could not be run has nothing else to say why.
    let mut text = match &mark.held {
        Some(cause) if student.score.held.is_none() => format!("The checks stopped: {cause}\n\n"),
        _ => String::new(),
    };
    let mut lines: Vec<String> = mark.details.split('\n').map(str::to_string).collect();
    for (check, finding) in &mark.checks {
        let Some(verdict) = verdict_of_a_person(check, mark, decision, rubric) else { continue };
        let start = verdict_line(finding.word(), check, "");
        if let Some(line) = lines.iter_mut().find(|line| line.starts_with(&start)) {
            *line = verdict_line(verdict.word(), check, "as your instructor has decided");
        }
    }
    text += &lines.join("\n");
    text
}

/// The feedback in Gradescope's format, if there is a score.
pub fn results(student: &Student, mark: &Mark, rubric: &Rubric) -> Option<String> {
    let score = student.score.total()?;
    let mut tests = Vec::new();
    for line in &student.score.lines {
        tests.push(test(&line.title, line.earned, line.most.unwrap_or(0.0), &line.reason));
    }
    let output = comment(student) + &details(student, mark, rubric);
    let leaderboard: Vec<String> = mark
        .figures
        .iter()
        .map(|figures| column("Mean shots", figures.mean_shots, "asc"))
        .collect();
    let time = Duration::from_secs(mark.seconds);
    Some(results_json(score, time, &output, &tests, &leaderboard) + "\n")
}
