//! Safe text, seeded draws, bounded reads and threads. Nothing here knows about ships.
//! Each file stands alone; `text.rs` is the one that the rest of the program uses most.

mod columns;
mod input;
mod parallel;
mod random;
mod text;

pub use columns::*;
pub use input::{Input, MAX_LINE_BYTES, read_file, read_line, read_text, shown, skip_line};
pub use parallel::{in_parallel, lock};
pub use random::{Random, Seeds, fresh_seed, system_random};
pub use text::*;
