//! Where games are saved, and what must never be lost.

mod record_files;

#[cfg(unix)]
mod last_game;
