//! A program written against the first release, which uses every public item in it.
//! It is never edited: if it stops compiling or passing, so does somebody else's.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use battleship::{Answer, Board, Coord, Direction, Error, Game, Player, Rules, Ship, State};

fn is_plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_value<T: Clone + Eq>() {}
fn is_key<T: Copy + Eq + Hash + Display>() {}

#[test]
fn the_types_keep_their_traits() {
    is_plain::<(Answer, Board, Coord, Direction, Error, Game, Player, Rules, Ship, State)>();
    is_value::<(Answer, Error)>();
    is_key::<Coord>();
    is_key::<Direction>();
    let copied = (Rules::new(5, true).unwrap(), State::SetUp);
    assert_eq!([copied; 2], [copied, copied]);
    assert!(Coord { x: 0, y: 9 } < Coord::new(1, 0));
    let boxed: Box<dyn std::error::Error> = Box::new(Error::OutOfTurn);
    assert!(!boxed.to_string().is_empty());
}

#[test]
fn answers_and_directions_can_be_matched_in_full() {
    use Direction::*;
    for way in [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest] {
        let name = match way {
            North => "N",
            NorthEast => "NE",
            East => "E",
            SouthEast => "SE",
            South => "S",
            SouthWest => "SW",
            West => "W",
            NorthWest => "NW",
        };
        assert_eq!(way.to_string(), name);
    }
    for answer in [Answer::Miss, Answer::Hit, Answer::Sank { name: "Tug".into(), size: 2usize }] {
        let expected = match &answer {
            Answer::Miss => ("MISS".to_string(), false),
            Answer::Hit => ("HIT".to_string(), true),
            Answer::Sank { name, size } => (format!("SANK {name}"), *size == 2),
        };
        assert_eq!((answer.to_string(), answer.is_hit()), expected);
    }
}

#[test]
fn a_board_and_its_nodes() -> Result<(), Error> {
    let rules: Rules = Rules::new(6, true)?;
    assert_eq!((rules.size(), rules.diagonals()), (6usize, true));
    let mut board = Board::new(rules);
    board.place("Tug", 2, Coord::new(1, 2), Direction::SouthEast)?;
    board.place("Raft", 1, Coord::new(0, 0), Direction::East)?;
    let square = Coord::new(2, 3);
    assert_eq!((board.answer_at(square), square.to_string()), (None, "C4".to_string()));
    assert_eq!(board.receive(square)?, Answer::Hit);
    assert_eq!((board.answer_at(square), board.all_sunk()), (Some(&Answer::Hit), false));

    let tug: &Ship = board.ships().next().unwrap();
    let Ship { ship_type, ship_size, x_location, y_location, x_hit, y_hit, .. } = tug;
    assert_eq!((ship_type, *ship_size), (&"Tug".to_string(), 2usize));
    assert_eq!([*x_location, *y_location], [1usize, 2]);
    assert_eq!([*x_hit, *y_hit], [Some(2usize), Some(3)]);
    assert_eq!((tug.direction, tug.symbol, tug.is_sunk()), (Direction::SouthEast, 'T', false));
    let (hits, next): (&Vec<Coord>, &Option<Box<Ship>>) = (&tug.hits, &tug.next);
    assert_eq!((&hits[..], next.as_ref().map(|raft| raft.symbol)), (&[square][..], Some('R')));
    let squares = tug.squares();
    drop(board);
    assert_eq!(squares.collect::<Vec<Coord>>(), [Coord::new(1, 2), square]);
    Ok(())
}

#[test]
fn a_game_and_every_error() -> Result<(), Error> {
    let (a1, b1, far, east) =
        (Coord::new(0, 0), Coord::new(1, 0), Coord::new(30, 0), Direction::East);
    assert_eq!(Rules::new(1, false), Err(Error::GridSize(1)));
    let mut game = Game::new(Rules::new(11, false)?);
    assert_eq!(game.state(), State::SetUp);
    game.place(0, "Tug", 2, a1, east)?;
    let refusals = [
        (game.place(0, "", 1, b1, east), Error::BadName),
        (game.place(0, "Ark", 12, b1, east), Error::ShipSize { longest: 11 }),
        (game.place(0, "Ark", 1, far, east), Error::OffGrid(far)),
        (game.place(1, "Ark", 2, a1, Direction::West), Error::LeavesGrid(a1)),
        (game.place(1, "Ark", 2, a1, Direction::SouthEast), Error::Diagonal),
        (game.place(0, "Ark", 2, b1, east), Error::Overlap { square: b1, other: "Tug".into() }),
        (game.place(2, "Ark", 2, a1, east), Error::NoSuchPlayer(2)),
        (game.start(), Error::NoShips(1)),
        (game.shoot(0, a1).map(drop), Error::WrongPhase),
    ];
    for (result, error) in refusals {
        assert_eq!(result, Err(error));
    }
    for raft in 0..100 {
        game.place(1, "Raft", 1, Coord::new(raft % 10, raft / 10), east)?;
    }
    assert_eq!(game.place(1, "Raft", 1, Coord::new(10, 10), east), Err(Error::TooManyShips));

    game.start()?;
    assert_eq!(game.shoot(1, a1), Err(Error::OutOfTurn));
    let answer = game.shoot(0, a1)?;
    assert_eq!((game.state(), game.shoot(1, a1)?), (State::Turn(1), Answer::Hit));
    assert_eq!(game.shoot(0, a1), Err(Error::RepeatedSquare { square: a1, answer }));
    game.shoot(0, b1)?;
    game.shoot(1, b1)?;
    let loser: &Player = game.player(0)?;
    assert!(!loser.is_alive() && loser.board().all_sunk() && game.player(1)?.is_alive());
    assert_eq!(game.state(), State::Won(1));
    Ok(())
}
