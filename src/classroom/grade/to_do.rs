//! Tells the instructor, at the end of a run, what is left for them to do.

use std::collections::BTreeMap;
use std::path::Path;

use super::decisions::DECISIONS;
use super::feedback_zip::recipients;
use super::gradebook::{FEEDBACK_ZIP, REVIEW, UPLOAD};
use super::grader::Grader;
use super::rubric::{RUBRIC, Rubric};
use super::sheets::reasons_to_look;
use super::sites::Site;
use super::student::Student;
use crate::support::{plural, printable, shown, warn};

pub fn say_what_is_left_to_do(grader: &Grader, class: &[Student], out: &Path) {
    let grading = grader.grading;
    let (absent, present): (Vec<&Student>, Vec<&Student>) =
        class.iter().partition(|student| student.submission.is_absent());
    say_names("Nothing was handed in by", absent);
    match &grading.sheet {
        Some(sheet) => say_what_is_not_uploaded(class, sheet.site),
        None if matches!(grading.site, Some(Site::Canvas | Site::Moodle)) => {
            warn(format_args!("To get {UPLOAD}, give the site's own export with --sheet."));
        }
        None => {}
    }
    say_if_the_checks_differ(&present, out);
    say_names(
        &format!("Held until their row in {DECISIONS} is changed, as it was for other work"),
        class.iter().filter(|it| it.decision_judges_other_work()),
    );

    let held = present.iter().filter(|student| student.score.total().is_none()).count();
    if let count @ 1.. = present.iter().filter(|it| !reasons_to_look(it).is_empty()).count() {
        let count = plural(count, "submission");
        let place = match grading.task.as_bot() {
            Some(_) => "the review column".to_string(),
            None => shown(&out.join(REVIEW)),
        };
        warn(format_args!("See {place} for {count}, of which {held} got no score."));
    }
    if held > 0 {
        say_what_hidden_zero_would_do(&present, grader.rubric, out);
        let decisions = shown(&out.join(DECISIONS));
        warn(format_args!("To settle one, add a row to {decisions}, and run this again."));
    }
}

fn say_what_is_not_uploaded(class: &[Student], site: Site) {
    say_names(
        "Not uploaded, as it matches no one row of the sheet, is the work of",
        class.iter().filter(|student| student.owners.is_empty()),
    );
    let (mut replaced, mut kept, mut zeros) = (Vec::new(), Vec::new(), Vec::new());
    for student in class {
        for owner in &student.owners {
            if let Some(mark) = owner.mark_that_differs(student.score.total()) {
                let list = if student.has_decided_score() { &mut replaced } else { &mut kept };
                list.push(format!("{} ({mark})", owner.name));
            }
        }
        let uploads = student.uploads().into_iter();
        zeros.extend(uploads.filter(|(_, score)| *score == 0.0).map(|(it, _)| it.name.clone()));
    }
    say_list("The site already has a mark, which stays unless you decide a score, for", &kept);
    say_list("Your decided score replaces the site's mark for", &replaced);
    if site == Site::Moodle {
        say_list("Moodle may skip a grade of 0, so see that it arrives for", &zeros);
    } else {
        say_names(
            &format!("Canvas takes feedback only for a file, so {FEEDBACK_ZIP} has none for"),
            class
                .iter()
                .filter(|it| it.submission.file_numbers.is_empty() && !recipients(it).is_empty()),
        );
    }
}

fn say_what_hidden_zero_would_do(class: &[&Student], rubric: &Rubric, out: &Path) {
    let with_zero = Rubric { hidden_earns_zero: true, ..rubric.clone() };
    let (mut settled, mut helped) = (0, 0);
    for student in class {
        let Some(mark) = &student.mark else { continue };
        let score = student.score_for(mark, &with_zero);
        if score.open.len() < student.score.open.len() {
            match score.total() {
                Some(_) => settled += 1,
                None => helped += 1,
            }
        }
    }
    if settled + helped == 0 {
        return;
    }
    let rubric = shown(&out.join(RUBRIC));
    let others = match helped {
        0 => String::new(),
        _ => format!(", and leave fewer open lines in {helped} more"),
    };
    warn(format_args!(
        "Unfinished work gets the points that it has proved with \"hidden zero\" in {rubric}. That \
         would settle {}{others}.",
        plural(settled, "hold")
    ));
}

/// Marks that an earlier release made stand, but its checks may have asked for less.
fn say_if_the_checks_differ(class: &[&Student], out: &Path) {
    let mut by_version: BTreeMap<&str, Vec<&Student>> = BTreeMap::new();
    for &student in class.iter().filter(|student| !student.has_decided_score()) {
        if let Some(version) = student.mark.as_ref().and_then(|it| it.checks_version.as_deref()) {
            by_version.entry(version).or_default().push(student);
        }
    }
    if by_version.len() < 2 {
        return;
    }
    warn("This class has been marked by different versions of the checks.");
    for (version, students) in by_version {
        say_names(&format!("By those of {}", printable(version)), students);
    }
    warn(format_args!(
        "To mark a student again by today's, delete their folder in {}.",
        shown(out)
    ));
}

fn say_names<'a>(heading: &str, students: impl IntoIterator<Item = &'a Student>) {
    say_list(heading, &students.into_iter().map(Student::name).collect::<Vec<_>>());
}

fn say_list(heading: &str, names: &[String]) {
    if !names.is_empty() {
        warn(format_args!("{heading}: {}", names.join("; ")));
    }
}
