//! What users stored with a release must open, whole, in every later one. The files in
//! `tests/released/` were written by those releases, and are never edited.

use std::fs;

use crate::helpers::support::*;

#[test]
fn an_exported_fleet_reads_back_exactly() {
    let ships = [
        "P Patrol Boat (2): G2 F3",
        "N Núñez, the \"2nd\" (3): A1 B2 C3",
        "K K19 (4): J10 J9 J8 J7",
        "R Raft (1): E9",
        "A # 7 (2): A10 B10",
    ];
    assert_eq!(reading(read("tests/released/exported-fleet.txt")), Ok(ships.join(" / ")));
}

#[test]
fn the_last_game_goes_on_in_the_middle_of_its_rematch() {
    let state = Scratch::new();
    fs::create_dir(state.path("battleship")).unwrap();
    for name in ["battleship/game-1.txt", "battleship/game-2.txt"] {
        state.file(name, read(&format!("tests/released/last-games/{name}")));
    }
    let play = |options: &str, input: &str| {
        let mut program = command(options, &[]);
        program.env("XDG_STATE_HOME", state.path("")).env("LOCALAPPDATA", state.path(""));
        finish(&mut program, input.as_bytes()).exits(0)
    };
    play("replay --quiet", "")
        .has_line("You win in 89 shots.")
        .has_line("Computer fires at C9: MISS")
        .has_line("Game unfinished.");
    play("resume --quiet", &every_shot(10)).says("Match: You ");
    let earlier = format!("replay --quiet {}", state.path("battleship/game-1.txt"));
    play(&earlier, "").has_line("You fire at B2: MISS");
}

#[test]
fn a_resigned_game_against_casual_is_replayed_and_played_again() {
    let scratch = Scratch::new();
    let record = scratch.file("game", read("tests/released/resigned-record.txt"));
    run_with("replay --quiet", &[&record], "")
        .exits(0)
        .has_line("Computer fires at I4: MISS")
        .has_line("You resign.")
        .has_line("Computer wins in 3 shots.");
    run_with("rematch --quiet", &[&record], &answers("same|A1|resign"))
        .exits(0)
        .has_line("Match: You 0, Computer 2");
}
