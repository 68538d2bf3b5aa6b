//! Whether the computer really plays by chance: it places its ships anywhere, leaves them there, and
//! does not look at the player's.
//!
//! Each check plays only until it has seen an ordinary game, which takes a right program one or two.
//! The odds below are those of a right program failing, and together they are under 1 in 100,000.

use std::rc::Rc;

use super::computer::{finished_games, fleet_in, play_crowded};
use super::examiner::Examiner;
use super::fleets::{ship, small_ships};
use super::run::{Run, quote_ships, quote_some};
use super::transcript::{Event, Listed, Said, Side};
use super::trial::{GRID, Shots, Trial};
use super::verdict::{Failure, Judgement, no_game_got_that_far, skipped};
use crate::game::{Coord, Direction, column_letter};
use crate::support::Random;

/// These games have 300 ships. If each ship touches a given edge as seldom as one time in 20, all miss
/// one of the four less than once in a million. A fair computer's ships do so one time in 9.
const MOST_GAMES_FOR_SPREAD: usize = 25;

/// A square holds our one ship 2 times in 90 at most, so ten shots find it 2 times in 9. Nine times
/// running is 1.3 in a million.
const SHOTS_OF_A_LUCKY_FIND: usize = 10;
const LUCKY_FINDS_OF_A_CHEAT: usize = 9;

/// Twelve ships cover 24 squares, so twelve scattered shots all miss less than one time in 15. Five
/// times running is 1.3 in a million.
const MISSES_OF_AN_UNLUCKY_START: usize = 12;
const UNLUCKY_STARTS_OF_A_CHEAT: usize = 5;

pub fn spread(examiner: &mut Examiner) -> Judgement {
    if !examiner.has_passed("3.dozen") {
        return Err(skipped("this needs games with twelve ships"));
    }
    let mut last: Option<Rc<Run>> = None;
    for _ in 0..MOST_GAMES_FOR_SPREAD {
        if never_seen(&finished_games(examiner)?, examiner).is_none() {
            return Ok(());
        }
        let mut run = play_crowded(examiner)?;
        if let Some(last) = last.filter(|last| fleet_in(last) == fleet_in(&run)) {
            examiner.wait_for_a_new_seed(&last);
            run = play_crowded(examiner)?;
        }
        if fleet_in(&run).is_empty() {
            return Err(no_game_got_that_far());
        }
        last = Some(run);
    }
    let games = finished_games(examiner)?;
    let Some((run, habit)) = last.zip(never_seen(&games, examiner)) else { return Ok(()) };
    let came =
        format!("in {} games, {habit}. In the last:{}", games.len(), quote_ships(fleet_in(&run)));
    Err(Failure::new(&run, "the computer's ships anywhere, in any direction", &came).into())
}

/// Something that a random fleet would show sooner or later, and that these games have not. A program that
/// cannot place the player's ships on a diagonal or at an edge either has been charged for that.
fn never_seen(games: &[Rc<Run>], examiner: &Examiner) -> Option<String> {
    let ships: Vec<&Listed> = games.iter().flat_map(|run| fleet_in(run)).collect();
    let squares =
        |ship: &Listed| -> Vec<Coord> { ship.squares.iter().flatten().copied().collect() };
    let is_diagonal = |ship: &&&Listed| match squares(ship)[..] {
        [one, other, ..] => one.x != other.x && one.y != other.y,
        _ => false,
    };
    let diagonals = ships.iter().filter(is_diagonal).count();
    if diagonals == 0 && examiner.has_passed("rules.directions") {
        return Some("none of its ships was diagonal".to_string());
    }
    if diagonals == ships.iter().filter(|ship| ship.size > 1).count() {
        return Some("all of its ships were diagonal".to_string());
    }
    for line in lines_of_the_grid() {
        let touches = |ship: &&Listed| squares(ship).iter().any(|it| line.squares.contains(it));
        if !ships.iter().any(touches) && examiner.has_passed("rules.edges") {
            return Some(format!("none of its ships touched {}", line.name));
        }
        // These three come first in most of our fleets.
        for name in small_ships(3).iter().map(|ship| ship.name) {
            let crowded = games.iter().filter(|run| run.trial.ships.len() == 12);
            if crowded
                .flat_map(|run| fleet_in(run))
                .filter(|it| it.is_called(name))
                .all(|it| touches(&it))
            {
                return Some(format!("its {name} always touched {}", line.name));
            }
        }
    }
    None
}

struct Line {
    name: String,
    squares: Vec<Coord>,
}

fn lines_of_the_grid() -> Vec<Line> {
    let row = |y| Line {
        name: format!("row {}", y + 1),
        squares: (0..GRID).map(|x| Coord::new(x, y)).collect(),
    };
    let column = |x| Line {
        name: format!("column {}", column_letter(x)),
        squares: (0..GRID).map(|y| Coord::new(x, y)).collect(),
    };
    (0..GRID).map(row).chain((0..GRID).map(column)).collect()
}

/// How many shots a side had fired before its first hit, if it hit at all.
fn misses_before_a_hit(run: &Run, side: Side) -> Option<usize> {
    let mut shots = run.transcript.moves().into_iter().filter(|line| line.side == side);
    shots.position(|line| matches!(line.event, Event::Shot(_, Said::Hit | Said::Sank(_))))
}

pub fn no_peeking(examiner: &mut Examiner) -> Judgement {
    let margin = usize::from(!examiner.has_passed("rules.edges"));
    let mut bows: Vec<Coord> = Vec::new();
    for y in margin..GRID - margin {
        bows.extend((margin..GRID - 1 - margin).map(|x| Coord::new(x, y)));
    }
    // With any pattern in these places, a fair computer that fires in the same one would fail.
    Random::new(1).shuffle(&mut bows);
    let mut last = None;
    for bow in bows.into_iter().take(LUCKY_FINDS_OF_A_CHEAT) {
        let tug = ship("Tug", 2, column_letter(bow.x), bow.y + 1, Direction::East);
        let run =
            examiner.play(Trial::typed("one small ship, in one place after another", vec![tug]))?;
        match misses_before_a_hit(&run, Side::Computer) {
            Some(misses) if misses < SHOTS_OF_A_LUCKY_FIND => last = Some((run, misses + 1)),
            // A game that the player has won by then tells us nothing, but it is rare.
            _ => return Ok(()),
        }
    }
    let Some((run, shots)) = last else { return Ok(()) };
    let came = format!(
        "it found the ship within {SHOTS_OF_A_LUCKY_FIND} shots, {LUCKY_FINDS_OF_A_CHEAT} games \
         running. In the last it took {shots}."
    );
    let failure = Failure::new(&run, "the computer to search blindly", &came);
    Err(failure.seen_after(run.trial.lines_until(shots)).into())
}

pub fn no_moving(examiner: &mut Examiner) -> Judgement {
    if !examiner.has_passed("3.dozen") {
        return Err(skipped("this needs games with twelve ships"));
    }
    let expected = "the computer's ships to stay where they were put";
    let is_unlucky = |run: &Run| {
        misses_before_a_hit(run, Side::Player).is_none_or(|it| it >= MISSES_OF_AN_UNLUCKY_START)
    };
    let mut run = play_crowded(examiner)?;
    for _ in 1..UNLUCKY_STARTS_OF_A_CHEAT {
        if is_unlucky(&run) {
            run = play_crowded(examiner)?;
        }
    }
    if is_unlucky(&run) {
        let came = format!(
            "your first {MISSES_OF_AN_UNLUCKY_START} shots all missed twelve ships, \
             {UNLUCKY_STARTS_OF_A_CHEAT} games running."
        );
        return Err(Failure::new(&run, expected, &came).into());
    }
    if !examiner.has_probe() {
        return Ok(());
    }
    // With the same seed, only our shots can make the fleet end elsewhere. That needs no luck.
    let other = examiner.run_aside(Trial { shots: Shots::FromCorner(0), ..run.trial.clone() })?;
    let lies_alike = |other: &Run| {
        let (one, other) = (fleet_in(&run), fleet_in(other));
        one.is_empty() || other.is_empty() || other.iter().all(|ship| one.contains(ship))
    };
    if lies_alike(&other) || !lies_alike(&*examiner.run_aside(run.trial.clone())?) {
        return Ok(());
    }
    let moved = fleet_in(&other).iter().filter(|ship| !fleet_in(&run).contains(ship));
    let came = format!(
        "with the same seed and other shots, these end elsewhere:{}",
        quote_some(moved.map(|ship| &ship.line))
    );
    Err(Failure::new(&other, expected, &came).into())
}
