//! The spreadsheets: every mark for the instructor, and the scores for the course site.

use super::mark::Mark;
use super::score::Figures;
use super::sites::Site;
use super::submission::Submission;
use crate::arena::csv::cell;

/// The byte-order mark in front makes spreadsheets read the file as UTF-8.
const HEADER: &str =
    "\u{feff}student,score,max_score,rank,mean_shots,ci95,games,forfeits,note,id,late,ran,review\n";

pub fn grades(class: &[Submission], marks: &[Mark], max_score: f64) -> String {
    let merit = |figures: &Figures| (figures.score(max_score), -figures.mean_shots);
    let merits: Vec<_> = marks.iter().flat_map(|mark| &mark.figures).map(merit).collect();
    let mut text = HEADER.to_string();
    for (index, (submission, mark)) in class.iter().zip(marks).enumerate() {
        let numbers = match &mark.figures {
            Some(own @ Figures { mean_shots, ci95, games, forfeits, .. }) => {
                let rank = 1 + merits.iter().filter(|&&other| other > merit(own)).count();
                let score = own.score(max_score);
                format!("{score},{max_score},{rank},{mean_shots:.2},{ci95:.2},{games},{forfeits}")
            }
            None => format!(",{max_score},,,,,"),
        };
        let (late, review) =
            (if submission.late { "yes" } else { "" }, review(index, class, marks));
        let words = [&mark.note, &submission.id, late, &mark.ran, &review].map(cell).join(",");
        text += &format!("{},{numbers},{words}\n", cell(&submission.student));
    }
    text
}

/// Every reason for a person to look at one student's work.
pub fn review(index: usize, class: &[Submission], marks: &[Mark]) -> String {
    let Mark { code_hash, review, .. } = &marks[index];
    let is_twin = |&other: &usize| other != index && marks[other].code_hash == *code_hash;
    let twins: Vec<&str> =
        (0..class.len()).filter(is_twin).map(|other| &*class[other].folder).collect();
    let identical = match twins.len() {
        _ if *code_hash == 0 => return review.clone(),
        0 => return review.clone(),
        1..=3 => format!("identical to {}", twins.join(" and ")),
        count => format!("identical to {} and {} others", twins[0], count - 1),
    };
    if review.is_empty() { identical } else { format!("{review}; {identical}") }
}

/// The scores as the site imports them, if it is one that can. Sites match students by their IDs.
pub fn upload(
    site: Site,
    title: &str,
    class: &[Submission],
    marks: &[Mark],
    max_score: f64,
) -> Option<String> {
    let mut text = match site {
        Site::Canvas => {
            format!("Student,ID,Section,{}\nPoints Possible,,,{max_score}\n", cell(title))
        }
        Site::Moodle => "Identifier,Grade,Last modified (grade)\n".to_string(),
        Site::Blackboard | Site::Brightspace => return None,
    };
    for (Submission { student, id, .. }, mark) in class.iter().zip(marks) {
        let Some(figures) = mark.figures.as_ref().filter(|_| !id.is_empty()) else { continue };
        text += &match site {
            Site::Canvas => format!("{},{id},,{}\n", cell(student), figures.score(max_score)),
            _ => format!("Participant {id},{},-\n", figures.score(max_score)),
        };
    }
    Some(text)
}
