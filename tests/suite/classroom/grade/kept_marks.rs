//! No mark is lost or stale: those on the course site, those of earlier work, and the instructor's.

use crate::helpers::classes::*;

fn grade(class: &Class) -> crate::helpers::support::Run {
    class.grade(&format!("{TINY} --from canvas --sheet sheet.csv")).exits(0)
}

#[test]
fn a_mark_on_the_site_stays_unless_it_is_ours_or_a_score_is_decided() {
    let class = Class::new(&[]);
    (1..=5).for_each(|id| class.hand_in(&format!("s{id}_{id}_1{id}_bot.sh"), TINY_BOT));
    let others = "Al,1,A,85.00\nBo,2,A,0.00\nCy,3,A,EX\nEd,5,A,100.00\n";
    class.export(&format!("{others}Di,4,A,"));
    grade(&class).warns("a score, for: Al (85.00); Bo (0.00); Cy (EX)\n");
    assert_eq!(class.uploaded(), "4=100");
    assert!(class.row("s3")["review"].ends_with("the site's mark of EX stays"));

    class.export(&format!("{others}Di,4,A,100.00"));
    class.write("decisions.csv", "student,score,adjust\ns1,90\ns2,,-1\ns4,,-10\ns5,,-10");
    grade(&class).warns("replaces the site's mark for: Al (85.00)").warns("Ed (100.00)");
    assert_eq!(class.uploaded(), "1=90 4=90");

    // Once the site has shown our 90, only a person can have put the 100 back.
    class.export(&format!("{others}Di,4,A,90.00"));
    grade(&class);
    class.export(&format!("{others}Di,4,A,100.00"));
    grade(&class).warns("Di (100.00)");
    assert_eq!(class.uploaded(), "1=90");
}

#[test]
fn moodle_s_marks_stay_too_and_an_accent_may_be_stored_either_way() {
    let class = Class::new(&[
        ("Jose\u{301} Nu\u{301}n\u{303}ez_1_assignsubmission_file/bot.sh", TINY_BOT),
        ("Al_2_assignsubmission_file/bot.sh", TINY_BOT),
        ("E\u{301}quipe_3_assignsubmission_file/bot.sh", TINY_BOT),
        ("\u{1100}\u{1175}\u{11b7}_5_assignsubmission_file/bot.sh", TINY_BOT),
        ("红队_6_assignsubmission_file/bot.sh", TINY_BOT),
    ]);
    let rows = "Participant 1,José Núñez,,,100\nParticipant 2,Al,,\"85,00\",100\n\
        Participant 3,Bo,Équipe,0.00,100\nParticipant 4,Cy,Équipe,,100\nParticipant 5,김,,,100\n\
        Participant 6,王伟,,,100";
    class.0.file("sheet.csv", format!("Identifier,Full name,Group,Grade,Maximum Grade\n{rows}"));
    class.write("decisions.csv", "student,score\nJosé Núñez,0");
    let run = class.grade(&format!("{TINY} --from moodle --sheet sheet.csv")).exits(0);
    run.warns("for: Al (85,00); Bo (0.00)").warns("grade of 0, so see that it arrives for: José");
    let rows = class.rows("upload.csv");
    let marks: Vec<String> = rows.iter().map(|row| pick(row, "Identifier Grade")).collect();
    assert_eq!(marks, ["Participant 4|100", "Participant 1|0", "Participant 5|100"]);
}

#[test]
fn a_score_for_other_work_is_held_until_its_row_is_changed() {
    // It makes no difference whether there was a run between the decision and the new work.
    for runs_between in [0, 1] {
        let class = Class::new(&[("al_1_1_essay.pdf", "%PDF")]);
        class.export("Al,1,A,");
        grade(&class);
        class.decide("al,0,,A PDF");
        (0..runs_between).for_each(|_| drop(grade(&class)));
        class.shell("rm in/*").exits(0);
        class.hand_in("al_1_2_bot.sh", TINY_BOT);
        grade(&class).warns("as it was for other work: al");
        class.write("decisions.csv", "\u{feff}note;score;student\r\nA PDF;0,00;al\r\n");
        grade(&class);
        class.assert_held("al", "the work has changed since it was marked");
        assert_eq!(class.cells("al", "proven open") + &class.uploaded(), "100|score");

        class.decide("al,0,,Far too late");
        grade(&class);
        assert_eq!(class.uploaded(), "1=0");
        class.decide("");
        grade(&class);
        assert_eq!(class.uploaded(), "1=100");
    }
}

#[test]
fn new_work_keeps_the_earlier_mark_in_view() {
    let class = Class::new(&[("al_1_1_bot.sh", TINY_BOT)]);
    class.export("Al,1,A,");
    class.write("decisions.csv", "student,adjust\nal,-3");
    grade(&class);
    class.export("Al,1,A,97.00");
    class.shell("rm in/*").exits(0);
    class.hand_in("al_LATE_1_2_bot.rs", "fn main() {");
    for _ in 0..2 {
        grade(&class);
        class.assert_held("al", "it does not build");
        let review = &class.row("al")["review"];
        assert!(review.contains("; earlier work had 97 of 100; its adjustment"), "{review}");
        assert_eq!(class.uploaded(), "");
    }
    assert!(class.output("al/feedback.earlier-1.txt").starts_with("al\nScore: 97 of 100\n"));
    assert_eq!(class.output("al/source.earlier-1/bot.sh"), TINY_BOT);
    assert_eq!(class.output("al/source/bot.rs"), "fn main() {");
}

#[test]
fn a_download_of_a_part_of_the_class_loses_nobody_s_mark() {
    let class = Class::new(&[("al_1_1_bot.sh", TINY_BOT), ("bo_2_2_bot.sh", TINY_BOT)]);
    class.export("Al,1,A,\nBo,2,A,");
    grade(&class);
    class.shell("mv in/al_* .").exits(0);
    grade(&class);
    assert_eq!(class.row("Al")["review"], "nothing was handed in; earlier work had 100 of 100");
    class.shell("mv al_* in").exits(0);
    grade(&class).warns("0 submissions to grade");
    assert_eq!(class.cells("al", "score"), "100");
    assert!(!class.row("al")["review"].contains("earlier"));
}

#[test]
fn a_decision_and_a_mark_follow_a_person_whatever_their_name_becomes() {
    let class = Class::new(&[("al_1_1_bot.sh", TINY_BOT), ("oldname_3_3_bot.sh", TINY_BOT)]);
    class.export("Al,1,A,\n\"Late, Larry\",2,A,\nOld,3,A,");
    class.decide("\"Late, Larry\",0\nal,70\noldname,80");
    grade(&class);
    assert_eq!(class.uploaded(), "1=70 3=80 2=0");

    class.export("Al,1,A,\n\"Prompt, Larry\",2,A,\nNew,3,A,\nAl,4,A,");
    class.hand_in("promptlarry_LATE_2_2_bot.sh", TINY_BOT);
    class.hand_in("al_4_4_bot.sh", TINY_BOT);
    class.shell("mv in/oldname_3_3_bot.sh in/newname_3_3_bot.sh").exits(0);
    grade(&class).warns("2 submissions to grade");
    assert_eq!(class.uploaded(), "1=70 4=100 3=80");
    class.assert_held("promptlarry", "the work has changed since it was marked");
    assert!(
        class.feedback("newname").starts_with("newname\nScore: 80") && !class.has_output("oldname")
    );
    class.decide("\"Late, Larry\",50\nal,70\n3,81");
    grade(&class);
    assert_eq!(class.uploaded(), "1=70 4=100 3=81 2=50");

    // A namesake never inherits the row of someone who has left.
    class.shell("rm in/al_1_*").exits(0);
    class.grade(&format!("{TINY} --from canvas")).exits(1).warns("the row was for ID 1");
}

#[test]
fn a_blackboard_name_is_the_same_alone_and_with_classmates() {
    let class = Class::new(&[]);
    class.decide("ann_lee,70");
    for student in ["ann_lee", "ann_kim", "bob"] {
        class.hand_in(&format!("Lab_4_{student}_attempt_2026-12-01-10-00-00_bot.sh"), TINY_BOT);
        class.grade(&format!("{TINY} --from blackboard")).exits(0).warns("1 submission to grade");
        assert_eq!(class.cells("ann_lee", "score"), "70");
    }
}

#[test]
fn a_command_that_was_refused_can_be_corrected() {
    let class = Class::new(&[]);
    class.shell("mkdir in").exits(0);
    class.grade("--task game").exits(1).warns("it holds no submissions");
    class.hand_in("al.sh", TINY_BOT);
    class.grade("--from canvas").exits(1).warns("nothing in it is named as that site would");
    class.grade(TINY).exits(0).warns("al: 100");
}
