//! Loading and saving files. Start with `load.rs`.

mod load;
mod recorder;
mod replace;

pub use load::{check_playable, load_fleet, load_record};
pub use recorder::Recorder;
