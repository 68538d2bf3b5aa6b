//! `rubric.txt`, and the marks that a person enters beside it.

use battleship::internal::Random;

use crate::helpers::classes::*;
use crate::helpers::support::*;

const GAME: &str = "--task game";

/// One student whose game fails only `5.random`, and whose list is open.
fn graded() -> Class {
    let class = Class::new(&[("bo.sh", &format!("exec '{}' 7", rust_game()))]);
    class.grade(GAME).exits(0);
    class
}

fn rescore(class: &Class, rubric: &str, decisions: &str) -> String {
    class.write("rubric.txt", rubric);
    class.write("decisions.csv", decisions);
    class.grade(GAME).exits(0).warns("0 submissions to grade");
    assert_eq!(class.output("rubric.txt"), rubric);
    class.cells("bo", "score proven open")
}

#[test]
fn weights_items_and_verdicts_rescore_without_playing() {
    let class = graded();
    let defaults = class.output("rubric.txt");
    assert!(defaults.contains("\npoints rules 30 ") && defaults.ends_with("\nhidden hold\n"));
    assert_eq!(rescore(&class, &defaults, "student,2.linked-list\nbo,ok"), "95.2|95.2|");
    assert_eq!(rescore(&class, "points 2 0\npoints 5 24", "student"), "90.4|90.4|");
    let both = "student,2.linked-list,2.computers-list,5.random\nbo,ok,FAIL,OK";
    assert_eq!(rescore(&class, "", both), "|91.6|5.spread");

    let style = "points 2 0\nby-hand Code style 12";
    assert_eq!(rescore(&class, style, "student"), "|83.2|Code style");
    assert_eq!(rescore(&class, style, "student,code STYLE\nbo,9"), "92.2|92.2|");
    assert!(class.feedback("bo").contains("Code style: 9 of 12\nYour instructor gave 9 of 12."));
    class.write("rubric.txt", "by-hand Code style 20");
    class.grade(GAME).exits(1).warns("the Code style 9 was given out of 12");
    assert_eq!(rescore(&class, style, "student,Code style,adjust\nbo,50%,-10%"), "79.2|79.2|");
    assert_eq!(rescore(&class, style, "student,Code style,score\nbo,9,40"), "40|40|");
    assert!(class.row("bo")["review"].contains("replaces the other marks in its row"));
    for (decisions, cause) in [
        ("student,Code style\nbo,13", "Code style must be 0 to 12"),
        ("student,Style\nbo,3", "the column \"Style\" is not one of these"),
        ("student,rules.grids\nbo,yes", "rules.grids must be ok or FAIL, not \"yes\""),
    ] {
        class.write("decisions.csv", decisions);
        class.grade(GAME).exits(1).warns(cause);
    }

    // As Windows and people save it.
    for rubric in [
        "\u{feff}points 2 0\r\npoints 5 24\r\n",
        "POINTS\t2\t0\r\r  Points 5\u{a0}24,0 # Twice as much\rHidden HOLD",
    ] {
        assert_eq!(rescore(&class, rubric, "student"), "90.4|90.4|");
    }
    a_score_is_the_sum_of_its_lines(&class);
}

fn a_score_is_the_sum_of_its_lines(class: &Class) {
    let mut random = Random::new(1);
    for _ in 0..15 {
        let [one, rules, style] = [(); 3].map(|()| random.below(40));
        let rubric = format!("points 1 {one}\npoints rules {rules}.5\nby-hand Style {}", style + 1);
        let (share, adjust) = (random.below(101), random.below(41) as i32 - 20);
        let row = format!("student,2.linked-list,Style,adjust\nbo,ok,{share}%,{adjust}%");
        rescore(class, &rubric, &row);
        let feedback = class.feedback("bo");
        let (lines, _) = feedback.split_once("Started from").unwrap();
        let points = lines.split("\n\n").skip(1).filter_map(|line| {
            line.lines().next()?.rsplit_once(": ")?.1.split(' ').next()?.parse::<f64>().ok()
        });
        let score = class.figure("bo", "score");
        assert!((points.sum::<f64>() - score).abs() < 1e-9 && score <= 100.0, "{feedback}");
        let earned = (one + rules) as f64 + 0.5 + 53.2 + ((style + 1) * share) as f64 / 100.0;
        let all = (one + rules + style) as f64 + 1.5 + 58.0;
        let exact = (100.0 * earned / all + f64::from(adjust)).clamp(0.0, 100.0);
        assert!((score - exact).abs() < 0.05, "{exact}\n{feedback}");
    }
}

#[test]
fn a_line_that_is_not_clear_stops_the_run_and_is_named() {
    let class = Class::new(&[("essay.pdf", "")]);
    let nothing = "1 2 3 4 5 rules safety ".replace(' ', "_0\npoints_").replace('_', " ");
    for (rubric, cause) in [
        ("\npoints 6 10", "rubric.txt:2: there is no group \"6\""),
        ("points rules -1", "\"-1\" is not a number of points"),
        ("points rules 1,000", "not a number of points"),
        ("points rules", "is not like any of"),
        ("points,rules,30", "is not like any of"),
        ("hidden none", "is not like any of"),
        ("hidden hold\nhidden zero", "rubric.txt:2: line 1 has already set hidden"),
        ("by-hand Style 5\nby-hand style 5", "already set by-hand style"),
        ("by-hand Style ten", "not a number of points"),
        ("by-hand Note 5", "already a column"),
        ("by-hand =Style 5", "cannot be the heading of a column"),
        (&format!("points {}", nothing.trim_end_matches("points ")), "no points for anything"),
    ] {
        class.write("rubric.txt", rubric);
        class.grade(GAME).exits(1).warns(cause);
    }
    class.write("rubric.txt", b"\xff\xfeh\0i\0");
    class.grade(GAME).exits(1).warns("not UTF-8");
    assert!(!class.has_output("grades.csv"));
}
