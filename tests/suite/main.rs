//! Every test, in one program so that it links once. The folders mirror those of `src/`.

mod helpers;

mod ai;
mod arena;
mod bot;
mod classroom;
mod cli;
mod console;
mod formats;
mod game;
mod layout;
mod net;
mod play;
mod promises;
mod properties;
mod storage;
mod structure;
