//! How the rounds go.

use std::rc::Rc;

use super::examiner::Examiner;
use super::fleets::{ship, small_ships};
use super::habits::{why_answers_are_wrong, why_games_end_too_soon};
use super::listing::{with_the_nodes, wrong_listing};
use super::replay::{Mistake, Replay, RuleOfPlay};
use super::run::Run;
use super::transcript::{Event, Side};
use super::trial::{Question, Shots, Trial};
use super::verdict::{Failure, Judgement, hidden_by, no_game_got_that_far};
use crate::game::Direction::East;

pub fn turns(examiner: &mut Examiner) -> Judgement {
    kept_in_every_game(examiner, RuleOfPlay::Turns)
}

pub fn answers(examiner: &mut Examiner) -> Judgement {
    kept_in_every_game(examiner, RuleOfPlay::Answers)
}

pub fn sinkings(examiner: &mut Examiner) -> Judgement {
    kept_in_every_game(examiner, RuleOfPlay::Sinkings)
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
    kept_in_every_game(examiner, RuleOfPlay::Winner)
}

/// Of the games that break the rule, we show the one that gets there with the least input.
fn kept_in_every_game(examiner: &Examiner, rule: RuleOfPlay) -> Judgement {
    let games = examiner.plain_games();
    let mut was_kept = false;
    let mut mistakes = Vec::new();
    for run in &games {
        let replay = Replay::of(run);
        was_kept |= replay.kept.contains(&rule);
        mistakes.extend(replay.mistake.filter(|it| it.rule == rule).map(|mistake| (run, mistake)));
    }
    let early_wins: Vec<Vec<bool>> = mistakes.iter().map(|(_, it)| it.sunk.to_vec()).collect();
    // A cause that fits one game but not the others is not the cause.
    let do_causes_agree = mistakes.windows(2).all(|pair| pair[0].1.cause == pair[1].1.cause);
    let shortest = mistakes.into_iter().min_by_key(|(run, it)| (run.trial.ships.len(), it.shots));
    match shortest {
        Some((run, mistake)) => {
            let cause = match rule {
                RuleOfPlay::Answers => why_answers_are_wrong(&games),
                RuleOfPlay::Winner if !mistake.sunk.is_empty() => {
                    why_games_end_too_soon(&early_wins)
                }
                _ => mistake.cause.filter(|_| do_causes_agree),
            };
            let failure = Failure::new(run, &mistake.expected, &mistake.came)
                .seen_after(run.trial.lines_until(mistake.shots));
            Err(with_the_nodes(examiner, failure, mistake.ship.as_deref())?.because(cause).into())
        }
        None if was_kept => Ok(()),
        None => Err(no_game_got_that_far()),
    }
}

fn failure_of(run: &Rc<Run>, mistake: &Mistake) -> Failure {
    Failure::new(run, &mistake.expected, &mistake.came)
        .because(mistake.cause)
        .seen_after(run.trial.lines_until(mistake.shots))
}

/// This game is kept from the other checks, so that a program which tells its ships apart by their
/// names fails only here.
pub fn twins(examiner: &mut Examiner) -> Judgement {
    let mut ships = small_ships(3);
    ships[2].name = ships[0].name;
    let run = examiner.run_aside(Trial::typed("two ships of the same type", ships))?;
    if !run.has_listed_exactly() {
        return Err(wrong_listing(examiner, &run)?.into());
    }
    let cause = "It tells ships apart by their type or symbol. Its other games go right.";
    match Replay::of(&run).mistake {
        Some(mistake) => Err(failure_of(&run, &Mistake { cause: Some(cause), ..mistake }).into()),
        None => Ok(()),
    }
}

pub fn bad_shots(examiner: &mut Examiner) -> Judgement {
    let ships = vec![ship("Brig", 5, 'C', 5, East)];
    let mut trial = Trial::typed("shots off the grid, and each square twice", ships);
    trial.answers.extend(["K1", "B11", "C0", "A1", "fleet"].map(|it| Question::Shot.answer(it)));
    trial.shots = Shots::Twice;
    let run = examiner.play(trial)?;
    if let Some(mistake) = Replay::of(&run).mistake.filter(|it| it.rule == RuleOfPlay::Turns) {
        return Err(failure_of(&run, &mistake).into());
    }
    if run.has_crashed() {
        return Err(hidden_by("safety.crashes"));
    }
    // No ship of five squares sinks at the first shot, so another check has failed already.
    if run.transcript.shots_by(Side::Player).len() <= 1 && run.transcript.winner().is_some() {
        return Err(no_game_got_that_far());
    }
    let mut after_a_shot =
        run.transcript.fixed.iter().skip_while(|it| !matches!(it.event, Event::Shot(..)));
    if !after_a_shot
        .any(|line| line.side == Side::Player && matches!(line.event, Event::Listing(_)))
    {
        let expected = "\"Your fleet:\" in answer to the word fleet, after the first shot too";
        let failure = Failure::new(&run, expected, "no such line.");
        return Err(failure.seen_after(run.trial.lines_until(0)).into());
    }
    Ok(())
}
