//! Helpers that the tests share.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use battleship::internal::{
    Mode, Purpose, Random, ShipType, Style, entry_line, parse_layout, parse_square, read_fleet,
    sizes, styled_layout,
};
use battleship::{Board, Coord, Game, Rules, View};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub use super::run::Run;
pub use super::waiting::*;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_battleship");

/// The change in X and Y for each direction, clockwise from north.
pub const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The one-file game in Rust. `cargo test` builds the examples, and puts them beside the program.
pub fn rust_game() -> String {
    let example = Path::new(PROGRAM).with_file_name("examples").join("whole_game");
    example.to_str().unwrap().to_string()
}

pub fn piped(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The program with `options` split at spaces, and then `whole` arguments as they are.
pub fn command(options: &str, whole: &[&str]) -> Command {
    let mut command = piped(PROGRAM);
    command.args(options.split_whitespace()).args(whole).env_remove("NO_COLOR");
    // No test may meet the latest games in the real home folder.
    command.env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

#[track_caller]
pub fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_vec();
    // The program may rightly stop reading early.
    std::thread::spawn(move || stdin.write_all(&input).ok());
    wait_for_the_end(child)
}

pub fn run(options: &str, input: &str) -> Run {
    run_with(options, &[], input)
}

pub fn run_with(options: &str, whole: &[&str], input: &str) -> Run {
    finish(&mut command(options, whole), input.as_bytes())
}

/// Answers written as `1|Tug|2`, one line each.
pub fn answers(text: &str) -> String {
    text.replace('|', "\n") + "\n"
}

pub fn squares(size: usize) -> impl Iterator<Item = Coord> {
    (0..size * size).map(move |index| Coord::new(index % size, index / size))
}

/// A shot at every square, in reading order.
pub fn every_shot(size: usize) -> String {
    squares(size).map(|square| format!("{square}\n")).collect()
}

pub fn at(square: &str) -> Coord {
    parse_square(square, 26).unwrap()
}

pub fn rules(size: usize, diagonals: bool) -> Rules {
    Rules::new(size, diagonals).unwrap()
}

/// A board from a layout such as `A1 E B2 S`.
pub fn board(rules: Rules, fleet: &[ShipType], layout: &str) -> Board {
    Board::with_layout(rules, fleet, &parse_layout(layout, rules.size()).unwrap()).unwrap()
}

pub fn random_board(rules: Rules, fleet: &[ShipType], style: Style, seed: u64) -> Board {
    let layout = styled_layout(rules, &sizes(fleet), style, &mut Random::new(seed)).unwrap();
    Board::with_layout(rules, fleet, &layout).unwrap()
}

/// A folder that is removed at the end of the test.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_string()
    }

    pub fn names(&self) -> Vec<String> {
        names_of_files(self.0.path())
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

/// The files in a folder, in order.
pub fn names_of_files(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// A game in which player 0 fires at `target`, and nobody fires back.
pub fn solo(target: Board) -> Game {
    let rules = target.rules().in_mode(Mode::Solo);
    Game::started(rules, vec![Board::new(rules), target])
}

/// What has been announced about the target of a solo game.
pub fn seen(game: &Game) -> &View {
    &game.history().views[1]
}

/// A fleet file's ships, or its problems, joined by ` / `.
pub fn reading(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let join = |lines: Vec<String>| lines.join(" / ");
    match read_fleet(bytes.as_ref(), rules(10, true), Purpose::Layout) {
        Ok(file) => Ok(join(file.entries.iter().map(entry_line).collect())),
        Err(refusal) => {
            let problems = refusal.problems.iter();
            Err(join(problems.map(|(line, cause)| format!("{line}: {cause}")).collect()))
        }
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}
