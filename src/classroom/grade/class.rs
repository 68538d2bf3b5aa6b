//! Finds whose work needs grading, and shares it among the jobs.

use std::sync::Mutex;

use anyhow::Result;

use super::gradebook::{CHECKS, FEEDBACK_ZIP, GRADES, REVIEW, SIMILAR, UPLOAD};
use super::grader::Grader;
use super::recall::recall;
use super::student::Student;
use super::{decided_for, feedback_zip, old_folders, review, sheets, similar, uploads};
use crate::support::{in_parallel, lock, plural, warn};

/// Each job holds a handful of open files, and many systems allow only 256.
const MOST_JOBS: usize = 24;

/// Grades all the work that has no mark yet, and keeps the spreadsheets up to date as it goes.
pub fn grade_class(grader: &Grader, class: &mut [Student]) -> Result<()> {
    let Grader { grading, rubric, book, .. } = grader;
    for student in class.iter() {
        old_folders::convert_student(grader, student)?;
        decided_for::check_scales(book, student, rubric)?;
    }
    // It is packed last, and must not be left behind by a break with the feedback of an earlier run.
    book.sheets().replace(FEEDBACK_ZIP, None)?;
    // All the work gets its seed before any feedback is written, so that a break changes nothing.
    let mut seeds = Vec::new();
    for student in class.iter_mut() {
        let seed = recall(grader, student)?;
        if student.mark.is_none() {
            seeds.extend(seed);
        }
    }
    for student in class.iter().filter(|student| !student.submission.is_absent()) {
        book.hand_out(student, rubric)?;
    }
    let similar = similar::compare(book, class, grading.task.as_bot().is_some());
    book.sheets().replace(SIMILAR, Some(&similar))?;
    write_sheets(grader, class)?;

    let waiting: Vec<usize> = (0..class.len()).filter(|&it| class[it].mark.is_none()).collect();
    let handed_in = class.iter().filter(|student| !student.submission.is_absent()).count();
    grading.say(format!("{} to grade, of {handed_in}.", plural(waiting.len(), "submission")));
    if let Some(bot) = grading.task.as_bot() {
        if grading.seed != grader.first_seed && seeds.contains(&grading.seed) {
            warn(format_args!(
                "New or changed work meets new layouts, from seed {}.",
                grading.seed
            ));
        }
        // The yardsticks use every core, so they are measured before any bot's clock runs.
        for seed in seeds {
            bot.yardsticks(seed)?;
        }
    }

    // One student's program can slow down another's, so a time-out counts only when it runs alone.
    let progress = Mutex::new(Progress { class, done: 0, total: waiting.len() });
    let timed_out = grade_some(grader, &progress, &waiting, grading.jobs, waiting.len() > 1)?;
    if !timed_out.is_empty() {
        grading.say(format!(
            "{} timed out, to be tried alone.",
            plural(timed_out.len(), "submission")
        ));
        grade_some(grader, &progress, &timed_out, 1, false)?;
    }
    feedback_zip::write(grader, class)
}

/// What the jobs share.
struct Progress<'a> {
    class: &'a mut [Student],
    done: usize,
    total: usize,
}

/// Grades the students with these numbers. If those who time out are to be `tried_again`, they get
/// no mark, and their numbers are returned.
fn grade_some(
    grader: &Grader,
    progress: &Mutex<Progress>,
    numbers: &[usize],
    jobs: usize,
    tried_again: bool,
) -> Result<Vec<usize>> {
    let Grader { grading, rubric, book, .. } = grader;
    let timed_out = Mutex::new(Vec::new());
    in_parallel(numbers.len() as u64, jobs.min(MOST_JOBS), |_, tasks| {
        for number in tasks.map(|task| numbers[task as usize]) {
            let job = lock(progress).class[number].job();
            let graded = grader.grade(&job, tried_again);
            if graded.timed_out && tried_again {
                lock(&timed_out).push(number);
                continue;
            }
            let Progress { class, done, total } = &mut *lock(progress);
            book.enter(&mut class[number], graded, rubric)?;
            write_sheets(grader, class)?;
            *done += 1;
            grading.say(format!("[{done}/{total}] {}", class[number].summary()));
        }
        Ok(())
    })?;
    let mut timed_out = lock(&timed_out).clone();
    timed_out.sort();
    Ok(timed_out)
}

fn write_sheets(grader: &Grader, class: &[Student]) -> Result<()> {
    let Grader { grading, rubric, book, .. } = grader;
    book.sheets().replace(GRADES, Some(&sheets::grades(class, rubric.full_marks)))?;
    if grading.task.as_bot().is_none() {
        book.sheets().replace(CHECKS, Some(&sheets::checks(class)))?;
        book.sheets().replace(REVIEW, Some(&review::page(class, rubric.full_marks)))?;
    }
    // Without the site's sheet an earlier upload is removed, as it would no longer be up to date.
    let upload = grading.sheet.as_ref().map(|sheet| sheet.upload(class));
    uploads::note(book, class)?;
    book.sheets().replace(UPLOAD, upload.as_deref())
}
