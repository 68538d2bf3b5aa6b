//! Builds C and C++ with AddressSanitizer, and with a probe of our own linked in.
//!
//! A Makefile may call the compiler in any way that it likes. So we do not change the commands, but
//! put a script of the same name in front of each compiler.

const COMPILERS: [&str; 6] = ["cc", "gcc", "clang", "c++", "g++", "clang++"];

const WRAPPER: &str = r#"#!/bin/sh
PATH=$PLAIN_PATH
case " $* " in
    *" -c "* | *" -E "* | *" -S "* | *" -M "* | *" -MM "* | *" -shared "* | *" --version "*) ;;
    *) set -- "$@" -x none "$WRAPPERS/probe.o" -pthread ;;
esac
exec "${0##*/}" "$@" -g -O0 -w -fsanitize=address -fsanitize-recover=address
"#;

/// What goes in front of a build command, at the top of the student's files.
pub const PREPARE: &str = r#"export PLAIN_PATH="$PATH" WRAPPERS="$PWD/../out/wrappers"
[ -f "$WRAPPERS/probe.o" ] || cc -c -fPIC -o "$WRAPPERS/probe.o" "$WRAPPERS/probe.c" || exit
PATH=$WRAPPERS:$PATH
"#;

/// The sanitizer reserves terabytes that it never uses, so the sandbox's limit on memory cannot
/// apply to such a program. This is the sanitizer's own limit, of the same size.
pub const MEMORY_LIMIT: &str = "export ASAN_OPTIONS=hard_rss_limit_mb=2048\n";

/// The files that [`PREPARE`] needs, named from the top of the student's files.
pub fn files(probe: &str) -> Vec<(String, &[u8])> {
    let wrappers = COMPILERS.map(|name| (name, WRAPPER));
    let files = wrappers.into_iter().chain([("probe.c", probe)]);
    files.map(|(name, text)| (format!("../out/wrappers/{name}"), text.as_bytes())).collect()
}

/// True if a built program has the sanitizer in it, whether we or its author put it there.
pub fn is_in(program: &[u8]) -> bool {
    program.windows(11).any(|bytes| bytes == b"__asan_init")
}
