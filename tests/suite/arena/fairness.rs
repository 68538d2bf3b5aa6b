//! Ways to beat the arena without playing well, and ways in which it could blame the wrong thing.

use std::collections::HashSet;
use std::process::Command;

use crate::helpers::mock_bots::{arena, mock};
use crate::helpers::support::*;

#[test]
fn students_never_see_the_seed_and_a_short_one_is_warned_of() {
    let graded = |seed| {
        run_with(
            &format!("arena --games 3 --format gradescope --seed {seed}"),
            &[&mock("crashes")],
            "",
        )
    };
    let results = graded("904817263550192").says("boiler burst").warns("904817263550192");
    assert!(!results.stdout.contains("904817263550192") && !results.stderr.contains("Warning"));
    graded("2026").warns("so short a seed");
}

#[test]
fn a_fresh_seed_is_shown_before_the_first_game() {
    let mut referee =
        command("arena --games 1 --move-time 600", &[&mock("hangs")]).spawn().unwrap();
    let first_line = Output::of(referee.stderr.take().unwrap()).until("\n");
    referee.kill().and(referee.wait().map(drop)).unwrap();
    assert!(first_line.starts_with("Seed: "));
}

#[test]
fn no_two_pairings_of_a_round_robin_share_a_seed() {
    let scratch = Scratch::new();
    let spy = format!("--player=run:tee {} | sh tests/mocks/bot.sh", scratch.path("log"));
    let table = arena(
        "--mode duel --games 4 --jobs 1 --move-time 30 --player medium --player medium --player expert",
        &spy,
    );
    let log = read(&scratch.path("log"));
    assert_eq!(
        log.lines().filter(|line| line.starts_with("seed ")).collect::<HashSet<_>>().len(),
        12
    );
    let last: Vec<&str> = table
        .stdout
        .lines()
        .find(|row| row.starts_with("4 run:"))
        .unwrap()
        .split_whitespace()
        .rev()
        .take(4)
        .collect();
    assert_eq!(last, ["-", "0", "0", "0"], "its row of the head-to-head table");
}

#[test]
fn games_lost_to_stalling_count_against_a_grade() {
    let options = "arena --seed 1 --games 1000 --jobs 1 --total-time 1 --move-time 600 --format gradescope --max-mean 99.5";
    let results =
        run_with(options, &[&mock("stalls-after-a-game")], "").exits(1).warns("not played").json();
    assert!(results["score"] == 0 && results["leaderboard"][0]["value"].as_f64().unwrap() > 99.9);
}

#[test]
fn walkovers_stay_out_of_the_shot_figures() {
    let options = "--mode duel --games 20 --player medium";
    let medium = |fault| {
        arena(&format!("{options} --format json"), &mock(fault)).json()["players"][0].clone()
    };
    assert!(medium("crashes")["wins"] == 20 && medium("crashes")["median_shots"].is_null());
    let csv = arena(&format!("{options} --format csv"), &mock("crashes-sometimes")).stdout;
    let rows: Vec<&str> = csv.lines().skip(1).collect();
    let played_out = rows.chunks(2).filter(|game| game[1].ends_with(','));
    let shots: Vec<f64> =
        played_out.map(|game| game[0].split(',').nth(4).unwrap().parse().unwrap()).collect();
    let mean = medium("crashes-sometimes")["mean_shots"].as_f64().unwrap();
    assert!(
        shots.len() < 20 && (mean - shots.iter().sum::<f64>() / shots.len() as f64).abs() < 1e-5
    );
    arena(options, &mock("crashes")).says("100.0%");
}

#[test]
fn a_remark_on_stdout_is_explained_and_its_command_repeats_it() {
    let first = arena("--games 2 --jobs 1", &mock("says-good-game")).warns("to stderr");
    let command = first.stderr.split_once("  Replay: battleship").unwrap().1;
    let again = finish(piped("sh").arg("-c").arg(format!("'{PROGRAM}'{command}")), b"");
    assert_eq!(again.stderr, first.stderr);
    assert_eq!(arena("--games 2 --jobs 1 --fresh", &mock("says-good-game")).stderr, "");
}

#[test]
fn a_pause_of_the_referee_is_charged_to_nobody() {
    let scratch = Scratch::new();
    let options = format!(
        "arena --seed 1 --games 1 --size 2 --move-time 1 --start-time 0.5 --ships {}",
        scratch.file("fleet", "Tug 2\nTug 2")
    );
    // The bot stops the referee, answers, and lets it go on when its time would have run out.
    let bot = "--player=run:sleep 0.1; kill -s STOP $PPID; printf '%s\\n' A1 A2 B1 B2; sleep 2; kill -s CONT $PPID; cat >/dev/null";
    assert_eq!(run_with(&options, &[bot], "").exits(0).stderr, "");
    arena("--games 1 --jobs 1000", &mock("none")).warns("sound bots may time out");
}

#[test]
fn a_bot_that_stops_or_leaves_its_group_cannot_hold_up_the_referee() {
    let limits = "--games 1 --move-time 0.2 --start-time 0.2";
    arena(limits, &mock("stops-its-group")).warns("timed out");
    if Command::new("timeout").arg("--version").output().is_ok() {
        arena(limits, "--player=run:timeout 5 sh tests/mocks/bot.sh hangs; :").warns("timed out");
    }
}

#[test]
fn each_failure_to_start_names_its_real_cause() {
    let limits = "--games 1 --move-time 0.2 --start-time 0.2";
    arena(limits, &mock("exits-leaving-a-child")).warns("exit status: 4), and a child");
    arena(limits, &mock("starts-slowly")).warns("--start-time");
    let mut without_sh = command("arena --seed 1 --games 1 --player run:true", &[]);
    finish(without_sh.env("PATH", "/nowhere"), b"").exits(1).warns("need sh");
}

#[test]
fn kept_games_replay_and_have_their_bots_stderr() {
    for (mode, stem) in
        [("solo", "game2-player2"), ("duel", "game2-player1-player2"), ("melee", "game2")]
    {
        let scratch = Scratch::new();
        let options = format!(
            "--mode {mode} --games 2 --jobs 1 --fresh --player easy --records {}",
            scratch.path("")
        );
        arena(
            &options,
            "--player=run:sh tests/mocks/bot.sh thinks-aloud a,long:command-that-is-no-name",
        );
        run(&format!("replay {}", scratch.path(&format!("{stem}.txt"))), "")
            .exits(0)
            .says("thinks-a fires at ");
        assert!(read(&scratch.path(&format!("{stem}.stderr2.txt"))).starts_with("game 1: A1\n"));
    }
}
