//! Grading a class.

mod conversion;
mod decisions;
mod games;
mod reruns;
mod scores;
mod sheets;
mod sites;
