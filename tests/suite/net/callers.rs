//! Callers who are not the guest, and hosts that are not to be trusted.

use std::net::TcpListener;

use battleship::internal::Random;

use crate::helpers::sides::*;
use crate::helpers::support::*;

#[test]
fn the_code_does_not_follow_from_the_seed() {
    let [first, second] = [(); 2].map(|()| listen("host --seed 1").1.code);
    assert_ne!(first, second);
    assert_eq!(first.split('-').map(str::len).collect::<Vec<_>>(), [4, 4]);
}

#[test]
fn bad_callers_neither_take_the_seat_nor_hold_up_the_game() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "");
    let Invitation { address, code } = &invitation;
    let bother = || {
        let mut callers: Vec<Raw> = (0..100).map(|_| invitation.call("")).collect();
        let texts = [
            "battleship join 1 ",
            "GET / HTTP/1.1\r\n\r\n",
            "\x1b[2J\n",
            &"x".repeat(100_000),
            &"quit\n".repeat(10_000),
        ];
        callers.extend(texts.map(|text| invitation.call(text)));
        callers
            .extend((0..100).map(|_| invitation.call("battleship join 1 AAAA-AAAA\nA1 E A3 E\n")));
        callers
    };
    let mut callers = bother();
    let mut guest =
        Side::start(&format!("join {address} {}", code.to_lowercase().replace('-', "")));
    guest.types("D1 S|D4|A1").until("Waiting for Player 1 to place");
    callers.extend(bother());
    run(&format!("join {address} AAAA-AAAA"), "auto\n").exits(1).warns("the code is wrong");
    // Every one of them is hung up on, and is told nothing of the game.
    for heard in callers.into_iter().map(Raw::rest) {
        assert!(["", "battleship host 1 refused\n"].contains(&heard.as_str()), "{heard}");
    }
    host.types("A1 E|A3|D1|D2|D4");
    guest.types("C3");
    guest.end().exits(0).has_line("Player 1 wins in 3 shots.");
    let host = host.end().exits(0);
    assert_eq!((host.lines_with("has joined").len(), host.lines_with("dropped").len()), (1, 0));
}

#[test]
fn the_same_code_takes_over_from_a_line_that_only_looks_alive() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "");
    host.types("A1 E|A3|D1|D2");
    let mut first = invitation.join();
    // The result comes from the host, so by then it has heard all that the first guest has typed.
    first.types("D1 S|D4|A1").until("Player 2 fires at A1: HIT");
    let mut second = invitation.join();
    first.end().exits(1).warns("joined again");
    second.types("B1").until("Player 2 fires at B1: SANK");
}

#[test]
fn a_guest_cannot_break_the_rules_or_reach_the_host_s_screen_and_files() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "");
    host.types("A1 E|A3|D1").until("Waiting for");
    let secret = scratch.path("secret");
    let answers = [
        ("place", "A1 E A1 E".to_string()),
        ("place", format!("save {secret}")),
        ("place", "\x1b[2J\u{9b}2J\x07".into()),
        ("place", "x".repeat(100_000)),
        ("fire", format!("export {secret}")),
        ("fire", "undo".into()),
        ("fire", "A1 A2".into()),
    ];
    for (question, answer) in answers {
        let mut guest = invitation.join_raw();
        if guest.until("ready").contains("place") && question == "fire" {
            guest.says("D1 S D4 E\n");
            guest.until(question);
        }
        guest.says(&format!("{answer}\n"));
        assert_eq!(guest.rest(), "");
    }
    invitation.join().types("A1").until("Player 2 fires at A1: HIT");
    host.types("quit");
    let host = host.end().exits(0).says("overlaps Tug");
    assert!(!host.stdout.contains(['\x1b', '\u{9b}', '\x07']));
    assert_eq!(scratch.names(), ["fleet.txt"]);
}

#[test]
fn junk_from_one_caller_does_not_lock_out_the_real_guest() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "");
    host.types("A1 E|A3").until("Waiting for");
    let mut junk = invitation.join_raw();
    junk.until("ready");
    junk.says("draft D1 S\ndraft junk\ndraft D1 S D1 E\ndraft A1 E A2 E A3 E\ndraft Z9 S\n");
    junk.stop_talking();
    junk.rest();
    host.types("A1");
    invitation.join().types("D4").until("Player 2's shot");

    let mut junk = invitation.join_raw();
    junk.until("ready");
    junk.says("draft junk\ndraft A1 E\n");
    junk.stop_talking();
    junk.rest();
    invitation.join().types("A1").until("Player 2 fires at A1: HIT");
}

#[test]
fn another_version_is_named_on_both_sides() {
    let (mut host, invitation) = listen("host");
    assert_eq!(
        invitation.call(&format!("battleship join 2 {}\n", invitation.code)).rest(),
        "battleship host 1 refused\n"
    );
    host.until("another version");
    join_mock("battleship host 2 refused\n").exits(1).warns("version \"2\"").warns("has version 1");
}

/// What `join` does if its host says this and hangs up.
fn join_mock(text: &str) -> Run {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = Side::start(&format!("join {} AAAA-AAAA", listener.local_addr().unwrap()));
    guest.types("A1 E|A1|B1|A2|B2");
    let calls = in_the_background(move || listener.accept().unwrap().0);
    let mut host = Raw::new(calls.recv_timeout(PATIENCE).expect("the guest calls"));
    host.until("battleship join");
    host.says(text);
    host.stop_talking();
    guest.end()
}

const GAME: &str = "battleship host 1 welcome|game duel|size 2|diagonals no|players 2|you 2|ship 2 Tug|symbols T|names Ann,Bo|ready|place|fleet 2 A1 E|shot 1 A1 2 hit|fire|shot 2 A1 1 miss|shot 1 B1 2 sank 2 Tug|fleet 1 A2 E|seed 7|end 1";

#[test]
fn a_host_that_is_missing_or_talks_nonsense_is_reported_in_plain_text() {
    join_mock(&answers(GAME)).exits(0).has_line("Ann wins in 2 shots.").has_line("Seed: 7");
    let cases = [
        ("battleship host 1 welcome", "SSH-2.0-\x1b[2J", "is not a battleship host"),
        ("Ann,", "\x1b[2JAnn,", "no control characters"),
        ("ship 2 Tug", "ship 2 T\x07ug", "no control characters"),
        ("symbols T", "symbols \x1b", "not a letter or digit"),
        ("game duel", "game melee", "not a game for two"),
        ("fleet 1 A2 E", "fleet 1 A1 E", "do not fit the ships"),
        ("fleet 2 A1 E", "fleet 2 A1 S", "it has changed your ships"),
        ("|fire|", "|fleet 2 A1 E|fire|", "it has changed your ships"),
        ("|fire|", "|place A2 E|fire|", "it has changed your ships"),
        ("shot 2 A1 1", "shot 2 B1 1", "it has changed your shot"),
        ("|fire|", "|", "it has changed your shot"),
        ("|fire|", "|fire|fire|", "it has changed your shot"),
        ("|fire|", "|resign|", "it says that you resigned"),
        ("|end 1", "", "the host has gone away"),
        ("|end 1", &format!("|{}", "x".repeat(5000)), "the host has gone away"),
    ];
    for (honest, instead, reason) in cases {
        let guest = join_mock(&answers(&GAME.replace(honest, instead))).exits(1).warns(reason);
        assert!(!(guest.stdout + &guest.stderr).contains(['\x1b', '\x07']));
    }
    join_mock("").exits(1).warns("gave no answer");
    run("join 127.0.0.1:0 K7F2", "").exits(1).warns("is wrong");
    run("join 127.0.0.1:0 K7F2-9QXM", "").exits(1).warns("cannot connect to 127.0.0.1:0");
    run("join 127.0.0.1 K7F2-9QXM", "").exits(1).warns("cannot connect to 127.0.0.1");
}

#[test]
fn shuffled_lines_from_a_host_give_the_true_result_or_a_reason() {
    let (mut random, mut finished, mut refused) = (Random::new(1), 0, 0);
    for _ in 0..150 {
        let mut lines: Vec<&str> = GAME.split('|').collect();
        let odd = [
            "you 1",
            "you 3",
            "match 2 2",
            "salvo yes",
            "fire 9",
            "out 1",
            "end 2",
            "end draw",
            "fleet 2",
            "fleet 3 A1 E",
            "shot 2 A1 9 hit",
            "place A1 E A2 E",
        ];
        for _ in 0..2 {
            let (from, to) = (1 + random.below(lines.len() - 1), 1 + random.below(lines.len() - 1));
            let line = match random.below(3) {
                0 => lines[from],
                1 => random.pick(&odd).unwrap(),
                _ => lines.remove(from),
            };
            lines.insert(to, line);
        }
        let guest = join_mock(&answers(&lines.join("|")));
        let seen = format!("{lines:?}\n{guest:?}");
        if guest.status == 0 {
            // Only Ann's shots sink a ship, so no other result can have passed the guest's check.
            assert_eq!(guest.lines_with(" wins in "), ["Ann wins in 2 shots."], "{seen}");
            finished += 1;
        } else {
            let reasons = [
                "the host sent something that cannot",
                "the host has gone away",
                "the other computer spoke out of turn",
            ];
            let has_reason = reasons.iter().any(|reason| guest.stderr.starts_with(reason));
            assert!(guest.status == 1 && has_reason, "{seen}");
            assert_eq!((guest.stderr.lines().count(), guest.lines_with(" wins").len()), (1, 0));
            refused += 1;
        }
    }
    assert!(finished > 0 && refused > 100, "{finished} and {refused}");
}
