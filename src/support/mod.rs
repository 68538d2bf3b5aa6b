//! Safe text, seeded draws, bounded reads, threads and processes. Nothing here knows about
//! ships. `text.rs` is the one that the rest of the program uses most.

mod columns;
mod hash;
mod input;
mod parallel;
mod process_group;
mod random;
mod text;

pub use columns::*;
pub use hash::hash;
pub use input::{
    Input, MAX_LINE_BYTES, plain_text, read_file, read_line, read_text, shown, skip_line,
};
pub use parallel::{in_parallel, lock};
pub use process_group::{Launch, ProcessGroup, wait_briefly};
pub use random::{Random, Seeds, fresh_seed, system_random};
pub use text::*;
