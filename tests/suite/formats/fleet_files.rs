//! The fleet reader and `battleship check`.

use crate::helpers::support::*;

fn check(name: &str) -> Run {
    run(&format!("check --quiet tests/fleets/{name}"), "")
}

#[test]
fn the_sample_files_are_read_exactly() {
    let unplaced = |ships: &[&str]| {
        ships.iter().map(|ship| format!("{ship}: not placed\n")).collect::<String>()
    };
    let seven = [
        "A Aircraft Carrier (5)",
        "B Battleship (4)",
        "C Cruiser (3)",
        "S Submarine (3)",
        "P Patrol Boat (2)",
        "K Kayak (1)",
        "R Row boat (1)",
    ];
    let cases = [
        ("table.txt", &*unplaced(&seven)),
        (
            "edges.txt",
            "L Longship (5): F10 G10 H10 I10 J10\nK Ketch (3): J1 I2 H3\nS Sloop (2): A2 A1\nR Raft (1): E5\n",
        ),
        ("crossing.txt", "S Sloop (2): A1 B2\nK Ketch (2): B1 A2\n"),
        ("spreadsheet.csv", "F Frégate (4): C2 C3 C4 C5\nT Tug 7 (2): A9 B9\n"),
        ("names-only.csv", "C carrier (5): F1 G1 H1 I1 J1\nS SUBMARINE (3): A8 A9 A10\n"),
        ("colons.txt", &unplaced(&["G Galleon (4)", "T Tug_Boat (2)", "U Tug_Boat (2)"])),
        ("count-line.txt", "K Ketch (3): B2 B3 B4\nT Tug (2): D4 E4\n"),
        ("count-words.txt", "K Ketch (3): B2 B3 B4\nT Tug (2): D4 E4\n"),
        ("ends.txt", "K Ketch (3): B2 B3 B4\nB Barge (4): D5 E6 F7 G8\nT Tug (2): A9 B9\n"),
        ("squares.txt", "S Sloop (3): C3 D3 E3\nT Tug (2): H1 H2\nC Cruiser (1): J10\n"),
        ("nameless.txt", "A Ship 1 (4): B2 B3 B4 B5\nB Ship 2 (3): D7 E7 F7\n"),
        ("drawn.txt", "K Ship 1 (3): B2 C3 D4\nT Ship 2 (2): H3 I3\nR Ship 3 (1): J8\n"),
        ("joined-header.csv", "D Destroyer (2): B2 B3\nC Cruiser (3): J9 I9 H9\n"),
        ("hash-and-notes.csv", "K Ketch (3): B2 B3 B4\n"),
        ("bow-only.txt", "K Ketch (3): bow at A1, no direction\n"),
        ("numbered.txt", &unplaced(&["C Carrier (5)", "B Battleship (4)"])),
    ];
    for (name, ships) in cases {
        assert_eq!(check(name).exits(0).stdout, format!("tests/fleets/{name}\n{ships}"));
    }
}

#[test]
fn the_bad_samples_name_the_line_and_the_cause() {
    check("bad-overlap.txt")
        .exits(1)
        .warns("bad-overlap.txt:2:")
        .warns("overlaps Ketch at C2")
        .warns("A correct line");
    check("bad-off-grid.txt").exits(1).warns(":1:").warns("leaves the grid");
    check("bad-zero.txt").exits(1).warns(":1:").warns("X and Y count from 1");
    let three = check("bad-three-lines.txt")
        .exits(1)
        .warns(":2: \"two\" cannot be the size")
        .warns(":3: \"sideways\" cannot be the direction");
    assert!(!three.warns(":4: \"0\" cannot be the size").stderr.contains(":1:"));
    check("bad-count.txt").exits(1).warns(":1: it says 3 ships, and the file has 2");
    check("bad-grid-line.txt").exits(1).warns(":1: ").warns("use --size 8");
    check("bad-grid-line.txt --size 8")
        .exits(0)
        .says("Ketch (3): not placed\nT Tug (2): not placed");
    let squares = check("bad-squares.txt").exits(1).warns(":1: its squares have a gap at E3");
    squares
        .warns(":2: its squares are not in one straight line")
        .warns(":3: its size or direction disagrees");
    check("bad-no-size.csv").exits(1).warns(":3: it has no size");
    check("bad-ship-above-header.txt").exits(1).warns(":1: a ship stands above the header");
    check("bad-size-and-count.txt").exits(1).warns("fits no known form");
    check("bad-crowded.txt").exits(0);
    check("bad-crowded.txt --size 5").exits(1).warns("28 squares cannot fit in the 25");
}

#[test]
fn check_goes_on_after_a_bad_file() {
    run("check tests/fleets/bad-zero.txt data/classic.txt", "")
        .exits(1)
        .has_line("D Destroyer (2): not placed");
}

#[test]
fn every_shape_and_separator_gives_the_same_ship() {
    let lines = [
        "Cruiser, 3, B, 2, S, C",
        "Cruiser;3;2;2;down;;;",
        "Cruiser\t3\tB\t2\tV # a comment",
        "Cruiser\t\t3\t\tB2\t\tS",
        "Cruiser,\t3,\tB2,\tS",
        "Cruiser:3:b2:s",
        "Cruiser 3 B2 south",
        "Cruiser (3) B 2 S",
        "Cruiser[3] B2 S",
        "Cruiser, size 3, B2 south",
        "\"Cruiser\",\"3.0\",\"B,2\",\"S\"",
        "\"Cruiser, 3, B, 2, S\"",
        "“Cruiser” 3 B2 S",
        "Cruiser,B2,V",
        "3 Cruiser B2 south",
        "Cruiser;3,00E+00;2.0;2E+00;S",
        "Fleet 3\nrow,col,Ship Size,shipType,Heading,Notes\n2,2,3,Cruiser,S,\"fast, grey\"",
        "sep=;\n;Name;Start;Dir\n1;Cruiser;B2;S",
        "name size row column dir\nCruiser 3 2 B S",
    ];
    for line in lines {
        assert_eq!(reading(line).as_deref(), Ok("C Cruiser (3): B2 B3 B4"), "{line}");
    }
    for line in [
        "Patrol Boat P 2",
        "P Patrol Boat 2",
        "2 Patrol Boat",
        "Patrol Boat (2)",
        "Patrol Boat,2,,,,P",
    ] {
        assert_eq!(reading(line).as_deref(), Ok("P Patrol Boat (2): not placed"), "{line}");
    }
}

#[test]
fn names_keep_their_text() {
    let cases = [
        ("\"No. #1, \"\"Ace\"\"\", 2", "N No. #1, \"Ace\" (2): not placed"),
        ("Patrol\u{a0}Boat,A1,H", "P Patrol Boat (2): A1 B1"),
        ("Smith, Jr; 2", "S Smith, Jr (2): not placed"),
        ("Queen Anne's Revenge 2", "Q Queen Anne's Revenge (2): not placed"),
        ("\"Tug 7\" 2 A9 E", "T Tug 7 (2): A9 B9"),
        ("大和, 1, A, 1", "A 大和 (1): A1"),
        ("Raft, 1, J, 10, R", "R Raft (1): J10"),
        ("Tug, 2\nYawl, 3, , , , T", "U Tug (2): not placed / T Yawl (3): not placed"),
    ];
    for (text, ships) in cases {
        assert_eq!(reading(text).as_deref(), Ok(ships));
    }
}

#[test]
fn doubtful_lines_are_refused_and_never_guessed() {
    let cases = [
        ("Ketch, 3, 4", "no known form"),
        ("Tug 7 2", "no known form"),
        ("Ketch, 3, A, 5, R", "unclear"),
        ("Tug;2\nKetch;2,5", "\"2,5\" cannot be the size"),
        ("Tug, 2\nKetch, 2.5", "\"2.5\" cannot be the size"),
        ("Ketch, 3, A, , E", "no known form"),
        ("Ketch, A1, E", "no size follows"),
        ("Ketch", "no known form"),
        ("Tug, 2\nSloop, two, A, 3, E", "\"two\" cannot be the size"),
        ("Ketch, 3, A, 1, E, K, extra", "no known form"),
        ("\"Ketch, 3", "never closed"),
        ("Ke\x07tch, 3", "control"),
        ("Name, Size, Count\nKetch, 3, 2", "quantity"),
        ("Ketch 3\nTug 2\nName Size\nYawl 3", "1: a ship stands above"),
        ("Name, X, Y\nKetch, A, 2", "no size follows"),
        ("Ketch, 3, A, 1, E\nName, Size\nTug, 2", "above the header"),
    ];
    for (text, cause) in cases {
        assert!(
            reading(text).is_err_and(|problems| problems.contains(cause)),
            "{text}: {:?}",
            reading(text)
        );
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        for (mark, last) in [("", ""), ("\u{feff}", ""), ("", "\x1a")] {
            let text = format!("{mark}Frégate, 2, A, 1, E{end}{end}Œuf, 1{end}{last}");
            assert_eq!(reading(text).unwrap(), "F Frégate (2): A1 B1 / U Œuf (1): not placed");
        }
    }
}

#[test]
fn a_file_that_is_not_utf_8_is_refused_with_how_to_save_it() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let windows_1251 = b"Tug, 2\n\xcb\xe8\xed\xea\xee\xf0, 4".to_vec();
    for (bytes, line) in [(utf16("\u{feff}Tug, 2"), 1), (utf16("Tug, 2"), 1), (windows_1251, 2)] {
        let said = reading(bytes).unwrap_err();
        assert!(
            said.starts_with(&format!("{line}: the file is not plain text in UTF-8")),
            "{said}"
        );
        assert!(said.contains("Excel") && said.contains("Notepad"));
    }
    let rich = reading("{\\rtf1\\ansi Tug, 2\\par}").unwrap_err();
    assert_eq!(rich, "1: the file is rich text: save it as plain text (.txt)");
}

#[test]
fn the_limits_are_enforced() {
    assert!(reading("Raft, 1\n".repeat(100)).is_ok());
    assert_eq!(
        reading("Raft, 1\n".repeat(105)),
        Err("101: a fleet has at most 100 ships".to_string())
    );
    assert!(reading("é".repeat(40) + ", 1").is_ok() && reading("é".repeat(41) + ", 1").is_err());
    let scratch = Scratch::new();
    let check = |content: &str, options| {
        run(&format!("check {options} {}", scratch.file("fleet.txt", content)), "").exits(1)
    };
    check(&"#".repeat((1 << 20) + 1), "").warns("larger than 1 MiB");
    check("# nothing\n", "").warns("no ships");
    check(&"Barge, 4\n".repeat(9), "--size 6 --no-diagonals").warns("found no layout");
}

#[test]
fn a_bad_file_gets_at_most_twenty_complaints() {
    let scratch = Scratch::new();
    let check =
        |content: String| run(&format!("check {}", scratch.file("junk", content)), "").exits(1);
    let slips =
        check(format!("Tug, 2\n{}", "Ketch, 0\n".repeat(25))).warns(": and 5 more bad lines");
    assert_eq!(slips.stderr.lines().count(), 22);
    for junk in ["x\n".repeat(1 << 19), ("a 1 ".repeat(9) + "\n").repeat(2_000)] {
        assert_eq!(check(junk).warns(":251: the file is too long").stderr.lines().count(), 2);
    }
}

#[test]
fn every_skipped_title_is_named_on_stderr() {
    let scratch = Scratch::new();
    let file = scratch.file("fleet.csv", "CS 101\n\nFleet 3\nName,Size\nTug,2");
    let checked = run(&format!("check {file}"), "").exits(0).has_line("T Tug (2): not placed");
    checked
        .warns(":1: skipped as a title: \"CS 101\"")
        .warns(":3: skipped as a title: \"Fleet 3\"");
}
