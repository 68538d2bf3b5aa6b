//! The referee, with a mock for each way that a bot can fail.

use crate::helpers::mock_bots::*;
use crate::helpers::support::*;

/// The mock forfeits for `reason`, scores every square, and leaves medium's game as it was.
fn forfeits(fault: &str, reason: &str) -> Run {
    forfeits_within("", fault, reason)
}

fn forfeits_within(limits: &str, fault: &str, reason: &str) -> Run {
    let options = &format!("--games 1 --format csv --player medium {limits}");
    let results = arena(options, &mock(fault)).says("1,Mock,1,,100,0,").says(reason).warns(reason);
    assert!(results.stdout.starts_with(&arena(options, "--quiet").stdout));
    assert!(!(results.stdout.clone() + &results.stderr).contains('\x1b'));
    results.warns("Mock forfeits game 1: ").warns("> fire").warns("Replay: battleship arena")
}

#[test]
fn a_crash_is_reported_with_the_end_of_stderr() {
    forfeits("crashes", "exit status: 3").warns("boiler burst");
}

#[test]
fn exiting_or_closing_the_output_forfeits() {
    forfeits("exits-at-once", "exited without answering");
    forfeits("closes-output", "closed its output");
    arena("--games 1", "--player=run:./no-such-bot").warns("exit status: 127").warns("not found");
}

#[test]
fn a_time_out_mentions_flushing() {
    forfeits_within(SHORT_LIMITS, "hangs", "flush");
}

#[test]
fn an_answer_without_a_newline_times_out() {
    forfeits_within(SHORT_LIMITS, "no-newline", "timed out");
}

#[test]
fn illegal_shots_forfeit() {
    forfeits("off-grid", "is off the grid").warns("< K11");
    forfeits("repeats", "A1 was already fired at");
    forfeits("babbles", "illegal shot");
    forfeits("endless-line", "longer than 4 KiB");
}

#[test]
fn illegal_layouts_forfeit() {
    for (fault, reason) in [
        ("overlaps", "overlaps Aircraft Carrier at A1"),
        ("too-few-ships", "1 of 5"),
        ("diagonal", "diagonal"),
    ] {
        let results = arena("--mode duel --games 2 --format json --player easy", &mock(fault))
            .warns(reason)
            .json();
        assert!(results["players"][0]["wins"] == 2 && results["players"][1]["forfeits"] == 2);
    }
}

#[test]
fn when_both_bots_fail_to_place_neither_wins() {
    let results =
        arena("--mode duel --games 1 --format json --player run:false", &mock("overlaps")).json();
    assert!(
        results["players"]
            .as_array()
            .unwrap()
            .iter()
            .all(|player| player["wins"] == 0 && player["forfeits"] == 1)
    );
}

#[test]
fn a_bot_that_never_reads_forfeits() {
    // Its blind shots are legal in this game, until its input pipe is full.
    let scratch = Scratch::new();
    let options = format!(
        "--games 40 --jobs 1 --move-time 0.2 --ships {}",
        scratch.file("full.txt", "Raft, 1\n".repeat(100))
    );
    arena(&options, &mock("never-reads")).warns("does not read its input");
}

#[test]
fn slow_starts_and_noisy_stderr_are_allowed() {
    for fault in ["starts-slowly", "floods-stderr"] {
        assert_eq!(
            arena("--games 2 --jobs 1 --move-time 0.9 --format json", &mock(fault)).json()["players"]
                [0]["forfeits"],
            0
        );
    }
}

#[test]
fn a_bot_is_restarted_and_loses_only_the_games_it_fails() {
    let [steady, shaky] =
        ["none", "crashes-sometimes"].map(|fault| arena("--games 20 --format csv", &mock(fault)));
    let lost = shaky.lines_with("exit status").len();
    let same =
        steady.stdout.lines().zip(shaky.stdout.lines()).skip(1).filter(|(a, b)| a == b).count();
    assert!(lost > 0 && same > 0 && lost + same == 20);
    arena("--games 2 --jobs 1", &mock("plays-one-game")).warns("one process must play many");
}

#[test]
fn a_bot_that_keeps_failing_is_given_up_on() {
    let results = arena("--games 2000 --format json --player easy", &mock("crashes"))
        .warns("given up on")
        .json();
    let (easy, mock) = (&results["players"][0], &results["players"][1]);
    assert!(
        easy["wins"] == 2000
            && mock["forfeits"] == 2000
            && mock["mean_shots"] == 100
            && mock["given_up"] == true
    );
}

#[test]
fn the_replay_command_repeats_the_forfeit() {
    let player = "--player=run:sh tests/mocks/bot.sh crashes-sometimes \"it's $x\" '\n\x1b'";
    let first = arena("--games 9 --mode duel --player easy --player medium --layout edge", player);
    let (report, rest) = first.stderr.split_once("  Replay: battleship").unwrap();
    let script = format!("'{PROGRAM}'{}", rest.lines().next().unwrap());
    let again = finish(piped("sh").args(["-c", &script]), b"");
    assert!(again.stderr.starts_with(report));
}

#[test]
fn total_time_ends_the_run_with_the_results_so_far() {
    let results =
        arena("--games 1000000 --total-time 1 --format json --player easy", &mock("dawdles"))
            .json();
    assert!(results["cut_short"] == true && results["players"][0]["games"] != 0);
    assert!(
        results["players"][1]["forfeits"] == 0 && results["players"][1]["mean_shots"].is_null()
    );
}

#[test]
fn time_may_run_out_while_a_given_up_bot_s_opponent_places() {
    let options =
        "--mode duel --jobs 1 --total-time 1 --move-time 600 --format json --player run:false";
    let results = arena(options, &mock("tires")).json();
    assert!(results["cut_short"] == true && results["players"][1]["forfeits"] == 0);
}

#[test]
fn no_child_outlives_the_run_even_if_it_is_killed() {
    for killed in [false, true] {
        // The child holds a named pipe open for as long as it lives.
        let scratch = Scratch::new();
        let pipe = scratch.path("pipe");
        finish(piped("mkfifo").arg(&pipe), b"").exits(0);
        let options = if killed {
            "arena --games 1 --move-time 600"
        } else {
            "arena --games 1 --total-time 1"
        };
        let mut referee =
            command(options, &[&mock(&format!("leaves-a-child '{pipe}'"))]).spawn().unwrap();
        let opened = in_the_background(move || std::fs::File::open(pipe).unwrap());
        let mut child = Output::of(opened.recv_timeout(PATIENCE).unwrap());
        if killed {
            referee.kill().unwrap();
        }
        wait_until("the referee ends", || referee.try_wait().unwrap().is_some());
        assert_eq!(child.until_closed(), "");
    }
}

#[test]
fn a_melee_goes_on_after_a_forfeit() {
    let scratch = Scratch::new();
    let record = scratch.path("game.txt");
    for fault in ["crashes", "overlaps"] {
        let game = run_with(
            &format!("melee --seed 1 --record {record} --player medium --player easy"),
            &[&mock(fault)],
            "",
        );
        game.exits(0)
            .has_line("Mock is out.")
            .warns("Replay: battleship melee")
            .has_line("Seed: 1");
        run(&format!("replay {record}"), "").exits(0).has_line("Mock forfeits.");
    }
}

#[test]
fn a_level_plays_the_same_games_behind_the_protocol() {
    for options in [
        "--mode solo --diagonals",
        "--mode duel",
        "--mode duel --layout apart",
        "--mode melee --player medium",
    ] {
        for level in ["easy", "casual", "medium", "expert", "admiral"] {
            let csv = |kind: &str| {
                arena(
                    &format!("{options} --games 4 --move-time 30 --format csv --player medium"),
                    &format!("--player=Ann={kind}"),
                )
            };
            assert_eq!(
                csv(level),
                csv(&format!("run:'{PROGRAM}' bot {level}")),
                "{options} {level}"
            );
        }
    }
}

#[test]
fn a_bot_hears_exactly_the_protocol() {
    let scratch = Scratch::new();
    let (log, fleet) = (scratch.path("log"), scratch.file("fleet.txt", "Big Tug, 2"));
    arena(
        &format!("--games 1 --ships {fleet}"),
        &format!("--player=run:tee {log} | sh tests/mocks/bot.sh"),
    );
    let log = read(&log);
    let lines: Vec<&str> = log.lines().collect();
    assert_eq!(lines[..5], ["game duel", "size 10", "diagonals no", "players 2", "you 1"]);
    assert!(lines[5].starts_with("seed "));
    assert_eq!(lines[6..9], ["ship 2 Big Tug", "fire", "shot 1 A1 2 miss"]);
    let [sinking, layout, end] = lines[lines.len() - 3..] else { unreachable!() };
    assert!(
        sinking.ends_with(" 2 sank 2 Big Tug") && layout.starts_with("fleet 2 ") && end == "end 1"
    );
}

/// `.ci/run` runs this one: it needs more than Rust.
#[test]
#[ignore = "needs cc and python3"]
fn the_starter_bots_are_short_and_legal_in_every_mode() {
    let scratch = Scratch::new();
    let starter = scratch.path("starter");
    let options = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-o", &starter];
    finish(piped("cc").args(options).arg("data/bots/starter.c"), b"").exits(0);
    for mode in ["solo", "duel", "melee"] {
        let house =
            ["--preset salvo", "--preset sea-battle", "--preset sea-battle --salvo --diagonals"];
        let plain = ["", "--size 7 --diagonals", "--size 26 --layout edge"];
        for options in plain.into_iter().chain(house.into_iter().filter(|_| mode != "melee")) {
            let options = format!(
                "--mode {mode} {options} --games 10 --move-time 30 --format json --player run:{starter}"
            );
            let results = arena(&options, "--player=run:python3 data/bots/starter.py").json();
            assert!(
                results["players"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|bot| bot["games"] == 10 && bot["forfeits"] == 0),
                "{options}"
            );
        }
    }
}
