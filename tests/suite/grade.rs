//! `battleship grade`.

use std::fs;
use std::path::Path;

use crate::outside_bots::SHORT_LIMITS;
use crate::support::*;

const SEED: &str = "904817263550192";

fn level(name: &str) -> String {
    format!("echo thinking >&2\nexec '{PROGRAM}' bot {name}\n")
}

fn mock(fault: &str) -> String {
    read("tests/mocks/bot.sh").replace("fault=$1", &format!("fault={fault}"))
}

fn class(files: &[(&str, String)]) -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in files {
        fs::create_dir_all(Path::new(&scratch.path(&format!("in/{name}"))).parent().unwrap())
            .unwrap();
        scratch.file(&format!("in/{name}"), text);
    }
    scratch
}

fn grade(scratch: &Scratch, options: &str) -> std::process::Command {
    let mut grade = command(&format!("grade in --out out {options}"), &[]);
    grade.current_dir(scratch.path(""));
    grade
}

/// The fields after a student's name.
fn row(scratch: &Scratch, cell: &str) -> Vec<String> {
    let grades = read(&scratch.path("out/grades.csv"));
    let row = grades.lines().find_map(|row| row.strip_prefix(&format!("{cell},")));
    row.unwrap_or_else(|| panic!("no {cell} in {grades}"))
        .splitn(8, ',')
        .map(String::from)
        .collect()
}

#[test]
fn a_mixed_class_gets_a_grade_and_files_for_everyone() {
    let long = format!("{}.sh", "export_".repeat(35));
    let scratch = class(&[
        ("Núñez, José.sh", level("expert")),
        ("Zoë O'Brien/run", "exec sh inner.txt\n".into()),
        ("Zoë O'Brien/inner.txt", level("medium")),
        ("=cmd|$(touch pwned).sh", level("easy")),
        (&long, level("medium")),
        ("-rude.sh", mock("repeats")),
        ("crash.sh", mock("crashes")),
        ("shaky.sh", mock("crashes-sometimes")),
        ("broken.rs", "fn main() { let ships: u8 = \"five\"; }".into()),
        ("essay.pdf", "%PDF".into()),
        ("both/starter.c", read("data/bots/starter.c")),
        ("both/starter.py", read("data/bots/starter.py")),
        ("twin.sh", level("easy")),
        ("Twin/bot.sh", level("easy")),
        ("grades.csv.sh", level("easy")),
        (".DS_Store", String::new()),
    ]);
    let options = format!("--games 30 --seed {SEED} --max-score 50");
    finish(&mut grade(&scratch, &options), b"").exits(0).warns("[13/13] ").says("grades.csv");
    let grades = read(&scratch.path("out/grades.csv"));
    assert!(
        grades.starts_with(
            "\u{feff}student,score,max_score,rank,mean_shots,ci95,games,forfeits,note\n"
        )
    );
    assert_eq!((grades.lines().count(), scratch.names()), (14, vec!["in".into(), "out".into()]));

    let figure = |cell: &str, field: usize| row(&scratch, cell)[field].parse::<f64>().unwrap();
    assert_eq!(row(&scratch, "\"Núñez, José\"")[..3], ["50", "50", "1"]);
    let easy = "'=cmd|$(touch pwned)";
    assert_eq!([easy, "twin.sh", "Twin", "grades.csv+"].map(|cell| figure(cell, 0)), [20.0; 4]);
    let [easy, medium, expert] =
        [easy, "Zoë O'Brien", "\"Núñez, José\""].map(|cell| figure(cell, 3));
    assert!(
        (figure("Zoë O'Brien", 0) - 20.0 - 30.0 * (easy - medium) / (easy - expert)).abs() < 0.02
    );
    assert!((1.0..20.0).contains(&figure("shaky", 0)));
    for (cell, reason) in [
        ("'-rude", "already fired at"),
        ("crash", "exit status: 3"),
        ("broken", "not compile"),
        ("essay", "no program"),
        ("both", "unclear which file"),
    ] {
        let row = row(&scratch, cell);
        assert!(row[0] == "0" && row[5..7] == ["30", "30"] && row[7].contains(reason), "{row:?}");
    }

    for folder in fs::read_dir(scratch.path("out")).unwrap().map(|entry| entry.unwrap().path()) {
        let student = folder.file_name().unwrap().to_str().unwrap();
        if ["grades.csv", ".grading"].contains(&student) {
            continue;
        }
        let file = |name| folder.join(name).to_str().unwrap().to_string();
        let results: serde_json::Value =
            serde_json::from_str(&read(&file("results.json"))).unwrap();
        let feedback = read(&file("feedback.txt"));
        assert!(feedback.starts_with(&format!("{student}\nScore: {} of 50\n", results["score"])));
        let worst = fs::read_to_string(file("worst.txt"));
        assert_eq!(worst.is_ok(), !["broken", "essay", "both"].contains(&student));
        if worst.is_ok() {
            run_with("replay --quiet", &[&file("worst.txt")], "").exits(0).says("Your bot f");
        }
        let seen = format!("{results}{feedback}{}", worst.unwrap_or_default());
        assert!(!seen.contains(SEED) && !feedback.contains('\x1b'), "{seen}");
    }
    let feedback = |student| read(&scratch.path(&format!("out/{student}/feedback.txt")));
    assert!(
        feedback("broken").contains("mismatched types")
            && feedback("crash").contains("boiler burst")
    );
    assert!(feedback("Twin").contains("stderr:\n  thinking"));
}

#[test]
fn a_bot_that_never_answers_forfeits_every_game_and_still_gets_its_files() {
    let scratch = class(&[("slow.sh", mock("hangs"))]);
    finish(&mut grade(&scratch, &format!("--games 30 {SHORT_LIMITS}")), b"").exits(0);
    let row = row(&scratch, "slow");
    assert!(row[0] == "0" && row[5..7] == ["30", "30"] && row[7].contains("timed out"), "{row:?}");
    assert!(read(&scratch.path("out/slow/feedback.txt")).starts_with("slow\nScore: 0 of 100\n"));
    run_with("replay --quiet", &[&scratch.path("out/slow/worst.txt")], "")
        .says("Your bot forfeits");
}

#[test]
fn it_goes_on_after_a_break_with_the_same_seed_and_regrades_only_new_work() {
    let scratch =
        class(&[("a.sh", level("medium")), ("b.sh", "touch \"$WAITING\"; sleep 600".into())]);
    let options = "--games 5 --jobs 1 --move-time 600";
    let mut first =
        grade(&scratch, options).env("WAITING", scratch.path("waiting")).spawn().unwrap();
    while !Path::new(&scratch.path("waiting")).exists() {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    first.kill().and(first.wait().map(drop)).unwrap();
    scratch.file("in/b.sh", level("medium"));
    finish(&mut grade(&scratch, options), b"").exits(0).warns("1 submission to grade, of 2");
    assert_eq!(row(&scratch, "a"), row(&scratch, "b"));
    scratch.file("in/a.sh", mock("crashes"));
    finish(&mut grade(&scratch, options), b"").exits(0).warns("[1/1] a: 0");
    finish(&mut grade(&scratch, "--games 6"), b"").exits(1).warns("other options");
}

#[test]
fn a_missing_compiler_is_nobody_s_zero() {
    let scratch = class(&[("a.sh", level("easy")), ("b.java", "class B {}".into())]);
    fs::create_dir(scratch.path("bin")).unwrap();
    for tool in ["sh", "cp", "chmod"] {
        std::os::unix::fs::symlink(format!("/bin/{tool}"), scratch.path(&format!("bin/{tool}")))
            .unwrap();
    }
    finish(grade(&scratch, "--games 3").env("PATH", scratch.path("bin")), b"")
        .exits(1)
        .warns("javac is not installed");
    assert_eq!([&row(&scratch, "a")[0], &row(&scratch, "b")[0]], ["40", ""]);
}

#[test]
fn stalling_and_slow_builds_run_out_of_time() {
    let endless = "#![allow(long_running_const_eval)] const N: () = loop {}; fn main() { N }";
    let scratch = class(&[("a.sh", mock("stalls-after-a-game")), ("b.rs", endless.into())]);
    finish(&mut grade(&scratch, "--games 100 --total-time 1 --move-time 600 --build-time 1"), b"")
        .exits(0);
    assert_eq!(row(&scratch, "a")[6..], ["99", "the total time ran out after 1 game"]);
    assert_eq!(row(&scratch, "b")[7], "it did not build within 1 s");
}

/// `.ci/run` runs this one: it needs more than Rust.
#[test]
#[ignore = "needs cc, c++, java, node and python3"]
fn every_language_builds_and_plays() {
    let shots = "A1 A2 B1 B2";
    let java = format!(
        "import java.util.*;\npublic class MyBot {{\n  static class Inner {{}}\n  public static void main(String[] a) {{ int n = 0; for (var in = new Scanner(System.in); in.hasNextLine();) if (in.nextLine().equals(\"fire\")) System.out.println(\"{shots}\".split(\" \")[n++ % 4]); }} }}"
    );
    let scratch = class(&[
        ("c 1.C", read("data/bots/starter.c")),
        ("py/src/bot.py", read("data/bots/starter.py")),
        ("py/starter.c", "int main() {}".into()),
        ("py/src/helper.py", "if __name__ == '__main__': pass".into()),
        (
            "cpp.cpp",
            format!(
                "#include <iostream>\nint main() {{ std::string l; int n = 0; while (getline(std::cin, l)) if (l == \"fire\") std::cout << std::string(\"{shots}\", n++ % 4 * 3, 2) << std::endl; }}"
            ),
        ),
        ("doe_123_late.java", java.clone()),
        ("packaged/edu/MyBot.java", format!("package edu;\n{java}")),
        (
            "js.js",
            format!(
                "let n = 0; require('readline').createInterface(process.stdin).on('line', l => l == 'fire' && console.log('{shots}'.split(' ')[n++ % 4]))"
            ),
        ),
        (
            "a rust.rs",
            format!(
                "fn main() {{ for (_, at) in std::io::stdin().lines().flatten().filter(|l| l == \"fire\").zip(\"{shots}\".split(' ').cycle()) {{ println!(\"{{at}}\") }} }}"
            ),
        ),
        ("plain", format!("#!/bin/sh\n{}", level("easy"))),
    ]);
    scratch.file("fleet", "Tug 2\nTug 2");
    finish(&mut grade(&scratch, "--games 3 --size 2 --ships fleet --move-time 30"), b"").exits(0);
    let grades = read(&scratch.path("out/grades.csv"));
    assert_eq!(grades.matches(",100,100,1,4.00,0.00,3,0,\n").count(), 8, "{grades}");
}
