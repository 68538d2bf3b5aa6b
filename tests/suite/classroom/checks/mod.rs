//! The checks of a student's own game, and the games that we give out.

mod whole_game;

#[cfg(unix)]
mod explanations;
#[cfg(unix)]
mod full_marks;
#[cfg(unix)]
mod planted_faults;
#[cfg(unix)]
mod test_command;
#[cfg(unix)]
mod tutorial;
