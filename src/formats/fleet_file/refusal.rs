//! What the reader says about a file that it does not read.

/// Something about one line, with the number of that line. Lines count from 1.
pub type Numbered<T> = (usize, T);

/// This line is right on any grid.
pub const CORRECT_LINE: &str = "Patrol Boat, 2, A, 1, E";
pub const QUANTITY: &str = "it could be a quantity: write one line for each ship";

#[derive(Debug)]
pub struct Refusal {
    /// What we saw on each bad line. None of it guesses what was meant.
    pub problems: Vec<Numbered<String>>,
    /// A line that would be read, in the file's own form if it has one. `None` if the file is not text.
    pub correct_line: Option<String>,
}

impl From<Numbered<String>> for Refusal {
    fn from(problem: Numbered<String>) -> Refusal {
        Refusal { problems: vec![problem], correct_line: Some(CORRECT_LINE.to_string()) }
    }
}
