//! Fleet files and records, as text.

mod fleet_files;
mod fleet_forms;
mod fleet_notices;
mod fleet_spellings;
mod records;
