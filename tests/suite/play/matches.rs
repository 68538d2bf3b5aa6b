//! `--match` at the console, in records and in the arena, and `duel --player`.

use std::time::Duration;

use battleship::internal::{Saved, read_record};

use crate::helpers::support::*;

const MAIN: &str = "--ships data/fleet.txt --seed 4 --quiet --level admiral --match 3";

/// Shots in reading order, exactly as many as each game takes, with `same` between the games.
fn shots_for(options: &str, games: usize) -> String {
    let mut input = String::new();
    for number in 1..=games {
        let so_far = |input: &str| run(options, input).lines_with("You fire at").len();
        let (before, after) = (so_far(&input), run(options, &(input.clone() + &every_shot(10))));
        let played = after.stdout.split("Score: ").take(number).collect::<String>();
        let shots = played.matches("You fire at").count() - before;
        input.extend(squares(10).take(shots).map(|square| format!("{square}\n")));
        input += if number < games { "same\n" } else { "" };
    }
    input
}

#[test]
fn a_match_alternates_the_start_keeps_the_score_and_shows_the_seed_last() {
    let game = run(MAIN, &shots_for(MAIN, 3)).exits(0);
    let scores =
        ["Score: You 0, Computer 1", "Score: You 0, Computer 2", "Score: You 0, Computer 3"];
    assert_eq!(game.lines_with("Score: "), scores);
    assert!(game.stdout.ends_with("Match: You 0, Computer 3\nSeed: 4\n"));
    assert_eq!((game.lines_with("Seed").len(), game.lines_with("Computer says: ").len()), (1, 3));
    let starters = game.stdout.split("Score: ").take(3).map(|game| {
        game.lines().find(|line| line.contains(" fire")).unwrap().split(' ').next().unwrap()
    });
    assert_eq!(starters.collect::<Vec<_>>(), ["You", "Computer", "You"]);
    game.says("You use the same places again.").has_line("Computer wins in 19 shots.");
}

#[test]
fn same_needs_an_earlier_game_and_can_be_taken_back() {
    run("duel --match 2", "same\n").says("Refused: same works");
    let first_game = shots_for(MAIN, 1);
    run(MAIN, &(first_game.clone() + "A10 E\nsame\n")).says("Refused: same works");
    let scratch = Scratch::new();
    let options =
        format!("duel --size 2 --ships {} --seed 1 --match 3", scratch.file("fleet", "Raft 1"));
    let game = run(&options, &answers("A1|A1|A1|same|B2|undo"));
    game.has_line("Score: Player 1 1, Player 2 0")
        .says("Game 2 of 3: Player 2 starts.")
        .says("Removed Raft.");
}

#[test]
fn a_match_broken_off_anywhere_resumes_as_if_unbroken() {
    let (scratch, input) = (Scratch::new(), shots_for(MAIN, 3));
    let (whole, lines) = (scratch.path("whole"), input.lines().collect::<Vec<_>>());
    let unbroken = run(&format!("{MAIN} --record {whole}"), &input);
    let sames = (0..lines.len()).filter(|&line| lines[line] == "same");
    for before in sames.flat_map(|line| [line - 1, line, line + 1, line + 5]) {
        let file = scratch.path(&format!("broken{before}"));
        run(&format!("{MAIN} --record {file}"), &lines[..before].join("\n"))
            .has_line("Game unfinished.");
        run(&format!("replay {file} --quiet"), "").exits(0).has_line("Game unfinished.");
        run(&format!("resume {file} --quiet"), &lines[before..].join("\n"))
            .has_line("Match: You 0, Computer 3");
        assert_eq!(read(&file), read(&whole));
    }
    let replayed = run(&format!("replay {whole} --quiet"), "").exits(0);
    for text in [" fire", "Score: ", "Match: ", "Seed: "] {
        assert_eq!(replayed.lines_with(text), unbroken.lines_with(text));
    }
}

#[test]
fn a_match_killed_at_any_moment_resumes_exactly() {
    let scratch = Scratch::new();
    let options = "duel --player admiral --player expert --match 4 --seed 2 --quiet --record";
    run(&format!("{options} {}", scratch.path("whole")), "").exits(0);
    let mut unfinished = 0;
    for kill in 0..20 {
        let file = scratch.path(&format!("game{kill}"));
        let mut child = command(&format!("{options} {file}"), &[]).spawn().unwrap();
        wait_until("the record is begun", || std::path::Path::new(&file).exists());
        std::thread::sleep(Duration::from_millis(3 * kill));
        child.kill().unwrap();
        child.wait().unwrap();
        unfinished += usize::from(read(&file).ends_with("end unfinished\n"));
        run(&format!("resume {file} --quiet"), "").exits(0).says("Match: ");
        assert_eq!(read(&file), read(&scratch.path("whole")));
    }
    assert!(unfinished > 0);
}

/// Users have files like this. Never edit it.
#[test]
fn a_version_2_record_opens_whole_and_never_in_part() {
    let text = read("tests/records/v2-match.txt");
    let Ok(Saved::Games(opened)) = read_record(text.as_bytes()) else { panic!("{text}") };
    assert_eq!(
        (opened.text(), opened.earlier().count(), opened.can_go_on()),
        (text.clone(), 1, true)
    );
    assert!((0..text.trim_end().len()).all(|end| read_record(&text.as_bytes()[..end]).is_err()));
    assert!(read_record(text.replace("match 2 3", "match 3 3").as_bytes()).is_err());
}

#[test]
fn duel_names_people_and_seats_levels() {
    run("duel --player Ann=human --quiet", "auto\nauto\nA1\nA1\n")
        .says("Ann fires at A1")
        .says("Player 2 fires at A1");
    run("duel --player You=human --player Bo=easy", "auto\nA1\n")
        .says("You fire at A1")
        .says("Bo fires at");
    run("duel --player easy --player easy --player easy", "").exits(2).warns("two players");
}

#[test]
fn only_a_person_who_beats_the_expert_is_told_of_the_admiral() {
    let scratch = Scratch::new();
    let options =
        format!("--size 2 --ships {} --seed 1", scratch.file("fleet", "Tug 2 A1 E\nTug 2 A2 E"));
    let told = |level| {
        run(&format!("{options} --level {level}"), &every_shot(2))
            .says("You win")
            .stdout
            .contains("--level admiral --match")
    };
    assert_eq!(["medium", "expert", "admiral"].map(told), [false, true, false]);
}

#[test]
fn arena_matches_do_not_change_with_jobs_and_must_be_whole() {
    let arena =
        "arena --mode duel --player admiral --player medium --player easy --seed 1 --format csv";
    let one_job = run(&format!("{arena} --match 3 --games 9 --jobs 1"), "").exits(0);
    assert_eq!(one_job, run(&format!("{arena} --match 3 --games 9 --jobs 4"), ""));
    assert_eq!(one_job.stdout.lines().count(), 1 + 3 * 9 * 2);
    run(&format!("{arena} --match 3 --games 10"), "").exits(2).warns("whole number of matches");
    run(&format!("{arena} --match 3 --games 9 --first 3"), "").exits(2).warns("1, 4, 7");
    run("arena --mode melee --player easy --player easy --match 2", "")
        .exits(2)
        .warns("two players");
}

#[cfg(unix)]
#[test]
fn the_admiral_behind_the_protocol_plays_and_resumes_the_same_match() {
    let bot = format!("--player=A=run:'{PROGRAM}' bot admiral");
    for mode in ["solo", "duel --player expert", "duel --player expert --layout apart"] {
        let arena = format!(
            "arena --mode {mode} --match 5 --games 10 --seed 3 --format csv --move-time 30"
        );
        assert_eq!(
            run_with(&arena, &[&bot], "").exits(0),
            run_with(&arena, &["--player=A=admiral"], "")
        );
    }
    let scratch = Scratch::new();
    let file = scratch.path("match");
    let duel = format!("duel --match 4 --seed 3 --move-time 30 --player expert --record {file}");
    run_with(&duel, &[&bot], "").exits(0);
    let whole = read(&file);
    scratch
        .file("match", whole.split("match 4 4").next().unwrap().to_string() + "end unfinished\n");
    run(&format!("resume {file}"), "").exits(2).warns("A is an outside bot");
    run_with(&format!("resume {file} --move-time 30"), &[&bot], "").exits(0);
    assert_eq!(read(&file), whole);
}

#[cfg(unix)]
#[test]
fn a_bot_gets_a_new_process_for_each_match_and_a_forfeit_replays_its_match() {
    let scratch = Scratch::new();
    let bot =
        format!("--player=run:echo >>{}; exec sh tests/mocks/bot.sh none", scratch.path("starts"));
    run_with("arena --match 3 --games 6 --jobs 1 --move-time 30", &[&bot], "").exits(0);
    assert_eq!(read(&scratch.path("starts")), "\n\n");
    run_with("arena --match 2 --first 3 --games 2", &["--player=run:true"], "")
        .warns("forfeits game 4")
        .warns("--first 3 --games 2 ")
        .warns("--match=2");
    run_with("duel --match 2 --player easy --quiet", &["--player=B=run:true"], "")
        .exits(0)
        .has_line("Match: Player 1 2, B 0");
}
