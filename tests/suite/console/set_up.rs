//! The prompts before the first shot.

use crate::helpers::support::*;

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
    game.says("no file called \"nowhere.txt\"")
        .says("bad-zero.txt:1:")
        .has_line("K Kayak (1): J10");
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

#[test]
fn a_bow_and_a_direction_may_share_a_line() {
    for answer in ["B2 SE", "b2,se", "B2, south east", "B 2 SE", "B,2,SE", "2B\tdiagonal"] {
        let game = set_up("", &format!("1|Tug|2|{answer}"));
        assert_eq!(own_fleet(&game), ["T Tug (2): B2 C3"], "{answer}");
    }
    let game = set_up("", "2|Tug|2|K1 E|A1 U|J1 E|7 E|S|Raft|1|A1 E");
    assert_eq!(game.lines_with("Refused").len(), 3);
    assert_eq!(own_fleet(&game), ["T Tug (2): E7 E8", "R Raft (1): A1"]);
}

#[test]
fn a_ship_can_be_placed_by_its_two_ends() {
    let game = set_up(
        "",
        "4|Tug|2|a1 a2|Yawl|3|C3 C3|C3 D5|C3 C6|C3 K3|E5, C3|Raft|1|J9 J9|Dhow|2|B1 A1|C1 B1",
    );
    let fleet = ["T Tug (2): A1 A2", "Y Yawl (3): E5 D4 C3", "R Raft (1): J9", "D Dhow (2): C1 B1"];
    assert_eq!(own_fleet(&game), fleet);
    assert_eq!(game.lines_with("Refused").len(), 5);
    game.has_line("Refused: C3 to C6 is 4 squares, but Yawl has size 3.").says("not in one row");
    set_up("--no-diagonals", "1|Tug|2|A1 B2").says("Refused").says("diagonal");
}

#[test]
fn back_starts_this_ship_again_and_keeps_the_one_before() {
    let game = set_up("", "2|Tug|2|A1 E|Yawl|3|back|C|back|D|4|BACK|E5|S");
    assert_eq!(own_fleet(&game), ["T Tug (2): A1 B1", "Y Yawl (3): E5 E6 E7"]);
    assert_eq!((game.lines_with("Refused").len(), game.lines_with("type back").len()), (1, 1));
}

#[test]
fn only_the_directions_that_fit_are_offered() {
    set_up("", "2|Tug|2|B2 S|Yawl|3|A1|S").has_line("Direction from A1 (E, S): S");
    set_up("--no-diagonals", "1|Tug|2|J5|W").has_line("Direction from J5 (N, S, W): W");
    set_up("--size 3", "1|Yawl|3|B2|E|A1|E").says("(none fits;").has_line("Y Yawl (3): A1 B1 C1");
}

#[test]
fn undo_at_the_first_shot_goes_back_to_the_last_ship() {
    let game = set_up("--reveal", "2|Tug|2|A1 E|Yawl|3|A2 E|undo|Raft|1|J10|E5|undo");
    assert_eq!(own_fleet(&game), ["T Tug (2): A1 B1", "R Raft (1): J10"]);
    assert_eq!(game.stdout.rsplit("Computer's fleet:").next().unwrap().matches("Raft").count(), 1);
    game.says("undo works only before the first shot");
    set_up("--ships data/fleet.txt", "undo|C1").has_line("R Row boat (1): C1");
    run("duel --quiet --seed 1", &answers("auto|auto|undo|undo|undo|undo|undo|A1 E|auto|fleet"))
        .has_line("A Aircraft Carrier (5): A1 B1 C1 D1 E1");
}

#[test]
fn undo_auto_takes_back_every_ship_that_auto_placed() {
    let game = set_up("", "3|Tug|2|A1 E|Yawl|3|auto|Raft|1|undo auto|A2 E|A3");
    assert_eq!(own_fleet(&game), ["T Tug (2): A1 B1", "Y Yawl (3): A2 B2 C2", "R Raft (1): A3"]);
    set_up("", "|A1 E|undo auto|auto").says("no auto").says("(5): A1 B1 C1 D1 E1");
}

#[test]
fn undo_before_the_first_shot_is_kept_in_the_record() {
    let scratch = Scratch::new();
    let file = scratch.path("game.txt");
    set_up(&format!("--record {file}"), "1|Tug|2|A1 E|undo|Yawl|3|A2 E");
    run(&format!("resume {file}"), &answers("undo|A3 E"));
    assert!(read(&file).contains("ship Y 3 Yawl\n") && read(&file).contains("fleet 1 A3 E\n"));
    assert_eq!(scratch.names(), ["game.txt"]);
}

#[test]
fn a_saved_fleet_reads_back_and_replaces_only_its_own_last_save() {
    let scratch = Scratch::new();
    let (file, notes) = (scratch.path("my fleet.txt"), scratch.file("notes.txt", "keep"));
    let script = format!(
        "3|save {file}|Save the Whales|2|B2 SE|save {file}|#1, \"Joy\"|3|save {notes}|save|save {file}"
    );
    let game = set_up("", &script).says("no ship to save").says("notes.txt already exists");
    game.says("needs a file name").says("in place of your last save");
    assert_eq!(read(&notes), "keep");
    let ships = "S Save the Whales (2): B2 C3 / J #1, \"Joy\" (3): not placed";
    assert_eq!(reading(read(&file)).unwrap(), ships);
}

#[test]
fn export_writes_the_whole_fleet_after_set_up() {
    let scratch = Scratch::new();
    let game = set_up("", &format!("|auto|export {}", scratch.path("mine.txt")));
    assert_eq!(reading(read(&scratch.path("mine.txt"))).unwrap(), own_fleet(&game).join(" / "));
}

#[test]
fn a_game_says_how_many_ships_it_read() {
    set_up("--ships data/fleet.txt", "").has_line("Read 7 ships; 0 still need placing.");
    set_up("", "tests/fleets/bow-only.txt").has_line("Read 1 ship; 1 still needs placing.");
    run("duel --ships data/classic.txt", "").has_line("Read 5 ships; 5 still need placing.");
}

#[test]
fn list_rules_and_slips_work_at_every_prompt_and_lose_nothing() {
    let script = ["2", "Raft", "1", "J1", "Tug", "2", "A", "1", "E"];
    for count in 0..=script.len() {
        let words = [&script[..count], &["LIST", "rules", "\x1b[A"], &script[count..]].concat();
        let game = set_up("", &words.join("|"));
        assert_eq!(own_fleet(&game), ["R Raft (1): J1", "T Tug (2): A1 B1"]);
        assert_eq!((game.lines_with("head ->").len(), game.lines_with("Refused").len()), (1, 1));
        game.says("a row, a column or a diagonal").says("arrow keys do not work");
    }
    assert_eq!(
        set_up("", "hlep|1|Tug|hlep|1|hlep|A1|hlep").lines_with("Type help to see").len(),
        4
    );
}

#[test]
fn a_ship_that_does_not_fit_is_said_to_start_again_from_x() {
    let game = set_up("", "1|Tug|2|J|1|E|se|J|1|S");
    let refusals = game.lines_with("Refused");
    assert!(refusals[0].ends_with("It starts again from X."), "{refusals:?}");
    assert!(refusals[1].contains("\"se\" is a direction, but the bow comes first"), "{refusals:?}");
    assert_eq!(own_fleet(&game), ["T Tug (2): J1 J2"]);
}

#[test]
fn every_prompt_leaves_room_for_a_long_answer() {
    let game = set_up("--size 26", "help|1|help|Tug|help|10|help|M|help|13|help|E|help");
    let paper = run("assist --quiet --salvo --size 26", "help\n");
    let prompts = [game.lines_with(": help"), paper.lines_with(": help")].concat();
    assert_eq!(prompts.len(), 8);
    assert!(prompts.iter().all(|line| line.len() - "help".len() <= 55), "{prompts:?}");
}

#[test]
fn random_and_auto_work_at_y_and_the_direction_as_at_x() {
    for (word, rest) in [("auto", ""), ("random", "|auto")] {
        let at_x = set_up("--preset classic", &format!("{word}{rest}"));
        assert_eq!(own_fleet(&at_x).len(), 5);
        for before in ["B", "B|2", "B2"] {
            let later = set_up("--preset classic", &format!("{before}|{word}{rest}"));
            assert_eq!(own_fleet(&later), own_fleet(&at_x));
        }
        // A bow from a file is the player's own choice, and stays.
        set_up("--ships tests/fleets/bow-only.txt", word).says("K Ketch (3): A1 ");
    }
}

#[test]
fn a_count_in_words_is_told_to_use_digits() {
    for count in ["five", "5 ships", "2.5"] {
        let game = set_up("", count).says("type the number in digits, such as 5, or the name of a");
        assert!(!game.stdout.contains("os error"));
    }
}

#[test]
fn two_ends_may_have_a_dash_between_them() {
    for answer in ["A1-A3", "a1 - a3", "A-1-A-3", "A1–A3", "A1 to A3", "1A-3A", "A1, A3"] {
        let game = set_up("", &format!("1|Yawl|3|{answer}"));
        assert_eq!(own_fleet(&game), ["Y Yawl (3): A1 A2 A3"], "{answer}");
    }
    for answer in ["A1,,A3", "A1\u{a0}A3"] {
        let game = set_up("", &format!("1|Yawl|3|{answer}"));
        assert_eq!(own_fleet(&game), ["Y Yawl (3): A1 A2 A3"], "{answer}");
    }
    assert_eq!(own_fleet(&set_up("", "1|Tug|2|B-7|across")), ["T Tug (2): B7 C7"]);
}

#[test]
fn a_whole_ship_may_be_typed_at_the_type_prompt() {
    let game = set_up("", "4|Cruiser, 3, B, 2, S, K|Kayak,1,J10|Tug, 2|A1 E|Yawl, 3, E, 5|SE");
    let fleet =
        ["K Cruiser (3): B2 B3 B4", "A Kayak (1): J10", "T Tug (2): A1 B1", "Y Yawl (3): E5 F6 G7"];
    assert_eq!(own_fleet(&game), fleet);
    assert!(game.lines_with("Size").is_empty() && game.lines_with("Refused").is_empty());
}

#[test]
fn a_wrong_whole_ship_is_refused_and_a_name_with_a_comma_stays_a_name() {
    let game = set_up("", "1|Tug, 11|Tug, 2, Z, 1, E|Tug, 2, J, 1, E|J1 S");
    assert_eq!((game.lines_with("Refused").len(), game.lines_with("Type of").len()), (3, 3));
    assert_eq!(own_fleet(&game), ["T Tug (2): J1 J2"]);
    let game = set_up("", "2|Raft, 1, A, 1|Row boat, 11|Save the Whales, 11");
    assert_eq!(game.lines_with("size is 1 to 10").len(), 2, "{}", game.stdout);
    for name in ["Smith, J", "Cruiser, Heavy", "Tug 2", "Tug, 2, A, 1, sideways"] {
        let game = set_up("", &format!("1|{name}|1|A1"));
        assert_eq!(own_fleet(&game), [format!("{} {name} (1): A1", &name[..1])]);
        assert_eq!(game.stdout.contains("taken as the type"), name.contains(','));
    }
}

#[test]
fn auto_never_moves_a_whole_ship_that_was_typed_later() {
    let game = set_up("--size 26", "3|Raft|1|auto|Tug, 2, A, 1, E|Yawl, 3");
    assert_eq!((own_fleet(&game).len(), own_fleet(&game)[1]), (3, "T Tug (2): A1 B1"));
}
