//! What the reader says about a file, and that a slip in one never passes in silence.

use battleship::internal::{Entry, Purpose, Style, fleet_of, read_fleet};
use battleship::{Board, Coord, Ship};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::helpers::support::*;

/// Each notice, as `LINE: text`.
fn notices(file: &str) -> Vec<String> {
    let read = read_fleet(file.as_bytes(), rules(10, true), Purpose::Layout).expect(file);
    read.notices.iter().map(|(line, notice)| format!("{line}: {notice}")).collect()
}

#[test]
fn these_files_are_read_exactly_and_quietly() {
    let carrier = "A Aircraft Carrier (5): A1 B1 C1 D1 E1";
    let cases = [
        ("Aircraft Carrier A 5 A 1 E", carrier),
        ("Aircraft Carrier,A,5,A,1,E", carrier),
        ("Ship 1, A4, S, 3\nShip 2, C1, S, 2", "S Ship 1 (3): A4 A5 A6 / H Ship 2 (2): C1 C2"),
        (
            "Size Name\n4 \"Destroyer 1\"\n3 Sloop",
            "D Destroyer 1 (4): not placed / S Sloop (3): not placed",
        ),
        (
            "Ketch, 2, A, 1, E\nCruiser, 3\nTug, 2, A, 3",
            "K Ketch (2): A1 B1 / C Cruiser (3): not placed / T Tug (2): bow at A3, no direction",
        ),
        ("name x1 y1 x2 y2\nTug 2 8 3 8", "T Tug (2): B8 C8"),
        ("row1,col1,row2,col2\n2,8,3,8", "A Ship 1 (2): H2 H3"),
        ("Name,Size,Row,Column,Dir\nTug,2,C,4,E", "T Tug (2): D3 E3"),
        ("from 0\nTug, 2, 0, 9, E\nYawl, 2, B0, S", "T Tug (2): A10 B10 / Y Yawl (2): B1 B2"),
        ("from 0\nsymbol x1 y1 x2 y2\nA 0 7 2 7", "A Ship 1 (3): A8 B8 C8"),
        ("size direction X Y\n2 H 3 2", "A Ship 1 (2): C2 D2"),
    ];
    for (file, ships) in cases {
        assert_eq!(reading(file).as_deref(), Ok(ships), "{file}");
        assert_eq!(notices(file), [""; 0], "{file}");
    }
}

#[test]
fn a_line_that_may_have_been_meant_otherwise_gets_a_notice() {
    let cases = [
        ("Tug 2 A1 E\nAttempt 3", "2: read as \"Attempt\" of size 3, still to be placed"),
        ("Boats, 2\nTug, 2\nYawl, 3", "1: read as a count: \"Boats, 2\""),
        ("Player 1\nTug, 2", "1: skipped as a title"),
    ];
    for (file, start) in cases {
        let said = notices(file);
        assert!(said.len() == 1 && said[0].starts_with(start), "{file}: {said:?}");
    }
}

#[test]
fn a_refusal_names_one_line_and_what_we_saw() {
    let cases = [
        ("Tug, 2, A, 1, E\nYawl, A3, S, 2", "2: ", "does not fit the form type, size, bow"),
        ("Tug 2 A 1 E\nPlan B 3 A 3 E", "2: ", "\"Plan B 3 A 3 E\" does not fit"),
        ("A 0 7 4 7\nB 1 2 1 5", "1: ", "\"A 0 7 4 7\" fits no known form"),
        ("ship_no,size,cells\n1,2,A1 A2", "1: ", "2 unknown columns: \"ship_no\", \"cells\""),
        ("ship_id,size,cells\n1,2,A1 A2", "1: ", "unknown column: \"cells\""),
        ("Sloop F2 F6\nX Wing H6 H8", "2: ", "does not fit the form type, position, size"),
    ];
    for (file, line, seen) in cases {
        let said = reading(file).unwrap_err();
        assert!(said.starts_with(line) && said.contains(seen) && !said.contains(" / "), "{said}");
    }
}

#[test]
fn notices_and_columns_go_to_stderr_and_stop_nothing() {
    let scratch = Scratch::new();
    let file = scratch.file("fleet.txt", "Tug T 2 A 1 E\nYawl Y 2 A 3 E\nMines M 5");
    run(&format!("check {file}"), "")
        .exits(0)
        .warns("fleet.txt:3: read as \"Mines\"")
        .warns("fleet.txt: its columns are: type, symbol, size, bow, direction");
    let game = run(&format!("--seed 1 --ships {file}"), "").warns("fleet.txt:3: read as");
    assert!(!game.stderr.contains("columns") && !game.stdout.contains("read as"));
    for sample in ["data/fleet.txt", "data/classic.txt"] {
        assert_eq!(run(&format!("check {sample}"), "").exits(0).stderr.lines().count(), 1);
    }
}

/// Each column is named as a header may name it.
const FORMS: [&str; 20] = [
    "type X Y direction size",
    "type bow direction",
    "type size column row direction",
    "symbol type size bow direction",
    "size bow direction",
    "type size X Y direction symbol",
    "type size X Y direction",
    "type size bow direction",
    "type symbol size X Y direction",
    "type symbol size",
    "symbol type size",
    "size type",
    "type size",
    "type bow direction size",
    "size type bow direction",
    "bow direction size type",
    "type bow stern",
    "type size bow stern",
    "bow direction size",
    "size bow stern",
];
const SEPARATORS: [&str; 7] = [" ", ",", ", ", ";", "\t", ":", " | "];
const NAMES: [&str; 6] =
    ["Tug", "Patrol Ship", "Frégate", "Queen Anne's Revenge", "U-boat", "Yawl"];
/// A line that loses a field is easiest to misread if its type needs no size.
const BUILT_IN: [(&str, usize); 5] =
    [("Patrol Boat", 2), ("Kayak", 1), ("Cruiser", 3), ("Carrier", 5), ("Battleship", 4)];

/// A fleet, and how it is to be written.
#[derive(Debug)]
struct Sheet {
    board: Board,
    columns: Vec<&'static str>,
    separator: &'static str,
    has_header: bool,
}

/// A ship's name, if the file gives names, its size and its squares.
type Read = (Option<String>, usize, Vec<Coord>);

impl Sheet {
    fn rows(&self) -> Vec<Vec<String>> {
        let cell = |ship: &Ship, column: &str| {
            let squares: Vec<String> = ship.squares().map(|square| square.to_string()).collect();
            match column {
                "type" => ship.ship_type.clone(),
                "size" => ship.ship_size.to_string(),
                "symbol" => ship.symbol.to_string(),
                "direction" => ship.direction.to_string(),
                "X" | "column" => squares[0][..1].to_string(),
                "Y" | "row" => squares[0][1..].to_string(),
                "bow" => squares[0].clone(),
                _ => squares[squares.len() - 1].clone(),
            }
        };
        let row = |ship| self.columns.iter().map(|column| cell(ship, column)).collect();
        self.board.ships().map(row).collect()
    }

    fn lines(&self, rows: &[Vec<String>]) -> Vec<String> {
        let header = self.has_header.then(|| self.columns.join(self.separator));
        header.into_iter().chain(rows.iter().map(|row| row.join(self.separator))).collect()
    }

    fn truth(&self) -> Vec<Read> {
        let is_placed = ["bow", "X", "row"].iter().any(|it| self.columns.contains(it));
        let read = |ship: &Ship| {
            let name = self.columns.contains(&"type").then(|| ship.ship_type.clone());
            (name, ship.ship_size, ship.squares().filter(|_| is_placed).collect())
        };
        self.board.ships().map(read).collect()
    }

    /// The ships, and the lines that have a notice. `None` if the file is refused.
    fn read(&self, lines: &[String]) -> Option<(Vec<Read>, Vec<usize>)> {
        let file =
            read_fleet(lines.join("\n").as_bytes(), rules(10, true), Purpose::Layout).ok()?;
        let read = |entry: &Entry| {
            let name = self.columns.contains(&"type").then(|| entry.kind.name.clone());
            let squares = entry.position().into_iter().flat_map(|at| at.squares(entry.kind.size));
            (name, entry.kind.size, squares.collect())
        };
        Some((
            file.entries.iter().map(read).collect(),
            file.notices.iter().map(|one| one.0).collect(),
        ))
    }
}

fn any_sheet() -> impl Strategy<Value = Sheet> {
    let parts = (
        subsequence(&NAMES, 3..=6),
        any::<u64>(),
        select(&FORMS[..]),
        select(&SEPARATORS[..]),
        any::<bool>(),
    );
    parts.prop_map(|(names, seed, form, separator, has_header)| {
        let sizes = [2, 1, 3, 5, 4].into_iter().cycle().skip(seed as usize % 5);
        let mut ships: Vec<_> = names.into_iter().zip(sizes).collect();
        if seed % 2 == 0 || form == "type bow direction" {
            ships = BUILT_IN[..ships.len().min(5)].to_vec();
        }
        let fleet = fleet_of(&ships);
        let board = random_board(rules(10, true), &fleet, Style::Uniform, seed);
        Sheet { board, columns: form.split(' ').collect(), separator, has_header }
    })
}

#[derive(Clone, Copy, Debug)]
enum Slip {
    Title(&'static str),
    Note(&'static str),
    Missing,
    Empty,
    Name(&'static str),
}

const SLIPS: [Slip; 12] = [
    Slip::Title("Test 1"),
    Slip::Title("Our armada"),
    Slip::Note("Updated May 5"),
    Slip::Note("Mines: 5"),
    Slip::Missing,
    Slip::Missing,
    Slip::Missing,
    Slip::Empty,
    Slip::Empty,
    Slip::Name("Queen Mary 2"),
    Slip::Name("X Wing"),
    Slip::Name("Far East"),
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_clean_file_is_read_exactly_with_no_notice(sheet in any_sheet()) {
        // Without a header, `Tug F 3 W 5` could as well have the symbol F and its bow at W5.
        prop_assume!(sheet.has_header || sheet.columns[..2] != ["type", "X"]);
        let lines = sheet.lines(&sheet.rows());
        prop_assert_eq!(sheet.read(&lines), Some((sheet.truth(), Vec::new())), "{:#?}", lines);
    }

    #[test]
    fn a_missing_field_in_any_place_never_gives_a_wrong_size_or_bow(sheet in any_sheet(), row: Index) {
        let row = row.index(sheet.rows().len());
        let ship = sheet.board.ships().nth(row).unwrap();
        for column in 0..sheet.columns.len() {
            let mut rows = sheet.rows();
            rows[row].remove(column);
            let text = sheet.lines(&rows).join("\n");
            let Ok(file) = read_fleet(text.as_bytes(), rules(10, true), Purpose::Layout) else { continue };
            // A size that is left alone at the top, and equals the number of ships below, is a count.
            if file.entries.len() < rows.len() {
                prop_assert!(row == 0 && rows[0].len() == 1, "{text}");
                continue;
            }
            let entry = &file.entries[row];
            prop_assert_eq!(entry.kind.size, ship.ship_size, "{}", text);
            prop_assert!(entry.bow.is_none_or(|bow| ship.squares().any(|it| it == bow)), "{text}");
            prop_assert!(ship.ship_size == 1 || entry.direction.is_none_or(|it| it == ship.direction), "{text}");
        }
    }

    #[test]
    fn a_slip_never_misplaces_a_ship_in_silence(sheet in any_sheet(), slip in select(&SLIPS[..]), row: Index, column: Index) {
        let (mut rows, mut truth) = (sheet.rows(), sheet.truth());
        let (row, column) = (row.index(rows.len()), column.index(sheet.columns.len()));
        match (slip, sheet.columns.iter().position(|&column| column == "type")) {
            (Slip::Missing, _) => drop(rows[row].remove(column)),
            (Slip::Empty, _) => rows[row][column].clear(),
            (Slip::Name(name), Some(column)) => (rows[row][column], truth[row].0) = (name.into(), Some(name.into())),
            _ => {}
        }
        let mut lines = sheet.lines(&rows);
        let slipped = match slip {
            Slip::Title(title) => { lines.insert(0, title.into()); 1 }
            Slip::Note(note) => { lines.push(note.into()); lines.len() }
            _ => 1 + row + usize::from(sheet.has_header),
        };
        // A size that is left alone at the top, and equals the number of ships below, is a count.
        prop_assume!(lines[0].trim_matches([' ', ',', ';', ':', '|', '\t']) != (lines.len() - 1).to_string());
        let Some((mut ships, noticed)) = sheet.read(&lines) else { return Ok(()) };
        // The player is asked for the position of a ship that is not placed, and so sees it.
        let own = slipped.saturating_sub(1 + usize::from(sheet.has_header));
        let is_told = noticed.contains(&slipped) || ships.get(own).is_some_and(|ship| ship.2.is_empty());
        // Such a line is excused, but every other ship must still be right.
        if is_told && ships != truth {
            if ships.len() == truth.len() {
                truth.remove(own);
            }
            ships.remove(own);
        }
        prop_assert_eq!(ships, truth, "{:#?}", lines);
    }
}
