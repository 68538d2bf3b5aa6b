//! The screen and the prompts.

mod screens;
mod set_up;
mod words;

#[cfg(unix)]
mod terminal;
