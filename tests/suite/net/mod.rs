//! A game on two computers.

mod callers;
mod games;
