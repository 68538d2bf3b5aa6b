//! The lines of a game's score: one for each group of checks, and one for each item that a person
//! marks.

use super::decision::Decision;
use super::mark::{Finding, Mark, Part};
use super::rubric::{Item, Rubric};
use crate::classroom::checks::{CHECKS, GROUPS, Group, UNFINISHED_GAME, group_of};
use crate::support::wrap;

/// Whoever has looked at the player's list has seen the computer's too, so a verdict on this check
/// settles all that is open in its group.
const THE_LIST: &str = "2.linked-list";

/// Something that waits for a person.
pub struct OpenLine {
    /// The column of `decisions.csv` that settles it.
    pub column: String,
    pub cause: String,
}

/// What one check comes to, once the rubric and the instructor have had their say.
enum Credit {
    Earned,
    Lost,
    Open(String),
    LeftOut,
}

/// Each part has its share of all the rubric's points. An open line earns nothing so far.
pub fn game_parts(mark: &Mark, decision: &Decision, rubric: &Rubric) -> (Vec<Part>, Vec<OpenLine>) {
    let mut parts = Vec::new();
    let mut open = Vec::new();
    for (group, &points) in GROUPS.iter().zip(&rubric.points).filter(|(_, points)| **points > 0.0) {
        parts.extend(group_part(group, points, mark, decision, rubric, &mut open));
    }
    for item in rubric.by_hand.iter().filter(|item| item.points > 0.0) {
        parts.push(item_part(item, decision, &mut open));
    }
    let total: f64 = parts.iter().map(|part| part.weight).sum();
    parts.iter_mut().for_each(|part| part.weight /= total);
    (parts, open)
}

/// The checks that apply to the program share the group's points evenly. Only in a mark of version
/// 0.2.0 can there be a group to which none applies.
fn group_part(
    group: &Group,
    points: f64,
    mark: &Mark,
    decision: &Decision,
    rubric: &Rubric,
    open: &mut Vec<OpenLine>,
) -> Option<Part> {
    let (mut passed, mut counted) = (0, 0);
    let (mut decided, mut waiting) = (Vec::new(), Vec::new());
    for check in CHECKS.iter().map(|check| check.name).filter(|it| group_of(it) == group.name) {
        let verdict = verdict_of_a_person(check, mark, decision, rubric);
        decided.extend(verdict.map(|verdict| format!("{} {check}", verdict.word())));
        match credit(check, verdict.or(mark.finding(check)), decision, rubric) {
            Credit::Earned => passed += 1,
            Credit::Lost => {}
            Credit::Open(cause) => {
                waiting.push(check);
                open.push(OpenLine { column: check.to_string(), cause });
            }
            Credit::LeftOut => continue,
        }
        counted += 1;
    }
    if counted == 0 {
        return None;
    }
    let mut reason = format!("Checks passed: {passed} of {counted}.");
    if !decided.is_empty() {
        reason += &format!(" Your instructor has decided: {}.", decided.join(", "));
    }
    if !waiting.is_empty() {
        reason += &format!(" Still open: {}.", waiting.join(", "));
    }
    let earned = f64::from(passed) / f64::from(counted);
    Some(Part { title: group.title.to_string(), weight: points, earned, reason: wrap(&reason) })
}

fn item_part(item: &Item, decision: &Decision, open: &mut Vec<OpenLine>) -> Part {
    let Item { name, points } = item;
    let (given, reason) = match decision.mark_for(name) {
        Some(amount) => {
            (amount.out_of(*points), format!("Your instructor gave {amount} of {points}."))
        }
        None => {
            open.push(OpenLine { column: name.clone(), cause: format!("{name} has no mark yet") });
            (0.0, "Still open: a person will mark this.".to_string())
        }
    };
    Part { title: name.clone(), weight: *points, earned: given / points, reason }
}

pub fn verdict_of_a_person<'a>(
    check: &str,
    mark: &Mark,
    decision: &'a Decision,
    rubric: &Rubric,
) -> Option<&'a Finding> {
    let is_open = matches!(credit(check, mark.finding(check), decision, rubric), Credit::Open(_));
    let goes_with_the_list = is_open && group_of(check) == group_of(THE_LIST);
    decision.verdict_on(check).or(decision.verdict_on(THE_LIST).filter(|_| goes_with_the_list))
}

fn credit(check: &str, finding: Option<&Finding>, decision: &Decision, rubric: &Rubric) -> Credit {
    let failure = match finding {
        Some(Finding::Passed) => return Credit::Earned,
        Some(Finding::Failed) => return Credit::Lost,
        Some(Finding::Skipped) | None => return Credit::LeftOut,
        Some(Finding::Open(why)) => {
            return Credit::Open(format!("{check} needs a person: {why}"));
        }
        Some(Finding::Hidden(failure)) => failure,
    };
    if decision.verdict_on(failure) == Some(&Finding::Passed) {
        return Credit::Open(format!("some checks were never made, as {failure} failed at first"));
    }
    // One fault costs the points of two groups only if the instructor has said that it may.
    if group_of(failure) == group_of(check) || rubric.hidden_earns_zero {
        return Credit::Lost;
    }
    Credit::Open(if failure == UNFINISHED_GAME {
        "it cannot be followed to the end, as no game was finished".to_string()
    } else {
        format!("it cannot be followed to the end, as {failure} fails")
    })
}
