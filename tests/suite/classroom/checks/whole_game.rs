//! The one-file games in `docs/examples/`. `battleship test` checks that they keep the rules, so
//! these tests are about what they do besides.

use std::io::{Read, Write, read_to_string};
use std::time::Duration;

use crate::helpers::support::*;

fn play(game: &str, seed: u64, input: impl AsRef<[u8]>) -> Run {
    finish(piped(game).arg(seed.to_string()), input.as_ref()).exits(0)
}

/// The lines of the first listing of the player's ships.
fn own_fleet(run: &Run) -> Vec<&str> {
    let lines = run.stdout.lines().skip_while(|line| *line != "Your fleet:").skip(1);
    lines.take_while(|line| line.contains("): ")).collect()
}

fn reads_every_form_of_file(game: &str) {
    let main_game = run("--ships data/fleet.txt --quiet", "fleet\n");
    assert_eq!(own_fleet(&play(game, 1, "data/fleet.txt\n")), own_fleet(&main_game));
    let places = "A|1|SE|J|2|S|B|9|NE|F|9|E|G|2|SW|J|10|A|6";
    let from_table = play(game, 1, answers(&format!("tests/fleets/table.txt|{places}")));
    assert_eq!(own_fleet(&from_table), own_fleet(&main_game));

    let scratch = Scratch::new();
    let windows = scratch.file("windows", "\u{feff}\"Tug\" , 2, 1, 1, e\r\n\r\nRow boat\tZ\t1\r\n");
    let mixed = play(game, 1, answers(&format!("{windows}|J|10")));
    assert_eq!(own_fleet(&mixed), ["T Tug (2): A1 B1", "Z Row boat (1): J10"]);
    for (text, cause) in [
        ("Tug, 2, A, 1, E\nYawl, 3, B, 1, S", "Line 2 leaves the grid or overlaps"),
        ("Tug 2 A1 E", "Line 1 is not like"),
        ("Cruiser\nTug, 2", "Line 1 is not like"),
        ("Tug, 2, A, 1", "Line 1 is not like"),
        (&"Barge, 10\n".repeat(5), "Line 5 makes the fleet too large"),
        (&"\n".repeat(5000), "Line 1001"),
        ("# none", "Refused: "),
    ] {
        let run = play(game, 1, scratch.file("bad", text) + "\n").says(cause);
        assert!(own_fleet(&run).is_empty());
    }
}

fn refuses_bad_answers_and_a_fleet_that_is_too_large(game: &str) {
    let first =
        "0|21|no-such-file|/dev/zero|src|5||Twenty letters long!|Tug|0|ten|10|K|A|11|1|up|E";
    let more = "B|10|A|1|SE|A|2|E|C|10|A|3|E|D|10|9|A|4|E|Raft|2|1|J|10|A1|a1|K1||";
    let run = play(game, 1, answers(&format!("{first}|{more}")) + &every_shot(10)).says(" shots.");
    assert_eq!(run.stdout.matches("Refused: ").count(), 20);
    assert_eq!(own_fleet(&run)[3..], ["D D (9): A4 B4 C4 D4 E4 F4 G4 H4 I4", "R Raft (1): J10"]);
}

fn is_fair_and_repeats_with_its_seed(game: &str) {
    let input = answers("1|Junk|4|D|4|SE") + &every_shot(10);
    let runs: Vec<Run> = (0..30).map(|seed| play(game, seed, &input)).collect();
    for winner in ["You win in", "Computer wins in"] {
        assert!(runs.iter().any(|run| run.stdout.contains(winner)));
    }
    assert_eq!(runs[3], play(game, 3, &input));
    for run in runs {
        let shots = run.lines_with("Computer fires at ");
        let square = |line: &str| at(line["Computer fires at ".len()..].split(':').next().unwrap());
        if let Some(hit) = shots[..shots.len() - 1].iter().position(|it| it.ends_with("HIT")) {
            let [hit, next] = [shots[hit], shots[hit + 1]].map(square);
            assert_eq!(hit.x.abs_diff(next.x).max(hit.y.abs_diff(next.y)), 1);
        }
        assert!(run.lines_with(" 4 ")[0].contains(" 4 . . . J . "));
    }
}

fn stops_quietly_when_its_input_or_output_closes(game: &str) {
    let input = [answers("1|Tug|2|A|1|E").as_bytes(), b"\xff\x1b[2J\nB7\n"].concat();
    for length in 0..=input.len() {
        let run = play(game, 1, &input[..length]).has_line("Game unfinished.");
        assert!(!run.stdout.contains('\x1b'));
    }
    let mut child = piped(game).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 3]).unwrap();
    // While another test starts a program, that program holds a copy of the pipe that we have just
    // closed, and the game can still print. So we keep asking it to print until it notices.
    wait_until("the game stops", || {
        let _ = child.stdin.as_mut().unwrap().write_all(b"\n");
        std::thread::sleep(Duration::from_millis(5));
        child.try_wait().unwrap().is_some()
    });
    assert_eq!(read_to_string(child.stderr.unwrap()).unwrap(), "");
}

const BEHAVIOURS: [fn(&str); 4] = [
    reads_every_form_of_file,
    refuses_bad_answers_and_a_fleet_that_is_too_large,
    is_fair_and_repeats_with_its_seed,
    stops_quietly_when_its_input_or_output_closes,
];

#[test]
fn the_game_in_rust_behaves_well() {
    BEHAVIOURS.iter().for_each(|behaves| behaves(&rust_game()));
}

#[test]
#[ignore = "needs cc"]
fn the_game_in_c_behaves_well_and_says_the_same_as_its_twin() {
    let scratch = Scratch::new();
    let game = scratch.path("game");
    let options = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-o", &game];
    finish(piped("cc").args(options).arg("docs/examples/whole_game.c"), b"").exits(0);
    BEHAVIOURS.iter().for_each(|behaves| behaves(&game));
    let input = answers("x|2||Tug|0|2|K|J|1|E|A|1|up|SE|Raft|1|A|1|C|7|fleet|K1");
    assert_eq!(play(&game, 1, &input), play(&rust_game(), 1, &input));
}

#[test]
fn the_twins_have_the_same_functions_in_the_same_order() {
    let name = |line: &str| {
        line.split_once('(').map(|(start, _)| start.rsplit([' ', '*']).next().unwrap().to_string())
    };
    let is_c_function = |line: &&str| line.starts_with(char::is_alphabetic) && !line.contains('=');
    let mut in_c: Vec<String> =
        read("docs/examples/whole_game.c").lines().filter(is_c_function).filter_map(name).collect();
    let rust = read("docs/examples/whole_game.rs");
    let mut in_rust: Vec<String> =
        rust.lines().filter(|it| it.starts_with("fn ")).filter_map(name).collect();
    // Each language has these in its standard library, and the other does not.
    in_c.retain(|name| name != "trim" && name != "same_word");
    in_rust.retain(|name| name != "printf");
    assert!(in_c.len() > 30 && !rust.contains("battleship::"));
    assert_eq!(in_c, in_rust);
}
