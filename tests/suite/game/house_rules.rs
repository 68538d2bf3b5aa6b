//! Again, salvo and no-touch, in the library.

use battleship::internal::{COMPASS, Mode, Random, fleet_of};
use battleship::{Answer, Board, Coord, Direction, Error, Game, Rules, State};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::helpers::support::*;

/// Each side has a Tug on A1 and B1, and a Raft on A3.
fn small_game(rules: Rules) -> Game {
    let fleet = fleet_of(&[("Tug", 2), ("Raft", 1)]);
    Game::started(rules, vec![board(rules, &fleet, "A1 E A3 E"), board(rules, &fleet, "A1 E A3 E")])
}

fn salvo(game: &mut Game, player: usize, squares: &str) -> Result<Vec<Answer>, Error> {
    game.shoot_salvo(player, &squares.split_whitespace().map(at).collect::<Vec<_>>())
}

#[test]
fn a_hit_or_a_sinking_earns_another_shot() {
    for touching in [true, false] {
        let mut game = small_game(Rules::CLASSIC.with_again(true).with_touching(touching));
        for (square, next) in [("A1", 0), ("A3", 0), ("C1", 1)] {
            game.shoot(0, at(square)).unwrap();
            assert_eq!(game.state(), State::Turn(next));
        }
    }
}

#[test]
fn a_bad_square_refuses_the_whole_salvo() {
    let mut game = small_game(Rules::SALVO);
    assert_eq!(game.shoot(0, at("A1")), Err(Error::SalvoSize { due: 2, named: 1 }));
    assert_eq!(salvo(&mut game, 0, "A1 A2 A3"), Err(Error::SalvoSize { due: 2, named: 3 }));
    assert_eq!(salvo(&mut game, 0, "A1 A1"), Err(Error::NamedTwice(at("A1"))));
    assert_eq!(salvo(&mut game, 0, "A1 K1"), Err(Error::OffGrid(at("K1"))));
    assert_eq!(salvo(&mut game, 1, ""), Err(Error::OutOfTurn));
    assert_eq!(game.minor_grid(0).unwrap().open_squares().len(), 100);
}

#[test]
fn a_salvo_shrinks_with_the_fleet_and_all_of_the_last_one_counts() {
    for touching in [true, false] {
        let mut game = small_game(Rules::SALVO.with_touching(touching));
        salvo(&mut game, 0, "A3 A1").unwrap();
        assert_eq!(game.shots_due(), 1);
        game.shoot(1, at("J1")).unwrap();
        assert_eq!(salvo(&mut game, 0, "B1 J9").unwrap()[1], Answer::Miss);
        assert_eq!((game.state(), game.history().shots_and_hits(0)), (State::Won(0), (4, 3)));
    }
}

#[test]
fn a_solo_salvo_has_a_shot_for_each_ship_or_each_open_square() {
    let rules = rules(2, false).with_salvo(true).in_mode(Mode::Solo);
    let mut game = solo(board(rules, &fleet_of(&[("Raft", 1); 3]), "A1 E B1 E B2 E"));
    salvo(&mut game, 0, "A1 B1 A2").unwrap();
    assert_eq!((game.state(), game.shots_due()), (State::Turn(0), 1));
}

#[test]
fn ships_may_not_touch_even_at_a_corner() {
    let mut board = Board::new(rules(10, true).with_touching(false));
    board.place("Tug", 2, at("B2"), Direction::SouthEast).unwrap();
    let touching = |square| Err(Error::Touching { square: at(square), other: "Tug".into() });
    assert_eq!(board.place("Raft", 1, at("D4"), Direction::East), touching("C3"));
    assert_eq!(board.place("Yawl", 2, at("C2"), Direction::SouthWest), touching("C3"));
    assert_eq!(board.place("Yawl", 3, at("E1"), Direction::West), touching("B2"));
    assert_eq!(board.place("Raft", 1, at("D1"), Direction::East), Ok(()));
}

#[test]
fn again_and_salvo_switch_each_other_off() {
    assert_eq!(Rules::SEA_BATTLE.with_salvo(true), Rules::SALVO.with_touching(false));
    assert_eq!(Rules::SALVO.with_again(true).with_touching(false), Rules::SEA_BATTLE);
    assert_eq!(Rules::SALVO.with_again(false), Rules::SALVO);
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The model is a list of each ship's squares that are not hit yet.
    #[test]
    fn whole_games_agree_with_a_plain_model(
        (diagonals, touching, firing) in (any::<bool>(), any::<bool>(), 0..3),
        ships in vec((0..2usize, 1..4i32, 0..5i32, 0..5i32, 0..8usize), 0..25),
        seed: u64,
    ) {
        let (again, salvo) = (firing == 1, firing == 2);
        let mut game = Game::new(rules(5, diagonals).with_touching(touching).with_again(again).with_salvo(salvo));
        let mut fleets: [Vec<Vec<(i32, i32)>>; 2] = Default::default();
        for (player, size, x, y, way) in ships.into_iter().chain([(0, 1, 0, 0, 0), (1, 1, 0, 0, 0)]) {
            let cells: Vec<_> = (0..size).map(|step| (x + STEPS[way].0 * step, y + STEPS[way].1 * step)).collect();
            let is_free = |&(x, y): &(i32, i32)| {
                let distance = fleets[player].iter().flatten().map(|other| (other.0 - x).abs().max((other.1 - y).abs())).min();
                (0..5).contains(&x) && (0..5).contains(&y) && distance.is_none_or(|least| least > i32::from(!touching))
            };
            let legal = (diagonals || size == 1 || way % 2 == 0) && cells.iter().all(is_free);
            let placed = game.place(player, "Ship", size as usize, Coord::new(x as usize, y as usize), COMPASS[way]);
            prop_assert_eq!(placed.is_ok(), legal);
            fleets[player].extend(legal.then_some(cells));
        }
        game.start().unwrap();

        let mut open = [(); 2].map(|()| squares(5).collect::<Vec<_>>());
        let (mut random, mut player) = (Random::new(seed), 0);
        loop {
            prop_assert_eq!(game.state(), State::Turn(player));
            random.shuffle(&mut open[player]);
            let due = if salvo { fleets[player].len().min(open[player].len()) } else { 1 };
            let named: Vec<Coord> = open[player].drain(..due).collect();
            let answers = game.shoot_salvo(player, &named).unwrap();
            prop_assert_eq!(answers.len(), due);
            let enemy = &mut fleets[1 - player];
            for (square, answer) in named.iter().zip(&answers) {
                let before = (enemy.concat().len(), enemy.len());
                enemy.iter_mut().for_each(|ship| ship.retain(|&cell| cell != (square.x as i32, square.y as i32)));
                enemy.retain(|ship| !ship.is_empty());
                prop_assert_eq!(answer.is_hit(), enemy.concat().len() < before.0);
                prop_assert_eq!(matches!(answer, Answer::Sank { .. }), enemy.len() < before.1);
            }
            if enemy.is_empty() {
                break;
            }
            player = if again && answers[0].is_hit() { player } else { 1 - player };
        }
        prop_assert_eq!(game.state(), State::Won(player));
    }
}
