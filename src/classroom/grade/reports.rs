//! What a student is given. None of it holds a seed, or the instructor's note.

use std::time::Duration;

use super::mark::Mark;
use super::student::Student;
use crate::arena::gradescope::{column, results_json, test};

const DECIDED: &str = "Your instructor has set this score.";

pub fn feedback(student: &Student, mark: &Mark, max_score: f64) -> String {
    let mut text = format!("{}\n", student.name());
    if let Some(score) = student.score(max_score) {
        text += &format!("Score: {score} of {max_score}\n");
    }
    if student.decided_score().is_some() {
        text += &format!("{DECIDED} Below is what the automatic checks found.\n");
    }
    if let Err(cause) = mark.score(max_score) {
        let heading =
            if student.decided_score().is_some() { "No score" } else { "Held for review" };
        text += &format!("{heading}: {cause}\n");
    }
    format!("{text}\n{}", points_and_details(mark, max_score))
}

/// The feedback below its heading.
pub fn points_and_details(mark: &Mark, max_score: f64) -> String {
    let mut text = String::new();
    for (part, points) in mark.parts.iter().zip(mark.points(max_score)) {
        text +=
            &format!("{}: {} of {}\n{}\n\n", part.title, points.earned, points.most, part.reason);
    }
    text + &mark.details
}

/// The feedback in Gradescope's format, if there is a score.
pub fn results(student: &Student, mark: &Mark, max_score: f64) -> Option<String> {
    let score = student.score(max_score)?;
    let mut tests = Vec::new();
    for (part, points) in mark.parts.iter().zip(mark.points(max_score)) {
        tests.push(test(&part.title, points.earned, points.most, &part.reason));
    }
    let mut output = mark.details.clone();
    if student.decided_score().is_some() {
        output.insert_str(0, &format!("{DECIDED}\n\n"));
    }
    let leaderboard: Vec<String> = mark
        .figures
        .iter()
        .map(|figures| column("Mean shots", figures.mean_shots, "asc"))
        .collect();
    let time = Duration::from_secs(mark.seconds);
    Some(results_json(score, time, &output, &tests, &leaderboard) + "\n")
}
