//! `battleship grade --from`: from the names in a course site's download to its students.

use battleship::internal::Random;

use crate::helpers::classes::*;

/// This plays only if the file beside it has got its own name back.
const NEEDS_A_HELPER: &str = ". ./my_helper.txt";
const WRONG: &str = "exit 1";

/// Grades a download, and returns `student|id|late|score|ran` for each row.
fn marks(class: &Class, site: &str) -> Vec<String> {
    class.grade(&format!("{TINY} --max-score 20 --from {site}")).exits(0);
    class.rows("grades.csv").iter().map(|row| pick(row, "student id late score ran")).collect()
}

#[test]
fn a_canvas_download_is_sorted_by_student() {
    let class = Class::new(&[
        ("núñezjosé_101_9001_my_bot.sh", NEEDS_A_HELPER),
        ("núñezjosé_101_9002_my_helper-2.txt", TINY_BOT),
        ("ninthtry_107_9009_bot.sh", NEEDS_A_HELPER),
        ("ninthtry_107_9010_my_helper-0b7e3f0c-5a52-4d0e-9c1b-7f3e2a6d8c41.txt", TINY_BOT),
        ("obrienzoë_LATE_102_1000_bot-1.sh", TINY_BOT),
        ("smithal_103_9005_run", ". ./part-1.txt\r\n"),
        ("smithal_103_9006_part-1.txt", TINY_BOT),
        ("smithal_104_9007_12_34_LATE_x.sh", WRONG),
        ("typistbo_105_text.html", "<p>Sorry</p>"),
        ("=sum_106_9008_bot.sh", TINY_BOT),
        ("notes.txt", ""),
    ]);
    class.grade(&format!("{TINY} --from moodle")).exits(1).warns("try --from canvas");
    let expected = [
        "'=sum|106||20|bot.sh",
        "ninthtry|107||20|bot.sh",
        "núñezjosé|101||20|my_bot.sh",
        "obrienzoë|102|yes|20|bot.sh",
        "smithal|103||20|run",
        "smithal|104|||12_34_LATE_x.sh",
        "typistbo|105|||",
    ];
    assert_eq!(marks(&class, "canvas"), expected);
    class.assert_held("typistbo", "no program");
    assert!(class.feedback("smithal_104").starts_with("smithal\nHeld for review"));
    class.grade(&format!("{TINY} --from canvas")).warns("notes.txt: skipped").warns("--sheet");
    assert!(!class.has_output("upload.csv"));
}

#[test]
fn a_second_download_over_the_first_is_held() {
    let class = Class::new(&[("al_1_10_bot.sh", WRONG), ("al_1_20_bot-1.sh", TINY_BOT)]);
    class.hand_in("bo_2_11_bot.sh", TINY_BOT);
    class.hand_in("bo_2_21_better.sh", TINY_BOT);
    marks(&class, "canvas");
    class.assert_held("al", "bot.sh and bot-1.sh may be two versions of one file");
    class.assert_held("bo", "better.sh, bot.sh");
    class.decide("al,,bot-1.sh,");
    assert_eq!(marks(&class, "canvas")[0], "al|1||20|bot-1.sh");
}

#[test]
fn anonymous_canvas_work_is_marked_but_has_no_id() {
    let class =
        Class::new(&[("anon_aB3xY_7_bot.sh", TINY_BOT), ("LATE_anon_23456_8_bot.sh", WRONG)]);
    assert_eq!(marks(&class, "canvas"), ["anon_23456||yes||bot.sh", "anon_aB3xY|||20|bot.sh"]);
}

#[test]
fn a_moodle_download_is_sorted_by_student() {
    let class = Class::new(&[
        ("José Núñez_201_assignsubmission_file/bot.sh", NEEDS_A_HELPER),
        ("José Núñez_201_assignsubmission_file/my_helper.txt", TINY_BOT),
        ("José Núñez_201_assignsubmission_onlinetext/onlinetext.html", "Hello"),
        ("Al Smith_202_assignsubmission_file_my_bot.sh", NEEDS_A_HELPER),
        ("Al Smith_202_assignsubmission_file_my_helper.txt", TINY_BOT),
        ("Al Smith_203_assignsubmission_file_/bot.sh", WRONG),
        ("Bo Typist_204_assignsubmission_onlinetext/onlinetext.html", "Sorry"),
    ]);
    let expected = [
        "Al Smith|202||20|my_bot.sh",
        "Al Smith|203|||bot.sh",
        "Bo Typist|204|||",
        "José Núñez|201||20|bot.sh",
    ];
    assert_eq!(marks(&class, "moodle"), expected);
}

#[test]
fn in_a_blackboard_download_the_latest_attempt_counts() {
    let class = Class::new(&[
        ("Lab_4 ships_j_nunez_attempt_2026-11-30-23-00-00.txt", "receipt"),
        ("Lab_4 ships_j_nunez_attempt_2026-11-30-23-00-00_main.sh", WRONG),
        ("Lab_4 ships_j_nunez_attempt_2026-12-01-10-00-00.txt", "receipt"),
        ("Lab_4 ships_j_nunez_attempt_2026-12-01-10-00-00_my_bot.sh", NEEDS_A_HELPER),
        ("Lab_4 ships_j_nunez_attempt_2026-12-01-10-00-00_my_helper.txt", TINY_BOT),
        ("Lab_4 ships_asmith_attempt_2026-12-01-10-00-00_bot.sh", WRONG),
        ("Lab_4 ships_btypist_attempt_2026-12-01-10-00-00.txt", "receipt"),
        ("Lab_4 ships_.._attempt_2026-12-01-10-00-00_bot.sh", TINY_BOT),
    ]);
    let expected = ["..|||20|bot.sh", "asmith||||bot.sh", "btypist||||", "j_nunez|||20|my_bot.sh"];
    assert_eq!(marks(&class, "blackboard"), expected);
    assert_eq!(class.0.names(), ["fleet", "in", "out"]);
    assert!(!class.has_output("upload.csv"));
}

#[test]
fn in_a_brightspace_download_the_latest_attempt_counts() {
    let dates = [
        "Nov 30, 2026 1159 PM",
        "Dec 2, 2026 1205 AM",
        "Dec 2, 2026 905 AM",
        "Dec 2, 2026 1205 PM",
        "Dec 2, 2026 100 PM",
        "Dec 10, 2026 100 AM",
        "Jan 1, 2027 100 AM",
    ];
    let class = Class::new(&[("index.html", ""), ("9-55 - Bo - Dec 2, 2026 905 AM/a.pdf", "")]);
    for (id, pair) in dates.windows(2).enumerate() {
        class.hand_in(&format!("{id}-55 - Ann - Lee - {}/main.sh", pair[0]), WRONG);
        class.hand_in(&format!("{id}-55 - Ann - Lee - {}/bot.sh", pair[1]), TINY_BOT);
    }
    let expected = (0..6).map(|id| format!("Ann - Lee|{id}||20|bot.sh")).chain(["Bo|9|||".into()]);
    assert_eq!(marks(&class, "brightspace"), expected.collect::<Vec<_>>());
}

#[test]
fn without_from_a_download_gets_a_hint_and_a_plain_folder_does_not() {
    let download = Class::new(&[("al_1_2_bot.sh", TINY_BOT), ("al_1_3_notes.txt", "")]);
    download.grade(TINY).exits(0).warns("try --from canvas").warns("[2/2]");
    let plain = Class::new(&[("al_smith_2026.sh", TINY_BOT)]);
    assert!(!plain.grade(TINY).exits(0).stderr.contains("--from"));
}

#[test]
fn no_name_in_a_download_can_stop_the_run_or_reach_outside_the_grades() {
    let pieces = ["_", "_", ".", "..", "é", "7", "LATE", "anon", "-1", " ", "\n", ".csv", "grades"];
    let mut random = Random::new(1);
    for (site, pattern) in [
        ("canvas", "?_1?_2_?"),
        ("moodle", "?_1_assignsubmission_?"),
        ("blackboard", "?_?_attempt_2026-12-01-10-00-00?"),
        ("brightspace", "1?-2 - ? - Dec 2, 2026 905 AM"),
    ] {
        let class = Class::new(&[]);
        for _ in 0..40 {
            let mut word =
                || -> String { (0..random.below(3)).flat_map(|_| random.pick(&pieces)).collect() };
            let name: Vec<String> = pattern.split('?').map(str::to_string).collect();
            class.hand_in(&name.into_iter().reduce(|a, b| a + &word() + &b).unwrap(), "");
        }
        let run = class.grade(&format!("{TINY} --from {site}")).exits(0);
        assert!(class.rows("grades.csv").iter().all(|row| row["score"].is_empty()), "{run:?}");
        assert_eq!(class.0.names(), ["fleet", "in", "out"]);
    }
}
