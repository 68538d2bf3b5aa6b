//! Helpers for the tests of `battleship grade`: a class to grade, and its grades.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

use crate::helpers::support::*;

pub const SEED: &str = "904817263550192";
/// A game so small that firing at these squares in turn earns full marks. See [`Class::new`].
pub const TINY: &str = "--games 3 --size 2 --ships fleet --move-time 30";
pub const TINY_BOT: &str = "while read -r word _; do case $word in
game) set -- A1 A2 B1 B2 ;; fire) echo $1; shift ;; esac; done\n";

pub fn level(name: &str) -> String {
    format!("echo thinking >&2\nexec '{PROGRAM}' bot {name}\n")
}

pub fn mock(fault: &str) -> String {
    read("tests/mocks/bot.sh").replace("fault=$1", &format!("fault={fault}"))
}

/// A folder with submissions in `in`, to be graded into `out`.
pub struct Class(pub Scratch);

pub type Row = HashMap<String, String>;

impl Class {
    pub fn new(files: &[(&str, &str)]) -> Class {
        let class = Class(Scratch::new());
        class.0.file("fleet", "Tug 2\nTug 2");
        files.iter().for_each(|(name, text)| class.hand_in(name, text));
        class
    }

    pub fn hand_in(&self, name: &str, contents: impl AsRef<[u8]>) {
        let name = format!("in/{name}");
        fs::create_dir_all(Path::new(&self.0.path(&name)).parent().unwrap()).unwrap();
        self.0.file(&name, contents);
    }

    /// The README's tests need nothing but Rust, so this has no sandbox unless the options ask.
    pub fn command(&self, options: &str) -> Command {
        self.plain_command(&format!("--no-sandbox {options}"))
    }

    pub fn plain_command(&self, options: &str) -> Command {
        let mut grade = command(&format!("grade in --out out {options}"), &[]);
        grade.current_dir(self.0.path(""));
        grade
    }

    pub fn grade(&self, options: &str) -> Run {
        finish(&mut self.command(options), b"")
    }

    /// Runs a shell script beside `in` and `out`, with the program on the `PATH`.
    pub fn shell(&self, script: &str) -> Run {
        let folder = Path::new(PROGRAM).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        finish(piped("sh").args(["-c", script]).env("PATH", path).current_dir(self.0.path("")), b"")
    }

    /// A `PATH` that has only these of the system's tools.
    pub fn path_with(&self, tools: &str) -> String {
        self.shell(&format!("mkdir bin; for t in {tools}; do ln -s $(command -v $t) bin; done"));
        self.0.path("bin")
    }

    /// Gives a submission the date that the first pinned folder of grades knows it by.
    pub fn set_date(&self, file: &str) {
        let date = UNIX_EPOCH + Duration::from_secs(1_700_000_000);
        fs::File::open(self.0.path(&format!("in/{file}"))).unwrap().set_modified(date).unwrap();
    }

    /// Writes the instructor's decisions, under their header.
    pub fn decide(&self, rows: &str) {
        self.write("decisions.csv", format!("student,score,run,note\n{rows}\n"));
    }

    /// Writes one of the instructor's own files in the folder of grades.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.0.path("out")).unwrap();
        self.0.file(&format!("out/{name}"), contents);
    }

    /// Writes Canvas's export for an assignment out of 100. Each row is `NAME,ID,A,MARK`.
    pub fn export(&self, rows: &str) {
        self.0.file(
            "sheet.csv",
            format!("Student,ID,Section,Lab (9)\nPoints Possible,,,100\n{rows}"),
        );
    }

    /// Each person of a Canvas upload as `ID=MARK`, joined by spaces.
    pub fn uploaded(&self) -> String {
        let entry = |row: &Row| format!("{}={}", row["ID"], row["Lab (9)"]);
        self.rows("upload.csv")[1..].iter().map(entry).collect::<Vec<_>>().join(" ")
    }

    pub fn output(&self, name: &str) -> String {
        read(&self.0.path(&format!("out/{name}")))
    }

    pub fn has_output(&self, name: &str) -> bool {
        Path::new(&self.0.path(&format!("out/{name}"))).exists()
    }

    pub fn feedback(&self, student: &str) -> String {
        self.output(&format!("{student}/feedback.txt"))
    }

    pub fn rows(&self, sheet: &str) -> Vec<Row> {
        let text = self.output(sheet);
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(cells);
        let header = lines.next().unwrap();
        let whole = lines.inspect(|cells| assert_eq!(cells.len(), header.len(), "{text}"));
        whole.map(|cells| header.iter().cloned().zip(cells).collect()).collect()
    }

    #[track_caller]
    pub fn row(&self, student: &str) -> Row {
        let row = self.rows("grades.csv").into_iter().find(|row| row["student"] == student);
        row.unwrap_or_else(|| panic!("no {student} in {}", self.output("grades.csv")))
    }

    /// Some of a student's cells, joined by `|`.
    #[track_caller]
    pub fn cells(&self, student: &str, columns: &str) -> String {
        pick(&self.row(student), columns)
    }

    pub fn figure(&self, student: &str, column: &str) -> f64 {
        self.row(student)[column].parse().unwrap()
    }

    #[track_caller]
    pub fn assert_held(&self, student: &str, why: &str) {
        let row = self.row(student);
        assert!(row["score"].is_empty() && row["review"].contains(why), "{row:?}");
        let feedback = self.feedback(student);
        assert!(feedback.contains("Held for review") && feedback.contains(why), "{feedback}");
        assert!(!self.has_output(&format!("{student}/results.json")));
    }
}

pub fn pick(row: &Row, columns: &str) -> String {
    columns.split(' ').map(|column| row[column].as_str()).collect::<Vec<_>>().join("|")
}

fn cells(line: &str) -> Vec<String> {
    let (mut cells, mut in_quotes, mut last) = (vec![String::new()], false, ',');
    for c in line.chars() {
        match c {
            ',' if !in_quotes => cells.push(String::new()),
            '"' if in_quotes || last != '"' => {}
            _ => cells.last_mut().unwrap().push(c),
        }
        (in_quotes, last) = (in_quotes ^ (c == '"'), c);
    }
    cells
}
