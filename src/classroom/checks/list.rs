//! Requirement 2: the ships are in a linked list. `probe.c` says how we can tell.

use super::examiner::Examiner;
use super::fleets::small_ships;
use super::trial::Trial;
use super::verdict::{Judgement, skipped};

/// The C source that is linked into a student's program.
pub const PROBE: &str = include_str!("probe.c");

/// The names that the probe looks for, and those that it turns them into.
const NAMES: [(&str, &str); 3] = [("Sloop", "Xloop"), ("Ketch", "Xetch"), ("Barge", "Xarge")];

/// To find the chain is proof. Not to find it proves nothing, so this check never fails.
pub fn linked_list(examiner: &mut Examiner) -> Judgement {
    if !examiner.built.is_c {
        return Err(skipped("we can see a list only in C; a person will look"));
    }
    if !examiner.built.has_probe {
        return Err(skipped("not built with the sanitizer; a person will look"));
    }
    let mut ships = small_ships(NAMES.len());
    for (ship, (name, _)) in ships.iter_mut().zip(NAMES) {
        ship.name = name;
    }
    let run =
        examiner.run_aside(Trial::typed("three ships", ships), "export BATTLESHIP_PROBE=1")?;
    let is_listed = |name| run.listed().iter().any(|listed| listed.is_called(name));
    if NAMES.iter().all(|(_, new_name)| is_listed(new_name)) {
        return Ok(());
    }
    Err(skipped("no chain of nodes was found; a person will look"))
}
