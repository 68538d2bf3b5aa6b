//! Which question the program asked before each of our answers. Only the probe can tell us that.

use super::transcript::without_colour;
use super::trial::{Question, Trial};
use crate::classroom::evidence::{MARK, quote};

const MOST_LINES_SHOWN: usize = 8;

pub struct Dialogue {
    /// For each answer of the set-up that it asked for.
    turns: Vec<Turn>,
    answers_asked_for: usize,
}

struct Turn {
    /// The last lines that it printed before it waited. The very last is its question.
    printed: Vec<String>,
    answer: String,
    /// What the contract has it ask here.
    wanted: Question,
}

/// The first place at which a program asked one question where the contract has another.
pub struct Slip {
    /// How many answers it had been given by then.
    pub after: usize,
    pub wanted: Question,
    pub asked: Question,
}

impl Slip {
    pub fn is_refusal(&self) -> bool {
        self.asked == Question::X && matches!(self.wanted, Question::Type | Question::Shot)
    }
}

impl Turn {
    /// The question without its numbers, since those may count the ships. It may stand on the line
    /// above a prompt such as `>`.
    fn wording(&self) -> Option<String> {
        let question = self.printed.iter().rfind(|line| line.contains(char::is_alphabetic))?;
        Some(question.replace(|c: char| c.is_ascii_digit(), ""))
    }
}

impl Dialogue {
    /// The probe has put a mark in the `output` wherever the program waited for an answer.
    pub fn new(output: &str, trial: &Trial) -> Dialogue {
        let answers_asked_for = output.matches(MARK).count();
        let mut turns = Vec::new();
        for (text, answer) in output.split(MARK).take(answers_asked_for).zip(&trial.answers) {
            let lines = text.lines().rev().map(without_colour).filter(|it| !it.trim().is_empty());
            let mut printed: Vec<String> = lines.take(2).collect();
            printed.reverse();
            turns.push(Turn { printed, answer: answer.text.clone(), wanted: answer.question });
        }
        Dialogue { turns, answers_asked_for }
    }

    /// `None` if the program has no probe, or reads its input in a way that the probe does not see.
    pub fn answers_asked_for(&self) -> Option<usize> {
        Some(self.answers_asked_for).filter(|&count| count > 0)
    }

    /// We know a question by its wording, from the first time that it was asked.
    pub fn slip(&self) -> Option<Slip> {
        for (after, turn) in self.turns.iter().enumerate() {
            let Some(wording) = turn.wording() else { continue };
            let mut alike =
                self.turns[..after].iter().filter(|it| it.wording() == Some(wording.clone()));
            let Some(first) = alike.next() else { continue };
            if first.wanted != turn.wanted && self.has_a_wording_for_each_question() {
                return Some(Slip { after, wanted: turn.wanted, asked: first.wanted });
            }
        }
        None
    }

    /// A program whose every prompt is `>` tells us nothing.
    fn has_a_wording_for_each_question(&self) -> bool {
        let wording_of = |question| self.turns.iter().find(|it| it.wanted == question)?.wording();
        let [size, x, y] = [Question::Size, Question::X, Question::Y].map(wording_of);
        size != x && x != y
    }

    /// The conversation as a terminal would show it, up to the question after this many answers.
    pub fn quote_until(&self, answers: usize) -> String {
        let mut lines = Vec::new();
        for (index, turn) in self.turns.iter().enumerate().take(answers + 1) {
            let (question, before) = turn.printed.split_last().unzip();
            lines.extend(before.unwrap_or_default().iter().cloned());
            let answer = if index < answers { format!("<{}>", turn.answer) } else { String::new() };
            lines.push(format!("{} {answer}", question.map_or("", |it| it.trim_end())));
        }
        quote(&lines[lines.len().saturating_sub(MOST_LINES_SHOWN)..])
    }
}
