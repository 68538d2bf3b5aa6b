//! The steps of the tutorial, so that we can tell a student where they are.

use crate::classroom::evidence::Code;
use crate::classroom::student::{C_COMMENTS, Words};

const STARTER: &str = include_str!("../../../data/assignment/starter.c");

pub struct Step {
    pub number: usize,
    pub title: &'static str,
    /// The starter's functions that it fills in.
    pub functions: &'static [&'static str],
}

pub const STEPS: [Step; 6] = [
    Step { number: 1, title: "The node, append and print", functions: &["append", "print_fleet"] },
    Step { number: 2, title: "Freeing", functions: &["free_list"] },
    Step {
        number: 3,
        title: "Off the grid, and overlap",
        functions: &["covers", "ship_at", "fits"],
    },
    Step { number: 4, title: "A file", functions: &["read_fleet"] },
    Step { number: 5, title: "Shots", functions: &["shoot", "all_sunk", "may_fire", "play"] },
    Step { number: 6, title: "The computer", functions: &["place_computers_fleet"] },
];

impl Step {
    /// Its functions that are still as the starter has them, apart from comments and spacing.
    pub fn not_yet_written(&self, code: &Code) -> Vec<&'static str> {
        let is_untouched =
            |name: &&str| in_the_starter(name).is_some_and(|it| code.words.contain(&it));
        self.functions.iter().copied().filter(is_untouched).collect()
    }
}

pub fn step_with(function: &str) -> Option<usize> {
    STEPS.iter().find(|step| step.functions.contains(&function)).map(|step| step.number)
}

/// The words of one of the starter's functions, from its name to its closing brace.
fn in_the_starter(function: &str) -> Option<Words> {
    let heading = STARTER.lines().find(|line| {
        line.starts_with(char::is_alphabetic)
            && [" ", "*"].iter().any(|before| line.contains(&format!("{before}{function}(")))
    })?;
    let (_, body) = STARTER.split_once(heading)?;
    let (body, _) = body.split_once("\n}")?;
    Some(Words::of(format!("{heading}{body}}}").as_bytes(), C_COMMENTS))
}
