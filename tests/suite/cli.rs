//! Arguments and exit statuses.

use crate::helpers::support::*;

#[test]
fn wrong_usage_exits_2_with_the_cause() {
    let cases = [
        ("--size 27", "27"),
        ("--level hard", "easy, casual, medium, expert"),
        ("check", "FILE"),
        ("duel --size 4", "size 5"),
        ("melee --size 6", "7 or more"),
        ("melee --player easy", "2 to 16"),
        ("melee --player Ann=easy --player Ann=human", "two players are called Ann"),
        ("melee --player A,B=easy --player easy", "comma"),
        ("melee --player run: --player easy", "needs a command"),
        ("arena", "--player"),
        ("arena --player human", "cannot be human"),
        ("arena --player easy --mode duel", "two"),
        ("arena --player easy --games 0", "--games"),
        ("arena --player easy --move-time NaN", "above 0"),
        ("arena --player easy --total-time 1e300", "above 0"),
    ];
    for (options, cause) in cases {
        assert_eq!(run(options, "").exits(2).warns(cause).stdout, "", "{options}");
    }
    run(&format!("melee{}", " --player easy".repeat(17)), "").exits(2).warns("not 17");
}

#[test]
fn a_bad_file_exits_1() {
    for options in
        ["--ships", "duel --ships", "arena --player easy --ships", "check", "resume", "replay"]
    {
        run(&format!("{options} nowhere.txt"), "").exits(1).warns("nowhere.txt: cannot be read");
        run(&format!("{options} src"), "").exits(1).warns("src: cannot be read");
    }
}

#[test]
fn arguments_reach_the_terminal_as_text() {
    for options in ["--level", "check", "melee --player", "--record"] {
        let failed = run_with(options, &["no/\x1b[2J\x07"], "");
        assert!(failed.status != 0 && !failed.stderr.contains(['\x1b', '\x07']), "{failed:?}");
    }
}

#[test]
fn the_built_in_fleets_need_no_files() {
    let scratch = Scratch::new();
    for (options, input) in [("", "\nauto\n"), ("duel", "auto\nauto\n"), ("melee", "auto\n")] {
        finish(command(options, &[]).current_dir(scratch.path("")), input.as_bytes())
            .exits(0)
            .says(" shot:");
    }
}

#[test]
fn options_may_stand_before_or_after_the_command() {
    let input = answers("auto|auto|A1");
    let after = run("duel --quiet --seed 3 --size=8", &input).exits(0).says("fires at A1");
    assert_eq!(run("--quiet --seed 3 --size=8 duel", &input), after);
    assert_eq!(run("--seed 3 duel --quiet --size=8", &input), after);
    run("--games 2 --player easy arena", "").exits(0).says("2 games");
    run("--ships duel", "").exits(1).warns("duel: cannot be read");
    run("--level easy check data/fleet.txt", "").exits(2).warns("--level");
}

#[test]
fn a_natural_but_wrong_command_is_shown_the_right_one() {
    let cases = [
        ("data/fleet.txt", "battleship --ships data/fleet.txt"),
        ("play", "battleship"),
        ("--level casual play data/fleet.txt", "battleship --level casual --ships data/fleet.txt"),
        ("play duel", "battleship duel"),
        ("duel data/classic.txt", "battleship duel --ships data/classic.txt"),
        ("tests/records/v1-main.txt", "battleship resume tests/records/v1-main.txt"),
        ("game.c", "battleship test game.c"),
    ];
    for (typed, right) in cases {
        let refused = run(typed, "").exits(2);
        assert_eq!(refused.stderr.lines().last().unwrap().trim_start(), right, "{refused:?}");
    }
    run("dule", "").exits(2).warns("'duel'");
    assert!(!run("a.txt b.txt", "").exits(2).stderr.contains("--ships"));
}
