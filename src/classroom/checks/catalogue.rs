//! Every check, and what each group of them is worth.

use super::examiner::Examiner;
use super::verdict::Judgement;
use super::{computer, files, grids, list, luck, memory, placing, rules, safety, set_up};

/// The release in which the checks last came to ask for something else. Each mark records it.
pub const CHECKS_VERSION: &str = "0.3.0";

pub struct Group {
    pub name: &'static str,
    pub title: &'static str,
    /// Its share of full marks. Its checks share that evenly.
    pub percent: u32,
}

/// The numbers are those of the assignment's own requirements.
pub const GROUPS: [Group; 7] = [
    Group { name: "1", title: "1. How many ships", percent: 12 },
    Group { name: "2", title: "2. The linked list", percent: 12 },
    Group { name: "3", title: "3. A node for each ship", percent: 12 },
    Group { name: "4", title: "4. Ships typed in or read from a file", percent: 12 },
    Group { name: "5", title: "5. The computer's ships, and the edges", percent: 12 },
    Group { name: "rules", title: "The rules", percent: 30 },
    Group { name: "safety", title: "Safety", percent: 10 },
];

pub struct Check {
    pub name: &'static str,
    /// What is true of a program that passes.
    pub claim: &'static str,
    /// The step of the tutorial in which a program most likely comes to fail it.
    pub step: Option<usize>,
    /// If one of these earlier checks has not passed, this one would only fail for the same reason.
    pub needs: &'static [&'static str],
    pub judge: fn(&mut Examiner) -> Judgement,
}

pub fn group_of(check: &str) -> &str {
    check.split('.').next().unwrap_or_default()
}

/// They are judged in this order. Those that look at whole games come last, so that they can use
/// every game that the others have played.
pub const CHECKS: [Check; 38] = [
    Check {
        name: "1.one-ship",
        claim: "it asks how many ships, and takes one",
        step: Some(1),
        needs: &[],
        judge: set_up::one_ship,
    },
    Check {
        name: "3.first-ship",
        claim: "the first ship is kept",
        step: Some(1),
        needs: &["1.one-ship"],
        judge: set_up::first_ship,
    },
    Check {
        name: "3.every-ship",
        claim: "three ships are all kept",
        step: Some(1),
        needs: &["3.first-ship"],
        judge: set_up::every_ship,
    },
    Check {
        name: "1.three-ships",
        claim: "it takes three ships",
        step: Some(1),
        needs: &["1.one-ship"],
        judge: set_up::three_ships,
    },
    Check {
        name: "1.seven-ships",
        claim: "it takes seven ships",
        step: Some(1),
        needs: &["1.three-ships"],
        judge: set_up::seven_ships,
    },
    Check {
        name: "3.dozen",
        claim: "twelve ships are all kept",
        step: Some(1),
        needs: &["3.every-ship", "1.seven-ships"],
        judge: set_up::dozen,
    },
    Check {
        name: "2.linked-list",
        claim: "the ships are in a linked list",
        step: Some(1),
        needs: &["3.every-ship"],
        judge: list::linked_list,
    },
    Check {
        name: "4.fields",
        claim: "a ship gets the size, X and Y that were typed",
        step: Some(1),
        needs: &["3.first-ship"],
        judge: set_up::fields,
    },
    Check {
        name: "4.long-type",
        claim: "a type may have 19 characters",
        step: Some(1),
        needs: &["4.fields"],
        judge: set_up::long_type,
    },
    Check {
        name: "4.typed",
        claim: "the assignment's seven ships can be typed in",
        step: Some(1),
        needs: &["4.fields", "3.every-ship", "1.seven-ships"],
        judge: set_up::typed,
    },
    Check {
        name: "rules.directions",
        claim: "a ship may run in any of eight directions",
        step: Some(1),
        needs: &["4.fields"],
        judge: placing::directions,
    },
    Check {
        name: "4.file",
        claim: "those seven can be read from a file",
        step: Some(4),
        needs: &["4.fields", "3.every-ship"],
        judge: files::file,
    },
    Check {
        name: "rules.edges",
        claim: "a ship may lie along any edge",
        step: Some(3),
        needs: &["4.fields"],
        judge: placing::edges,
    },
    Check {
        name: "5.off-grid",
        claim: "your ships may not leave the grid",
        step: Some(3),
        needs: &["4.fields"],
        judge: placing::off_grid,
    },
    Check {
        name: "rules.overlap",
        claim: "ships may touch, but not overlap",
        step: Some(3),
        needs: &["4.fields", "3.every-ship", "1.three-ships"],
        judge: placing::overlap,
    },
    Check {
        name: "rules.crossing",
        claim: "diagonals may cross between squares",
        step: Some(3),
        needs: &["rules.directions", "3.every-ship"],
        judge: placing::crossing,
    },
    Check {
        name: "4.missing-file",
        claim: "a missing file does not crash it",
        step: Some(4),
        needs: &["4.file"],
        judge: files::missing_file,
    },
    Check {
        name: "4.file-misfits",
        claim: "a file's ship that does not fit is refused",
        step: Some(4),
        needs: &["4.file"],
        judge: files::misfits,
    },
    Check {
        name: "rules.turns",
        claim: "you start, and each side fires one new shot a turn",
        step: Some(5),
        needs: &["4.fields"],
        judge: rules::turns,
    },
    Check {
        name: "rules.answers",
        claim: "every HIT and MISS is true",
        step: Some(5),
        needs: &["4.fields"],
        judge: rules::answers,
    },
    Check {
        name: "rules.sinkings",
        claim: "a ship sinks when its last square is hit",
        step: Some(5),
        needs: &["4.fields"],
        judge: rules::sinkings,
    },
    Check {
        name: "rules.winner",
        claim: "the game ends at once, with the right winner",
        step: Some(5),
        needs: &["4.fields"],
        judge: rules::winner,
    },
    Check {
        name: "rules.bad-shots",
        claim: "a repeated or off-grid shot costs no turn",
        step: Some(5),
        needs: &["rules.turns"],
        judge: rules::bad_shots,
    },
    Check {
        name: "rules.twins",
        claim: "two ships may have the same type",
        step: Some(5),
        needs: &[
            "3.every-ship",
            "1.three-ships",
            "rules.turns",
            "rules.answers",
            "rules.sinkings",
            "rules.winner",
        ],
        judge: rules::twins,
    },
    Check {
        name: "5.random",
        claim: "the computer's ships lie differently each time",
        step: Some(6),
        needs: &["4.fields", "3.every-ship", "1.seven-ships"],
        judge: computer::random,
    },
    Check {
        name: "5.same-ships",
        claim: "the computer has the same ships as you",
        step: Some(6),
        needs: &["4.fields"],
        judge: computer::same_ships,
    },
    Check {
        name: "5.legal",
        claim: "its ships are straight, on the grid and apart",
        step: Some(6),
        needs: &["4.fields"],
        judge: computer::legal,
    },
    Check {
        name: "5.spread",
        claim: "they lie anywhere, and diagonally too",
        step: Some(6),
        needs: &["5.random", "5.same-ships", "5.legal"],
        judge: luck::spread,
    },
    Check {
        name: "2.computers-list",
        claim: "the computer's ships are in a linked list too",
        step: Some(6),
        needs: &["3.every-ship"],
        judge: list::computers_list,
    },
    Check {
        name: "rules.grids",
        claim: "it draws your two grids each turn",
        step: Some(5),
        needs: &["4.fields", "3.every-ship", "1.seven-ships", "rules.turns", "rules.answers"],
        judge: grids::grids,
    },
    Check {
        name: "rules.hidden",
        claim: "it never shows the computer's ships",
        step: Some(6),
        needs: &["4.fields", "3.every-ship", "1.seven-ships"],
        judge: grids::hidden,
    },
    Check {
        name: "rules.no-peeking",
        claim: "the computer does not look at your ships",
        step: Some(6),
        needs: &["rules.turns", "rules.answers"],
        judge: luck::no_peeking,
    },
    Check {
        name: "rules.no-moving",
        claim: "the computer does not move its ships",
        step: Some(6),
        needs: &["rules.turns", "rules.answers", "rules.winner"],
        judge: luck::no_moving,
    },
    Check {
        name: "safety.ends",
        claim: "it ends when its input does",
        step: None,
        needs: &[],
        judge: safety::ends,
    },
    Check {
        name: "safety.memory",
        claim: "it uses only memory that is its own",
        step: None,
        needs: &[],
        judge: memory::memory,
    },
    Check {
        name: "safety.values",
        claim: "it uses no value that was never set",
        step: None,
        needs: &[],
        judge: memory::values,
    },
    Check {
        name: "safety.crashes",
        claim: "it does not crash",
        step: None,
        needs: &[],
        judge: safety::crashes,
    },
    Check {
        name: "safety.leaks",
        claim: "it frees what it has allocated",
        step: Some(2),
        needs: &["3.first-ship"],
        judge: memory::leaks,
    },
];
