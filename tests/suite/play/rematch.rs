//! `battleship rematch`.

use crate::helpers::support::*;

#[test]
fn rematches_are_the_later_games_of_a_match_and_the_admiral_remembers() {
    let scratch = Scratch::new();
    let (single, whole) = (scratch.path("single"), scratch.path("whole"));
    let (options, shots) =
        ("--ships data/fleet.txt --level admiral --seed 3 --quiet", every_shot(10));
    let again = format!("same\n{shots}");
    run_with(options, &["--record", &single], &shots).exits(0);
    run_with("rematch --quiet", &[&single], &again)
        .exits(0)
        .has_line("Game 2 of 2: Computer starts.");
    let third = run_with("rematch --quiet", &[&single], &again).exits(0);
    assert_eq!(third.lines_with("Score:"), ["Score: You 0, Computer 3"]);
    assert_eq!(third.lines_with(" wins in "), ["Computer wins in 19 shots."]);

    // The same shots, typed into a match of three, give the same record.
    let counts = read(&single);
    let games = counts.split("match ").skip(1).enumerate();
    let typed = games.map(|(game, text)| {
        let count = text.matches(&format!("shot {} ", 1 + game % 2)).count();
        shots.lines().take(count).map(|shot| format!("{shot}\n")).collect::<String>()
    });
    let typed = typed.collect::<Vec<_>>().join("same\n");
    run_with(options, &["--match", "3", "--record", &whole], &typed).exits(0);
    assert_eq!(read(&single), read(&whole));
}

#[test]
fn a_version_1_record_has_a_rematch_and_keeps_its_game() {
    let scratch = Scratch::new();
    let old = run("replay tests/records/v1-duel.txt --quiet", "").exits(0);
    let file = scratch.file("game", read("tests/records/v1-duel.txt"));
    run_with("rematch", &[&file], "quit\n").exits(0).says("type same");
    assert_eq!(read(&file), read("tests/records/v1-duel.txt"));
    run_with("rematch", &[&file], "same\nsame\n").exits(0).has_line("Game unfinished.");
    run_with("rematch", &[&file], "").exits(1).warns("not finished");
    run_with("resume", &[&file], &"auto\n".repeat(200)).exits(0).says("Match: ");
    let new = run_with("replay --quiet", &[&file], "").exits(0);
    assert!(new.stdout.starts_with(old.stdout.split("Seed: ").next().unwrap()));
}

#[test]
fn what_can_have_no_rematch_says_why_and_is_left_alone() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    let fleet = scratch.file("fleet", "Raft 1");
    for (options, why) in [
        ("melee --player easy --player easy", "between two players"),
        (
            &format!("duel --player easy --player easy --size 2 --ships {fleet} --match 1000"),
            "at most 1000",
        ),
    ] {
        run_with(options, &["--quiet", "--record", &file], "").exits(0);
        let before = read(&file);
        run_with("rematch", &[&file], "").exits(1).warns(why);
        assert_eq!(read(&file), before);
    }
    run("rematch tests/records/v2-assist.txt", "").exits(1).warns("on paper");
}

#[cfg(unix)]
#[test]
fn an_outside_bot_must_be_named_again_for_a_rematch() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    let bot = format!("Bo=run:'{PROGRAM}' bot easy");
    run_with("duel --quiet --player easy --record", &[&file, "--player", &bot], "").exits(0);
    run_with("rematch", &[&file], "").exits(2).warns("Bo is an outside bot");
    let rematch =
        run_with("rematch --quiet", &[&file, "--player", &bot], "").exits(0).says("Match: ");
    assert!(!rematch.stdout.contains("forfeit"));
}
