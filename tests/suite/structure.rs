//! The folders keep their order, and the docs name only what exists.

use std::path::Path;

use crate::support::*;

/// Every file under a folder whose name ends in `suffix`.
fn files(folder: &str, suffix: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = format!("{folder}/{}", entry.unwrap().file_name().to_str().unwrap());
        match Path::new(&path).is_dir() {
            true => found.extend(files(&path, suffix)),
            false => found.extend(path.ends_with(suffix).then_some(path)),
        }
    }
    found
}

/// The folders and lone files of `src/`, in the order of the table in the docs.
fn layers() -> Vec<String> {
    let page = read("docs/architecture.md");
    let table = page
        .split("## The folders")
        .nth(1)
        .unwrap()
        .split(
            "
## ",
        )
        .next()
        .unwrap();
    let rows = table.lines().filter_map(|row| row.strip_prefix("| `")?.split_once(['/', '.']));
    rows.map(|(name, _)| name.to_string()).collect()
}

#[test]
fn no_folder_uses_one_below_it() {
    let layers = layers();
    let mut loose = files("src", ".rs");
    for (rank, layer) in layers.iter().enumerate() {
        let is_inside = |file: &mut String| file.split(['/', '.']).nth(1) == Some(layer);
        for file in loose.extract_if(.., is_inside) {
            let code = read(&file);
            for path in code.split("crate::").skip(1) {
                let folder = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(layers[..=rank].iter().any(|above| above == folder), "{file}: {folder}");
            }
            // Climbing out of the folder would get round the check above.
            let depth = file.matches('/').count() - usize::from(file.ends_with("/mod.rs"));
            assert!(!code.contains(&"super::".repeat(depth)), "{file}");
        }
    }
    loose.sort();
    assert_eq!(loose, ["src/lib.rs", "src/main.rs"]);
}

#[test]
fn every_path_in_the_docs_exists() {
    let mut checked = 0;
    for page in [
        files("docs", ".md"),
        files("src", ".rs"),
        vec![
            "README.md".to_string(),
            "CHANGELOG.md".to_string(),
            "data/assignment/README.md".to_string(),
        ],
    ]
    .concat()
    {
        let (text, folder) = (read(&page), Path::new(&page).parent().unwrap());
        let is_source = |word: &&str| {
            !word.contains(char::is_whitespace)
                && word.starts_with(|c: char| c.is_ascii_lowercase())
                && [".rs", ".md", "/"].iter().any(|end| word.ends_with(end))
        };
        for path in text.split('`').skip(1).step_by(2).filter(is_source) {
            let roots = [Path::new(""), Path::new("src"), folder];
            assert!(roots.iter().any(|root| root.join(path).exists()), "{page}: {path}");
            checked += 1;
        }
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| page.ends_with(".md") && !link.contains("://")) {
            assert!(folder.join(link).exists(), "{page}: {link}");
        }
    }
    assert!(checked > 50);
}
