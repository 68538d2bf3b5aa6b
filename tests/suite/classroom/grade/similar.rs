//! `similar.csv`, and the flags that it raises. None of this work has to build.

use crate::helpers::classes::*;
use crate::helpers::student_games::*;
use crate::helpers::support::*;

/// With no compiler to be found, all the work is held at once.
fn pairs(class: &Class) -> Vec<String> {
    let path = class.path_with("sh chmod rm");
    finish(class.command("--task game").env("PATH", path), b"").exits(1).warns("for want of");
    class.rows("similar.csv").iter().map(|row| pick(row, "student other percent")).collect()
}

fn game(name: &str) -> String {
    read(&format!("tests/games/{name}"))
}

#[test]
fn a_copy_is_found_however_it_is_renamed_and_honest_work_is_not() {
    let reworded =
        game("ring.c").replace("printf(\"", "/* Mine. */ printf(\" ").replace("next", "on");
    let class = Class::new(&[
        ("boat.c", &whole_game().replace("ship", "boat").replace("    ", "\t")),
        ("ring.c", &game("ring.c")),
        ("friend/main.c", &reworded),
        ("globals.c", &game("globals.c")),
        ("classes.cpp", &game("classes.cpp")),
        ("snake.py", &read("tests/mocks/game.py")),
        ("starter.c", &read("data/assignment/starter.c")),
        ("begun.c", &stages()[1].0),
    ]);
    let pairs = pairs(&class);
    assert_eq!(pairs[..2], ["boat|our example whole_game.c|100", "friend|ring|100"], "{pairs:?}");
    assert!(pairs[2..].iter().all(|pair| pair.contains("begun")), "{pairs:?}");
    assert!(class.row("ring")["review"].ends_with("; 100% like friend"));
    for student in ["globals", "classes", "snake", "starter", "begun"] {
        assert!(!class.row(student)["review"].contains("% like"), "{pairs:?}");
    }
}

#[test]
fn what_most_of_the_class_shares_is_no_evidence() {
    let class = Class::new(&[]);
    let own = ["globals.c", "globals.c", "classes.cpp", "several/fleet.c", "several/main.c"];
    for (number, name) in own.iter().enumerate() {
        class.hand_in(&format!("{number}/given.h"), game("ring.c"));
        class.hand_in(&format!("{number}/own.c"), game(name));
    }
    assert_eq!(pairs(&class), ["0|1|100"]);
}

#[test]
fn the_program_holds_no_solution() {
    let program = String::from_utf8_lossy(&std::fs::read(PROGRAM).unwrap()).into_owned();
    let starter = read("data/assignment/starter.c");
    for example in ["c", "rs"].map(|it| read(&format!("docs/examples/whole_game.{it}"))) {
        let mut own: Vec<&str> = example.lines().map(str::trim).collect();
        own.retain(|line| line.len() > 50 && line.ends_with(';') && !starter.contains(line));
        assert!(own.len() > 5, "{own:?}");
        own.retain(|line| program.contains(line));
        assert_eq!(own, [""; 0]);
    }
}
