//! What a record does to the file that it is written to.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use battleship::internal::read_record;

use crate::helpers::support::*;

const MAIN: &str = "--ships data/fleet.txt --seed 4 --quiet";

#[test]
fn other_files_are_never_replaced_and_a_failed_save_costs_nothing() {
    let scratch = Scratch::new();
    let essay = scratch.file("essay.txt", "My essay");
    run(&format!("{MAIN} --record {essay}"), "").exits(1).warns("is not a record");
    let game = run(MAIN, &format!("save {essay}\nsave {}\nsave\nA1\n", scratch.path("no/folder")));
    assert_eq!(game.exits(0).says("You fire at A1").lines_with("was not saved").len(), 2);
    assert_eq!(read(&essay), "My essay");
}

#[test]
fn an_unfinished_game_is_kept_when_its_file_is_reused() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    run(&format!("{MAIN} --record {file}"), "A1\nA2\n");
    let old = read(&file);
    run(&format!("{MAIN} --record {file}"), "B1\n").says("held an unfinished game");
    assert_eq!(read(&format!("{file}.old1")), old);
}

#[test]
fn what_cannot_be_read_as_a_record_is_left_alone() {
    let good = read("tests/records/v1-duel.txt");
    let texts = [
        "battleship records for CS101\n".to_string(),
        good.replace("record 1", "record 99"),
        good.replace("end 1\n", ""),
        good.clone() + "My notes on this game\n",
        "\n".to_string(),
    ];
    for text in texts {
        let scratch = Scratch::new();
        let file = scratch.file("notes.txt", &text);
        run(&format!("{MAIN} --record {file}"), "A1\n").exits(1).warns("left alone");
        run(MAIN, &format!("save {file}\n")).says("was not saved");
        assert_eq!((read(&file), scratch.names().len()), (text, 1));
    }
}

#[test]
fn an_empty_file_is_replaced() {
    let scratch = Scratch::new();
    let file = scratch.file("game", "");
    run(&format!("{MAIN} --record {file}"), "A1\n").exits(0);
    assert!(read(&file).contains("seed 4\n"));
    assert_eq!(scratch.names(), ["game"]);
}

#[test]
fn a_finished_game_is_moved_aside_by_record_and_by_save() {
    let finished = read("tests/records/v1-duel.txt");
    for by_option in [true, false] {
        let scratch = Scratch::new();
        let file = scratch.file("game", &finished);
        let game = if by_option {
            run_with(MAIN, &["--record", &file], "A1\n")
        } else {
            run(MAIN, &format!("save {file}\nA1\n"))
        };
        game.exits(0).says("held a finished game, which is now in");
        assert!(read(&file).contains("seed 4\n"));
        assert_eq!(read(&scratch.path("game.old1")), finished);
    }
}

#[test]
fn a_rematch_that_was_left_waiting_keeps_the_games_played_meanwhile() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    let again = format!("same\n{}", every_shot(10));
    run_with(MAIN, &["--record", &file], &every_shot(10)).exits(0);

    let mut waiting = command("rematch --quiet", &[&file]).spawn().unwrap();
    let mut screen = Output::of(waiting.stdout.take().unwrap());
    screen.until("X (");
    for _ in 0..2 {
        run_with("rematch --quiet", &[&file], &again).exits(0);
    }
    let three_games = read(&file);
    assert!(three_games.contains("match 3 3"));

    waiting.stdin.take().unwrap().write_all(b"same\nJ10\n").unwrap();
    assert!(screen.until_closed().contains("Both are kept."));
    wait_for_the_end(waiting).exits(0);
    assert_eq!(read(&file), three_games);
    let other_line = read(&scratch.path("game.old1"));
    assert!(other_line.contains("match 2 2") && other_line.ends_with("end unfinished\n"));
}

#[test]
fn a_record_is_refused_at_its_101st_ship() {
    let scratch = Scratch::new();
    let head = "battleship record 2\ngame duel\nsize 26\ndiagonals yes\nseed 1\n";
    let file = scratch.file("game", head.to_string() + &"ship R 1 Raft\n".repeat(10_000));
    run_with("replay", &[&file], "").exits(1).warns("game:106: ").warns("100 ships");
}

#[test]
fn any_record_that_loads_can_be_saved_again() {
    let good = read("tests/records/v1-main.txt");
    for text in [format!("\n{good}"), format!("\u{feff}{good}"), good.replace('\n', " \r\n\r\n ")] {
        let scratch = Scratch::new();
        let file = scratch.file("game", text);
        assert_eq!(run(&format!("resume {file}"), "J1\n").exits(0).stderr, "");
        assert!(read(&file).contains("shot 1 J1") && scratch.names() == ["game"]);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_game_and_nothing_else() {
    let (scratch, old) = (Scratch::new(), read("tests/records/v1-main.txt"));
    let file = scratch.file("game", &old);
    let script = format!("trap '' XFSZ; ulimit -f 0; exec '{PROGRAM}' {MAIN} --record {file}");
    finish(piped("sh").args(["-c", &script]), b"A1\nA2\n").exits(0).warns("was not saved");
    assert_eq!((read(&file), scratch.names().len()), (old, 1));
}

#[cfg(unix)]
#[test]
fn a_private_file_and_its_copy_stay_private_behind_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    let file = scratch.file("game", read("tests/records/v1-main.txt"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&file, scratch.path("link")).unwrap();
    run(&format!("{MAIN} --record {}", scratch.path("link")), "A1\n").exits(0);
    assert!(read(&file).contains("seed 4\n"));
    for name in ["game", "game.old1"] {
        let mode = std::fs::metadata(scratch.path(name)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

fn start(seed: usize, file: &str) -> (Child, Output) {
    let options =
        format!("--ships data/fleet.txt --quiet --level easy --seed {seed} --record {file}");
    let mut game = command(&options, &[]).spawn().unwrap();
    let screen = Output::of(game.stdout.take().unwrap());
    (game, screen)
}

#[test]
fn two_games_that_write_one_file_end_up_with_one_each() {
    for in_step in [true, false] {
        let scratch = Scratch::new();
        let mut games = [1, 2].map(|seed| start(seed, &scratch.path("game")));
        for square in squares(10).take(30) {
            for (game, screen) in &mut games {
                if in_step {
                    screen.until("Your shot:");
                }
                writeln!(game.stdin.as_mut().unwrap(), "{square}").unwrap();
            }
        }
        for (game, _screen) in games {
            assert_eq!(wait_for_the_end(game).stderr, "");
        }
        assert_eq!(scratch.names(), ["game", "game.old1"]);
        let records = ["game", "game.old1"].map(|name| read(&scratch.path(name)));
        assert!(records.iter().all(|record| record.matches("\nshot ").count() == 60));
        assert_ne!(records[0], records[1]);
    }
}

#[test]
fn kills_leave_at_most_one_temporary_file_and_the_next_game_clears_it() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    for kill in 0..100 {
        let _ = std::fs::remove_file(&file);
        let (mut game, mut screen) = start(kill, &file);
        game.stdin.as_mut().unwrap().write_all(every_shot(6).as_bytes()).unwrap();
        screen.until("Your shot:");
        std::thread::sleep(std::time::Duration::from_micros(10 * kill as u64));
        game.kill().unwrap();
        game.wait().unwrap();
        assert!(scratch.names().len() <= 2, "{:?}", scratch.names());
    }
    scratch.file("game.battleship-tmp", "battleship rec");
    run(&format!("resume {file}"), "").exits(0);
    assert_eq!(scratch.names(), ["game"]);
}

const LONG_MATCH: &str = "duel --player easy --player easy --match 120 --quiet --seed 5 --record";

#[test]
fn a_long_match_is_whole_after_any_kill() {
    let scratch = Scratch::new();
    let (unbroken, file) = (scratch.path("unbroken"), scratch.path("game"));
    run_with(LONG_MATCH, &[&unbroken], "").exits(0);
    let whole = read(&unbroken);
    assert!(whole.len() > 300_000 && scratch.names() == ["unbroken"]);
    let mut game = command(LONG_MATCH, &[&file]);
    for number in (30..110).step_by(20) {
        let mut child = game.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.starts_with(&format!("Game {number} of"))));
        child.kill().and(child.wait()).unwrap();
        let saved = read(&file);
        assert!(whole.starts_with(saved.strip_suffix("end unfinished\n").unwrap()));
        // Programs play a lost game again in the same way, so about an eighth may wait for a save.
        assert!(saved.contains(&format!("match {} 120", number * 3 / 4)));
        game = command("resume --quiet", &[&file]);
    }
    finish(&mut game, b"").exits(0);
    assert_eq!((read(&file), scratch.names()), (whole, vec!["game".into(), "unbroken".into()]));
}

#[test]
fn a_reader_and_a_hard_link_see_one_whole_record_while_a_long_match_is_written() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    let mut game = command(LONG_MATCH, &[&file]).spawn().unwrap();
    let lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut links = Vec::new();
    for (number, _) in lines.filter(|line| line.starts_with("Game ")).enumerate() {
        if number > 30 && number % 10 == 0 {
            let link = scratch.path(&format!("link{number}"));
            std::fs::hard_link(&file, &link).unwrap();
            let text = read(&link);
            assert!(text.len() > 64 << 10 && read_record(text.as_bytes()).is_ok());
            links.push((link, text));
        }
    }
    wait_for_the_end(game).exits(0);
    assert_eq!(links.len(), 8);
    for (link, text) in links {
        assert!(read(&link) == text, "{link} has changed");
    }
}
