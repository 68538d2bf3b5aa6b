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
    let totals = "Total 2|Total: 5|TOTAL;2;5|\"Total\",\"5\"|Total ships: 2";
    for line in above.split('|').chain(totals.split('|')) {
        let file = format!("{line}\nKetch 3\nTug 2");
        assert_all_read_as("K Ketch (3): not placed / T Tug (2): not placed", &[&file]);
    }
    assert_refused(&[
        ("Ships: 2\nTug 2", "1: it says 2 ships, and the file has 1"),
        ("Total, 7\nTug 2", "1: the total is neither"),
        ("Name,Size\nTug,2\nTotal,2", "3: \"Total\" is a label"),
        ("Carrier, 5\nCruiser, 3\nBoats, 2", "3: \"Boats\" is a label"),
        ("Attempt 7\nYawl J9 S 2\nKetch G9 SW 2", "1: \"Attempt 7\" does not fit"),
        ("Tug, 2\nMines: 5", "2: it has \":\" between its fields, and line 1 has \",\""),
        ("8\n1\nTug 2", "use --size 8"),
        ("12 12\nTug, 2, L, 12, N", "use --size 12"),
        ("10x8\nTug 2", "grids are square"),
        ("Player 1\nTug 2\nPlayer 2\nTug 2", "3: \"Player\" is a label"),
        ("Tug 2\nWeek 3", "2: \"Week\" is a label"),
        ("Ketch 3\nName,Size\nTug,2", "1: a ship stands above"),
        ("Ketch, three\nTug, 2, A, 1, E", "1: \"three\" cannot be the size"),
    ]);
}

#[test]
fn a_ship_may_be_written_in_many_ways() {
    assert_all_read_as(
        "C Cruiser (3): B2 B3 B4",
        &[
            "Cruiser,B,2,V",
            "Cruiser B2 V 3",
            "B2 S 3 Cruiser",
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
            "Name,Notes,Size,Bow,Dir\nCruiser,slow; #1: grey,3,B2,S # a comment, too",
        ],
    );
    let nameless =
        ["B2 V 3", "B2,V,3", "3,B2,V", "B2 3 S", "B 2 V 3", "B2 B4", "Bow,Size,Dir\nB2,3,S"];
    assert_all_read_as("A Ship 1 (3): B2 B3 B4", &nameless);
}

#[test]
fn the_first_form_that_fits_every_line_is_taken() {
    let cases = [
        ("Kayak,J,10", "J Kayak (10): not placed"),
        ("Destroyer,A,1,H\nKayak,J,10", "D Destroyer (2): A1 B1 / K Kayak (1): J10"),
        ("J10, 1", "J J10 (1): not placed"),
        ("A1 H 2\nJ10 1", "A Ship 1 (2): A1 B1 / B Ship 2 (1): J10"),
        ("Cruiser;J10", "C Cruiser (3): bow at J10, no direction"),
        ("Cruiser;J10\nYawl;H1;H2;H3", "C Cruiser (1): J10 / Y Yawl (3): H1 H2 H3"),
        ("Battleship\nCruiser", "B Battleship (4): not placed / C Cruiser (3): not placed"),
        ("F7,E,1\nJ5,,3", "A Ship 1 (1): F7 / B Ship 2 (3): bow at J5, no direction"),
        ("Tug,T,2\nK19,S,3", "T Tug (2): not placed / S K19 (3): not placed"),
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
        &["Name,Size\nDestroyer #1,3", "Size,Name\n3,Destroyer #1", "Destroyer #1, 3"],
    );
    assert_all_read_as(
        "T Tug (2): not placed",
        &["Tug - 2", "Tug=2", "ID,Name,Size\n#1,Tug,2\n#Yawl,3"],
    );
}

#[test]
fn a_slip_is_named_and_never_read_as_something_else() {
    assert_refused(&[
        ("Name,Count\nKetch,3", "1: it could be a quantity: write one line for each ship"),
        ("Name,Qty,Start,Dir\nCruiser,1,B2,S", "1: it could be a quantity"),
        ("Schiff;Anzahl\nKetch;3", "1: \"Anzahl\" cannot be the size"),
        ("Schiff;Felder;Zeile;Spalte;Richtung\nTug;2;1;5;S", "5 unknown columns: \"Schiff\", "),
        ("2 Destroyers", "quantity"),
        ("2x Destroyer, 2", "quantity"),
        ("2 x Ketch, 3", "quantity"),
        ("1 Carrier\n2 Battleship", "may be a list's"),
        ("Carrier 5 0 0 H", "from 0"),
        ("Tug 2 A0 H", "from 0"),
        ("5 0 0 1\n4 2 0 1", "no known form"),
        ("Carrier 3 4 H", "1: "),
        ("5,4,3,3,2", "no known form"),
        ("[\n{\"name\": \"Tug\", \"size\": 2}\n]", "no known form"),
        ("Ketch,\nTug,2", "1: no size follows the type \"Ketch\""),
        ("Name,Size\nKayak,", "2: it has no size"),
        ("Carrier,K,1,H", "off the grid"),
        ("K11 V 4", "off the grid"),
        ("B2 R 4", "unclear"),
        ("A1,H", "1: "),
        ("B2 B3 B5", "gap at B4"),
        ("B2 B3 B3 B4", "twice"),
        ("Name,Position,Dir\nTug,B2 B3,east", "direction disagrees"),
        ("H1 H2\nKetch B2 S", "2: \"Ketch\" cannot be the position"),
        ("Tug A1 A2\nCarrier C3", "2: it names only one square"),
        ("Ketch B2, B3, B4", "could be one type, or a type and a field"),
        ("1 Carrier 5\n2 Cruiser 3", "1: "),
        ("Ketch, 3, B", "1: "),
        ("Tug, 2\nKetch, 3, B, 2, sideways", "\"sideways\" cannot be the direction"),
        ("Ketch,,B,2", "no size"),
        ("Yawl, C, 8, E, 8", "the columns could be"),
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
const FORMS: [&str; 15] = [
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
    ) {
        let (header, form) = form.split_once('\n').unwrap_or(("", form));
        // A lone square is a whole ship only beside one that lists three or more.
        prop_assume!(!form.contains("ALL") || board.ships().any(|ship| ship.ship_size > 2));
        let rows: String = board.ships().map(|ship| write_ship(form, separator, ship)).collect();
        let text = format!("{above}{}\n{rows}", header.replace('#', separator));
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
    fn a_saved_fleet_reads_back_whatever_its_names(
        ships in proptest::collection::vec((ODD_NAME, 1..4usize, 0..3, "[a-zA-Z0-9]"), 1..6),
    ) {
        let mut entries = Vec::new();
        for (row, (name, size, known, symbol)) in ships.into_iter().enumerate() {
            prop_assume!(!name.trim().is_empty());
            let mut kind = next_type(&[], name.trim(), size);
            kind.symbol = symbol.parse().unwrap();
            let bow = if known > 0 { Some(Coord::new(4, row)) } else { None };
            let direction = if known > 1 { Some(Direction::East) } else { None };
            entries.push(Entry { kind, bow, direction });
        }
        let text = write_fleet(&entries);
        let file = read_fleet(text.as_bytes(), rules(10, true), Purpose::Layout).expect(&text);
        prop_assert!(file.notices.is_empty());
        prop_assert_eq!(file.entries, entries);
    }
}

const ODD_NAME: &str = "[a-zA-Z2#,;:\"'|=()“”é\u{a0}\u{feff} -]{1,12}|[.~_-]{20,40}|\
    Total|Ships|B2|5|E|from|sep=;|none|2x Tug|#N/A|1\\. Tug";

#[test]
fn each_example_in_the_manual_is_read_in_its_own_form() {
    let manual = read("docs/fleet-file.md");
    let table = manual.split("| Form | Example |").nth(1).unwrap().split("\n\n").next().unwrap();
    let rows: Vec<&str> = table.lines().skip(2).collect();
    assert_eq!(rows.len(), 15);
    for row in rows {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let example = cells[2].trim_matches('`');
        let file = read_fleet(example.as_bytes(), rules(10, true), Purpose::Layout).expect(example);
        assert_eq!(file.columns, cells[1].replace("**", ""), "{example}");
        let ship = &file.entries[0];
        assert_eq!(ship.kind.size, 3, "{example}");
        assert!(ship.bow.is_none() || ship.bow == Some(at("B2")), "{example}");
        assert!(ship.bow.is_none() || ship.direction == Some(Direction::South), "{example}");
    }
}

#[test]
fn what_is_pasted_from_other_programs_and_from_our_screen_is_read() {
    assert_all_read_as(
        "T Tug (2): not placed / K Kayak (1): not placed",
        &[
            "- Tug, 2\n- Kayak, 1",
            "•\tTug\u{a0}–\u{a0}2\n•\tKayak — 1",
            "1.\t“Tug”, 2\n2.\t‘Kayak’, 1",
            "a) Tug 2\nb) Kayak 1",
            "sep=;\n;;\n;Tug;2;;\n;Kayak;1;;",
            "#\tShip\tSize\n1\tTug\t\t2\n2\tKayak\t1",
            "| # | Ship | Size |\n|--:|:--|--|\n| 1 | Tug | 2 |\n| 2 | Kayak | 1 |",
            "shiptype,shipsize\nTug,2\nKayak,1",
            "Afloat    You Foe\nT Tug 2     1   1\nK Kayak 1   1   #",
        ],
    );
    assert_all_read_as(
        "T Tug (2): A1 B1",
        &[
            "Tug, 2, A, 1, across",
            "ship type,ship size,X location,Y location,X Hit,Y Hit,direction\nTug,2,A,1,,,E",
        ],
    );
    let scratch = Scratch::new();
    let checked = run("check --size 22 data/fleet.txt", "").exits(0).stdout;
    let (list, grid) = checked.split_once("\n\n").unwrap();
    let list = list.replace("data/fleet.txt", "Your fleet:");
    let pasted = run_with("check --quiet", &[&scratch.file("list", &list)], "").exits(0);
    assert!(pasted.stdout.lines().skip(1).eq(list.lines().skip(1)));
    let pasted =
        run_with("check --size 22", &[&scratch.file("grid", format!("Your ships\n{grid}"))], "");
    assert!(pasted.exits(0).stdout.ends_with(grid));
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
