//! House rules in the commands.

use crate::helpers::support::*;

const RULE_SETS: [&str; 5] =
    ["--again", "--salvo", "--no-touch", "--again --no-touch", "--salvo --no-touch"];

/// A duel on 4x4 in which each side has a Tug on A1 and B1, and a Raft on A3.
fn duel(scratch: &Scratch, options: &str, shots: &str) -> Run {
    let ships = scratch.file("fleet.txt", "Tug, 2\nRaft, 1\n");
    let input = answers(&format!("A1 E|A3|A1 E|A3|{shots}"));
    run(&format!("duel --size 4 --seed 1 --ships {ships} {options}"), &input).exits(0)
}

#[test]
fn a_hit_earns_another_shot() {
    let game =
        duel(&Scratch::new(), "--again", "A1|C1|A3|D4|B1|A3").has_line("Player 1 wins in 4 shots.");
    let shooters: String = game.lines_with(" fires at ").iter().map(|line| &line[7..8]).collect();
    assert_eq!(shooters, "112211");
}

#[test]
fn a_salvo_is_one_line_and_a_refused_one_costs_nothing() {
    let game = duel(&Scratch::new(), "--salvo", "A3|A3 A3|A3 E9|a 3, 1A|D1 D2|D1|B1 A1|B-1,C4")
        .has_line("Refused: this salvo takes 2 squares, not 1.")
        .has_line("Refused: the salvo names A3 twice.")
        .says("\"E9\" is off the grid")
        .has_line("Refused: this salvo takes 1 square, not 2.")
        .has_line("Refused: A1 was already fired at (HIT).")
        .has_line("Player 1 wins in 4 shots.");
    let results = [
        "1 fires at A3: SANK Raft",
        "1 fires at A1: HIT",
        "2 fires at D1: MISS",
        "1 fires at B1: SANK Tug",
        "1 fires at C4: MISS",
    ];
    assert_eq!(game.lines_with(" fires at "), results.map(|line| format!("Player {line}")));
}

#[test]
fn water_beside_a_ship_is_marked_and_may_still_be_fired_at() {
    duel(&Scratch::new(), "--no-touch --again", "A3|B1|B2")
        .says("- must be water")
        .says(" 1 .[*]. .")
        .says(" 2 - - - .")
        .says(" 3 # - . .")
        .has_line("Player 1 fires at B2: MISS");
}

#[test]
fn a_ship_that_touches_is_refused_at_the_prompt_and_in_a_file() {
    run("--preset sea-battle", &answers("A1 E|E2 S"))
        .says("it touches Battleship at D1")
        .says(" 2 - - - - - .");
    let scratch = Scratch::new();
    let file = scratch.file("fleet.txt", "Tug, 2, A, 1, E\nRaft, 1, C, 2\n");
    run(&format!("check {file}"), "").exits(0);
    run(&format!("check --no-touch {file}"), "")
        .exits(1)
        .warns(":2: Raft cannot lie at C2: it touches Tug at B1");
}

#[test]
fn a_fleet_that_must_touch_is_refused_with_that_reason() {
    let scratch = Scratch::new();
    // The first is too large by its area; the second takes a search.
    for (size, fleet) in [(3, "Tug, 3\n".repeat(3)), (4, "Raft, 1\n".repeat(5))] {
        let file = scratch.file("fleet.txt", fleet);
        run(&format!("check --size {size} {file}"), "").exits(0);
        run(&format!("check --no-touch --size {size} {file}"), "")
            .exits(1)
            .warns("without ships touching");
    }
    run("--preset sea-battle --size 6", "").exits(2).warns("without ships touching");
}

#[test]
fn other_options_override_a_preset() {
    let scratch = Scratch::new();
    let cases = [
        ("classic", "size 10|diagonals no|seed 1|ship A 5 Aircraft Carrier"),
        ("salvo --again --diagonals", "size 10|diagonals yes|again yes|seed 1"),
        ("salvo --no-salvo --size 8", "size 8|diagonals no|seed 1"),
        ("sea-battle", "diagonals no|again yes|touching no|seed 1|ship B 4 Battleship"),
        ("sea-battle --salvo --touch", "diagonals no|salvo yes|seed 1"),
        (
            "sea-battle --no-again --ships data/classic.txt",
            "diagonals no|touching no|seed 1|ship A 5 Aircraft Carrier",
        ),
    ];
    for (number, (options, lines)) in cases.into_iter().enumerate() {
        let file = scratch.path(&format!("game{number}"));
        run(&format!("--seed 1 --record {file} --preset {options}"), "auto\n").exits(0);
        assert!(read(&file).contains(&answers(lines)), "{options}: {}", read(&file));
    }
}

#[test]
fn rules_that_do_not_go_together_are_refused() {
    run("--again --salvo", "").exits(2).warns("--salvo");
    run("arena --player easy --no-touch --layout cluster", "").exits(2).warns("may touch");
    for rule in ["--again", "--salvo", "--no-touch", "--preset classic"] {
        for command in ["melee", "arena --mode melee --player easy --player easy"] {
            run(&format!("{command} {rule}"), "").exits(2).warns("melee has no house rules");
        }
    }
    run("bot", "game melee\nsalvo yes\n").exits(1).warns("line 2: melee has no house rules");
    run("bot", "game duel\nsalvo yes\nagain yes\n").exits(1).warns("both again and salvo");
}

#[test]
fn a_match_on_auto_resumes_and_replays_under_every_rule() {
    for rules in RULE_SETS {
        let scratch = Scratch::new();
        let (whole, broken) = (scratch.path("whole"), scratch.path("broken"));
        let ships = scratch.file("fleet.txt", "Ketch, 3\nTug, 2\nRaft, 1\n");
        let options =
            format!("{rules} --size 6 --ships {ships} --level admiral --match 2 --seed 3");
        let game =
            run(&format!("{options} --record {whole}"), &"auto\n".repeat(20)).says("Match: ");
        run(&format!("{options} --record {broken}"), &"auto\n".repeat(2))
            .has_line("Game unfinished.");
        run(&format!("resume {broken}"), &"auto\n".repeat(20)).says("Match: ");
        assert_eq!(read(&whole), read(&broken), "{rules}");
        let replay = run(&format!("replay {whole}"), "").exits(0);
        assert_eq!(replay.lines_with(": MISS"), game.lines_with(": MISS"));
    }
}

#[test]
fn a_record_cannot_stop_inside_a_salvo() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    duel(&scratch, &format!("--salvo --record {file}"), "D1 D2");
    let cut = scratch.file("cut", read(&file).replace("shot 1 D2 2 miss\n", ""));
    run(&format!("replay {cut}"), "")
        .exits(1)
        .warns(":14: the salvo before this line has too few shots");
}

#[test]
fn a_hint_names_a_whole_salvo_that_can_be_typed() {
    let hinted = duel(&Scratch::new(), "--salvo --no-touch", "hint")
        .has_line("Chance of a hit, in percent:");
    let salvo = hinted.lines_with("Hint: ")[0]["Hint: ".len()..].split(" (").next().unwrap();
    assert_eq!(
        duel(&Scratch::new(), "--salvo --no-touch", salvo).lines_with(" fires at ").len(),
        2
    );
    run("--preset sea-battle", "auto\nhint\n").has_line("Chance of a hit, in percent (estimated):");
}

#[cfg(unix)]
#[test]
fn a_level_plays_every_rule_the_same_behind_the_protocol() {
    for (rules, mode) in RULE_SETS.into_iter().flat_map(|rules| [(rules, "solo"), (rules, "duel")])
    {
        let arena = |player: &str| {
            let options = format!(
                "arena {rules} --mode {mode} --games 4 --match 2 --seed 1 --move-time 30 --format json"
            );
            let results =
                run_with(&options, &[&format!("--player={player}"), "--player=medium"], "").json();
            ["mean_shots", "wins", "forfeits"].map(|key| results["players"][0][key].clone())
        };
        assert_eq!(
            arena("admiral"),
            arena(&format!("run:'{PROGRAM}' bot admiral")),
            "{rules} {mode}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_bot_that_ignores_a_rule_is_told_which() {
    let bot = "--player=run:sh tests/mocks/bot.sh";
    run_with("arena --games 1 --preset salvo", &[bot], "")
        .warns("takes 5 squares, not 1")
        .warns("\"salvo yes\"");
    let options = "arena --games 1 --mode duel --preset sea-battle --no-again --player easy";
    let first = run_with(options, &[bot], "").warns("\"touching no\"");
    let command = first.stderr.split("Replay: battleship").nth(1).unwrap().lines().next().unwrap();
    let again = finish(piped("sh").arg("-c").arg(format!("'{PROGRAM}' {command}")), b"");
    assert!(again.says("10 ships, own layouts, no-touch\n").stderr.contains("illegal layout"));
}
