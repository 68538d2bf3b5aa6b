//! The screen and the prompts.

mod screens;
mod set_up;

#[cfg(unix)]
mod terminal;
