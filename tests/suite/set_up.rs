//! The prompts before the first shot.

use crate::support::*;

fn set_up(options: &str, text: &str) -> Run {
    run(&format!("--quiet --seed 1 --level easy {options}"), &answers(&format!("{text}|fleet")))
        .exits(0)
}

fn own_fleet(game: &Run) -> Vec<&str> {
    let listing = game.stdout.lines().skip_while(|&line| line != "Your fleet:").skip(1);
    listing.take_while(|line| line.contains("): ")).collect()
}

#[test]
fn invented_ships_in_rows_columns_and_diagonals() {
    let game = set_up("", "4|Tug|2|A|1|E|Yawl|3|10|8|down|Dhow|3|c3|ne|Raft|1|E|5");
    let fleet =
        ["T Tug (2): A1 B1", "Y Yawl (3): J8 J9 J10", "D Dhow (3): C3 D2 E1", "R Raft (1): E5"];
    assert_eq!(own_fleet(&game), fleet);
}

#[test]
fn no_answer_means_the_standard_seven() {
    let game = set_up("", "|auto");
    let types: Vec<&str> =
        own_fleet(&game).iter().map(|line| line.split(':').next().unwrap()).collect();
    let seven = "A Aircraft Carrier (5),B Battleship (4),C Cruiser (3),S Submarine (3),P Patrol Boat (2),K Kayak (1),R Row boat (1)";
    assert_eq!(types.join(","), seven);
}

#[test]
fn a_bad_count_or_file_is_asked_again() {
    let game = set_up("", "0|101|-1|nowhere.txt|tests/fleets/bad-zero.txt|data/fleet.txt");
    assert_eq!(game.lines_with("How many ships?").len(), 6);
    game.says("nowhere.txt: cannot be read").says("bad-zero.txt:1:").has_line("K Kayak (1): J10");
}

#[test]
fn bad_fields_are_refused_at_once_and_bad_places_go_back_to_x() {
    let game = set_up("", "2||Tug|0|11|two|2|K|0|A|11|1|U|E|Yawl|3|B3|N|J1|E|B2|S");
    assert_eq!(game.lines_with("Refused").len(), 10);
    assert_eq!(own_fleet(&game), ["T Tug (2): A1 B1", "Y Yawl (3): B2 B3 B4"]);
    game.says("overlaps Tug at B1").says("leaves the grid after J1");
}

#[test]
fn a_ship_that_ends_on_the_last_row_or_column_is_legal() {
    let game = set_up("", "2|Tug|2|I1|E|Yawl|3|H8|SE");
    assert_eq!(own_fleet(&game), ["T Tug (2): I1 J1", "Y Yawl (3): H8 I9 J10"]);
}

#[test]
fn a_refused_last_ship_is_asked_for_again() {
    assert!(set_up("", "1|Tug|2|J1|E").lines_with("Your shot").is_empty());
    assert_eq!(own_fleet(&set_up("", "1|Tug|2|J1|E|J1|W")), ["T Tug (2): J1 I1"]);
}

#[test]
fn undo_removes_the_last_node_and_asks_for_it_again() {
    let game = set_up("", "2|undo|Tug|2|A1|E|Yawl|3|B|undo|Dhow|1|A1|Raft|1|B1");
    assert_eq!(own_fleet(&game), ["D Dhow (1): A1", "R Raft (1): B1"]);
    let game = set_up("--ships data/classic.txt", "A1|E|undo|A2|E|auto");
    assert_eq!(own_fleet(&game)[0], "A Aircraft Carrier (5): A2 B2 C2 D2 E2");
}

#[test]
fn random_places_one_ship_and_auto_all_the_rest() {
    let game = set_up("", "3|Tug|2|random|Yawl|3|auto|Raft|1");
    assert_eq!((game.lines_with("X (").len(), own_fleet(&game).len()), (2, 3));
}

#[test]
fn with_no_room_random_and_auto_change_nothing() {
    let game = set_up("--size 3 --no-diagonals", "3|a|1|B2|b|2|A1|E|c|3|A3|E");
    assert_eq!(own_fleet(&game).len(), 3);
    let game =
        set_up("--size 2 --no-diagonals", "3|a|1|A1|b|1|B2|c|2|random|auto|undo|b|1|B1|c|2|auto");
    assert_eq!(game.lines_with("no room").len(), 2);
    assert_eq!(own_fleet(&game)[..2], ["A a (1): A1", "B b (1): B1"]);
}

#[test]
fn a_file_s_bow_saves_x_and_y() {
    let game = set_up("--ships tests/fleets/bow-only.txt", "S");
    assert_eq!(own_fleet(&game), ["K Ketch (3): A1 A2 A3"]);
}

#[test]
fn later_ships_of_a_file_keep_their_places() {
    let scratch = Scratch::new();
    let file = scratch.file("mixed.txt", "Tug, 2\nYawl, 3, A, 1, E\nDhow, 2, J, 10\n");
    let game = set_up(&format!("--ships {file}"), "B1|S|auto").says("overlaps Yawl at B1");
    game.has_line("Y Yawl (3): A1 B1 C1").says("D Dhow (2): J10 ");
}

#[test]
fn a_five_ship_on_4x4_is_refused_at_once() {
    set_up("--size 4", "1|Liner|5").says("size is 1 to 4");
    run("--size 4 --ships data/classic.txt", "")
        .exits(1)
        .warns("classic.txt:3: Aircraft Carrier is too long");
}

#[test]
fn six_four_ships_fit_on_5x5_for_both_sides() {
    for seed in 0..5 {
        let input = answers(&format!("6|Barge|4|auto{}|fleet", "|Barge|4".repeat(5)));
        let game = run(&format!("--size 5 --no-diagonals --reveal --quiet --seed {seed}"), &input)
            .exits(0);
        assert_eq!(game.lines_with("Barge (4): ").len(), 18, "{}", game.stdout);
    }
}

#[test]
fn help_quit_and_end_of_input_work_at_every_prompt() {
    let script = ["1", "Tug", "2", "A", "1", "E", "J10"];
    for count in 0..=script.len() {
        let so_far: String = script[..count].iter().map(|answer| format!("{answer}\n")).collect();
        for ending in ["", "quit\nA1\n", "help\nQUIT"] {
            let game = run("--quiet --seed 1", &(so_far.clone() + ending)).exits(0);
            assert!(game.stdout.ends_with("\nGame unfinished.\n"), "{}", game.stdout);
            assert!(
                !game.stdout.contains("Refused")
                    && !game.stdout.contains("Seed")
                    && !game.stdout.contains("fleet:")
            );
            assert_eq!(game.stdout.contains("stop"), ending.starts_with("help"));
        }
    }
}
