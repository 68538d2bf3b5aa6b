//! `battleship assist`.

use std::io::Write;

use battleship::internal::{PaperGame, Random, Style, add_typed_note, fleet_of};
use battleship::{Answer, Board, CLASSIC_FLEET, Rules, SEA_BATTLE_FLEET};

use crate::helpers::support::*;

/// Plays the opponent, who has `board`. `reply` is given the number of the shot and its answer.
fn oppose(
    options: &str,
    mut board: Board,
    reply: impl Fn(usize, &Answer) -> String,
) -> (String, usize) {
    let mut child = command(&format!("assist --quiet {options}"), &[]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut screen = Output::of(child.stdout.take().unwrap());
    let mut shots = 0;
    while !board.all_sunk() {
        let question = screen.until("?");
        let square = at(question.rsplit(' ').next().unwrap());
        shots += 1;
        writeln!(input, "{}", reply(shots, &board.receive(square).expect(&question))).unwrap();
    }
    drop(input);
    wait_for_the_end(child).exits(0);
    (screen.until_closed(), shots)
}

fn in_turn_by_name_and_size(shot: usize, answer: &Answer) -> String {
    match answer {
        Answer::Sank { size, .. } if shot.is_multiple_of(2) => format!("s {size}"),
        _ => answer.to_string(),
    }
}

#[test]
fn it_finishes_games_against_hidden_layouts() {
    let games = [
        ("", Rules::CLASSIC, CLASSIC_FLEET, Style::Cluster),
        ("--diagonals", rules(10, true), CLASSIC_FLEET, Style::Cluster),
        ("--preset sea-battle", Rules::SEA_BATTLE, SEA_BATTLE_FLEET, Style::Uniform),
        ("--preset salvo", Rules::SALVO, CLASSIC_FLEET, Style::Cluster),
    ];
    for (seed, (options, rules, fleet, style)) in (0..).zip(games.repeat(3)) {
        let board = random_board(rules, &fleet_of(fleet), style, seed);
        let (text, shots) =
            oppose(&format!("{options} --seed {seed}"), board, in_turn_by_name_and_size);
        let counted = if rules.salvo() { shots.next_multiple_of(5) } else { shots };
        assert!(
            text.ends_with(&format!("\nYou win in {counted} shots.\n")) && shots < 85,
            "{text}"
        );
        assert!(!text.contains("Refused"), "{text}");
    }
}

fn assist(options: &str, input: &str) -> Run {
    run(&format!("assist --seed 1 {options}"), &answers(input)).exits(0)
}

#[test]
fn an_impossible_answer_is_refused_and_changes_nothing() {
    let before = "A1 hit|B1 m|A2 h|C5 miss|D4 miss|E5 miss";
    let cases = [
        ("A3 miss", "no layout could give A3 miss; the earlier answers allow only hit or sank 3"),
        ("A3 sank 2", "no layout could give A3 sank 2"),
        ("sank carrier", "no layout could give"),
        ("J10 sank", "no layout could have a ship sink at J10"),
        ("sank 6", "no ship of size 6 is afloat"),
        ("sank c", "could be sank 5 Aircraft Carrier or sank 3 Cruiser"),
        ("sank yacht", "no ship called \"yacht\""),
        ("A1 miss", "A1 was already fired at (HIT)"),
        ("K1 miss", "off the grid"),
        ("C4", "does not say what happened"),
        ("", "does not say what happened"),
        ("lost", "only with --salvo"),
        ("undo 7", "must be 1 to 6"),
    ];
    let clean = assist("", &format!("{before}|hit|hit"));
    for (answer, reason) in cases {
        let game = assist("", &format!("{before}|{answer}|hit|hit")).says(reason);
        assert_eq!(game.lines_with("Refused: ").len(), 1, "{answer}");
        assert_eq!(game.lines_with("Hint: "), clean.lines_with("Hint: "));
    }
    assist("--no-touch", "A1 h|B2 h")
        .says("no layout could give B2 hit; the earlier answers allow only miss");
}

#[test]
fn undo_goes_back_any_number_of_steps_to_the_same_hints() {
    let game =
        assist("", "undo|m|h|m|m|undo|undo 2|undo|m").says("there is no answer to take back");
    let hints = game.lines_with("Hint: ");
    assert_eq!(hints[5..], [hints[3], hints[1], hints[0], hints[1]]);
    assert_ne!(hints[0], hints[1]);
}

#[test]
fn a_ship_sunk_by_size_leaves_both_names_free() {
    assist("", "A1 h|A2 h|A3 s 3|J1 h|J2 h|j 3 s 3 Cruiser|E1 h|E2 h|E3 sunk the sub")
        .has_line("You fire at J3: SANK Cruiser")
        .has_line("Refused: no Submarine is afloat.");
    assist("", "A1 h|A2 sank").has_line("You fire at A2: SANK Destroyer");
    assist("", "A1 h|A2 h|A3 s").says("say which ship");
}

#[test]
fn a_lost_ship_shortens_the_salvo() {
    let game = assist("--salvo", "m|m|m|m|m|lost|m|lost|m|m|m|lost|lost|lost")
        .says("that was your last ship");
    let mut sizes: Vec<usize> = game
        .lines_with("Hint: ")
        .iter()
        .map(|line| line.split(" (").next().unwrap().split(' ').count() - 1)
        .collect();
    sizes.dedup();
    assert_eq!(sizes, [5, 4, 3, 2, 1]);
}

#[test]
fn a_record_resumes_and_replays() {
    let scratch = Scratch::new();
    let file = scratch.path("paper.txt");
    let (first, second) =
        ("D8 m|A1 h|lost|A2 h|m|undo|A3 s 3", "G7 m|E9 m|J1 h|J2 sank destroyer|H8 m");
    let unbroken = assist("--salvo", &format!("{first}|{second}"));
    assist(&format!("--salvo --record {file}"), first);
    let resumed = run(&format!("resume {file}"), &answers(second)).exits(0);
    assert!(unbroken.lines_with("What happened").ends_with(&resumed.lines_with("What happened")));
    assert_eq!(read(&file), read("tests/records/v2-assist.txt"));
    assert_eq!(scratch.names(), ["paper.txt"]);
    run(&format!("replay {file}"), "")
        .exits(0)
        .has_line("You fire at J2: SANK Destroyer")
        .has_line("Game unfinished.");
    let damaged = scratch.file("damaged", read(&file).replace("A2 hit", "A2 miss"));
    run(&format!("resume {damaged}"), "").exits(1).warns(":17: no layout could give A3 sank 3");
}

/// An impossible answer that was believed would leave some later square with no answer at all.
#[test]
fn a_liar_can_always_finish_on_the_answers_that_were_believed() {
    let games = [
        (Rules::CLASSIC, CLASSIC_FLEET),
        (rules(7, true), CLASSIC_FLEET),
        (Rules::SEA_BATTLE, SEA_BATTLE_FLEET),
    ];
    for (seed, (rules, fleet)) in (0..).zip(games.repeat(10)) {
        let (mut notes, mut random) =
            (PaperGame::new(rules, fleet_of(fleet), 0), Random::new(seed));
        while !notes.is_over() {
            let square = random.pick(&notes.view().open_squares()).unwrap();
            let mut lies = ["m", "m", "m", "m", "h", "s 1", "s 2", "s 3", "s 4", "s 5"];
            random.shuffle(&mut lies);
            let mut is_believed = |lie: &str| add_typed_note(&mut notes, lie, Some(square)).is_ok();
            assert!(lies.into_iter().any(&mut is_believed), "seed {seed}: {:?}", notes.list());
        }
    }
}
