//! The `--out` folders of earlier releases open with their marks whole. The programs in them cannot
//! play here, so a mark that is still there was not made again.

use std::fs;

use crate::helpers::classes::*;
use crate::helpers::support::*;

const FIGURES: &str = "student score max_score mean_shots ci95 games forfeits note";
const SECOND_OPTIONS: &str = "--from canvas --games 10 --max-score 20";

fn released(name: &str) -> Class {
    let class = Class::new(&[]);
    let folder = fs::canonicalize(format!("tests/released/{name}")).unwrap();
    class.shell(&format!("cp -R '{}'/. .", folder.display())).exits(0);
    class
}

fn first_release() -> Class {
    let class = released("graded");
    ["al.sh", "bea/run", "bea/lib/play.txt", "cy.sh"].iter().for_each(|it| class.set_date(it));
    class
}

/// The figures and the files of these students.
fn marks(class: &Class, students: &str) -> Vec<String> {
    let mut marks = Vec::new();
    for student in students.split(' ') {
        marks.push(class.cells(student, FIGURES));
        for file in ["feedback.txt", "results.json", "worst.txt"] {
            marks.push(class.output(&format!("{student}/{file}")));
        }
    }
    marks
}

#[test]
fn the_first_kind_keeps_its_marks_and_nothing_in_it_is_called_edited() {
    let class = first_release();
    let before = marks(&class, "al bea");
    class.grade("--games 20").exits(1).warns("--games was 10");
    // Only the one that never started is played.
    let run = class.grade("--games 10 --max-score 50").exits(0).warns("[1/1] cy: held");
    assert!(!run.stderr.contains("edited"), "{}", run.stderr);
    assert_eq!(marks(&class, "al bea"), before);
    assert_eq!(class.cells("al", "ran rank"), "al.sh|2");
    class.grade("--games 10").exits(0);
    assert!(class.feedback("al").starts_with("al\nScore: 87.4 of 100\n"));
    assert_eq!(class.cells("bea", "score mean_shots"), "100|41.30");
    assert!(!class.has_output(".grading/settings") && !class.has_output(".grading/done/al/grade"));
}

#[test]
fn the_first_kind_s_edited_sheet_is_kept() {
    let class = first_release();
    let edited = class.output("grades.csv").replace("43.7", "45");
    class.0.file("out/grades.csv", &edited);
    class.grade("--games 10 --max-score 50").exits(0);
    assert_eq!(class.cells("al", "score"), "43.7");
    assert_eq!(class.output("grades.edited-1.csv"), edited);
}

#[test]
fn the_second_kind_keeps_its_marks_and_its_seeds() {
    let class = released("graded-canvas");
    let scored = "al bea cy dee gil hal";
    let before = marks(&class, scored);
    let run = class.grade(SECOND_OPTIONS).exits(0).warns("2 submissions to grade, of 8");
    assert!(!run.stderr.contains("edited"), "{}", run.stderr);
    assert_eq!(marks(&class, scored), before);
    assert_eq!(class.row("cy")["review"], "an untouched starter");
    assert_eq!(class.row("dee")["review"], "it forfeited 1 of 10 games");
    assert!(class.row("gil")["review"].starts_with("today it would be held: it is unclear"));
    class.assert_held("eve", "exit status: 3");
    assert!(class.output(".grading/done/hal/work.txt").ends_with("seed 589412319507555\n"));
    class.grade("--from canvas --games 10 --max-score 40").exits(0);
    assert!(class.feedback("al").starts_with("al\nScore: 34.87 of 40\n"));
}

#[test]
fn the_third_kind_keeps_its_games_marks_its_decisions_and_its_upload() {
    let class = released("graded-games");
    let everything = || {
        let students = ["al", "bo", "cy", "di", "flo"];
        let marks = students.map(|it| class.cells(it, "score max_score note id late ran"));
        let files = ["upload.csv", "decisions.csv"].map(|it| class.output(it));
        // What stood at the end for the marker has moved to their own page.
        let own_part =
            |it| class.feedback(it).split("--- For the").next().unwrap().trim().to_string();
        (marks, ["al", "bo", "flo"].map(own_part), files)
    };
    let before = everything();
    // Only the work that was held, and has no decision, is tried again.
    let options = "--task game --from canvas --sheet sheet.csv";
    let run = finish(class.command(options).env("PATH", class.path_with("sh chmod env rm")), b"");
    assert!(!run.warns("1 submission to grade, of 6").stderr.contains("edited"));
    assert_eq!(everything(), before);
    assert_eq!(class.cells("flo", "score note"), "48.75|safety.leaks failed");
    assert_eq!(class.cells("cy", "score note"), "40|decided: Only the word SUNK");
    assert!(class.output("review.txt").contains("The node, in game.c:"));
    assert!(!class.feedback("flo").contains("The node") && class.has_output("flo/source/game.c"));
}

#[test]
fn the_third_kind_knows_its_own_upload_its_people_and_what_its_decisions_were_for() {
    let class = released("graded-games");
    let options = "--task game --from canvas --sheet sheet.csv";
    let on_the_site = read(&class.0.path("sheet.csv")).replace("101,A,", "101,A,50.00");
    class.0.file("sheet.csv", on_the_site.replace("102,A,", "102,A,30.00"));
    class.shell("rm in/ed_*; mv in/cy_LATE_* in/cyrus_LATE_103_9003_game.sh").exits(0);
    class.hand_in("di_104_9004_notes.txt", "Other notes");
    class.write("rubric.txt", "points safety 0\npoints 5 24");
    class.grade(options).exits(0).warns("for: Bo (30.00)").warns("1 submission to grade");
    assert!(class.output("upload.csv").ends_with(",50\nAl,101,A,50\nCy,103,A,40\nFlo,106,B,50\n"));
    assert_eq!(class.cells("bo", "score"), "46.67");
    class.assert_held("di", "the work has changed since it was marked");
}

#[test]
fn a_class_that_two_versions_have_marked_is_told_so_and_how_to_mark_it_again() {
    let class = released("graded-games");
    let options = "--task game --from canvas --sheet sheet.csv";
    class.shell("rm in/ed_* in/flo_*").exits(0);
    assert!(!class.grade(options).exits(0).stderr.contains("versions"));
    class.hand_in("gus_107_9007_game.sh", format!("exec '{}'", rust_game()));
    class.grade(options).exits(0).warns("By those of 0.2.0: al; bo\nBy those of 0.3.0: gus\n");
    assert_eq!(class.cells("bo", "score"), "48.3");

    class.shell("rm -r out/al out/bo").exits(0);
    let run = class.grade(options).exits(0).warns("2 submissions to grade");
    assert!(!run.stderr.contains("versions"), "{}", run.stderr);
    assert!(class.output("upload.csv").contains("Cy,103,A,40"));
}

#[test]
fn notes_that_someone_wrote_in_old_feedback_are_kept() {
    let class = released("graded-canvas");
    let above = format!("Well done.\n\n{}", class.feedback("al"));
    let below = format!("{}See me.\n", class.feedback("eve"));
    class.0.file("out/al/feedback.txt", &above);
    class.0.file("out/eve/feedback.txt", &below);
    class.grade("--from canvas --games 10").exits(0);
    assert_eq!(class.output("al/feedback.edited-1.txt"), above);
    assert_eq!(class.output("eve/feedback.edited-1.txt"), below);
    assert!(class.feedback("al").starts_with("al\nScore: 87.17 of 100\n\nLegal play: 40 of 40"));
}

#[test]
#[ignore = "needs bubblewrap"]
fn in_the_sandbox_old_marks_stand_but_are_flagged() {
    let class = released("graded-canvas");
    class.grade(&format!("{SECOND_OPTIONS} --sandbox")).exits(0);
    let flagged = "17.43|it was marked by version 0.1.0, perhaps with no sandbox";
    assert_eq!(class.cells("al", "score review"), flagged);
}
