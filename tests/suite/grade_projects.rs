//! Which program `battleship grade` runs, of all that students hand in. `.ci/run` runs the tests
//! that need more than Rust.

use crate::classes::*;
use crate::support::*;

const C_SHOT: &str = "const char *shot(void) {
    static int n; static const char *all[] = {\"A1\", \"A2\", \"B1\", \"B2\"}; return all[n++ % 4]; }\n";
const C_MAIN: &str = "#include <stdio.h>\n#include <string.h>\nint main(void) { char l[999];
    while (fgets(l, 999, stdin)) if (!strcmp(l, \"fire\\n\")) puts(shot()), fflush(stdout); }\n";
const C_HEADER: &str = "const char *shot(void);\n";
const C_TEST: &str = "int main(void) { return 0; }\n";
const PYTHON: &str = "import itertools, sys\nshots = itertools.cycle('A1 A2 B1 B2'.split())
for line in sys.stdin:\n    if line == 'fire\\n': print(next(shots), flush=True)\n";
const JAVA: &str = "public class MyBot { static class Inner {} public static void main(String[] a) {
    int n = 0; for (var in = new java.util.Scanner(System.in); in.hasNextLine();)
    if (in.nextLine().equals(\"fire\")) System.out.println(\"A1 A2 B1 B2\".split(\" \")[n++ % 4]); } }";
const JUNIT: &str = "import org.junit.Test;\npublic class Checks { @Test public void fires() {} }";
const JAVASCRIPT: &str = "let n = 0; require('readline').createInterface(process.stdin)
    .on('line', l => l == 'fire' && console.log('A1 A2 B1 B2'.split(' ')[n++ % 4]))";
const RUST: &str = "fn main() { for (_, at) in std::io::stdin().lines().flatten()
    .filter(|l| l == \"fire\").zip(\"A1 A2 B1 B2\".split(' ').cycle()) { println!(\"{at}\") } }";

/// Hands in a project for each of the `students`, whose first file is the one to start from, and
/// checks that each earns full marks from that file.
fn assert_full_marks(class: &Class, students: &[&[(&str, &str)]], options: &str) {
    for (number, files) in students.iter().enumerate() {
        files.iter().for_each(|(name, text)| class.hand_in(&format!("{number}/{name}"), text));
    }
    class.grade(&format!("{TINY} {options}")).exits(0);
    for (number, files) in students.iter().enumerate() {
        let (student, main) = (number.to_string(), files[0].0);
        let feedback = class.feedback(&student);
        assert_eq!(class.cells(&student, "score ran"), format!("100|{main}"), "{feedback}");
        assert!(feedback.contains(&format!("Started from: {main}\n")));
    }
}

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
        &[("src/main.rs", RUST), ("build.rs", "fn main() {}"), ("Cargo.toml", ""), ("go.sh", "")],
    ];
    assert_full_marks(&Class::new(&[]), &students, "");
}

#[test]
fn doubt_is_held_for_review_and_never_scores_0() {
    let class = Class::new(&[
        ("essay.pdf", "%PDF"),
        ("two/first.sh", TINY_BOT),
        ("two/second.sh", TINY_BOT),
        ("stray/starter.py", &read("data/bots/starter.py")),
        ("stray/strategy.c", C_SHOT),
        ("wrong/main.sh", "echo Hello"),
        ("wrong/player.sh", TINY_BOT),
        ("cargo/main.rs", "use rand::Rng; fn main() {}"),
        ("cargo/Cargo.toml", ""),
        ("venv/bot.sh", "exec env/bin/python"),
        ("venv/env/pyvenv.cfg", ""),
        ("zips/one.zip", ""),
        ("zips/two.zip", ""),
        ("link/notes.txt", ""),
        ("illegal/main.sh", &TINY_BOT.replace("B2", "B1")),
        ("illegal/other.sh", ""),
    ]);
    class.shell("ln -s ../two/first.sh in/link/bot.sh; mkfifo in/link/main.py in/pipe.py").exits(0);
    class.shell("mkdir in/huge; dd of=in/huge/bot.sh bs=1048576 seek=101 count=0").exits(0);
    class.grade(TINY).exits(0).warns("10 submissions, of which 10 got no score");
    for (student, why) in [
        ("essay", "no program"),
        ("two", "unclear which file to run: first.sh or second.sh"),
        ("stray", "there is also strategy.c"),
        ("wrong", "main.sh did not get going"),
        ("cargo", "main.rs did not get going"),
        ("venv", "bot.sh did not get going"),
        ("zips", "which of its zips"),
        ("link", "no program"),
        ("pipe", "no program"),
        ("huge", "100 MiB"),
    ] {
        class.assert_held(student, why);
    }
    assert!(class.feedback("cargo").contains("unresolved import"));
    // It fired, so it is the bot, and the fault is its own.
    assert_eq!(class.cells("illegal", "score review"), "0|");

    class.hand_in("two/run", "exec sh second.sh");
    class.hand_in("illegal/more/main.sh", TINY_BOT);
    class.grade(TINY).exits(0).warns("two: 100");
    class.assert_held("illegal", "unclear");
}

fn every_kind_of_project(options: &str) {
    let (starter_c, starter_py) = (read("data/bots/starter.c"), read("data/bots/starter.py"));
    let c = &*format!("{C_SHOT}{C_MAIN}");
    let including = |header: &str| format!("#include {header}\n{C_MAIN}");
    let edited = starter_py.replace("random.sample(open_squares, shots)", "open_squares[:shots]");
    let cmake_s_own = "CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c";
    let students: [&[_]; 18] = [
        &[("mine.c", c), ("starter.c", &starter_c), ("starter.py", &starter_py)],
        &[("mine.py", PYTHON), ("bot.py", &starter_py.replace('\n', "\r\n"))],
        &[("starter.py", &edited), ("starter.c", &format!("// By Al\n{starter_c}"))],
        &[("mine.C", c), ("test_mine.c", C_TEST), ("tests/main.c", C_TEST)],
        &[("bot.c", &including("\"shot.c\"")), ("shot.c", C_SHOT), ("check.c", C_TEST)],
        &[
            ("src/player.c", &including("<ai/shot.h>")),
            ("src/shot.c", &format!("{C_SHOT}#ifdef CHECK\n{C_TEST}#endif\n")),
            ("include/ai/shot.h", C_HEADER),
            ("include/string.h", "#error This is not the system's."),
            ("Makefile", ""),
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
            ("cmake-build-debug/main.c", C_TEST),
            (cmake_s_own, C_TEST),
        ],
        &[("mine.py", PYTHON), ("my-env/pyvenv.cfg", ""), ("my-env/lib/pip/main.py", "")],
        &[("go.py", "import bot"), ("bot.py", PYTHON), ("plot_test.py", "")],
        &[("src/bot.py", PYTHON), ("src/helper.py", "if __name__ == '__main__': pass")],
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
    // The starters of the first release have no house rules, and so differ from today's.
    class
        .shell(&format!("cp -R '{}/tests/released/starters' in/first", env!("CARGO_MANIFEST_DIR")));
    assert_full_marks(&class, &students, options);
    assert_eq!(class.cells("latin", "score ran"), "100|latin.java");
    assert_eq!(class.cells("broken", "score note"), "0|it does not compile");
    for student in ["plain", "first"] {
        assert_eq!(class.cells(student, "score review"), "100|an untouched starter");
    }
    assert!(class.feedback("5").contains("Built with: cc -O2 "));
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
#[ignore = "needs bubblewrap, python3 and unzip"]
fn a_zip_is_unpacked_within_its_folder_and_its_limits() {
    let class = Class::new(&[("beside/starter.py", &read("data/bots/starter.py"))]);
    class.0.file("bot.sh", TINY_BOT);
    class.0.file(
        "make.py",
        r#"import os, zipfile
bot, here = open("bot.sh").read(), os.getcwd()
def make(name, *files):
    with zipfile.ZipFile(f"in/{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(*file)
def link(name, target):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry, target
make("wrapped [1]", ("lab/run", ". ./x.txt"), ("lab/x.txt", bot), ("__MACOSX/lab/._run", ""))
make("beside/mine", ("bot.sh", bot))
make("climber", ("bot.sh", bot), ("../../../../../escaped", ""), (f"{here}/escaped", ""))
make("tunnel", link("door", here), ("door/escaped", ""))
make("borrower", link("bot.sh", f"{here}/bot.sh"))
make("bomb", ("bot.sh", bot), ("zeros", bytes(101 << 20)))
make("swarm", *[(str(number), "") for number in range(10_001)])
"#,
    );
    class.shell("python3 make.py; head -c 60 in/climber.zip >in/damaged.zip").exits(0);
    for options in ["", "--sandbox"] {
        class.shell("rm -rf out");
        class.grade(&format!("{TINY} {options}")).exits(0);
        let marks = ["wrapped [1]", "beside", "climber"].map(|it| class.cells(it, "score ran"));
        assert_eq!(marks, ["100|run", "100|bot.sh", "100|bot.sh"]);
        class.assert_held("tunnel", "cannot be unpacked");
        class.assert_held("borrower", "no program");
        class.assert_held("bomb", "over 100 MiB");
        class.assert_held("swarm", "over 10000 files");
        class.assert_held("damaged", "damaged");
        assert_eq!(class.shell("find . -name escaped").stdout, "");
    }
}
