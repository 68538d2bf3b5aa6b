//! One student's work: choosing the program, building it, and the sandbox.

mod archives;
mod builds;
mod projects;
mod sandbox;
