//! Full marks mean a right game, and a right game gets them on any machine.

use std::os::unix::fs::PermissionsExt;

use crate::helpers::classes::*;
use crate::helpers::planted::*;
use crate::helpers::student_games::*;
use crate::helpers::support::*;

const RIGHT_GAMES: [&str; 5] = [
    "tests/games/classes.cpp",
    "docs/examples/whole_game.c",
    "tests/games/globals.c",
    "tests/games/ring.c",
    "tests/games/several",
];

fn left_for_a_person(run: &Run) -> Vec<&str> {
    let lines = run.lines_with("a person will look").into_iter();
    lines.filter_map(|line| line.split_whitespace().nth(1)).collect()
}

#[test]
#[ignore = "needs bubblewrap, cc, c++ and make"]
fn each_fault_fails_just_its_own_check_and_each_harmless_habit_fails_none() {
    in_two_threads(&cases_in("faults.txt"), |case| {
        let (run, folder) = case.test();
        let context = format!("{}\n{}{}", case.title, run.stdout, run.stderr);
        let (fails, open) = (case.values("fails"), case.values("open"));
        assert_eq!(
            (checks(&run, "FAIL"), left_for_a_person(&run)),
            (fails.clone(), open.clone()),
            "{context}"
        );
        if fails.is_empty() {
            assert_eq!(checks(&run, "ok").len() + open.len(), ALL_CHECKS, "{context}");
        }
        case.assert_says_and_shows(&run, &folder);
    });
}

#[test]
#[ignore = "needs cc"]
fn no_right_drawing_of_the_grids_fails() {
    in_two_threads(&cases_in("drawings.txt"), |case| {
        // A script keeps the sanitizer out of it, which would take most of the time.
        let (folder, source) = case.plant();
        let built = Scratch::new();
        let options = ["-w", "-Dtime(x)=getpid()", "-D_TIME_H", "-o", &built.path("game")];
        finish(piped("cc").args(options).arg(folder.path(&source)), b"").exits(0);
        folder.file("run", format!("#!/bin/sh\nexec '{}'", built.path("game")));
        let run = run_with("test --no-sandbox", &[&folder.path("")], "");
        let word = if case.values("open").is_empty() { "ok" } else { "skip" };
        let is_judged_so = checks(&run, word).contains(&"rules.grids");
        assert!(run.status == 0 && is_judged_so, "{}\n{}", case.title, run.stdout);
    });
}

#[test]
#[ignore = "needs bubblewrap, cc, c++ and make"]
fn right_games_in_five_styles_pass_every_check() {
    in_two_threads(&RIGHT_GAMES, |game| {
        let run = run_with("test", &[game], "").exits(0);
        assert_eq!((checks(&run, "ok").len(), &*run.stderr), (ALL_CHECKS, ""), "{}", run.stdout);
        assert!(!run.stdout.contains("Warning"), "{}", run.stdout);
    });
}

/// A folder for the front of the `PATH`, whose `cc` is this shell command.
fn with_cc(command: &str) -> (Scratch, String) {
    let folder = Scratch::new();
    let cc = folder.file("cc", format!("#!/bin/sh\n{command}\n"));
    std::fs::set_permissions(cc, PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path(""), std::env::var("PATH").unwrap());
    (folder, path)
}

#[test]
#[ignore = "needs clang with its sanitizers, and make"]
fn a_second_compiler_gives_the_same_verdicts() {
    let (_folder, path) = with_cc("exec clang \"$@\"");
    let test = |game: &str| finish(command("test --no-sandbox", &[game]).env("PATH", &path), b"");
    in_two_threads(&RIGHT_GAMES[1..], |game| {
        assert_eq!(checks(&test(game).exits(0), "ok").len(), ALL_CHECKS);
    });
    let mut debug = command("debug --no-sandbox tests/lists/wrapped.c", &[]);
    finish(debug.env("PATH", &path), b"").warns("guests -> [Cy] -> [Bo] of clock\n");
    let mut cases = cases_in("faults.txt");
    cases.retain(|it| {
        ["A head is never set", "No time.h"].iter().any(|start| it.title.starts_with(start))
    });
    assert_eq!(cases.len(), 2);
    in_two_threads(&cases, |case| {
        let (folder, game) = case.plant();
        let run = test(&folder.path(&game));
        assert_eq!(checks(&run, "FAIL"), case.values("fails"), "{}", run.stdout);
        assert!(checks(&run, "ok").len() >= ALL_CHECKS - 1, "{}", run.stderr);
    });
}

#[test]
#[ignore = "needs gcc"]
fn without_the_sanitizer_test_says_so_and_goes_on() {
    // This is a compiler whose sanitized programs do not start.
    let broken = "case \"$*\" in *'-o empty'*) echo 'exit 1' >empty; chmod +x empty ;; *) exec gcc \"$@\" ;; esac";
    let (_folder, path) = with_cc(broken);
    let mut test = command("test --no-sandbox tests/games/ring.c", &[]);
    let run = finish(test.env("PATH", path), b"").exits(0).warns("libasan");
    let memory = ["safety.memory", "safety.values", "safety.leaks"];
    assert_eq!(
        checks(&run, "skip"),
        [&["2.linked-list", "2.computers-list"], &memory[..]].concat()
    );
}

#[test]
#[ignore = "needs bubblewrap and gcc"]
fn to_grade_a_missing_sanitizer_is_a_missing_tool() {
    let class = Class::new(&[("al.c", &read("tests/games/globals.c"))]);
    // An outer sandbox hides the library without touching the real system.
    let hidden = "bwrap --dev-bind / / --ro-bind /dev/null \"$(realpath $(cc -print-file-name=libasan.so))\"";
    let grade = "battleship grade in --out out --task game --no-sandbox";
    class
        .shell(&format!("{hidden} {grade}"))
        .exits(1)
        .warns("held for want of the compiler's sanitizers (libasan");
    class.assert_held("al", "libasan");
    class.shell(grade).exits(0).warns("al: 100");
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn in_any_language_a_seed_may_be_the_process_id_and_a_status_may_be_high() {
    let game = edited(
        &read("tests/mocks/game.py"),
        &[("\n\nmain()", "\n\nimport os\nrandom.seed(os.getpid())\nmain()\nraise SystemExit(130)")],
    );
    assert_eq!(checks(&test_source("game.py", &game).exits(0), "ok").len(), ALL_CHECKS - 5);
}

#[test]
#[ignore = "needs python3"]
fn in_any_language_a_crash_after_a_wrongly_refused_ship_is_no_second_fault() {
    let fits = "        if not set(cells) <= set(LABEL) or";
    let refuses = format!(
        "        if any(cell.real == 9 for cell in cells):\n            return False\n{fits}"
    );
    let crashes = format!(
        "        assert all(cell.real != 9 or len(cells) != 3 or kind != 'Tug' for cell in cells)\n{fits}"
    );
    let cases = [(refuses, false), (crashes, true)];
    in_two_threads(&cases, |(new, is_its_own_crash)| {
        let run = test_source("game.py", &edited(&read("tests/mocks/game.py"), &[(fits, new)]));
        assert_eq!(
            checks(&run, "FAIL").contains(&"safety.crashes"),
            *is_its_own_crash,
            "{}",
            run.stdout
        );
        assert!(*is_its_own_crash || checks(&run, "FAIL") == ["rules.edges"], "{}", run.stdout);
    });
}
