//! A file has one form, and the reader says which. A line that may be misread gets a notice.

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
            "Size Name\n4 Destroyer 1\n3 Sloop",
            "D Destroyer 1 (4): not placed / S Sloop (3): not placed",
        ),
        (
            "Ketch, 2, A, 1, E\nCruiser, 3\nTug, 2, A, 3",
            "K Ketch (2): A1 B1 / C Cruiser (3): not placed / T Tug (2): not placed",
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
fn a_line_that_may_be_misread_is_named_with_what_it_was_taken_for() {
    let cases = [
        ("Cruiser, 3, C, 7, E\nKayak, J, 10", "2: read as \"Kayak\" of size 10", "file's form"),
        ("Carrier,D,3", "1: read as \"Carrier\" of size 3", "usual size"),
        ("Test 1\nKetch, 3, A, 1, E\nTug, 2, A, 3, E", "1: read as \"Test\"", "separator"),
        ("Name,Size,X,Y,Direction\nKetch,3,A,1,E\nUpdated May 5", "3: read as", "separator"),
        ("Boat: Tug, 2\nBoat: Yawl, 3\nMines: 5", "3: read as \"Mines\"", "separator"),
        (
            "Name,Bow,Stern\nSloop,D3,A3\nCarrier,G5,",
            "3: read as \"Carrier\" of size 1",
            "one square",
        ),
        ("Destroyer A1 A2\nCarrier C3", "2: read as \"Carrier\" of size 1", "one square"),
        ("Row,Direction,Name,Column,Size\n5,right,Cruiser,3", "2: read as", "a cell is missing"),
        ("Name,Size,Row,Column,Dir\nKayak,1,5,E", "2: read as", "a cell is missing"),
        ("Sloop 4 D 1 E\nDinghy A 2 8 SE", "2: read as \"Dinghy\" of size 8", "file's form"),
        ("Sloop F2 F6\nX Wing H6 H8", "2: read as \"Wing\"", "file's form"),
        (
            "Cruiser 2 4 4 4",
            "1: read as \"Cruiser\" of size 2 with the symbol 4",
            "direction's place",
        ),
        (
            "Carrier, 5, h, 3, 2",
            "1: read as \"Carrier\" of size 5 with the symbol 2",
            "direction's place",
        ),
        ("Tug 2 A 1 E\nPlan B 3 A 3 E", "2: read as \"Plan B\" of size 3", "another reading"),
        ("Tug, 2\nKayak 1 J,10", "2: read as \"Kayak 1 J\"", "another reading"),
        ("Tug, 2, A1, E\nShip 1, A4, S", "2: read as \"Ship\" of size 1", "shares a cell"),
        ("Name Size X Y\nTug 2 A 1\nYawl I 6", "3: read as \"Yawl I\"", "could be a field"),
        ("B2 V 4\nC7 X 2", "2: read as \"C7\"", "file's form"),
    ];
    for (file, start, why) in cases {
        let said = notices(file);
        let is_right = |one: &String| {
            one.starts_with(start) && one.contains(why) && one.contains("If that is wrong")
        };
        assert!(said.len() == 1 && is_right(&said[0]), "{file}: {said:?}");
    }
}

#[test]
fn a_file_with_no_form_is_told_so_once_and_shown_a_header() {
    for file in
        ["1 H 3 2", "Tug(2,8)-(4,8)", "X 3 3", "MKM\n**_", "1 1 0\n0 0 0", "A 0 7 4 7\nB 1 2 1 5"]
    {
        let said = reading(file).unwrap_err();
        assert!(said.starts_with("1: ") && !said.contains(" / "), "{said}");
        assert!(
            said.contains("no known form") && said.contains("\n  type, size, X, Y, direction"),
            "{said}"
        );
    }
}

#[test]
fn notices_and_columns_go_to_stderr_and_stop_nothing() {
    let scratch = Scratch::new();
    let file = scratch.file("fleet.txt", "Tug, T, 2, A, 1, E\nYawl, Y, 2, A, 3, E\nMines 5");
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
const FORMS: [&str; 15] = [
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
                "X" => squares[0][..1].to_string(),
                "Y" => squares[0][1..].to_string(),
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
        let is_placed = self.columns.contains(&"bow") || self.columns.contains(&"X");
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
        let fleet = fleet_of(&names.into_iter().zip(sizes).collect::<Vec<_>>());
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
        let lines = sheet.lines(&sheet.rows());
        prop_assert_eq!(sheet.read(&lines), Some((sheet.truth(), Vec::new())), "{:#?}", lines);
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
