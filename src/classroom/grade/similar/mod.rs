//! Finds work that is much like a classmate's, or like one of our examples. It changes no score.
//!
//! Two programs are as alike as the share of the smaller one's `fingerprints.rs` that the other has
//! too. What a starter gives is no evidence, and between students nor is what most of the class has.

mod fingerprints;

use std::collections::HashMap;

use self::fingerprints::{Fingerprints, fingerprints, published};
use super::gradebook::{Gradebook, SOURCES};
use super::student::Student;
use crate::classroom::student::{Work, code_in};
use crate::formats::csv::cell;
use crate::support::{plural, printable};

const LISTED_PERCENT: usize = 30;
const FLAGGED_PERCENT: usize = 60;
/// A few lines can be alike by chance, so a smaller program counts as if it had this many
/// fingerprints. For a game that is about twice what a plain `append` and `print_fleet` have.
const FEWEST_IN_A_GAME: usize = 300;
const FEWEST_IN_A_BOT: usize = 30;
/// In a tiny class, a few who have copied would be most of it.
const FEWEST_WHO_MAKE_MOST: usize = 5;

struct Pair {
    student: usize,
    other: Other,
    percent: usize,
}

enum Other {
    Student(usize),
    Example(&'static str),
}

/// Flags each student who is close to another, and returns the text of `similar.csv`.
pub fn compare(book: &Gradebook, class: &mut [Student], are_bots: bool) -> String {
    let fewest = if are_bots { FEWEST_IN_A_BOT } else { FEWEST_IN_A_GAME };
    let starters = published("starters");
    let own: Vec<Fingerprints> =
        class.iter().map(|student| &fingerprints_of(book, student) - &starters).collect();
    let mut pairs = with_examples(&own, fewest);
    pairs.extend(with_classmates(&own, fewest));
    pairs.retain(|pair| pair.percent >= LISTED_PERCENT);
    pairs.sort_by_key(|pair| std::cmp::Reverse(pair.percent));

    let names: Vec<String> = class.iter().map(|it| it.submission.folder.clone()).collect();
    let mut flags = vec![Vec::new(); class.len()];
    let mut text = "\u{feff}student,other,percent\n".to_string();
    for Pair { student, other, percent } in pairs {
        let other_name = match other {
            Other::Student(other) => names[other].clone(),
            Other::Example(file) => format!("our example {file}"),
        };
        text += &format!("{},{},{percent}\n", cell(&names[student]), cell(&other_name));
        if percent < FLAGGED_PERCENT {
            continue;
        }
        let flag = |name: &str| format!("{percent}% like {}", printable(name));
        match other {
            Other::Student(other) => {
                flags[student].push(flag(&other_name));
                flags[other].push(flag(&names[student]));
            }
            Other::Example(_) => class[student].flags.push(flag(&other_name)),
        }
    }
    for (student, flags) in class.iter_mut().zip(flags) {
        match &flags[..] {
            [] => {}
            [only] => student.flags.push(only.clone()),
            [closest, others @ ..] => {
                let others = plural(others.len(), "other");
                student.flags.push(format!("{closest}, and close to {others}"));
            }
        }
    }
    text
}

fn fingerprints_of(book: &Gradebook, student: &Student) -> Fingerprints {
    let mut work = Work::default();
    let sources = book.handouts(&student.submission).folder.join(SOURCES);
    if student.submission.is_absent() || work.add(&sources, "").is_err() {
        return Fingerprints::new();
    }
    fingerprints(&code_in(&work))
}

fn percent(shared: usize, sizes: [usize; 2], fewest: usize) -> usize {
    100 * shared / sizes[0].min(sizes[1]).max(fewest)
}

fn with_examples(class: &[Fingerprints], fewest: usize) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for file in fingerprints::EXAMPLES {
        let example = published(file);
        for (student, own) in class.iter().enumerate() {
            let shared = own.intersection(&example).count();
            let percent = percent(shared, [own.len(), example.len()], fewest);
            pairs.push(Pair { student, other: Other::Example(file), percent });
        }
    }
    pairs
}

fn with_classmates(class: &[Fingerprints], fewest: usize) -> Vec<Pair> {
    let mut holders: HashMap<u32, Vec<usize>> = HashMap::new();
    for (student, own) in class.iter().enumerate() {
        own.iter().for_each(|&print| holders.entry(print).or_default().push(student));
    }
    let with_code = class.iter().filter(|own| !own.is_empty()).count();
    holders.retain(|_, who| who.len() < FEWEST_WHO_MAKE_MOST || 2 * who.len() <= with_code);

    let mut sizes = vec![0; class.len()];
    let mut shared = vec![vec![0; class.len()]; class.len()];
    for who in holders.values() {
        for (index, &student) in who.iter().enumerate() {
            sizes[student] += 1;
            who[index + 1..].iter().for_each(|&other| shared[student][other] += 1);
        }
    }
    let mut pairs = Vec::new();
    for student in 0..class.len() {
        for other in student + 1..class.len() {
            let percent = percent(shared[student][other], [sizes[student], sizes[other]], fewest);
            pairs.push(Pair { student, other: Other::Student(other), percent });
        }
    }
    pairs
}
