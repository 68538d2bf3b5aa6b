//! Nothing that one student does stops the class, or shows them the instructor's own files.

use crate::helpers::classes::*;
use crate::helpers::support::*;
use crate::helpers::tiny_bots::*;

#[test]
fn folders_that_a_program_nests_without_end_are_cleared_away() {
    let nester = "fn main() { for _ in 0..20_000 {
        std::fs::create_dir(\"d\").unwrap(); std::env::set_current_dir(\"d\").unwrap(); } }";
    let class = Class::new(&[("nester.rs", nester), ("other.sh", TINY_BOT)]);
    let grade = "ulimit -n 1024; battleship grade in --out out --no-sandbox --games 1 --size 2 \
        --ships fleet --move-time 60";
    class.shell(grade).exits(0).warns("other: 100");
    class.assert_held("nester", "it finished no game");
    class.hand_in("nester.rs", RUST);
    class.shell(grade).exits(0).warns("nester: 100");
    assert_eq!(class.shell("ls out/.grading/build").stdout, "");
}

#[test]
fn no_name_or_shape_of_work_stops_the_class() {
    let class = Class::new(&[(&format!("deep/{}bot.sh", "d/".repeat(150)), TINY_BOT)]);
    let names = ["review.txt", "rubric.txt", "feedback.zip", "similar.csv", &"x".repeat(255)];
    names.iter().for_each(|name| class.hand_in(&format!("{name}/essay.pdf"), ""));
    class.grade("--task game").exits(0).warns("[6/6]");
    class.assert_held("deep", "it nests over 100 folders");
    assert!(class.output("review.txt").contains("review.txt+: held"));
}

#[test]
fn feedback_holds_no_path_of_the_instructor_s() {
    let class = Class::new(&[]);
    class.shell("mkdir -p in/huge; dd of=in/huge/bot.sh bs=1048576 seek=101 count=0").exits(0);
    for (options, stream) in [(TINY, 2), ("--task game", 1)] {
        class.hand_in("lost.sh", format!("echo \"$PWD/data is missing\" >&{stream}; exit 1"));
        class.shell("rm -rf out").exits(0);
        class.grade(options).exits(0);
        let feedback = class.feedback("lost") + &class.feedback("huge");
        assert!(!feedback.contains(&class.0.path("")), "{feedback}");
        assert!(
            feedback.contains("/work/source/data") && feedback.contains("100 MiB"),
            "{feedback}"
        );
    }
}

#[test]
fn without_the_sandbox_a_tool_is_found_outside_the_system_s_folders_but_not_at_home() {
    let class = Class::new(&[("al.py", "")]);
    class.0.file("python3", format!("#!/bin/sh\n{TINY_BOT}"));
    let path = class.path_with("sh chmod rm");
    class.shell("cp python3 bin; chmod +x bin/python3").exits(0);
    let grade = |home: &str| finish(class.command(TINY).env("PATH", &path).env("HOME", home), b"");
    grade(&class.0.path("")).exits(1).warns("python3 is not installed");
    grade(&class.0.path("in")).exits(0).warns("al: 100");
}

#[test]
#[ignore = "needs bubblewrap, cc and python3"]
fn no_zombie_is_left_where_nobody_would_reap_it() {
    let class = Class::new(&[("game.c", &read("docs/examples/whole_game.c"))]);
    // This stands for a container's first process: it inherits every orphan, and reaps none.
    let first_process = "import ctypes, os, subprocess
PR_SET_CHILD_SUBREAPER = 36
assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0
subprocess.run('battleship grade in --out out --task game'.split(), check=True)
orphans = 0
try:
    while os.wait():
        orphans += 1
except ChildProcessError:
    print(orphans, 'orphans')";
    class.0.file("first.py", first_process);
    class.shell("python3 first.py").exits(0).has_line("0 orphans").warns("game: 100");
}
