//! The many ways to write a fleet, and the slips that must not pass for one.

use std::collections::BTreeSet;

use battleship::internal::{Entry, Purpose, Style, fleet_of, next_type, read_fleet, write_fleet};
use battleship::{Board, Coord, Direction, Ship};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::helpers::support::*;

#[track_caller]
fn assert_all_read_as(ships: &str, files: &[&str]) {
    for file in files {
        assert_eq!(reading(file).as_deref(), Ok(ships), "{file}");
    }
}

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (file, cause) in cases {
        assert!(reading(file).is_err_and(|all| all.contains(cause)), "{file}: {:?}", reading(file));
    }
}

#[test]
fn remarks_and_titles_are_no_ships() {
    let above = "2|2 ships|Ships: 2|NumShips=2|ship_count 2|Fleet size: 2|10x10|10 10|10,10|10 x 10|\
        10\n2|Board size: 10|Grid 10 by 10|Rows: 10\nColumns: 10|Player 1|Week 3|Ann's fleet\n2|-----";
    let below = "Total 2|Total: 5|TOTAL;2;5|\"Total\",\"5\"|Total ships: 2|2 ships";
    let files = above.split('|').map(|line| format!("{line}\nKetch 3\nTug 2"));
    for file in files.chain(below.split('|').map(|line| format!("Ketch 3\nTug 2\n{line}"))) {
        assert_all_read_as("K Ketch (3): not placed / T Tug (2): not placed", &[&file]);
    }
    assert_refused(&[
        ("Ships: 2\nTug 2", "1: it says 2 ships, and the file has 1"),
        ("Tug 2\nTotal, 7", "2: the total is neither"),
        ("Name,Size\nTug,2\nTotal,7", "3: the total is neither"),
        ("8\n1\nTug 2", "use --size 8"),
        ("12 12\nTug, 2, L, 12, N", "use --size 12"),
        ("10x8\nTug 2", "grids are square"),
        ("Player 1\nTug 2\nPlayer 2\nTug 2", "3: \"Player\" is a label"),
        ("Tug 2\nWeek 3", "2: \"Week\" is a label"),
        ("Ketch 3\nName,Size\nTug,2", "1: a ship stands above"),
        ("Battleship\nTug 2", "1: \"Battleship\" does not fit the form type, size"),
        ("Ketch, three\nTug, 2, A, 1, E", "1: \"three\" cannot be the size"),
    ]);
}

#[test]
fn fields_may_stand_in_any_order_that_has_one_reading() {
    assert_all_read_as(
        "C Cruiser (3): B2 B3 B4",
        &[
            "Cruiser,B,2,V",
            "Cruiser B2 V 3",
            "B2 S 3 Cruiser",
            "Cruiser 3 V B2",
            "Cruiser size 3 at B2 facing south",
            "Cruiser (B, 2) down 3",
            "Cruiser: B2-B4",
            "Cruiser B2 to B4",
            "Cruiser B2-B4 3",
            "Cruiser [B2, B4, B3]",
            "Cruiser,B,2,B,4,3",
            "C Cruiser (3): B2 B3 B4",
            "1. Cruiser 3 B2 VD",
            "Cruiser | 3 | B2 | S",
            "| Name | Size | Bow | Dir |\n|---|---|---|---|\n| Cruiser | 3 | B2 | S |",
            "Name,End,Start\nCruiser,B4,B2",
            "Name;Position\nCruiser;B2 B3 B4",
            "SHIPNAME,startcell,HorizVert\nCruiser,B2,V",
            "Schiff;Felder;Anfang;Richtung\nCruiser;3;B2;S",
            "Name,Notes,Size,Bow,Dir\nCruiser,slow; #1: grey,3,B2,S # a comment, too",
        ],
    );
    let nameless =
        ["B2 V 3", "V B2 3", "3,V,B2", "S 3 B2", "B 2 V 3", "B2 B4", "Bow,Size,Dir\nB2,3,S"];
    assert_all_read_as("A Ship 1 (3): B2 B3 B4", &nameless);
}

#[test]
fn the_other_lines_settle_a_line_with_two_readings() {
    let cases = [
        ("Kayak,J,10", "J Kayak (10): not placed"),
        ("Destroyer,A,1,H\nKayak,J,10", "D Destroyer (2): A1 B1 / K Kayak (1): J10"),
        ("J10 1", "J J10 (1): not placed"),
        ("A1 H 2\nJ10 1", "A Ship 1 (2): A1 B1 / B Ship 2 (1): J10"),
        ("Cruiser;J10", "C Cruiser (3): not placed"),
        ("Cruiser;J10\nH1;H2", "C Cruiser (1): J10 / A Ship 1 (2): H1 H2"),
        ("B 4 A1\nS 3 A2", "B B (4): not placed / S S (3): not placed"),
        ("Tug T 2\nK19 S 3", "T Tug (2): not placed / S K19 (3): not placed"),
    ];
    for (file, ships) in cases {
        assert_all_read_as(ships, &[file]);
    }
}

#[test]
fn odd_names_are_still_names() {
    for name in ["U2", "B2", "R2-D2", "Ship", "Ship 1", "Fleet Tender", "North Star", "🚢", "X"] {
        let ships = reading(format!("{name}, 3")).unwrap();
        assert!(ships.ends_with(&format!(" {name} (3): not placed")), "{ships}");
    }
    assert_all_read_as("K K19 (3): A1 B1 C1", &["K19, 3, A, 1, E"]);
    assert_all_read_as("T Total (3): not placed", &["\"Total\", 3"]);
    assert_all_read_as(
        "D Destroyer #1 (3): not placed",
        &["Name,Size\nDestroyer #1,3", "Size,Name\n3,Destroyer #1"],
    );
    assert_all_read_as(
        "T Tug (2): not placed",
        &["Tug - 2", "Tug=2", "ID,Name,Size\n#1,Tug,2\n#Yawl,3"],
    );
}

#[test]
fn a_slip_is_named_and_never_read_as_something_else() {
    assert_refused(&[
        ("Destroyer #1, 3", "# starts a comment"),
        ("Name,Count\nKetch,3", "1: it gives a quantity: write one line for each ship"),
        ("Name,Qty,Start,Dir\nCruiser,1,B2,S", "1: it gives a quantity"),
        ("Schiff;Anzahl\nKetch;3", "1: \"Anzahl\" cannot be the size"),
        ("Schiff;Felder;Zeile;Spalte;Richtung\nTug;2;1;5;S", "does not fit the form"),
        ("2 Destroyers", "quantity"),
        ("2x Destroyer 2", "quantity"),
        ("2 x Ketch", "quantity"),
        ("1 Carrier\n2 Battleship", "may be a list's"),
        ("Carrier 0 0 H", "from 0"),
        ("Tug 2 A0 H", "from 0"),
        ("5 0 0 1", "from 0"),
        ("Carrier 3 4 H", "no known form"),
        ("5,4,3,3,2", "no known form"),
        ("[\n{\"name\": \"Tug\", \"size\": 2}\n]", "no known form"),
        ("Row boat,\nTug,2", "1: \"Row boat\" does not fit"),
        ("Name,Size\nKayak,", "2: \"Kayak\" does not fit"),
        ("Carrier,K,1,H", "off the grid"),
        ("K11 V 4", "off the grid"),
        ("B2 R 4", "unclear"),
        ("A1,H", "no size"),
        ("B2 B3 B5", "gap at B4"),
        ("B2 B3 B3 B4", "twice"),
        ("Tug B2 B3 east", "direction disagrees"),
        ("H1 H2\nKetch B2 S", "2: \"Ketch B2 S\" has no size"),
        ("Ketch, 3, B", "1: "),
        ("Ketch, 3, B, 2, sideways", "\"sideways\" cannot be the direction"),
        ("Ketch,,B,2", "no size"),
        ("Yawl, C, 8, E, 8", "two ways"),
        ("-, 3", "1: "),
        ("Size;Name\n#N/A;Ketch\n2;Tug", "2: "),
        ("Ketch,3,#REF!,2,S", "#REF!"),
    ]);
}

/// A 10x10 drawing with these rows at the top.
fn drawn(top: &[&str]) -> String {
    (0..10).map(|y| format!("{:.<10}\n", top.get(y).unwrap_or(&""))).collect()
}

#[test]
fn a_drawing_is_read_only_if_it_shows_each_ship() {
    let ships = "S Ship 1 (2): A1 B1 / S Ship 2 (1): D1";
    let plain = drawn(&["SS.S"]);
    assert_all_read_as(
        ships,
        &[&plain, &plain.replace('.', "~"), &format!("10\n2 ships\n{plain}")],
    );
    assert_refused(&[
        (&drawn(&["", "SS", "S"]), "2: the Ss that touch A2 are not one straight run"),
        (&drawn(&["SS", "..SS"]), "not one straight run"),
        (&drawn(&["", "..###"]), "2: this row has 2 squares"),
        (&drawn(&["", "..33"]), "2: a drawing has only letters"),
        ("S..\nS..\n...", "use --size 3"),
    ]);
}

const NAMES: [&str; 6] =
    ["Tug", "Patrol Boat", "Frégate", "Queen Anne's Revenge", "大和", "U-boat"];

/// `#` stands for the separator. The rest is in `write_ship`.
const FORMS: [&str; 16] = [
    "NAME#SIZE#X#Y#DIR",
    "NAME#SIZE#BOW#DIR",
    "NAME#BOW#DIR#SIZE",
    "NAME#X#Y#WAY#SIZE",
    "SIZE#NAME#BOW#WAY",
    "BOW#WAY#SIZE#NAME",
    "NAME#BOW#STERN",
    "NAME#SIZE#BOW-STERN",
    "NAME#ALL",
    "ALL",
    "BOW-STERN",
    "SIZE#BOW#STERN",
    "BOW#DIR#SIZE",
    "SIZE#BOW#DIR",
    "DIR#SIZE#BOW",
    "Direction#Row#Col#ShipLength#Name\nDIR#Y#X#SIZE#NAME",
];

fn write_ship(form: &str, separator: &str, ship: &Ship) -> String {
    let squares: Vec<String> = ship.squares().map(|square| square.to_string()).collect();
    let ways = "north northeast east southeast south southwest west northwest";
    let fields = form.split('#').map(|field| match field {
        "NAME" => ship.ship_type.clone(),
        "SIZE" => ship.ship_size.to_string(),
        "X" => squares[0][..1].to_string(),
        "Y" => squares[0][1..].to_string(),
        "DIR" => ship.direction.to_string(),
        "WAY" => ways.split(' ').nth(ship.direction as usize).unwrap().to_string(),
        "ALL" => squares.join(separator),
        _ => field.replace("BOW", &squares[0]).replace("STERN", &squares[squares.len() - 1]),
    });
    fields.collect::<Vec<_>>().join(separator) + "\n"
}

/// Each ship's name and squares.
fn ships_in(text: &str) -> Result<Vec<(String, Vec<Coord>)>, String> {
    let file = read_fleet(text.as_bytes(), rules(10, true), Purpose::Layout);
    let ship = |entry: &Entry| {
        let squares = entry.position().into_iter().flat_map(|at| at.squares(entry.kind.size));
        (entry.kind.name.clone(), squares.collect())
    };
    file.map(|file| file.entries.iter().map(ship).collect()).map_err(|why| format!("{text}{why:?}"))
}

fn any_board() -> impl Strategy<Value = Board> {
    (subsequence(&NAMES, 2..=6), any::<u64>()).prop_map(|(names, seed)| {
        // The first ship is longer than a square: a file of lone squares says too little.
        let sizes = [2 + seed as usize % 4, 1, 3, 5, 2, 1];
        let fleet = fleet_of(&names.into_iter().zip(sizes).collect::<Vec<_>>());
        random_board(rules(10, true), &fleet, Style::Uniform, seed)
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_fleet_in_any_form_reads_back_exactly(
        board in any_board(),
        form in select(&FORMS[..]),
        separator in select(&[" ", ",", ", ", ";", "\t", ":", " | "][..]),
        above in select(&["", "COUNT\n", "10x10\nCOUNT ships\n", "# Mine\n\n"][..]),
        below in select(&["", "Total COUNT"][..]),
    ) {
        let (header, form) = form.split_once('\n').unwrap_or(("", form));
        let rows: String = board.ships().map(|ship| write_ship(form, separator, ship)).collect();
        let text = format!("{above}{}\n{rows}{below}", header.replace('#', separator));
        let text = text.replace("COUNT", &board.ships().count().to_string());
        let name = |number, ship: &Ship| if form.contains("NAME") { ship.ship_type.clone() } else { format!("Ship {number}") };
        let ships = (1..).zip(board.ships()).map(|(number, ship)| (name(number, ship), ship.squares().collect()));
        prop_assert_eq!(ships_in(&text), Ok(ships.collect()));
    }

    #[test]
    fn a_drawn_fleet_reads_back_exactly(board in any_board(), water in select(&['.', '_', '-', '~'][..]), framed: bool) {
        let mut text = if framed { "   A B C D E F G H I J\n" } else { "" }.to_string();
        for y in 0..10 {
            let ship_at = |x| board.ships().find(|ship| ship.squares().any(|own| own == Coord::new(x, y)));
            let row = (0..10).map(|x| ship_at(x).map_or(water, |ship| ship.symbol).to_string());
            let row = row.collect::<Vec<_>>().join(if framed { " " } else { "" });
            text += &if framed { format!("{:2} {row}\n", y + 1) } else { row + "\n" };
        }
        let sorted = |ships: Vec<Vec<Coord>>| ships.into_iter().map(BTreeSet::from_iter).collect::<BTreeSet<_>>();
        let read = ships_in(&text).map(|ships| sorted(ships.into_iter().map(|(_, squares)| squares).collect()));
        prop_assert_eq!(read, Ok(sorted(board.ships().map(|ship| ship.squares().collect()).collect())));
    }

    #[test]
    fn a_saved_fleet_reads_back_whatever_its_names(name in "[a-zA-Z2#,;:\"'|=(é -]{1,12}|Total|B2|5", placed in 0..3) {
        let kind = next_type(&[], name.trim(), 3);
        prop_assume!(!kind.name.is_empty());
        let entries = [Entry { kind, bow: (placed > 0).then(|| at("C4")), direction: (placed > 1).then_some(Direction::South) }];
        let file = read_fleet(write_fleet(&entries).as_bytes(), rules(10, true), Purpose::Layout);
        prop_assert_eq!(file.unwrap().entries, entries);
    }
}

#[test]
fn the_longest_ship_may_list_every_square() {
    for (gap, separator) in [("", " "), (" ", ", "), (",", ",")] {
        let squares: Vec<String> = (1..=26).map(|y| format!("B{gap}{y}")).collect();
        let line = format!("The Long Serpent{separator}{}", squares.join(separator));
        let file = read_fleet(line.as_bytes(), rules(26, true), Purpose::Layout).unwrap();
        assert_eq!(file.entries[0].kind.size, 26);
    }
}
