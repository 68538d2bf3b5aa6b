//! `battleship grade --sheet`: from a course site's own export to an upload.

use battleship::internal::Random;

use crate::helpers::classes::*;
use crate::helpers::support::*;

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),\"Lab 4, ships (123)\",Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
\"Núñez, José\",101,s1,jn,A,7.00,,70.00
\"Smith, Al\",102,s2,as,A,9.00,3.00,90.00
\"Typist, Bo\",103,s3,bt,B,,,
\"=Away, Cy\",104,s4,ca,B,,,
";
const CANVAS_HEADER: &str = "Student,ID,SIS User ID,SIS Login ID,Section,\"Lab 4, ships (123)\"\n    Points Possible,,,,,20\n";
const MOODLE_HEADER: &str = "Identifier,Grade,Last modified (grade)\n";

fn grade(class: &Class, site: &str, sheet: impl AsRef<[u8]>, more: &[&str]) -> Run {
    class.0.file("sheet.csv", sheet);
    finish(class.command(&format!("{TINY} --from {site} --sheet sheet.csv")).args(more), b"")
}

fn canvas_class() -> Class {
    Class::new(&[
        ("nunezjose_101_1_bot.sh", TINY_BOT),
        ("typistbo_103_text.html", "Sorry"),
        ("dropout_999_2_bot.sh", &format!("{TINY_BOT}#")),
        ("anon_aB3xY_3_bot.sh", &format!("{TINY_BOT}##")),
    ])
}

#[test]
fn canvas_s_export_gives_the_scale_and_the_people() {
    let class = canvas_class();
    let title = ["--title", "Lab 4, ships"];
    grade(&class, "canvas", CANVAS, &title)
        .exits(0)
        .warns("Nothing was handed in by: Smith, Al; =Away, Cy")
        .warns("is the work of: anon_aB3xY; dropout");
    let jose = "\"Núñez, José\",101,s1,jn,A,20\n";
    assert_eq!(class.output("upload.csv"), format!("{CANVAS_HEADER}{jose}"));
    assert_eq!(
        class.cells("Smith, Al", "score id review"),
        "|102|nothing was handed in; the site's mark of 3.00 stays"
    );
    assert!(class.row("dropout")["review"].contains("matches no row of the sheet"));

    class.decide("typistbo,4.5\n\"'=Away, Cy\",0");
    let saved_in_germany = CANVAS.replace(',', ";").replace("; ", ", ").replace(".00", ",00");
    grade(&class, "canvas", format!("\u{feff}{saved_in_germany}"), &title).exits(0);
    let decided = "\"Typist, Bo\",103,s3,bt,B,4.5\n\"'=Away, Cy\",104,s4,ca,B,0\n";
    assert_eq!(class.output("upload.csv"), format!("{CANVAS_HEADER}{jose}{decided}"));

    // An upload that is no longer kept up to date must not be left for someone to import.
    class.decide("");
    class.grade(&format!("{TINY} --from canvas")).exits(0);
    assert!(!class.has_output("upload.csv"));
}

#[test]
fn a_sheet_that_leaves_any_doubt_is_refused() {
    let class = canvas_class();
    let title = ["--title", "Lab 4, ships (123)"];
    grade(&class, "canvas", CANVAS, &[]).exits(1).warns("--title must name").warns("\n  Quiz (11)");
    grade(&class, "canvas", CANVAS, &["--title", "Lab"]).exits(1).warns("--title must name");
    let clash = ["--title", "Quiz", "--max-score", "20"];
    grade(&class, "canvas", CANVAS, &clash).exits(2).warns("out of 10 in sheet.csv");
    grade(&class, "blackboard", CANVAS, &[]).exits(2).warns("--from canvas");
    grade(&class, "moodle", CANVAS, &[]).exits(1).warns("not Moodle's worksheet");
    for (old, new, cause) in [
        ("20.00", "0.00", "line 3: \"0.00\" cannot be full marks"),
        ("20.00", "\"1,000\"", "cannot be full marks"),
        ("Points Possible", "", "no row called Points Possible"),
        (",102,", ",101,", "line 5: person 101 is listed twice"),
        (",102,", ",1.02E+02,", "is not a person's number"),
    ] {
        grade(&class, "canvas", CANVAS.replace(old, new), &title).exits(1).warns(cause);
    }
    assert_eq!(class.0.names(), ["fleet", "in", "sheet.csv"]);
}

#[test]
fn moodle_s_worksheet_gives_each_member_of_a_team_its_mark() {
    let class = Class::new(&[
        ("Red  Team_202_assignsubmission_file/bot.sh", TINY_BOT),
        ("Strangers_203_assignsubmission_file/bot.sh", TINY_BOT),
        ("Blue-Di Lee_204_assignsubmission_file_bot.sh", TINY_BOT),
    ]);
    let header = "\u{feff}Identifier,\"Full name\",Status,Group,Grade,\"Maximum Grade\"\n";
    let rows = "\"Participant 201\",\"José Núñez\",Submitted,\"Red_ Team:\",,15.00
\"Participant 202\",\"Al Smith\",\"No submission\",Green,,15.00
\"Participant 203\",\"Bo Typist\",Submitted,\"Red_ Team:\",,15.00
\"Participant 204\",\"Di Lee\",Submitted,Blue,,15.00\n";
    grade(&class, "moodle", format!("{header}{rows}"), &[])
        .exits(0)
        .warns("Nothing was handed in by: Al Smith")
        .warns("is the work of: Strangers");
    let marks = "Participant 204,15,-\nParticipant 201,15,-\nParticipant 203,15,-\n";
    assert_eq!(class.output("upload.csv"), format!("{MOODLE_HEADER}{marks}"));
}

#[test]
fn moodle_s_anonymous_marking_goes_by_number_but_a_team_s_number_is_nobody_s() {
    let class = Class::new(&[
        ("Participant_201_assignsubmission_file/bot.sh", TINY_BOT),
        ("Team 1_202_assignsubmission_file/bot.sh", TINY_BOT),
    ]);
    let sheet =
        "Identifier,Grade,Maximum grade\nParticipant 201,,\"7,50\"\nParticipant 202,,\"7,50\"";
    grade(&class, "moodle", sheet, &[]).exits(0).warns("handed in by: Participant 202");
    assert_eq!(class.output("upload.csv"), format!("{MOODLE_HEADER}Participant 201,7.5,-\n"));
    grade(&class, "moodle", "Identifier,Grade,Scale\nParticipant 1,,A", &[])
        .exits(1)
        .warns("in points");
}

#[test]
fn a_damaged_sheet_is_refused_or_still_gives_the_right_mark_to_the_right_person() {
    let class = Class::new(&[("nunezjose_101_1_bot.sh", TINY_BOT)]);
    let mut random = Random::new(1);
    for _ in 0..40 {
        let mut sheet: Vec<char> = CANVAS.chars().collect();
        let slip = random.pick(&['"', '\n', '\0', ' ', '\t']).unwrap();
        sheet.insert(random.below(sheet.len()), slip);
        let run = grade(&class, "canvas", String::from_iter(sheet), &["--title", "Lab 4, ships"]);
        if run.status == 0 {
            let rows = class.rows("upload.csv");
            assert!(
                rows[1..].iter().all(|it| it["ID"] == "101" && it["Lab 4, ships (123)"] == "20")
            );
        } else {
            run.exits(1).warns("sheet.csv: ");
        }
    }
}
