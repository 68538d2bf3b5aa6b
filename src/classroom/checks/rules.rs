//! The rules: where a ship may lie, and how the rounds go.

use super::contract::{ORDER_OF_ANSWERS, breach};
use super::examiner::Examiner;
use super::fleets::{Ship, ship, small_ships, tug};
use super::replay::{Replay, Rule};
use super::set_up::listed_exactly;
use super::transcript::{Event, Side};
use super::trial::{Shots, Trial, position, type_and_size};
use super::verdict::{Judgement, Stop, failed, hidden_by, no_game_got_that_far};
use crate::game::COMPASS;
use crate::game::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};

pub fn directions(examiner: &mut Examiner) -> Judgement {
    for direction in COMPASS {
        let ships = vec![ship("Yawl", 3, 'E', 6, direction)];
        let run = examiner.play(Trial::typed(&format!("a ship that runs {direction}"), ships))?;
        let cause = "N leads to a smaller row number and E to a later letter. A diagonal has two \
                     letters, and changes both X and Y.";
        listed_exactly(&run, cause)?;
    }
    Ok(())
}

/// If some directions are wrong, only ships that run east can show anything else.
fn can_use(examiner: &Examiner, direction: Direction) -> bool {
    direction == East || examiner.has_passed("rules.directions")
}

pub fn edges(examiner: &mut Examiner) -> Judgement {
    let places =
        [('H', 1, East), ('A', 10, East), ('J', 8, South), ('C', 10, West), ('A', 3, North)];
    for (x, y, direction) in places {
        if can_use(examiner, direction) {
            let what =
                format!("a ship that runs {direction} along the edge from {x}{y}, which is legal");
            let run = examiner.play(Trial::typed(&what, vec![ship("Yawl", 3, x, y, direction)]))?;
            let cause = "It was refused. Columns A and J and rows 1 and 10 are on the grid, and a \
                         ship of size 3 ends two steps from its bow.";
            listed_exactly(&run, cause)?;
        }
    }
    Ok(())
}

pub fn off_grid(examiner: &mut Examiner) -> Judgement {
    let places = [
        ('J', 5, East),
        ('E', 10, South),
        ('A', 5, West),
        ('E', 1, North),
        ('E', 1, NorthEast),
        ('E', 10, SouthEast),
        ('A', 5, SouthWest),
        ('A', 5, NorthWest),
    ];
    for (x, y, direction) in places {
        if can_use(examiner, direction) {
            let misfit = ship("Tug", 2, x, y, direction);
            let cause = "Check every square of a ship against all four edges, not only its bow.";
            refuses(examiner, vec![tug()], &misfit, "leaves the grid", cause)?;
        }
    }
    Ok(())
}

pub fn overlap(examiner: &mut Examiner) -> Judgement {
    let ships = vec![ship("Yawl", 3, 'D', 2, East), ship("Dhow", 3, 'D', 8, East), tug()];
    let places = [('D', 8, East), ('C', 2, East), ('F', 8, East), ('D', 3, NorthEast)];
    for (x, y, direction) in places {
        if can_use(examiner, direction) {
            let misfit = ship("Tug", 2, x, y, direction);
            let cause =
                "Compare every square of the new ship with every square of every ship in the list.";
            refuses(examiner, ships.clone(), &misfit, "overlaps another", cause)?;
        }
    }
    let touching = vec![ship("Yawl", 3, 'C', 4, East), ship("Dhow", 3, 'E', 5, East), tug()];
    let run = examiner.play(Trial::typed("three ships that touch, which is legal", touching))?;
    listed_exactly(&run, "A ship was refused. Two ships overlap only if they share a square.")
}

/// Offers the `misfit` for the last of the ships, and then its proper place.
fn refuses(
    examiner: &mut Examiner,
    ships: Vec<Ship>,
    misfit: &Ship,
    fault: &str,
    cause: &str,
) -> Judgement {
    let bow = misfit.position.bow;
    let direction = misfit.position.direction;
    let what =
        format!("a Tug that runs {direction} from {bow} and so {fault}, then a good place for it");
    let trial = Trial::typed(&what, ships).before_last_position(position(misfit));
    let run = examiner.play(trial.clone())?;
    let judgement = listed_exactly(&run, cause);
    if judgement.is_err() {
        let whole_ship_again = trial.before_last_position(type_and_size(misfit));
        if listed_exactly(&examiner.run_aside(whole_ship_again, "")?, cause).is_ok() {
            let came = "it asks for the type and size again.";
            let cause = "A ship that does not fit keeps its type and size.";
            return Err(Stop::Breach(breach(
                ORDER_OF_ANSWERS,
                &run,
                "to be asked again from X",
                came,
                cause,
            )));
        }
    }
    judgement
}

pub fn turns(examiner: &mut Examiner) -> Judgement {
    kept_in_every_game(examiner, Rule::Turns)
}

pub fn answers(examiner: &mut Examiner) -> Judgement {
    kept_in_every_game(examiner, Rule::Answers)
}

pub fn sinkings(examiner: &mut Examiner) -> Judgement {
    kept_in_every_game(examiner, Rule::Sinkings)
}

pub fn winner(examiner: &mut Examiner) -> Judgement {
    // With a seed from the clock, one side may have won every game so far. Other places help the other.
    for ship in [small_ships(12), small_ships(12)].concat() {
        let winners: Vec<Side> =
            examiner.plain_games().iter().flat_map(|run| run.transcript.winner()).collect();
        if winners.is_empty()
            || (winners.contains(&Side::Player) && winners.contains(&Side::Computer))
        {
            break;
        }
        examiner.play(Trial::typed("a game with one ship", vec![ship]))?;
    }
    kept_in_every_game(examiner, Rule::Winner)
}

fn kept_in_every_game(examiner: &Examiner, rule: Rule) -> Judgement {
    let mut was_kept = false;
    for run in examiner.plain_games() {
        let replay = Replay::of(&run);
        if let Some(mistake) = replay.mistake.filter(|mistake| mistake.rule == rule) {
            return Err(failed(&run, &mistake.expected, &mistake.came, mistake.cause));
        }
        was_kept |= replay.kept.contains(&rule);
    }
    if was_kept { Ok(()) } else { Err(no_game_got_that_far()) }
}

pub fn bad_shots(examiner: &mut Examiner) -> Judgement {
    let ships = vec![ship("Brig", 5, 'C', 5, East)];
    let mut trial =
        Trial::typed("shots off the grid and the word fleet, and each square twice", ships);
    trial.answers.extend(["K1", "B11", "C0", "A1", "fleet"].map(str::to_string));
    trial.shots = Shots::Twice;
    let run = examiner.play(trial)?;
    let replay = Replay::of(&run);
    let cause =
        "Ask again, and do not let the computer fire, until the square is on the grid and new.";
    if let Some(mistake) = replay.mistake.filter(|mistake| mistake.rule == Rule::Turns) {
        return Err(failed(&run, &mistake.expected, &mistake.came, cause));
    }
    if run.crash.is_some() {
        return Err(hidden_by("safety.crashes"));
    }
    let mut after_a_shot =
        run.transcript.fixed.iter().skip_while(|it| !matches!(it.event, Event::Shot(..)));
    if !after_a_shot
        .any(|line| line.side == Side::Player && matches!(line.event, Event::Listing(_)))
    {
        let cause =
            "The word fleet must list your ships at any shot prompt (point 3 of the contract).";
        return Err(failed(&run, "\"Your fleet:\" after the first shot", "no such line.", cause));
    }
    Ok(())
}
