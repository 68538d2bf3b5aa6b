//! `battleship test` on the game in C, with one typical fault or harmless habit planted at a time.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::helpers::student_games::*;

/// Each fault: the check that must catch it, some text of the game, and what replaces that.
const FAULTS: [(&str, &str, &str); 33] = [
    ("1.one-ship", "number = 1; number <= count;", "number = 1; number < count;"),
    ("1.seven-ships", "number <= count;", "number <= count && number <= 5;"),
    ("3.first-ship", "        *head = node;", "        free(node);"),
    ("3.every-ship", "    last->next = node;", "    free_list(head); *head = node;"),
    ("3.every-ship", "        print_ship(ship);", "        print_ship(ship); break;"),
    ("3.dozen", "#define MOST_SHIPS 20", "#define MOST_SHIPS 10"),
    ("4.fields", "'A' + square.x - 1, square.y", "'A' + square.x, square.y"),
    ("4.long-type", "strcpy(ship->ship_type, text);", "strncpy(ship->ship_type, text, 15);"),
    ("4.typed", "if (set_type(&ship, answer))", "if (set_type(&ship, strtok(answer, \" \")))"),
    ("4.file", "if (ship->ship_size > 1 || *fields[4] != '\\0') ship", "ship"),
    ("4.file", "parse_number(fields[3], GRID)", "fields[3][0] - '0'"),
    (
        "5.off-grid",
        "    while (!fits(*head, &ship)) {",
        "    while (!fits(*head, &ship) && on_grid(square_of(&ship, ship.ship_size - 1))) {",
    ),
    ("5.random", "    srand(seed);", ""),
    ("5.random", "struct square bow = random_square();", "struct square bow = square_of(ship, 0);"),
    ("5.same-ships", "struct ship copy = *ship;", "struct ship copy = *ship; copy.ship_size = 2;"),
    ("5.legal", "if (fits(*computers, &copy))", "if (fits(NULL, &copy))"),
    ("5.legal", "if (fits(*computers, &copy))", "if (fits(*computers, &copy) || bow.x == GRID)"),
    (
        "rules.directions",
        "{0, 1},  {-1, 1}, {-1, 0}, {-1, -1}",
        "{0, 1},  {-1, -1}, {-1, 0}, {-1, 1}",
    ),
    (
        "rules.edges",
        "if (!on_grid(square)) return false;",
        "if (!on_grid(square) || square.x == GRID) return false;",
    ),
    (
        "rules.overlap",
        "    while (!fits(*head, &ship)) {",
        "    while (!fits(NULL, &ship) || ship_at(*head, square_of(&ship, 0))) {",
    ),
    (
        "rules.turns",
        "if (may_fire(shots, square)) return square;",
        "if (on_grid(square)) return square;",
    ),
    (
        "rules.turns",
        "        fire(\"Computer fires\"",
        "        if (on_grid(your_shots.last_hit)) continue;\n        fire(\"Computer fires\"",
    ),
    (
        "rules.answers",
        "        if (covers(ship, square)) {",
        "        if (covers(ship, square) && !(square.x == ship->x_location && square.y == ship->y_location)) {",
    ),
    (
        "rules.sinkings",
        "} else if (ship->hits < ship->ship_size) {",
        "} else if (ship->hits <= ship->ship_size) {",
    ),
    (
        "rules.winner",
        "        if (ship->hits < ship->ship_size) return false;",
        "        return ship->hits == ship->ship_size;",
    ),
    ("rules.winner", "your_shots.count);", "your_shots.count + computer_shots.count);"),
    ("rules.bad-shots", "} else if (may_fire(shots, square)) {", "} else if (on_grid(square)) {"),
    ("rules.hidden", "your_shots, false);", "your_shots, true);"),
    (
        "rules.hidden",
        "    play(yours, computers);",
        "    print_fleet(\"DEBUG\", computers);\n    play(yours, computers);",
    ),
    (
        "safety.ends",
        "    printf(\"\\nGame unfinished.\\n\");\n    exit(0);",
        "    answer[0] = '\\0';",
    ),
    (
        "safety.memory",
        "        *head = first->next;\n        free(first);",
        "        free(first);\n        *head = first->next;",
    ),
    (
        "safety.memory",
        "    *node = ship;\n    node->next = NULL;",
        "    memcpy(node, &ship, sizeof ship - sizeof ship.next);",
    ),
    ("safety.leaks", "    free_list(&computers);\n    return 0;", "    return 0;"),
];

#[test]
#[ignore = "needs cc"]
fn each_fault_is_caught_and_fails_only_its_own_group() {
    let isolated = AtomicUsize::new(0);
    in_two_threads(&FAULTS, |(check, old, new)| {
        let run = test_source("game.c", &edited(&whole_game(), &[(old, new)]));
        let failed = checks(&run, "FAIL");
        let group = check.split('.').next().unwrap();
        let is_in_group = |name: &&str| name.split('.').next() == Some(group);
        assert!(failed.contains(check) && failed.iter().all(is_in_group), "{new}\n{}", run.stdout);
        if checks(&run, "skip").iter().all(is_in_group) {
            isolated.fetch_add(1, Ordering::Relaxed);
        }
    });
    // The others leave a check of another group unjudged, so `grade` holds them.
    let isolated = isolated.into_inner();
    println!("{isolated} of {} faults touch no other group", FAULTS.len());
    assert!(isolated >= 22, "{isolated}");
}

#[test]
#[ignore = "needs cc"]
fn harmless_habits_cost_nothing() {
    let habits: [&[(&str, &str)]; 5] = [
        &[("    node->next = NULL;", "    node->next = *head; *head = node; return;")],
        &[("read_line(stdin, answer)", "scanf(\" %499[^\\n]\", answer) == 1")],
        &[
            ("\": MISS\\n\"", "\":\\033[1;34m miss\\033[0m\\n\""),
            ("%c %s (%d):", "\\033[32m%c\\033[m%-20s(%d) :"),
        ],
        &[(
            "    srand(seed);",
            "    srand(time(NULL)); printf(\"Seed %ld, at %p\\n\", (long)time(NULL), (void *)&seed);",
        )],
        &[(
            "    free_list(&computers);\n    return 0;",
            "    free_list(&computers);\n    printf(\"Again? \"); getchar();\n    return 0;",
        )],
    ];
    in_two_threads(&habits, |edits| {
        test_source("game.c", &edited(&whole_game(), edits)).exits(0).says("38 ok");
    });
}

#[test]
#[ignore = "needs cc"]
fn a_habit_that_breaks_the_contract_is_named_and_fails_no_check() {
    let habits = [
        (
            "point 4",
            "        print_grids(yours, &c",
            "        if (your_shots.count) { char line[LINE]; ask(\"Press Enter\", line); }\n        print_grids(yours, &c",
        ),
        (
            "point 4",
            "        print_grids(yours, &c",
            "        system(\"sleep 9\");\n        print_grids(yours, &c",
        ),
        (
            "points 1 and 2",
            "    ask_fleet(&yours);",
            "    char name[LINE]; ask(\"Name?\", name); ask_fleet(&yours);",
        ),
        ("points 1 and 2", "while (ship->ship_size > 1) {", "for (;;) {"),
        ("points 1 and 2", "from X.\\n\");\n", "from X.\\n\");\n        ship = ask_ship(GRID);\n"),
        ("point 5", ": SANK %s", ": SUNK %s"),
        ("point 5", "    print_fleet(\"Computer's fleet:\", computers);", ""),
        (
            "sunk ships stay",
            "        print_ship(ship);",
            "        if (ship->hits < ship->ship_size) print_ship(ship);",
        ),
    ];
    in_two_threads(&habits, |(point, old, new)| {
        let run = test_source("game.c", &edited(&whole_game(), &[(old, new)])).exits(1);
        let words = run.stdout.replace('\n', " ");
        assert!(words.contains("breaks the contract") && words.contains(point), "{}", run.stdout);
        assert_eq!(checks(&run, "FAIL"), [""; 0], "{}", run.stdout);
    });
}

#[test]
#[ignore = "needs cc"]
fn a_crash_is_shown_with_its_file_and_line() {
    let source = edited(&whole_game(), &[("if (*head == NULL) {", "if ((*head)->next == NULL) {")]);
    let line = 1 + source.lines().position(|line| line.contains("if ((*head)->next")).unwrap();
    let run = test_source("my game.c", &source).exits(1);
    let words = run.stdout.replace('\n', " ");
    assert!(words.contains(&format!("At my game.c:{line}, in append")), "{}", run.stdout);
    assert!(words.contains("pointer that was NULL"), "{}", run.stdout);
}

#[test]
#[ignore = "needs cc"]
fn only_a_chain_that_the_program_really_uses_counts_as_a_list() {
    let from_pool = (
        "struct ship *node = malloc(sizeof *node);",
        "static struct ship pool[99]; static int used; struct ship *node = &pool[used++];",
    );
    let no_free = ("        free(first);", "");
    let decoy = (
        "    node->next = NULL;",
        "    node->next = NULL;\n    static struct ship *decoy; struct ship *copy = malloc(sizeof *copy); *copy = ship; copy->next = decoy; decoy = copy;",
    );
    let one_block = (
        from_pool.0,
        "static struct ship *pool; static int used; if (!pool) pool = calloc(40, sizeof *pool); struct ship *node = &pool[used++];",
    );
    let arrays: [&[_]; 3] =
        [&[from_pool, no_free], &[from_pool, no_free, decoy], &[one_block, no_free]];
    in_two_threads(&arrays, |edits| {
        let run = test_source("game.c", &edited(&whole_game(), edits));
        assert_eq!(checks(&run, "skip"), ["2.linked-list", "2.computers-list"]);
        // The decoy's nodes are never freed.
        assert_eq!(checks(&run, "FAIL").len(), usize::from(edits.contains(&decoy)));
    });

    let names_on_the_heap = [
        ("char ship_type[20];", "char *ship_type;"),
        ("sizeof ship->ship_type", "20"),
        ("strcpy(ship->ship_type, text);", "ship->ship_type = strcpy(malloc(20), text);"),
    ];
    let run = test_source("game.c", &edited(&whole_game(), &names_on_the_heap));
    assert!(checks(&run, "ok").contains(&"2.linked-list"), "{}", run.stdout);
}
