//! `battleship debug`.

use crate::helpers::student_games::*;
use crate::helpers::support::*;
use crate::helpers::terminals::*;

fn debug(path: &str, input: &str) -> Run {
    run_with("debug", &[path], &answers(input))
}

fn debug_source(options: &str, source: &str, input: &str) -> Run {
    let scratch = Scratch::new();
    run_with(&format!("debug {options}"), &[&scratch.file("mine.c", source)], input)
}

fn pictures(run: &Run) -> Vec<&str> {
    run.stderr.lines().filter(|line| line.contains("->") && !line.starts_with(' ')).collect()
}

#[test]
fn another_language_simply_runs_and_reads_a_copy_of_the_files_beside_it() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("data")).unwrap();
    scratch.file("data/ships.txt", "Tug\n");
    scratch.file(".secret", "hidden\n");
    scratch.file("other.c", "int main;");
    let script = scratch.file("game.sh", "read name; cat $name; ls -A; echo lost >$name; exit 3");
    let run = run_with("debug --no-sandbox", &[&script], "data/ships.txt\n").exits(1);
    assert_eq!(run.warns("No lists will be drawn").stdout, "Tug\ndata\ngame.sh\n");
    assert_eq!(read(&scratch.path("data/ships.txt")), "Tug\n");
}

#[test]
#[ignore = "needs cc, c++ and make"]
fn the_lists_of_each_right_game_are_drawn_as_they_grow() {
    let games: [(&str, &[&str]); 4] = [
        (
            "classes.cpp",
            &[
                "player -> [Tug] -> NULL",
                "player -> [Tug] -> [Row boat] -> NULL",
                "computer -> [Tug] -> [Row boat] -> NULL",
            ],
        ),
        (
            "globals.c",
            &[
                "playerHead -> [Tug] -> NULL",
                "playerHead -> [Row boat] -> [Tug] -> NULL",
                "cpuHead -> [Tug] -> [Row boat] -> NULL",
            ],
        ),
        (
            "ring.c",
            &[
                "mine -> [no name] -> back to [no name]",
                "enemy -> [no name] -> back to [no name]",
                "mine -> [no name] -> [Tug] -> back to [no name]",
                "enemy -> [no name] -> back to [no name]",
                "mine -> [no name] -> [Tug] -> [Row boat] -> back to [no name]",
                "enemy -> [no name] -> [Tug] -> [Row boat] -> back to [no name]",
            ],
        ),
        (
            "several",
            &[
                "own -> [Tug] -> NULL",
                "own -> [Tug] -> [Row boat] -> NULL",
                "foe -> [Tug] -> [Row boat] -> NULL",
            ],
        ),
    ];
    in_two_threads(&games, |(game, lines)| {
        let input = format!("2|Tug|2|C|5|E|Row boat|1|A|1|{}", every_shot(10));
        let run = debug(&format!("tests/games/{game}"), &input).exits(0);
        assert_eq!(pictures(&run), *lines);
        assert!(run.stderr.ends_with("Every node was freed.\n") && !run.stdout.contains("->"));
    });
}

#[test]
#[ignore = "needs cc"]
fn lists_that_have_nothing_to_do_with_ships_are_drawn_too() {
    let run = debug("tests/lists/numbers.c", "65|12345|-7|0").warns("3 nodes were never freed");
    assert_eq!(pictures(&run)[..2], ["[65] -> NULL", "[65] -> [12345] -> NULL"]);
    let run = debug("tests/lists/both_ways.c", "1.5|2.25|3").warns("Every node was freed");
    assert_eq!(pictures(&run)[2], "marks -> [1.5] -> [2.25] -> [3] -> back to marks");
    let run =
        run_with("debug --seed 1 tests/lists/wrapped.c", &[], "").warns("Two lists share [Bo]");
    assert_eq!(
        pictures(&run),
        ["clock -> [Ann] -> [Bo] -> NULL", "guests -> [Cy] -> [Bo] of clock"]
    );
}

#[test]
#[ignore = "needs cc"]
fn a_source_is_read_alike_whatever_its_line_ends() {
    for ending in ["\r\n", "\r"] {
        let source = format!("\u{feff}{}", read("tests/lists/numbers.c").replace('\n', ending));
        let run = debug_source("", &source, "7\n0\n").warns("    [7] -> NULL\n");
        run.warns("     20 | struct node *node = malloc(sizeof(struct node));\n");
    }
}

#[test]
#[ignore = "needs cc"]
fn what_cannot_be_followed_is_said_so_and_is_not_drawn() {
    let cases = [
        ("p", "into the middle of a block"),
        ("e", "into the middle of a block"),
        ("t", "several links"),
        ("nothing", "No list was seen"),
    ];
    in_two_threads(&cases, |(choice, words)| {
        let run = debug("tests/lists/not_lists.c", &format!("{choice}|")).exits(0);
        assert!(
            flat(&run.stderr).contains(words) && !run.stderr.contains("] ->"),
            "{}",
            run.stderr
        );
    });
    let many: Vec<String> = (1..=2_100).map(|number| number.to_string()).collect();
    debug("tests/lists/numbers.c", &many.join(" ")).exits(0).warns("over 2000 blocks");
}

#[test]
#[ignore = "needs cc"]
fn the_program_s_own_output_and_input_are_untouched() {
    let source = "#include <stdio.h>\nint main(void) { int c;
        for (int i = 0; i < 3000; i++) printf(\"%c\\033[%d\", 0, i);
        fputs(\"mine\", stderr); while ((c = getchar()) != EOF) putchar(c); }";
    let input = format!("one\r\n\n{}\nno newline", "long ".repeat(3000));
    let numbers: String = (0..3000).map(|number| format!("\0\x1b[{number}")).collect();
    assert_eq!(debug_source("", source, &input).exits(0).warns("mine").stdout, numbers + &input);

    let wide =
        "#include <wchar.h>\nint main(void) { int n; wscanf(L\"%d\", &n); wprintf(L\"%d\", n); }";
    assert_eq!(debug_source("", wide, "42\n").stdout, "42");
    let reopened = "#include <stdio.h>\nint main(void) { freopen(\"mine.c\", \"r\", stdin); putchar(getchar()); }";
    assert_eq!(debug_source("", reopened, "x\n").stdout, "#");
}

#[test]
#[ignore = "needs cc"]
fn a_seed_fixes_the_clock_and_the_process_id_and_the_clock_still_runs() {
    let source = "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\nint main(void) {
        time_t start = time(NULL); printf(\"%ld %d %ld\", (long)start, getpid(), (long)clock());
        if (getchar() == 'w') while (time(NULL) < start + 60) continue; }";
    let numbers = |options, input| -> Vec<u64> {
        let run = debug_source(options, source, input).exits(0);
        run.stdout.split(' ').map(|number| number.parse().unwrap()).collect()
    };
    let (first, other) = (numbers("--seed 1", "w"), numbers("--seed 2", ""));
    assert_eq!(first, numbers("--seed 1", ""));
    assert!(first.iter().zip(&other).all(|(one, other)| one != other));
    let before = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    assert!(numbers("", "")[0] >= before - 1);
}

#[test]
#[ignore = "needs cc"]
fn a_program_that_forges_reports_gets_no_code_to_the_terminal_and_no_panic() {
    let source = r#"#include <stdio.h>
        #define REPORT(text) fprintf(stderr, "%cbattleship%c%s%cbattleship%c", 0, 0, text, 0, 0)
        int main(void) {
            REPORT("end\nblock ffffffffffffffff 99 1 zz\nwhole\n");
            REPORT("end\nfrom 1\t\t\nblock 10 18446744073709551615 1 1000000000000000\nwhole\n");
            REPORT("limit time\ncall 1\t\033c\tmine.c\nloop 99999\tf\tmine.c\nloop 0\tf\tmine.c\n");
        }"#;
    let run = debug_source("", source, "").exits(1).warns("mine.c:1, in \\u{1b}c");
    assert!(!run.stderr.contains('\x1b'));
}

#[test]
#[ignore = "needs cc"]
fn on_a_terminal_the_picture_stands_above_the_prompt_and_a_signal_leaves_nothing() {
    let temporary = Scratch::new();
    let environment = [("TMPDIR", &*temporary.path(""))];
    let mut terminal = Terminal::start("debug docs/examples/linked_list.c", &environment);
    for (prompt, text) in
        [("ships? ", "2"), ("Type: ", "Tug"), ("Size: ", "2"), ("X: ", "3"), ("Y: ", "4")]
    {
        answer(&mut terminal, prompt, text);
    }
    terminal.screen.until("Type: \r\x1b[Khead -> [Tug] -> NULL\r\nType: ");
    assert_eq!(temporary.names().len(), 1);
    // This ends it by a signal, as Ctrl-C does.
    drop(terminal);
    wait_until("the scratch copy is gone", || temporary.names().is_empty());
}
