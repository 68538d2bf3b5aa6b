//! `resign`.

use crate::helpers::sides::*;
use crate::helpers::support::*;

#[test]
fn a_resigned_game_is_lost_and_can_be_replayed_and_rematched() {
    for (level, typed) in [("casual", "A1|A2|resign"), ("admiral", "RESIGN")] {
        let scratch = Scratch::new();
        let file = scratch.path("game");
        let options = format!("--ships data/fleet.txt --seed 1 --level {level} --record");
        let result = format!("Computer wins in {} shots.", typed.matches('|').count());
        let game = run_with(&options, &[&file], &answers(typed)).exits(0).has_line("You resign.");
        game.has_line(&result).has_line("Computer's fleet:").has_line("Seed: 1");
        run_with("replay", &[&file], "").exits(0).has_line("You resign.").has_line(&result);

        let rematch = run_with("rematch --quiet", &[&file], &answers("same|A1|resign")).exits(0);
        rematch.has_line("Match: You 0, Computer 2");
        run_with("rematch --quiet", &[&file], &format!("same\n{}", every_shot(10))).exits(0);
        let replayed = run_with("replay --quiet", &[&file], "").exits(0).says("Match: ");
        assert_eq!(replayed.lines_with("You resign.").len(), 2);
    }
}

#[test]
fn a_match_goes_on_after_a_resignation_and_a_melee_refuses_one() {
    let duel = run("duel --match 2 --quiet", &answers("auto|auto|A1|resign|same|same|resign"));
    assert_eq!(duel.lines_with(" resigns."), ["Player 2 resigns."; 2]);
    duel.exits(0).has_line("Match: Player 1 2, Player 2 0");
    run("melee --seed 1", &answers("auto|resign")).says("Refused: resign is for a game for two");
}

#[test]
fn a_record_cannot_have_a_person_resign_out_of_turn() {
    let scratch = Scratch::new();
    let file = scratch.path("game");
    run_with("duel --record", &[&file], &answers("auto|auto|resign")).exits(0);
    let forged = read(&file).replace("forfeit 1\nend 2", "forfeit 2\nend 1");
    run_with("replay", &[&scratch.file("forged", forged)], "").exits(1).warns("on their turn");
}

#[test]
fn either_side_may_resign_on_two_computers() {
    let scratch = Scratch::new();
    let (mut host, invitation) = host_small(&scratch, "--match 3");
    host.types("A1 E|A3|resign|same|same|B4");
    let mut guest = invitation.join();
    guest.types("D1 S|D4|same|resign").until("Player 1 resigns.\nPlayer 2 wins in 0 shots.");
    guest.until("Z Tug (2): A1 B1");
    guest.until("Player 2 resigns.\nPlayer 1 wins in 0 shots.");
    drop(guest);
    let mut guest = invitation.join();
    guest.types("same|resign");
    for side in [guest.end(), host.end()] {
        side.exits(0).has_line("Player 2 resigns.").has_line("Match: Player 1 2, Player 2 1");
    }
}
