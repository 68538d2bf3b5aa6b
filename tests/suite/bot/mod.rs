//! Running an outside bot, and being one.

mod bot_command;

#[cfg(unix)]
mod outside_bots;
