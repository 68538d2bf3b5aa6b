//! All that serves a student or an instructor who has a program of their own to run. A reader of the
//! game can pass it by, as only the command line uses it.

pub mod checks;
pub mod debug;
pub mod evidence;
pub mod grade;
pub mod student;
