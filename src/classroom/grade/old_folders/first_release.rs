//! Converts the `--out` folders of version 0.1.0, once.
//!
//! There are two kinds. Both have `.grading/settings`: the seed on one line, and then one such as
//!
//! ```text
//! (["--mode=solo", "--size=10"], [5, 4, 3], Some("uniform"), 1, 1000, None) (1s, 3s, 60s, None) false 100
//! ```
//!
//! | Kind | A student's notes | They hold |
//! |---|---|---|
//! | First | `grade` | `FINGERPRINT SCORE MEAN CI95 GAMES FORFEITS NOTE` |
//! | Second | `seed` | `FINGERPRINT SEED` |
//! | | `mark` | `HASH SKILL MEAN CI95 GAMES FORFEITS NOTE`, then full marks, the file and a flag |
//!
//! Neither kept the words of the feedback anywhere else, so we read those from the feedback itself.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::arena::json;
use crate::classroom::grade::amount::hundredths;
use crate::classroom::grade::bot_score::{FOR_LEGAL_PLAY, skill_part};
use crate::classroom::grade::decision::Decision;
use crate::classroom::grade::gradebook::{
    FEEDBACK, GRADES, Gradebook, RESULTS, UPLOAD, WORST_GAME,
};
use crate::classroom::grade::grader::{Grader, note_the_code};
use crate::classroom::grade::mark::{Figures, Mark};
use crate::classroom::grade::notes::Notes;
use crate::classroom::grade::output::{Output, remove};
use crate::classroom::grade::reports;
use crate::classroom::grade::rubric::Rubric;
use crate::classroom::grade::score::Score;
use crate::classroom::grade::settings::GIVEN;
use crate::classroom::grade::student::Student;
use crate::classroom::student::{Plan, Work, Workshop, entries, name_of_file};
use crate::formats::csv::cell;
use crate::support::read_text;

const FIRST_HEADER: &str =
    "\u{feff}student,score,max_score,rank,mean_shots,ci95,games,forfeits,note";
/// The key under which the new settings keep what full marks were. The first kind's scores need it.
const OLD_MAX_SCORE: &str = "converted-max-score";

/// Converts what concerns the whole folder, if it is an old one.
pub fn convert_folder(book: &Gradebook) -> Result<()> {
    let sheets = book.sheets();
    let settings = &book.settings_file();
    let old_file = settings.with_file_name("settings");
    if !old_file.exists() {
        return Ok(());
    }
    let notes = old_settings(&read_text(&old_file)?).context("its .grading/settings is damaged")?;
    let max_score = notes.get(OLD_MAX_SCORE).unwrap_or_default();
    if let Ok(text) = read_text(&sheets.folder.join(GRADES))
        && is_unedited_first_sheet(&text, &settings.with_file_name("done"), max_score)
    {
        sheets.note(GRADES, Some(&text))?;
    }
    // The second kind kept a copy of each sheet.
    for name in [GRADES, UPLOAD] {
        let copy = settings.with_file_name(name);
        if copy.exists() {
            sheets.note(name, Some(&read_text(&copy)?))?;
            remove(&copy)?;
        }
    }
    notes.save(settings)?;
    remove(&old_file)
}

fn old_settings(text: &str) -> Option<Notes> {
    let [seed, rules, _, sizes, rest] = text.split(['[', ']']).collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut notes = Notes::default();
    notes.add("seed", seed.lines().next()?.parse::<u64>().ok()?);
    notes.add("task", "bot");
    notes.add("ships", sizes);
    for rule in rules.split('"').filter_map(|it| it.strip_prefix("--")) {
        match rule.split_once('=') {
            Some(("size", size)) => notes.add("size", size),
            None if rule != "no-diagonals" => notes.add(rule, GIVEN),
            _ => {}
        }
    }
    let keys = "layout first games match move-time start-time build-time total-time fresh";
    let mut values = rest.split_whitespace().skip(1);
    for key in keys.split(' ').chain([OLD_MAX_SCORE]) {
        match values.next()?.trim_start_matches("Some").trim_matches(['(', ')', '"', ',']) {
            "None" | "false" => {}
            "true" => notes.add(key, GIVEN),
            time if key.ends_with("-time") => notes.add(key, seconds(time)?),
            value => notes.add(key, value),
        }
    }
    Some(notes)
}

/// Reads a time such as `1.5s` or `250ms`.
fn seconds(time: &str) -> Option<f64> {
    let units = [("ns", 1.0), ("µs", 1e3), ("ms", 1e6), ("s", 1e9)];
    let (unit, nanoseconds) = units.into_iter().find(|(unit, _)| time.ends_with(unit))?;
    let number: f64 = time.strip_suffix(unit)?.parse().ok()?;
    Some(std::time::Duration::from_nanos((number * nanoseconds).round() as u64).as_secs_f64())
}

/// The first kind kept no copy of its sheet, but each row with a score repeats a student's note.
fn is_unedited_first_sheet(sheet: &str, done: &Path, max_score: f64) -> bool {
    let mut known_rows = Vec::new();
    for folder in entries(done).unwrap_or_default() {
        let note = read_text(&folder.join("grade")).unwrap_or_default();
        if let Some(OldLine { number: score, figures, note, .. }) = OldLine::parse(&note) {
            let Figures { mean_shots, ci95, games, forfeits } = figures;
            let start = format!("{},{score},{max_score},", cell(&name_of_file(&folder)));
            let end = format!(",{mean_shots:.2},{ci95:.2},{games},{forfeits},{}", cell(&note));
            known_rows.push((start, end));
        }
    }
    let is_ours = |row: &str| {
        row.contains(&format!(",,{max_score},,,,,,"))
            || known_rows.iter().any(|(start, end)| row.starts_with(start) && row.ends_with(end))
    };
    sheet.lines().next() == Some(FIRST_HEADER) && sheet.lines().skip(1).all(is_ours)
}

/// The line that both kinds have. Its first two numbers mean something else in each.
struct OldLine {
    hash: u64,
    number: f64,
    figures: Figures,
    note: String,
}

impl OldLine {
    fn parse(line: &str) -> Option<OldLine> {
        let mut fields = line.splitn(7, ' ');
        Some(OldLine {
            hash: fields.next()?.parse().ok()?,
            number: fields.next()?.parse().ok()?,
            figures: Figures {
                mean_shots: fields.next()?.parse().ok()?,
                ci95: fields.next()?.parse().ok()?,
                games: fields.next()?.parse().ok()?,
                forfeits: fields.next()?.parse().ok()?,
            },
            note: fields.next()?.to_string(),
        })
    }
}

/// A mark of either kind.
struct OldMark {
    line: OldLine,
    /// The share of the points for skill that it earned.
    skill: f64,
    max_score: f64,
    ran: Option<String>,
}

/// Converts one student's notes, if they are old ones. This waits until we have their work in hand,
/// because the first kind's fingerprint can be checked only against the files themselves.
pub fn convert_student(grader: &Grader, student: &Student) -> Result<()> {
    let Grader { book, .. } = grader;
    let submission = &student.submission;
    let [grade, seed, mark] = ["grade", "seed", "mark"].map(|name| book.note(submission, name));
    if !grade.exists() && !seed.exists() {
        return Ok(());
    }
    let Ok(work) = submission.read() else { return Ok(()) };
    let fingerprint = work.fingerprint();
    let (old_mark, seed_if_same_work) = if seed.exists() {
        let prefix = format!("{fingerprint} ");
        let seed = read_text(&seed)?.strip_prefix(&prefix).and_then(|seed| seed.parse().ok());
        (second_mark(&read_text(&mark).unwrap_or_default()), seed)
    } else {
        let settings = Notes::load(&book.settings_file());
        let old_mark =
            first_mark(&read_text(&grade)?, settings.get(OLD_MAX_SCORE).unwrap_or(100.0));
        let old_fingerprint = first_fingerprint(&submission.parts[0].0);
        let is_same_work = old_mark.as_ref().is_some_and(|it| it.line.hash == old_fingerprint);
        (old_mark, is_same_work.then_some(grader.first_seed))
    };

    let new_mark = adopt_files(&book.handouts(submission), student, old_mark)?;
    if let Some(seed) = seed_if_same_work {
        // Work that finished no game scored 0, but was tried again on every run. It still is.
        let has_finished_a_game =
            |mark: &Mark| mark.figures.iter().any(|it| it.forfeits < it.games);
        if let Some(mut new_mark) = new_mark.filter(has_finished_a_game) {
            add_flags(grader, &mut new_mark, work, seed)?;
            book.note_mark(submission, &new_mark)?;
        }
        book.note_work(submission, fingerprint, seed)?;
    }
    [grade, seed, mark].iter().try_for_each(|file| remove(file))
}

fn first_mark(text: &str, max_score: f64) -> Option<OldMark> {
    let line = OldLine::parse(text)?;
    let for_legality = hundredths(FOR_LEGAL_PLAY * max_score);
    let legality = hundredths(line.figures.legality(None).earned * for_legality);
    let for_skill = hundredths(max_score - for_legality).max(f64::MIN_POSITIVE);
    Some(OldMark { skill: (line.number - legality) / for_skill, line, max_score, ran: None })
}

fn second_mark(text: &str) -> Option<OldMark> {
    let [first, max_score, ran, _flag] = text.lines().collect::<Vec<_>>()[..] else { return None };
    let line = OldLine::parse(first)?;
    let ran = if ran.is_empty() { None } else { Some(ran.to_string()) };
    Some(OldMark { skill: line.number, line, max_score: max_score.parse().ok()?, ran })
}

/// Notes the student's files as ours, unless they may have been edited. Returns the mark, with the
/// words of its feedback.
fn adopt_files(handouts: &Output, student: &Student, old: Option<OldMark>) -> Result<Option<Mark>> {
    let [feedback, results, worst_game] = [FEEDBACK, RESULTS, WORST_GAME]
        .map(|name| fs::read_to_string(handouts.folder.join(name)).ok());
    handouts.note(RESULTS, results.as_deref())?;
    handouts.note(WORST_GAME, worst_game.as_deref())?;
    let feedback = feedback.unwrap_or_default();
    let results = results.unwrap_or_default();
    let Some(OldMark { line, skill, max_score, ran }) = old else {
        let held = format!("{}\nHeld for review: ", student.name());
        if feedback.starts_with(&held)
            && feedback.ends_with("what to start.\n\n")
            && feedback.lines().count() == 4
        {
            handouts.note(FEEDBACK, Some(&feedback))?;
        }
        return Ok(None);
    };

    let from_skill = feedback.split_once("\n\nSkill: ").and_then(|(_, rest)| rest.split_once('\n'));
    let (reason, details) =
        from_skill.and_then(|(_, it)| it.split_once("\n\n")).unwrap_or_default();
    let time = results.split_once("\"execution_time\": ").and_then(|(_, it)| it.split(',').next());
    let note = if line.note.is_empty() { None } else { Some(line.note) };
    let mark = Mark {
        parts: vec![line.figures.legality(note.as_deref()), skill_part(skill, reason.to_string())],
        figures: Some(line.figures),
        note,
        ran,
        details: details.to_string(),
        seconds: time.and_then(|seconds| seconds.parse().ok()).unwrap_or(0),
        ..Mark::default()
    };
    // The results hold the same words as the feedback, so they show whether those are still ours.
    if [reason, details].iter().all(|words| results.contains(&json::string(words))) {
        let score = Score::of(&mark, &Decision::default(), &Rubric::new(max_score));
        let points = reports::lines(&score) + &mark.details;
        let score = score.proven().unwrap_or(0.0);
        let ours = format!("{}\nScore: {score} of {max_score}\n\n{points}", student.name());
        handouts.note(FEEDBACK, Some(&ours))?;
    }
    Ok(Some(mark))
}

/// Gives an old mark the flags that a new one would have.
fn add_flags(grader: &Grader, mark: &mut Mark, work: Work, seed: u64) -> Result<()> {
    if let Some((figures, bot)) = mark.figures.as_ref().zip(grader.grading.task.as_bot()) {
        mark.flags = bot.yardsticks(seed)?.flags(figures);
    }
    let workshop = Workshop::temporary(grader.machine)?;
    match Plan::new(work, None, &workshop, grader.grading.build_time) {
        Ok(plan) => {
            if mark.ran.as_ref().is_some_and(|ran| *ran != plan.start) {
                mark.flags.push(format!("today it would start from {}", plan.start));
            }
            note_the_code(mark, &plan);
        }
        Err(problem) => mark.flags.push(format!("today it would be held: {}", problem.cause)),
    }
    Ok(())
}

/// Stored notes depend on every detail of this function and the next, and on Rust's own hash. If
/// that ever changes, the work is taken for new and is graded again.
fn first_fingerprint(path: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for file in first_files(path, 6) {
        let details = file.metadata().ok().map(|details| (details.len(), details.modified().ok()));
        (file.file_name(), details).hash(&mut hasher);
    }
    hasher.finish()
}

fn first_files(path: &Path, depth: usize) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    let litter = ["__MACOSX", "__pycache__", "node_modules", "target"];
    let is_work = |path: &PathBuf| {
        let name = name_of_file(path);
        depth > 0
            && !path.is_symlink()
            && !name.starts_with('.')
            && !litter.contains(&name.as_str())
    };
    let inside = entries(path).unwrap_or_default().into_iter().filter(is_work);
    inside.flat_map(|path| first_files(&path, depth - 1)).collect()
}
