//! The `battleship` program. The game against the computer is `play/main_game.rs`, and the
//! linked list is `game/ship_list.rs`.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    battleship::internal::main()
}
