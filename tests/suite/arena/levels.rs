//! The arena, with the built-in levels.

use crate::helpers::support::*;

fn arena(options: &str) -> Run {
    run(&format!("arena --seed 5 {options}"), "")
}

fn column(run: &Run, index: usize) -> Vec<&str> {
    run.stdout.lines().skip(1).map(|row| row.split(',').nth(index).unwrap()).collect()
}

#[test]
fn easy_measures_its_exact_mean() {
    let results = arena("--player easy --games 20000 --format json").exits(0).json();
    let figure = |key: &str| results["players"][0][key].as_f64().unwrap();
    assert!((figure("mean_shots") - 17.0 * 101.0 / 18.0).abs() < figure("ci95"));
    assert!((0.06..0.07).contains(&figure("ci95")), "one game varies by 4.81 shots");
    assert_eq!([figure("games"), figure("wins"), figure("forfeits")], [20000.0, 20000.0, 0.0]);
    assert!(figure("ms_per_game") > 0.0 && figure("worst_move_ms") > 0.0);
}

#[test]
fn casual_lies_between_easy_and_medium_in_every_mode() {
    let runs = [
        ("", 60),
        ("--salvo", 100),
        ("--preset sea-battle", 100),
        ("--mode duel --again", 100),
        ("--mode melee", 400),
    ];
    for (options, games) in runs {
        let players = "--player easy --player casual --player medium";
        let table = arena(&format!("{players} --games {games} {options}")).exits(0).stdout;
        let rank = |level: &str| table.find(&format!("\n{level} ")).unwrap();
        assert!(rank("medium") < rank("casual") && rank("casual") < rank("easy"), "{table}");
    }
}

#[test]
fn a_game_depends_only_on_the_seed_and_its_number() {
    for mode in ["solo", "duel", "melee"] {
        let csv = |options: &str| {
            arena(&format!(
                "--mode {mode} --player expert --player medium --player easy --format csv {options}"
            ))
            .exits(0)
            .stdout
        };
        let whole = csv("--games 12 --jobs 1");
        assert_eq!(whole, csv("--games 12 --jobs 5"));
        assert_eq!(
            whole,
            csv("--games 5") + csv("--games 7 --first 6").split_once('\n').unwrap().1
        );
    }
}

#[test]
fn in_solo_everyone_meets_the_same_layouts() {
    let csv = arena("--player medium --player medium --games 20 --format csv --layout cluster");
    assert_eq!(column(&csv, 1)[..2], ["medium", "medium #2"]);
    assert!(column(&csv, 4).chunks(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn a_round_robin_gives_each_pair_both_seats() {
    let csv = arena(
        "--mode duel --player a=easy --player b=medium --player c=expert --games 2 --format csv",
    );
    let mut meetings: Vec<String> =
        (0..12).map(|row| [1, 3, 2].map(|index| column(&csv, index)[row]).concat()).collect();
    meetings.sort();
    assert_eq!(meetings.join(" "), "ab1 ab2 ac1 ac2 ba1 ba2 bc1 bc2 ca1 ca2 cb1 cb2");
}

#[test]
fn melee_shuffles_the_seats() {
    let csv =
        arena("--mode melee --player easy --player easy --player easy --games 30 --format csv");
    let first_player: std::collections::HashSet<_> =
        column(&csv, 2).into_iter().step_by(3).collect();
    assert_eq!(first_player.len(), 3);
}

#[test]
fn the_table_ranks_and_agrees_with_the_csv() {
    let csv = arena("--player medium --games 100 --format csv");
    let mut shots: Vec<usize> =
        column(&csv, 4).iter().map(|shots| shots.parse().unwrap()).collect();
    shots.sort();
    let table =
        arena("--player easy --player medium --games 100").exits(0).has_line("Seed: 5").says("█");
    let row: Vec<&str> = table.lines_with("±")[0].split_whitespace().collect();
    let mean = format!("{:.2}", shots.iter().sum::<usize>() as f64 / 100.0);
    assert_eq!(row[..2], ["medium", &mean]);
    assert_eq!(row[4..7], [shots[49], shots[94], shots[99]].map(|shots| shots.to_string()));
    assert_eq!(table.stderr, "", "no progress bar in a pipe");
}

#[test]
fn max_mean_sets_the_exit_status() {
    arena("--player medium --games 50 --max-mean 60").exits(0);
    arena("--player medium --player easy --games 50 --max-mean 60")
        .exits(1)
        .warns("easy needs")
        .says("medium");
}

#[test]
fn gradescope_says_which_levels_are_beaten() {
    let results = arena("--player Ann=medium --games 60 --format gradescope").exits(0).json();
    let tests = results["tests"].as_array().unwrap();
    let verdicts: Vec<String> = tests
        .iter()
        .map(|test| {
            format!("{} {} {}/{}", test["name"], test["status"], test["score"], test["max_score"])
        })
        .collect();
    let expected = [
        r#""Ann plays legally" "passed" 1/1"#,
        r#""Ann beats easy" "passed" 1/1"#,
        r#""Ann beats medium" "failed" 0/1"#,
        r#""Ann beats expert" "failed" 0/1"#,
    ];
    assert_eq!(verdicts, expected);
    assert!(
        results["score"] == 2
            && results["execution_time"].is_u64()
            && tests[0]["output"].is_string()
    );
    let leader = &results["leaderboard"][0];
    assert!(
        leader["name"] == "Mean shots" && leader["order"] == "asc" && leader["value"].is_number()
    );
}

#[test]
fn names_stay_text() {
    let name = r#"@SUM("é\")"#;
    let with = |format| {
        run_with(
            &format!("arena --games 1 --seed 1 --format {format} --player"),
            &[&format!("{name}=easy")],
            "",
        )
    };
    assert_eq!(with("json").json()["players"][0]["name"], name);
    with("csv").says(r#"1,"'@SUM(""é\"")",1,"#);
}

#[test]
fn an_impossible_style_is_an_error() {
    arena("--player easy --size 5 --layout apart").exits(1).warns("no apart layout");
}
