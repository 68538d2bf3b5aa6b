//! The `battleship` program.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    battleship::cli::main()
}
