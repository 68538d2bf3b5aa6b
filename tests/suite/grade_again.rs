//! `battleship grade` on a folder of grades that has been begun.

use std::fs::{self, File};
use std::path::Path;
use std::process::Child;
use std::time::{Duration, UNIX_EPOCH};

use battleship::internal::fleet_of;
use battleship::{Answer, CLASSIC_FLEET};

use crate::classes::*;
use crate::support::*;

/// While `$PAUSE` is set, a bot that begins with this makes that file and waits for it to go.
const PAUSE: &str =
    "[ -z \"$PAUSE\" ] || { : >\"$PAUSE\"; while [ -e \"$PAUSE\" ]; do sleep 0.02; done; }\n";

fn paused(class: &Class, options: &str) -> Child {
    let mut run = class.command(options).env("PAUSE", class.0.path("paused")).spawn().unwrap();
    while !Path::new(&class.0.path("paused")).exists() {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(2));
    }
    run
}

fn go_on(class: &Class, mut run: Child) {
    fs::remove_file(class.0.path("paused")).unwrap();
    assert!(run.wait().unwrap().success());
}

fn set_date(class: &Class, file: &str) {
    let date = UNIX_EPOCH + Duration::from_secs(1_700_000_000);
    File::open(class.0.path(&format!("in/{file}"))).unwrap().set_modified(date).unwrap();
}

#[test]
fn after_a_break_unchanged_work_meets_the_same_layouts() {
    let medium = level("medium");
    let class = Class::new(&[("a.sh", &medium), ("b.sh", &format!("{PAUSE}{medium}"))]);
    let options = "--games 5 --jobs 1 --move-time 600";
    let mut first = paused(&class, options);
    first.kill().and(first.wait().map(drop)).unwrap();
    class.grade(options).exits(0).warns("1 submission to grade, of 2");
    assert_eq!(class.output("a/worst.txt"), class.output("b/worst.txt"));
    class.hand_in("a.sh", mock("crashes"));
    class.grade(options).exits(0).warns("[1/1] a: 0");
}

#[test]
fn a_second_run_on_the_same_folder_is_refused() {
    let class = Class::new(&[("a.sh", &format!("{PAUSE}{TINY_BOT}"))]);
    let first = paused(&class, TINY);
    class.grade(TINY).exits(1).warns("in use by another grade");
    go_on(&class, first);
    assert_eq!(class.row("a")["score"], "100");
}

#[test]
fn the_contents_as_graded_decide_and_lengths_and_dates_do_not() {
    let class = Class::new(&[("a.sh", &format!("{PAUSE}{TINY_BOT}")), ("b.sh", "exit 1")]);
    let run = paused(&class, &format!("{TINY} --jobs 1"));
    class.hand_in("a.sh", "exit 1");
    class.hand_in("b.sh", TINY_BOT);
    set_date(&class, "b.sh");
    go_on(&class, run);
    assert_eq!(["a", "b"].map(|student| class.figure(student, "score")), [100.0, 100.0]);
    class.grade(TINY).exits(0).warns("1 submission to grade").warns("a: 0");

    class.hand_in("a.sh", TINY_BOT);
    class.hand_in("b.sh", TINY_BOT.replace("B2", "B1"));
    set_date(&class, "b.sh");
    class.grade(TINY).exits(0).warns("a: 100").warns("b: 0");
    set_date(&class, "a.sh");
    class.grade(TINY).exits(0).warns("1 submission to grade").warns("b: 0");
}

/// A bot that fires straight at the ships of the layouts that another printed in its feedback.
fn cheat_from(feedback: &str) -> String {
    let mut cases = String::new();
    for line in feedback.lines().map(str::trim) {
        if line.starts_with("seed ") {
            cases += &format!("'{line}') set --");
        } else if let Some(layout) = line.strip_prefix("fleet 2 ") {
            let mut ships = board(rules(10, false), &fleet_of(CLASSIC_FLEET), layout);
            let hits = squares(10).filter(|&square| ships.receive(square) != Ok(Answer::Miss));
            cases += &(hits.map(|square| format!(" {square}")).collect::<String>() + " ;;\n");
        }
    }
    let all = every_shot(10).replace('\n', " ");
    format!(
        "while read -r line; do case $line in\n{cases} seed*) set -- {all} ;;
         fire) echo $1; shift ;; esac; done"
    )
}

#[test]
fn work_that_is_built_from_feedback_meets_new_layouts_or_else_is_flagged() {
    let spy = format!(
        "while read -r line; do case $line in seed*|'fleet 2'*) echo \"$line\" >&2 ;; esac
         echo \"$line\"; done | '{PROGRAM}' bot easy"
    );
    for seed in [String::new(), format!("--seed {SEED}")] {
        let (class, options) = (Class::new(&[("spy.sh", &spy)]), format!("--games 8 {seed}"));
        class.grade(&options).exits(0);
        let feedback = class.feedback("spy");
        class.hand_in("late.sh", cheat_from(&feedback));
        let again = class.grade(&options).exits(0).warns("1 submission to grade");
        assert_eq!(class.feedback("spy"), feedback);
        if seed.is_empty() {
            again.warns("meets new layouts");
            assert!(class.figure("late", "mean_shots") > 50.0);
            assert_eq!(class.row("late")["review"], "");
        } else {
            let flagged = "100|17.00|too good for honest play";
            assert_eq!(class.cells("late", "score mean_shots review"), flagged);
        }
    }
}

#[test]
fn late_work_is_measured_against_yardsticks_on_its_own_layouts() {
    let class = Class::new(&[("a.sh", &level("easy"))]);
    class.grade(&format!("--games 20 --seed {SEED}")).exits(0);
    class.hand_in("late.sh", level("expert"));
    class.grade("--games 20").exits(0).warns("meets new layouts");
    let own_mean = format!("expert's {}", class.row("late")["mean_shots"]);
    assert!(class.feedback("late").contains(&own_mean));
}

#[test]
fn work_that_did_not_start_is_tried_again() {
    let class = Class::new(&[("a.sh", ". \"$MODULE\""), ("b.sh", TINY_BOT)]);
    let grade = || finish(class.command(TINY).env("MODULE", class.0.path("module")), b"").exits(0);
    grade().warns("a: 0");
    class.0.file("module", TINY_BOT);
    grade().warns("[1/1] a: 100");
    assert!(!class.has_output(".grading/done/a/replay.sh"));
}

#[test]
fn edited_spreadsheets_are_kept() {
    let class = Class::new(&[("al_11_1_bot.sh", TINY_BOT)]);
    let options = format!("{TINY} --from canvas");
    class.grade(&options).exits(0);
    let grades = class.output("grades.csv");
    for (sheet, kept) in [("grades", 1), ("grades", 2), ("upload", 1)] {
        let edited = class.output(&format!("{sheet}.csv")).replace(",100", &format!(",9{kept}"));
        class.0.file(&format!("out/{sheet}.csv"), &edited);
        let kept = format!("{sheet}.edited-{kept}.csv");
        class.grade(&options).exits(0).warns(&kept);
        assert_eq!((class.output(&kept), class.output("grades.csv")), (edited, grades.clone()));
    }
    assert!(!class.grade(&format!("{options} --max-score 5")).stderr.contains("edited"));
}

#[test]
fn other_full_marks_rescale_without_playing() {
    let files = [("a.sh", &*level("medium")), ("b.sh", &mock("crashes-sometimes"))];
    let [rescaled, direct] = [(); 2].map(|()| Class::new(&files));
    let options = format!("--games 9 --seed {SEED} --max-score");
    rescaled.grade(&format!("{options} 3")).exits(0);
    rescaled.grade(&format!("{options} 20")).exits(0).warns("0 submissions to grade");
    direct.grade(&format!("{options} 20")).exits(0);
    for file in ["grades.csv", "a/feedback.txt", "b/feedback.txt", "b/results.json"] {
        let [rescaled, direct] = [&rescaled, &direct].map(|class| {
            let text = class.output(file);
            text.split(',').filter(|part| !part.contains("execution_time")).collect::<String>()
        });
        assert_eq!(rescaled, direct);
    }
}

#[test]
fn any_other_clash_names_its_option() {
    let class = Class::new(&[("a.sh", "exit")]);
    class.grade(&format!("--games 2 --seed {SEED}")).exits(0);
    for (option, clash) in [
        ("--ships fleet", "--ships was 5, 4, 3, 3, 2."),
        ("--layout edge", "--layout was uniform."),
        ("--first 3", "--first was 1."),
        ("--match 2", "--match was not given."),
        ("--move-time 0.5", "--move-time was 1s."),
        ("--start-time 9", "--start-time was 3s."),
        ("--build-time 9", "--build-time was 60s."),
        ("--total-time 9", "--total-time was not given."),
        ("--fresh", "--fresh was not given."),
        ("--seed 5", &format!("--seed was {SEED}.")),
        ("--size 9", "it had --size=10; it did not have --size=9."),
        ("--salvo", "it did not have --salvo."),
    ] {
        class.grade(&format!("--games 2 {option}")).exits(1).warns(&format!("options: {clash}"));
    }
    class.grade("").exits(1).warns("options: --games was 2.");
    class.0.file("out/.grading/settings", "[]");
    class.grade("").exits(1).warns("damaged");
}

#[test]
fn a_folder_of_grades_from_the_second_release_opens_with_its_marks() {
    let class = Class::new(&[]);
    let released = fs::canonicalize("tests/released/graded").unwrap();
    class.shell(&format!("cp -R '{}'/. .", released.display())).exits(0);
    for file in ["al.sh", "bea/run", "bea/lib/play.txt", "cy.sh"] {
        set_date(&class, file);
    }
    let (before, feedback) = (class.rows("grades.csv"), class.feedback("al"));
    // Only the one that never started is played. The others would now fail, for want of $REFEREE.
    class.grade("--games 10 --max-score 50").exits(0).warns("[1/1] cy: 0");
    let columns = "student score max_score rank mean_shots ci95 games forfeits note";
    let old_cells = |rows: Vec<Row>| rows.iter().map(|row| pick(row, columns)).collect::<Vec<_>>();
    assert_eq!(old_cells(class.rows("grades.csv")), old_cells(before));
    assert_eq!(class.feedback("al"), feedback);
    class.grade("--games 10").exits(0);
    assert!(class.feedback("al").starts_with("al\nScore: 87.4 of 100\n"));
    assert_eq!(class.cells("bea", "score mean_shots"), "100|41.30");
}
