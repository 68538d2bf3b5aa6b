//! What `battleship test` tells a student whose program is wrong, or not yet finished.

use battleship::internal::width;

use crate::helpers::planted::*;
use crate::helpers::student_games::*;
use crate::helpers::support::*;

#[test]
#[ignore = "needs bubblewrap, cc, c++ and make"]
fn each_mistake_is_explained_on_one_screen_and_the_printed_command_shows_it() {
    let cases = cases_in("mistakes.txt");
    assert!(cases.len() >= 40);
    in_two_threads(&cases, |case| {
        let (run, folder) = case.test();
        let (_, explanation) = run.stdout.split_once("\n\n").expect(&run.stderr);
        let context = format!("{}\n{explanation}", case.title);
        let says = case.values("says");
        assert!(run.status == 1 && !says.is_empty(), "{context}");
        case.assert_says_and_shows(&run, &folder);
        let causes = |text: &str| text.matches("Likely cause").count();
        assert_eq!(causes(explanation), causes(&says.concat()), "{context}");
        let (_, last_screen) = explanation.split_once("--- ").unwrap();
        assert!(last_screen.lines().count() <= 24, "{context}");
        assert!(
            explanation.lines().all(|it| width(it) <= 80 || it.contains("printf '")),
            "{context}"
        );
    });
}

#[test]
#[ignore = "needs cc"]
fn a_computer_with_no_ships_after_step_five_is_just_the_next_step() {
    let copying = "        append(computers, *ship);\n";
    let [starter, fifth] = [0, 5].map(|step| stages().remove(step).0);
    let function = |source: &str| {
        let start = source.find("void place_computers_fleet").unwrap();
        source[start..].split_inclusive("\n}\n").next().unwrap().to_string()
    };
    assert!(function(&fifth).contains(copying));
    let run = test_source("game.c", &edited(&fifth, &[(&function(&fifth), &function(&starter))]));
    let next = "It is right so far. Next is step 6 of the tutorial";
    assert!(flat(&run.stdout).contains(next) && !run.stdout.contains("---"), "{}", run.stdout);
}

#[test]
#[ignore = "needs cc"]
fn all_explains_every_failure_and_every_run_says_the_same() {
    let scratch = Scratch::new();
    let game = scratch.file("game.c", &stages()[1].0);
    let run = run_with("test --all", &[&game], "").exits(1);
    let failures = checks(&run, "FAIL");
    assert!(failures.len() > 3);
    assert!(failures.iter().all(|name| run.stdout.contains(&format!("--- {name} ---"))));

    let crowded =
        edited(&whole_game(), &[("if (fits(*computers, &copy))", "if (fits(NULL, &copy))")]);
    let game = scratch.file("game.c", crowded);
    let [first, second] =
        [(); 2].map(|()| run_with("test --all", &[&game], "").says("5.legal ---"));
    assert_eq!(first, second);
}

#[test]
#[ignore = "needs cc"]
fn a_warning_is_shown_and_costs_nothing() {
    let harmless = "    int unused, seen = 0;\n    if (seen = 0) return 1;\n    srand(seed);";
    let run = test_source("game.c", &edited(&whole_game(), &[("    srand(seed);", harmless)]));
    assert_eq!(run.exits(0).says("To compare, write ==").lines_with("Warning").len(), 1);
}

#[test]
#[ignore = "needs cc"]
fn the_commonest_build_errors_are_explained() {
    let errors = [
        ("struct ship { int size;\nstruct ship pt; };", "Hold its address, with a star"),
        ("#include <windows.h>", "exists only on Windows"),
        ("#include <conio.h>", "exists only on Windows"),
        ("#include \"ship.h\"", "name the whole folder"),
        ("typedef struct { int size;\nShip *next; } Ship;", "only after its closing semicolon"),
        ("struct s { int x; }; int f(struct s *p) { return p.x; }", "Use -> after a pointer"),
        ("struct s { int x; }; int f(struct s **p) { return *p->x; }", "(*head)->next"),
        ("struct s { int x; }; int f(struct s *p) { return p->y; }", "no member of that name"),
        ("void f(void) { char name[9]; name = \"Tug\"; }", "strcpy"),
        ("int f(void) { int x = 1\nreturn x; }", "A semicolon is missing"),
        ("int f(void) { return size; }", "not known here"),
        ("int f(void) { if (1) { return 1; }", "never closed"),
        ("void place(void); void f(void) { place(); }", "place is used, but is defined in none"),
    ];
    in_two_threads(&errors, |(source, meaning)| {
        let run = test_source("game.c", &format!("int main(void) {{ return 0; }}\n{source}\n"));
        let (_, last_words) = run.stderr.rsplit_once("it does not build").unwrap();
        assert!(flat(last_words).contains(meaning), "{}", run.stderr);
        assert_eq!(
            last_words.contains("folder"),
            source.contains("ship.h") || source.contains("place")
        );
    });
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn a_limit_is_named_in_any_language() {
    let programs = [
        ("while True: print('Type:' * 99)", "the limit of 8 MiB"),
        ("big = bytearray(3 << 30)", "The limit is 2 GiB"),
        ("open('log', 'w').truncate(300 << 20)", "the limit of 256 MiB"),
    ];
    in_two_threads(&programs, |(source, limit)| {
        let run = test_source("game.py", source).exits(1);
        assert!(flat(&run.stdout).contains(limit), "{}", run.stdout);
    });
}
