//! The latest games, which a terminal records without being asked.

use crate::support::*;
use crate::terminals::*;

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
fn every_game_at_one_terminal_is_kept_and_the_folder_stays_small() {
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

    let mine = state.file("battleship/notes.txt", "Not a game.");
    (0..12).for_each(|_| drop(play_in(&state, GAME, "quit")));
    assert_eq!(std::fs::read_dir(state.path("battleship")).unwrap().count(), 10 + 1);
    assert_eq!(read(&mine), "Not a game.");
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
