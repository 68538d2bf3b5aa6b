//! The fleet reader and `battleship check`.

use battleship::console::render::lines::entry_line;
use battleship::formats::fleet_file::{self, Purpose};

use crate::support::*;

/// The ships, or the problems, joined by ` / `.
fn reading(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    match fleet_file::read(bytes.as_ref(), rules(10, true), Purpose::Layout) {
        Ok(entries) => Ok(entries.iter().map(entry_line).collect::<Vec<_>>().join(" / ")),
        Err(problems) => Err(problems
            .iter()
            .map(|problem| format!("{}: {}", problem.line, problem.cause))
            .collect::<Vec<_>>()
            .join(" / ")),
    }
}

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
        ("bow-only.txt", &unplaced(&["K Ketch (3)"])),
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
        .warns(":2: size \"two\"")
        .warns(":3: \"sideways\" is not a direction");
    assert!(!three.warns(":4: size 0").stderr.contains(":1:"));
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
        "Cruiser[3], B2, S",
        "Cruiser: 3, B2 south",
        "\"Cruiser\",\"3.0\",\"B,2\",\"S\"",
        "\"Cruiser, 3, B, 2, S\"",
        "“Cruiser” 3 B2 S",
        "Cruiser,B2,V",
        "Cruiser;3,00E+00;2.0;2E+00;S",
        "Fleet 3\nrow,col,Ship Size,shipType,Heading,Notes\n2,2,3,Cruiser,S,\"fast, grey\"",
        "sep=;\n;Name;Start;Dir\n1;Cruiser;B2;S",
        "name size row column dir\nCruiser 3 2 B S",
        "Ship, Size, Position\nCruiser 3 B2 south",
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
        ("Tug 7 2 A9 E", "T Tug 7 (2): A9 B9"),
        ("大和, 1, A, 1", "A 大和 (1): A1"),
        ("Raft, 1, J, 10, R", "R Raft (1): J10"),
        ("Tug, 2\nYawl, T, 3", "U Tug (2): not placed / T Yawl (3): not placed"),
    ];
    for (text, ships) in cases {
        assert_eq!(reading(text).as_deref(), Ok(ships));
    }
}

#[test]
fn doubtful_lines_are_refused_and_never_guessed() {
    let cases = [
        ("Ketch, 3, 4", "either number"),
        ("Ketch, 3, A, 5, R", "unclear"),
        ("Kayak 1 J,10", "two ways"),
        ("Ketch;2,5", "either number"),
        ("Ketch, 2.5", "not a whole number"),
        ("Ketch, 3, A, , E", "no Y"),
        ("Ketch, A1, E", "has no size"),
        ("Ketch", "needs a type and a size"),
        ("3 Cruiser B2 south", "1: "),
        ("Sloop, two, A, 3", "\"two\""),
        ("Ketch, 3, A, 1, E, K, extra", "7 fields"),
        ("\"Ketch, 3", "never closed"),
        ("Ke\x07tch, 3", "control"),
        ("Name, Size, Count\nKetch, 3, 2", "unknown column \"Count\""),
        ("Ketch 3\nTug 2\nName Size\nYawl 3", "2: a ship stands above"),
        ("Name, X, Y\nKetch, A, 2", "has no size"),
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
fn encodings_and_line_endings_change_nothing() {
    let text = "Frégate, 2, A, 1, E\r\n\r\nŒuf, 1\r";
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{text}");
    let files = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        b"Fr\xe9gate, 2, A, 1, E\n\x8cuf, 1".to_vec(),
    ];
    for bytes in files {
        assert_eq!(reading(bytes).as_deref(), Ok("F Frégate (2): A1 B1 / U Œuf (1): not placed"));
    }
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
