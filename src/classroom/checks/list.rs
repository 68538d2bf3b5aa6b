//! Requirement 2: the ships are in a linked list.
//!
//! We find a list on the heap whose nodes hold three ships' names. That alone could be a decoy beside
//! an array, so we play the same game again, and have the probe change the names in those nodes. If
//! the listing has the new names, the program really uses that list.

use super::examiner::{Examiner, forgiving};
use super::fleets::small_ships;
use super::trial::Trial;
use super::verdict::{Judgement, skipped};
use crate::classroom::evidence::{List, Lists, Settings, find_text};

/// The names that we look for, and those that the probe turns them into.
const NAMES: [(&str, &str); 3] = [("Sloop", "Xloop"), ("Ketch", "Xetch"), ("Barge", "Xarge")];

/// To find the list is proof. Not to find it proves nothing, so this check never fails.
pub fn linked_list(examiner: &mut Examiner) -> Judgement {
    if !examiner.program.built.is_c {
        return Err(skipped("we can see a list only in C; a person will look"));
    }
    if !examiner.has_probe() {
        return Err(skipped("not built with the sanitizer; a person will look"));
    }
    let mut ships = small_ships(NAMES.len());
    for (ship, (name, _)) in ships.iter_mut().zip(NAMES) {
        ship.name = name;
    }
    let trial = Trial::typed("three ships", ships).without_shots();
    let watched = examiner.watch(trial.clone())?;
    let mut places = Vec::new();
    if let Some(heap) = &watched.findings.heap_when_watched {
        let lists = Lists::on(heap, &examiner.program.code);
        places.extend(lists.all.iter().flat_map(|list| names_in(list, &lists)).flatten());
    }
    let rename = Some((trial.answers.len(), places));
    let run = examiner.run(trial, Settings { rename, ..forgiving() })?;
    let is_listed = |name| run.listed().iter().any(|listed| listed.is_called(name));
    if NAMES.iter().all(|(_, new_name)| is_listed(new_name)) {
        return Ok(());
    }
    Err(skipped("no chain of nodes was found; a person will look"))
}

/// Where each name is, if the list has a node of its own for each.
fn names_in(list: &List, lists: &Lists) -> Option<Vec<(u64, usize)>> {
    let mut nodes = list.nodes.clone();
    let mut places = Vec::new();
    for (name, _) in NAMES {
        let place_in = |node: usize| find_text(name, &lists.heap.blocks[node], lists.heap);
        let index = nodes.iter().position(|&node| place_in(node).is_some())?;
        places.extend(place_in(nodes.remove(index)));
    }
    Some(places)
}
