//! One student's work: choosing the program, building it, and the sandbox.

mod archives;
mod builds;
mod mishaps;
mod projects;
mod sandbox;
