//! The fleet reader tolerates spelling, and never meaning. `/` separates the lines of a file here.

use battleship::internal::{Purpose, read_fleet};

use crate::helpers::support::*;

fn lines(file: &str) -> Result<String, String> {
    reading(file.replace(" / ", "\n"))
}

#[test]
fn a_type_ends_at_a_colon_a_bracket_or_a_dash_that_only_values_follow() {
    let placed = "Carrier (5), A1, E|Carrier - 5, A1, E|Carrier: 5, A, 1, E|Carrier-5, A1, E|\
        Carrier: A1, A2, A3, A4, A5|Carrier: A1, east|Carrier (5): A1, B1, C1, D1, E1|\
        Carrier – 5 squares; A1; right|Carrier = 5, 1, 1, E|Carrier [size 5]\tA1\tE|\
        Carrier (5), A1, E1|Carrier, 5 holes, A1, E|Carrier (5 squares) A1 E";
    for line in placed.split('|') {
        let squares = if line.contains("A2") { "A1 A2 A3 A4 A5" } else { "A1 B1 C1 D1 E1" };
        assert_eq!(lines(line), Ok(format!("C Carrier (5): {squares}")), "{line}");
    }
    for line in ["- Carrier (5 squares)", "Carrier: 5 holes", "Carrier-5", "Carrier 5 spaces"] {
        assert_eq!(lines(line).as_deref(), Ok("C Carrier (5): not placed"), "{line}");
    }
    let mixed = "Big Tug: 3, A1, E / Raft: 1, J, 10 / Yawl: 2";
    let ships = "B Big Tug (3): A1 B1 C1 / R Raft (1): J10 / Y Yawl (2): not placed";
    assert_eq!(lines(mixed).as_deref(), Ok(ships));
}

#[test]
fn a_name_with_such_a_mark_stays_a_name() {
    for name in ["U-96", "K-9", "Carrier-5", "Tug (2)", "Tug (blue)", "HMS: Victory", "Tug - 2"] {
        for rest in ["3", "3, A, 1, E", "3, B2"] {
            let ship = lines(&format!("{name}, {rest}")).unwrap();
            assert!(ship.contains(&format!(" {name} (3): ")), "{ship}");
        }
    }
    for line in ["U-2", "U-2, A1, E", "Destroyer-1, A1, E", "Each grid has 10 squares"] {
        assert!(lines(line).is_err(), "{line}");
    }
}

#[test]
fn the_assignments_own_lists_are_read_with_what_students_add_to_them() {
    let second = "- Aircraft Carrier (5 squares) / - Battleship (4 squares) / - Tug (1 square)";
    let ships = ["A Aircraft Carrier (5)", "B Battleship (4)", "T Tug (1)"];
    let unplaced = ships.map(|ship| format!("{ship}: not placed")).join(" / ");
    for top in
        ["", "Name: Jane Doe / ", "Name: Jane Doe / Student ID: 12345 / Date: 3 May, 2026 / "]
    {
        assert_eq!(lines(&format!("{top}{second}")).as_ref(), Ok(&unplaced), "{top}");
    }
    let first = "Ship Type, Board Symbol, Ship Size: / Patrol Boat P 2 A1 E / Kayak K 1 J10";
    assert_eq!(lines(first).as_deref(), Ok("P Patrol Boat (2): A1 B1 / K Kayak (1): J10"));
    assert_eq!(
        lines("Date: 3 / Tug: 2").unwrap(),
        "D Date (3): not placed / T Tug (2): not placed"
    );
}

#[test]
fn a_line_that_could_mean_something_else_is_refused() {
    for (file, start) in [
        ("Carrier, A, 1, A, 5", "1: the columns could be type, symbol, size"),
        ("Tug, B, 1, C, 3 / Carrier A, A, 5, A, 1", "2: the columns could be"),
        ("Ship,#,Size / Cruiser,2,3 / Tug,3,2", "1: the column \"#\" is unclear"),
        ("#,Ship,Size / 2,Cruiser,3 / 3,Tug,2", "3: the column \"#\" does not number the rows"),
        ("Battleship: 1 / Cruisers: 2 / Destroyers: 3", "2: it could be a quantity"),
        ("Cruiser A9 E 3 / Patrol Boat E 2", "2: it has a field less than line 1, and that could"),
        ("Type Size Column Row Direction / Tug 2 I 7 S / Yawl 2 E E", "3: its row and its column"),
        ("Type Size Row Column Direction / Tug 2 C 4 S / Yawl 2 7 E", "3: it has a field less"),
        ("Tug (2), A, 1", "1: its type could be \"Tug (2)\" or \"Tug\""),
        ("Name: Tug / Size: 2 / X: A / Y: 1", "3: "),
    ] {
        let said = lines(file).expect_err(file);
        assert!(said.starts_with(start), "{file}: {said}");
    }
    let plain = "\"Cruisers\", 3 / Destroyers, 2, A1, E";
    assert_eq!(lines(plain).unwrap(), "C Cruisers (3): not placed / D Destroyers (2): A1 B1");
    run("--seed 1 --quiet", &answers("1|Cruisers, 3|auto|fleet")).says("Cruisers (3): ");
}

#[test]
fn what_is_no_fleet_gets_one_complaint_and_no_guess() {
    for file in ["{ / \"ships\": [ / ] / }", "Tug / 3 / B / 2", "<fleet> / <ship/> / </fleet>"] {
        let said = lines(file).unwrap_err();
        assert!(said.starts_with(char::is_numeric) && !said.contains(" / "), "{said}");
        assert!(["quote", "#", "header"].iter().all(|guess| !said.contains(guess)), "{said}");
    }
}

#[test]
fn the_correct_line_that_is_offered_mends_the_file() {
    for top in [
        "Tug, 2, A, 5, E",
        "Tug A5 E 2",
        "A5;E;2",
        "3 Tug",
        "Tug | A5 | B5",
        "T Tug (2): A5 B5",
        "Size;Name",
        "id,row,col,Dir,Size",
        "from 0\nsymbol x1 y1 x2 y2",
        "Name,End,Start",
    ] {
        let file = |last: &str| format!("{top}\n{last}");
        let bad = top.lines().last().unwrap().replace(char::is_alphanumeric, "99");
        let refusal = read_fleet(file(&bad).as_bytes(), rules(10, true), Purpose::Layout);
        let mended = file(&refusal.expect_err(top).correct_line.unwrap());
        assert!(reading(&mended).is_ok(), "{mended}: {:?}", reading(&mended));
    }
}
