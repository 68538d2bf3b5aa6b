//! Which program `battleship grade` runs, of all that students hand in. `.ci/run` runs the tests
//! that need more than Rust.

use crate::helpers::classes::*;
use crate::helpers::support::*;
use crate::helpers::tiny_bots::*;

#[test]
fn scripts_run_however_they_were_saved_and_whatever_lies_beside_them() {
    let (windows, starter) = (TINY_BOT.replace('\n', "\r\n"), read("data/bots/starter.c"));
    let students: [&[_]; 6] = [
        &[("run", &*format!("\u{feff}#!/bin/sh\r\n{windows}")), ("main.c", "")],
        &[("run", "exec .hidden/play"), (".hidden/play", TINY_BOT)],
        &[("mine", &format!("#!/bin/sh\n{TINY_BOT}")), ("starter.c", &starter)],
        &[
            ("a b's.sh", TINY_BOT),
            ("test_bot.py", ""),
            ("tests/main.py", ""),
            ("build/main.sh", ""),
        ],
        &[("test.sh", TINY_BOT), ("README.md", "")],
        &[("lab/run", "exec sh bot.sh"), ("lab/bot.sh", TINY_BOT), ("report.pdf", "")],
    ];
    assert_full_marks(&Class::new(&[]), &students, "");
}

#[test]
fn whatever_else_could_be_the_program_holds_the_work_and_is_named() {
    let starter = read("data/bots/starter.py");
    let guarded = "if __name__ == '__main__': main()";
    let students: [(&[(&str, &str)], &str); 21] = [
        (&[("essay.pdf", "%PDF")], "it holds no program"),
        (&[("main.go", ""), ("plot.py", "")], "main.go, plot.py"),
        (&[("bot.zig", "")], "bot.zig is not a kind of file that we can build or run"),
        (&[("bot.ipynb", "{}"), ("starter.py", &starter)], "bot.ipynb is not a kind"),
        (&[("bot.py.txt", ""), ("old.py", "")], "bot.py.txt, old.py"),
        (&[("code.docx", ""), ("starter.py", &starter)], "starter.py, code.docx"),
        (&[("test_bot.py", ""), ("starter.py", &starter)], "starter.py, test_bot.py"),
        (&[("bot.py", ""), ("bot_final.py", "")], "bot.py, bot_final.py"),
        (&[("main.py", "import player"), ("player.py", guarded)], "main.py, player.py"),
        (&[("a.py", "# import b\n'import b'"), ("b.py", "")], "a.py, b.py"),
        (&[("bot.py", ""), ("run.sh", "python3 bot.py --smart")], "bot.py, run.sh"),
        (&[("bot.py", ""), ("Makefile", "run:\n\tpython3 bot.py --smart")], "Makefile, bot.py"),
        (&[("bot.js", ""), ("package.json", "{\"start\": \"node bot.js -s\"}")], "package.json"),
        (&[("a.c", C_MAIN), ("Makefile", "run: a\n\t./a --smart")], "gives the program arguments"),
        (&[("a.c", C_MAIN), ("Makefile", ""), ("CMakeLists.txt", "")], "several ways to build"),
        (&[("bot.c", C_MAIN), ("check.c", C_TEST)], "bot.c, check.c"),
        (
            &[("draft.c", C_TEST), ("final/bot.c", C_MAIN), ("final/CMakeCache.txt", "")],
            "final/bot.c",
        ),
        (&[("draft.py", ""), ("final/bot.py", ""), ("final/pyvenv.cfg", "")], "final/bot.py"),
        (&[("draft.c", C_TEST), ("out/bot.c", C_MAIN)], "draft.c, out/bot.c"),
        (&[("draft.c", C_TEST), ("bot.c.bak", C_MAIN)], "bot.c.bak, draft.c"),
        (&[("bot.exe", "MZ"), ("plot.py", "")], "bot.exe, plot.py"),
    ];
    let class = Class::new(&[]);
    for (number, (files, _)) in students.iter().enumerate() {
        files.iter().for_each(|(name, text)| class.hand_in(&format!("{number}/{name}"), text));
    }
    class.grade(TINY).exits(0).warns("21 submissions, of which 21 got no score");
    for (number, (_, why)) in students.iter().enumerate() {
        class.assert_held(&number.to_string(), why);
    }
}

#[test]
fn work_that_cannot_be_read_or_finishes_no_game_is_held() {
    let class = Class::new(&[
        ("first.sh", TINY_BOT),
        ("link/notes.txt", ""),
        ("tool/run", "exec no-such-tool bot"),
        ("illegal.sh", &TINY_BOT.replace("B2", "B1")),
    ]);
    class.shell("ln -s ../first.sh in/link/bot.sh; mkfifo in/link/main.py in/pipe.py").exits(0);
    class.shell("mkdir in/huge; dd of=in/huge/bot.sh bs=1048576 seek=101 count=0").exits(0);
    class.grade(TINY).exits(0).warns("decisions.csv");
    class.assert_held("link", "bot.sh (a link or a device");
    class.assert_held("pipe", "pipe.py (a link or a device");
    class.assert_held("huge", "100 MiB");
    class.assert_held("tool", "no-such-tool: not found");
    class.assert_held("illegal", "illegal shot: B1 was already fired at");
}

#[test]
fn the_first_assignment_s_game_is_not_taken_for_a_bot() {
    let class = Class::new(&[]);
    class.hand_in("game/run", format!("exec '{}'", rust_game()));
    class.grade(TINY).exits(0);
    class.assert_held("game", "it finished no game: illegal shot");
}

#[test]
fn a_lone_rust_file_may_be_of_either_edition() {
    let new = format!("fn f(a: Option<u8>) {{ if let Some(b) = a && b > 0 {{}} }}\n{RUST}");
    let old = format!("fn gen() {{}}\n{RUST}");
    assert_full_marks(&Class::new(&[]), &[&[("new.rs", &new)], &[("old.rs", &old)]], "");
}

fn every_kind_of_project(options: &str) {
    let (starter_c, starter_py) = (read("data/bots/starter.c"), read("data/bots/starter.py"));
    let c = &*format!("{C_SHOT}{C_MAIN}");
    let including = |header: &str| format!("#include {header}\n{C_MAIN}");
    let edited = starter_py.replace("random.sample(open_squares, shots)", "open_squares[:shots]");
    let cmake_s_own = "CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c";
    let students: [&[_]; 21] = [
        &[("mine.c", c), ("starter.c", &starter_c), ("starter.py", &starter_py)],
        &[("mine.py", PYTHON), ("bot.py", &starter_py.replace('\n', "\r\n"))],
        &[("starter.py", &edited), ("starter.c", &format!("// By Al\n{starter_c}"))],
        &[("mine.C", c), ("test_mine.c", C_TEST), ("tests/main.c", C_TEST)],
        &[("bot.c", &including("\"shot.c\"")), ("shot.c", C_SHOT)],
        &[
            ("src/player.c", &including("<ai/shot.h>")),
            ("src/shot.c", C_SHOT),
            ("include/ai/shot.h", C_HEADER),
            ("include/string.h", "#error This is not the system's."),
        ],
        &[
            ("player.cpp", &format!("extern \"C\" {C_HEADER}{C_MAIN}")),
            ("shot.c", &format!("int class;\n{C_SHOT}")),
        ],
        &[("player.cpp", &including("\"shot.h\"")), ("shot.h", C_HEADER), ("shot.c", C_SHOT)],
        &[("new.cc", &format!("template <class T> concept Any = true;\n{c}"))],
        &[("old.cpp", &format!("int concept;\n{c}"))],
        &[
            ("mine.c", c),
            ("cmake-build-debug/CMakeCache.txt", ""),
            ("cmake-build-debug/Makefile", ""),
            ("cmake-build-debug/_deps/unity/main.c", C_TEST),
            (cmake_s_own, C_TEST),
        ],
        &[("mine.py", PYTHON), ("my-env/pyvenv.cfg", ""), ("my-env/lib/pip/main.py", "")],
        &[("go.py", "import bot"), ("bot.py", PYTHON), ("plot_test.py", "")],
        &[
            ("src/bot.py", &format!("from ai import a, b\n{PYTHON}")),
            ("src/ai/__init__.py", ""),
            ("src/ai/a.py", ""),
            ("src/ai/b.py", ""),
        ],
        &[
            ("bot.c", &format!("// Do not include shot.c here.\n{C_HEADER}{C_MAIN}")),
            ("shot.c", C_SHOT),
        ],
        &[("MyBot.java", JAVA), ("Makefile", "all:\n\tjavac *.java")],
        &[
            ("bot.js", &format!("require('./ai');{JAVASCRIPT}")),
            ("ai.js", ""),
            ("package.json", "{}"),
        ],
        &[
            ("src/main/java/edu/uni/MyBot.java", &format!("package edu.uni; {JAVA}")),
            ("src/main/java/edu/uni/Checks.java", JUNIT),
            ("src/test/java/edu/uni/MyBotTest.java", JUNIT),
            ("pom.xml", ""),
        ],
        &[(
            "doe_123 (1).java",
            &format!("\u{feff}/* public class Old */ class Helper {{}} {JAVA}"),
        )],
        &[("bot.js", JAVASCRIPT), ("node_modules/left-pad/main.js", "")],
        &[("a rust.rs", RUST)],
    ];
    let class = Class::new(&[("plain.c", &starter_c), ("broken.cpp", "int main() { return x; }")]);
    class.hand_in("latin.java", [b"// Jos\xe9\n", JAVA.as_bytes()].concat());
    let latin_python = b"# coding: latin-1\nassert len('\xe9\xe8') == 2 and '\xe9' != '\xe8'\n";
    class.hand_in("accents.py", [latin_python, PYTHON.as_bytes()].concat());
    for (name, text) in [("wide.py", "print(1)"), ("wider.py", "print(22)")] {
        class.hand_in(name, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
    class.hand_in("numpy.py", format!("import no_numpy\n{PYTHON}"));
    class.hand_in("windows.c", format!("#include <windows.h>\n{c}"));
    class.hand_in("newer.py", format!("lazy unknown syntax\n{PYTHON}"));
    // The starters of the first release have no house rules, and so differ from today's.
    class
        .shell(&format!("cp -R '{}/tests/released/starters' in/first", env!("CARGO_MANIFEST_DIR")));
    assert_full_marks(&class, &students, options);
    assert_eq!(class.cells("latin", "score ran"), "100|latin.java");
    class.assert_held("broken", "it does not build: ./broken.cpp:1:21: error: ");
    assert_eq!(class.cells("accents", "score"), "100");
    assert!(["wide", "wider"].iter().all(|it| !class.row(it)["review"].contains("identical")));
    class.assert_held("numpy", "ModuleNotFoundError: No module named 'no_numpy'");
    class.assert_held("windows", "windows.h: No such file");
    class.assert_held("newer", "SyntaxError: ");
    assert!(class.feedback("newer").contains("Language: Python 3."));
    assert!(class.feedback("latin").contains("Language: javac "));
    for student in ["plain", "first"] {
        assert_eq!(class.cells(student, "score review"), "100|an untouched starter");
    }
    assert!(class.feedback("5").contains("Built with: cc -std=gnu17 -O2 "));
}

#[test]
#[ignore = "needs cc, c++, java, node and python3"]
fn every_kind_of_project_gets_its_true_mark() {
    every_kind_of_project("");
}

#[test]
#[ignore = "needs bubblewrap, cc, c++, java, node and python3"]
fn every_kind_of_project_gets_its_true_mark_in_the_sandbox() {
    every_kind_of_project("--sandbox");
}

#[test]
#[ignore = "needs c++"]
fn a_flood_of_template_errors_shows_the_first() {
    let sorts: String = (0..40)
        .map(|n| format!("struct S{n} {{}}; void f{n}(S{n} *s) {{ std::sort(s, s); }}\n"))
        .collect();
    let class = Class::new(&[("a.cpp", &format!("#include <algorithm>\n{sorts}int main() {{}}"))]);
    class.grade(TINY).exits(0);
    let feedback = class.feedback("a");
    let first_error = feedback.lines().find(|line| line.contains("error:"));
    assert!(first_error.is_some_and(|line| line.contains("S0")), "{feedback}");
}

#[test]
fn what_an_editor_or_a_system_has_left_beside_the_source_is_no_rival() {
    let class = Class::new(&[]);
    let starts: [&[u8]; 2] = [b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    class.hand_in("0/bot", starts[0]);
    class.hand_in("0/universal", starts[1]);
    class.hand_in("0/bot.dSYM/Contents/Resources/DWARF/bot", "");
    let litter =
        ["bot.rs:Zone.Identifier", "bot.rs\u{f03a}Zone.Identifier", "bot.rs~", "bot.rs.bak"];
    litter.iter().for_each(|name| class.hand_in(&format!("0/{name}"), "fn main() {}"));
    class.hand_in("0/build/bot.rs", RUST);
    assert_full_marks(&class, &[&[("bot.rs", RUST)]], "");
}

#[test]
fn a_source_that_notepad_has_named_is_run_if_a_decision_names_it() {
    let class = Class::new(&[("al/bot.sh.txt", TINY_BOT)]);
    class.grade(TINY).exits(0);
    class.assert_held("al", "bot.sh.txt is not a kind of file");
    class.decide("al,,bot.sh.txt");
    class.grade(TINY).exits(0).warns("al: 100");
}
