//! `feedback.zip`, which a course site takes back in one upload.

use crate::helpers::classes::*;
use crate::helpers::support::*;

fn names_in_the_zip(class: &Class) -> Vec<String> {
    let listing = class.shell("LC_ALL=C.UTF-8 unzip -Z1 out/feedback.zip | LC_ALL=C sort").exits(0);
    listing.stdout.lines().map(str::to_string).collect()
}

#[test]
#[ignore = "needs unzip and zip"]
fn canvas_gets_one_file_for_each_score_under_a_file_of_that_student_s() {
    let class = Class::new(&[
        ("al_1_10_report.pdf", ""),
        ("al_1_11_bot.sh", TINY_BOT),
        ("bo_LATE_2_20_bot.sh", TINY_BOT),
        ("copied_3_30_bot.sh", TINY_BOT),
        ("held_4_40_essay.pdf", ""),
        ("typist_5_text.html", ""),
    ]);
    class.0.file("bot.sh", TINY_BOT);
    class.shell("zip -q in/zoë_6_60_work.zip bot.sh").exits(0);
    class.export("Al,1,A,\nBo,2,A,\nCy,3,A,0\nDi,4,A,\nEd,5,A,\nZoë,6,A,");
    class.decide("typist,10");
    let options = format!("{TINY} --from canvas --sheet sheet.csv");
    class.grade(&options).exits(0).warns("feedback.zip has none for: typist");
    class.write("al/feedback.txt", "My own words.");
    class.grade(&options).exits(0);
    let names = ["al_1_11_feedback.txt", "bo_2_20_feedback.txt", "zoë_6_60_feedback.zip"];
    assert_eq!(names_in_the_zip(&class), names);
    let unpacked = "unzip -q out/feedback.zip -d back && cat back/al_* && unzip -p back/zo*";
    assert_eq!(class.shell(unpacked).stdout, format!("My own words.{}", class.feedback("zoë")));

    class.grade(&format!("{TINY} --from canvas")).exits(0);
    assert!(!class.has_output("feedback.zip") && !class.has_output("feedback.edited-1.zip"));
}

#[test]
#[ignore = "needs unzip and zip"]
fn moodle_gets_a_folder_for_each_member_of_a_team() {
    let class = Class::new(&[("Red_9_assignsubmission_file/bot.sh", TINY_BOT)]);
    let rows = "Participant 1,Al_2 Lee,Red,,10\nParticipant 2,../Bo,Red,,10\nParticipant 3,Cy,,,10";
    class.0.file("sheet.csv", format!("Identifier,Full name,Group,Grade,Maximum Grade\n{rows}"));
    class.decide("Cy,1");
    class.grade(&format!("{TINY} --from moodle --sheet sheet.csv")).exits(0);
    let names =
        ["Al Lee_1", "Bo_2", "Cy_3"].map(|it| format!("{it}_assignsubmission_file_/feedback.txt"));
    assert_eq!(names_in_the_zip(&class), names);
    class.shell("unzip -p out/feedback.zip 'Bo*'").says("Red\nScore: 10 of 10");
}

#[test]
fn without_zip_there_are_still_grades() {
    let class = Class::new(&[("al_1_1_bot.sh", TINY_BOT)]);
    class.export("Al,1,A,");
    let mut grade = class.command(&format!("{TINY} --from canvas --sheet sheet.csv"));
    let run = finish(grade.env("PATH", class.path_with("sh chmod rm")), b"");
    run.exits(0).warns("There is no feedback.zip: zip is not installed");
    assert_eq!(class.uploaded(), "1=100");
}
