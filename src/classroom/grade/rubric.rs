//! `rubric.txt`, in which the instructor says what each part of a game is worth. If the file is not
//! there we write the defaults, and after that we only read it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::classroom::checks::{CHECKS, GROUPS};
use crate::formats::csv::decimal;
use crate::storage::write_file;
use crate::support::{plain_text, printable, quoted, read_file, shown};

pub const RUBRIC: &str = "rubric.txt";
/// The columns that `decisions.csv` may have whatever the rubric says.
pub const FIXED_COLUMNS: [&str; 6] = ["student", "score", "run", "note", "adjust", "comment"];
const MOST_POINTS: f64 = 1e6;
const MOST_ITEMS: usize = 50;

#[derive(Clone)]
pub struct Rubric {
    /// What a score is out of. It comes from the course site or the command line.
    pub full_marks: f64,
    /// The weight of each of the checks' groups, in their order.
    pub points: [f64; GROUPS.len()],
    pub by_hand: Vec<Item>,
    /// Whether a check earns nothing if a failure in another group hides it. If not, it is open.
    pub hidden_earns_zero: bool,
}

/// Something that a person marks, such as style.
#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub points: f64,
}

impl Rubric {
    /// The handout's weights.
    pub fn new(full_marks: f64) -> Rubric {
        let points = GROUPS.map(|group| f64::from(group.percent));
        Rubric { full_marks, points, by_hand: Vec::new(), hidden_earns_zero: false }
    }

    pub fn load(file: &Path, full_marks: f64) -> Result<Rubric> {
        if !file.exists() {
            write_file(file, default_text())?;
        }
        let name = shown(file);
        let text = plain_text(&read_file(file, 1)?)
            .with_context(|| format!("{name}: it is not UTF-8: save it with that encoding"))?;
        let mut rubric = Rubric::new(full_marks);
        let mut set_so_far: Vec<(String, usize)> = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split('#').next().unwrap_or_default();
            let words: Vec<&str> = line.split_whitespace().collect();
            if words.is_empty() {
                continue;
            }
            let setting = rubric.read_line(&words).context(format!("{name}:{number}"))?;
            if let Some((_, first)) = set_so_far.iter().find(|(other, _)| *other == setting) {
                bail!("{name}:{number}: line {first} has already set {}", printable(&setting));
            }
            set_so_far.push((setting, number));
        }
        let total = rubric.points.iter().chain(rubric.by_hand.iter().map(|item| &item.points));
        ensure!(total.sum::<f64>() > 0.0, "{name}: it gives no points for anything");
        Ok(rubric)
    }

    /// Returns the name of what the line sets.
    fn read_line(&mut self, words: &[&str]) -> Result<String> {
        match (words[0].to_lowercase().as_str(), &words[1..]) {
            ("points", [name, number]) => {
                let group = GROUPS.iter().position(|group| group.name.eq_ignore_ascii_case(name));
                let group = group.with_context(|| {
                    let names = GROUPS.map(|group| group.name).join(", ");
                    format!("there is no group {}. The groups are {names}", quoted(name))
                })?;
                self.points[group] = points_in(number)?;
                Ok(format!("points {}", GROUPS[group].name))
            }
            ("by-hand", [name @ .., number]) if !name.is_empty() => {
                let item = Item { name: item_name(name)?, points: points_in(number)? };
                ensure!(self.by_hand.len() < MOST_ITEMS, "there are over {MOST_ITEMS} such items");
                let setting = format!("by-hand {}", item.name.to_lowercase());
                self.by_hand.push(item);
                Ok(setting)
            }
            ("hidden", [word]) if ["hold", "zero"].contains(&word.to_lowercase().as_str()) => {
                self.hidden_earns_zero = word.eq_ignore_ascii_case("zero");
                Ok("hidden".to_string())
            }
            _ => bail!(
                "{} is not like any of: points rules 30, by-hand Style 10, hidden hold, hidden zero",
                quoted(&words.join(" "))
            ),
        }
    }
}

fn points_in(text: &str) -> Result<f64> {
    let points = decimal(text).filter(|&points| points <= MOST_POINTS);
    points.with_context(|| format!("{} is not a number of points, such as 12 or 2.5", quoted(text)))
}

/// An item's name is also the heading of its column, so it must not be that of another.
fn item_name(words: &[&str]) -> Result<String> {
    let name = words.join(" ");
    let is_plain = |c: char| c.is_alphanumeric() || " -_.&/'".contains(c);
    ensure!(
        name.starts_with(char::is_alphabetic) && name.chars().all(is_plain),
        "{} cannot be the heading of a column: use a plain word, such as Style",
        quoted(&name)
    );
    let mut taken = FIXED_COLUMNS.into_iter().chain(CHECKS.iter().map(|check| check.name));
    ensure!(
        !taken.any(|column| column.eq_ignore_ascii_case(&name)),
        "{name} is already a column of decisions.csv: choose another name"
    );
    Ok(name)
}

fn default_text() -> String {
    let mut text = "\
# What each part of the game is worth. This file is yours: change it and run
# grade again, which rescores the class without playing. A score is the share
# of all the points below that the work earns, times full marks.

# A group's checks share its points evenly. 0 leaves the group out.
"
    .to_string();
    for group in &GROUPS {
        let line = format!("points {} {}", group.name, group.percent);
        text += &format!("{line:<18}# {}\n", group.title);
    }
    text + "
# Anything that you mark yourself, in a column of that name in decisions.csv.
# Work is held until it has its mark. To use this one, take away the #.
# by-hand Style 10

# What a check earns if a failure in another group hides it, as in unfinished
# work. With hold, it waits for a person. With zero, it earns nothing, and the
# work gets the points that it has proved.
hidden hold
"
}
