//! The command with which a student can see a failure for themselves.

use std::path::PathBuf;

use super::trial::{FILE_NAME, GRID, Shots, Trial};
use crate::classroom::student::Plan;
use crate::game::{Coord, column_letter};
use crate::support::{shell_command, shell_word};

/// How the student names their work to `debug`.
pub struct Rerun {
    /// The path, and any options that it needs.
    pub arguments: Vec<String>,
    /// Where a file must lie for the program to find it.
    pub folder: PathBuf,
}

impl Rerun {
    /// For feedback, which is read in the folder of the student's own copy.
    pub fn in_own_folder(plan: &Plan) -> Rerun {
        let is_alone = plan.is_one_file() && !plan.start.contains('/');
        let path = if is_alone { Rerun::path_argument(&plan.start) } else { ".".to_string() };
        let run = plan.decided.iter().filter(|_| !is_alone).map(|file| format!("--run={file}"));
        Rerun { arguments: [path].into_iter().chain(run).collect(), folder: plan.folder().into() }
    }

    /// A path that cannot be taken for an option.
    pub fn path_argument(path: &str) -> String {
        if path.starts_with('-') { format!("./{path}") } else { path.to_string() }
    }

    /// Indented commands for bash or zsh, which give the first `lines` of a trial's input. The seed
    /// is left out for a program that it would not affect.
    pub fn command(&self, trial: &Trial, lines: usize, has_seed: bool) -> String {
        let mut arguments = [&["debug".to_string()], &self.arguments[..]].concat();
        if has_seed {
            arguments.extend(["--seed".to_string(), trial.seed.to_string()]);
        }
        let debug = shell_command(&arguments);
        if lines == 0 || trial.answers.is_empty() {
            return format!("    {debug} < /dev/null");
        }
        let answers = trial.answers.iter().take(lines).map(|answer| shell_word(&answer.text));
        let shots = lines.saturating_sub(trial.answers.len()).div_ceil(trial.lines_for_a_shot());
        let words: Vec<String> = answers.chain(shots_in_braces(trial, shots)).collect();
        let file = trial.file_command(&self.folder.join(FILE_NAME).to_string_lossy());
        let file = file.map(|command| format!("    {command}\n")).unwrap_or_default();
        format!("{file}    printf '%s\\n' {} | {debug}", words.join(" "))
    }
}

/// The first shots of a trial, as the shell expands them from `{A..C}{1..10} D{1..4}`.
fn shots_in_braces(trial: &Trial, count: usize) -> Vec<String> {
    let mut squares = trial.squares();
    squares.truncate(count);
    if matches!(trial.shots, Shots::Scattered(_)) {
        return squares.iter().map(Coord::to_string).collect();
    }
    let (whole_columns, last_column) = squares.split_at(squares.len() / GRID * GRID);
    let range = |first: String, last: String| {
        if first == last { first } else { format!("{{{first}..{last}}}") }
    };
    let twice = if trial.lines_for_a_shot() == 2 { "{,}" } else { "" };
    let mut words = Vec::new();
    for squares in [whole_columns, last_column] {
        let (Some(first), Some(last)) = (squares.first(), squares.last()) else { continue };
        let columns = range(column_letter(first.x).into(), column_letter(last.x).into());
        let rows = range((first.y + 1).to_string(), (last.y + 1).to_string());
        words.push(format!("{columns}{rows}{twice}"));
    }
    words
}
