//! How each course site names the files and folders of its download.

use std::collections::BTreeSet;

use clap::ValueEnum;

use crate::support::whole_number;

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// What one name in a download says.
#[derive(Default)]
pub struct Label {
    pub student: String,
    /// The site's number for the student, if it gives one.
    pub id: String,
    /// What stays the same for the student in every download, if anything does.
    pub key: String,
    pub late: bool,
    /// Only the files of a student's highest attempt count.
    pub attempt: u64,
    /// Of two files with one name, the one with the higher number counts.
    pub file_number: u64,
    /// The name that the student gave the file.
    pub file: String,
}

impl Site {
    /// Reads every name of a download. A name that is not in the site's pattern gives `None`.
    pub fn labels(self, names: &[String]) -> Vec<Option<Label>> {
        let pattern = match self {
            Site::Canvas => canvas,
            Site::Moodle => moodle,
            Site::Blackboard => blackboard,
            Site::Brightspace => brightspace,
        };
        let mut labels: Vec<Option<Label>> = names.iter().map(|name| pattern(name)).collect();
        if self == Site::Blackboard {
            remove_shared_words(
                labels.iter_mut().flatten().map(|label| &mut label.student).collect(),
            );
        }
        labels
    }
}

/// `NAME_[LATE_]USERID_FILEID_bot.c`, or `NAME_USERID_text.html` for a typed answer. In anonymous
/// marking, `anon_CODE` stands for the name and number, and the code is no ID to upload.
fn canvas(name: &str) -> Option<Label> {
    let words: Vec<&str> = name.split('_').collect();
    (2..words.len()).find_map(|end| {
        let (file_number, file) = match &words[end..] {
            [typed @ ("text.html" | "link.html")] => (0, typed.to_string()),
            [number, file @ ..] if !file.is_empty() => (number.parse().ok()?, file.join("_")),
            _ => return None,
        };
        let person: Vec<&str> = words[..end].iter().copied().filter(|&it| it != "LATE").collect();
        let (student, id) = match &person[..] {
            ["anon", _] => (person.join("_"), String::new()),
            [student @ .., id] if !student.is_empty() => (student.join("_"), digits(id)?),
            _ => return None,
        };
        Some(Label {
            student,
            key: id.clone(),
            id,
            late: person.len() < end,
            attempt: 0,
            file_number,
            file,
        })
    })
}

/// `Full Name_ID_assignsubmission_file`, which is a folder or has `_bot.c` after it. A team's work
/// has the team's name and number instead, and those who are in no team share one with no number.
fn moodle(name: &str) -> Option<Label> {
    let (person, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = match person.rsplit_once('_') {
        Some((student, id)) => (student, digits(id)?),
        None => (person, String::new()),
    };
    let file = rest.split_once('_').map_or("", |(_kind, file)| file).to_string();
    Some(Label { student: student.to_string(), key: id.clone(), id, file, ..Label::default() })
}

/// `TITLE_USERNAME_attempt_2026-12-01-10-00-00_bot.c`. A receipt has `.txt` after the time.
fn blackboard(name: &str) -> Option<Label> {
    let (student, rest) = name.split_once("_attempt_")?;
    let (time, file) = rest.split_at_checked("2026-12-01-10-00-00".len())?;
    let attempt = time.replace('-', "").parse().ok()?;
    let file = file.strip_prefix('_').unwrap_or(".receipt").to_string();
    let (student, key) = (without_title(student).to_string(), student.to_string());
    Some(Label { student, key, attempt, file, ..Label::default() })
}

/// A title and a username may both hold `_`. The first word is surely the title's, and so is any that
/// follows it and is a number or has a space. The last word is surely the username's.
fn without_title(text: &str) -> &str {
    let mut rest = text.split_once('_').map_or(text, |(_, rest)| rest);
    while let Some((word, after)) = rest.split_once('_')
        && (rest.contains(' ') || whole_number(word).is_some())
    {
        rest = after;
    }
    rest
}

/// Any other words of the title show only in that everyone shares them. Two people may share the start
/// of their usernames by chance, so it takes three.
fn remove_shared_words(mut students: Vec<&mut String>) {
    if students.iter().collect::<BTreeSet<_>>().len() < 3 {
        return;
    }
    while let Some(end) = students.first().and_then(|first| first.find('_'))
        && students.iter().all(|student| student.starts_with(&students[0][..=end]))
    {
        students.iter_mut().for_each(|student| student.replace_range(..=end, ""));
    }
}

/// A folder called `ID-FOLDERID - Full Name - Dec 2, 2026 1159 PM`.
fn brightspace(name: &str) -> Option<Label> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (student, date) = rest.rsplit_once(" - ")?;
    let words: Vec<&str> = date.split_whitespace().collect();
    let [month, day, year, time, half @ ("AM" | "PM")] = words[..] else { return None };
    let month = "JanFebMarAprMayJunJulAugSepOctNovDec".find(month.get(..3)?)? / 3;
    let number = |word: &str| word.trim_end_matches(',').parse::<u16>().ok();
    let time = number(time)? % 1200 + if half == "PM" { 1200 } else { 0 };
    let attempt =
        format!("{}{month:02}{:02}{time:04}", number(year)?, number(day)?).parse().ok()?;
    let id = digits(numbers.split_once('-')?.0)?;
    Some(Label { student: student.to_string(), key: id.clone(), id, attempt, ..Label::default() })
}

fn digits(word: &str) -> Option<String> {
    whole_number(word).map(|_| word.to_string())
}
