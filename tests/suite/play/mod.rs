//! The ways to play at the console.

mod assist;
mod house_games;
mod main_game;
mod matches;
mod melee;
mod rematch;
mod resigning;
