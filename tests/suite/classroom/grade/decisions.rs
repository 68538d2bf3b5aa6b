//! `decisions.csv`, in which the instructor settles held work.

use crate::helpers::classes::*;

fn class() -> Class {
    Class::new(&[
        ("Núñez, José/first.sh", "exit 1"),
        ("Núñez, José/second.sh", TINY_BOT),
        ("essay.pdf", "%PDF"),
        ("=sum.sh", TINY_BOT),
    ])
}

#[test]
fn one_row_settles_held_work_and_survives_every_rerun() {
    let class = class();
    class.grade(TINY).exits(0);
    assert_eq!(class.output("decisions.csv"), "\u{feff}student,score,run,note,adjust,comment\n");
    class.decide("\"Núñez, José\",,second.sh,\nessay,0,,Perhaps copied\n'=sum,87.5%");
    let decisions = class.output("decisions.csv");
    for to_grade in ["1 submission to", "0 submissions to"] {
        let run = class.grade(TINY).exits(0).warns(to_grade);
        assert!(!run.stderr.contains("To settle"), "{}", run.stderr);
        assert_eq!(class.cells("Núñez, José", "score ran rank"), "100|second.sh|1");
        assert_eq!(class.cells("essay", "score note review"), "0|decided: Perhaps copied|");
        assert_eq!(class.cells("'=sum", "score rank"), "87.5|2");
        assert_eq!(class.output("decisions.csv"), decisions);
    }
    let feedback = class.feedback("essay");
    assert!(feedback.starts_with("essay\nScore: 0 of 100\n\nSet by your"), "{feedback}");
    assert!(feedback.contains("it holds no program") && !feedback.contains("No score"));
    assert!(
        !feedback.contains("copied") && class.output("essay/results.json").contains("\"score\": 0")
    );

    class.decide("\"Núñez, José\",,third.sh");
    class.grade(TINY).exits(0);
    class.assert_held(
        "Núñez, José",
        "no program called third.sh to run. It has: first.sh, second.sh",
    );
    class.assert_held("essay", "no program");
    assert_eq!(class.cells("'=sum", "score"), "100");
}

#[test]
fn a_score_is_never_moved_to_another_scale() {
    let class = class();
    class.decide("essay,15\n=sum,50%");
    class.grade(TINY).exits(0);
    let rescale = format!("{TINY} --max-score 20");
    class.grade(&rescale).exits(1).warns("decisions.csv:2: the score 15 was given out of 100");
    class.decide("essay,3\n=sum,50%");
    class.grade(&rescale).exits(0);
    assert_eq!(["essay", "'=sum"].map(|it| class.cells(it, "score")), ["3", "10"]);
}

#[test]
fn it_may_be_saved_as_any_spreadsheet_would() {
    let class = class();
    class.decide("");
    for text in [
        "\u{feff}student,score,run,note\r\nessay,17.5,,\"two\r\nlines, \"\"quoted\"\"\"\r\n,,,\r\n",
        "score,student\n17.5,essay",
        "student;score;adjust\nessay;20;\u{2212}2,50\u{a0}%",
        "sep=;\nStudent;Score;Run;Note\n\n essay ; 17,5 ;;",
        "note\trun\tscore\tstudent\r\t\t17.50\tessay",
        "\"student\",\"score\",\"run\",\"note\",,\n\"essay\",\"17,5\"",
    ] {
        class.0.file("out/decisions.csv", text);
        class.grade(TINY).exits(0);
        assert_eq!(class.cells("essay", "score"), "17.5", "{text}");
    }
}

#[test]
fn a_row_that_is_not_clear_stops_the_run_and_is_named() {
    let class = class();
    for (rows, cause) in [
        ("essay,1\nnobody,1", "decisions.csv:3: there is no student \"nobody\""),
        ("essay,1\nessay,2", "decisions.csv:3: essay is already decided on line 2"),
        ("essay,101", "the score must be 0 to 100"),
        ("essay,-1", "not \"-1\""),
        ("essay,NaN", "not \"NaN\""),
        ("essay,17,5", "write it as 17.5"),
        ("Núñez, José,1,,", "line 2 has more cells than the header"),
        ("essay,1,,\"late", "line 2 opens a quote"),
    ] {
        class.decide(rows);
        class.grade(TINY).exits(1).warns(cause);
    }
    for (text, cause) in [
        ("student,scroe\nessay,1", "decisions.csv:1: the column \"scroe\" is not one of these"),
        ("student,rules.grids\nessay,ok", "the column \"rules.grids\""),
        ("student,score,Score\nessay,1,2", "two columns called \"Score\""),
        ("student,score,\nessay,1,2", "\"2\" stands in a column with no heading"),
        ("student,score\n,1", "decisions.csv:2: the row names no student"),
        ("student,adjust\nessay,(2)", "adjust must be -100 to +100"),
        ("student,adjust\nessay,-101", "adjust must be"),
        ("student,adjust,comment\nessay,-2,5", "write it as -2.5"),
    ] {
        class.write("decisions.csv", text);
        class.grade(TINY).exits(1).warns(cause);
    }
    class.0.file("out/decisions.csv", b"student,score,run,note\nN\xfa\xf1ez,1");
    class.grade(TINY).exits(1).warns("not UTF-8");
    class.0.file("out/decisions.csv", "essay,1,,");
    class.grade(TINY).exits(1).warns("must be a header");
    assert!(!class.has_output("grades.csv"));
}

#[test]
fn namesakes_are_told_apart_by_their_folders() {
    let class = Class::new(&[("al_1_1_a.pdf", ""), ("al_2_2_a.pdf", "")]);
    let options = format!("{TINY} --from canvas");
    class.decide("al,5");
    class.grade(&options).exits(1).warns("write al_1 or al_2");
    class.decide("al_2,5");
    class.grade(&options).exits(0);
    let scores: Vec<String> =
        class.rows("grades.csv").iter().map(|it| pick(it, "id score")).collect();
    assert_eq!(scores, ["1|", "2|5"]);
}

#[test]
fn an_adjustment_and_a_comment_are_lines_that_the_student_can_read() {
    let class = class();
    let options = format!("{TINY} --max-score 50");
    let comment = "\"Two days late.\r\nSee me, \x1b[2J\"";
    for (adjust, score) in [("-2", "48"), ("'-10%", "45"), ("+5", "50"), ("-50", "0")] {
        class.write("decisions.csv", format!("student,adjust,comment\n=sum,{adjust},{comment}"));
        class.grade(&options).exits(0);
        assert_eq!(class.cells("'=sum", "score proven open"), format!("{score}|{score}|"));
        let results = class.output("=sum/results.json");
        let results: serde_json::Value = serde_json::from_str(&results).unwrap();
        let lines = results["tests"].as_array().unwrap().iter().flat_map(|it| it["score"].as_f64());
        assert_eq!(lines.sum::<f64>().to_string(), score);
    }
    let feedback = class.feedback("=sum");
    assert!(feedback.contains("instructor:\nTwo days late.\nSee me, \\u{1b}[2J\n"), "{feedback}");
    assert!(feedback.contains("\nAdjustment: -50\n"), "{feedback}");
    class.grade(TINY).exits(1).warns("the adjust -50 was given out of 50");

    class.write("decisions.csv", "student,score,adjust\nessay,30,5\n\"Núñez, José\",,-1");
    class.grade(&options).exits(0);
    assert_eq!(class.cells("essay", "score"), "35");
    assert_eq!(class.cells("Núñez, José", "score proven open"), "||score");
}
