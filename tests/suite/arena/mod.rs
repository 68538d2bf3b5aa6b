//! Many games between programs.

mod levels;

#[cfg(unix)]
mod fairness;
