//! Times and memory of the whole program. Memory is read from Linux's `/proc`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{SEED, say};

fn spawn(options: &str) -> Child {
    spawn_as_given(&format!("{options} --seed={SEED}"))
}

fn spawn_as_given(options: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
    command.args(options.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

fn peak_megabytes(child: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}

struct Measured {
    seconds: f64,
    megabytes: f64,
    output: String,
}

fn measure(options: &str) -> Measured {
    measure_command(spawn(options))
}

fn measure_command(mut child: Child) -> Measured {
    let started = Instant::now();
    let mut stdout = child.stdout.take().unwrap();
    let reader = std::thread::spawn(move || {
        let mut output = String::new();
        stdout.read_to_string(&mut output).unwrap();
        (output, started.elapsed().as_secs_f64())
    });
    let mut megabytes = f64::NAN;
    while !reader.is_finished() {
        megabytes = peak_megabytes(&child).unwrap_or(megabytes);
        std::thread::sleep(Duration::from_millis(20));
    }
    assert!(child.wait().unwrap().success());
    let (output, seconds) = reader.join().unwrap();
    Measured { seconds, megabytes, output }
}

/// Reads up to the next shot prompt. Returns false if the game ends first.
fn await_prompt(output: &mut impl BufRead) -> bool {
    let mut text = Vec::new();
    while !text.ends_with(b"Your shot:") {
        if output.read_until(b':', &mut text).unwrap() == 0 {
            return false;
        }
    }
    true
}

pub fn start() {
    let (mut times, mut megabytes) = (Vec::new(), f64::NAN);
    for _ in 0..101 {
        let started = Instant::now();
        let mut child = spawn("--ships data/fleet.txt --level medium");
        let mut output = BufReader::new(child.stdout.take().unwrap());
        assert!(await_prompt(&mut output));
        times.push(started.elapsed());
        for square in 0..100 {
            megabytes = megabytes.max(peak_megabytes(&child).unwrap_or(f64::NAN));
            writeln!(
                child.stdin.as_mut().unwrap(),
                "{}",
                battleship::Coord::new(square % 10, square / 10)
            )
            .unwrap();
            if !await_prompt(&mut output) {
                break;
            }
        }
        child.wait().unwrap();
    }
    times.sort();
    say(format!(
        "  first prompt: median {:.1?}, worst {:.1?} of 101; a whole game peaks at {megabytes:.1} MB",
        times[50], times[100]
    ));
}

/// The worst that `check` does on 1 MiB of each kind of junk.
pub fn junk() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("junk");
    let (mut seconds, mut megabytes) = (0.0f64, 0.0f64);
    let kinds = [
        ("x", 1),
        (";", 1),
        ("a 1 ", 32),
        ("A1 ", 64),
        ("a,", 2000),
        ("x", 4000),
        ("to ", 63),
        (".A", 125),
        ("E ", 20),
        ("E 2 ", 2),
        ("#;", 100),
        ("#;a", 1),
        ("'a ", 1000),
        ("A1-", 40),
        ("shipsize,", 14),
    ];
    // A long file is refused unread, so each kind is also tried at the most that is read.
    for ((word, count), is_long) in kinds.into_iter().flat_map(|kind| [(kind, false), (kind, true)])
    {
        let line = word.repeat(count) + "\n";
        let words = line.split([' ', ',', ';']).filter(|word| !word.is_empty()).count();
        let most =
            if is_long { usize::MAX } else { ((32 << 10) / line.len()).min(250).min(5000 / words) };
        std::fs::write(&file, line.repeat(most.min((1 << 20) / line.len()))).unwrap();
        let started = Instant::now();
        let mut check = Command::new(env!("CARGO_BIN_EXE_battleship"));
        let mut child = check.arg("check").arg(&file).stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            megabytes = megabytes.max(peak_megabytes(&child).unwrap_or(0.0));
        }
        seconds = seconds.max(started.elapsed().as_secs_f64());
    }
    say(format!("  1 MiB of junk is refused within {seconds:.2} s and {megabytes:.1} MB"));
}

pub fn jobs() {
    let [one, two] = [1, 2].map(|jobs| {
        measure(&format!("arena --player expert --games 5000 --format csv --jobs {jobs}"))
    });
    assert_eq!(one.output, two.output);
    say(format!(
        "  5000 expert games: {:.1} s and {:.1} MB with one job",
        one.seconds, one.megabytes
    ));
    say(format!("  two jobs play the same games {:.2} times as fast", one.seconds / two.seconds));
}

pub fn admiral_memory() {
    let run = measure("arena --mode duel --player admiral --player easy --match 1000 --jobs 1");
    say(format!("  a match of 1,000 games peaks at {:.1} MB", run.megabytes));
}

pub fn long_match() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.txt");
    let [short, long] = [100, 1_000].map(|games| {
        let _ = std::fs::remove_file(&file);
        let players = "--player easy --player easy --quiet";
        measure(&format!("duel {players} --match {games} --record {}", file.display())).seconds
    });
    say(format!(
        "  recorded: 100 games {short:.2} s, 1,000 {long:.2} s, {:.1} times",
        long / short
    ));
    let replay = measure_command(spawn_as_given(&format!("replay --quiet {}", file.display())));
    let size = file.metadata().unwrap().len() as f64 / f64::from(1 << 20);
    say(format!("  replaying its {size:.1} MB peaks at {:.1} MB", replay.megabytes));
}

pub fn grading() {
    let folder = tempfile::tempdir().unwrap();
    for student in 1..=30 {
        std::fs::copy("data/bots/starter.c", folder.path().join(format!("{student}.c"))).unwrap();
    }
    for options in ["--quiet", "--quiet --no-sandbox"] {
        let (out, class) = (tempfile::tempdir().unwrap(), folder.path().display());
        let run = measure(&format!("grade {class} --out {} {options}", out.path().display()));
        let grades = std::fs::read_to_string(out.path().join("grades.csv")).unwrap();
        assert_eq!(grades.matches(",1000,0,,").count(), 30);
        say(format!("  30 C starters, 1,000 games each, {options}: {:.0} s", run.seconds));
    }
}

/// The median of five runs of `test`, which must print these words.
fn time_to_test(path: &str, words: &str) -> f64 {
    let mut seconds = [0.0; 5].map(|_| {
        let started = Instant::now();
        let run = Command::new(env!("CARGO_BIN_EXE_battleship")).args(["test", path]).output();
        assert!(String::from_utf8(run.unwrap().stdout).unwrap().contains(words));
        started.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    seconds[2]
}

pub fn testing() {
    let game = "docs/examples/whole_game.c";
    let others =
        ["globals.c", "ring.c", "several", "classes.cpp"].map(|it| format!("tests/games/{it}"));
    for path in [game].into_iter().chain(others.iter().map(String::as_str)) {
        say(format!("  test of {path}: {:.1} s", time_to_test(path, " 0 failed")));
    }
    let folder = tempfile::tempdir().unwrap();
    let looping = folder.path().join("game.c");
    for (kind, step) in [
        ("silently", "last = last->next;"),
        ("and prints", "; ship = ship->next) {\n        print"),
    ] {
        let stuck = step.replace("last->next", "last").replace("ship->next", "head");
        std::fs::write(&looping, std::fs::read_to_string(game).unwrap().replace(step, &stuck))
            .unwrap();
        let seconds = time_to_test(looping.to_str().unwrap(), "FAIL safety.ends");
        say(format!("  test of a game that loops {kind}: {seconds:.1} s"));
    }
    let class = tempfile::tempdir().unwrap();
    let styles = [game, &others[0], &others[1]];
    for student in 0..120 {
        std::fs::copy(styles[student % 3], class.path().join(format!("{student}.c"))).unwrap();
    }
    let out = tempfile::tempdir().unwrap();
    let options = format!("grade {} --out {}", class.path().display(), out.path().display());
    let run = measure_command(spawn_as_given(&format!("{options} --task game --quiet")));
    let grades = std::fs::read_to_string(out.path().join("grades.csv")).unwrap();
    assert_eq!(grades.matches(",100,100,").count(), 120);
    say(format!("  a class of 120 games in the first three styles: {:.0} s", run.seconds));
}

pub fn referee() {
    let folder = tempfile::tempdir().unwrap();
    let starter = folder.path().join("starter").display().to_string();
    assert!(
        Command::new("cc")
            .args(["-O2", "-o", &starter, "data/bots/starter.c"])
            .status()
            .unwrap()
            .success()
    );
    let player = format!(" --player run:{starter}");
    for (bots, games, jobs) in [(1, 3_000, 1), (30, 1_000, 2)] {
        let run = measure(&format!(
            "arena --games {games} --jobs {jobs} --format json{}",
            player.repeat(bots)
        ));
        let results: serde_json::Value = serde_json::from_str(&run.output).unwrap();
        let players = results["players"].as_array().unwrap();
        assert!(players.iter().all(|bot| bot["forfeits"] == 0));
        let moves: f64 =
            players.iter().map(|bot| bot["mean_shots"].as_f64().unwrap() * f64::from(games)).sum();
        say(format!(
            "  {bots} C starters, {games} games each, --jobs {jobs}: {:.1} s, {:.0} moves a second",
            run.seconds,
            moves / run.seconds
        ));
    }
    for format in ["table", "json"] {
        let [few, many] = [10_000, 300_000].map(|games| {
            measure(&format!("arena --player easy --games {games} --format {format}")).megabytes
        });
        say(format!("  {format}: {few:.1} MB for 10,000 games, {many:.1} MB for 300,000"));
    }
}
