//! Builds C and C++ with AddressSanitizer and the compiler's warnings, and with a probe linked in.
//!
//! A Makefile may call the compiler in any way that it likes. So we do not change the commands, but
//! put a script of the same name in front of each compiler.

use super::commands::C_DIALECT;

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    /// The name and the text of each. One is `probe.c`, which includes the others.
    pub files: &'a [(&'a str, &'a str)],
    pub filling: Filling,
}

/// What a local variable holds until the program sets it.
#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    Zeros,
    Junk,
}

const COMPILERS: [&str; 6] = ["cc", "gcc", "clang", "c++", "g++", "clang++"];
const WRAPPER: &str = include_str!("compiler.sh");

/// What goes in front of a build command, at the top of the student's files.
pub fn prepare(probe: Probe) -> String {
    let filling = if probe.filling == Filling::Zeros { "zero" } else { "pattern" };
    format!(
        "export PLAIN_PATH=\"$PATH\" WRAPPERS=\"$PWD/../out/wrappers\"
        export FILLING={filling} DIALECT='{C_DIALECT}'
        PATH=$WRAPPERS:$PATH\n"
    )
}

/// The sanitizer reserves terabytes that it never uses, so the sandbox's limit on memory cannot
/// apply to such a program. This is the sanitizer's own limit, of the same size.
pub const MEMORY_LIMIT: &str = "export ASAN_OPTIONS=hard_rss_limit_mb=2048\n";

/// The files that [`prepare`] needs, named from the top of the student's files.
pub fn files(probe: Probe<'_>) -> Vec<(String, &[u8])> {
    let wrappers = COMPILERS.map(|name| (name, WRAPPER));
    let files = wrappers.into_iter().chain(probe.files.iter().copied());
    files.map(|(name, text)| (format!("../out/wrappers/{name}"), text.as_bytes())).collect()
}

/// True if a built program has the sanitizer in it, whether we or its author put it there.
pub fn is_in(program: &[u8]) -> bool {
    holds(program, b"__asan_init")
}

/// A Makefile that names its compiler by a whole path gets round our scripts, and has no probe.
pub fn has_probe(program: &[u8]) -> bool {
    holds(program, b"BATTLESHIP_PROBE")
}

fn holds(program: &[u8], name: &[u8]) -> bool {
    program.windows(name.len()).any(|bytes| bytes == name)
}
