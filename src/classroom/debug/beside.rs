//! Copies the files that lie beside a student's source, so that their program can read its data.

use std::collections::VecDeque;
use std::path::Path;

use crate::classroom::student::{Kind, Plan, entries, name_of_file};
use crate::support::read_file;

/// The source may lie in a home folder, with much else. So we take only the nearest small files.
const MOST_ENTRIES: usize = 1_000;
const MOST_MIB_EACH: u64 = 1;
const MOST_BYTES: usize = 20 << 20;
const DEEPEST_FOLDER: usize = 1;

pub fn add_files_beside(source: &Path, plan: &mut Plan) {
    let Ok(source) = std::path::absolute(source) else { return };
    let mut folders =
        VecDeque::from_iter(source.parent().map(|it| (it.to_path_buf(), String::new())));
    let mut entries_left = MOST_ENTRIES;
    let mut bytes_copied = 0;
    while let Some((folder, prefix)) = folders.pop_front() {
        for path in entries(&folder).unwrap_or_default().into_iter().take(entries_left) {
            entries_left -= 1;
            let own_name = name_of_file(&path);
            let name = format!("{prefix}{own_name}");
            if own_name.starts_with('.') || path.is_symlink() {
                continue;
            }
            if path.is_dir() && prefix.matches('/').count() < DEEPEST_FOLDER {
                folders.push_back((path, format!("{name}/")));
            } else if let Some(bytes) = data_in(&path).filter(|_| bytes_copied < MOST_BYTES) {
                bytes_copied += bytes.len();
                plan.add_data(&name, bytes);
            }
        }
    }
}

/// Code is left out, because the program must be built from the same files as it is by `test`.
fn data_in(path: &Path) -> Option<Vec<u8>> {
    let details = path.metadata().ok()?;
    if !details.is_file() || details.len() > MOST_MIB_EACH << 20 {
        return None;
    }
    let bytes = read_file(path, MOST_MIB_EACH).ok()?;
    matches!(Kind::of(&name_of_file(path), &bytes), Kind::NotCode | Kind::Foreign).then_some(bytes)
}
