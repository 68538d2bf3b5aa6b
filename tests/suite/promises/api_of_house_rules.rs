//! A program written against the second release, which uses every public item that it added.
//! It is never edited: if it stops compiling or passing, so does somebody else's.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use battleship::{
    Answer, Board, CLASSIC_FLEET, Coord, Direction, Error, Game, Rules, SEA_BATTLE_FLEET, State,
    View,
};

fn is_plain_value<T: Clone + Eq + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

/// Each player has a Tug on A1 and B1, and a Raft on A3.
fn small_game(rules: Rules) -> Result<Game, Error> {
    let mut game = Game::new(rules);
    for player in [0, 1] {
        game.place(player, "Tug", 2, "A1".parse()?, Direction::East)?;
        game.place(player, "Raft", 1, "A3".parse()?, Direction::East)?;
    }
    game.start().map(|()| game)
}

#[test]
fn the_presets_and_their_fleets() -> Result<(), Error> {
    const PRESETS: [Rules; 3] = [Rules::CLASSIC, Rules::SALVO, Rules::SEA_BATTLE];
    let switches = PRESETS.map(|rules| [rules.again(), rules.salvo(), rules.touching()]);
    assert_eq!(switches, [[false, false, true], [false, true, true], [true, false, false]]);
    assert_eq!(Rules::new(10, false)?, Rules::CLASSIC);
    assert_eq!(Rules::SALVO.with_again(true).with_touching(false), Rules::SEA_BATTLE);
    assert_eq!(Rules::SEA_BATTLE.with_salvo(true).with_touching(true), Rules::SALVO);

    let fleets: [&'static [(&'static str, usize)]; 2] = [CLASSIC_FLEET, SEA_BATTLE_FLEET];
    let sizes = fleets.map(|fleet| fleet.iter().map(|&(_, size)| size).collect::<Vec<_>>());
    assert_eq!(sizes, [vec![5, 4, 3, 3, 2], vec![4, 3, 3, 2, 2, 2, 1, 1, 1, 1]]);
    assert_eq!(fleets.map(|fleet| fleet[4].0), ["Destroyer"; 2]);
    Ok(())
}

#[test]
fn squares_are_parsed() {
    assert_eq!(["B7", "b 7", "7B"].map(str::parse), [const { Ok(Coord { x: 1, y: 6 }) }; 3]);
    assert_eq!("B27".parse::<Coord>(), Err(Error::BadSquare));
}

#[test]
fn ships_that_may_not_touch() -> Result<(), Error> {
    let mut board = Board::new(Rules::SEA_BATTLE);
    board.place("Tug", 2, "A1".parse()?, Direction::East)?;
    let touching = Error::Touching { square: "B1".parse()?, other: "Tug".to_string() };
    assert_eq!(board.place("Raft", 1, "C2".parse()?, Direction::East), Err(touching));
    Ok(())
}

#[test]
fn a_hit_earns_another_shot() -> Result<(), Error> {
    let mut game = small_game(Rules::SEA_BATTLE)?;
    assert_eq!((game.rules(), game.shots_due()), (Rules::SEA_BATTLE, 1usize));
    assert_eq!((game.shoot(0, "A1".parse()?)?, game.state()), (Answer::Hit, State::Turn(0)));
    assert_eq!((game.shoot(0, "J9".parse()?)?, game.state()), (Answer::Miss, State::Turn(1)));
    Ok(())
}

#[test]
fn salvos_and_the_minor_grid() -> Result<(), Error> {
    is_plain_value::<View>();
    assert_eq!(Game::new(Rules::SALVO).shots_due(), 0);
    let mut game = small_game(Rules::SALVO)?;
    let (a2, a3): (Coord, Coord) = ("A2".parse()?, "A3".parse()?);
    assert_eq!(game.shoot(0, a2), Err(Error::SalvoSize { due: 2, named: 1 }));
    assert_eq!(game.shoot_salvo(0, &[a2, a2]), Err(Error::NamedTwice(a2)));
    let answers: Vec<Answer> = game.shoot_salvo(0, &[a2, a3])?;
    assert_eq!(answers, [Answer::Miss, Answer::Sank { name: "Raft".to_string(), size: 1 }]);
    assert_eq!((game.state(), game.shots_due()), (State::Turn(1), 1));

    let minor: &View = game.minor_grid(0)?;
    let open: Vec<Coord> = minor.open_squares();
    assert_eq!((open.len(), open[0], minor.answer_at(open[0])), (98, Coord::new(0, 0), None));
    assert_eq!(minor.answer_at(a2), Some(&Answer::Miss));
    assert_eq!(game.minor_grid(2), Err(Error::NoSuchPlayer(2)));
    Ok(())
}
