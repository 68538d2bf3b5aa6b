//! The public API for two people, and `battleship duel`.

use battleship::Direction::*;
use battleship::{Answer, Board, Coord, Error, Game, Rules, State};

use crate::helpers::support::*;

fn started() -> Game {
    let mut game = Game::new(rules(5, false));
    game.place(0, "Sloop", 2, at("A1"), East).unwrap();
    game.place(1, "Ketch", 2, at("C3"), South).unwrap();
    game.start().unwrap();
    game
}

#[test]
fn set_up_comes_before_the_rounds() {
    let mut game = Game::new(rules(5, false));
    assert_eq!(game.state(), State::SetUp);
    game.place(0, "Sloop", 2, at("A1"), East).unwrap();
    assert_eq!(game.shoot(0, at("A1")), Err(Error::WrongPhase));
    assert_eq!(game.start(), Err(Error::NoShips(1)));
    assert_eq!(started().place(0, "Raft", 1, at("E5"), East), Err(Error::WrongPhase));
    assert_eq!(started().start(), Err(Error::WrongPhase));
}

#[test]
fn a_refused_shot_has_a_typed_error_and_costs_no_turn() {
    let mut game = started();
    assert_eq!(game.shoot(1, at("A1")), Err(Error::OutOfTurn));
    assert_eq!(game.shoot(2, at("A1")), Err(Error::NoSuchPlayer(2)));
    assert_eq!(game.shoot(0, at("F1")), Err(Error::OffGrid(at("F1"))));
    assert_eq!(game.shoot(0, at("C3")), Ok(Answer::Hit));
    assert_eq!(game.shoot(1, at("C3")), Ok(Answer::Miss));
    assert_eq!(
        game.shoot(0, at("C3")),
        Err(Error::RepeatedSquare { square: at("C3"), answer: Answer::Hit })
    );
    assert_eq!(game.state(), State::Turn(0));
}

#[test]
fn sinking_the_whole_fleet_wins() {
    let mut game = started();
    game.shoot(0, at("C3")).unwrap();
    game.shoot(1, at("A1")).unwrap();
    assert_eq!(game.shoot(0, at("C4")), Ok(Answer::Sank { name: "Ketch".to_string(), size: 2 }));
    assert_eq!(game.state(), State::Won(0));
    assert!(game.player(0).unwrap().is_alive() && !game.player(1).unwrap().is_alive());
    assert_eq!(game.shoot(1, at("B1")), Err(Error::WrongPhase));
}

#[test]
fn illegal_ships_are_refused_with_the_cause() {
    assert_eq!(Rules::new(27, true), Err(Error::GridSize(27)));
    let mut board = Board::new(rules(5, false));
    board.place("Sloop", 2, at("B2"), East).unwrap();
    let overlap = Error::Overlap { square: at("C2"), other: "Sloop".to_string() };
    assert_eq!(board.place("Ketch", 3, at("C1"), South), Err(overlap));
    assert_eq!(board.place("Ketch", 3, at("A2"), North), Err(Error::LeavesGrid(at("A1"))));
    assert_eq!(board.place("Ketch", 3, at("A3"), SouthEast), Err(Error::Diagonal));
    assert_eq!(board.place("Ketch", 0, at("A3"), East), Err(Error::ShipSize { longest: 5 }));
    assert_eq!(board.place("\x1b", 1, at("A3"), East), Err(Error::BadName));
    let far = Coord::new(usize::MAX, usize::MAX);
    assert_eq!(board.place("Ketch", 3, far, East), Err(Error::OffGrid(far)));
    assert_eq!(board.answer_at(far), None);
    assert_eq!(board.ships().count(), 1);
}

#[test]
fn duel_places_both_fleets_and_then_alternates() {
    let layout = "A1|E|A2|E|A3|E|A4|E|A5|E";
    let mut input = answers(&format!("{layout}|{layout}"));
    let targets = "A1 B1 C1 D1 E1 A2 B2 C2 D2 A3 B3 C3 A4 B4 C4 A5 B5".split(' ');
    for (miss, hit) in squares(10).skip(60).zip(targets) {
        input += &format!("{miss}\n{hit}\n");
    }
    let game = run("duel --seed 1", &input).exits(0).says("Destroyer, size 2");
    let game = game
        .has_line("Player 1 fires at A7: MISS")
        .has_line("Player 2 fires at E1: SANK Aircraft Carrier");
    let game = game.has_line("Player 2 wins in 17 shots.").has_line("Seed: 1");
    assert_eq!(game.lines_with(" fires at ").len(), 34);
    assert!(!game.stdout.contains(['\x1b']) && !game.stdout.contains("press Enter"));
}

#[test]
fn duel_refuses_diagonals_and_takes_no_positions_from_a_file() {
    let game = run("duel --ships data/fleet.txt", &answers("A1|SE")).exits(0);
    game.warns("positions are ignored").says("diagonal ships are not allowed");
}

#[test]
fn a_caller_can_parse_a_square_and_read_the_rules_and_a_minor_grid() {
    assert_eq!(" b7".parse(), Ok(Coord::new(1, 6)));
    for text in ["", "B", "B0", "Z27", "é7"] {
        assert_eq!(text.parse::<Coord>(), Err(Error::BadSquare));
    }
    assert_eq!(Game::new(rules(5, false)).minor_grid(1).unwrap().open_squares().len(), 25);
    let mut game = started();
    game.shoot(0, at("C3")).unwrap();
    assert_eq!(game.rules(), rules(5, false));
    let answers = [0, 1].map(|player| game.minor_grid(player).unwrap().answer_at(at("C3")));
    assert_eq!(answers, [Some(&Answer::Hit), None]);
    assert_eq!(game.minor_grid(2), Err(Error::NoSuchPlayer(2)));
}
