//! `battleship grade --task game`.

use crate::helpers::classes::*;
use crate::helpers::student_games::*;
use crate::helpers::support::*;

#[test]
fn a_game_in_another_language_is_scored_over_the_other_groups_and_flagged() {
    let game = rust_game();
    let class = Class::new(&[
        ("al_1_1_game.sh", &format!("exec '{game}'")),
        ("bo_2_2_game.sh", &format!("exec '{game}' 7")),
        ("cy_3_3_game.sh", &format!("'{game}' | sed s/SANK/SUNK/")),
        ("di_4_4_bot.sh", TINY_BOT),
    ]);
    let people = "Al,1,A,\nBo,2,A,\nCy,3,A,\nDi,4,A,\n";
    class
        .0
        .file("sheet.csv", format!("Student,ID,Section,Lab (9)\nPoints Possible,,,88\n{people}"));
    let options = "--task game --from canvas --sheet sheet.csv";
    class.grade(options).exits(0);
    assert!(class.output("upload.csv").ends_with(",88\nAl,1,A,88\nBo,2,A,83.2\n"));
    assert!(class.row("al")["review"].starts_with("the list is not checked in this language"));
    assert_eq!(class.row("bo")["note"], "5.random failed");
    class.assert_held("cy", "it breaks the contract: point 5");
    class.assert_held("di", "it breaks the contract: points 1 and 2");
    assert_eq!(pick(&class.rows("checks.csv")[0], "check failed skipped passed"), "5.random|1|2|1");
    let feedback = class.feedback("bo");
    for part in ["FAIL 5.random", "| battleship debug game.sh", "No check can see", "  Major grid"]
    {
        assert!(feedback.contains(part), "{part}\n{feedback}");
    }

    class.decide("cy,80\ndi,0");
    class.grade(options).exits(0).warns("0 submissions to grade");
    assert!(class.output("upload.csv").ends_with("Bo,2,A,83.2\nCy,3,A,80\nDi,4,A,0\n"));
    assert_eq!(class.feedback("bo"), feedback);
    class.grade("--from canvas").exits(1).warns("options: --task was game.");
    class.grade("--task game --salvo").exits(2).warns("--salvo is for bots");
}

#[test]
#[ignore = "needs bubblewrap, cc and python3"]
fn a_class_in_c_gets_its_marks_and_the_marker_gets_the_node() {
    let game = whole_game();
    let pool = "static struct ship pool[99]; static int used; struct ship *node = &pool[used++];";
    let array = [("struct ship *node = malloc(sizeof *node);", pool), ("        free(first);", "")];
    let leaky = [("    free_list(&computers);\n    return 0;", "    return 0;")];
    let class = Class::new(&[
        ("copy.c", &game),
        ("leaky.c", &edited(&game, &leaky)),
        ("array.c", &edited(&game, &array)),
        (
            "lossy.c",
            &edited(&game, &[("        print_ship(ship);", "        print_ship(ship); break;")]),
        ),
        ("starter.c", &read("data/assignment/starter.c")),
        ("snake.py", &read("tests/mocks/game.py")),
    ]);
    class.grade("--task game --sandbox").exits(0);
    assert_eq!(
        class.cells("copy", "score review"),
        "100|it holds 100% of our example whole_game.c"
    );
    assert_eq!(class.cells("leaky", "score note"), "98|safety.leaks failed");
    let feedback = class.feedback("leaky");
    assert!(feedback.contains("[Tug] -> [Yawl] -> [Dhow] -> NULL"), "{feedback}");
    assert!(feedback.contains("| battleship debug leaky.c --seed 1\n"), "{feedback}");
    assert!(class.row("leaky")["review"].contains("of our example"));
    class.assert_held("array", "2.linked-list needs a person: no list was found");
    assert!(class.feedback("array").contains("The rules: 34.09 of 34.09"));
    class.assert_held("lossy", "it cannot be followed to the end, as 3.every-ship fails");
    class.assert_held("starter", "3.first-ship fails");
    assert!(class.row("starter")["review"].ends_with("fails; an untouched starter"));
    assert!(!class.row("snake")["review"].contains("example"));
    assert!(
        class
            .feedback("copy")
            .contains("The node, in copy.c:\n  struct ship {\n      char ship_type[20];")
    );
    assert!(class.feedback("snake").contains("The node, in snake.py:\n  class Node:"));
}
