//! `battleship grade`: scores, feedback and flags.

use std::fs;

use crate::helpers::classes::*;
use crate::helpers::mock_bots::SHORT_LIMITS;
use crate::helpers::support::*;

#[test]
fn a_mixed_class_gets_a_grade_and_files_for_everyone() {
    let long = format!("{}.sh", "export_".repeat(35));
    let class = Class::new(&[
        ("Núñez, José.sh", &level("expert")),
        ("Zoë O'Brien/run", "exec sh inner.txt\n"),
        ("Zoë O'Brien/inner.txt", &level("medium")),
        ("=cmd|$(touch pwned).sh", &level("easy")),
        (&long, &level("medium")),
        ("-rude.sh", &mock("repeats")),
        ("crash.sh", &mock("crashes")),
        ("shaky.sh", &mock("crashes-sometimes")),
        ("broken.rs", "fn main() { let ships: u8 = \"five\"; }"),
        ("twin.sh", &level("easy")),
        ("Twin/bot.sh", &level("easy")),
        ("grades.csv.sh", &level("easy")),
        (".DS_Store", ""),
    ]);
    let options = format!("--games 30 --seed {SEED} --max-score 50");
    class.grade(&options).exits(0).warns("[11/11] ").says("grades.csv");
    let header = "student,score,max_score,rank,mean_shots,ci95,games,forfeits,note,id,late,ran,review,proven,open";
    assert!(class.output("grades.csv").starts_with(&format!("\u{feff}{header}\n")));
    assert_eq!(class.rows("grades.csv").len(), 11);
    assert_eq!(class.0.names(), ["fleet", "in", "out"]);

    assert_eq!(class.cells("Núñez, José", "score max_score rank"), "50|50|1");
    let easy = "'=cmd|$(touch pwned)";
    let scores = [easy, "twin.sh", "Twin", "grades.csv+"].map(|it| class.figure(it, "score"));
    assert_eq!(scores, [20.0; 4]);
    let [easy, medium, expert] =
        [easy, "Zoë O'Brien", "Núñez, José"].map(|it| class.figure(it, "mean_shots"));
    let between = 20.0 + 30.0 * (easy - medium) / (easy - expert);
    assert!((class.figure("Zoë O'Brien", "score") - between).abs() < 0.02);
    assert!((1.0..20.0).contains(&class.figure("shaky", "score")));
    assert!(class.row("shaky")["review"].starts_with("it forfeited "));
    assert!(
        class.row("'-rude")["review"].contains("finished no game: illegal shot: A1 was already")
    );
    class.assert_held("crash", "(exit status: 3); its stderr says: the \\u{1b}[31mboiler burst");
    class.assert_held("broken", "it does not build: error[E0308]: mismatched types");
    assert_eq!(class.row("Núñez, José")["review"], "it plays exactly as our expert does");

    for folder in fs::read_dir(class.0.path("out")).unwrap().map(|entry| entry.unwrap().path()) {
        let student = folder.file_name().unwrap().to_str().unwrap();
        if ["grades.csv", "decisions.csv", "similar.csv", ".grading"].contains(&student) {
            continue;
        }
        let file = |name| folder.join(name).to_str().unwrap().to_string();
        let results = fs::read_to_string(file("results.json")).unwrap_or_default();
        let feedback = class.feedback(student);
        assert_eq!(results.is_empty(), ["-rude", "crash", "broken"].contains(&student));
        if !results.is_empty() {
            let score = &serde_json::from_str::<serde_json::Value>(&results).unwrap()["score"];
            assert!(feedback.starts_with(&format!("{student}\nScore: {score} of 50\n")));
        }
        let worst = fs::read_to_string(file("worst.txt"));
        assert_eq!(worst.is_ok(), student != "broken");
        if worst.is_ok() {
            run_with("replay --quiet", &[&file("worst.txt")], "").exits(0).says("Your bot f");
        }
        let seen = format!("{results}{feedback}{}", worst.unwrap_or_default());
        assert!(!seen.contains(SEED) && !feedback.contains('\x1b'), "{seen}");
    }
    let broken = class.feedback("broken");
    assert!(broken.contains("Started from: broken.rs\nLanguage: rustc 1."), "{broken}");
    assert!(broken.contains("Built with: rustc -O "), "{broken}");
    assert!(
        broken.contains("mismatched types") && class.feedback("crash").contains("boiler burst")
    );
    assert!(class.feedback("Twin").contains("stderr:\n  thinking"));
}

#[test]
fn a_bot_that_never_answers_is_held_and_still_gets_its_files() {
    let class = Class::new(&[("slow.sh", &mock("hangs"))]);
    class.grade(&format!("--games 30 {SHORT_LIMITS}")).exits(0);
    class.assert_held("slow", "it finished no game: timed out");
    class.shell("battleship replay --quiet out/slow/worst.txt").says("Your bot forfeits");
}

#[test]
fn a_missing_tool_is_nobody_s_zero() {
    let class = Class::new(&[("a.sh", TINY_BOT), ("b.java", "class B {}"), ("c.zip", "PK")]);
    finish(class.command(TINY).env("PATH", class.path_with("sh chmod rm")), b"")
        .exits(1)
        .warns("javac is not installed")
        .warns("unzip is not installed")
        .warns("held for want of javac, unzip");
    assert_eq!(["a", "b", "c"].map(|it| class.cells(it, "score")), ["100", "", ""]);
}

#[test]
fn stalling_and_slow_builds_run_out_of_time_and_students_are_told_the_limits() {
    let endless = "#![allow(long_running_const_eval)] const N: () = loop {}; fn main() { N }";
    let class = Class::new(&[("a.sh", &mock("stalls-after-a-game")), ("b.rs", endless)]);
    class.grade("--games 100 --total-time 1 --move-time 600 --build-time 1").exits(0);
    assert_eq!(class.cells("a", "forfeits note"), "99|the total time ran out after 1 game");
    class.assert_held("b", "it did not build within 1 s");
    let limits = "Limits: 1 s to build, 600 s an answer, 3 s more for the first, 1 s for 100 games";
    assert!(
        class.feedback("a").contains(limits) && class.output("a/results.json").contains(limits)
    );
}

#[test]
fn a_forfeit_never_raises_a_score() {
    // This is the expert, but that it crashes in the games that `CRASHES` lists.
    let bot = format!(
        "while read -r line; do case $line in game*) echo >>games; n=$(wc -l <games)
         case \" CRASHES \" in *\" $n \"*) exit 3 ;; esac ;; esac
         echo \"$line\"; done | '{PROGRAM}' bot expert"
    );
    let class = Class::new(&[]);
    let crashes = ["", "7", "7 19", "7 19 20", "7 19 20 33", "7 19 20 33 41"];
    for (count, games) in crashes.iter().enumerate() {
        class.hand_in(&format!("{count}.sh"), bot.replace("CRASHES", games));
    }
    class.grade(&format!("--games 50 --fresh --seed {SEED} --move-time 30")).exits(0);
    let skill = |count: usize| {
        assert_eq!(class.figure(&count.to_string(), "forfeits"), count as f64);
        let results = class.output(&format!("{count}/results.json"));
        serde_json::from_str::<serde_json::Value>(&results).unwrap()["tests"][1]["score"].as_f64()
    };
    let skills: Vec<f64> = (0..crashes.len()).flat_map(skill).collect();
    assert!(skills.is_sorted_by(|fewer, more| fewer >= more), "{skills:?}");
    assert!(skills[0] == 60.0 && skills[5] < 57.0, "{skills:?}");
}

#[test]
fn the_instructor_can_replay_a_disputed_forfeit_after_the_work_is_gone() {
    let class = Class::new(&[("o'k $x.sh", &mock("crashes-sometimes")), ("b.sh", &level("easy"))]);
    let graded = class.grade(&format!("--games 12 --seed {SEED}")).exits(0);
    let replays: Vec<_> =
        graded.stderr.lines().flat_map(|it| it.strip_prefix("Replay: ")).collect();
    let [replay] = replays[..] else { panic!("{}", graded.stderr) };
    let feedback = class.feedback("o'k $x");
    let game = feedback.lines().find_map(|line| line.strip_prefix("Game ")?.split(' ').next());
    let again = class.shell(&format!("rm -r in; {replay} --format json --records games")).exits(0);
    let again = again.warns(&format!("forfeits game {}: it crashed", game.unwrap())).json();
    assert_eq!(again["players"][0]["forfeits"].to_string(), class.row("o'k $x")["forfeits"]);
    let watch = format!("battleship replay --quiet games/game{}-player1.txt", game.unwrap());
    class.shell(&watch).exits(0).says("forfeits");
}

#[test]
fn copied_work_is_flagged_and_keeps_its_score() {
    let bot = |name: &str| {
        format!(
            "fn main() {{ for (_, {name}) in std::io::stdin().lines().flatten().filter(|l| l == \"fire\")
             .zip([\"A1\", \"A2\", \"B1\", \"B2\"].iter().cycle()) {{ println!(\"{{}}\", {name}) }} }}"
        )
    };
    let copy = format!("// By Bea.\r\n{}", bot("at").replace(", ", " ,\t/* mine */ "));
    let class = Class::new(&[("al.rs", &bot("square")), ("bea/x.rs", &copy), ("cy.sh", TINY_BOT)]);
    class.grade(TINY).exits(0).warns("review column for 2 submissions, of which 0 got no score");
    let reviews = ["al", "bea", "cy"].map(|student| class.cells(student, "score review"));
    assert_eq!(reviews, ["100|100% like bea", "100|100% like al", "100|"]);
}

#[test]
fn the_first_errors_are_shown_however_many_follow() {
    let errors: String = (0..1500).map(|n| format!("compile_error!(\"fault {n}.\");\n")).collect();
    let class = Class::new(&[("a.rs", &format!("{errors}fn main() {{}}"))]);
    class.grade(TINY).exits(0);
    let feedback = class.feedback("a");
    assert!(feedback.contains("error: fault 0.") && feedback.lines().count() < 70, "{feedback}");
}

#[test]
fn a_zero_is_never_ours_to_give_even_by_rounding() {
    let class = Class::new(&[("a.sh", &format!("[ -e played ] && exit; : >played\n{TINY_BOT}"))]);
    let options = "--games 40 --size 2 --ships fleet --fresh";
    class.grade(options).exits(0);
    assert!(class.figure("a", "score") > 0.0);
    class.grade(&format!("{options} --max-score 0.001")).exits(0);
    class.assert_held("a", "it earns no points");
}

#[test]
fn whoever_timed_out_plays_again_alone() {
    let class = Class::new(&[]);
    let begun = class.0.path("begun");
    // The victim is too slow the first time that it is started, as it would be beside a hog.
    let victim = format!("[ -e {begun} ] || {{ : >{begun}; exec sleep 600; }}\n{TINY_BOT}");
    class.hand_in("victim.sh", victim);
    class.hand_in("other.sh", TINY_BOT);
    let options = "--games 3 --size 2 --ships fleet --jobs 2 --move-time 1 --start-time 1";
    class.grade(options).exits(0).warns("timed out, to be tried alone").warns("[2/2] victim: 100");
    assert_eq!(class.cells("victim", "score forfeits"), "100|0");
}
