//! `battleship grade` on a folder of grades that has been begun.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Child;

use battleship::internal::fleet_of;
use battleship::{Answer, CLASSIC_FLEET};

use crate::helpers::classes::*;
use crate::helpers::support::*;

/// The first time that it is started, this bot makes the file `paused` and waits for it to go.
fn pausing(class: &Class, bot: &str) -> String {
    let (begun, paused) = (class.0.path("begun"), class.0.path("paused"));
    format!(
        "[ -e {begun} ] || {{ : >{begun} >{paused}; while [ -e {paused} ]; do sleep 0.02; done; }}\n{bot}"
    )
}

fn paused(class: &Class, options: &str) -> Child {
    let mut run = class.command(options).spawn().unwrap();
    wait_until("the bot has paused", || {
        assert!(run.try_wait().unwrap().is_none());
        Path::new(&class.0.path("paused")).exists()
    });
    run
}

fn go_on(class: &Class, run: Child) {
    fs::remove_file(class.0.path("paused")).unwrap();
    wait_for_the_end(run).exits(0);
}

#[test]
fn after_a_break_unchanged_work_meets_the_same_layouts() {
    let medium = level("medium");
    let class = Class::new(&[("a.sh", &medium)]);
    class.hand_in("b.sh", pausing(&class, &medium));
    let options = "--games 5 --jobs 1 --move-time 600";
    let mut first = paused(&class, options);
    first.kill().and(first.wait().map(drop)).unwrap();
    class.grade(options).exits(0).warns("1 submission to grade, of 2");
    assert_eq!(class.output("a/worst.txt"), class.output("b/worst.txt"));
    class.hand_in("a.sh", mock("crashes"));
    class.grade(options).exits(0).warns("[1/1] a: held");
}

#[test]
fn a_second_run_on_the_same_folder_is_refused() {
    let class = Class::new(&[]);
    class.hand_in("a.sh", pausing(&class, TINY_BOT));
    let first = paused(&class, TINY);
    class.grade(TINY).exits(1).warns("in use by another grade");
    go_on(&class, first);
    assert_eq!(class.row("a")["score"], "100");
}

#[test]
fn the_contents_as_graded_decide_and_lengths_and_dates_do_not() {
    let class = Class::new(&[("b.sh", "exit 1")]);
    class.hand_in("a.sh", pausing(&class, TINY_BOT));
    let run = paused(&class, &format!("{TINY} --jobs 1"));
    class.hand_in("a.sh", "exit 1");
    class.hand_in("b.sh", TINY_BOT);
    class.set_date("b.sh");
    go_on(&class, run);
    assert_eq!(["a", "b"].map(|student| class.figure(student, "score")), [100.0, 100.0]);
    class.grade(TINY).exits(0).warns("1 submission to grade").warns("a: held");

    class.hand_in("a.sh", TINY_BOT);
    class.hand_in("b.sh", TINY_BOT.replace("B2", "B1"));
    class.set_date("b.sh");
    class.grade(TINY).exits(0).warns("a: 100").warns("b: held");
    class.set_date("a.sh");
    class.grade(TINY).exits(0).warns("1 submission to grade").warns("b: held");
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
fn held_work_is_tried_again() {
    let class = Class::new(&[("b.sh", TINY_BOT)]);
    class.hand_in("a.sh", format!(". {}", class.0.path("module")));
    class.grade(TINY).exits(0).warns("a: held");
    class.0.file("module", TINY_BOT);
    class.grade(TINY).exits(0).warns("[1/1] a: 100");
    assert!(!class.has_output(".grading/done/a/replay.sh"));
}

#[test]
fn an_edited_spreadsheet_is_kept() {
    let class = Class::new(&[("al.sh", TINY_BOT)]);
    class.grade(TINY).exits(0);
    let grades = class.output("grades.csv");
    for number in [1, 2] {
        let edited = grades.replace(",100", &format!(",9{number}"));
        class.0.file("out/grades.csv", &edited);
        let kept = format!("grades.edited-{number}.csv");
        class.grade(TINY).exits(0).warns(&kept);
        assert_eq!((class.output(&kept), class.output("grades.csv")), (edited, grades.clone()));
    }
    assert!(!class.grade(&format!("{TINY} --max-score 5")).stderr.contains("edited"));
}

#[test]
fn edited_feedback_stays_until_there_is_news_and_is_then_kept_beside_it() {
    let class = Class::new(&[("al.sh", TINY_BOT)]);
    class.grade(TINY).exits(0);
    let edited = format!("Well done, Al.\n\n{}", class.feedback("al"));
    class.0.file("out/al/feedback.txt", &edited);
    class.grade(TINY).exits(0);
    assert_eq!(class.feedback("al"), edited);
    class.grade(&format!("{TINY} --max-score 20")).exits(0).warns("feedback.edited-1.txt");
    assert_eq!(class.output("al/feedback.edited-1.txt"), edited);
    let feedback = class.feedback("al");
    assert!(feedback.starts_with("al\nScore: 20 of 20\n") && !feedback.contains("of 100"));

    class.0.file("out/al/feedback.txt", "Come and see me.");
    class.hand_in("al.sh", "exit");
    class.grade(TINY).exits(0);
    assert_eq!(class.output("al/feedback.edited-2.txt"), "Come and see me.");
}

#[test]
fn our_notes_are_plain_and_private() {
    let class = Class::new(&[("al.sh", TINY_BOT)]);
    class.grade(&format!("{TINY} --seed {SEED}")).exits(0);
    assert_eq!(fs::metadata(class.0.path("out/.grading")).unwrap().mode() & 0o777, 0o700);
    let settings = class.output(".grading/settings.txt");
    assert!(settings.starts_with(&format!("seed {SEED}\n")) && settings.contains("\ngames 3\n"));
    // Stored marks are found by this fingerprint, so it must never change.
    let work = format!("fingerprint 2856071178569604550\nseed {SEED}\n");
    assert_eq!(class.output(".grading/done/al/work.txt"), work);
    class.0.file("out/.grading/done/al/mark.txt", "part-1-title\n\u{0}");
    class.grade(TINY).exits(0).warns("[1/1] al: 100");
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
        ("--move-time 0.5", "--move-time was 1."),
        ("--start-time 9", "--start-time was 3."),
        ("--build-time 9", "--build-time was 60."),
        ("--total-time 9", "--total-time was not given."),
        ("--fresh", "--fresh was not given."),
        ("--seed 5", &format!("--seed was {SEED}.")),
        ("--size 9", "--size was 10."),
        ("--salvo", "--salvo was not given."),
    ] {
        class.grade(&format!("--games 2 {option}")).exits(1).warns(&format!("options: {clash}"));
    }
    class.grade("").exits(1).warns("options: --games was 2.");
    class.0.file("out/.grading/settings.txt", "[]");
    class.grade("").exits(1).warns("damaged");
}
