//! One player against the computer, through a pipe.

use std::io::Write;

use crate::helpers::support::*;

const FROM_FILE: &str = "--ships data/fleet.txt --seed 7";

/// The squares in the listing of the computer's fleet.
fn computer_squares(game: &Run) -> Vec<String> {
    let listing = game.stdout.lines().skip_while(|&line| line != "Computer's fleet:").skip(1);
    let ships = listing.map_while(|line| line.split_once("): "));
    ships
        .flat_map(|(_, squares)| squares.split(" - ").next().unwrap().split(' '))
        .map(str::to_string)
        .collect()
}

#[test]
fn the_player_wins_by_sinking_every_ship() {
    let targets = computer_squares(&run(&format!("{FROM_FILE} --reveal"), ""));
    let game = run(FROM_FILE, &targets.join("\n"))
        .exits(0)
        .has_line("You win in 19 shots.")
        .has_line("Seed: 7");
    assert_eq!(
        (game.lines_with("You fire at").len(), game.lines_with("Computer fires at").len()),
        (19, 18)
    );
    assert_eq!(computer_squares(&game), targets);
    game.has_line(&format!("You fire at {}: SANK Row boat", targets[18]))
        .says("You hit with 19 of 19 (100%)");
}

#[test]
fn the_computer_wins_against_a_player_who_saves_a_ship_for_last() {
    let last = computer_squares(&run(&format!("{FROM_FILE} --reveal"), "")).pop().unwrap();
    let game = run(FROM_FILE, &every_shot(10).replace(&format!("{last}\n"), "")).exits(0);
    let shots = game.lines_with("Computer fires at").len();
    assert_eq!(
        game.lines_with("Computer fires at").iter().filter(|line| line.contains("SANK")).count(),
        7
    );
    game.has_line(&format!("Computer wins in {shots} shots."));
}

#[test]
fn a_typed_game_ends_and_both_sides_have_the_same_ships() {
    let game =
        run("--seed 3 --level medium", &(answers("2|Tug|2|A|1|SE|Raft|1|J|10") + &every_shot(10)))
            .exits(0);
    assert_eq!(game.lines_with(" shots.").len(), 1);
    assert_eq!(computer_squares(&game).len(), 3);
    game.says("T Tug (2): ").says("R Raft (1): ");
}

#[test]
fn the_same_seed_and_answers_give_the_same_bytes() {
    let game = run(FROM_FILE, &every_shot(10));
    assert_eq!(game, run(FROM_FILE, &every_shot(10)));
    assert_ne!(
        computer_squares(&game),
        computer_squares(&run("--ships data/fleet.txt --seed 8", &every_shot(10)))
    );
}

#[test]
fn the_printed_seed_plays_the_game_again() {
    let game = run("--ships data/fleet.txt", &every_shot(10));
    let seed = game.lines_with("Seed: ")[0].replace("Seed: ", "");
    assert_eq!(game, run(&format!("--ships data/fleet.txt --seed {seed}"), &every_shot(10)));
}

#[test]
fn a_repeated_square_does_no_damage_and_costs_no_turn() {
    let hit = &computer_squares(&run(&format!("{FROM_FILE} --reveal"), ""))[0];
    let game = run(FROM_FILE, &format!("{hit}\n").repeat(6));
    assert_eq!(game.lines_with(&format!("{hit} was already fired at (HIT)")).len(), 5);
    assert_eq!(
        (game.lines_with("You fire at").len(), game.lines_with("Computer fires at").len()),
        (1, 1)
    );
}

#[test]
fn a_bad_shot_is_refused_and_the_next_line_is_read_normally() {
    let mut input = answers(&format!("A20|a|abc5||\x1b[2J|{}", "x".repeat(5000))).into_bytes();
    input.extend(b"\xff\xfe\nb 7");
    let game = finish(&mut command(FROM_FILE, &[]), &input).exits(0).has_line("Your shot: b 7");
    assert_eq!(game.lines_with("Refused").len(), 7);
    assert_eq!(
        (game.lines_with("You fire at B7").len(), game.lines_with("Computer fires at").len()),
        (1, 1)
    );
    assert!(!game.stdout.contains('\x1b'));
}

#[test]
fn a_turn_shows_both_grids_and_hides_the_computer_s_ships() {
    let game = run(&format!("{FROM_FILE} --level easy"), "");
    let game = game.says("Major grid: your ships     Minor grid: your shots");
    game.says(" 2 . A . . . . P . . B      2 . . . . . . . . . .   C Cruiser 3 ").says("~ miss");
}

#[test]
fn every_turn_fits_19_rows_with_its_results_above_the_prompt() {
    let game = run(FROM_FILE, &every_shot(10));
    let turns: Vec<&str> =
        game.stdout.split("\n\n").filter(|turn| turn.contains("Your shot")).collect();
    assert!(turns.len() > 30);
    for turn in &turns[1..] {
        let prompt = turn.lines().position(|line| line.starts_with("Your shot")).unwrap();
        let lines: Vec<&str> = turn.lines().take(prompt + 1).collect();
        assert!(lines.len() < 19 && lines.iter().all(|line| line.len() <= 80), "{turn}");
        assert!(
            lines[lines.len() - 3].starts_with("You fire at")
                && lines[lines.len() - 2].starts_with("Computer fires at")
        );
        assert_eq!(turn.matches('[').count(), 3, "a mark on each grid, and the legend");
    }
}

#[test]
fn wide_grids_stack() {
    let game = run("--size 26 --seed 1", "\nauto\nZ26\nhint\n")
        .exits(0)
        .says("\nMinor grid: your shots  ");
    assert!(game.stdout.lines().all(|line| line.len() <= 80));
}

#[test]
fn hint_shows_exact_chances_and_costs_no_turn() {
    let game = run("--ships data/classic.txt --no-diagonals --quiet", "auto\nhint\n")
        .has_line("Hint: E5 (21%)");
    let game = game
        .has_line(" 1   8  11  14  16  17  17  16  14  11   8")
        .has_line("Chance of a hit, in percent:");
    assert!(game.lines_with("fires at").is_empty());
}

#[test]
fn a_hundred_ships_on_26x26_play_to_the_end() {
    let scratch = Scratch::new();
    let fleet: String = (0..100).map(|ship| format!("Ship no{ship}, {}\n", 1 + ship % 5)).collect();
    let options =
        format!("--size 26 --quiet --seed 1 --ships {}", scratch.file("armada.txt", fleet));
    for level in ["medium", "expert"] {
        let game =
            run(&format!("{options} --level {level}"), &("auto\n".to_string() + &every_shot(26)))
                .exits(0);
        assert_eq!((game.lines_with(" shots.").len(), computer_squares(&game).len()), (1, 300));
    }
}

#[test]
fn colour_only_when_asked_for() {
    let coloured = |option: &str| {
        finish(command(&format!("{FROM_FILE} {option}"), &[]).env("FORCE_COLOR", "1"), b"A1")
            .stdout
            .contains('\x1b')
    };
    assert_eq!(["", "--color never", "--color always"].map(coloured), [false, false, true]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for options in [
        FROM_FILE,
        "arena --player easy --format csv --games 100000 --seed 1",
        "check data/fleet.txt",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command(options, &[]).stdout(writer).spawn().unwrap();
        child.stdin.take().unwrap().write_all(every_shot(10).as_bytes()).ok();
        let stderr = wait_for_the_end(child).exits(0).stderr;
        let complaints = stderr.lines().filter(|line| !line.contains("its columns are")).count();
        assert_eq!(complaints, 0, "{options}: {stderr}");
    }
}

#[test]
fn auto_fires_the_hinted_square_until_it_hits() {
    let options = "--size 6 --seed 3 --quiet --level easy";
    let game = run(options, &answers("1|Raft|1|F6|auto")).says("SANK Raft").says(" shots.");
    assert_eq!(game.lines_with("Your shot").len(), 1);

    let game = run(options, &answers("1|Yawl|3|A1 E|auto|auto"));
    let shots = game.lines_with("You fire at");
    let hits: Vec<usize> = (0..shots.len()).filter(|&shot| shots[shot].ends_with("HIT")).collect();
    assert!(hits.len() == 2 && hits[1] == shots.len() - 1 && shots.len() > 2, "{shots:?}");
    let squares: Vec<&str> = shots.iter().map(|shot| &shot["You fire at ".len()..][..2]).collect();
    let by_hand = run(options, &answers(&format!("1|Yawl|3|A1 E|hint|{}", squares.join("|hint|"))));
    let hints: Vec<&str> = by_hand.lines_with("Hint: ").iter().map(|hint| &hint[6..8]).collect();
    assert_eq!(hints, squares);
}

#[test]
fn the_game_opens_with_a_warning_of_diagonals_if_there_can_be_any() {
    run(FROM_FILE, "").says("Enemy ships may be diagonal");
    assert!(
        !run("--no-diagonals", "rules\n").says("a row or a column").stdout.contains("diagonal")
    );
}

#[test]
fn a_wreck_is_marked_whole_and_its_line_is_coloured() {
    let set_up = answers("2|Yawl|3|A1 E|Raft|1|J10");
    let yawl = &computer_squares(&run("--seed 1 --reveal --level easy", &set_up))[..3];
    let input = set_up + &yawl.join("\n");
    let game = run("--seed 1 --level easy", &input);
    let minor_grid = game.stdout.rsplit("Minor grid").next().unwrap().lines().skip(2).take(10);
    let marks: String = minor_grid.map(|row| &row[27..]).collect();
    assert_eq!((marks.matches('#').count(), marks.matches('*').count()), (3, 0));
    run("--seed 1 --level easy --color always", &input)
        .has_line(&format!("\x1b[1;31mYou fire at {}: HIT\x1b[0m", yawl[0]))
        .has_line(&format!("\x1b[1;35mYou fire at {}: SANK Yawl\x1b[0m", yawl[2]));
}
