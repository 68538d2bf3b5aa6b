//! The list itself, and how the game shows it.

use battleship::internal::{Position, ShipList, next_type};
use battleship::{Answer, Direction, Ship};

use crate::helpers::support::*;

fn ship(name: &str, size: usize, bow: &str, direction: Direction) -> Ship {
    Ship::new(&next_type(&[], name, size), Position { bow: at(bow), direction })
}

fn two_ships() -> ShipList {
    let mut list = ShipList::default();
    list.append(ship("Sloop", 2, "B3", Direction::SouthEast));
    list.append(ship("Raft", 1, "E5", Direction::East));
    list
}

#[test]
fn each_ship_is_a_node_linked_to_the_next() {
    let list = two_ships();
    assert_eq!(format!("{list:?}"), r#"["Sloop" on B3 C4, "Raft" on E5]"#);
    let first = list.iter().next().unwrap();
    assert_eq!((first.ship_type.as_str(), first.ship_size), ("Sloop", 2));
    assert_eq!((first.x_location, first.y_location, first.x_hit, first.y_hit), (1, 2, None, None));
    let second: &Option<Box<Ship>> = &first.next;
    assert_eq!(second.as_ref().unwrap().ship_type, "Raft");
    assert!(second.as_ref().unwrap().next.is_none());
}

#[test]
fn nodes_are_removed_from_the_end() {
    let mut list = two_ships();
    assert_eq!(list.remove_last().unwrap().ship_type, "Raft");
    assert!(list.ship_at(at("E5")).is_none());
    assert_eq!(list.remove_last().unwrap().ship_type, "Sloop");
    assert!(list.remove_last().is_none());
}

#[test]
fn shots_walk_the_list_and_keep_the_latest_hit() {
    let mut list = two_ships();
    assert_eq!(list.shoot(at("C3")), Answer::Miss);
    assert_eq!(list.shoot(at("C4")), Answer::Hit);
    assert_eq!(list.shoot(at("C4")), Answer::Hit, "one square is never hit twice");
    let sloop = list.ship_at(at("B3")).unwrap();
    assert_eq!((sloop.x_hit, sloop.y_hit), (Some(2), Some(3)));
    assert_eq!(list.shoot(at("B3")).to_string(), "SANK Sloop");
    assert!(!list.all_sunk());
    assert_eq!(list.shoot(at("E5")).to_string(), "SANK Raft");
    assert!(list.all_sunk());
}

#[test]
fn a_long_list_is_freed_without_recursion() {
    let mut head = ship("Raft", 1, "A1", Direction::East);
    for _ in 1..200_000 {
        let next = Some(Box::new(head));
        head = ship("Raft", 1, "A1", Direction::East);
        head.next = next;
    }
    let mut list = ShipList::default();
    list.append(head);
    assert_eq!(list.iter().count(), 200_000);
}

#[test]
fn set_up_shows_the_chain_after_each_append_and_undo() {
    let input = answers("2|Tug|2|A1 E|Patrol Boat|2|A2 E|undo|undo");
    let chains = [
        "head -> [Tug] -> NULL",
        "head -> [Tug] -> [Patrol Boat] -> NULL",
        "head -> [Tug] -> NULL",
        "head -> NULL",
    ];
    assert_eq!(run("", &input).lines_with("head"), chains);
    assert!(run("--quiet", &input).lines_with("head").is_empty());
    assert_eq!(run("--ships data/fleet.txt", "").lines_with("head").len(), 7);
}

#[test]
fn list_shows_each_node_s_fields_and_wraps_before_an_arrow() {
    let game = run("--size 2 --quiet --seed 1", &answers("1|Tug|2|B2 N|list"));
    game.has_line("ship type  ship size  X location  Y location  X hit  Y hit  next")
        .has_line("Tug        2          B           2           -      -      NULL")
        .has_line("ship type  direction  symbol  hits")
        .has_line("Tug        N          T       -");
    let duel = answers("A2 SE|auto|auto|J1|B3|J2|A2|list");
    run("duel --diagonals --quiet --seed 1", &duel)
        .has_line("Aircraft Carrier  SE         A       B3 A2");
    let input = every_shot(10).replace('\n', "\nlist\n");
    let game = run("--ships data/fleet.txt --quiet --seed 7", &input);
    assert!(game.stdout.lines().all(|line| line.len() <= 80));
    game.has_line("-> [Patrol Boat] -> [Kayak] -> [Row boat] -> NULL")
        .has_line("Submarine         3          F           9           H      9      Patrol Boat");
}

#[test]
fn the_page_quotes_the_teaching_programs_exactly() {
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let page = read("docs/linked-list.md");
    for (fence, suffix, count) in [("```rust\n", "rs", 4), ("```c\n", "c", 6)] {
        let program = unindented(&read(&format!("docs/examples/linked_list.{suffix}")));
        let quotes: Vec<&str> = page.split(fence).skip(1).collect();
        assert_eq!(quotes.len(), count);
        for part in quotes.iter().flat_map(|quote| quote.split("```").next().unwrap().split("..."))
        {
            assert!(program.contains(&unindented(part.trim())), "{part}");
        }
    }
}
