//! Grading a class.

mod conversion;
mod decisions;
mod feedback_zip;
mod games;
mod kept_marks;
mod reruns;
mod rubric;
mod scores;
mod sheets;
mod similar;
mod sites;
