//! The many-player game.

use battleship::internal::{Computer, Knowledge, Level, Mode, Move, fleet_of};
use battleship::{Answer, Error, Game, State};

use crate::helpers::support::*;

/// Each player has a 7-ship and a 2-ship.
fn melee(size: usize, layouts: &[&str]) -> Game {
    let (rules, fleet) =
        (rules(size, false).in_mode(Mode::Melee), fleet_of(&[("Flagship", 7), ("Tug", 2)]));
    Game::started(rules, layouts.iter().map(|layout| board(rules, &fleet, layout)).collect())
}

/// Fires the shots, each by whoever's turn it is.
fn play(game: &mut Game, shots: &str) {
    for square in shots.split_whitespace() {
        let State::Turn(seat) = game.state() else { panic!("the game is over") };
        game.shoot(seat, at(square)).unwrap();
    }
}

const ROW_1: &str = "A1 B1 C1 D1 E1 F1 G1";

#[test]
fn a_fleet_needs_one_seven_ship_and_sizes_2_to_7() {
    let scratch = Scratch::new();
    let with = |fleet| run(&format!("melee --ships {}", scratch.file("fleet.txt", fleet)), "");
    with("Tug, 2").exits(1).warns("exactly one ship of size 7, and this one has 0");
    with("Big, 7\nBigger, 7").exits(1).warns("has 2");
    with("Big, 7\nRaft, 1").exits(1).warns("Raft has size 1");
    with("Big, 7\nHuge, 8").exits(1).warns("Huge has size 8");
    with("Big, 7").exits(0);
}

#[test]
fn the_order_is_drawn_once_and_then_fixed() {
    let mut orders = std::collections::HashSet::new();
    for seed in 0..12 {
        let game = run(
            &format!("melee --seed {seed} --player A=easy --player B=easy --player C=easy"),
            "",
        )
        .exits(0);
        let order =
            game.lines_with("Order of play: ")[0].replace("Order of play: ", "").replace(", ", "");
        let shooters: String =
            game.lines_with(" fires at ").iter().map(|line| &line[..1]).collect();
        assert!(shooters.starts_with(&order.repeat(2)));
        orders.insert(order);
    }
    assert!(orders.len() > 3);
}

#[test]
fn a_shot_lands_on_every_grid_the_shooter_s_too() {
    let mut game = melee(10, &["A1 E A5 E", "A2 E A1 E", "A3 E A5 E"]);
    play(&mut game, "A1 B1");
    let sank = Answer::Sank { name: "Tug".to_string(), size: 2 };
    let answers = vec![(0, Answer::Hit), (1, sank), (2, Answer::Miss)];
    assert_eq!(
        game.history().moves[1],
        Move::Shot { by: 1, square: at("B1"), answers, out: vec![] }
    );
    assert!(matches!(game.shoot(2, at("A1")), Err(Error::RepeatedSquare { .. })));
}

#[test]
fn a_player_who_is_out_neither_fires_nor_answers() {
    let mut game = melee(10, &["A2 E A5 E", "A1 E A5 E", "A3 E A5 E"]);
    play(&mut game, ROW_1);
    assert_eq!((game.state(), game.history().targets(2)), (State::Turn(2), vec![0, 2]));
    play(&mut game, &ROW_1.replace('1', "3"));
    assert_eq!(game.state(), State::Won(0));
}

#[test]
fn one_shot_can_put_two_players_out() {
    let mut game = melee(10, &["A2 E A5 E", "A1 E A5 E", "G1 S A5 E"]);
    play(&mut game, &format!("G2 G3 G4 G5 G6 G7 {ROW_1}"));
    assert!(matches!(game.history().moves.last(), Some(Move::Shot { out, .. }) if *out == [1, 2]));
    assert_eq!(game.state(), State::Won(0));
}

#[test]
fn sinking_every_remaining_battleship_is_a_draw() {
    let mut game = melee(10, &["A1 E A5 E", "A2 E A5 E", "A1 E A6 E"]);
    play(&mut game, &format!("{} {ROW_1}", ROW_1.replace('1', "2")));
    assert_eq!((game.state(), game.history().winners()), (State::Draw, vec![0, 2]));
}

#[test]
fn a_player_sinks_their_own_battleship_only_when_nothing_else_is_open() {
    for level in [Level::Casual, Level::Medium, Level::Expert, Level::Admiral] {
        let mut game = melee(7, &["A1 E A5 E", "A1 E A6 E"]);
        play(&mut game, "A1 B1 C1 D1 E1 F1");
        while let State::Turn(seat) = game.state() {
            let square = Computer::new(level, 1).choose_salvo(&Knowledge::of(&game, seat), 1)[0];
            game.shoot(seat, square).unwrap();
        }
        assert_eq!((game.state(), game.history().moves.len()), (State::Draw, 49));
    }
}

#[test]
fn medium_spares_its_own_ships_and_extends_lines() {
    let mut game = melee(10, &["A1 E B5 S", "C5 E A9 E", "A10 E A8 E"]);
    play(&mut game, "C5 D5 J1");
    for seed in 0..20 {
        assert_eq!(
            Computer::new(Level::Medium, seed).choose_salvo(&Knowledge::of(&game, 0), 1).pop(),
            Some(at("E5"))
        );
    }
}

#[test]
fn the_expert_leaves_a_shared_square_for_last_and_wins_with_it() {
    let mut game = melee(10, &["D1 S A9 E", "A4 E A9 E"]);
    play(&mut game, "A4 H4 B4 C4 E4 J10");
    let mut idle = ["J1", "J2", "J3"].into_iter();
    let mut shots = Vec::new();
    while game.state() == State::Turn(0) {
        let square = Computer::new(Level::Expert, 1).choose_salvo(&Knowledge::of(&game, 0), 1)[0];
        shots.push(square);
        game.shoot(0, square).unwrap();
        game.shoot(1, at(idle.next().unwrap())).ok();
    }
    assert_eq!((game.state(), shots.len(), shots[2]), (State::Won(0), 3, at("D4")));
}

#[test]
fn a_person_plays_three_experts_on_an_80x24_screen() {
    for seed in 0..40 {
        let game =
            run(&format!("melee --seed {seed}"), &("auto\nhint\n".to_string() + &every_shot(10)))
                .exits(0);
        let game = game
            .says("Player 1's ships")
            .says("Hint: ")
            .says("Player 4's fleet:")
            .has_line(&format!("Seed: {seed}"));
        assert_eq!(game.lines_with(" wins.").len() + game.lines_with("Draw between ").len(), 1);
        for turn in game.stdout.split("\n\n").skip(3).filter_map(|turn| turn.split_once("'s shot:"))
        {
            assert!(
                turn.0.lines().filter(|line| !line.contains(" fires at ")).count() <= 24,
                "{}",
                turn.0
            );
        }
    }
}

#[test]
fn the_fixed_lines_and_playing_on_without_people() {
    let scratch = Scratch::new();
    let options = format!("melee --quiet --ships {}", scratch.file("fleet.txt", "Battleship, 7"));
    let shots = ROW_1.replace(' ', "|");
    let game = run(
        &format!("{options} --seed 2 --player Ann=human --player Bob=human"),
        &answers(&format!("A1|E|A1|E|{shots}")),
    );
    let game =
        game.has_line("Order of play: Bob, Ann").has_line("Ann fires at B1: Bob HIT, Ann HIT");
    game.has_line("Bob fires at G1: Bob SANK Battleship, Ann SANK Battleship")
        .has_line("Bob is out.")
        .has_line("Draw between Bob, Ann.");

    let game = run(
        &format!("{options} --seed 2 --player Ann=human --player easy --player easy"),
        &answers(&format!("A1|E|{shots}")),
    );
    assert!(game.stdout.split_once("Ann is out.\n").unwrap().1.contains(" fires at "));
    game.exits(0).says("; sunk by ").has_line("Seed: 2");
}

#[test]
fn sixteen_players_on_the_smallest_and_largest_grids() {
    for size in [7, 26] {
        let players = " --player expert --player medium".repeat(8);
        let game = run(&format!("melee --seed 1 --size {size}{players}"), "").exits(0);
        assert!(game.lines_with(" is out.").len() >= 15);
    }
}

#[test]
fn the_expert_wins_far_more_than_its_share() {
    let results = run("arena --mode melee --seed 1 --games 300 --format json --player expert --player medium --player medium --player medium", "").json();
    let wins: Vec<f64> =
        (0..4).map(|player| results["players"][player]["wins"].as_f64().unwrap()).collect();
    assert!(wins[0] > 180.0 && (wins.iter().sum::<f64>() - 300.0).abs() < 1e-4, "{wins:?}");
}

#[test]
fn hint_marks_the_rivals_damage_and_not_the_player_s_own() {
    let scratch = Scratch::new();
    let options = format!(
        "melee --quiet --seed 2 --player Ann=human --player Bob=human --ships {}",
        scratch.file("fleet", "Battleship, 7")
    );
    let game = run(&options, &answers("A1 E|A2 E|A1|A2|hint"));
    let marks = [" 1   ", " 2   "].map(|row| {
        game.lines_with(row).iter().find(|line| line.starts_with(row)).unwrap().as_bytes()[5]
    });
    assert_eq!(&marks, b"~*", "Bob hit his own ship at A1, and Ann hers at A2");
    let warned = run(&options, &answers("A1 E|A2 E|A1|B1|C1|D1|E1|F1"));
    assert!(warned.stdout.ends_with(
        "Careful: G1 is the last square of Bob's 7-ship.\nBob's shot: \nGame unfinished.\n"
    ));
    assert_eq!(warned.lines_with("Careful").len(), 1);
}

#[test]
fn the_command_explains_its_size_and_its_levels() {
    run("melee --help", "").says("7 to 26");
    run("duel --level easy", "").exits(2).warns("--player easy");
    run("melee --level easy --player human --player easy", "").exits(2).warns("leave out");
    run("melee --players 17", "").exits(2).warns("2..=16");
}

#[test]
fn players_and_level_are_short_for_a_list_of_players() {
    let typed = "auto\n".repeat(60);
    let listed = format!("melee --seed 3 --player human{}", " --player medium".repeat(7));
    assert_eq!(
        run("melee --seed 3 --players 8 --level Medium", &typed),
        run(&listed, &typed).exits(0)
    );
}

#[test]
fn board_name_shows_one_rival_s_answers_and_none_of_their_ships() {
    let options = "melee --quiet --seed 4 --player human --player Bo=easy --player easy";
    let game = run(options, &answers("auto|J10|board bo|board 3|board Player 1|board Cy"));
    let grids: Vec<&str> = game.stdout.split("\n\n").skip(1).collect();
    let ships = |grid: &str| grid.lines().skip(2).take(10).any(|row| row.contains('B'));
    let shown = grids.iter().map(|grid| (grid.lines().next().unwrap(), ships(grid)));
    let expected = [("Bo's grid", false), ("Player 3's grid", false), ("Player 1's ships", true)];
    assert_eq!(shown.collect::<Vec<_>>(), expected);
    game.says("Refused: nobody is called \"Cy\"; there are ");
}

#[test]
fn the_table_of_players_agrees_with_the_fixed_lines() {
    let game = run("melee --seed 4 --players 8 --level easy", &answers("auto|E5|F6|G7"));
    let screen = game.stdout.rsplit_once("In turn").unwrap().1;
    let last_round = game.stdout.rsplit_once("Player 1 fires at").unwrap().1;
    for player in (2..=8).map(|number| format!("Player {number}")) {
        let hits = |text: &str| {
            ["HIT", "SANK"]
                .map(|word| text.matches(&format!("{player} {word}")).count())
                .iter()
                .sum::<usize>()
        };
        let row = screen.lines().find(|row| row.starts_with(&format!("{player}  easy"))).unwrap();
        assert_eq!(row.matches(['*', '#']).count(), hits(&game.stdout), "{row}");
        assert_eq!(row.contains(&format!(" +{}", hits(last_round))), hits(last_round) > 0, "{row}");
        let shot = last_round.split(&format!("{player} fires at ")).nth(1).unwrap();
        assert_eq!(row.split_whitespace().nth(3), shot.split(':').next());
    }
}
