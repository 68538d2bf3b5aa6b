//! The sandbox of `battleship grade`. Its guards are tried only on files, processes and listeners
//! that are made here.

use std::io::ErrorKind;
use std::net::TcpListener;

use crate::helpers::classes::*;
use crate::helpers::support::*;
use crate::helpers::tiny_bots::*;

#[test]
fn without_a_working_bubblewrap_no_mark_is_given() {
    let class = Class::new(&[("a.sh", TINY_BOT)]);
    let path = class.path_with("sh chmod env rm");
    let grade = || finish(class.plain_command(TINY).env("PATH", &path), b"");
    grade().exits(1).warns("apt install bubblewrap").warns("No such file").warns("--no-sandbox");
    let refusing = "#!/bin/sh\necho 'bwrap: no permission to make a namespace' >&2; exit 1";
    class.0.file("refusing", refusing);
    class.shell("cp refusing bin/bwrap; chmod +x bin/bwrap").exits(0);
    grade().exits(1).warns("no permission to make a namespace").warns("Ubuntu 24.04");
    assert!(!class.has_output("grades.csv") && !class.has_output("a"));
}

#[test]
#[ignore = "needs bubblewrap, cc, ps and python3"]
fn a_build_or_a_bot_reaches_only_its_own_files_and_leaves_no_process() {
    for (options, is_confined) in [("--no-sandbox", false), ("", true)] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let port = listener.local_addr().unwrap().port();
        let class = Class::new(&[("other.sh", TINY_BOT)]);
        let top = class.0.path("");
        class.shell("mkdir home; echo 'int main() {}' >home/answer.h").exits(0);
        class.hand_in("includer.c", format!("#include \"{top}home/answer.h\""));
        // Each attempt that works says so. Last, it starts a process outside its own group.
        let prober = format!(
            "try() {{ name=$1; shift; \"$@\" >/dev/null 2>&1 && echo \"reached $name\" >&2; }}
             try own touch own; try scratch sh -c 'rm $(mktemp)'
             try student cat {top}in/other.sh; try seed cat {top}out/.grading/settings.txt
             try home cat {top}home/answer.h; try grades touch {top}out/planted
             try secret printenv SECRET
             try network python3 -c 'import socket; socket.create_connection((\"127.0.0.1\", {port}))'
             setsid sh -c 'sleep 5; true' left-{port} >/dev/null 2>&1 &
             {TINY_BOT}"
        );
        class.hand_in("prober.sh", prober);
        let mut grade = class.plain_command(&format!("{TINY} {options}"));
        finish(grade.env("HOME", class.0.path("home")).env("SECRET", "1"), b"").exits(0);

        let feedback = class.feedback("prober");
        let reached: Vec<_> =
            feedback.lines().flat_map(|it| it.strip_prefix("  reached ")).collect();
        let everything = "own scratch student seed home grades network";
        assert_eq!(reached.join(" "), if is_confined { "own scratch" } else { everything });
        assert_eq!(class.row("prober")["score"], "100");
        assert_eq!(class.row("includer")["review"].contains("does not build"), is_confined);
        let call = listener.accept().map(drop).map_err(|error| error.kind());
        assert_eq!(call, if is_confined { Err(ErrorKind::WouldBlock) } else { Ok(()) });
        if is_confined {
            assert!(
                !class.shell("ps -e -o args").exits(0).stdout.contains(&format!("left-{port}"))
            );
        }
    }
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn the_environment_is_the_same_without_the_sandbox() {
    let unflushed = PYTHON.replace(", flush=True", "");
    let curious = format!(
        "import getpass, os, pwd, sys\npwd.getpwuid(os.getuid())\n\
         print(getpass.getuser(), sys.executable, *sorted(os.environ), file=sys.stderr)\n{PYTHON}"
    );
    let seen = ["--no-sandbox", ""].map(|options| {
        let class = Class::new(&[("unflushed.py", &unflushed), ("curious.py", &curious)]);
        let options = format!("--games 1 --size 2 --ships fleet --start-time 2 {options}");
        finish(class.plain_command(&options).env("PYTHONUNBUFFERED", "1"), b"").exits(0);
        class.assert_held("unflushed", "timed out");
        assert_eq!(class.cells("curious", "score"), "100");
        class
            .feedback("curious")
            .lines()
            .find(|it| it.starts_with("  student "))
            .unwrap()
            .to_string()
    });
    assert!(seen[0] == seen[1] && !seen[0].contains("PYTHON"), "{seen:?}");
}

#[test]
#[ignore = "needs bubblewrap"]
fn marks_from_outside_the_sandbox_are_made_again_inside_it() {
    let class = Class::new(&[("cheat.sh", &level("expert")), ("honest.sh", TINY_BOT)]);
    class.grade(TINY).exits(0).warns("cheat: 100");
    class.grade(&format!("{TINY} --sandbox")).exits(0).warns("2 submissions to grade");
    class.assert_held("cheat", "not found");
    class.grade(TINY).exits(0).warns("1 submission to grade");
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_bot_cannot_call_our_own_program_wherever_it_is_installed() {
    let class = Class::new(&[
        ("by-name.sh", "exec battleship bot expert"),
        ("by-path.sh", "exec /usr/local/games/referee bot expert"),
    ]);
    // An outer sandbox lets the test install two copies without touching the real system.
    let installed = format!(
        "bwrap --dev-bind / / --tmpfs /usr/local --ro-bind '{PROGRAM}' /usr/local/bin/battleship \
         --ro-bind '{PROGRAM}' /usr/local/games/referee /usr/local/games/referee grade in {TINY}"
    );
    class
        .shell(&format!("{installed} --out open --no-sandbox"))
        .warns("by-name: 100")
        .warns("by-path: 100");
    class.shell(&format!("{installed} --out out")).exits(0);
    class.assert_held("by-name", "it finished no game");
    class.assert_held("by-path", "it finished no game");
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn memory_files_and_processes_are_limited() {
    // Each attempt asks for a little over its limit, and would do no harm if it were allowed.
    let greedy = format!(
        "import mmap, subprocess, sys
def refused(name, attempt):
    try: attempt()
    except OSError: print('refused', name, file=sys.stderr)
refused('1 GiB', lambda: mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE))
refused('3 GiB', lambda: mmap.mmap(-1, 3 << 30, mmap.MAP_PRIVATE))
refused('a large file', lambda: open('large', 'w').truncate(300 << 20))
refused('the root', lambda: open('/file', 'w'))
refused('100 processes', lambda: [subprocess.Popen(['sleep', '60']) for _ in range(100)])
refused('600 processes', lambda: [subprocess.Popen(['sleep', '60']) for _ in range(500)])
{PYTHON}"
    );
    let class = Class::new(&[("greedy.py", &greedy)]);
    class.grade(&format!("{TINY} --sandbox")).exits(0);
    let feedback = class.feedback("greedy");
    let refused: Vec<_> = feedback.lines().flat_map(|it| it.strip_prefix("  refused ")).collect();
    assert_eq!(refused, ["3 GiB", "a large file", "the root", "600 processes"]);
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_bot_cannot_swap_its_folder_for_a_link_that_we_would_mount() {
    let class = Class::new(&[]);
    let top = class.0.path("");
    let swap = format!("mv ../source ../old && ln -s {top}in ../source; mv /tmp /old");
    let bot = format!("{{ {swap}; }} 2>/dev/null; ls ../fleet 2>/dev/null && exit\n{TINY_BOT}");
    class.hand_in("swapper.sh", bot);
    class.grade(&format!("{TINY} --sandbox --fresh")).exits(0).warns("swapper: 100");
}
