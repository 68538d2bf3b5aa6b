//! `battleship grade --sandbox`. Its guards are tried only on files and listeners made here.

use std::io::ErrorKind;
use std::net::TcpListener;

use crate::classes::*;
use crate::support::*;

#[test]
fn without_a_working_bubblewrap_no_mark_is_given() {
    let class = Class::new(&[("a.sh", TINY_BOT)]);
    let path = class.path_with("sh chmod env");
    let grade = || finish(class.command(&format!("{TINY} --sandbox")).env("PATH", &path), b"");
    grade().exits(1).warns("--sandbox needs bubblewrap").warns("No such file");
    let refusing = "#!/bin/sh\necho 'bwrap: no permission to make a namespace' >&2; exit 1";
    class.0.file("refusing", refusing);
    class.shell("cp refusing bin/bwrap; chmod +x bin/bwrap").exits(0);
    grade().exits(1).warns("no permission to make a namespace");
    assert!(!class.has_output("grades.csv") && !class.has_output("a"));
}

#[test]
#[ignore = "needs bubblewrap, cc, ps and python3"]
fn a_build_or_a_bot_reaches_only_its_own_files_and_leaves_no_process() {
    for (options, is_confined) in [("", false), ("--sandbox", true)] {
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
             try student cat {top}in/other.sh; try seed cat {top}out/.grading/settings
             try home cat {top}home/answer.h; try grades touch {top}out/planted
             try secret printenv SECRET
             try network python3 -c 'import socket; socket.create_connection((\"127.0.0.1\", {port}))'
             setsid sh -c 'sleep 5; true' left-{port} >/dev/null 2>&1 &
             {TINY_BOT}"
        );
        class.hand_in("prober.sh", prober);
        let mut grade = class.command(&format!("{TINY} {options}"));
        finish(grade.env("HOME", class.0.path("home")).env("SECRET", "1"), b"").exits(0);

        let feedback = class.feedback("prober");
        let reached: Vec<_> =
            feedback.lines().flat_map(|it| it.strip_prefix("  reached ")).collect();
        let everything = "own scratch student seed home grades secret network";
        assert_eq!(reached.join(" "), if is_confined { "own scratch" } else { everything });
        assert_eq!(class.row("prober")["score"], "100");
        assert_eq!(class.row("includer")["note"] == "it does not compile", is_confined);
        let call = listener.accept().map(drop).map_err(|error| error.kind());
        assert_eq!(call, if is_confined { Err(ErrorKind::WouldBlock) } else { Ok(()) });
        if is_confined {
            assert!(!class.shell("ps -e -o args").stdout.contains(&format!("left-{port}")));
        }
    }
}
