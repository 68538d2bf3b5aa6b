//! Keeps a copy of each student's files, unpacked, where a marker can read them.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::gradebook::SOURCES;
use super::grader::Grader;
use super::student::Student;
use crate::classroom::student::{Kind, Unpacker, Work, Workshop, is_in_a_tool_s_folder};
use crate::storage::make_folder;

/// A copy that is already there is left alone, as the marker may have written in it.
pub fn keep_sources(grader: &Grader, student: &mut Student, work: Work) {
    let folder = grader.book.handouts(&student.submission).folder.join(SOURCES);
    if !folder.exists() && copy(grader, work, &folder).is_err() {
        student.flags.push("its sources cannot be kept, or compared with others".to_string());
    }
}

fn copy(grader: &Grader, work: Work, folder: &Path) -> Result<()> {
    let workshop = Workshop::temporary(grader.machine)?;
    let mut unpacker = Unpacker::new(&workshop, grader.grading.build_time);
    // If it cannot be unpacked, grading it will say why.
    let Ok((work, _)) = unpacker.unpack_as_decided(work, None) else { return Ok(()) };
    let scratch = grader.book.scratch_folder()?;
    for (name, bytes) in work.files.iter().chain(&work.packed_rivals) {
        if is_for_reading(name, bytes) {
            let file = scratch.join(name);
            file.parent().into_iter().try_for_each(make_folder)?;
            fs::write(file, bytes)?;
        }
    }
    folder.parent().into_iter().try_for_each(make_folder)?;
    Ok(fs::rename(scratch, folder)?)
}

/// Hidden files are left out too, because an editor may run the commands that it finds in them.
fn is_for_reading(name: &str, bytes: &[u8]) -> bool {
    let is_hidden = name.split('/').any(|part| part.starts_with('.'));
    let is_binary =
        matches!(Kind::of(name, bytes), Kind::Executable | Kind::OtherBuilt | Kind::Archive);
    !name.is_empty() && !is_hidden && !is_binary && !is_in_a_tool_s_folder(name)
}
