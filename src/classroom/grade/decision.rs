//! One row of `decisions.csv`: what the instructor has settled about one student's work.

use super::amount::Amount;
use super::mark::Finding;
use super::rubric::Rubric;
use crate::support::hash;

#[derive(Default)]
pub struct Decision {
    /// The line of the file that it is on.
    pub line: usize,
    /// The whole score, in place of ours.
    pub score: Option<Amount>,
    /// The file of the work to start from.
    pub run: Option<String>,
    /// For the instructor alone.
    pub note: String,
    pub adjust: Option<Amount>,
    /// For the student.
    pub comment: String,
    /// The checks that a person has passed or failed, by name.
    pub verdicts: Vec<(&'static str, Finding)>,
    /// The marks for the rubric's items, by name.
    pub by_hand: Vec<(String, Amount)>,
}

/// A number in a row, with the heading of its column and what it is out of.
pub struct EnteredAmount<'a> {
    pub column: &'a str,
    pub amount: Amount,
    pub out_of: f64,
}

impl Decision {
    pub fn verdict_on(&self, check: &str) -> Option<&Finding> {
        self.verdicts.iter().find(|(name, _)| *name == check).map(|(_, verdict)| verdict)
    }

    pub fn mark_for(&self, item: &str) -> Option<Amount> {
        self.by_hand.iter().find(|(name, _)| name == item).map(|(_, amount)| *amount)
    }

    /// True if it says how good the work is, and so cannot stand for any other work.
    pub fn judges_the_work(&self) -> bool {
        self.score.is_some() || !self.verdicts.is_empty() || !self.by_hand.is_empty()
    }

    pub fn entries<'a>(&self, rubric: &'a Rubric) -> Vec<EnteredAmount<'a>> {
        let mut columns = vec![
            ("score", self.score, rubric.full_marks),
            ("adjust", self.adjust, rubric.full_marks),
        ];
        for item in &rubric.by_hand {
            columns.push((&item.name, self.mark_for(&item.name), item.points));
        }
        let entry = |(column, amount, out_of): (_, Option<Amount>, _)| {
            Some(EnteredAmount { column, amount: amount?, out_of })
        };
        columns.into_iter().filter_map(entry).collect()
    }

    /// This changes when what the row says does, but not when a spreadsheet saves it in its own way.
    /// It is stored, so it must stay the same from one release to the next.
    pub fn fingerprint(&self) -> u64 {
        let mut cells = vec![format!("note {}", self.note), format!("comment {}", self.comment)];
        cells.extend(self.score.map(|score| format!("score {score}")));
        cells.extend(self.adjust.map(|adjust| format!("adjust {adjust}")));
        cells.extend(self.run.iter().map(|file| format!("run {file}")));
        cells.extend(self.verdicts.iter().map(|(check, it)| format!("{check} {}", it.word())));
        cells.extend(self.by_hand.iter().map(|(item, it)| format!("{} {it}", item.to_lowercase())));
        cells.sort();
        hash(cells.iter().map(|cell| cell.as_bytes()))
    }
}
