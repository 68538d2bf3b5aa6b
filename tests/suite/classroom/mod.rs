//! The commands that run other people's programs.

mod checks;

#[cfg(unix)]
mod debug;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod student;
