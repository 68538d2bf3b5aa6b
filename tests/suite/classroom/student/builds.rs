//! Work that says how it is to be built: with a Makefile, CMake or Cargo.

use crate::helpers::classes::*;
use crate::helpers::support::*;
use crate::helpers::tiny_bots::*;

const MANIFEST: &str = "[package]\nname = \"my-bot\"\nedition = \"2021\"\n";

/// A bot that compiles only if its author's own option is given.
fn needs_smart() -> String {
    format!("#ifndef SMART\n#error Not smart.\n#endif\n{C_SHOT}{C_MAIN}")
}

#[test]
fn a_cargo_project_is_built_by_cargo() {
    let files = [
        ("Cargo.toml", MANIFEST),
        ("src/main.rs", RUST),
        ("build.rs", "fn main() {}"),
        ("bench.sh", ""),
    ];
    assert_full_marks(&Class::new(&[]), &[&files], "");
}

#[test]
#[ignore = "needs bubblewrap, cc, cmake and make"]
fn a_build_file_that_makes_one_program_is_followed() {
    let smart = &*needs_smart();
    let makefile = "all: bot test_bot\r\nbot: bot.c\r\n\tcc -DSMART=1 -o bot bot.c\r\n\
                    run: bot\r\n\t./bot\r\n";
    let cmake = "cmake_minimum_required(VERSION 3.10)\nproject(bot C)\n\
                 add_executable(bot src/bot.c)\ntarget_compile_definitions(bot PRIVATE SMART)\n";
    let try_list = format!("#ifdef TRY\n{C_TEST}#endif\n");
    let students: [&[_]; 4] = [
        &[("Makefile", makefile), ("bot.c", smart), ("test_bot.c", C_TEST), ("plot.py", "")],
        &[("lab 4/makefile", "CFLAGS=-DSMART\nbot:"), ("lab 4/bot.c", smart), ("README.md", "")],
        &[("CMakeLists.txt", cmake), ("src/bot.c", smart), ("src/list.c", &try_list)],
        &[("Makefile", "CFLAGS=-DSMART -fsanitize=address\nbot:"), ("bot.c", smart)],
    ];
    let class = Class::new(&[
        ("two/Makefile", "CFLAGS=-DSMART\nall: bot viewer"),
        ("two/bot.c", smart),
        ("two/viewer.c", C_TEST),
        ("old/Makefile", "CFLAGS=-DSMART\nv1:"),
        ("old/v1.c", smart),
        ("old/v2_final.c", smart),
        ("none/Makefile", "help:\n\t@echo Try make bot."),
        ("none/bot.c", smart),
        ("clang/Makefile", "CC=no-such-cc\nbot:"),
        ("clang/bot.c", smart),
        ("handout/Makefile", "starter:"),
        ("handout/starter.c", &read("data/bots/starter.c")),
        ("handout/mine.c", smart),
    ]);
    // A program that was left from the student's last build must not pass for the new one.
    class.shell("mkdir in/0; cp /bin/false in/0/bot; cp /bin/false in/0/a.out").exits(0);
    assert_full_marks(&class, &students, "--sandbox");
    assert!(
        class.feedback("0").contains("Language: cc ")
            && class.feedback("0").contains("Program: bot\n")
    );
    class.assert_held("two", "Makefile builds several programs: bot, viewer");
    class.assert_held("none", "Makefile builds no program");
    class.assert_held("clang", "it does not build: make: ");
    class.assert_held("handout", "Makefile builds no program");

    class.assert_held("old", "each of these has a main: v1.c, v2_final.c");
    class.decide("two,,bot\nold,,Makefile");
    class.grade(&format!("{TINY} --sandbox")).exits(0).warns("two: 100").warns("old: 100");
}

#[test]
#[ignore = "needs bubblewrap, and rand 0.8 and 0.10 fetched as docs/grading.md says"]
fn rust_that_uses_rand_is_built_from_the_packages_that_were_fetched() {
    let old = format!("fn f() {{ let _: u8 = rand::Rng::gen(&mut rand::thread_rng()); }}\n{RUST}");
    let new = format!("fn f() {{ let _: u8 = rand::random_range(0..9); }}\n{RUST}");
    let manifest = format!("{MANIFEST}[dependencies]\nrand = \"0.8\"\n");
    let lock = "version = 4\n[[package]]\nname = \"rand\"\nversion = \"0.8.0\"\n\
                source = \"registry+https://github.com/rust-lang/crates.io-index\"\n";
    let students: [&[_]; 2] = [
        &[("Cargo.toml", &*manifest), ("src/main.rs", &old), ("Cargo.lock", lock)],
        &[("bot.rs", &new)],
    ];
    let class = Class::new(&[
        ("other/Cargo.toml", &format!("{MANIFEST}[dependencies]\nno-such-package = \"1\"\n")),
        ("other/src/main.rs", RUST),
    ]);
    assert_full_marks(&class, &students, "--sandbox --build-time 600");
    class.assert_held("other", "no-such-package");
}
