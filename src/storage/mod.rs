//! Loading and saving files. Start with `load.rs`.

mod fleet_files;
mod load;
mod recorder;
mod replace;

pub use fleet_files::FleetFiles;
pub use load::{check_playable, load_fleet, load_record};
pub use recorder::Recorder;
pub use replace::{make_folder, write_file};
