//! The latest games, which a terminal records without being asked.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::helpers::support::*;
use crate::helpers::terminals::*;

const GAME: &str = "--ships data/fleet.txt --seed 7";

fn start_in(state: &Scratch, options: &str) -> Terminal {
    Terminal::start(options, &[("XDG_STATE_HOME", &state.path(""))])
}

fn pipe_in(state: &Scratch, options: &str, input: &str) -> Run {
    finish(command(options, &[]).env("XDG_STATE_HOME", state.path("")), input.as_bytes())
}

/// Types these answers, and returns all that the program prints before it ends.
fn play_in(state: &Scratch, options: &str, typed: &str) -> String {
    let mut terminal = start_in(state, options);
    terminal.types(typed.replace('|', "\n"));
    terminal.screen.until_closed()
}

#[test]
fn a_game_goes_on_after_quit_and_after_a_kill_and_then_has_a_rematch() {
    let state = Scratch::new();
    pipe_in(&state, "resume", "").exits(1).warns("no game has been kept yet");
    let left = play_in(&state, GAME, "J9|quit");
    assert!(
        left.ends_with("Game unfinished.\r\nTo go on with it: battleship resume\r\n"),
        "{left}"
    );
    pipe_in(&state, "rematch", "").exits(1).warns("not finished");

    let mut killed = start_in(&state, "resume");
    assert!(answer(&mut killed, "Your shot: ", "J10").contains("You fire at J9"));
    killed.screen.until("You fire at J10");
    drop(killed);

    let mut last = start_in(&state, "resume");
    shoot_to_the_end(&mut last);
    assert!(last.screen.until_closed().ends_with("To play again: battleship rematch\r\n"));
    let unbroken = run(GAME, &format!("J9\nJ10\n{}", every_shot(10)));
    let replayed = pipe_in(&state, "replay", "").exits(0);
    for shots in ["You fire at", "Computer fires at"] {
        assert_eq!(replayed.lines_with(shots), unbroken.lines_with(shots));
    }

    let mut rematch = start_in(&state, "rematch");
    assert!(answer(&mut rematch, "X (", "same").contains("score at You 0, Computer 1."));
    assert!(shoot_to_the_end(&mut rematch).contains("Score: You 0, Computer 2"));
    pipe_in(&state, "replay --quiet", "").exits(0).has_line("Match: You 0, Computer 2");
}

#[test]
fn every_kind_of_game_at_one_terminal_is_kept() {
    let state = Scratch::new();
    let games = [
        ("duel --player human --player easy", "auto|quit"),
        ("melee", "auto|quit"),
        ("assist", "miss|quit"),
    ];
    for (options, typed) in games {
        assert!(play_in(&state, options, typed).ends_with("battleship resume\r\n"), "{options}");
    }
    pipe_in(&state, "replay --quiet", "").exits(0).says(": MISS").has_line("Game unfinished.");
    let before = state.path("battleship/game-3.txt");
    let (paper, next) = (read(&before), play_in(&state, GAME, "A1|quit"));
    assert!(next.contains(&format!("still kept:\r\n  battleship resume {before}\r\n")), "{next}");
    assert_eq!(read(&before), paper);
}

#[test]
fn a_resumed_melee_is_offered_again_as_it_was_or_not_at_all() {
    let state = Scratch::new();
    let ending = |options: &str| {
        play_in(&state, &format!("melee --seed 1 {options}"), "auto|A1|quit");
        play_in(&state, "resume", &"auto|".repeat(60))
    };
    for (options, again) in [
        ("", "--players=4 --level=expert"),
        ("--players 3 --level easy", "--players=3 --level=easy"),
        ("--size 8 --diagonals --level casual", "--players=4 --level=casual --size=8 --diagonals"),
    ] {
        let shown = ending(options);
        assert!(
            shown.ends_with(&format!("To play again: battleship melee {again}\r\n")),
            "{shown}"
        );
    }
    let own_fleet = format!("--ships {}", state.file("fleet", "Battleship 7\nTug 2"));
    for options in [&own_fleet, "--player human --player easy --player medium"] {
        let shown = ending(options);
        assert!(shown.contains("Seed: 1") && !shown.contains("To play again"), "{shown}");
    }
}

fn names_in(state: &Scratch) -> Vec<String> {
    names_of_files(Path::new(&state.path("battleship")))
}

/// Fills the folder with ten games. Only the fifth and the sixth are finished.
fn ten_games() -> Scratch {
    let state = Scratch::new();
    std::fs::create_dir(state.path("battleship")).unwrap();
    for number in 1..=10 {
        let kind = if number == 5 || number == 6 { "duel" } else { "main" };
        let record = read(&format!("tests/records/v1-{kind}.txt"));
        state.file(&format!("battleship/game-{number}.txt"), record);
    }
    state
}

#[test]
fn games_with_no_shot_push_nothing_out_and_hide_nothing() {
    let state = Scratch::new();
    play_in(&state, &format!("{GAME} --match 3"), "J9|quit");
    let file = state.path("battleship/game-1.txt");
    let the_match = read(&file);
    for _ in 0..11 {
        play_in(&state, GAME, "quit");
    }
    assert_eq!(read(&file), the_match);
    pipe_in(&state, "resume", "")
        .exits(0)
        .warns(&format!("Opened {file}: You against Computer, game 1 of 3, after 2 shots."));

    // They are the first to go when a real game needs the room.
    play_in(&state, GAME, "A1|quit");
    assert_eq!(names_in(&state).len(), 10);
    assert_eq!(read(&file), the_match);
}

#[test]
fn finished_games_go_before_unfinished_ones_and_the_oldest_first() {
    let state = ten_games();
    for gone in ["game-5.txt", "game-6.txt", "game-1.txt"] {
        let mut before = names_in(&state);
        play_in(&state, GAME, "A1|quit");
        let after = names_in(&state);
        before.retain(|name| !after.contains(name));
        assert_eq!(before, [gone]);
    }
}

#[test]
fn only_our_own_games_are_pruned_or_take_a_place() {
    let state = ten_games();
    let finished = read("tests/records/v1-duel.txt");
    for name in ["game-1.txt.backup", "game-1 copy.txt", "game-x.txt", "notes.txt"] {
        state.file(&format!("battleship/{name}"), &finished);
    }
    // A kill can leave either of these.
    state.file("battleship/game-11.txt", "");
    state.file("battleship/game-11.txt.battleship-tmp", &finished);
    let mut before = names_in(&state);
    play_in(&state, GAME, "A1|quit");
    let after = names_in(&state);
    before.retain(|name| !after.contains(name));
    assert_eq!(before, ["game-5.txt"]);
}

#[test]
fn a_full_disk_deletes_nothing() {
    let state = ten_games();
    let before = names_in(&state);
    for _ in 0..3 {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec '{PROGRAM}' {GAME}");
        let mut terminal = Terminal::shell(&script, &[("XDG_STATE_HOME", &state.path(""))]);
        terminal.types("A1\nquit");
        assert!(terminal.screen.until_closed().contains("The game was not saved"));
    }
    let after = names_in(&state);
    assert!(before.iter().all(|name| after.contains(name)), "{after:?}");
    pipe_in(&state, "resume --no-record", "").exits(0).warns("game-10.txt");
}

#[test]
fn the_folder_is_private_even_if_it_was_not() {
    for state in [Scratch::new(), ten_games()] {
        play_in(&state, GAME, "A1|quit");
        let permissions = std::fs::metadata(state.path("battleship")).unwrap().permissions();
        assert_eq!(permissions.mode() & 0o777, 0o700);
    }
}

/// Runs the last command that the program showed, in a shell, as a user who pastes it would.
fn paste(state: &Scratch, shown: &str) -> Terminal {
    let (_, arguments) = shown.trim_end().rsplit_once(" battleship ").unwrap();
    let script = format!("cd '{}'; exec '{PROGRAM}' {arguments}", state.path(""));
    Terminal::shell(&script, &[("XDG_STATE_HOME", &state.path(""))])
}

#[test]
fn invented_ships_are_kept_until_a_record_holds_them() {
    let state = Scratch::new();
    let left = play_in(&state, "--seed 1", "3|Tug|2|A|1|E|Raft|1|C|5|quit");
    let fleet = read(&state.path("battleship/fleet-1.txt"));
    assert_eq!(reading(fleet).unwrap(), "T Tug (2): A1 B1 / R Raft (1): C5");
    let mut going_on = paste(&state, &left);
    let screen = going_on.screen.until("Your shot: ");
    assert!(screen.contains("Tug") && screen.contains("Raft"), "{screen}");

    let state = Scratch::new();
    play_in(&state, "--seed 1", "1|Tug|2|A|1|E|quit");
    assert_eq!(names_in(&state), ["game-1.txt"]);
}

#[test]
fn the_command_that_goes_on_works_as_printed() {
    let bot = format!("duel --player human --player \"Bo=run:'{PROGRAM}' bot easy\"");
    for options in [bot.as_str(), "--preset classic --record=-a"] {
        let state = Scratch::new();
        let mut first = paste(&state, &format!(" battleship {options}"));
        first.types("auto\nyes\nJ9\nquit");
        let mut second = paste(&state, &first.screen.until_closed());
        second.types("J10\nquit");
        let shown = second.screen.until_closed();
        assert!(shown.contains(" at J9: ") && shown.contains(" at J10: "), "{shown}");
    }
}

#[test]
fn a_pipe_no_record_and_a_named_file_leave_the_folder_alone() {
    let (state, elsewhere) = (Scratch::new(), Scratch::new());
    assert!(!pipe_in(&state, GAME, "A1\n").exits(0).stdout.contains("resume"));
    assert!(!play_in(&state, &format!("{GAME} --no-record"), "A1|quit").contains("resume"));
    assert!(!play_in(&state, "--preset classic", "quit").contains("resume"));
    let file = elsewhere.path("game.txt");
    let named = play_in(&state, &format!("{GAME} --record {file}"), "A1|quit");
    assert!(named.ends_with(&format!("battleship resume {file}\r\n")), "{named}");
    assert!(state.names().is_empty());
}

#[test]
fn the_default_folder_is_under_home() {
    let home = Scratch::new();
    let mut terminal = Terminal::start(GAME, &[("HOME", &home.path("")), ("XDG_STATE_HOME", "")]);
    terminal.screen.until("Your shot: ");
    assert!(read(&home.path(".local/state/battleship/game-1.txt")).ends_with("end unfinished\n"));
}

#[test]
fn a_folder_that_cannot_be_written_is_mentioned_once() {
    let (blocked, removed) = (Scratch::new(), Scratch::new());
    blocked.file("battleship", "A file is in the way.");
    let from_the_start = play_in(&blocked, GAME, "A1|A2|A3|quit");
    let mut terminal = start_in(&removed, GAME);
    terminal.screen.until("Your shot: ");
    std::fs::remove_dir_all(removed.path("battleship")).unwrap();
    terminal.types("A1\nA2\nA3\nquit");
    for shown in [from_the_start, terminal.screen.until_closed()] {
        assert_eq!(shown.matches(" saved: ").count(), 1, "{shown}");
        assert!(shown.contains("You fire at A3") && !shown.contains("resume"), "{shown}");
    }
}

#[test]
fn a_game_that_is_resigned_before_any_shot_pushes_nothing_out() {
    let state = Scratch::new();
    (0..10).for_each(|_| drop(play_in(&state, GAME, "A1|quit")));
    play_in(&state, GAME, "resign");
    assert_eq!(names_of_files(Path::new(&state.path("battleship"))).len(), 11);
}

#[test]
fn a_save_that_failed_is_tried_once_more_and_the_player_is_told_what_is_kept() {
    for is_mended in [true, false] {
        let state = Scratch::new();
        let mut terminal = start_in(&state, GAME);
        answer(&mut terminal, "Your shot: ", "A1");
        terminal.screen.until("Your shot: ");
        // A folder where the new version is written stands for a full disk.
        let obstacle = state.path("battleship/game-1.txt.battleship-tmp");
        std::fs::create_dir(&obstacle).unwrap();
        terminal.types("A2\nA3\nA4");
        terminal.screen.until("You fire at A4");
        if is_mended {
            std::fs::remove_dir(&obstacle).unwrap();
        }
        answer(&mut terminal, "Your shot: ", "quit");
        let shown = terminal.screen.until_closed().replace("\r\n", " ");
        let kept = pipe_in(&state, "replay --quiet", "").lines_with(" at ").len();
        let truth = if is_mended { (8, "has now been saved") } else { (2, "game: after 2 shots") };
        assert!(kept == truth.0 && shown.contains(truth.1), "{kept}\n{shown}");
    }
}

#[test]
fn after_a_kill_resume_shows_how_to_go_on_with_invented_ships() {
    let state = Scratch::new();
    let invent = || {
        let mut terminal = start_in(&state, "--size 12");
        terminal.types("3\nTug, 2, L, 12, N\nYawl, 3, A, 1, E");
        terminal.screen.until("Type of ship 3");
    };
    invent();
    let told = pipe_in(&state, "resume", "").exits(1).says("kept: 2 ships in ");
    let (_, arguments) = told.stdout.split_once("To go on with it: battleship ").unwrap();
    assert!(play_in(&state, arguments, "fleet|A1|quit").contains("Tug (2): L12 L11"));

    // Once a later game has been played they are not mentioned, and they hide no earlier game.
    assert!(!pipe_in(&state, "resume", "").exits(0).stdout.contains("Your fleet so far"));
    invent();
    pipe_in(&state, "resume", "").exits(0).says("kept: 2 ships in ").says("Your shot:");
}

#[test]
fn a_rematch_begins_with_the_grid() {
    let state = Scratch::new();
    play_in(&state, GAME, "A1|resign");
    let before = start_in(&state, "rematch").screen.until("X (");
    assert!(before.contains("type same") && before.contains("A B C D E F G H I J"), "{before}");
}
