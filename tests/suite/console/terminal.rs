//! Games through a pseudo-terminal.

use crate::helpers::support::*;
use crate::helpers::terminals::*;

#[test]
fn a_whole_game_from_a_file_in_colour() {
    let mut terminal = start("--ships data/fleet.txt --seed 7", "");
    let ending = shoot_to_the_end(&mut terminal);
    let piped = run("--ships data/fleet.txt --seed 7", &every_shot(10));
    assert!(ending.contains(piped.lines_with(" shots.")[0]) && ending.contains("\x1b[1;35m#"));
}

#[test]
fn a_whole_typed_game_with_no_color() {
    let mut terminal = start("--seed 7", "1");
    for (prompt, text) in [
        ("How many", "1"),
        ("Type", "Tug"),
        ("Size", "2"),
        ("X (", "B"),
        ("Y (", "2"),
        ("Direction", "SE"),
    ] {
        answer(&mut terminal, prompt, text);
    }
    let ending = shoot_to_the_end(&mut terminal);
    assert!(
        ending.contains(" shots.") && ending.contains("T Tug (2): ") && !ending.contains('\x1b')
    );
}

#[test]
fn people_at_one_keyboard_never_see_each_other_s_ships() {
    for (options, first_row) in
        [("duel", " 1 A A A A A"), ("melee --player human --player human", " 1 B B B B B B B")]
    {
        let mut terminal = start(&format!("{options} --seed 2"), "1");
        answer(&mut terminal, "X (", "A1");
        answer(&mut terminal, "Direction", "E");
        assert!(answer(&mut terminal, "X (", "auto").contains(first_row));
        // Each wait for Enter comes on a wiped screen, with no grid on it.
        for (prompt, text, is_first_player) in
            [("X (", "auto", false), ("shot: ", "J10", true), ("shot: ", "quit", false)]
        {
            let before = answer(&mut terminal, "press Enter.", "");
            assert!(!before.rsplit_once(CLEAR).unwrap().1.contains(" . "));
            assert_eq!(answer(&mut terminal, prompt, text).contains(first_row), is_first_player);
        }
        terminal.screen.until("Game unfinished.");
    }
}

/// A duel in which player 1 is about to fire. Player 2's carrier lies along the top row.
fn hot_seat() -> Terminal {
    let mut terminal = start("duel --seed 2", "1");
    answer(&mut terminal, "X (", "A10 E");
    answer(&mut terminal, "X (", "auto");
    let before_the_wipe = terminal.screen.until(CLEAR);
    assert!(before_the_wipe.rsplit_once("Player 1's ships").unwrap().1.contains("D"));
    for (prompt, text) in [("Enter.", ""), ("X (", "A1 E"), ("X (", "auto"), ("Enter.", "")] {
        answer(&mut terminal, prompt, text);
    }
    terminal.screen.until("Player 1's shot: ");
    terminal
}

const SECOND_FLEET: &str = " 1 A A A A A";

#[test]
fn an_early_enter_never_shows_the_next_person_s_ships() {
    let mut terminal = hot_seat();
    terminal.types("J9\n\n\n");
    let before_the_wipe = terminal.screen.until(CLEAR);
    assert!(before_the_wipe.contains("fires at J9") && before_the_wipe.matches('[').count() == 2);
    let covered: String = (0..3).map(|_| terminal.screen.until("Player 2's shot: ")).collect();
    assert!(covered.contains("covered") && !covered.contains(SECOND_FLEET), "{covered}");
    std::thread::sleep(std::time::Duration::from_millis(600));
    terminal.types("");
    assert!(terminal.screen.until("Player 2's shot: ").contains(SECOND_FLEET));
}

#[test]
fn a_script_may_type_a_whole_hot_seat_game_ahead() {
    let scratch = Scratch::new();
    let fleet = scratch.file("fleet", "Tug 2");
    let mut terminal = start(&format!("duel --size 2 --ships {fleet}"), "1");
    terminal.types(answers("A1 E||A2 E||A2||A2||B2"));
    let shown = terminal.screen.until_closed();
    assert!(shown.contains("Player 1 wins in 2 shots.") && !shown.contains("Refused"), "{shown}");
}

#[test]
fn the_result_is_on_the_last_screen() {
    for options in ["--level admiral", "--preset sea-battle", "melee --players 8"] {
        let mut terminal = start(&format!("{options} --seed 1"), "1");
        terminal.types(format!("\n{}", "auto\n".repeat(100)));
        let shown = terminal.screen.until_closed();
        let rows = shown.lines().rev().take(23).collect::<Vec<_>>().join("\n");
        assert!(rows.contains(" won in ") || rows.contains(" wins."), "{rows}");
        assert!(rows.contains("Major grid") || rows.contains("Player 1's ships"), "{rows}");
    }
}

#[test]
fn the_arena_shows_progress() {
    let mut terminal = start("arena --player easy --games 100000000 --total-time 1", "");
    assert!(terminal.screen.until("results so far").contains(" of 100000000 games"));
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes() {
    let mut terminal = start_on("dumb", "duel", "");
    let shown = answer(&mut terminal, "X (", "auto") + &answer(&mut terminal, "press Enter.", "");
    assert!(!shown.contains('\x1b') && shown.contains(&"\r\n".repeat(50)));
    let mut terminal =
        start_on("dumb", "arena --player easy --games 99999999 --total-time 0.5", "");
    assert!(!terminal.screen.until_closed().contains('\x1b'));
}

#[test]
fn replay_steps_back_and_jumps() {
    let mut terminal = start("replay tests/records/v1-duel.txt", "1");
    let first = answer(&mut terminal, "quit: ", "back");
    assert!(answer(&mut terminal, "quit: ", "999").contains("this is the first move"));
    assert!(answer(&mut terminal, "quit: ", "").contains("the moves run from 1 to"));
    let second = answer(&mut terminal, "quit: ", "9");
    assert!(
        second.contains("Move 2 of") && answer(&mut terminal, "quit: ", "2").contains("Move 9")
    );
    assert_eq!(answer(&mut terminal, "quit: ", "b"), second);
    assert_eq!(answer(&mut terminal, "quit: ", "all"), first);
    assert!(!terminal.screen.until("Seed: ").contains("Move "));
}

#[test]
fn a_melee_of_eight_keeps_the_player_s_grid_and_the_round_in_view() {
    let mut turns = 0;
    for seed in 0..10 {
        let mut terminal = start(&format!("melee --seed {seed} --players 8"), "1");
        answer(&mut terminal, "X (", "auto");
        let mut squares = (0..7).flat_map(|_| squares(10)).step_by(7);
        while let (screen, "shot: ") = terminal.screen.until_any(&["shot: ", "Seed: "]) {
            let rows: Vec<&str> = screen.lines().rev().take(24).collect();
            assert!(
                rows.iter().all(|row| row.trim_end().len() <= 80 && !row.contains(" fires at ")),
                "{screen}"
            );
            if !screen.contains("Refused") {
                for wanted in ["Player 1's ships", "In turn", "Player 1  (you)", "7-ship"] {
                    assert!(rows.iter().any(|row| row.contains(wanted)), "{screen}");
                }
                assert!(
                    !screen.rsplit_once("Player 1's ships").unwrap().1.contains("you "),
                    "{screen}"
                );
                turns += 1;
            }
            terminal.types(squares.next().unwrap());
        }
    }
    assert!(turns > 20);
}

#[test]
fn a_long_round_keeps_its_fixed_lines_and_leaves_the_grids_in_view() {
    for (preset, prompt) in [("salvo", "one line: "), ("sea-battle", "Your shot: ")] {
        let mut terminal = start(&format!("--preset {preset} --seed 2"), "1");
        answer(&mut terminal, "X (", "auto");
        let screens: Vec<String> = (0..6).map(|_| answer(&mut terminal, prompt, "auto")).collect();
        for screen in &screens {
            assert!(
                screen.lines().rev().take(23).any(|row| row.starts_with("Major grid")),
                "{screen}"
            );
        }
        let piped = run(&format!("--preset {preset} --seed 2"), &"auto\n".repeat(6));
        assert!(
            piped
                .lines_with(" at ")
                .iter()
                .filter(|line| line.contains(" fire"))
                .all(|line| screens.concat().contains(line))
        );
    }
}

#[test]
fn a_terminal_is_told_once_that_only_luck_remains() {
    let options = "--size 8 --no-diagonals --seed 7 --level easy --quiet";
    let typed = format!("\n{}{}", "auto\n".repeat(19), every_shot(8));
    let mut terminal = start(options, "1");
    terminal.types(&typed);
    let shown = terminal.screen.until_closed();
    let (before, after) = shown.split_once("only luck remains. auto fires until a hit").unwrap();
    let sunk = before.lines().filter(|line| line.contains("You fire at") && line.contains("SANK"));
    assert_eq!(
        sunk.filter(|line| !line.contains("Kayak") && !line.contains("Row boat")).count(),
        5
    );
    assert!(after.matches("Your shot:").count() > 1 && !after.contains("luck"), "{shown}");
    assert!(!run(options, &typed).stdout.contains("luck"));
}

/// All that a terminal shows of a game in which `auto` places every ship and fires every shot.
fn played_by_auto(options: &str) -> String {
    let mut terminal = start(options, "1");
    terminal.types("auto\n".repeat(60));
    terminal.screen.until_closed()
}

#[test]
fn a_finished_game_says_how_to_play_again_and_a_win_names_the_next_level() {
    let game = "--preset classic --size 7 --level easy";
    let won = played_by_auto(&format!("{game} --seed 1"));
    assert!(won.contains("You win") && won.contains("Next, try --level casual."), "{won}");
    assert!(won.ends_with("To play again: battleship rematch\r\n"));
    assert_eq!(won.matches("To play again").count(), 1);
    for (options, again) in [
        (format!("--seed 1 {game} --no-record"), format!("{game} --no-record")),
        ("melee --seed=1 --players 3".to_string(), "melee --players 3".to_string()),
    ] {
        let shown = played_by_auto(&options);
        assert!(shown.ends_with(&format!("To play again: battleship {again}\r\n")), "{shown}");
    }

    let mut lost = start("--ships data/fleet.txt --level easy", "1");
    lost.types("resign");
    assert!(!lost.screen.until_closed().contains("--level"));
    let piped = run(&format!("{game} --seed 1"), &"auto\n".repeat(60)).says("You win").stdout;
    assert!(!piped.contains("--level") && !piped.contains("again:"));
}

/// A melee in which the person fires at scattered squares. Returns what was shown before each of
/// their shots, and after the last. The same answers through a pipe give the fixed lines.
fn melee_screens(options: &str, before_each_shot: &str) -> (Vec<String>, Run) {
    let shots = (0..7).flat_map(|_| squares(10)).step_by(7);
    let shots: String = shots.map(|square| format!("{before_each_shot}{square}\n")).collect();
    let typed = format!("auto\n{shots}");
    let mut terminal = start(options, "1");
    terminal.types(&typed);
    let screens = terminal.screen.until_closed().split("'s shot: ").map(String::from).collect();
    (screens, run(options, &typed))
}

#[test]
fn a_melee_marks_the_player_and_names_every_ship_that_sinks() {
    let mut named = 0;
    for (seed, players) in (0..12).zip([4, 8, 12, 16].into_iter().cycle()) {
        let (screens, piped) =
            melee_screens(&format!("melee --seed {seed} --players {players}"), "");
        assert!(screens[0].replace("\r\n", " ").contains("Player 1 (you)"), "{}", screens[0]);
        assert!(screens[0].contains("+2: two came in this round") || screens[0].contains("+new"));
        let rounds: Vec<&str> = piped.stdout.split("'s shot: ").collect();
        for (screen, round) in screens.iter().zip(&rounds[..rounds.len() - 1]) {
            let in_view: Vec<&str> = screen.lines().rev().take(23).collect();
            for answer in round.split([',', ':', '\n']) {
                let Some((player, ship)) = answer.trim().split_once(" SANK ") else { continue };
                let is_named = |row: &&str| {
                    row.contains(&format!("{player}'s {ship}"))
                        || (row.starts_with(&format!("{player} ")) && row.contains(ship))
                };
                assert!(in_view.iter().any(is_named), "{answer} in {screen}");
                named += 1;
            }
        }
    }
    assert!(named > 20, "{named}");
}

#[test]
fn a_loser_is_told_their_place_in_a_melee() {
    let mut places = Vec::new();
    for seed in 0..8 {
        let (screens, piped) = melee_screens(&format!("melee --seed {seed} --players 8"), "");
        let Some((_, later)) = piped.stdout.split_once("Player 1 is out.") else { continue };
        // Those who were sunk by the same shot share the place.
        let later = later.split_once(" fires at ").map_or("", |(_, later)| later);
        let winners = piped.lines_with(" wins.").len();
        let place = 1 + later.matches(" is out.").count() + winners;
        let ending = screens.last().unwrap().replace("joint ", "");
        assert!(ending.contains(&format!("You came {place}")), "{place}: {ending}");
        assert!(!piped.stdout.contains("You came "));
        places.push(place);
    }
    assert!(places.iter().min() < places.iter().max(), "{places:?}");
}

#[test]
fn a_melee_hint_that_is_not_the_likeliest_square_says_why() {
    let mut explained = 0;
    for seed in 0..4 {
        let (screens, _) = melee_screens(&format!("melee --seed {seed}"), "hint\n");
        for screen in screens.iter().filter(|screen| screen.starts_with("Chance of")) {
            let (map, hint) = screen.split_once("Hint: ").unwrap();
            let cells = map.lines().skip(2).flat_map(|row| row.split_whitespace().skip(1));
            let highest = cells.filter_map(|cell| cell.parse::<usize>().ok()).max().unwrap();
            let is_likeliest = hint.lines().next().unwrap().contains(&format!("({highest}%)"));
            assert_eq!(hint.contains(&format!("is likelier ({highest}%), but")), !is_likeliest);
            explained += usize::from(!is_likeliest);
        }
    }
    assert!(explained > 0);
}

#[test]
fn the_deciding_shot_stands_with_the_result() {
    let mut terminal = start("--preset classic --level easy --seed 3", "1");
    answer(&mut terminal, "X (", "auto");
    let shown = loop {
        match terminal.screen.until_any(&["Your shot: ", "Seed: "]) {
            (shown, "Seed: ") => break shown + &terminal.screen.until_closed(),
            _ => terminal.types("auto"),
        }
    };
    // The shell's own prompt takes the last of the 24 rows.
    let screen: Vec<&str> = shown.lines().rev().take(23).collect();
    let row_with = |text: &str| screen.iter().position(|line| line.contains(text)).expect(&shown);
    assert_eq!(row_with(": SANK "), row_with("Victory!") + 1);
    assert!(row_with("Major grid") > row_with(": SANK "));
}

#[test]
fn help_has_only_what_applies_and_enter_draws_the_grids_again() {
    let help = |options: &str, typed: &str| run(options, &answers(typed)).stdout;
    let plain = help("--ships data/fleet.txt --quiet", "A1|help");
    assert!(["salvo", "melee", "NAME", "undo", "Enter"].iter().all(|it| !plain.contains(it)));
    assert!(help("--preset salvo --quiet", "auto|help").contains("In a salvo"));
    let melee = help("melee --quiet", "auto|help");
    assert!(melee.contains("board NAME") && !melee.contains("resign"), "{melee}");

    let mut terminal = start("--ships data/fleet.txt", "1");
    answer(&mut terminal, "Your shot: ", "help");
    assert!(answer(&mut terminal, "Your shot: ", "").contains("Press Enter to see the grids"));
    assert!(terminal.screen.until("Your shot: ").contains("Major grid"));
}

#[test]
fn a_person_is_asked_once_more_before_they_sink_their_own_battleship() {
    let options = "melee --player human --player easy --seed 1 --quiet";
    let typed = "A1 E|auto|A1|B1|C1|D1|E1|F1|G1";
    let mut terminal = start(options, "1");
    terminal.types(typed.replace('|', "\n"));
    assert!(!answer(&mut terminal, "(yes or no): ", "no").contains("is out"));
    answer(&mut terminal, "shot: ", "G1");
    answer(&mut terminal, "(yes or no): ", "yes");
    assert!(terminal.screen.until_closed().contains("; sunk by your own shot on move "));
    let piped = run(options, &answers(typed)).has_line("Player 1 is out.");
    assert!(!piped.stdout.contains("yes or no"));
}
