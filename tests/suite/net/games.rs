//! Games on two computers.

use crate::helpers::sides::*;
use crate::helpers::support::*;

fn fixed_lines(run: &Run) -> Vec<&str> {
    let marks = [" fires at ", " wins in ", "Score: ", "Match: ", "Seed: ", "'s fleet:", "): "];
    let is_fixed =
        |line: &&str| marks.iter().any(|mark| line.contains(mark)) && !line.starts_with(['X', 'D']);
    run.stdout.lines().filter(is_fixed).collect()
}

#[test]
fn both_sides_see_the_game_that_duel_plays() {
    let games = [
        ("", "A1 E|A3|D1|D2|D4", "D1 S|D4|A1|C3", "A1 E|A3|D1 S|D4|D1|A1|D2|C3|D4"),
        (
            "--again --no-touch",
            "A1 E|A3|D1|C3|D2|D4",
            "D1 S|D4|A1|A3|C3",
            "A1 E|A3|D1 S|D4|D1|C3|A1|A3|C3|D2|D4",
        ),
        ("--salvo", "A1 E|A3|D1 D4|D2 A1", "D1 S|D4|A1", "A1 E|A3|D1 S|D4|D1 D4|A1|D2 A1"),
        (
            "--match 2 --player Ann=human --player Bo=human",
            "A1 E|A3|D1|D2|D4|same|D1|D2",
            "D1 S|D4|A1|C3|same|A1|B1|A3",
            "A1 E|A3|D1 S|D4|D1|A1|D2|C3|D4|same|same|A1|D1|B1|D2|A3",
        ),
    ];
    for (options, hosts, guests, together) in games {
        let (scratch, options) = (Scratch::new(), format!("--seed 5 {options}"));
        let (mut host, invitation) = host_small(&scratch, &options);
        let mut guest = invitation.join();
        host.types(hosts);
        guest.types(guests);
        let duel = run(&format!("duel {}", small_game(&scratch, &options)), &answers(together))
            .has_line("Seed: 5");
        for side in [guest.end(), host.end()] {
            assert_eq!(
                fixed_lines(&side.exits(0).says("Waiting for ")),
                fixed_lines(&duel),
                "{options}"
            );
        }
    }
}

#[test]
fn both_place_at_once_and_each_is_told_when_they_wait() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "");
    let mut guest = invitation.join();
    host.until("Player 2 has joined.");
    guest.types("D1 S|D4").until("Waiting for Player 1 to place their ships.");
    host.types("A1 E|A3|undo|A4").until("Removed Raft.");
    guest.until("Waiting for Player 1 to fire.");
    host.types("D4").until("Waiting for Player 2 to fire.");
    guest.types("A4").until("Player 2 fires at A4: SANK Raft");
}

#[test]
fn the_guest_has_every_word_but_save_and_keeps_to_their_own_files() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "--match 2");
    let mut guest = invitation.join();
    host.types("A1 E|A3|D1|D2|D4|same|B4");
    let (game, fleet) = (scratch.path("game"), scratch.path("mine"));
    guest.types(&format!("D1 S|D4|A1|C3|same|undo|B4|save {game}|export {fleet}|hint|list|K9|A1"));
    guest.until("Removed Raft.");
    guest.until("Refused: only the host can save this game.");
    guest.until("Hint: ");
    guest.until("head -> [Tug] -> [Raft] -> NULL");
    guest.until("is off the grid");
    guest.until("Player 1 fires at B4: SANK Raft");
    assert_eq!(scratch.names(), ["fleet.txt", "mine"]);
}

#[test]
fn a_drop_in_set_up_loses_no_ship() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "");
    host.until("X (");
    let mut guest = invitation.join_raw();
    guest.until("ready");
    guest.says("draft D1 S\n");
    drop(guest);
    host.until("The line to Player 2 has dropped.");
    let mut guest = invitation.join();
    assert!(guest.until("Ship 2 of 2: Raft").contains(" 2 . . . Z"));
    guest.types("D4").until("Waiting for Player 1 to place");
    drop(guest);
    host.until("The line to Player 2 has dropped.");
    let mut guest = invitation.join();
    assert!(!guest.until("Waiting for Player 1 to place").contains("Ship "));
    host.types("A1 E|A3|D1|D2|D4");
    guest.types("A1|C3");
    guest.end().exits(0).has_line("Player 1 wins in 3 shots.");
}

#[test]
fn a_drop_in_play_loses_no_turn_and_no_result() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "--match 2");
    host.types("A1 E|A3|D1|D2|D4|same|D1|D2");
    let mut guest = invitation.join();
    guest.types("D1 S|D4|A1|C3|same|A1").until("Player 2 fires at A1: HIT\n");
    guest.until("Score: ");
    guest.until("Player 1 fires at D1: HIT\n");
    drop(guest);
    host.until("The line to Player 2 has dropped.");
    let mut guest = invitation.join();
    let caught_up = guest.until("Player 2's shot:");
    assert!(
        caught_up.contains("Score: Player 1 1, Player 2 0\n") && caught_up.contains("at D1: HIT\n"),
        "{caught_up}"
    );
    guest.types("B1|A3");
    for side in [guest.end(), host.end()] {
        side.exits(0).has_line("Match: Player 1 1, Player 2 1");
    }

    let (mut host, invitation) = host_small(&scratch, "--again");
    invitation.join().types("D1 S|D4").until("Waiting for Player 1 to place");
    host.types("A1 E|A3|D1|D2|D4").until("to see the result");
    invitation.join().end().exits(0).has_line("Player 1 wins in 3 shots.");
    host.end().exits(0);
}

#[test]
fn a_cut_off_answer_is_not_a_shot() {
    let (mut host, invitation) = listen("host");
    host.types("auto|A1").until("Waiting for");
    let mut guest = invitation.join_raw();
    guest.until("ready");
    guest.says("A1 E A2 E A3 E A4 E A5 E\n");
    guest.until("fire");
    guest.says("A1");
    drop(guest);
    host.until("has dropped");
    let mut guest = invitation.join();
    guest.types("A10");
    assert!(!host.until("Player 2 fires at A10").contains("Player 2 fires"));
}

#[test]
fn a_host_that_dies_can_host_its_record_again() {
    for again in ["host", "resume"] {
        let scratch = Scratch::new();
        let file = scratch.path("game");
        let (mut host, invitation) = host_small(&scratch, &format!("--record {file}"));
        let mut guest = invitation.join();
        host.types("A1 E|A3|D1|D2");
        guest.types("D1 S|D4|A1").until("Player 1 fires at D2: SANK Tug");
        drop(host);
        guest.end().exits(1).warns("the host has gone away");
        assert!(read(&file).starts_with("battleship record 2"));

        let (mut host, invitation) = match again {
            "host" => host_small(&scratch, &format!("--record {file}")),
            _ => listen(&format!("resume {file}")),
        };
        let mut guest = invitation.join();
        host.types("D4");
        guest.types("A1|C3");
        guest.end().exits(0).says("A1 was already fired at").has_line("Player 1 wins in 3 shots.");
        host.end().exits(0).has_line("Player 1 wins in 3 shots.");
        assert_eq!(scratch.names(), ["fleet.txt", "game"]);
    }
}

#[test]
fn quit_is_announced_even_to_one_who_is_at_a_prompt() {
    for (leaver, name) in [(0, "Player 1"), (1, "Player 2")] {
        let (host, invitation) = listen("host");
        let mut sides = vec![host, invitation.join()];
        sides[1].until("X (");
        sides.remove(leaver).types("quit").until("Game unfinished.");
        sides
            .remove(0)
            .end()
            .exits(0)
            .has_line(&format!("{name} has quit."))
            .has_line("Game unfinished.");
    }
}

#[test]
fn the_guest_is_sent_nothing_about_the_host_s_ships() {
    let sent = |seed: u64, layout: &str| {
        let scratch = Scratch::new();
        let (mut host, invitation) = host_small(&scratch, &format!("--seed {seed}"));
        host.until("X (");
        let mut guest = invitation.join_raw();
        let mut text = guest.until("ready");
        host.types(&format!("{layout}|A4|B4|C4"));
        for answer in ["D1 S D4 E\n", "B2\n", "D4\n"] {
            guest.says(answer);
            text += &guest.until("fire");
        }
        // What is told again on joining must be as silent.
        text + &invitation.join_raw().until("ready")
    };
    let first = sent(1, "B2 E|A4");
    assert!(first.contains("shot 2 B2 1 hit\n"), "{first}");
    assert_eq!(first, sent(2, "B1 S|undo|B3 N|D1"));
}

#[test]
fn a_level_can_take_the_host_s_seat() {
    let scratch = Scratch::new();
    let options = format!(
        "host --player admiral --preset sea-battle --quiet --record {}",
        scratch.path("game")
    );
    let (host, invitation) = listen(&options);
    invitation.join().types("auto").until("Player 2's shot:");
    drop(host);
    let (host, invitation) = listen(&options);
    let mut guest = invitation.join();
    guest.types(&["auto"; 30].join("|"));
    assert_eq!(
        guest.end().exits(0).lines_with(" wins in "),
        host.end().exits(0).lines_with(" wins in ")
    );
}

#[test]
fn what_cannot_be_hosted_is_refused() {
    for (options, reason) in [
        ("host --reveal", "--reveal"),
        ("host --player human --player easy", "second player is human"),
        ("host --player You=human", "called You"),
        ("resume tests/records/v2-assist.txt", "--listen"),
    ] {
        run(&format!("{options} --listen 127.0.0.1:0"), "").exits(2).warns(reason);
    }
    let (_host, invitation) = listen("host");
    run(&format!("host --listen {}", invitation.address), "").exits(1).warns("cannot listen on");
}
