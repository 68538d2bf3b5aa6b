//! How well and how fast the expert and the admiral play melee.

use battleship::Rules;
use battleship::internal::{BATTLESHIP_SIZE, Berth, Bitboard, Mode, Standing, berths, fleet_of};

use crate::placing::Placing;
use crate::sparring::{ADMIRAL, EASY, EXPERT, HUNTER, INFORMED, MEDIUM, Partner, READER, SHARP};
use crate::strength::{report_melee, report_wins};
use crate::trial::Trial;
use crate::{SEED, say};

const POOL: [Partner; 5] = [EASY, MEDIUM, HUNTER, SHARP, INFORMED];

pub fn expert() {
    against_the_pool(EXPERT);
}

pub fn admiral() {
    for count in [1, 3] {
        report_melee(ADMIRAL, count, EXPERT, 10_000);
    }
    report_melee(ADMIRAL, 7, EXPERT, 1_000);
    against_the_pool(ADMIRAL);
}

fn against_the_pool(partner: Partner) {
    for (count, games) in [(3, 10_000), (1, 10_000), (7, 3_000)] {
        POOL.into_iter().for_each(|rival| report_melee(partner, count, rival, games));
    }
    say("The fleet 7, 5, 3, 3, 3, 2, 2, 2".to_string());
    let fleet = fleet_of(&[7, 5, 3, 3, 3, 2, 2, 2].map(|size| ("Ship", size)));
    for rival in POOL {
        let trial = Trial { fleet: fleet.clone(), ..Trial::new(Mode::Melee, 3_000) };
        report_wins(&trial, &[partner, rival, rival, rival]);
    }
}

/// Games that no tuning looked at.
pub fn other_games() {
    let games: [(usize, bool, &[usize]); 4] = [
        (10, false, &[7]),
        (7, false, &[7, 5, 3, 3, 2]),
        (10, true, &[7, 5, 3, 3, 2]),
        (15, false, &[7, 6, 5, 4, 3, 2]),
    ];
    for (size, diagonals, sizes) in games {
        say(format!("{size}x{size}, diagonals {diagonals}, the fleet {sizes:?}"));
        let rules = Rules::new(size, diagonals).unwrap().in_mode(Mode::Melee);
        let ships: Vec<(&str, usize)> = sizes.iter().map(|&size| ("Ship", size)).collect();
        let trial = Trial { rules, fleet: fleet_of(&ships), ..Trial::new(Mode::Melee, 1_000) };
        report_wins(&trial, &[ADMIRAL, EXPERT]);
        report_wins(&trial, &[ADMIRAL, EXPERT, EXPERT, EXPERT]);
        for partner in [EXPERT, ADMIRAL] {
            report_wins(&trial, &[partner, HUNTER, HUNTER, HUNTER]);
        }
    }
}

/// Builds the reader afresh against each level.
pub fn readers() {
    for target in [EXPERT, ADMIRAL] {
        report_melee(target, 1, READER, 2_000);
        report_melee(target, 1, READER.placing(best_placing(target)), 2_000);
        report_melee(target, 3, READER, 1_000);
    }
}

/// The reader tries every kind of berth, with its decoys at random and against its battleship, and
/// keeps what wins most. It does that with another seed than the one that is reported.
fn best_placing(target: Partner) -> Placing {
    let trial = Trial { seed: SEED + 1, ..Trial::new(Mode::Melee, 300) };
    // The reader turns and mirrors its berth, so one of each eight will do.
    let is_first_of_its_kind =
        |berth: &Berth| (0..8).all(|symmetry| *berth <= berth.turned(trial.rules, symmetry));
    let mut kinds = berths(trial.rules, BATTLESHIP_SIZE, &Bitboard::default());
    kinds.retain(is_first_of_its_kind);

    let mut results = Vec::new();
    for berth in kinds {
        for tries in [1, 8] {
            let placing = Placing::BattleshipOn(berth, tries);
            results.push((trial.run(&[target, READER.placing(placing)])[0].win_share(), placing));
        }
    }
    results.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).unwrap().1
}

pub fn speed() {
    for partner in [EXPERT, ADMIRAL] {
        for (size, players, games) in [(10, 4, 1_000), (26, 2, 20), (26, 4, 20), (26, 16, 20)] {
            let rules = Rules::new(size, false).unwrap().in_mode(Mode::Melee);
            let trial = Trial { rules, jobs: 1, ..Trial::new(Mode::Melee, games) };
            let standings = trial.run(&vec![partner; players]);
            let game: f64 = standings.iter().map(Standing::ms_per_game).sum();
            let worst = standings.iter().map(Standing::worst_move_ms).fold(0.0, f64::max);
            let name = partner.name();
            say(format!(
                "  {players:2} of {name} on {size}x{size}, {games} games: {game:.1} ms a game for them all, worst move {worst:.1} ms"
            ));
        }
    }
}
