//! Requirement 2: each side's ships are in a linked list.
//!
//! We find the lists on the heap whose nodes hold three ships' names. Such a list could be a decoy
//! beside an array, so we play the same game again, and have the probe change the names in those
//! nodes. If a listing has the new names, the program really uses that list. Not to find a list
//! proves nothing, so these checks never fail.

use super::examiner::{Examiner, Renamed, forgiving};
use super::fleets::small_ships;
use super::transcript::Listed;
use super::trial::Trial;
use super::verdict::{Judgement, Stop, for_a_person, no_game_got_that_far};
use crate::classroom::evidence::{List, Lists, Settings, find_text};

/// The names that we look for, and those that the probe turns them into.
const NAMES: [(&str, &str); 3] = [("Sloop", "Xloop"), ("Ketch", "Xetch"), ("Barge", "Xarge")];

pub fn linked_list(examiner: &mut Examiner) -> Judgement {
    can_see_lists(examiner)?;
    let renamed = play_renamed(examiner)?;
    let is_proved = has_the_new_names(renamed.run.listed());
    examiner.renamed = Some(renamed);
    if is_proved { Ok(()) } else { Err(for_a_person("no list was found")) }
}

pub fn computers_list(examiner: &mut Examiner) -> Judgement {
    can_see_lists(examiner)?;
    let Some(Renamed { run, lists }) = &examiner.renamed else {
        return Err(no_game_got_that_far());
    };
    let listed = run.transcript.computers_fleet().filter(|ships| !ships.is_empty());
    // The two sides may share their names, so the new names alone do not prove a second list.
    let lists_needed = 1 + usize::from(has_the_new_names(run.listed()));
    if has_the_new_names(listed.ok_or_else(no_game_got_that_far)?) && *lists >= lists_needed {
        return Ok(());
    }
    Err(for_a_person("no list of its own was found"))
}

fn can_see_lists(examiner: &Examiner) -> Judgement {
    if !examiner.program.built.is_c_or_cpp {
        return Err(for_a_person("we see lists only in C and C++"));
    }
    if !examiner.has_probe() {
        return Err(for_a_person("not built with the sanitizer"));
    }
    Ok(())
}

fn has_the_new_names(ships: &[Listed]) -> bool {
    NAMES.iter().all(|(_, new_name)| ships.iter().any(|listed| listed.is_called(new_name)))
}

fn play_renamed(examiner: &Examiner) -> Result<Renamed, Stop> {
    let mut ships = small_ships(NAMES.len());
    for (ship, (name, _)) in ships.iter_mut().zip(NAMES) {
        ship.name = name;
    }
    let trial = Trial::typed("three ships", ships);
    let watched = examiner.watch(trial.without_shots())?;
    let mut places = Vec::new();
    if let Some(heap) = &watched.findings.heap_when_watched {
        let lists = Lists::on(heap, &examiner.program.code);
        places.extend(lists.all.iter().flat_map(|list| names_in(list, &lists)));
    }
    let rename = Some((trial.answers.len(), places.concat()));
    let run = examiner.run(trial, Settings { rename, ..forgiving() })?;
    Ok(Renamed { run, lists: places.len() })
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
