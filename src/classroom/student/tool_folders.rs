//! Tells the folders that Python's venv, CMake and Cargo have made from the student's own.

use std::fs;
use std::path::{Path, PathBuf};

/// The file that each tool leaves at the top of its folder, and the folders that it makes there.
const TOOLS: [(&str, &str); 3] = [
    ("pyvenv.cfg", "bin etc include lib lib64 man scripts share"),
    ("CMakeCache.txt", "cmakefiles _deps"),
    ("CACHEDIR.TAG", "debug doc package release tmp"),
];
/// None of those tools writes a file with one of these extensions, outside the folders above.
const SOURCES: [&str; 8] = ["c", "cc", "cpp", "cxx", "java", "js", "py", "rs"];
const MOST_FOLDERS_SEARCHED: usize = 1_000;

/// True if a folder is certainly not a part of the work. A student may well have run the tool in a
/// folder of their own code, and then only what it has made there is left out. At the very top of the
/// work all of that is kept, because stored marks are found by a fingerprint that covers it.
pub fn is_made_by_a_tool(folder: &Path, is_at_the_top: bool) -> bool {
    if !is_at_the_top && is_a_tool_s_subfolder(folder) {
        return true;
    }
    TOOLS.iter().any(|(sign, _)| folder.join(sign).exists()) && !holds_a_source(folder)
}

fn is_a_tool_s_subfolder(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_its_own = |(sign, names): &(&str, &str)| {
        names.split(' ').any(|it| it == name) && folder.with_file_name(sign).exists()
    };
    folder.is_dir() && TOOLS.iter().any(is_its_own)
}

fn holds_a_source(top: &Path) -> bool {
    let mut folders: Vec<PathBuf> = vec![top.into()];
    for _ in 0..MOST_FOLDERS_SEARCHED {
        let Some(folder) = folders.pop() else { return false };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            if !is_folder && SOURCES.contains(&extension.as_str()) {
                return true;
            }
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            if is_folder && !is_hidden && !is_a_tool_s_subfolder(&path) {
                folders.push(path);
            }
        }
    }
    true
}
