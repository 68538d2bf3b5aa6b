//! The folders keep their order, and the docs name only what exists.

use std::collections::BTreeMap;
use std::path::Path;

use crate::helpers::support::*;

/// Every file under a folder whose name ends in `suffix`.
fn files(folder: &str, suffix: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = format!("{folder}/{}", entry.unwrap().file_name().to_str().unwrap());
        if Path::new(&path).is_dir() {
            found.extend(files(&path, suffix));
        } else if path.ends_with(suffix) {
            found.push(path);
        }
    }
    found
}

/// The folders and lone files of `src/`, in the order of the table in the docs. Each is named as a
/// module, such as `game` or `classroom::checks`.
fn layers() -> Vec<String> {
    let page = read("docs/architecture.md");
    let table = page.split("## The folders").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows = table.lines().filter_map(|row| row.strip_prefix("| `")?.split_once('`'));
    rows.map(|(path, _)| path.trim_end_matches(".rs").trim_end_matches('/').replace('/', "::"))
        .collect()
}

#[test]
fn no_folder_uses_one_below_it() {
    let layers = layers();
    let mut loose = files("src", ".rs");
    for (rank, layer) in layers.iter().enumerate() {
        let start = format!("src/{}", layer.replace("::", "/"));
        let is_inside = |file: &mut String| {
            file.strip_prefix(&start).is_some_and(|rest| rest.starts_with(['/', '.']))
        };
        for file in loose.extract_if(.., is_inside) {
            let code = read(&file);
            for path in code.split("crate::").skip(1) {
                let is_in = |above: &String| {
                    path.strip_prefix(above).is_some_and(|rest| rest.starts_with([':', ';']))
                };
                let line = path.lines().next().unwrap();
                assert!(layers[..=rank].iter().any(is_in), "{file}: {line}");
            }
            // Climbing out of the folder would get round the check above.
            let depth =
                file[start.len()..].matches('/').count() + usize::from(!file.ends_with("/mod.rs"));
            assert!(!code.contains(&"super::".repeat(depth)), "{file}");
        }
    }
    loose.sort();
    assert_eq!(loose, ["src/classroom/mod.rs", "src/lib.rs", "src/main.rs"]);
}

#[test]
fn the_referee_and_the_arena_know_nothing_of_the_console_or_the_network() {
    // A folder uses only those before it, so this rules out reaching them through another too.
    let layers = layers();
    let rank = |name: &str| layers.iter().position(|layer| layer == name).unwrap();
    assert!(rank("referee").max(rank("arena")) < rank("console").min(rank("net")));
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
}

/// True if the code declares a public item of this name, outside any `impl`.
fn declares(code: &str, name: &str) -> bool {
    let kinds = ["struct", "enum", "fn", "const", "type"];
    let mut public = code.lines().filter(|line| line.starts_with("pub") && !line.contains(" use "));
    public.any(|line| words(line).windows(2).any(|two| kinds.contains(&two[0]) && two[1] == name))
}

/// For each file, the files of its own folder that it imports. A folder's `mod.rs` is not counted,
/// as it is the parent of them all.
fn imports_between_files() -> BTreeMap<String, Vec<String>> {
    let mut sources = files("src", ".rs");
    sources.retain(|file| !file.ends_with("/mod.rs"));
    let mut imports = BTreeMap::new();
    for file in &sources {
        let code = read(file);
        let paths = code.split("use super::").skip(1).map(|rest| rest.split(';').next().unwrap());
        // In `use super::mark::Mark` only the first word is a name in the folder.
        let in_folder = paths.map(|path| match path.split_once("::") {
            Some((module, _)) if !module.starts_with('{') => module,
            _ => path,
        });
        let names: Vec<&str> = in_folder.flat_map(words).collect();
        let is_file = |name: &str| Path::new(file).with_file_name(format!("{name}.rs")).exists();
        let mut imported = Vec::new();
        for other in &sources {
            if other == file || Path::new(other).parent() != Path::new(file).parent() {
                continue;
            }
            let module = Path::new(other).file_stem().unwrap();
            let other_code = read(other);
            if names
                .iter()
                .any(|name| module == *name || (!is_file(name) && declares(&other_code, name)))
            {
                imported.push(other.clone());
            }
        }
        imports.insert(file.clone(), imported);
    }
    imports
}

#[test]
fn files_do_not_import_each_other_in_a_circle() {
    let mut imports = imports_between_files();
    assert!(imports.values().flatten().count() > 100);
    // The public `Error` names squares and rules, whose own methods return it.
    imports.remove("src/game/error.rs");
    for (start, imported) in &imports {
        let mut reached: Vec<&String> = imported.iter().collect();
        let mut next = 0;
        while next < reached.len() {
            for file in imports.get(reached[next]).into_iter().flatten() {
                assert!(file != start, "{start} leads to {}, which imports it", reached[next]);
                if !reached.contains(&file) {
                    reached.push(file);
                }
            }
            next += 1;
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = read(page.to_str().unwrap()).to_lowercase();
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|line| words(&line.replace('\'', "")).join("-") == anchor)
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
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| page.ends_with(".md") && !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone().into() } else { folder.join(file) };
            assert!(file.exists(), "{page}: {link}");
            assert!(anchor.is_empty() || has_heading(&file, anchor), "{page}: {link}");
        }
    }
    assert!(checked > 50);
}
