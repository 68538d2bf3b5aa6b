//! How well and how fast the levels play, measured through the arena.

use std::time::Duration;

use battleship::Rules;
use battleship::ai::{Idea, Level};
use battleship::arena::{
    Arena, Standing, {self},
};
use battleship::bot::Limits;
use battleship::formats::Role;
use battleship::game::{CLASSIC, MELEE, Mode, STANDARD_SEVEN, fleet_of};
use battleship::layout::Style;
use battleship::referee::Spec;
use battleship::support::name_of;

use crate::{SEED, say};

/// Solo games with the classic fleet.
fn classic(levels: &[Level], games: u64) -> Arena {
    Arena {
        rules: Rules::new(10, false).unwrap().in_mode(Mode::Solo),
        fleet: fleet_of(CLASSIC),
        fleet_file: None,
        layout: Some(Style::Uniform),
        players: levels.iter().map(|&level| Spec::unnamed(Role::Computer(level))).collect(),
        seed: SEED,
        first: 1,
        games,
        jobs: std::thread::available_parallelism().map_or(1, usize::from),
        limits: Limits { move_time: Duration::from_secs(1), stop_at: None },
    }
}

/// One player and a number of like rivals, with the melee fleet.
fn one_against(level: Level, count: usize, rival: Level, games: u64) -> Arena {
    let levels = [vec![level], vec![rival; count]].concat();
    Arena {
        rules: Rules::CLASSIC.in_mode(Mode::Melee),
        fleet: fleet_of(MELEE),
        layout: None,
        ..classic(&levels, games)
    }
}

fn standings(arena: &Arena) -> Vec<Standing> {
    arena::run(arena, None, true).unwrap().standings
}

fn report_shots(title: &str, arena: &Arena) {
    say(format!("{title}, {} games", arena.games));
    for (spec, standing) in arena.players.iter().zip(standings(arena)) {
        let name = match spec.role {
            Role::Computer(Level::Expert { without: Some(idea) }) => format!("without {idea:?}"),
            role => role.name().to_string(),
        };
        let (mean, ci95) = (standing.mean_shots(), standing.ci95());
        let (game, worst) = (standing.ms_per_game(), standing.worst_move_ms());
        say(format!(
            "  {name:22} {mean:7.2} ± {ci95:.2} shots {game:8.2} ms a game {worst:6.1} ms worst move"
        ));
    }
}

fn report_wins(title: &str, arena: &Arena) {
    let first = &standings(arena)[0];
    let (low, high) = first.win_interval();
    let [share, low, high] = [first.win_share(), low, high].map(|share| 100.0 * share);
    say(format!("  {title:32} {share:5.1}% ({low:.1} to {high:.1}) of {} games", arena.games));
}

pub fn solo() {
    let levels = [Level::Easy, Level::Medium, Level::Density, Level::EXPERT];
    report_shots("Classic fleet", &classic(&levels, 100_000));
    let seven = Arena {
        rules: Rules::new(10, true).unwrap().in_mode(Mode::Solo),
        fleet: fleet_of(STANDARD_SEVEN),
        ..classic(&levels, 20_000)
    };
    report_shots("Standard seven with diagonals", &seven);
}

/// One job, so that a move is not kept waiting for a core.
pub fn cost() {
    let levels = [Level::Medium, Level::Density, Level::EXPERT];
    report_shots("Classic fleet on one core", &Arena { jobs: 1, ..classic(&levels, 5_000) });
}

pub fn ideas() {
    let ideas =
        [Idea::PlannedHunt, Idea::UsefulMisses, Idea::Endgame, Idea::ExactCounts, Idea::Habits];
    report_shots(
        "Classic fleet",
        &classic(&ideas.map(|idea| Level::Expert { without: Some(idea) }), 100_000),
    );
}

pub fn styles() {
    let levels = [Level::Density, Level::Expert { without: Some(Idea::Habits) }, Level::EXPERT];
    for style in [Style::Edge, Style::Apart, Style::Cluster] {
        report_shots(&name_of(style), &Arena { layout: Some(style), ..classic(&levels, 10_000) });
    }
}

pub fn large() {
    let ships: Vec<(&str, usize)> = CLASSIC.iter().copied().cycle().take(100).collect();
    let levels = [Level::Medium, Level::EXPERT];
    let arena = Arena {
        rules: Rules::new(26, true).unwrap().in_mode(Mode::Solo),
        fleet: fleet_of(&ships),
        jobs: 1,
        ..classic(&levels, 20)
    };
    report_shots("20 classic fleets on 26x26 with diagonals", &arena);
}

pub fn melee() {
    for (count, rival) in
        [(3, Level::Easy), (1, Level::Medium), (3, Level::Medium), (7, Level::Medium)]
    {
        report_wins(
            &format!("against {count} {}", rival.name()),
            &one_against(Level::EXPERT, count, rival, 10_000),
        );
    }
}

pub fn melee_ideas() {
    for idea in [Idea::BattleshipsOnly, Idea::Caution, Idea::Luring, Idea::Hiding] {
        let without = Level::Expert { without: Some(idea) };
        report_wins(&format!("3 without {idea:?}"), &one_against(Level::EXPERT, 3, without, 5_000));
        report_wins(
            "  one of them, against 3 medium",
            &one_against(without, 3, Level::Medium, 5_000),
        );
    }
}

/// The expert's layout depends on the number of players, so it is measured at the others too.
pub fn hiding() {
    let random_layout = Level::Expert { without: Some(Idea::Hiding) };
    for (count, rival) in [(3, Level::Easy), (1, Level::Medium), (7, Level::Medium)] {
        let title = format!("without Hiding, against {count} {}", rival.name());
        report_wins(&title, &one_against(random_layout, count, rival, 5_000));
    }
}

pub fn melee_speed() {
    for (size, players, games) in
        [(10, 4, 1_000), (26, 2, 40), (26, 4, 40), (26, 8, 40), (26, 16, 40)]
    {
        let arena = Arena {
            rules: Rules::new(size, false).unwrap().in_mode(Mode::Melee),
            jobs: 1,
            ..one_against(Level::EXPERT, players - 1, Level::EXPERT, games)
        };
        let standings = standings(&arena);
        let sum = |figure: fn(&Standing) -> f64| standings.iter().map(figure).sum::<f64>();
        let mean = sum(Standing::ms_per_game) / sum(Standing::mean_shots);
        let worst = standings.iter().map(Standing::worst_move_ms).fold(0.0, f64::max);
        say(format!(
            "  {players:2} experts on {size}x{size}, {games} games: {mean:.2} ms a move, worst {worst:.1} ms"
        ));
    }
}
