//! `battleship grade --task game`: what is proved, what is left open, and the marker's page.

use crate::helpers::classes::*;
use crate::helpers::student_games::*;
use crate::helpers::support::*;

#[test]
fn a_list_in_another_language_is_an_open_line_until_a_person_has_seen_it() {
    let game = rust_game();
    let class = Class::new(&[
        ("al_1_1_game.sh", &format!("exec '{game}'")),
        ("bo_2_2_game.sh", &format!("exec '{game}' 7")),
        ("cy_3_3_game.sh", &format!("'{game}' | sed s/SANK/SUNK/")),
        ("di_4_4_bot.sh", TINY_BOT),
    ]);
    class.export("Al,1,A,\nBo,2,A,\nCy,3,A,\nDi,4,A,\n");
    let options = "--task game --from canvas --sheet sheet.csv";
    class.grade(options).exits(0).warns("review.txt for 4 submissions, of which 4 got no score");
    assert_eq!(class.uploaded(), "");
    assert_eq!(class.cells("al", "score proven open"), "|88|2.linked-list; 2.computers-list");
    assert!(class.feedback("al").starts_with("al\nPoints so far: 88 of 100\nHeld for review: 2."));
    assert_eq!(class.cells("bo", "proven note"), "83.2|5.random failed");
    class.assert_held("cy", "it breaks the contract: point 5");
    class.assert_held("di", "it breaks the contract: points 1 and 2");
    assert_eq!(pick(&class.rows("checks.csv")[0], "check failed skipped passed"), "5.random|1|2|1");
    let (feedback, review) = (class.feedback("bo"), class.output("review.txt"));
    assert!(feedback.contains("FAIL 5.random") && feedback.contains("| battleship debug game.sh"));
    for part in ["Open: 2.linked-list needs a person", "Major grid", "Sources: bo/source"] {
        assert!(review.contains(part) && !feedback.contains(part), "{part}\n{review}");
    }
    assert_eq!(class.output("bo/source/game.sh"), format!("exec '{game}' 7"));

    class.write("decisions.csv", "student,2.linked-list,score\nal,ok\nbo,FAIL\ncy,,45\ndi,,0");
    class.grade(options).exits(0).warns("0 submissions to grade");
    assert_eq!(class.uploaded(), "1=100 2=83.2 3=45 4=0");
    let feedback = class.feedback("bo");
    assert!(feedback.contains("2. The linked list: 0 of 12\n"), "{feedback}");
    assert!(feedback.contains("FAIL 2.computers-list  as your instructor has decided"));
    let feedback = class.feedback("cy");
    assert!(feedback.starts_with("cy\nScore: 45 of 100\n"), "{feedback}");
    assert!(["No score", "Held", "Still open", "marker"].iter().all(|it| !feedback.contains(it)));
    class.grade("--from canvas").exits(1).warns("options: --task was game.");
    class.grade("--task game --salvo").exits(2).warns("--salvo is for bots");
}

#[test]
#[ignore = "needs bubblewrap, cc and python3"]
fn a_class_in_c_gets_the_points_that_it_has_proved() {
    let game = whole_game();
    let pool = "static struct ship pool[99]; static int used; struct ship *node = &pool[used++];";
    let array = [("struct ship *node = malloc(sizeof *node);", pool), ("        free(first);", "")];
    let leaky = [("    free_list(&computers);\n    return 0;", "    return 0;")];
    let class = Class::new(&[
        ("leaky.c", &edited(&game, &leaky)),
        ("array.c", &edited(&game, &array)),
        ("step4.c", &stages()[4].0),
        ("starter.c", &read("data/assignment/starter.c")),
        ("snake.py", &read("tests/mocks/game.py")),
    ]);
    let options = "--task game --sandbox";
    class
        .grade(options)
        .exits(0)
        .warns("\"hidden zero\" in out/rubric.txt. That would settle 2 holds.");
    assert_eq!(class.cells("leaky", "score note"), "98|safety.leaks failed");
    let feedback = class.feedback("leaky");
    assert!(feedback.contains("[Tug] -> [Yawl] -> [Dhow] -> NULL"), "{feedback}");
    assert!(feedback.contains("| battleship debug leaky.c --seed 1\n"), "{feedback}");
    class.assert_held("array", "2.linked-list needs a person: no list was found");
    assert_eq!(class.cells("array", "proven"), "88");
    assert!(class.feedback("array").contains("The rules: 30 of 30"));
    class.assert_held("starter", "3.first-ship fails");
    assert!(class.row("starter")["review"].ends_with("fails; an untouched starter"));
    class.assert_held("step4", "it cannot be followed to the end");
    let review = class.output("review.txt");
    assert!(review.contains(":\n  struct ship {\n      char ship_type[20];"), "{review}");
    assert!(review.contains(":\n  class Node:") && review.contains("Lines that use next"));

    let proven = ["starter", "step4"].map(|it| class.figure(it, "proven"));
    assert!(proven[0] < 25.0 && (50.0..70.0).contains(&proven[1]), "{proven:?}");
    class.write("rubric.txt", "hidden zero");
    class.grade(options).exits(0).warns("0 submissions to grade");
    assert_eq!(["starter", "step4"].map(|it| class.figure(it, "score")), proven);
    assert_eq!(["array", "snake"].map(|it| class.cells(it, "score proven")), ["|88", "|88"]);

    // To overrule a failure says nothing about the checks that it had kept from being made.
    class.write("decisions.csv", "student,3.first-ship\nstarter,ok");
    class.grade(options).exits(0);
    class.assert_held("starter", "never made, as 3.first-ship failed at first");
}

#[test]
#[ignore = "needs cc, c++, java and python3"]
fn the_marker_sees_both_grids_whole_and_the_node_with_what_it_wraps() {
    let class = Class::new(&[
        ("wrapped.c", &read("tests/lists/wrapped.c")),
        ("builtin.py", "class Ship:\n    size = 0\nships = [Ship()]\n"),
        ("Game.java", &read("tests/mocks/Game.java")),
    ]);
    for name in ["classes.cpp", "globals.c", "ring.c"] {
        class.hand_in(name, read(&format!("tests/games/{name}")));
    }
    class.grade("--task game").exits(0);
    let review = class.output("review.txt");
    let section = |student: &str| {
        let mut sections = review.split("=\n");
        sections.find(|it| it.starts_with(&format!("{student}: "))).unwrap()
    };
    assert!(section("builtin").contains("No struct or class with a link"), "{review}");
    assert!(section("wrapped").contains("With it, at wrapped.c:"), "{review}");
    for student in ["Game", "classes", "globals", "ring"] {
        let (source, turn) = section(student).split_once("One whole turn").unwrap();
        assert!(source.contains("The node, at ") && !source.contains(": 0\n"), "{source}");
        // All that is drawn for a turn lies between one shot of the player's and the next.
        let shots = turn.to_lowercase().matches("you fire at").count();
        assert!(shots >= 2 && turn.lines().count() > 15, "{turn}");
    }
}

#[test]
#[ignore = "needs jq"]
fn on_gradescope_and_github_open_lines_leave_the_points_so_far() {
    let class = Class::new(&[]);
    let in_a_folder = |script: &str| {
        script.replace("/autograder", &class.0.path("")).replace(" --user student", "")
    };
    let recipe =
        read("docs/recipes/run_autograder").replace("task=(--games", "task=(--task game) #");
    class.0.file("run_autograder", in_a_folder(&recipe).replace("$(mktemp -d)", "."));
    let workflow = read("docs/recipes/workflow.yml");
    class.0.file("last_step", workflow.rsplit_once("run: |\n").unwrap().1);
    class.shell(&format!("mkdir -p results submission source/bin; cp '{PROGRAM}' source/bin"));
    for (game, score) in [(format!("exec '{}'", rust_game()), 88), ("exit 1".to_string(), 0)] {
        class.0.file("submission/game.sh", game);
        class.shell("rm -rf class grades; bash run_autograder").exits(0);
        assert_eq!(class.shell("cat results/results.json").json()["score"], score);
        class.shell("bash -e last_step").exits(i32::from(score < 80));
    }
}
